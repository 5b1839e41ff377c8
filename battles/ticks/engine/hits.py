"""An attack, from the defenders' answers to whether it gets through."""

from msgspec.structs import replace

from battles.log.lines import Detail, LineKind
from characters.rules.defence import hits
from characters.rules.effects import Occasion, When
from characters.rules.moves import Move
from characters.rules.refusal import Refusal

from . import commands, pools, tries
from .arsenal import THROW_KEY, as_opposed, attacks, guards
from .damage import damage, extra_hits
from .fighters import Way
from .landing import missed
from .play import Play, remarks
from .rations import spend
from .state import DefencePrompt
from .steps import Declared, Defence, Hit, LoseDV, Pause, Strike
from .triggers import react, trigger


def declare(play: Play, attack: Declared) -> None:
    """Ask each target how it defends, unless it has said so already, or cannot defend."""
    state, defences = play.state, {}
    is_defended = attack.move.attack.is_attack and not attack.move.attack.delivery.aim.is_friendly
    for target in map(play.__getitem__, attack.targets if is_defended else ()):
        way = state.turn.defences.get(target.id, target.standing) if state.turn else target.standing
        is_thrown = attack.key == THROW_KEY and play[attack.attacker].holding == target.id
        if is_thrown or target.is_helpless:
            continue
        if way is Way.ASK:
            play.ask(DefencePrompt(play.next_id(), target.id))
        else:
            defences[target.id] = Defence(way)
    play.then(Pause(), replace(attack, defences=defences))


def unleash(play: Play, attack: Declared) -> None:
    attacker, name = play[attack.attacker], attack.move.name
    if targets := [f.id for f in play.standing(attack.targets) if not f.is_hidden]:
        play.say(LineKind.ACTION, f"{attacker.name} lets {name} fly!", attacker)
        declare(play, replace(attack, targets=tuple(targets)))
    else:
        play.say(LineKind.MISS, f"{attacker.name}’s {name} finds nobody there.", attacker)


def defend(play: Play, command: commands.Defend) -> None:
    play.close(command.prompt, DefencePrompt, fighter=command.fighter)
    attack, fighter = play.state.attack, play[command.fighter]
    assert attack
    if command.way is Way.ASK:
        raise Refusal("Dodge, block, or oppose the attack.")
    attacker = play[attack.attacker]
    if command.way is Way.OPPOSE and command.key in guards(fighter, attack.move.attack, attacker):
        pass
    elif command.way is Way.OPPOSE:
        if len(attack.targets) > 1:
            raise Refusal("An attack on several targets cannot be opposed.")
        if command.key not in attacks(fighter, attacker):
            raise Refusal("Oppose it with one of your own attacks: not an item, a Grab or a Throw.")
    else:
        pools.defence(play.state, fighter, command.way, attack.move.attack, command.specialty)
        if command.whole_combo and play.state.turn:
            play.turn.defences = play.turn.defences | {fighter.id: command.way}
    defence = Defence(command.way, command.key, command.specialty, command.words)
    play.amend(replace(attack, defences=attack.defences | {fighter.id: defence}))


def roll_attack(play: Play, attack: Declared) -> None:
    """One roll, against each target's defense in tick order."""
    attacker, targets = play.source(attack.attacker), play.standing(attack.targets)
    if not (targets and attacker and attacker.is_present):
        return
    if not attack.move.attack.is_attack:
        tries.resolve(play, attack, attacker, targets)
        return
    scored, roll = play.roll(attacker, attack.pool)
    for target in targets:
        play.then(Strike(attack, target.id, scored, roll))
        roll = replace(roll, fighter=None)  # shown again, but not another roll of luck
    if not attack.is_repeat and (more := extra_hits(attacker, attack.move)):
        play.then(*[replace(attack, is_repeat=True, charge=0)] * more)


def strike(play: Play, step: Strike) -> None:
    attacker = play.source(step.attack.attacker)
    if not (attacker and play.has(step.target) and play[step.target].is_present):
        return
    attack, target = step.attack, play[step.target]
    if not attack.is_repeat and not attack.move.attack.delivery.aim.is_friendly:
        occasion = Occasion(attack=attack.move.attack)
        react(play, target.borne(When.ATTACKED), target, [attacker], occasion)
    defence = attack.defences.get(step.target)
    # Only the first hit of an action can be met with a move.
    if defence and defence.way is Way.OPPOSE and not (attack.is_repeat or target.is_helpless):
        if guard := guards(target, attack.move.attack, attacker).get(defence.key):
            _guard(play, step, defence, guard)
            return
        if move := attacks(target, attacker).get(defence.key):
            _oppose(play, step, defence, as_opposed(play.state, move))
            return
    if hit := dodge_or_block(play, step, defence):
        play.then(hit)


def dodge_or_block(play: Play, step: Strike, defence: Defence | None) -> Hit | None:
    """With no defense, the target can only hope that the attack fails by itself."""
    state, target, move = play.state, play[step.target], step.attack.move
    resisted, details, verb = 0, [step.roll], "slips out of"
    if defence:
        way = defence.way
        if way not in (Way.DODGE, Way.BLOCK):
            way = pools.best_way(state, target, move.attack)
        pool = pools.defence(state, target, way, move.attack, defence.specialty)
        resisted, answer = play.roll(target, pool)
        details.append(replace(answer, text=f"{answer.text}, to {way}"))
        target.defence_style, verb = 0, f"{way}s"
    words = defence.words if defence else ""
    if hits(step.scored, resisted, needs_a_success=state.options.hit_needs_a_success):
        return _hit(step, resisted, tuple(details), words)
    text, attacker = f"{target.name} {verb} {move.name}.", play.source(step.attack.attacker)
    assert attacker
    play.say(LineKind.MISS, text, target, attacker, details=details, quote=words)
    missed(play, attacker, target, move, step.attack.face)
    return None


def _meet(play: Play, step: Strike, defence: Defence, move: Move, subject: str) -> int:
    """Use a move out of turn. Gives the face of its own die."""
    attacker, defender = play[step.attack.attacker], play[step.target]
    text = f"{defender.name} meets {step.attack.move.name} with {move.name}!"
    said = remarks(defender, move.attack)
    play.say(LineKind.ACTION, text, defender, quote=defence.words, subject=subject, details=said)
    defender.defence_style = 0
    spend(defender, move.attack, is_own_turn=False)
    return trigger(play, When.ON_USE, move.name, move.effects, defender, [attacker])


def _oppose(play: Play, step: Strike, defence: Defence, move: Move) -> None:
    attacker, defender, key = play[step.attack.attacker], play[step.target], defence.key
    answered, answer = play.roll(defender, pools.opposing(play.state, defender, move.attack, key))
    face, rolls = _meet(play, step, defence, move, "Opposed attack"), (step.roll, answer)
    is_hit = hits(step.scored, answered, needs_a_success=play.state.options.hit_needs_a_success)
    if answered > step.scored:
        margin = answered - step.scored
        play.then(Hit(defender.id, attacker.id, key, move, margin, rolls, "", 0, face, True))
    else:
        if not is_hit:
            play.say(LineKind.MISS, "Neither attack lands.", defender, details=rolls)
        missed(play, defender, attacker, move, face)
    if is_hit:
        play.then(_hit(step, answered, rolls))
    else:
        missed(play, attacker, defender, step.attack.move, step.attack.face)
    play.then(LoseDV(defender.id, "for an opposed attack"))


def _guard(play: Play, step: Strike, defence: Defence, guard: Move) -> None:
    state, attack = play.state, step.attack
    attacker, defender = play[attack.attacker], play[step.target]
    resisted, answer = play.roll(defender, pools.guarding(state, defender, guard.attack))
    face, rolls = _meet(play, step, defence, guard, "Defensive move"), (step.roll, answer)
    if hits(step.scored, resisted, needs_a_success=state.options.hit_needs_a_success):
        play.then(_hit(step, resisted, rolls))
    else:
        text = f"{guard.name} stops {attack.move.name}."
        play.say(LineKind.MISS, text, defender, attacker, details=rolls)
        stopped = damage(state, attacker, defender, attack.move, 0, attack.charge).total
        occasion = Occasion(
            (), attack.move.attack, resisted - step.scored, damage=stopped, face=face
        )
        due = [(guard.name, effect) for effect in guard.effects if effect.when is When.ON_STOP]
        react(play, due, defender, [attacker], occasion)
        missed(play, attacker, defender, attack.move, attack.face)
    play.then(LoseDV(defender.id, f"for {guard.name}"))


def _hit(step: Strike, resisted: int, rolls: tuple[Detail, ...], words: str = "") -> Hit:
    attack = step.attack
    return Hit(
        attack.attacker,
        step.target,
        attack.key,
        attack.move,
        step.scored - resisted,
        rolls,
        words,
        attack.charge,
        attack.face,
        attack.is_reaction,
    )


def lose_dv(play: Play, step: LoseDV) -> None:
    if play.has(step.fighter):
        play[step.fighter].change_dv(step.why, -1)
