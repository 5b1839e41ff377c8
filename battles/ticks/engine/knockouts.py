"""Losing a life, and the rolls that can save one."""

from battles.log.lines import Detail, LineKind
from characters.rules.combos import Combo
from characters.rules.effects import Figure, When
from characters.rules.health import Mode, recovery_target, spare_dice
from characters.rules.refusal import Refusal
from characters.rules.words import counted

from . import commands, phases, pools
from .arsenal import recovery_moves
from .fighters import Fighter
from .play import Play, aside, remarks
from .state import RecoveryPrompt, UpBPrompt
from .steps import GoOff


def health_aside(play: Play, fighter: Fighter) -> Detail:
    if play.state.mode is Mode.HP:
        return aside(f"{fighter.name} has {fighter.hp} of {fighter.max_hp} HP.", fighter)
    return aside(f"{fighter.name} is at {fighter.damage}% (H% {fighter.threshold}).", fighter)


def lose_life(play: Play, fighter: Fighter, how: str, subject: str = "Knock-out") -> None:
    if fighter.profile.phases:
        _get_up(play, fighter)
        return
    fighter.lives -= 1
    left = counted(fighter.lives, "life", "lives")
    rest = f"{left} left." if fighter.lives else "No lives left."
    play.say(LineKind.KNOCKOUT, f"{how} {rest}", fighter, subject=subject)
    if last_words := fighter.borne(When.FALLS):
        active = play.state.active
        blamed = (active.id,) if active and active is not fighter else ()
        play.then(GoOff(fighter.id, tuple(last_words), blamed, is_reaction=True))
    leave_stage(play, fighter)


def _get_up(play: Play, boss: Fighter) -> None:
    """It sheds all that a lost life would, but stays, and so still owes any defense."""
    owed = tuple(
        prompt
        for prompt in play.state.prompts
        if prompt.fighter == boss.id and not isinstance(prompt, RecoveryPrompt | UpBPrompt)
    )
    leave_stage(play, boss)
    boss.is_away = False
    play.state.prompts += owed
    phases.rise(play, boss)


def leave_stage(play: Play, fighter: Fighter) -> None:
    fighter.is_away = True
    fighter.damage = fighter.charge = 0
    fighter.timed, fighter.must_rest = (), False
    fighter.charges, fighter.form, fighter.copied = 0, "", None
    fighter.soaked, fighter.resting, fighter.used = (), (), ()
    play.state.later = tuple(each for each in play.state.later if each.fighter != fighter.id)
    for helper in play.state.order:
        if helper.owner == fighter.id:
            helper.lives = 0
            play.say(LineKind.NOTE, f"{helper.name} leaves with {fighter.name}.", helper, fighter)
            leave_stage(play, helper)
    release(play, fighter)
    if holder := play.state.holder_of(fighter):
        holder.holding = None
    play.state.prompts = tuple(p for p in play.state.prompts if p.fighter != fighter.id)


def release(play: Play, holder: Fighter) -> None:
    if holder.holding is not None:
        held, holder.holding = play[holder.holding], None
        play.say(LineKind.NOTE, f"{holder.name} lets go of {held.name}.", holder, held)


def launch(play: Play, fighter: Fighter) -> None:
    """A house rule: the further under its threshold, the more easily it gets back."""
    force_recovery(play, fighter, spare=spare_dice(fighter.damage, fighter.threshold))


def force_recovery(play: Play, fighter: Fighter, needs: int | None = None, spare: int = 0) -> None:
    needs = needs or recovery_target(fighter.damage, fighter.threshold) or 1
    prompts = play.state.prompts
    if any(isinstance(p, RecoveryPrompt | UpBPrompt) and p.fighter == fighter.id for p in prompts):
        return
    play.ask(RecoveryPrompt(play.next_id(), fighter.id, needs, spare))
    text = f"{fighter.name} is sent flying, and must recover!"
    play.say(
        LineKind.RECOVERY, text, fighter, details=[_needs(fighter, needs)], subject="Recovery roll"
    )


def recover(play: Play, command: commands.Recover) -> None:
    prompt = play.close(command.prompt, RecoveryPrompt, fighter=command.fighter)
    fighter, needs = play[command.fighter], prompt.needs
    pool = pools.recovery(play.state, fighter, prompt.spare)
    has, roll = play.roll(fighter, pool)
    details = [roll]
    if has < needs and (rerolls := fighter.changes_to(Figure.RECOVERY_REROLLS)):
        again, roll = play.roll(fighter, pool)
        has = max(has, again)
        details += [aside(f"{rerolls[0].source} rerolls it, keeping the better.", fighter), roll]
    for extra in fighter.changes_to(Figure.RECOVERY_SUCCESSES):
        has = max(0, has + extra.amount)
        details.append(aside(f"{extra.source} makes it {has}.", fighter))
    if has < needs and recovery_moves(fighter):
        text = f"{fighter.name} falls short, with one last chance."
        play.say(LineKind.RECOVERY, text, fighter, details=details, quote=command.words)
        play.ask(UpBPrompt(play.next_id(), fighter.id, needs, has))
    else:
        _land(play, fighter, has >= needs, details, command.words)


def up_b(play: Play, command: commands.UpB) -> None:
    prompt = play.close(command.prompt, UpBPrompt, fighter=command.fighter)
    fighter = play[command.fighter]
    if not command.key:
        return _land(play, fighter, False, [], command.words)
    if not (move := recovery_moves(fighter).get(command.key)):
        raise Refusal(f"That is not one of {fighter.name}’s recovery moves.")
    text = f"{fighter.name} uses {move.name} to get back."
    play.say(LineKind.ACTION, text, fighter, subject="Up+B", details=remarks(fighter, move.attack))
    more, roll = play.roll(
        fighter, pools.attack(play.state, fighter, move.attack, command.key, Combo())
    )
    total = aside(f"That makes {prompt.has + more}, of {prompt.needs} needed.", fighter)
    return _land(play, fighter, prompt.has + more >= prompt.needs, [roll, total], command.words)


def _land(play: Play, fighter: Fighter, is_safe: bool, details: list[Detail], words: str) -> None:
    text = f"{fighter.name} {'makes it back!' if is_safe else 'cannot reach the edge.'}"
    play.say(LineKind.RECOVERY, text, fighter, details=details, quote=words)
    if not is_safe:
        lose_life(play, fighter, f"{fighter.name} falls!")


def _needs(fighter: Fighter, needs: int) -> Detail:
    return aside(f"It takes {counted(needs, 'success', 'successes')}.", fighter)
