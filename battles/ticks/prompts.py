"""The buttons that answer each prompt, with their odds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from battles.live.onlookers import Onlooker
from characters.rules.abilities import Ability
from characters.rules.combos import Combo
from characters.rules.dice import MOST_STYLE, Pool
from characters.rules.moves import Move
from characters.rules.odds import success_chance

from .captions import Caption, gist_of, of_chance, of_prospect
from .engine import arsenal, commands, odds, pools
from .engine.fighters import Fighter, Way
from .engine.knowledge import VISIBLE_TRAITS
from .engine.outlook import Outlook
from .engine.state import (
    AnyPrompt,
    CalledTest,
    CounterPrompt,
    DefencePrompt,
    RecoveryPrompt,
    RulingPrompt,
    State,
    StylePrompt,
    UpBPrompt,
)
from .forms.gm.running import RuleForm


@dataclass(frozen=True)
class Choice:
    """A button that rolls something."""

    value: str
    label: str
    pool: Pool
    odds: Sequence[Caption] = ()
    gist: str = ""


def rolls(state: State, fighter: Fighter, ability: Ability) -> list[Choice]:
    """An ability, plain and with each specialty in it."""
    return [
        Choice(
            name,
            f"with {name}" if name else f"Roll {ability.label}",
            pools.skill(state, fighter, ability, name),
        )
        for name in ("", *fighter.profile.specialties_in(ability))
    ]


def shown(onlooker: Onlooker, prompt: AnyPrompt) -> dict[str, Any]:
    state: State = onlooker.state
    fighter = state.fighters[prompt.fighter]
    outlook = Outlook(state, onlooker.viewer, fighter) if onlooker.battle.shows_odds else None
    context: dict[str, Any] = {"prompt": prompt, "fighter": fighter}
    context["is_mine"] = onlooker.runs(prompt.answerer)

    def needing(needs: int, what: str, choices: Iterable[Choice]) -> list[Choice]:
        return [
            replace(
                c, odds=[of_chance(what, success_chance(c.pool.size, needs))] if outlook else ()
            )
            for c in choices
        ]

    match prompt:
        case DefencePrompt():
            return context | _defence(state, fighter, outlook) | {"sends": "defend"}
        case RecoveryPrompt(needs=needs, spare=spare):
            read = (
                [of_chance("Make it back", odds.recovery(state, fighter, needs, spare))]
                if outlook
                else []
            )
            roll = Choice("", "Roll to recover", pools.recovery(state, fighter, spare), read)
            return context | {"sends": "recover", "choice": roll}
        case UpBPrompt():
            short, moves = prompt.needs - prompt.has, arsenal.recovery_moves(fighter)
            choices = needing(short, "Make it back", _attacks(state, fighter, moves))
            return context | {"sends": "up-b", "choices": choices, "short": short}
        case CounterPrompt():
            choices = list(_counters(state, fighter, outlook))
            abilities = list(Ability) if isinstance(state.attempt, commands.UseSkill) else []
            return context | {"sends": "counter", "choices": choices, "abilities": abilities}
        case CalledTest():
            choices = needing(prompt.needs, "Pass", rolls(state, fighter, prompt.ability))
            return context | {"sends": "take-test", "choices": choices}
        case StylePrompt():
            return context | {"sends": "style-wait", "styles": range(1, MOST_STYLE + 1)}
        case RulingPrompt(action=action):
            figures = {"damage": action.damage, "speed": action.speed, "rate": action.rate}
            form = RuleForm(
                onlooker, None, prompt=prompt.id, epoch=onlooker.battle.epoch, **figures
            )
            target = state.fighters.get(action.target or 0)
            return context | {
                "sends": "rule",
                "form": form,
                "target": target and not target.is_hidden and target.name,
            }


def _attacks(state: State, fighter: Fighter, moves: dict[str, Move]) -> Iterator[Choice]:
    for key, move in moves.items():
        yield Choice(key, move.name, pools.attack(state, fighter, move.attack, key, Combo()))


def _counters(state: State, fighter: Fighter, outlook: Outlook | None) -> Iterator[Choice]:
    moves = arsenal.attacks(fighter, state.active)
    for choice in _attacks(state, fighter, moves):
        prospect = outlook and outlook.counter(moves[choice.value], choice.pool.size)
        yield replace(choice, odds=[of_prospect("Hit", prospect)] if prospect else ())


def _defence(state: State, fighter: Fighter, outlook: Outlook | None) -> dict[str, Any]:
    declared = state.attack
    assert declared
    attack, specialties = declared.move.attack, fighter.profile.specialties_in(Ability.DEFENSE)

    attacker = state.fighters[declared.attacker]

    def threat(pool: Pool) -> list[Caption]:
        prospect = outlook and outlook.defence(pool.size)
        return [of_prospect("Be hit", prospect, is_threat=True)] if prospect else []

    def guard(way: Way) -> Choice:
        each = [pools.defence(state, fighter, way, attack, name) for name in ("", *specialties)]
        read = [caption for pool in each for caption in threat(pool)]
        if specialties:
            read = [
                caption._replace(radio="specialty", values=str(place), is_hidden=place > 0)
                for place, caption in enumerate(read)
            ]
        return Choice(way, way.title(), each[0], read)

    def oppose(key: str, move: Move) -> Choice:
        pool = pools.opposing(state, fighter, move.attack, key)
        lands = outlook and outlook.riposte(move, pool.size)
        return Choice(
            key, move.name, pool, threat(pool) + ([of_prospect("Hit", lands)] if lands else [])
        )

    def answer(key: str, move: Move) -> Choice:
        pool = pools.guarding(state, fighter, move.attack)
        return Choice(key, move.name, pool, threat(pool), gist_of(move.effects))

    own = arsenal.attacks(fighter, attacker) if len(declared.targets) == 1 else {}
    choices = [guard(Way.DODGE), guard(Way.BLOCK)]
    guards = [answer(*each) for each in arsenal.guards(fighter, attack, attacker).items()]
    opposing = [oppose(key, move) for key, move in own.items()]
    has_odds = any(c.text for choice in (*choices, *guards, *opposing) for c in choice.odds)
    return {
        "attacker": attacker.name,
        "attack": attack.name,
        # These show in how the attack looks, and the choice turns on them.
        "traits": [trait for trait in attack.traits if trait in VISIBLE_TRAITS],
        "choices": choices,
        "guards": guards,
        "opposed_percent": state.options.opposed_percent,
        "opposing": opposing,
        "specialties": specialties,
        "is_guesswork": has_odds and outlook and outlook.is_guesswork,
    }
