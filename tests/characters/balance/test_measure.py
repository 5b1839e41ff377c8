from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.rules.attacks import NORMAL_ATTACK, SMASH_ATTACK, Attack, Bonus, Trait
from characters.rules.balance import Matchup, alone, best_combo
from characters.rules.catalogue import WEAPONS
from characters.rules.effects import Effect, When, Whom
from characters.rules.fairness import Band, figure, fixes, left_out
from characters.rules.moves import Move
from characters.rules.options import Options
from tests.characters.balance.second_opinions import by_icepool, every_roll, margins

RULES = Options()
FAIR = Band.fair(RULES)
SOLID = RULES.presets["solid_melee"]

attacks = st.builds(
    Attack,
    name=st.just("Move"),
    ability=st.just(SOLID.ability),
    damage=st.integers(0, 30),
    bonus=st.builds(Bonus, st.integers(0, 4), st.integers(1, 4)),
    speed=st.integers(1, 10),
    rate=st.integers(0, 5),
    modifier=st.integers(-3, 1),
)


def per_tick(opinion, turn, matchup):
    """The chapter on combos, written out again."""
    damage = Fraction()
    for made, attack in enumerate(turn):
        dice = max(0, matchup.dice + attack.modifier - made)
        for margin, chance in margins(opinion, dice, matchup.dv, matchup.needs_a_success).items():
            damage += chance * (attack.damage + attack.bonus.amount * (margin // attack.bonus.per))
    return damage / max(attack.speed for attack in turn)


def legal_turns(attack):
    for length in range(1, attack.rate + 2):
        for turn in product((attack, NORMAL_ATTACK, SMASH_ATTACK), repeat=length):
            fits = length <= min(each.rate for each in turn) + 1
            if fits and attack in turn and turn.count(SMASH_ATTACK) <= 1:
                yield turn


def test_four_normal_attacks_deal_2_39():
    turn = best_combo(NORMAL_ATTACK, Matchup())
    assert turn.attacks == (NORMAL_ATTACK,) * 4
    assert (figure(NORMAL_ATTACK, RULES), turn.dv_cost) == (Decimal("2.39"), 4)


@pytest.mark.parametrize("preset", RULES.presets.values(), ids=lambda preset: preset.name)
def test_each_preset_is_near_2_8(preset):
    assert round(figure(preset, RULES), 1) == Decimal("2.8")


def test_no_basic_weapon_is_as_good_as_a_fair_move():
    assert max(figure(ware.design.attack, RULES) for ware in WEAPONS) < FAIR.low


def test_a_smash_comes_once_and_normal_attacks_fill_its_combo():
    turn = best_combo(SMASH_ATTACK, Matchup())
    assert turn.attacks == (SMASH_ATTACK, NORMAL_ATTACK, NORMAL_ATTACK)


def test_attacks_that_cannot_hit_are_not_worth_their_dv():
    turn = best_combo(replace(SOLID, rate=9), Matchup(needs_a_success=True))
    assert turn.dv_cost == 5


@pytest.mark.parametrize(
    ("opinion", "pools"), [(every_roll, st.integers(0, 4)), (by_icepool, st.integers(5, 12))]
)
@given(attack=attacks, needs=st.booleans(), data=st.data())
def test_damage_a_tick_is_exact(opinion, pools, attack, needs, data):
    matchup = Matchup(data.draw(pools), data.draw(pools), needs)
    assert alone(attack, matchup).per_tick == per_tick(opinion, [attack], matchup)
    best = best_combo(attack, matchup)
    assert best.per_tick == max(per_tick(opinion, turn, matchup) for turn in legal_turns(attack))
    others = [replace(matchup, dv=dv) for dv in (2, 5, 8)]
    assert best.by_defence == [per_tick(by_icepool, best.attacks, other) for other in others]


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [
        ("2.59", "weak"),
        ("2.60", "fair"),
        ("3.30", "fair"),
        ("3.31", "strong"),
        ("4.13", "strong"),
        ("4.14", "dominant"),
    ],
)
def test_the_thresholds(shown, verdict):
    assert FAIR.verdict(Decimal(shown)) == verdict


@given(attacks)
def test_an_unfair_attack_always_has_fixes_and_each_makes_it_fair(attack):
    found = fixes(attack, FAIR, RULES)
    assert bool(found) == (figure(attack, RULES) not in FAIR)
    for fix in found:
        assert fix.per_tick == figure(fix.attack, RULES)
        assert fix.per_tick in FAIR


def test_a_fix_is_the_least_change_to_one_number():
    found = fixes(replace(SOLID, damage=14), FAIR, RULES)
    assert [[(c.what, c.after) for c in fix.changes] for fix in found] == [
        [("Damage", "10")],
        [("Speed", "7")],
        [("Rate", "1")],
    ]


def test_presets_are_offered_when_no_one_number_would_do():
    wild = replace(SOLID, damage=999, bonus=Bonus(999, 1), modifier=20, other="Kept")
    found = [fix.attack for fix in fixes(wild, FAIR, RULES)]
    assert [(fit.damage, fit.other) for fit in found] == [(6, "Kept"), (9, "Kept"), (14, "Kept")]


def test_what_is_left_out_is_named():
    delay = Effect("delay", 2, When.ON_HIT, Whom.TARGET)
    attack = replace(SOLID, traits=(Trait.UNBLOCKABLE, Trait.HOMING), other="Burns")
    ruling = Effect("ruling", when=When.ON_HIT, text="Smoke")
    both, unblockable, homing, *rest = left_out(Move(attack, (delay, ruling)))
    assert "no good defense" in both
    assert unblockable.startswith("Unblockable:")
    assert homing.startswith("Homing:")
    assert rest == [str(ruling), "“Burns”"]
    assert not list(left_out(Move(SOLID)))
