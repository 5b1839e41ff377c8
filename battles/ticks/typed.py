"""What the typed box understands in a tick battle, in any letter case."""

import re
from collections.abc import Mapping
from copy import copy
from typing import Any

from battles.live.onlookers import Onlooker
from battles.live.pages import Voice
from battles.rooms.typed import END, PLAIN, Command, specialty_in
from characters.rules.abilities import Ability
from characters.rules.actions import Rest
from characters.rules.dice import Pool
from characters.rules.refusal import Refusal
from characters.rules.words import folded, listed, normalize_for_search

from . import questers
from .engine import arsenal, commands, pools
from .engine.fighters import Fighter, Way, sort_by_joining
from .engine.state import DefencePrompt, RecoveryPrompt, State

HELP = """E ends your turn; E4 ends it at Speed 4.
/use flurry on bat attacks, or uses an item. The start of a name is enough.
/use first aid on me, or on an ally, works for a move that helps.
/again repeats your last combo. /scan bat, /charge 3, /inactive, /idle and /wait work too.
/dodge, /block, /oppose flurry and /recover answer a prompt. /init rolls Initiative."""


def read(onlooker: Onlooker, typed: Command) -> commands.Command:
    word, rest = typed.word, typed.rest.translate(PLAIN)
    if word == END:
        return commands.EndTurn(int(rest) if rest else None, **_turn(onlooker))
    match word:
        case "use":
            return _use(onlooker, rest)
        case "again":
            return commands.RepeatCombo(_targets(onlooker, rest), **_turn(onlooker))
        case "scan":
            if not (targets := _targets(onlooker, rest)):
                raise Refusal("There is nobody to scan.")
            return commands.Scan(targets[0], **_turn(onlooker))
        case "charge":
            return commands.Charge(int(rest) if re.fullmatch(r"\d", rest) else 0, **_turn(onlooker))
        case "inactive" | "idle" as how:
            return commands.TakeRest(Rest(how), words=rest, **_turn(onlooker))
        case "wait":
            return commands.Wait(**_turn(onlooker))
        case "dodge" | "block" as way:
            return commands.Defend(Way(way), words=rest, **_prompt(onlooker, DefencePrompt))
        case "oppose":
            return _oppose(onlooker, rest)
        case "recover":
            return commands.Recover(words=rest, **_prompt(onlooker, RecoveryPrompt))
        case "init":
            unrolled = [
                f
                for f in onlooker.state.order
                if f.id in onlooker.fighters and f.initiative is None
            ]
            if not unrolled and not onlooker.is_gm:
                raise Refusal("You have no Initiative to roll.")
            return (
                commands.RollInitiative(fighter=unrolled[0].id)
                if unrolled
                else commands.RollForAll()
            )
    raise Refusal(f"There is no command /{word}. Type /help to see them.")


def voice(onlooker: Onlooker) -> Voice | None:
    own = _own(onlooker)
    return _voice(onlooker.state, own) if own else None


def roller(onlooker: Onlooker, *, needs_sheet: bool) -> Voice | None:
    """The GM rolls an ability for whoever is acting, but plain dice for nobody."""
    state: State = onlooker.state
    may_roll_for = onlooker.may_act_for if needs_sheet else onlooker.fighters.__contains__
    if state.active and may_roll_for(state.active.id):
        return _voice(state, state.active)
    return voice(onlooker)


def _own(onlooker: Onlooker) -> Fighter | None:
    return next((f for f in onlooker.state.fighters.values() if f.id in onlooker.fighters), None)


def _voice(state: State, fighter: Fighter) -> Voice:
    def pool(ability: Ability, words: str) -> Pool:
        plain = copy(fighter)
        plain.extra_dice = 0  # those are for its next roll in the battle proper
        specialty = specialty_in(words, fighter.profile.specialties_in(ability))
        return pools.skill(state, plain, ability, specialty)

    return Voice(fighter.name, fighter.profile.colour, fighter.is_hidden, fighter.known_to, pool)


def _turn(onlooker: Onlooker) -> dict[str, Any]:
    turn = onlooker.state.turn
    if onlooker.battle.is_paused and not onlooker.is_gm:
        raise Refusal("The battle is paused.")
    if not turn or not onlooker.may_act_for(turn.fighter):
        raise Refusal("It is not your turn.")
    return {"fighter": turn.fighter, "turn": turn.id}


def _prompt(onlooker: Onlooker, kind: type[DefencePrompt | RecoveryPrompt]) -> dict[str, Any]:
    for prompt in onlooker.state.prompts:
        if isinstance(prompt, kind) and onlooker.may_act_for(prompt.fighter):
            return {"fighter": prompt.fighter, "prompt": prompt.id}
    raise Refusal("Nothing is asking you for that now.")


def _oppose(onlooker: Onlooker, text: str) -> commands.Defend:
    """With an attack, or with a move that is a defense."""
    to, state = _prompt(onlooker, DefencePrompt), onlooker.state
    fighter = state.fighters[to["fighter"]]
    own = arsenal.attacks(fighter) | arsenal.guards(fighter, state.attack.move.attack)
    return commands.Defend(Way.OPPOSE, _pick(text, {m.name: k for k, m in own.items()}), **to)


def _use(onlooker: Onlooker, text: str) -> commands.Act:
    turn, state = _turn(onlooker), onlooker.state
    usables = arsenal.arsenal(state, state.active, questers.items_of(state.active))
    keys = {usable.name: key for key, usable in usables.items()}
    what, *whom = (
        [text]
        if normalize_for_search(text) in map(normalize_for_search, keys)
        else re.split(r"(?i) (?:on|at) (?!.* (?:on|at) )", text)
    )
    # A second action has its move's name in its own, so it answers only to its first words.
    meant = {
        name: key
        for name, key in keys.items()
        if not key.startswith(arsenal.SECOND)
        or normalize_for_search(name).startswith(normalize_for_search(what))
    }
    key = _pick(what, meant)
    targets = _targets(onlooker, "".join(whom), or_itself=usables[key].aim.is_friendly)
    return commands.Act(key, targets, **turn)


def _targets(onlooker: Onlooker, text: str, *, or_itself: bool = False) -> tuple[int, ...]:
    """Those named, or else the last target, or else the first opponent."""
    state: State = onlooker.state
    actor = state.fighters[_turn(onlooker)["fighter"]]
    if text:
        names = {f.name: f.id for f in state.order if f.can_be_targeted and f is not actor}
        if or_itself:
            names = {"me": actor.id, actor.name: actor.id} | names
        return tuple(_pick(name, names) for name in text.split(","))
    opponents = [fighter.id for fighter in sort_by_joining(state.opponents_of(actor))]
    return (actor.last_target,) if actor.last_target in opponents else tuple(opponents[:1])


def _pick[T](typed: str, options: Mapping[str, T]) -> T:
    query, keys = normalize_for_search(typed), {n: normalize_for_search(n) for n in options}
    found = (
        [name for name in options if folded(name) == folded(typed)]
        or [name for name, key in keys.items() if key == query]
        or [name for name, key in keys.items() if query and f" {query}" in f" {key}"]
    )
    if len(found) != 1:
        raise Refusal(
            f"Which do you mean? There is {listed(found or list(options) or ['nothing'])}."
        )
    return options[found[0]]
