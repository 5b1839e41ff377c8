"""Who gets a power's healing, temporary HP and defenses."""

import pytest
from msgspec.structs import replace

from battles.arena.engine import computer, wording
from battles.arena.engine.powers import ActionType, Amount, Condition, Power, Reach, Whom
from tests.battles.arena.table import HIT, Table, attack, blue, red

MEND = Power("Mend", reach=Reach.RANGED, range=5, whom=Whom.EVERYONE, heal=Amount(plus=7))


@pytest.mark.parametrize(
    ("aim", "expected"), [("F8", [17, 10, 10]), ("H8", [10, 17, 10]), ("J8", [10, 10, 17])]
)
def test_a_heal_for_any_creature_heals_whoever_it_is_aimed_at(aim, expected):
    table = Table(red("F8", MEND, hp=10), red("H8", hp=10), blue("J8", hp=10)).do("1", aim)
    assert [table.a.hp, table.b.hp, table.c.hp] == expected
    assert "you gain" not in wording.sentence(MEND)


def test_a_heal_with_a_side_effect_gives_its_target_both():
    power = replace(MEND, conditions=(Condition.SLOWED,), temp_hp=3)
    table = Table(red("F8", power, hp=10), red("H8", hp=10), blue("J8")).do("1", "H8")
    assert (table.a.hp, table.a.temp_hp, table.b.hp, table.b.temp_hp) == (10, 0, 17, 3)
    assert table.b.effects[0].conditions == (Condition.SLOWED,)


@pytest.mark.parametrize(("team", "expected"), [(0, True), (1, False)])
def test_the_computer_heals_only_its_own_team(team, expected):
    power = replace(MEND, action=ActionType.MINOR)
    table = Table(red("L7", power), red("L9", hp=5, team=team), blue("L13"))
    assert (getattr(computer.choose(table.state, 1), "action", "") == "1") is expected


def test_an_attack_on_any_creature_heals_its_user():
    power = attack(whom=Whom.EVERYONE, heal=Amount(plus=7))
    table = Table(red("L7", power, hp=10), blue("L8")).do("1", "L8", HIT, 1)
    assert (table.a.hp, table.b.hp) == (17, 29)
