"""A hit that has got through: its damage, and all that it sets off."""

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules.effects import Occasion, When
from characters.rules.moves import Move
from characters.rules.tally import Part, Tally

from . import knockouts
from .arsenal import GRAB_KEY, THROW_KEY
from .damage import Fate, damage, fate, shielded, shields
from .fighters import Fighter
from .play import Play, aside
from .steps import Hit, Unleash
from .triggers import Firing, end, react, trigger


def land(play: Play, hit: Hit) -> None:
    """A Grab begins a hold, and a Throw ends it."""
    attacker = play.source(hit.attacker)
    if not (attacker and play.has(hit.target) and play[hit.target].is_present):
        return
    target, attack = play[hit.target], hit.move.attack
    dealt = damage(play.state, attacker, target, hit.move, hit.margin, hit.charge)
    if _provokes(hit) and (reactions := target.borne(When.BEFORE_HIT)):
        occasion = Occasion((), attack, hit.margin, damage=dealt.total)
        text = f"{hit.move.name} is about to hit {target.name}…"
        if any(e.only.tag == "" or attack.has_tag(e.only.tag) for _, e in reactions):
            play.say(LineKind.ROLL, text, attacker, target, details=hit.rolls, quote=hit.words)
            hit = replace(hit, rolls=(), words="")
        reaction = react(play, reactions, target, [attacker], occasion)
        if reaction.is_stopped:
            missed(play, attacker, target, hit.move, hit.face)
            return
        if reaction.cover and reaction.cover is not attacker:
            play.then(replace(hit, target=reaction.cover.id, is_reaction=True))
            return
    if hit.key == GRAB_KEY:
        _grab(play, hit, attacker, target)
        return
    if hit.key == THROW_KEY and attacker.holding == target.id:
        attacker.holding = None
    _deal(play, hit, attacker, target, dealt)


def missed(play: Play, attacker: Fighter, target: Fighter, move: Move, face: int) -> None:
    own = [(move.name, effect) for effect in move.effects if effect.when is When.ON_MISS]
    if due := own + attacker.borne(When.ON_MISS):
        Firing(play, attacker, Occasion(attack=move.attack, face=face)).fire(due, [target])


def _provokes(hit: Hit) -> bool:
    return not hit.is_reaction and not hit.move.attack.delivery.aim.is_friendly


def _grab(play: Play, hit: Hit, attacker: Fighter, target: Fighter) -> None:
    if attacker.is_present and not play.state.holder_of(target):
        attacker.holding, attacker.hold_is_new = target.id, True
    text = f"{attacker.name} grabs {target.name}!"
    play.say(LineKind.HIT, text, attacker, target, details=hit.rolls, quote=hit.words)
    _jolt(play, target, hit.move)


def _deal(play: Play, hit: Hit, attacker: Fighter, target: Fighter, whole: Tally) -> None:
    state, move, margin = play.state, hit.move, hit.margin
    had = shields(state, target) if whole.total and target.effects else []
    dealt = shielded(whole, had)
    outcome = fate(state, target, move.attack, dealt.total, margin, target.dv.size)
    overkill = play.wound(target, dealt.total)
    is_out_of_turn = state.active is not attacker and not attacker.is_hazard
    whose = f"{attacker.name}’s " if is_out_of_turn else ""
    text, details = f"{whose}{move.name} hits {target.name}", list(hit.rolls)
    if whole.total:
        text += f" for {dealt.total}"
        # An enemy's badge or move would show in the sum.
        knowing = (attacker, target) if target.effects else (attacker,)
        details += [
            aside(f"Margin {margin}: {dealt.why}.", *knowing),
            knockouts.health_aside(play, target),
        ]
    play.say(
        LineKind.HIT,
        f"{text}.",
        attacker,
        target,
        details=details,
        quote=hit.words,
        damage=dealt.total,
        overkill=overkill,
    )
    reactions = target.borne(When.AFTER_HIT) if _provokes(hit) else []
    _wear_down(play, target, had, whole.total)
    if not move.attack.delivery.aim.is_friendly:
        _jolt(play, target, move)
    _meet_fate(play, target, outcome)
    occasion = Occasion((), move.attack, margin, damage=dealt.total, face=hit.face)
    trigger(play, When.ON_HIT, move.name, move.effects, attacker, [target], occasion)
    if dealt.total and (worn := attacker.borne(When.ON_HIT)):
        Firing(play, attacker, occasion).fire(worn, [target])
    if target.is_present:
        react(play, reactions, target, [attacker], occasion)


def _wear_down(play: Play, target: Fighter, had: list[Part], dealt: int) -> None:
    for shield in had:
        soaked = min(shield.amount, dealt)
        dealt -= soaked
        before = sum(part.amount for part in target.soaked if part.source == shield.source)
        others = (part for part in target.soaked if part.source != shield.source)
        target.soaked = (*others, Part(shield.source, before + soaked))
        if soaked == shield.amount:
            end(play, target, [t for t in target.timed if t.source == shield.source], "breaks on")


def _jolt(play: Play, target: Fighter, move: Move) -> None:
    """What any hit puts an end to."""
    knockouts.release(play, target)
    for each in play.state.later:
        if each.fighter == target.id and isinstance(each.step, Unleash):
            play.state.later = tuple(other for other in play.state.later if other is not each)
            play.say(LineKind.NOTE, f"{target.name}’s {each.name} is interrupted.", target)
    ended = [
        timed
        for timed in target.timed
        if (condition := timed.condition)
        and (condition.ends_on_hit or move.attack.has_tag(condition.ends_on_tag))
    ]
    if ended:
        end(play, target, ended, "is knocked off")


def _meet_fate(play: Play, target: Fighter, outcome: Fate) -> None:
    if outcome is Fate.KNOCKED_OUT:
        knockouts.lose_life(play, target, f"{target.name} is knocked out!")
    elif outcome is Fate.STAR_FINISH:
        how = f"Star Finish! {target.name} vanishes into the sky."
        knockouts.lose_life(play, target, how, "Star Finish")
    elif outcome is Fate.MUST_RECOVER:
        knockouts.force_recovery(play, target)
