"""The ids in a player's page are the same whether or not an enemy is hidden."""

import re
from secrets import token_hex

import pytest

from battles.ticks import formats
from battles.ticks.engine import commands, play
from battles.ticks.engine.stage_book import STAGES
from tests.battles.ticks.fights import Fight, fighter
from tests.battles.ticks.table import Table
from tests.cast import text

NAMES = [f"Goomba {letter}" for letter in "ABCDEFGHIJKL"]


def make_enemies(*names):
    return tuple(fighter(name, "Enemies", enemy=True) for name in names)


@pytest.mark.parametrize("joins_hidden", [True, False], ids=["joins hidden", "is hidden later"])
def test_a_hidden_enemy_takes_no_number_from_the_sequence_that_players_see(cast, joins_hidden):
    def get_sequential_ids(*bosses):
        table = Table(cast, *bosses, *make_enemies("Goomba"), start=False)
        for boss in bosses:
            table.send(commands.SetHidden(True, fighter=table[boss.profile.name].id))
        table.send(commands.Join((fighter("Ness", "Questers", initiative=99),)))
        table.send(commands.SetStage(next(each for each in STAGES.values() if each.hazards)))
        table.send(commands.CallInitiative())
        table.send(commands.RollForAll())
        state = table.state
        assert table["Goomba"].id in play.ENEMY_IDS
        return table["Brick"].id, table["Ness"].id, state.turn.id, state.hazards[0].id

    boss = fighter("Zzyzx", "Enemies", enemy=True, hidden=joins_hidden)
    assert get_sequential_ids(boss) == get_sequential_ids()


def test_enemy_ids_differ_between_battles_and_the_key_is_in_no_page(cast, monkeypatch):
    monkeypatch.setattr("battles.ticks.setup.token_hex", token_hex)
    tables = [Table(cast, *make_enemies(*NAMES[:3])) for _ in "12"]
    assert list(tables[0].state.fighters) != list(tables[1].state.fighters)
    assert tables[0].state.id_key not in text(tables[0].get(cast.owner))


def test_colliding_enemy_ids_are_made_distinct(monkeypatch):
    monkeypatch.setattr(play, "ENEMY_IDS", range(500, 501))
    fight = Fight(*make_enemies(*NAMES[:3]), start=False, id_key="secret")
    assert list(fight.state.fighters) == [500, 501, 502]


def test_fighters_keep_their_order_when_the_database_sorts_json_keys():
    state = Fight(*make_enemies(*NAMES), start=False, id_key="secret").state
    stored = formats.STATE.pack(state)
    stored["data"]["fighters"] = dict(sorted(stored["data"]["fighters"].items()))
    assert [each.name for each in formats.STATE.unpack(stored).fighters.values()] == NAMES


def test_targets_are_offered_and_defaulted_in_the_order_of_joining(cast, dice):
    table = Table(cast, *make_enemies(*NAMES))
    offered_ids = re.findall(r'id="target-(\d+)"', text(table.get(cast.owner)))
    assert offered_ids == [str(table[name].id) for name in NAMES]
    table.say(cast.owner, "/use normal")
    assert table["Brick"].last_target == table[NAMES[0]].id
