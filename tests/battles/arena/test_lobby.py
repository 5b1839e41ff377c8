from uuid import uuid4

import pytest

from battles.arena.engine import commands
from battles.arena.engine.dungeoneers import Role
from battles.arena.engine.ready_made import NUMBERS
from battles.arena.engine.state import Jets
from battles.live.onlookers import Onlooker
from characters.rules.moves import Move
from characters.services import moves
from tests.battles.arena.lobbies import OPTIONS, join
from tests.battles.arena.matches import Match, proposed, sender
from tests.cast import text
from tests.transfer.files import exported, imported


@pytest.fixture
def lobby(cast):
    return Match(cast, seated=False)


def test_a_player_hosts_a_match_once_however_often_it_is_sent(cast):
    key = uuid4()
    for _ in range(2):
        cast.owner.post("arena:new", cast.campaign.pk, key=key, name="Solo", **OPTIONS)
    assert [battle.game for battle in cast.campaign.battles.all()] == ["arena"]


def test_one_person_plays_alone_with_the_computer(cast):
    lobby = Match(cast, host=cast.owner, seated=False)
    join(lobby, cast.owner)
    lobby.arrange(cast.owner, "fill")
    lobby.arrange(cast.owner, "start")
    state = lobby.state
    assert state.round == 1
    assert [{f.sheet.role for f in state.team(team)} for team in (0, 1)] == [set(Role)] * 2
    assert set(lobby.battle.computer_runs) == set(state.fighters) - {lobby["Gaff"].id}


def test_one_person_may_run_several_and_a_repeat_adds_none(cast, lobby):
    key = uuid4()
    join(lobby, cast.owner, key=key)
    join(lobby, cast.owner, key=key)
    join(lobby, cast.owner)
    assert [fighter.name for fighter in lobby.state.team(0)] == ["Gaff", "Gaff 2"]


def test_only_the_host_seats_others_and_starts(cast, lobby):
    assert "valid choice" in join(lobby, cast.owner, player=cast.fellow.user.pk)
    join(lobby, cast.gm, player=cast.fellow.user.pk)
    join(lobby, cast.owner, team=1)
    gaff = lobby["Gaff"].id
    assert "for the GM" in lobby.arrange(cast.owner, "remove", fighter=gaff)
    assert "for the GM" in lobby.arrange(
        cast.owner, "seat", fighter=gaff, team=0, player=cast.owner.user.pk
    )
    assert "for the GM" in lobby.arrange(cast.owner, "start")
    assert (lobby["Gaff"].player, lobby.state.round) == (cast.fellow.user.pk, 0)


def test_a_latecomer_takes_over_from_the_computer(cast):
    match = Match(cast)
    match.seat("Squall", 1)
    assert match["Squall"].id in match.battle.computer_runs
    match.arrange(cast.owner, "seat", fighter=match["Squall"].id, team=1, player=cast.owner.user.pk)
    assert (match["Squall"].player, match.battle.computer_runs) == (cast.owner.user.pk, [])


def test_a_full_team_says_so(cast, lobby):
    for _ in range(5):
        lobby.seat("Gaff", 0)
    assert "at most 5" in join(lobby, cast.owner)


def test_a_quester_brings_its_name_and_move_names_to_a_roles_numbers(cast, lobby):
    idea = cast.quester.moves.get(slot=1).latest.idea
    move = Move(idea.starting_point(cast.campaign.options))
    moves.approve(cast.quester, 1, move, sender(), description="", version=1)
    assert "valid choice" in join(lobby, cast.fellow, f"quester-{cast.quester.pk}")
    join(lobby, cast.owner, f"quester-{cast.quester.pk}")
    sheet = lobby["Brick"].sheet
    assert (sheet.hp, sheet.powers[0].name) == (NUMBERS[Role.STRIKER][0], idea.name)


def test_a_quester_brings_the_names_of_moves_that_still_await_approval(cast, lobby):
    assert not cast.quester.moves_in_play
    join(lobby, cast.owner, f"quester-{cast.quester.pk}")
    assert lobby["Brick"].sheet.powers[0].name == cast.quester.moves.get(slot=1).latest.idea.name


def test_a_dungeoneer_of_ones_own_needs_approval_first(cast, lobby):
    own = proposed(cast)
    assert "valid choice" in join(lobby, cast.owner, f"own-{own.pk}")
    cast.gm.post("arena:judge", own.pk, version=1)
    join(lobby, cast.owner, f"own-{own.pk}")
    assert lobby["Magpie"].player == cast.owner.user.pk


def test_options_change_only_in_the_lobby(cast, lobby):
    cast.gm.post("arena:options", lobby.pk, **OPTIONS)
    assert (lobby.state.options.rounds, lobby.state.options.jets) == (6, Jets.ROLLED)
    started = Match(cast)
    assert b"cannot change" in cast.gm.post("arena:options", started.pk, **OPTIONS).content


def test_the_lobby_suggests_ones_own_dungeoneer_and_then_one_that_nobody_has(cast, lobby):
    own = proposed(cast)
    cast.gm.post("arena:judge", own.pk, version=1)
    assert f'value="own-{own.pk}" selected' in lobby.page(cast.owner)
    lobby.seat("Bollard", 0)
    assert 'value="Gaff" selected' in lobby.page(cast.fellow)


def test_only_someone_who_may_seat_others_is_asked_who_plays(cast, lobby):
    assert "Played by" in lobby.page(cast.gm)
    assert "Played by" not in lobby.page(cast.owner)
    started = Match(cast, host=cast.owner)
    teams = text(cast.owner.get("battles:dialog", started.pk, "teams"))
    assert f"{cast.fellow.user.name} plays it" not in teams


def test_a_players_match_cannot_be_set_to_wait_for_a_gms_jets(cast):
    for person in (cast.owner, cast.gm):
        options = OPTIONS | {"jets": "chosen"}
        person.post("arena:new", cast.campaign.pk, name=person.user.name, **options)
    assert [battle.name for battle in cast.campaign.battles.all()] == [cast.gm.user.name]


def test_a_match_called_off_in_the_lobby_is_no_draw(cast):
    lobby = Match(cast, host=cast.owner, seated=False)
    assert "The GM ends" not in lobby.arrange(cast.owner, "call-off")
    assert lobby.state.result == "Called off before the start."


def test_a_match_keeps_its_host_when_the_campaign_moves(cast):
    Match(cast, host=cast.owner)
    state = Onlooker(imported(cast.outsider, exported(cast)).battles.get(), None).state
    (bollard,) = state.team(0)
    assert state.host == bollard.player != cast.owner.user.pk


def test_everyone_who_asks_for_a_rematch_lands_in_the_same_one(cast):
    match = Match(cast)
    match.send(commands.CallOff())
    match.battle.refresh_from_db()
    seen = match.battle.state_version

    first = cast.owner.post("arena:rematch", match.pk)

    assert f'href="{first.url}">Go to the rematch' in match.page(cast.fellow)
    assert cast.fellow.post("arena:rematch", match.pk).url == first.url
    assert match.state.result
    assert match.battle.state_version > seen  # or an open page would not redraw
