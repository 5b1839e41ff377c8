"""Using a power: its attack rolls, its damage and what a hit brings with it."""

from msgspec.structs import replace

from battles.log.lines import LineKind

from . import effects, health, pushes, targets
from .dungeoneers import Fighter, Standing
from .odds import Blow, Odds, blow, odds
from .play import Play, rolled
from .powers import Power, Reach
from .squares import Square, distance
from .state import State
from .steps import Lean, Opportunity, Recoil, Settle, Shove, Strike, Unleash

OPPORTUNITY = "Opportunity attack"


def threats(state: State, fighter: Fighter) -> list[Fighter]:
    """The enemies who could still make an opportunity attack in this turn."""
    return [
        enemy
        for enemy in state.enemies_of(fighter)
        if enemy.is_alert and not state.has_happened(OPPORTUNITY, enemy)
    ]


def provoked(state: State, fighter: Fighter, square: Square) -> list[Fighter]:
    return [enemy for enemy in threats(state, fighter) if distance(enemy.at, square) == 1]


def provoke(play: Play, fighter: Fighter) -> None:
    play.then(*(Opportunity(e.id, fighter.id) for e in provoked(play.state, fighter, fighter.at)))


def opportunity(play: Play, step: Opportunity) -> None:
    attacker, target = play[step.attacker], play[step.target]
    if not target.is_up or attacker not in provoked(play.state, target, target.at):
        return
    if play.is_answered or attacker.opportunity is Standing.ASK:
        text = f"{target} gives {attacker} an opening."
        if not play.ask(attacker.id, text, "Make an opportunity attack", "Let it pass"):
            return
    elif attacker.opportunity is Standing.NEVER:
        return
    play.once(OPPORTUNITY, attacker)
    play.say(
        LineKind.ACTION, f"{attacker} makes an opportunity attack.", attacker, subject=OPPORTUNITY
    )
    strike = Strike(attacker.sheet.basic, target.id, attacker.at, attacker.id, attacker.id)
    play.then(strike, Recoil(attacker.id), Settle())


def unleash(play: Play, step: Unleash, power: Power) -> None:
    state, user = play.state, play[step.fighter]
    aim = user.at if power.reach in (Reach.SELF, Reach.CLOSE) else step.aim
    found = targets.affected(state, user, power, aim)
    if not (found and targets.can_aim(state, power, user.at, aim)):
        play.say(LineKind.MISS, f"{user} no longer has a target, and {power.name} is wasted.", user)
        return
    origin = aim if power.is_burst else user.at
    faces = play.roll(power.damage) if power.is_burst else None
    strike = Strike(power, 0, origin, user.id, user.id, step.lean, faces, bool(step.charged_to))
    play.then(*(replace(strike, target=t.id) for t in found), Recoil(user.id), Settle())
    play.turn.shift, play.turn.teleport = power.shift, power.teleport


def strike(play: Play, step: Strike) -> None:
    power, target = step.power, play[step.target]
    if not target.square or (step.line and target.square not in step.line):
        return
    attacker = play[step.attacker] if step.attacker else None
    if power.is_helpful:
        effects.bless(play, target, power, step.by)
        return
    face, chances, told = 0, None, ""
    if power.defence:
        chances = odds(play.state, power, target, attacker, step.origin, is_charge=step.is_charge)
        face = play.d20()
        told = _attack_roll(face, chances)
        if attacker and face == 1:
            attacker.has_fumbled = True
    is_hit = not chances or chances.hits(face)
    dealt = _damage(play, step, attacker, chances, face, told)
    if power.boosts_any_creature:
        effects.bless(play, target, power, step.by)
    elif is_hit and attacker and attacker.is_up and not attacker.has_hit:
        attacker.has_hit = True  # a burst rewards its user only once
        effects.bless(play, attacker, power, attacker.id)
    if is_hit and target.square:
        effects.afflict(play, target, power, step.by)
    if target.square and (is_hit or power.pushes_on_miss):
        escalates = is_hit and dealt
        extra = (
            pushes.escalation(play.state, attacker, power, target, target.hp) if escalates else 0
        )
        _force(play, step, attacker, *pushes.force(power, extra))
    if is_hit and step.line:
        play.then(step)


def recoil(play: Play, step: Recoil) -> None:
    fighter = play[step.fighter]
    if fighter.has_fumbled and fighter.square:
        text = f"Failure! {fighter} rolled a natural 1, and falls prone."
        play.say(LineKind.MISS, text, fighter, subject="Failure")
        health.knock_prone(play, fighter)
    fighter.has_fumbled = fighter.has_hit = False


def stage_attack(
    play: Play, power: Power, *found: Fighter, origin: Square | None = None, by: int | None = None
) -> None:
    """An attack by terrain, a Pokémon or the Hammer, with one damage roll for all."""
    faces = play.roll(power.damage) if len(found) > 1 else None
    play.then(*(Strike(power, f.id, origin, by=by, faces=faces) for f in found), Settle())


def _attack_roll(face: int, chances: Odds) -> str:
    natural = {1: " A natural 1 always misses.", 20: " A natural 20 always hits."}.get(face, "")
    total, defence = face + chances.bonus.total, chances.defence
    against = defence.why + (f", making {defence.total}" if len(defence.parts) > 1 else "")
    return f"The d20 shows {face}; {chances.bonus.why}: {total} against {against}.{natural}"


def _damage(
    play: Play, step: Strike, attacker: Fighter | None, chances: Odds | None, face: int, told: str
) -> int:
    power, target = step.power, play[step.target]
    is_hit = not chances or chances.hits(face)
    is_critical = bool(chances and chances.is_critical(face))
    name = f"{attacker}’s {power.name}" if attacker else power.name
    cause = (
        f"{name} {'critically hits' if is_critical else 'hits' if is_hit else 'misses'} {target}"
    )
    if not (power.damage and (is_hit or power.half_on_miss)):
        play.say(LineKind.HIT if is_hit else LineKind.MISS, f"{cause}.", attacker, [told])
        return 0
    sneaks = bool(is_hit and chances and chances.has_advantage)
    parts = blow(power, target, attacker, step.origin, sneaks)
    if is_critical:
        faces, sneak = ((a.sides,) * a.count for a in (parts.dice, parts.sneak))
    else:
        faces = play.roll(parts.dice) if step.faces is None else step.faces
        sneak = play.roll(parts.sneak)
    rolled_sum = sum(faces) + sum(sneak) + parts.dice.plus + parts.sneak.plus
    amount = parts.total(rolled_sum, is_miss=not is_hit)
    how = _damage_roll(power, parts, faces, sneak, is_hit=is_hit, is_critical=is_critical)
    subject = "Death From Above" if parts.from_above else ""
    return health.hurt(play, target, amount, cause, told, how, by=step.by, subject=subject)


def _damage_roll(
    power: Power,
    parts: Blow,
    faces: tuple[int, ...],
    sneak: tuple[int, ...],
    *,
    is_hit: bool,
    is_critical: bool,
) -> str:
    words = {
        f"{rolled(parts.dice, faces)} {power.damage_type}".strip(): True,
        f"+{rolled(parts.sneak, sneak)} for combat advantage": parts.sneak,
        "the maximum for a critical hit": is_critical,
        f"+{parts.from_above} for Death From Above": parts.from_above,
        "halved for a miss": not is_hit,
        "halved for being weakened": parts.is_weakened,
    }
    return f"Damage: {', '.join(text for text, applies in words.items() if applies)}."


def _force(play: Play, step: Strike, attacker: Fighter | None, verb: str, length: int) -> None:
    state, target, lean = play.state, play[step.target], step.lean
    if not (length := within_limit(length, lean)):
        return
    if target.is_anchored:
        play.say(LineKind.NOTE, f"{target} cannot be {verb}.", target)
    elif ways := pushes.leaning(state.land, step.origin, target.at, verb, lean):
        path = pushes.path_of(state, target, step.origin, verb, play.pick(ways), length)
        if len(path) > 1:
            play.then(
                Shove(target.id, path, verb, step.by, pushes.wields_bat(attacker, step.power))
            )


def within_limit(length: int, lean: Lean) -> int:
    return length if lean.most is None else min(length, lean.most)
