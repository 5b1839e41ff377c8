"""Damage, healing, dying and death, and the Killing Spree that they can add up to."""

from battles.log.lines import LineKind
from characters.rules.words import halves, listed

from .dungeoneers import TEAMS, Fighter
from .play import SAVE, Play

SPREE = 2
FAILED_SAVES = 3


def hurt(
    play: Play,
    target: Fighter,
    amount: int,
    cause: str,
    *details: str,
    by: int | None = None,
    is_fall: bool = False,
    subject: str = "",
) -> int:
    """Deal damage, saying so after `cause`, and give what got past resistance."""
    resisted = 0 if is_fall else min(amount, target.resist)
    amount -= resisted
    absorbed, was_up = min(amount, target.temp_hp), target.is_up
    if enemy := _enemy(play, by, target):
        enemy.dealt += min(amount, absorbed + max(0, target.hp))
    target.temp_hp -= absorbed
    target.hp -= amount - absorbed
    notes = (
        f"Resistance stops {resisted}." if resisted else "",
        f"Temporary HP take {absorbed}." if absorbed else "",
    )
    text = f"{cause}: {amount} damage, leaving {halves(target.hp)} HP."
    play.say(LineKind.HIT, text, target, (*details, *notes), subject=subject)
    take_stock(play, target, was_up=was_up, by=by)
    return amount


def take_stock(play: Play, target: Fighter, *, was_up: bool, by: int | None = None) -> None:
    """What follows from a loss of HP."""
    if target.hp <= -target.sheet.bloodied and target.hp <= 0:
        kill(play, target, "dies", by=by, was_up=was_up)
    elif was_up and target.hp <= 0:
        play.say(LineKind.HIT, f"{target} is dying.", target)
        knock_prone(play, target, by=by)
        _fell(play, target, by)


def kill(
    play: Play, target: Fighter, how: str, *, by: int | None = None, was_up: bool = False
) -> None:
    state = play.state
    red, blue = state.deaths
    state.deaths = red, blue = (red, blue + 1) if target.team else (red + 1, blue)
    score = f"Deaths: {TEAMS[0]} {red}, {TEAMS[1]} {blue}."
    play.say(LineKind.KNOCKOUT, f"{target} {how}! {score}", target, subject="Death")
    if was_up:
        _fell(play, target, by)
    if killer := _enemy(play, by, target) or _enemy(play, target.felled_by, target):
        killer.kills += 1
    target.deaths += 1
    target.square, target.hp, target.temp_hp, target.felled_by = None, 0, 0, None
    target.is_prone, target.effects, target.items = False, (), ()


def knock_prone(play: Play, target: Fighter, *, by: int | None = None) -> None:
    if not target.square:
        return
    target.is_prone, target.shoved_by = True, by or target.shoved_by
    if target.items:
        play.say(LineKind.NOTE, f"{target} drops the {listed(target.items)}, now gone.", target)
        target.items = ()


def heal(play: Play, target: Fighter, amount: int, *details: str) -> None:
    """Counted from 0, for someone who is dying."""
    before = max(0, target.hp)
    target.hp, target.felled_by = min(target.sheet.hp, before + amount), None
    text = f"{target} regains {target.hp - before} HP, and has {target.hp}."
    play.say(LineKind.HEAL, text, target, details)


def spend_surge(target: Fighter) -> int:
    """The HP that it is worth, or 0 if there is none left."""
    if not target.surges:
        return 0
    target.surges -= 1
    return target.sheet.surge_value


def death_save(play: Play, fighter: Fighter) -> None:
    face = play.d20()
    detail = f"Death save: the d20 shows {face}, and {SAVE} is needed."
    if face == 20 and fighter.surges:
        heal(play, fighter, spend_surge(fighter), detail, "A 20 spends a surge.")
    elif face >= SAVE:
        play.say(LineKind.NOTE, f"{fighter} hangs on.", fighter, [detail])
    else:
        fighter.failed_saves += 1
        play.say(
            LineKind.MISS, f"{fighter} fails death save {fighter.failed_saves}.", fighter, [detail]
        )
        if fighter.failed_saves >= FAILED_SAVES:
            kill(play, fighter, "dies")


def _enemy(play: Play, by: int | None, target: Fighter) -> Fighter | None:
    found = play.state.fighters.get(by or 0)
    return found if found and found.team != target.team else None


def _fell(play: Play, target: Fighter, by: int | None) -> None:
    enemy = _enemy(play, by, target)
    target.felled_by = enemy.id if enemy else None
    if not enemy:
        return
    play.turn.felled += ((enemy.id, target.id),)
    victims = {victim for who, victim in play.turn.felled if who == enemy.id}
    if len(victims) >= SPREE and play.once("spree", enemy):
        enemy.action_points += 1
        text = f"Killing Spree! {enemy} gains an action point."
        play.say(LineKind.HIT, text, enemy, subject="Killing Spree")
