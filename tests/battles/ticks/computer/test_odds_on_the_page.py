import re

import pytest
from msgspec.structs import replace

from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from characters.rules.abilities import Ability
from characters.rules.attacks import Trait
from characters.rules.health import Mode
from characters.rules.odds import hit_chance, margin_chances, success_chance
from characters.rules.words import percent
from tests.battles.ticks.fights import fighter, move
from tests.battles.ticks.table import Table
from tests.cast import text

pytestmark = pytest.mark.usefixtures("dice")


def goomba(name="Goomba", **more):
    return fighter(name, "Enemies", enemy=True, lives=1, **more)


def odds_seen(table, person):
    return re.findall(r'<span class="odds.*?</span>', text(table.get(person)))


def test_an_unscanned_enemy_gives_a_range_and_a_scan_makes_it_exact(cast):
    table = Table(cast, goomba(hp=6))
    assert f"Hit {percent(hit_chance(7, 7))[:-1]}–100% · avg 3–7" in odds_seen(table, cast.owner)[0]
    assert "KO" not in str(odds_seen(table, cast.owner))
    assert f"Hit {percent(hit_chance(7, 5))} · avg 4.3" in odds_seen(table, cast.gm)[0]
    table.turn(cast.owner, "scan", targets=table["Goomba"].id)
    assert odds_seen(table, cast.owner) == odds_seen(table, cast.gm)
    assert f"KO {percent(sum(margin_chances(7, 5)[2:]))}" in odds_seen(table, cast.owner)[0]


def test_health_percent_shows_recovery_and_the_star_finish(cast):
    table = Table(cast, goomba(damage=68), mode=Mode.PERCENT)
    assert re.search(r"Recovery \d+% · Star KO \d+%", odds_seen(table, cast.gm)[1])


SECRETS = [
    {"defense": 1, "melee": 2, "hp": 40, "damage": 5, "moves": (move("Bonk", damage=3),)},
    {
        "defense": 9,
        "melee": 12,
        "hp": 400,
        "damage": 70,
        "badges": ["Shell Defense", "Self Hurter"],
        "moves": (move("Bonk", Trait.HIGH_POWER, damage=300),),
    },
]


@pytest.mark.parametrize("first", ["Brick", "Goomba"])
def test_no_secret_of_an_unscanned_enemy_changes_the_odds(cast, first):
    def seen(secrets, person):
        table = Table(cast, goomba(**secrets), first=first)
        table.send(commands.Override(dv=2 + secrets["defense"] // 3, fighter=table["Goomba"].id))
        table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
        if first == "Goomba":
            table.attack(cast.gm, "move:Bonk", on="Brick")
        return odds_seen(table, person)

    weak, strong = (seen(secrets, cast.owner) for secrets in SECRETS)
    assert weak == strong != []
    assert seen(SECRETS[0], cast.gm) != seen(SECRETS[1], cast.gm)


def test_each_target_has_its_own_odds_and_a_hidden_one_has_none(cast):
    table = Table(cast, goomba(defense=2), goomba("Koopa"), goomba("Boo", hidden=True, defense=9))
    one, other, third = odds_seen(table, cast.gm)[:3]
    assert f'data-values="{table["Goomba"].id}">Hit {percent(hit_chance(7, 2))}' in one
    assert f'data-values="{table["Koopa"].id}" hidden>Hit {percent(hit_chance(7, 5))}' in other
    assert f"Hit {percent(hit_chance(6, 2))}" in third  # the next attack


def test_each_defence_has_its_odds(cast):
    table = Table(cast, goomba(moves=(move("Seeker", Trait.HOMING),)), first="Goomba")
    table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
    table.attack(cast.gm, "move:Seeker", on="Brick")
    dodge, block, opposed, lands = odds_seen(table, cast.gm)[:4]
    assert f"Be hit {percent(hit_chance(5, 1))}" in dodge
    assert f"Be hit {percent(hit_chance(5, 6))}" in block
    assert f"Be hit {percent(hit_chance(5, 6))}" in opposed
    assert f"Hit {percent(1 - hit_chance(5, 6))}" in lands


def test_recoveries_tests_counters_and_escapes_have_odds_too(cast):
    table = Table(cast, goomba(), mode=Mode.PERCENT)
    brick = table["Brick"].id
    table.send(commands.CallTest(Ability.WILL, 2, fighter=brick))
    table.send(commands.CallRecovery(3, fighter=brick))
    test, recovery = odds_seen(table, cast.owner)[:2]
    assert f"Pass {percent(success_chance(4, 2))}" in test
    assert f"Make it back {percent(success_chance(8, 3))}" in recovery

    table = Table(cast, goomba(), first="Goomba")
    table.send(commands.GrantCounter(fighter=brick))
    table.turn(cast.gm, "scan", targets=brick)
    assert f"Hit {percent(hit_chance(7, 5))}" in odds_seen(table, cast.gm)[0]
    table.send(commands.MoveOn())
    table.attack(cast.gm, "grab", on="Brick")
    table.turn(cast.gm, "end")
    assert f"Free {percent(hit_chance(7, 5))}" in odds_seen(table, cast.gm)[0]
    assert "Free" not in odds_seen(table, cast.owner)[0], "unscanned, the range would say nothing"


def test_the_gm_turns_them_off_for_everyone_and_the_next_battle_remembers(cast):
    table = Table(cast)
    for _ in range(2):
        table.post(cast.gm, "set_odds", shows_odds="false")
    assert table.log(cast.owner).count("turns the odds off") == 1
    assert odds_seen(table, cast.owner) == odds_seen(table, cast.gm) == []
    assert odds_seen(Table(cast), cast.owner) == []
    table.post(cast.gm, "set_odds", shows_odds="true")
    assert odds_seen(table, cast.owner)


@pytest.mark.parametrize(("defense", "has_odds"), [(7, False), (20, True)])
def test_the_unscanned_attacker_note_appears_only_with_odds(cast, defense, has_odds):
    table = Table(cast, goomba(), first="Goomba")
    brick = table["Brick"]
    profile = replace(brick.profile, levels=brick.profile.levels | {Ability.DEFENSE: defense})
    table.send(commands.Refresh({brick.id: profile}))
    table.send(commands.SetStanding(Way.ASK, fighter=brick.id))
    table.attack(cast.gm, "normal", on="Brick")
    page = text(table.get(cast.owner))
    assert "Goomba attacks Brick" in page
    assert ("Be hit" in page, "Goomba is unscanned" in page) == (has_odds, has_odds)
