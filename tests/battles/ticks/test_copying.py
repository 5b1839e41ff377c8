from uuid import uuid4

import msgspec
from msgspec.structs import replace

from battles.log import history
from battles.log.models import Battle
from battles.ticks import copying
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import BossPhase
from battles.ticks.engine.stages import Scene, Stage
from battles.ticks.engine.state import Phase
from characters.rules.health import Mode
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.factories import fresh


def ambush(cast):
    goomba = fighter("Goomba", "Enemies", enemy=True, hp=50, lives=1)
    boss = fighter("King", "", enemy=True, hp=90, lives=2)
    phased = replace(boss.profile, phases=(BossPhase("Ghost King"),))
    boss = replace(boss, profile=phased, is_hidden=True)
    stage = Stage("Big Top", Scene.BIG_TOP)
    table = Table(cast, goomba, goomba, boss, start=False, mode=Mode.PERCENT, lives=2, stage=stage)
    table.send(commands.Configure(Mode.PERCENT, 150))
    table.send(commands.Rename("Gus", fighter=table["Goomba 2"].id))
    table.send(commands.AddCondition("Sleepy", 2, fighter=table["Gus"].id))
    return table


def test_a_line_up_is_plain_data_that_prepares_the_same_battle(cast):
    line_up = copying.line_up(ambush(cast).battle)
    read = msgspec.json.decode(msgspec.json.encode(line_up), type=copying.LineUp)

    battle = fresh(copying.prepare(cast.gm.member, read, uuid4()))

    state = history.replayed(battle)
    fighters = {each.name: each for each in state.fighters.values()}
    assert (state.phase, state.mode, state.shock) == (Phase.LOBBY, Mode.PERCENT, 150)
    assert state.stage.name == "Big Top"
    assert fighters.keys() == {"Brick", "Goomba", "Gus", "King"}
    assert (fighters["King"].is_hidden, fighters["King"].side) == (True, "King")
    assert fighters["King"].profile.phases[0].name == "Ghost King"
    assert fighters["Brick"].lives == 2
    assert copying.line_up(battle) == line_up
    assert b"Brick" not in msgspec.json.encode(line_up)


def test_a_fought_battle_gives_its_line_up_as_at_the_initiative_that_stood(cast):
    table = ambush(cast)
    table.send(commands.CallInitiative())
    table.undo()
    table.send(commands.Remove(fighter=table["Gus"].id))
    before = copying.line_up(table.battle)
    table.send(commands.CallInitiative())
    table.send(commands.RollForAll())
    table.send(commands.Hurt(20, fighter=table["Goomba"].id))
    table.send(commands.Join((fighter("Latecomer", "Enemies", enemy=True),)))

    assert [foe.profile.name for foe in before.enemies] == ["Goomba", "King"]
    assert copying.line_up(table.battle) == before


def test_one_key_prepares_one_battle(cast):
    line_up, key = copying.line_up(ambush(cast).battle), uuid4()

    first = copying.prepare(cast.gm.member, line_up, key)
    again = copying.prepare(cast.gm.member, line_up, key)

    assert (again.pk, again.version) == (first.pk, first.version)
    assert Battle.objects.count() == 2
