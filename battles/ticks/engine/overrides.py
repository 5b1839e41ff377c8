"""The GM's last word. The log says so every time."""

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules import limits
from characters.rules.dice import MOST_STYLE, SIDES
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from characters.rules.words import counted, folded

from . import commands, knockouts, names, skills, turns
from .fighters import Fighter, Timed
from .play import Play, aside
from .state import CalledTest, CounterPrompt, Phase, RecoveryPrompt, UpBPrompt
from .triggers import give, last


def hurt(play: Play, command: commands.Hurt) -> None:
    fighter, amount = _present(play, command.fighter), command.amount
    if amount > 0:
        overkill, text = play.wound(fighter, amount), f"The GM deals {amount} to {fighter.name}."
    else:
        fighter.damage = max(0, fighter.damage + amount)
        overkill, text = 0, f"The GM heals {fighter.name} by {-amount}."
    details, dealt = [knockouts.health_aside(play, fighter)], max(0, amount)
    play.say(LineKind.GM, text, fighter, fighter, details=details, damage=dealt, overkill=overkill)


def override(play: Play, command: commands.Override) -> None:
    state, fighter = play.state, play[command.fighter]

    def say(what: str, figure: object, *, is_open: bool = True) -> None:
        is_open = is_open or fighter.known_to is None
        text = f"The GM sets {fighter.name}’s {what}" + (f" to {figure}." if is_open else ".")
        details = [] if is_open else [aside(f"It is now {figure}.", fighter)]
        play.say(LineKind.GM, text, fighter, fighter, details=details)

    if command.side is not None:
        fighter.side = command.side or fighter.name
        say("side", fighter.side)
    if command.lives is not None:
        was_out, fighter.lives = not fighter.lives, command.lives
        say("lives", fighter.lives)
        if not fighter.lives:
            knockouts.leave_stage(play, fighter)
        elif was_out:
            fighter.is_away = False
            play.put(fighter, max(fighter.tick, state.now))
    if command.health is not None:
        _present(play, fighter.id)
        is_hp = state.mode is Mode.HP
        if is_hp and command.health > fighter.max_hp:
            raise Refusal(f"{fighter.name} has at most {fighter.max_hp} HP.")
        fighter.damage = fighter.max_hp - command.health if is_hp else command.health
        say("HP" if is_hp else "damage", command.health, is_open=False)
    if command.dv is not None:
        fighter.change_dv("from the GM", command.dv - fighter.dv.total)
        say("DV", command.dv, is_open=False)
    if command.tick is not None:
        _require_track(play)
        play.put(fighter, command.tick)
        say("tick", command.tick)
        turns.reconsider(play)


def rename(play: Play, command: commands.Rename) -> None:
    state, fighter, name = play.state, play[command.fighter], command.name
    if name == fighter.name:
        raise Refusal(f"It is already called {name}.")
    taken = [other.name for other in state.fighters.values() if other is not fighter]
    if fighter.side == fighter.name:
        taken += [side for side in state.side_names if side != fighter.side]
    if folded(name) in map(folded, taken):
        raise Refusal(f"{name} is taken in this battle. Choose another name.")
    text = f"{fighter.name} is now called {name}."
    fighter.given_name, fighter.figure = name, fighter.figure or command.figure
    names.change(state, fighter, name)
    play.say(LineKind.GM, text, fighter)


def swap(play: Play, command: commands.Swap) -> None:
    _require_track(play)
    one, other = play[command.fighter], play[command.other]
    if one is other or one.tick != other.tick:
        raise Refusal("Only two fighters on the same tick can be swapped.")
    one.place, other.place = other.place, one.place
    play.say(LineKind.GM, f"The GM swaps {one.name} and {other.name}.", one, other)
    turns.reconsider(play)


def set_hidden(play: Play, command: commands.SetHidden) -> None:
    state, fighter = play.state, play[command.fighter]
    if not command.is_hidden:
        return turns.reveal(play, fighter)
    if not fighter.profile.is_enemy:
        raise Refusal("Only an enemy can be hidden.")
    if state.is_held_up or fighter.holding is not None or state.holder_of(fighter):
        raise Refusal("Let the attack or the hold finish first.")
    play.say(LineKind.GM, f"{fighter.name} slips out of sight.", fighter)
    fighter.is_hidden = True
    return None


def add_condition(play: Play, command: commands.AddCondition) -> None:
    length = f", for {counted(command.turns, 'turn')}" if command.turns else ""
    for fighter_id in dict.fromkeys((command.fighter, *command.others)):
        fighter = _present(play, fighter_id)
        if command.condition:
            give(play, fighter, command.condition, command.turns)
        else:
            last(play, fighter, [Timed(command.text, command.turns)])
        play.say(LineKind.GM, f"The GM marks {fighter.name}: {command.text}{length}.", fighter)


def end_condition(play: Play, command: commands.EndCondition) -> None:
    fighter = play[command.fighter]
    kept = tuple(timed for timed in fighter.timed if timed.source != command.text)
    if kept == fighter.timed:
        raise Refusal("That has already ended.")
    fighter.timed = kept
    play.say(LineKind.GM, f"The GM ends {command.text} on {fighter.name}.", fighter)


def set_free(play: Play, command: commands.SetFree) -> None:
    fighter = play[command.fighter]
    if not (holder := play.state.holder_of(fighter)):
        raise Refusal(f"Nobody is holding {fighter.name}.")
    holder.holding = None
    play.say(LineKind.GM, f"The GM frees {fighter.name} from {holder.name}.", fighter, holder)


def give_style(play: Play, command: commands.GiveStyle) -> None:
    fighter = play[command.fighter]
    if not 1 <= command.dice <= MOST_STYLE:
        raise Refusal(f"Style is 1 to {MOST_STYLE} dice.")
    if command.on_defence:
        fighter.defence_style, when = command.dice, "its next defense"
    else:
        _add_to_declared(play, fighter, "Style", command.dice - fighter.turn_style)
        fighter.turn_style = command.dice
        when = "this turn" if play.state.active is fighter else "its next turn"
    text = f"The GM gives {fighter.name} +{command.dice} Style for {when}."
    play.say(LineKind.GM, text, fighter, subject="Style")


def give_dice(play: Play, command: commands.GiveDice) -> None:
    fighter = play[command.fighter]
    _add_to_declared(play, fighter, "from the GM", command.dice)
    fighter.extra_dice += command.dice
    dice = counted(abs(command.dice), "die", "dice")
    what = f"adds {dice} to" if command.dice >= 0 else f"takes {dice} from"
    text = f"The GM {what} {fighter.name}’s next roll."
    play.say(LineKind.GM, text, fighter)


def enter_dice(play: Play, command: commands.EnterDice) -> None:
    fighter, faces = play[command.fighter], command.faces
    if not 0 < len(faces) <= limits.POOL or not all(1 <= face <= SIDES for face in faces):
        raise Refusal(f"Enter up to {limits.POOL} faces, each from 1 to {SIDES}.")
    fighter.entered = faces
    details = [aside(" ".join(map(str, faces)), fighter)]
    play.say(
        LineKind.GM,
        f"The GM enters real dice for {fighter.name}’s next roll.",
        fighter,
        details=details,
    )


def grant_counter(play: Play, command: commands.GrantCounter) -> None:
    fighter = _present(play, command.fighter)
    for other in play.state.fighters.values():
        other.may_counter = other is fighter
    play.say(
        LineKind.GM, f"The GM lets {fighter.name} counter the next scan, skill or equip.", fighter
    )


def call_test(play: Play, command: commands.CallTest) -> None:
    fighter, ability = _present(play, command.fighter), command.ability
    if command.is_secret or fighter.profile.is_enemy:
        return skills.take_test(play, fighter, ability, command.needs, is_secret=command.is_secret)
    play.ask(CalledTest(play.next_id(), fighter.id, ability, command.needs))
    return play.say(
        LineKind.GM,
        f"The GM asks {fighter.name} for {ability.label}, needing {command.needs}.",
        fighter,
    )


def call_recovery(play: Play, command: commands.CallRecovery) -> None:
    _require_track(play)
    fighter = _present(play, command.fighter)
    play.say(
        LineKind.GM, f"The GM calls for a recovery roll from {fighter.name}.", fighter, fighter
    )
    knockouts.force_recovery(play, fighter, command.needs)


def waive(play: Play, command: commands.Waive) -> None:
    prompt = play.close(command.prompt, RecoveryPrompt, UpBPrompt, CalledTest, CounterPrompt)
    fighter = play[prompt.fighter]
    play.say(LineKind.GM, f"The GM waives {fighter.name}’s roll.", fighter)


def call_off(play: Play, command: commands.CallOff) -> None:
    if play.state.phase is Phase.OVER:
        raise Refusal("This battle is already over.")
    play.state.was_called_off = True


def _add_to_declared(play: Play, fighter: Fighter, source: str, dice: int) -> None:
    """An attack that waits for its defender has its pool already, but is not yet rolled."""
    attack = play.state.attack
    if attack and attack.attacker == fighter.id:
        play.amend(replace(attack, pool=attack.pool.plus(source, dice)))


def _present(play: Play, fighter_id: int) -> Fighter:
    fighter = play[fighter_id]
    if not fighter.is_present:
        raise Refusal(f"{fighter.name} is off the stage.")
    return fighter


def _require_track(play: Play) -> None:
    if play.state.phase is not Phase.RUNNING:
        raise Refusal("That can be done only while the battle is running.")
