"""Scans, skills and changing weapons, the counters to them, and tests."""

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules.abilities import Ability
from characters.rules.actions import EQUIP_WEAPON, SCAN, USE_SKILL
from characters.rules.combos import Combo
from characters.rules.effects import When
from characters.rules.outcomes import Outcome
from characters.rules.refusal import Refusal

from . import commands, hits, pools, turns
from .arsenal import attacks
from .events import Scanned
from .fighters import Fighter, Way
from .play import Play, remarks
from .rations import spend
from .state import CalledTest, CounterPrompt
from .steps import Attempt, Complete, Declared, Defence, Pause, Spoil, Strike
from .triggers import trigger

ESCAPES = (Ability.MELEE, Ability.ATHLETICS)


def attempt(play: Play, command: Attempt) -> None:
    """Begin an action that can be countered. It waits only if the GM has granted a counter."""
    fighter = play[command.fighter]
    match command:
        case commands.Scan(target):
            action, what = SCAN, f"scans {play.target(target, fighter).name}"
        case commands.Equip(weapon):
            _require_weapon(fighter, weapon)
            action, what = EQUIP_WEAPON, f"reaches for {weapon}"
        case commands.UseSkill(ability, specialty, _, opponent):
            pools.skill(play.state, fighter, ability, specialty)
            against = "" if opponent is None else f" against {play.target(opponent, fighter).name}"
            action, what = USE_SKILL, f"tries {ability.label}{against}"
    turns.take(play, fighter, action)
    if action is EQUIP_WEAPON:
        play.turn.has_equipped = True
    play.say(
        LineKind.ACTION,
        f"{fighter.name} {what}.",
        fighter,
        quote=command.words,
        subject=action.name,
    )
    play.then(Pause(), Complete(command))
    for other in play.state.order:
        if other.may_counter and other.is_present and other.side != fighter.side:
            other.may_counter = False
            play.ask(CounterPrompt(play.next_id(), other.id))
            break


def complete(play: Play, command: Attempt) -> None:
    fighters, fighter = play.state.fighters, play[command.fighter]
    match command:
        case commands.Scan(target) if target in fighters:
            _scan(play, fighter, fighters[target])
        case commands.Equip(weapon):
            fighter.weapon = weapon
            play.say(LineKind.NOTE, f"{fighter.name} equips {weapon}.", fighter)
        case commands.UseSkill(ability, specialty, needs, None):
            take_test(play, fighter, ability, needs, specialty)
        case commands.UseSkill(ability, specialty, _, int(other), theirs) if other in fighters:
            _contest(play, fighter, ability, specialty, fighters[other], theirs or ability)


def _scan(play: Play, scanner: Fighter, target: Fighter) -> None:
    target.scanned_by = tuple(dict.fromkeys((*target.scanned_by, scanner.side)))
    play.say(
        LineKind.NOTE,
        f"The Smash Dex shows {target.name}’s numbers to {scanner.side}.",
        scanner,
        target,
    )
    if target.profile.is_enemy and not scanner.profile.is_enemy and not target.is_hidden:
        play.told.append(Scanned(replace(target.profile, phases=())))


def _contest(
    play: Play, actor: Fighter, ability: Ability, specialty: str, other: Fighter, theirs: Ability
) -> bool:
    """An ability against an opposed one. The actor wins ties."""
    scored, roll = play.roll(actor, pools.skill(play.state, actor, ability, specialty))
    resisted, answer = play.roll(other, pools.skill(play.state, other, theirs))
    winner, loser = (actor, other) if scored >= resisted else (other, actor)
    play.say(
        LineKind.ROLL,
        f"{winner.name} gets the better of {loser.name}.",
        winner,
        loser,
        details=[roll, answer],
    )
    return winner is actor


def escape(play: Play, command: commands.Escape) -> None:
    fighter = play[command.fighter]
    if not (holder := play.state.holder_of(fighter)):
        raise Refusal(f"Nobody is holding {fighter.name}.")
    if command.ability not in ESCAPES:
        raise Refusal("An escape rolls Melee or Athletics.")
    play.turn.combo = play.turn.combo.then(USE_SKILL)
    fighter.charge = 0
    text = f"{fighter.name} struggles against {holder.name}."
    play.say(LineKind.ACTION, text, fighter, quote=command.words, subject="Escape")
    if _contest(play, fighter, command.ability, "", holder, Ability.MELEE):
        holder.holding = None
        play.say(LineKind.NOTE, f"{fighter.name} breaks free!", fighter)


def counter(play: Play, command: commands.Counter) -> None:
    play.close(command.prompt, CounterPrompt, fighter=command.fighter)
    state, fighter, tried = play.state, play[command.fighter], play.state.attempt
    assert tried
    actor, move = play[tried.fighter], attacks(fighter, play[tried.fighter]).get(command.key)
    if not command.key and not command.ability:
        return play.say(LineKind.NOTE, f"{fighter.name} lets it pass.", fighter)
    if not move and not (command.ability and isinstance(tried, commands.UseSkill)):
        raise Refusal("Counter with one of your attacks. Only a skill can be met with an ability.")
    turns.reveal(play, fighter)
    with_what = move.name if move else command.ability and command.ability.label
    text = f"{fighter.name} counters with {with_what}!"
    said = remarks(fighter, move.attack if move else None)
    play.say(LineKind.ACTION, text, fighter, quote=command.words, subject="Counter", details=said)
    fighter.change_dv("for a counter", -1)
    if move:
        pool = pools.attack(state, fighter, move.attack, command.key, Combo())
        spend(fighter, move.attack, is_own_turn=False)
        face = trigger(play, When.ON_USE, move.name, move.effects, fighter, [actor])
        attack = Declared(
            fighter.id, command.key, move, pool, (actor.id,), face=face, is_reaction=True
        )
        strike = Strike(attack, actor.id, *play.roll(fighter, pool))
        if hit := hits.dodge_or_block(play, strike, Defence(Way.BEST)):
            play.then(hit, Spoil())
    else:
        assert command.ability
        assert isinstance(tried, commands.UseSkill)
        if not _contest(play, actor, tried.ability, tried.specialty, fighter, command.ability):
            play.then(Spoil())
    return None


def spoil(play: Play) -> None:
    state, tried = play.state, play.state.attempt
    assert tried
    state.agenda = tuple(step for step in state.agenda if not isinstance(step, Complete))
    actor = play[tried.fighter]
    if isinstance(tried, commands.Equip):
        actor.weapon = ""
        play.say(LineKind.NOTE, f"{actor.name} is disarmed.", actor)
    else:
        play.say(LineKind.NOTE, f"{actor.name} is interrupted.", actor)


def ready(play: Play, command: commands.Ready) -> None:
    fighter = play[command.fighter]
    if not play.state.is_opening:
        raise Refusal("The battle has begun, so changing weapons takes an action.")
    _require_weapon(fighter, command.weapon)
    fighter.weapon = command.weapon
    play.say(LineKind.NOTE, f"{fighter.name} equips {command.weapon}.", fighter)


def _require_weapon(fighter: Fighter, name: str) -> None:
    if name == fighter.weapon:
        raise Refusal(f"{name or 'That'} is already equipped.")
    if name not in fighter.spare_weapons:
        raise Refusal(f"{fighter.name} has no such weapon.")


def answer_test(play: Play, command: commands.TakeTest) -> None:
    test = play.close(command.prompt, CalledTest, fighter=command.fighter)
    take_test(play, play[command.fighter], test.ability, test.needs, command.specialty)


def take_test(
    play: Play,
    fighter: Fighter,
    ability: Ability,
    needs: int,
    specialty: str = "",
    *,
    is_secret: bool = False,
) -> None:
    scored, roll = play.roll(fighter, pools.skill(play.state, fighter, ability, specialty))
    outcome = Outcome(scored, needs)
    text = f"{fighter.name}’s {ability.label} test, target {needs}: {outcome}."
    play.say(LineKind.ROLL, text, fighter, details=[roll], is_secret=is_secret)
