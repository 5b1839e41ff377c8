"""Renaming, copying and deleting battles."""

from functools import partial
from uuid import uuid4

import pytest

from battles.arena.engine import commands as arena_commands
from battles.live import tidying
from battles.live.onlookers import Onlooker
from battles.log.models import Battle
from battles.missions.models import Part
from battles.ticks import copying, formats, practice, stages
from battles.ticks.engine import commands
from battles.ticks.engine.stage_book import STAGES
from battles.ticks.models import Backdrop, DexEntry
from characters.models import Portrait
from characters.services import portraits
from ssq_site.core.dice import table_dice
from ssq_site.core.http import stamp_of
from ssq_site.home.services import remove_member
from ssq_site.jobs.models import Job
from ssq_site.live.models import Presence
from ssq_site.transfer import verify
from tests.battles.arena.matches import Match
from tests.battles.missions.scenes import close_form, fellow_quester, news, planned
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh, sender
from tests.races import race
from tests.shop.shopper import grant
from tests.transfer.files import exported, imported


def question(cast, battle):
    return text(cast.gm.get("battles:delete", cast.campaign.pk, battle.pk))


def agreement(battle):
    return {"seen": stamp_of(tidying.consequences(fresh(battle)))}


def delete(cast, battle, **data):
    data = data or agreement(battle)
    return text(cast.gm.post("battles:delete", cast.campaign.pk, battle.pk, follow=True, **data))


def fought(cast, mission=None, hurt=30):
    table = Table(cast, mission=mission)
    table.send(commands.Hurt(hurt, fighter=table["Brick"].id))
    table.send(commands.Hurt(50, fighter=table["Goomba"].id))
    assert table.battle.result
    return table


def with_shells_thrown(cast):
    """Of three Green Shells, two are thrown, and a third throw is undone."""
    shell, table = grant(cast, "Green Shell", count=3), Table(cast)
    for _ in range(3):
        table.send(commands.Override(tick=0, fighter=table["Brick"].id))
        assert table.attack(cast.owner, f"item:{shell.pk}") == ""
    assert table.undo() == ""
    assert fresh(cast.quester).holdings.uses(shell) == 1
    return shell, table


def test_a_new_name_shows_everywhere_and_outlasts_an_undo(cast):
    night = Night(cast)
    table = fought(cast, night.mission)
    seen, numbers = table.battle.version, [post.number for post in night.room.posts.all()]

    for _ in range(2):
        cast.gm.post("battles:rename", table.battle.pk, name="<b>Brawl</b>")

    assert "<h1>&lt;b&gt;Brawl" in table.get(cast.owner, "poll", version=seen).content.decode()
    assert news(cast)[0] == "<b>Brawl</b>: Victory to Questers!"
    assert "Battle: <b>Brawl</b>" in night.page(cast.owner)
    assert "Duel" not in night.page(cast.owner)
    assert [post.number for post in night.room.posts.all()] == numbers
    assert table.log(cast.owner).count("The GM renames Duel to <b>Brawl</b>.") == 1
    table.battle = fresh(table.battle)
    assert table.undo() == ""
    assert (table.battle.name, table.battle.result) == ("<b>Brawl</b>", "")
    assert list(verify.faults()) == []


def test_players_never_learn_the_name_that_a_battle_had_in_its_lobby(cast):
    table = Table(cast, start=False)
    cast.gm.post("battles:rename", table.battle.pk, name="A quiet walk")
    table.send(commands.CallInitiative())

    assert "Duel" in table.log(cast.gm)
    for person in (cast.owner, cast.spectator):
        assert "Duel" not in table.log(person) + text(table.get(person, "replay"))


def test_a_battle_needs_a_name(cast):
    battle = Table(cast).battle
    assert cast.gm.post("battles:rename", battle.pk, name=" ").context["form"].errors
    assert fresh(battle).name == "Duel"


def test_a_practice_fight_is_not_tidied(cast):
    pk = practice.start(cast.quester, sender(), table_dice()).pk
    assert cast.gm.get("battles:rename", pk).status_code == 404
    assert cast.gm.get("ticks:copy", pk).status_code == 404
    assert cast.gm.get("battles:delete", cast.campaign.pk, pk).status_code == 404


def test_items_go_back_once(cast, dice):
    shell, table = with_shells_thrown(cast)
    assert "Brick gets back 2 uses of Green Shell." in question(cast, table.battle)

    agreed = agreement(table.battle)
    assert "Duel is deleted." in delete(cast, table.battle, **agreed)
    assert "No battle yet" in delete(cast, table.battle, **agreed)

    assert fresh(cast.quester).holdings.uses(shell) == 3


def test_the_books_and_an_export_are_whole_after_a_deletion(cast, dice):
    shell, table = with_shells_thrown(cast)
    delete(cast, table.battle)

    assert list(verify.faults()) == []
    moved = imported(cast.outsider, exported(cast))
    assert (shell.design, 3) in [(h.design, h.uses) for h in moved.questers.get().holdings.items]


def test_it_leaves_its_mission_its_room_the_news_and_the_dex(cast):
    night = Night(cast)
    night.treat("hurt", amount=5)
    table = fought(cast, night.mission)
    night.part(night.scene(), "battle", battle=table.battle.pk)
    scanned = formats.PROFILE.pack(table["Goomba"].profile)
    table.battle.entries.last().scans.create(profile_data=scanned)
    assert night.health() == (35, 3)
    page, seen = question(cast, table.battle), night.version
    assert all(words in page for words in ("health of Brick", "Smash Dex", "any scene", "the news"))

    delete(cast, table.battle)

    assert night.health() == (5, 3)
    assert "Duel" not in night.page(cast.owner) + " ".join(news(cast))
    assert "Victory" not in night.page(cast.owner)
    assert night.room.posts.filter(version__gt=seen, is_deleted=True).count() == 2
    assert [model.objects.count() for model in (Battle, Part, DexEntry)] == [0, 0, 0]
    assert list(verify.faults()) == []


def test_a_rest_that_followed_it_leaves_no_credit(cast):
    night = Night(cast)
    table = fought(cast, night.mission)
    night.treat("rest")
    delete(cast, table.battle)

    fought(cast, night.mission, hurt=7)

    assert night.health() == (7, 3)


def test_a_live_battle_stops_and_its_open_pages_are_told(cast):
    night = Night(cast)
    table = Table(cast, mission=night.mission)
    table.post(cast.gm, "set_timer", seconds=30)
    cast.owner.post("battles:here", table.battle.pk, state="here")
    assert Job.objects.exists()
    assert "It has not finished" in question(cast, table.battle)

    delete(cast, table.battle)

    assert (Job.objects.count(), Presence.objects.count()) == (0, 0)
    assert not cast.owner.user.awaited_in.exists()
    assert table.get(cast.spectator, "poll").status_code == 404
    assert table.get(cast.owner, "poll").status_code == 404
    assert "The battle that you were in has been deleted." in night.page(cast.owner)
    assert night.treat("hurt", amount=3) == ""


def test_pictures_that_only_it_showed_go_with_it(cast):
    portraits.set_portrait(cast.quester, b"old")
    own = stages.add(cast.campaign, STAGES["big-top"], uuid4(), b"tent")
    battle = Table(cast, stage=own.stage).battle
    twin = copying.copy(cast.gm.member, battle, "Twin", uuid4(), None)
    portraits.set_portrait(cast.quester, b"new")
    stages.delete(own)

    delete(cast, battle)
    assert (Portrait.objects.count(), Backdrop.objects.count()) == (2, 1)
    delete(cast, twin)
    assert (bytes(Portrait.objects.get().webp), Backdrop.objects.count()) == (b"new", 0)


def test_a_paid_mission_keeps_what_was_fought_but_not_what_was_only_prepared(cast):
    mission = planned(cast)
    battle, spare = fought(cast, mission).battle, Table(cast, mission=mission, start=False).battle
    cast.gm.post("missions:close", mission.pk, **close_form(mission))

    assert "for good" not in question(cast, battle)
    assert "Hall of Mirrors has paid out" in delete(cast, battle)
    delete(cast, spare)

    assert list(Battle.objects.all()) == [battle]


def test_it_stays_while_its_wounds_are_carried_in_another_fight(cast):
    night = Night(cast)
    first, second = fought(cast, night.mission), Table(cast, mission=night.mission)

    assert "Brick took the health that this left into Duel" in delete(cast, first.battle)
    assert night.health() == (30, 3)
    delete(cast, second.battle)
    delete(cast, first.battle)
    assert night.health() == (0, 3)


def test_a_battle_that_began_while_the_question_was_open_is_asked_about_again(cast):
    table = Table(cast, start=False)
    agreed = agreement(table.battle)
    table.send(commands.CallInitiative())

    assert "changed while this page was open" in delete(cast, table.battle, **agreed)
    assert Battle.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_deletions_at_once_give_the_items_back_once(cast, dice):
    shell, table = with_shells_thrown(cast)
    agreed = agreement(table.battle)

    race(*(partial(tidying.delete, table.battle, sender(), **agreed) for _ in range(2)))

    assert fresh(cast.quester).holdings.uses(shell) == 3


def test_a_copy_is_a_secret_lobby_with_the_same_sides(cast):
    mission, vega = planned(cast), fellow_quester(cast)
    table = Table(cast, party=[cast.quester, vega], start=False)
    table.send(commands.Override(side="Enemies", lives=2, fighter=table["Vega"].id))
    table.send(commands.CallInitiative())
    table.send(commands.RollForAll())
    table.send(commands.Hurt(9, fighter=table["Brick"].id))
    assert 'value="Duel again"' in text(cast.gm.get("ticks:copy", table.battle.pk))

    sent = {"name": "Round 2", "mission": mission.pk, "key": uuid4()}
    urls = {cast.gm.post("ticks:copy", table.battle.pk, **sent).url for _ in range(2)}

    table.battle = mission.battles.get()
    assert urls == {table.battle.get_absolute_url()}
    fighters = [(f.name, f.side, f.lives, f.damage) for f in table.state.fighters.values()]
    assert fighters == [
        ("Brick", "Questers", 3, 0),
        ("Vega", "Enemies", 2, 0),
        ("Goomba", "Enemies", 1, 0),
    ]
    assert table.get(cast.owner).status_code == 404
    table.send(commands.CallInitiative())
    assert list(verify.faults()) == []


def test_a_match_is_renamed_and_deleted_by_its_host(cast):
    match = Match(cast, host=cast.owner)
    cast.owner.post("battles:rename", match.pk, name="Grudge")
    assert "Owner renames Showdown to Grudge." in text(cast.fellow.get("battles:live", match.pk))

    cast.owner.post("battles:delete", cast.campaign.pk, match.pk, **agreement(match.battle))

    assert not Battle.objects.exists()


def test_a_rematch_has_the_same_teams_and_the_computer_for_whoever_left(cast):
    match, key = Match(cast), uuid4()
    match.send(arena_commands.CallOff())
    remove_member(cast.fellow.member)

    for _ in range(2):
        cast.owner.post("arena:rematch", match.pk, key=key)

    again = Battle.objects.exclude(pk=match.pk).get()
    state = Onlooker(again, None).state
    assert (again.name, state.round, state.host) == ("Showdown: the rematch", 0, cast.gm.user.pk)
    teams = [(f.name, f.team, f.player) for f in state.fighters.values()]
    assert teams == [("Bollard", 0, cast.owner.user.pk), ("Magpie", 1, None)]
    assert len(again.computer_runs) == 1


def test_deleting_a_battle_heals_nothing_that_came_after_a_rest(cast):
    night = Night(cast)
    table = fought(cast, night.mission)
    night.treat("rest")
    night.treat("hurt", amount=10)
    assert "is deleted" in delete(cast, table.battle)
    assert night.health() == (10, 3)


def test_a_match_that_is_part_of_a_mission_is_the_gms_to_delete(cast):
    night, match = Night(cast), Match(cast, host=cast.owner)
    match.send(arena_commands.CallOff())
    cast.campaign.battles.update(mission=night.mission)
    sent = cast.owner.post("battles:delete", cast.campaign.pk, match.pk, **agreement(match.battle))
    assert sent.status_code == 403
    assert cast.campaign.battles.exists()
