"""The odds, against the engine itself and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod, sqrt
from random import Random

import icepool
import pytest

from battles.log.lines import GM, Line, LineKind
from battles.ticks.engine import commands, odds, pools
from battles.ticks.engine.arsenal import arsenal
from battles.ticks.engine.decisions import perform, plainest_answer
from battles.ticks.engine.fighters import Way
from battles.ticks.engine.outlook import Outlook
from battles.ticks.engine.state import RecoveryPrompt
from characters.rules.attacks import Trait
from characters.rules.health import Mode
from characters.rules.moves import Move
from characters.rules.options import Options
from tests.battles.ticks.fights import Fight, fighter, move
from tests.dice import ScriptedDice

FACES = {1: Fraction(6, 10), 7: Fraction(3, 10), 10: Fraction(1, 10)}  # one of each worth


def every_roll(dice):
    for faces in product(FACES, repeat=dice):
        yield ScriptedDice(*faces), prod(FACES[face] for face in faces)


def what_befell(play, victim):
    """In the order of `Odds`."""
    lines = [line for line in play.told if isinstance(line, Line)]
    hits = [line for line in lines if line.kind is LineKind.HIT and line.target == victim]
    subjects = {line.subject for line in lines if line.fighter == victim}
    fates = [name in subjects for name in ("Knock-out", "Recovery roll", "Star Finish")]
    return [len(hits), sum(line.damage for line in hits), *fates]


def enumerated(state, command, dice, victim):
    totals = [0] * 5
    for scripted, chance in every_roll(dice):
        found = what_befell(perform(state, command, scripted), victim)
        assert scripted.rolled == dice
        totals = [total + chance * each for total, each in zip(totals, found, strict=True)]
    return odds.Odds(*totals)


def next_attack(fight, key):
    """The odds that Mario is shown, and the command that they are for."""
    state, mario, bowser = fight.state, fight["Mario"], fight["Bowser"]
    attack = arsenal(state, mario, {})[key].attack
    dice = pools.attack(state, mario, attack, key, state.turn.combo).size
    shown = Outlook(state, GM, mario).attack(bowser.id, Move(attack), key, dice, mario.charge).falls
    return shown, commands.Act(key, (bowser.id,), fighter=mario.id, turn=state.turn.id)


def small(*, mario=None, bowser=None, **settings):
    return Fight(
        fighter("Mario", melee=3, **mario or {}),
        fighter("Bowser", defense=2, **bowser or {}),
        **settings,
    )


PERCENT = {"mode": Mode.PERCENT}
POSITIONS = {
    "a knock-out in reach": (lambda: small(bowser={"damage": 88}), "smash", 4),
    "recovery or a Star Finish": (lambda: small(bowser={"damage": 70}, **PERCENT), "smash", 4),
    "every hit high-power": (lambda: small(bowser={"damage": 124}, **PERCENT), "normal", 5),
    "Shock and badges": (
        lambda: small(
            mario={"badges": ["Self Hurter"]},
            bowser={"badges": ["Shell Defense", "Peach Hover"], "damage": 91},
            shock=150,
        ),
        "normal",
        6,
    ),
    "a hit needs a success": (lambda: small(options=Options(hit_needs_a_success=True)), "grab", 5),
    "late in a combo": (lambda: small().act().act(), "normal", 3),
    "a held Throw": (lambda: small(bowser={"damage": 85}).act("grab"), "throw", 2),
    "a charge": (lambda: small().turn(commands.Charge, 3).rest(), "smash", 4),
    "Style": (lambda: small().on("Bowser", commands.GiveStyle, 1, True), "normal", 6),
    "a habit of blocking the unblockable": (
        lambda: small(mario={"moves": (move("Bomb", Trait.UNBLOCKABLE),)}).on(
            "Bowser", commands.SetStanding, Way.BLOCK
        ),
        "move:Bomb",
        3,
    ),
}


@pytest.mark.parametrize(("position", "key", "dice"), POSITIONS.values(), ids=POSITIONS)
def test_an_attacks_odds_are_what_the_engine_does_over_every_roll(position, key, dice):
    fight = position()
    shown, command = next_attack(fight, key)
    assert shown == enumerated(fight.state, command, dice, fight["Bowser"].id)


@pytest.mark.parametrize("needs_a_success", [False, True])
def test_an_opposed_attacks_odds_hold_both_ways(needs_a_success):
    options = Options(hit_needs_a_success=needs_a_success)
    fight = small(mario={"damage": 70}, bowser={"damage": 76}, options=options, **PERCENT)
    fight.asks("Bowser").act()
    state, bowser = fight.state, fight["Bowser"]
    oppose = commands.Defend(Way.OPPOSE, "smash", fighter=bowser.id, prompt=state.prompts[0].id)
    outlook, smash = Outlook(state, GM, bowser), arsenal(state, bowser, {})["smash"].attack
    assert outlook.defence(2).falls == enumerated(state, oppose, 5, bowser.id)
    assert outlook.riposte(Move(smash), 2).falls == enumerated(state, oppose, 5, fight["Mario"].id)


@pytest.mark.parametrize("badges", [[], ["Kirby Float"], ["Kirby Float", "Extra Jumper"]])
@pytest.mark.parametrize("moves", [(), (move("Hop", Trait.RECOVERY),)])
def test_the_chance_to_recover_counts_rerolls_extra_successes_and_up_b(badges, moves):
    mario = fighter("Mario", athletics=2, melee=2, badges=badges, moves=moves)
    fight = Fight(mario, fighter("Bowser"), **PERCENT).on("Mario", commands.CallRecovery, 3)
    assert isinstance(fight.state.prompts[0], RecoveryPrompt)
    safe = 0
    for dice, chance in every_roll(6):
        state = fight.state
        while state.prompts:
            state = perform(state, plainest_answer(state, state.prompts[0]), dice).state
        safe += chance * (state.fighters[fight["Mario"].id].lives == 3)
    assert odds.recovery(fight.state, fight["Mario"], 3) == safe


@pytest.mark.parametrize(("melee", "defense"), [(12, 9), (31, 25), (101, 100)])
def test_large_pools_agree_with_icepool(melee, defense):
    fight = Fight(fighter("Mario", melee=melee), fighter("Bowser", defense=defense, damage=85))
    die = icepool.Die({0: 6, 1: 3, 2: 1})
    margin = (melee - 1) @ die - defense @ die
    dealt = margin.map(lambda by: 10 + by if by >= 0 else 0)
    shown, _ = next_attack(fight, "smash")
    assert shown[:3] == (margin.probability(">=", 0), dealt.mean(), dealt.probability(">=", 15))


def test_the_odds_agree_with_seeded_play():
    fight = Fight(fighter("Mario", melee=8), fighter("Bowser", defense=6, damage=68), **PERCENT)
    shown, command = next_attack(fight, "smash")
    dice, runs, totals = Random(5), 3000, Counter()
    for _ in range(runs):
        found = what_befell(perform(fight.state, command, dice), fight["Bowser"].id)
        totals.update(dict(zip(shown._fields, found, strict=True)))
    for name in ("hit", "recovery", "star_finish"):
        chance = getattr(shown, name)
        assert abs(totals[name] / runs - chance) < 4 * sqrt(chance * (1 - chance) / runs)
    assert totals["damage"] / runs == pytest.approx(float(shown.damage), rel=0.04)
