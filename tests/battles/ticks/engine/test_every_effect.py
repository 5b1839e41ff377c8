"""One row for each kind of effect. A kind without a row fails here."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import msgspec
import pytest

from battles.log.lines import GM, Line, LineKind
from battles.ticks.engine import commands, odds, pools
from battles.ticks.engine.arsenal import arsenal, moves
from battles.ticks.engine.decisions import perform
from battles.ticks.engine.outlook import Outlook
from characters.rules.abilities import Ability
from characters.rules.conditions import HASTED
from characters.rules.effects import KINDS, Condition, Effect, Instant, When, Whom
from characters.rules.effects.base import defined
from characters.rules.gear import Design, Kind
from tests.battles.ticks.fights import Fight, fighter, move

PLAYS = 200
TANGLED = [("hit_again", Whom.SELF), ("stop_hit", Whom.TARGET), ("cover", Whom.TARGET)]
SHOT = move("Shot", ability=Ability.RANGED)


class Row(NamedTuple):
    effect: Effect
    words: str
    is_welcome: bool
    # What Mario finds on his next turn, having used an item without the effect and one with it.
    measure: Callable[[Fight], object]
    without: object
    with_it: object


def dice_rolled(fight):
    return fight.act().log().split("Melee attack ")[-1].split(" |")[0]


def recovers(fight, *faces):
    fight.on("Mario", commands.CallRecovery, 1)
    prompt = fight.state.prompts[0]
    fight.do(commands.Recover(fighter=prompt.fighter, prompt=prompt.id), faces=faces)
    return "makes it back" in fight.log()


def hit_by_bowser(fight):
    return fight.end(30).end(30).act(on="Mario")["Mario"].damage


def beside_toad(fight):
    """Toad is on Mario's side, and is the giver of whatever Mario bears."""
    toad = Effect("summon", 9, When.ON_USE, text="Toad", attack=SHOT.attack)
    fight.act(fight.carrying("Mario", Design(Kind.ITEM, "Whistle", (toad,))))
    fight.on("Toad", commands.Override, tick=200)
    mario, giver = fight["Mario"], fight["Toad"].id
    mario.timed = tuple(msgspec.structs.replace(timed, giver=giver) for timed in mario.timed)
    return fight


def slowed(fight):
    tar = Design(Kind.ITEM, "Tar", (Effect("speed", 1, When.ON_USE, turns=5),))
    return fight.act(fight.carrying("Mario", tar))


def turns_taken_by_itself(fight):
    return fight.log().count("Mario is Inactive")


def conditions(fight):
    return [timed.source for timed in fight["Mario"].timed if timed.condition]


def logs(words):
    return lambda fight: words in fight.log()


ROWS = [
    Row(
        Effect("dice", 3, rolls=("melee", "dodge")),
        "You get +3 dice on Melee attack and dodging.",
        True, dice_rolled, "5", "5, +3 Charm",
    ),
    Row(
        Effect("recovery_successes", 1),
        "You get +1 success on recovery rolls.",
        True, lambda fight: recovers(fight, 1), False, True,
    ),
    Row(
        Effect("recovery_reroll"),
        "You reroll a failed recovery roll, once.",
        True, lambda fight: recovers(fight, 1, 7), False, True,
    ),
    Row(
        Effect("damage_dealt", 6),
        "You deal 6 more damage with each damaging hit.",
        True, lambda fight: fight.act()["Bowser"].damage, 5, 11,
    ),
    Row(
        Effect("damage_taken", 6),
        "You take 6 more damage from each hit.",
        False, hit_by_bowser, 35, 41,
    ),
    Row(
        Effect("self_damage", 4),
        "You take 4 damage.",
        False, lambda fight: fight["Mario"].damage, 30, 34,
    ),
    Row(
        Effect("splash", 4),
        "Your allies each take 4 damage.",
        False, lambda fight: beside_toad(fight).act("item:1")["Toad"].damage, 0, 4,
    ),
    Row(
        Effect("max_hp", -65),
        "You get −65 maximum HP.",
        False, lambda fight: fight["Mario"].hp, 70, 5,
    ),
    Row(
        Effect("heal", 20),
        "You heal 20.",
        True, lambda fight: fight["Mario"].damage, 30, 10,
    ),
    Row(
        Effect("extra_life", 2),
        "You get 2 more lives in this battle.",
        True, lambda fight: fight["Mario"].lives, 3, 5,
    ),
    Row(
        Effect("speed", -2),
        "Your turns are 2 Speed faster.",
        True, lambda fight: fight.end(6)["Mario"].tick, 11, 9,
    ),
    Row(
        Effect("delay", 3),
        "Your next turn comes 3 ticks later.",
        False, lambda fight: fight["Mario"].tick, 5, 8,
    ),
    Row(
        Effect("inactive"),
        "You become Inactive.",
        False, turns_taken_by_itself, 0, 1,
    ),
    Row(
        Effect("grant_attack", attack=move("Zap").attack),
        "You gain the attack Zap (Melee, 10 damage, +1 per 1, Speed 5, Rate 2).",
        True, lambda fight: "granted:Zap" in arsenal(fight.state, fight["Mario"], {}), False, True,
    ),
    Row(
        Effect("hit_again", 2),
        "You strike 2 more times.",
        True, lambda fight: fight.act()["Bowser"].damage, 5, 15,
    ),
    Row(
        Effect("soak", 3),
        "Your shield soaks 3 damage before it breaks.",
        True, hit_by_bowser, 35, 32,
    ),
    Row(
        Effect("helpless"),
        "Your DV is 0.",
        False, lambda fight: fight["Mario"].dv.size, 5, 0,
    ),
    Row(
        Effect("give_condition", 2, condition=HASTED),
        "You become Hasted. (Hasted: Your turns are 2 Speed faster.)",
        True, conditions, [], ["Hasted"],
    ),
    Row(
        Effect("end_condition", text="wet"),
        "You stop being wet.",
        True, logs("Wet wears off Mario"), False, True,
    ),
    Row(
        Effect("cure"),
        "You lose every harmful condition.",
        True, lambda fight: len(slowed(fight).act("item:1")["Mario"].timed), 2, 1,
    ),
    Row(
        Effect("change_dv", -2, whom=Whom.TARGET),
        "The target loses 2 DV until the target’s next turn.",
        False, lambda fight: fight["Bowser"].dv.size, 5, 3,
    ),
    Row(
        Effect("launch", 2),
        "You roll to recover, or in HP you lose 2 ticks.",
        False, lambda fight: fight["Mario"].tick, 5, 7,
    ),
    Row(
        Effect("store_charge", 3),
        "You store a charge, up to 3.",
        True, lambda fight: fight["Mario"].charges, 1, 2,
    ),
    Row(
        Effect("spend_charges"),
        "You spend all charges.",
        False, lambda fight: fight["Mario"].charges, 1, 0,
    ),
    Row(
        Effect("roll_die", 6),
        "You roll a d6.",
        True, logs("Charm rolls a d6 for Mario: 1."), False, True,
    ),
    Row(
        Effect("stop_hit", when=When.BEFORE_HIT),
        "When you would be hit, you stop the hit.",
        True, hit_by_bowser, 35, 30,
    ),
    Row(
        Effect("cover", when=When.BEFORE_HIT),
        "When you would be hit, the condition’s giver takes the hit in your place.",
        True, lambda fight: hit_by_bowser(beside_toad(fight)), 35, 30,
    ),
    Row(
        Effect("hold", whom=Whom.TARGET),
        "The target ends up held, as by a Grab.",
        False, lambda fight: bool(fight["Mario"].holding), False, True,
    ),
    Row(
        Effect("change_form", text="a frog"),
        "You turn into a frog, or back, with its attacks in place of the other moves.",
        True, lambda fight: fight["Mario"].form, "", "a frog",
    ),
    Row(
        Effect("copy", whom=Whom.TARGET),
        "You copy one of the target’s moves, until you lose a life.",
        False, lambda fight: fight["Mario"].copied, None, SHOT,
    ),
    Row(
        Effect("summon", 9, text="Toad", attack=SHOT.attack),
        "You summon Toad, with 9 HP and Shot (Ranged, 10 damage, +1 per 1, Speed 5, Rate 2).",
        True, lambda fight: len(fight.order), 2, 3,
    ),
    Row(
        Effect("ruling", text="It rains"),
        "The GM rules on this, for your part: “It rains”.",
        True, logs("It rains"), False, True,
    ),
]  # fmt: skip

every_row = pytest.mark.parametrize("row", ROWS, ids=lambda row: row.effect.does)


def on_use(effect, whom=None):
    if effect.when.is_reaction:
        borne = Condition("Charmed", effects=(effect,))
        return Effect("give_condition", 0, When.ON_USE, whom or Whom.SELF, condition=borne)
    whom = effect.whom if effect.whom is Whom.TARGET else whom or Whom.SELF
    return replace(effect, when=When.ON_USE, whom=whom, turns=0 if effect.is_instant else 3)


def charmed(*effects):
    """Mario has used a Charm, and it is his turn again."""
    fight = Fight(fighter("Mario", damage=30, moves=(SHOT,)), fighter("Bowser", moves=(SHOT,)))
    fight.on("Bowser", commands.Override, tick=50).on("Mario", commands.AddCondition, "Wet")
    fight["Mario"].charges = 1
    fight.act(fight.carrying("Mario", Design(Kind.ITEM, "Charm", effects))).end(5)
    while fight.active != "Mario":
        fight.rest()
    return fight


def test_every_kind_has_a_row():
    assert {row.effect.does for row in ROWS} == set(KINDS)


@every_row
def test_it_has_words(row):
    assert str(row.effect) == row.words
    other = "attacker" if row.effect.when is When.BEFORE_HIT else "target"
    assert other in str(replace(row.effect, whom=Whom.TARGET))
    assert not on_use(row.effect).objection(worn=False, used=True, hits=False)


@every_row
def test_it_acts(row):
    found = row.measure(charmed()), row.measure(charmed(on_use(row.effect)))
    assert found == (row.without, row.with_it)
    assert row.without != row.with_it


@every_row
def test_the_computer_values_it(row):
    assert row.effect.worth > 0 if row.is_welcome else row.effect.worth < 0


@every_row
@pytest.mark.parametrize("whom", Whom)
@pytest.mark.parametrize("key", ["normal", "move:Shot"])
@pytest.mark.slow
def test_the_odds_agree_with_seeded_play_with_it_and_without(row, whom, key):
    """In one process, and with fighters alike in all else, so that a cache could mix them up."""
    for effects in [(), (on_use(row.effect, whom),)]:
        fight = charmed(*effects)
        state, mario, bowser = fight.state, fight["Mario"], fight["Bowser"]
        used = moves(mario).get(key) or moves(mario)["smash"]
        key = next(each for each, found in moves(mario).items() if found is used)
        size = pools.attack(state, mario, used.attack, key, state.turn.combo).size
        shown = Outlook(state, GM, mario).attack(bowser.id, used, key, size)
        attack = commands.Act(key, (bowser.id,), fighter=mario.id, turn=state.turn.id)
        hits = [said(LineKind.HIT, lines) for lines in seeded_plays(state, attack)]
        # Where a figure could not be exact, there is none.
        is_tangled = bool(effects) and (row.effect.does, whom) in TANGLED
        assert bool(shown and shown.falls) != is_tangled
        if shown and shown.falls:
            assert_near(shown.falls.hit, [len(lines) for lines in hits])
            assert_near(shown.falls.damage, [sum(line.damage for line in each) for each in hits])


@every_row
def test_the_chance_to_recover_agrees_too(row):
    for effects in [(), (on_use(row.effect),)]:
        fight = charmed(*effects).on("Mario", commands.CallRecovery, 2)
        state, mario = fight.state, fight["Mario"]
        recover = commands.Recover(fighter=mario.id, prompt=state.prompts[0].id)
        is_back = [not said(LineKind.KNOCKOUT, lines) for lines in seeded_plays(state, recover)]
        assert_near(odds.recovery(state, mario, 2), is_back)


def seeded_plays(state, command):
    dice = Random(1)
    return [perform(state, command, dice).told for _ in range(PLAYS)]


def said(kind, events):
    return [line for line in events if isinstance(line, Line) and line.kind is kind]


def assert_near(expected, found):
    assert abs(expected - fmean(found)) <= 4 * stdev(found) / PLAYS**0.5


@pytest.mark.parametrize("missing", ["key", "label", "worth", "words", "happen"])
def test_a_half_defined_kind_is_refused(missing):
    whole = {name: getattr(type(KINDS["heal"]), name) for name in Instant.__abstractmethods__}
    del whole[missing]
    with pytest.raises(TypeError, match=missing):
        defined(type("Half", (Instant,), whole))


def test_a_kind_cannot_take_anothers_key():
    with pytest.raises(TypeError, match="Mend needs a key of its own"):
        defined(type("Mend", (type(KINDS["heal"]),), {}))


def test_an_unknown_effect_is_refused():
    with pytest.raises(ValueError, match="no effect called 'mend'"):
        Effect("mend", 3)
