"""Choosing an attack or an item, and whom it is for."""

from collections.abc import Sequence

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules import limits
from characters.rules.actions import USE_ITEM, Action
from characters.rules.attacks import NO_BONUS, Attack, Bonus
from characters.rules.delivery import Aim
from characters.rules.effects import Effect, When
from characters.rules.moves import Move
from characters.rules.refusal import Refusal
from characters.rules.words import listed

from . import commands, drops, hits, pools, turns
from .arsenal import (
    DROP,
    GRAB_KEY,
    ITEM,
    SECOND,
    SMASH,
    THROW_KEY,
    Usable,
    arsenal,
    bearers,
    objection,
    objection_to_using,
)
from .events import ItemUsed
from .fighters import Fighter
from .play import Play, remarks
from .rations import limits_bar, spend
from .state import RulingPrompt
from .steps import Declared, GoOff, Later, Unleash
from .triggers import trigger


def act(play: Play, command: commands.Act) -> None:
    fighter = play[command.fighter]
    picks = command.targets, command.several, command.helped
    usable, targets = _choose(play, fighter, command.key, *picks)
    _use(play, fighter, usable, targets, command.words)


def repeat_combo(play: Play, command: commands.RepeatCombo) -> None:
    fighter = play[command.fighter]
    if not fighter.last_combo or play.turn.combo.actions:
        raise Refusal("A combo can be repeated only as a whole turn, once there has been one.")
    first, *rest = fighter.last_combo
    turn = play.turn
    turn.to_repeat = tuple(rest)
    picks = command.targets, command.several, command.helped
    turn.repeat_targets, turn.repeat_several, turn.repeat_helped = picks
    usable, targets = _choose(play, fighter, first, *picks)
    _use(play, fighter, usable, targets, command.words)


def go_on_repeating(play: Play) -> None:
    """If a step no longer fits, the rest of the turn is left to the player."""
    turn, fighter = play.turn, play[play.turn.fighter]
    if not turn.to_repeat:
        return turns.end(play, turn.combo.speed)
    if play.used_bytes > limits.STEP_BYTES // 4:  # the next action might not fit in this step
        turn.to_repeat = None
        return None
    key, turn.to_repeat = turn.to_repeat[0], turn.to_repeat[1:]
    picks = turn.repeat_targets, turn.repeat_several, turn.repeat_helped
    try:
        usable, targets = _choose(play, fighter, key, *picks)
    except Refusal:
        turn.to_repeat = None
        return None
    return _use(play, fighter, usable, targets, "")


def _choose(
    play: Play,
    fighter: Fighter,
    key: str,
    target_ids: Sequence[int],
    several: Sequence[int],
    helped: Sequence[int],
) -> tuple[Usable, list[Fighter]]:
    usable = arsenal(play.state, fighter, play.stock.get(fighter.id, {})).get(key)
    if not usable:
        raise Refusal(f"{fighter.name} does not have that any more.")
    if why := objection_to_using(play.state, fighter, usable):
        raise Refusal(why)
    if key == THROW_KEY and fighter.holding is not None:
        return usable, [play[fighter.holding]]
    if not usable.needs_target:
        return usable, _reached(play, fighter, usable)
    if several and usable.takes_several:
        target_ids, helped = several, ()
    if usable.aim.is_friendly:
        targets = _befriended(play, fighter, usable, helped or target_ids)
    else:
        targets = [play.target(target_id, fighter) for target_id in dict.fromkeys(target_ids)]
    for target in targets:
        if usable.attack and (why := limits_bar(fighter, usable.attack, target)):
            raise Refusal(why)
    if not targets:
        raise Refusal(f"Pick a target for {usable.name}.")
    if len(targets) > 1 and not usable.takes_several:
        raise Refusal(f"{usable.name} takes one target.")
    if key == GRAB_KEY and play.state.holder_of(targets[0]):
        raise Refusal(f"{targets[0].name} is already held.")
    return usable, targets


def _befriended(
    play: Play, fighter: Fighter, usable: Usable, target_ids: Sequence[int]
) -> list[Fighter]:
    """The page may have a foe picked. Then the move is for its user, or for the only ally."""
    allies = play.state.allies_of(fighter)
    may_be_own = usable.aim is Aim.SELF_OR_ALLY
    picked = [f for f in (*allies, *([fighter] if may_be_own else [])) if f.id in target_ids]
    if picked or may_be_own:
        return picked or [fighter]
    if len(allies) > 1:
        raise Refusal(f"Pick an ally for {usable.name}.")
    return allies


def _reached(play: Play, fighter: Fighter, usable: Usable) -> list[Fighter]:
    """The targets of something that is not aimed."""
    state = play.state
    if usable.sets_off:
        return bearers(state, fighter, usable.sets_off)
    if usable.aim is Aim.RANDOM_FOE:
        foes = state.opponents_of(fighter)
        return [foes[play.dice.randint(1, len(foes)) - 1]]
    if usable.aim is Aim.EVERYONE_ELSE:
        return [f for f in state.order if f.can_be_targeted and f is not fighter]
    if usable.aim is Aim.ALL_ALLIES:
        return [fighter, *state.allies_of(fighter)]
    return [fighter] if usable.attack else []


def _use(play: Play, fighter: Fighter, usable: Usable, targets: list[Fighter], words: str) -> None:
    turn, key, attack = play.turn, usable.key, usable.attack
    charge = fighter.charge if key == SMASH else 0
    pool = pools.attack(play.state, fighter, attack, key, turn.combo) if attack else None
    turns.take(play, fighter, usable.action, key=key)
    is_item = usable.uses is not None
    if usable.is_healing_item:
        turn.has_healed = True
    if usable.is_dropped:
        drops.use(play, fighter, int(key.removeprefix(DROP)))
    elif is_item:
        play.told.append(ItemUsed(fighter.id, int(key.removeprefix(ITEM))))
    elif key:
        turn.keys += (key,)
    if attack:
        spend(fighter, attack, is_own_turn=True)
    others = [target.name for target in targets if target is not fighter]
    on_whom = f" on {listed(others)}" if others else ""
    what = f"a charged {usable.name}" if charge else usable.name
    text = f"{fighter.name} uses {what}{on_whom}."
    if key.startswith(SECOND):
        text = f"{fighter.name}: {what}!"
    subject = USE_ITEM.name if is_item else usable.name
    play.say(
        LineKind.ACTION,
        text,
        fighter,
        quote=words,
        subject=subject,
        details=remarks(fighter, attack),
    )
    face = trigger(play, When.ON_USE, usable.name, usable.effects, fighter, targets)
    ids = tuple(target.id for target in targets)
    put_off_effects(play, fighter, usable.name, usable.effects, ids)
    if not (attack and pool):
        return
    if not usable.aim.is_friendly:
        fighter.last_target = targets[0].id
    declared = Declared(fighter.id, key, Move(attack, usable.effects), pool, ids, charge, face=face)
    if attack.delivery.wind_up:
        _put_off(play, fighter, usable.name, attack.delivery.wind_up, Unleash(declared))
    else:
        hits.declare(play, declared)


def put_off_effects(
    play: Play, user: Fighter, name: str, effects: Sequence[Effect], targets: tuple[int, ...]
) -> None:
    for effect in effects:
        if effect.when is When.LATER:
            _put_off(play, user, name, effect.ticks, GoOff(user.id, ((name, effect),), targets))


def _put_off(play: Play, fighter: Fighter, name: str, ticks: int, step: Unleash | GoOff) -> None:
    tick = play.state.now + ticks
    if (tick, fighter.id, name) not in [(e.tick, e.fighter, e.name) for e in play.state.later]:
        play.say(LineKind.NOTE, f"{name} is due on tick {tick}.", fighter)
    play.state.later += (Later(tick, fighter.id, name, step),)


def propose(play: Play, command: commands.Custom) -> None:
    fighter = play[command.fighter]
    if not command.needs_ruling:
        return _do_custom(play, fighter, command, command.words)
    _check_custom(play, fighter, command)
    play.ask(RulingPrompt(play.next_id(), fighter.id, command))
    text = f"{fighter.name} asks the GM to allow {command.name}."
    return play.say(LineKind.NOTE, text, fighter, quote=command.words)


def withdraw(play: Play, command: commands.Withdraw) -> None:
    asked = play.close(command.prompt, RulingPrompt, fighter=command.fighter).action
    fighter = play[command.fighter]
    play.say(LineKind.NOTE, f"{fighter.name} thinks better of {asked.name}.", fighter)


def rule(play: Play, command: commands.Rule) -> None:
    asked = play.close(command.prompt, RulingPrompt).action
    fighter = play[asked.fighter]
    if not command.accepted:
        return play.say(LineKind.GM, f"The GM does not allow {asked.name}.", fighter)
    figures = {"speed": command.speed, "rate": command.rate, "damage": command.damage}
    custom = replace(asked, **{name: n for name, n in figures.items() if n is not None})
    text = f"The GM allows {custom.name}, at Speed {custom.speed} and Rate {custom.rate}."
    play.say(LineKind.GM, text, fighter, subject="Custom action")
    return _do_custom(play, fighter, custom, "")


def _do_custom(play: Play, fighter: Fighter, custom: commands.Custom, words: str) -> None:
    usable, targets = _check_custom(play, fighter, custom)
    _use(play, fighter, usable, targets, words)
    if custom.ability and not usable.attack:
        _, roll = play.roll(fighter, pools.skill(play.state, fighter, custom.ability))
        play.say(LineKind.ROLL, f"{fighter.name} rolls for {custom.name}.", fighter, details=[roll])


def _check_custom(
    play: Play, fighter: Fighter, custom: commands.Custom
) -> tuple[Usable, list[Fighter]]:
    attack, targets = None, []
    if custom.target is not None:
        if not custom.ability:
            raise Refusal("An attack needs an ability to roll.")
        bonus = Bonus() if custom.damage else NO_BONUS
        attack = Attack(
            custom.name, custom.ability, custom.damage, bonus, custom.speed, custom.rate
        )
        targets = [play.target(custom.target, fighter)]
    action = Action(custom.name, custom.speed, custom.rate, is_attack=bool(attack))
    if why := objection(play.state, fighter, action):
        raise Refusal(why)
    return Usable("", action, attack, ()), targets
