"""What a rematch keeps from its match, and what it reads afresh."""

import re

import pytest
from msgspec.structs import replace

from battles.arena.engine import commands
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.engine.stage import STANDARD
from battles.arena.services import dungeoneers, matches, stages
from battles.live.onlookers import Onlooker
from battles.log import writer
from battles.log.models import Battle
from characters.models import Quester
from ssq_site.home.services import remove_member
from tests.battles.arena.lobbies import OPTIONS, join
from tests.battles.arena.matches import Match, approved, sender
from tests.cast import text
from tests.transfer.files import exported, imported


def request_rematch(person, battle):
    person.post("arena:rematch", battle.pk)
    return Onlooker(matches.rematch_of(battle), None).state


def finish(match):
    match.seat("Bollard", 1)
    match.send(commands.Start())
    match.send(commands.CallOff())


@pytest.fixture
def lobby(cast):
    return Match(cast, host=cast.owner, seated=False)


@pytest.fixture
def design(cast, lobby):
    design = stages.create(cast.campaign, replace(STANDARD, name="Docks"), sender())
    cast.owner.post("arena:options", lobby.pk, **OPTIONS | {"stage": design.pk})
    return design


def test_a_rematch_uses_the_dungeoneers_approved_sheet_of_today(cast, lobby):
    dungeoneer = approved(cast)
    join(lobby, cast.owner, f"own-{dungeoneer.pk}")
    lobby.seat("Magpie", 0)
    finish(lobby)
    sheet = replace(dungeoneer.shown.sheet, name="Raven", hp=33)
    dungeoneers.revise(dungeoneer, cast.gm.member, sheet, sender(), version=2)
    dungeoneers.revise(dungeoneer, cast.owner.member, replace(sheet, hp=99), sender(), version=3)

    state = request_rematch(cast.owner, lobby.battle)

    assert [fighter.sheet for fighter in state.team(0)] == [sheet, READY_MADE["Magpie"]]


def test_a_rematch_follows_a_renamed_stage_and_quester_even_after_an_import(cast, lobby, design):
    quester = cast.quester
    join(lobby, cast.owner, f"quester-{quester.pk}")
    finish(lobby)
    stages.change(design, replace(design.stage, name="Pier"), version=1)
    Quester.objects.filter(pk=quester.pk).update(name="Newname")
    copy = imported(cast.outsider, exported(cast))

    for person, campaign in [(cast.owner, cast.campaign), (cast.outsider, copy)]:
        state = request_rematch(person, campaign.battles.get())
        assert (state.stage.name, state.team(0)[0].name) == ("Pier", "Newname")
        assert state.stage_design_id == campaign.stages.get().pk
        assert state.team(0)[0].quester_id == campaign.questers.get().pk


def test_a_rematch_keeps_its_copies_of_what_was_deleted(cast, lobby, design):
    dungeoneer = approved(cast)
    join(lobby, cast.owner, f"own-{dungeoneer.pk}")
    finish(lobby)
    dungeoneer.delete()
    design.delete()
    state = request_rematch(cast.owner, lobby.battle)
    assert (state.stage.name, state.team(0)[0].name) == ("Docks", "Magpie")


@pytest.mark.parametrize("has_host_left", [False, True])
def test_a_rematch_has_the_same_host_while_they_are_a_member(cast, lobby, has_host_left):
    lobby.seat("Gaff", 0, cast.owner)
    finish(lobby)
    if has_host_left:
        remove_member(cast.owner.member)
    state = request_rematch(cast.fellow, lobby.battle)
    assert state.host == (cast.fellow if has_host_left else cast.owner).user.pk
    assert len(state.fighters) == 2


@pytest.mark.parametrize("replaced", ["match", "rematch"])
def test_a_spectator_follows_a_rematch_until_either_link_is_replaced(cast, lobby, replaced):
    def get_links():
        token = Battle.objects.get(pk=lobby.pk).spectator_token
        page = text(cast.spectator.get("watch:live", token))
        return re.findall(r'href="([^"]*)"\s*>Watch the rematch', page)

    lobby.seat("Gaff", 0)
    finish(lobby)
    assert get_links() == []
    request_rematch(cast.owner, lobby.battle)
    rematch = matches.rematch_of(lobby.battle)
    assert get_links() == [rematch.spectator_url]
    battle = lobby.battle if replaced == "match" else rematch
    writer.replace_spectator_link(battle, battle.spectator_token)
    assert get_links() == []
