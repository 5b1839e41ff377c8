"""A campaign that does not play the arena, and a player who plays nothing else."""

from django.urls import reverse

from battles.rooms.models import Room
from tests.battles.arena.matches import Match, approved
from tests.cast import text
from tests.factories import fresh


def set_hidden(cast, **ticked):
    version = fresh(cast.campaign).version
    cast.gm.post("campaigns:edit", cast.campaign.pk, name="Subspace", version=version, **ticked)


def offering(cast, person, route):
    """Which of the usual pages link to that one."""
    pk, link = cast.campaign.pk, f'href="{reverse(route, args=[cast.campaign.pk])}'
    pages = {
        "home:campaign": pk,
        "battles:list": pk,
        "shop:counter": pk,
        "rooms:sheet": Room.objects.of(pk).pk,
    }
    return [name for name, arg in pages.items() if link in text(person.get(name, arg))]


def test_a_hidden_arena_is_offered_nowhere_until_it_is_shown_again(cast):
    set_hidden(cast, hides_arena="on")
    assert offering(cast, cast.gm, "arena:home") == offering(cast, cast.fellow, "arena:home") == []
    assert cast.gm.get("campaigns:edit", cast.campaign.pk).context["form"]["hides_arena"].value()
    set_hidden(cast)
    assert "battles:list" in offering(cast, cast.fellow, "arena:home")


def test_its_old_matches_still_open(cast):
    match = Match(cast)
    set_hidden(cast, hides_arena="on")
    for page in ("live", "replay", "results"):
        assert "Showdown" in text(cast.owner.get(f"battles:{page}", match.pk))


def test_a_newcomer_is_offered_each_game_that_the_campaign_plays(cast):
    home = text(cast.fellow.get("home:campaign", cast.campaign.pk))
    assert ("Build my Quester" in home, "Play the arena" in home) == (True, True)
    set_hidden(cast, hides_arena="on")
    home = text(cast.fellow.get("home:campaign", cast.campaign.pk))
    assert ("Build my Quester" in home, "arena" in home) == (True, False)


def test_whoever_has_only_a_dungeoneer_is_not_told_to_build_a_quester(cast):
    approved(cast)
    home = text(cast.owner.get("home:campaign", cast.campaign.pk))
    assert ("Build my Quester" in home, "Go to the arena" in home) == (False, True)
    assert offering(cast, cast.owner, "characters:new") == ["home:campaign"]  # beside the party
    assert len(offering(cast, cast.fellow, "characters:new")) == 3


def test_nor_is_one_who_plays_the_ready_made_dungeoneers(cast):
    Match(cast)
    assert "Build my Quester" not in text(cast.fellow.get("home:campaign", cast.campaign.pk))


def test_they_are_once_the_arena_is_hidden(cast):
    approved(cast)
    set_hidden(cast, hides_arena="on")
    assert "Build my Quester" in text(cast.owner.get("home:campaign", cast.campaign.pk))


def test_the_home_page_starts_with_the_next_step(cast):
    def is_above_the_room(person, words):
        home = text(person.get("home:campaign", cast.campaign.pk))
        return home.index(words) < home.index("Enter the room")

    assert is_above_the_room(cast.fellow, "Build my Quester")
    assert cast.quester.is_built
    assert not is_above_the_room(cast.owner, "Your Quester")
    Match(cast)
    assert is_above_the_room(cast.owner, "Showdown")
