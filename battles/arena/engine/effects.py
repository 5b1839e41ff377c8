"""Conditions, ongoing damage and boons: gaining them, and their ending."""

from collections.abc import Callable

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules.words import folded, listed

from . import health
from .dungeoneers import Effect, Fighter
from .play import Play, rolled
from .powers import Condition, Power, Until
from .state import State

TIED_TO_THE_USER = (Until.USERS_START, Until.USERS_END)


def afflict(
    play: Play, target: Fighter, power: Power, source: int | None, *, is_from_gm: bool = False
) -> None:
    """A power's conditions and ongoing damage. If a save ends both, it is one save."""
    lasting = tuple(c for c in power.conditions if c is not Condition.PRONE)
    effect = Effect(power.until, source, play.turn.id, lasting, is_from_gm=is_from_gm)
    if power.ongoing:
        shared = effect
        if power.until is not Until.SAVE:
            shared = replace(effect, until=Until.SAVE, conditions=())
        _gain(play, target, replace(shared, ongoing=power.ongoing, damage_type=power.damage_type))
    if lasting and not (power.ongoing and power.until is Until.SAVE):
        _gain(play, target, effect)
    if {Condition.PRONE, Condition.UNCONSCIOUS} & set(power.conditions):
        if not target.is_prone:
            play.say(LineKind.EFFECT, f"{target} is knocked prone.", target)
        health.knock_prone(play, target, by=None if is_from_gm else source)


def bless(play: Play, target: Fighter, power: Power, source: int | None) -> None:
    if power.surge or power.heal:
        surge, faces = health.spend_surge(target) if power.surge else 0, play.roll(power.heal)
        parts = [f"a surge of {surge}" if surge else "no surge left"] * power.surge
        if power.heal:
            parts.append(rolled(power.heal, faces))
        amount = max(0, surge + sum(faces) + power.heal.plus)
        health.heal(play, target, amount, f"Healing: {listed(parts)}.")
    if power.temp_hp > target.temp_hp:
        target.temp_hp = power.temp_hp
        play.say(LineKind.EFFECT, f"{target} has {power.temp_hp} temporary HP.", target)
    if power.resist or power.guard or power.anchors:
        effect = Effect(power.until, source, play.turn.id, resist=power.resist, guard=power.guard)
        _gain(play, target, replace(effect, anchors=power.anchors))


def take_ongoing(play: Play, fighter: Fighter) -> None:
    """Only the worst of each type counts."""
    worst = {folded(e.damage_type): e for e in sorted(fighter.effects, key=lambda e: e.ongoing)}
    for effect in worst.values():
        if effect.ongoing and fighter.square:
            cause = f"{fighter} suffers ongoing {effect.damage_type or 'harm'}"
            by = None if effect.is_from_gm else effect.source
            health.hurt(play, fighter, effect.ongoing, cause, by=by)


def roll_saves(play: Play, fighter: Fighter) -> None:
    kept = []
    for effect in fighter.effects:
        if effect.until is Until.SAVE:
            is_saved, detail = play.save()
            text = f"{'saves' if is_saved else 'fails to save'} against {listed(effect.labels)}"
            play.say(LineKind.EFFECT, f"{fighter} {text}.", fighter, [detail])
            if is_saved:
                continue
        kept.append(effect)
    fighter.effects = tuple(kept)
    if fighter.is_dying:
        health.death_save(play, fighter)


def expire_at_start(play: Play, active: Fighter) -> None:
    end(play, lambda _, e: e.until is Until.USERS_START and e.source == active.id)


def expire_at_end(play: Play, active: Fighter) -> None:
    def is_over(holder: Fighter, effect: Effect) -> bool:
        whose = {Until.USERS_END: effect.source, Until.TARGETS_END: holder.id}.get(effect.until)
        return whose == active.id and effect.since != play.turn.id

    end(play, is_over)


def end(play: Play, is_over: Callable[[Fighter, Effect], bool]) -> None:
    for holder in play.state.fighters.values():
        if holder.effects and (over := [e for e in holder.effects if is_over(holder, e)]):
            holder.effects = tuple(e for e in holder.effects if e not in over)
            labels = listed(label for effect in over for label in effect.labels)
            play.say(LineKind.END, f"Ends for {holder}: {labels}.", holder)


def lift(holder: Fighter, label: str) -> None:
    """End one thing, and leave whatever came with it."""
    rest = (effect.without(label) for effect in holder.effects)
    holder.effects = tuple(effect for effect in rest if effect.labels)


def in_words(state: State, holder: Fighter, effect: Effect) -> str:
    """For example: "dazed (until the end of Magpie’s next turn)"."""
    user = state.fighters.get(effect.source or 0, "the user")
    until = effect.until.replace("the target", holder.name).replace("the user", str(user))
    return f"{listed(effect.labels)} ({until})"


def _gain(play: Play, target: Fighter, effect: Effect) -> None:
    if Condition.MARKED in effect.conditions:  # a new mark replaces the old
        lift(target, Condition.MARKED)
    target.effects = (*(e for e in target.effects if not _is_renewed(e, effect)), effect)
    play.say(LineKind.EFFECT, f"{target}: {in_words(play.state, target, effect)}.", target)


def _is_renewed(old: Effect, new: Effect) -> bool:
    was, now = (list(map(folded, effect.labels)) for effect in (old, new))
    is_alike = (old.until, was) == (new.until, now)
    return is_alike and (new.until is Until.SAVE or old.source == new.source)
