"""Varied battles, computer against computer: what `ssq simulate battle` plays."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from battles.log.lines import Line
from characters.rules import actions
from characters.rules.attacks import BASIC_ATTACKS
from characters.rules.catalogue import ITEMS
from characters.rules.dice import Dice
from characters.rules.health import Mode

from . import commands
from .autoplay import all_choosing, play_out
from .computer import choose
from .events import ItemUsed
from .fighters import Way
from .lineups import random_battle
from .play import Play
from .random_actions import random_action
from .state import Carried, Phase, State, Stock

AT_RANDOM_EVERY = 8  # actions, on average
NAMES = (
    *(each.name for each in (*BASIC_ATTACKS, *actions.ALL)),
    *(rest.label for rest in actions.Rest),
    *("Brawl Move", "Weapon", "Charge", "Escape", "Wait"),
    *("Dodge", "Block", "Opposed attack", "Counter"),
    *("Knock-out", "Recovery roll", "Up+B", "Star Finish"),
    *(ware.design.name for ware in ITEMS),
)


def simulate(count: int, dice: Dice) -> dict[str, Any]:
    def player(state: State, id_: int, items: Mapping[int, Carried]) -> commands.Command:
        is_free = state.phase is Phase.RUNNING and not state.prompts
        if is_free and dice.randint(1, AT_RANDOM_EVERY) == 1:
            return random_action(state, state.fighters[id_], items, dice) or choose(
                state, id_, items
            )
        return choose(state, id_, items)

    seen = Counter(dict.fromkeys(NAMES, 0))
    modes: Counter[str] = Counter()
    finished = ticks = 0
    for number in range(count):
        mode = list(Mode)[number % len(Mode)]
        state, stock = random_battle(mode, dice)
        for play in play_out(all_choosing(state), dice, stock, player):
            seen.update(_names(play, stock))
            state = play.state
        modes[mode.label] += 1
        finished += state.phase is Phase.OVER
        ticks += state.now
    return {
        "played": count,
        "finished": finished,
        "modes": dict(modes),
        "average_ticks": round(ticks / count, 1),
        "seen": dict(seen),
    }


def _names(play: Play, stock: Stock) -> Iterator[str]:
    for event in play.told:
        if isinstance(event, ItemUsed):
            yield stock[event.fighter][event.item].design.name
        elif isinstance(event, Line):
            if event.subject in NAMES:
                yield event.subject
            elif event.subject and event.fighter and play.has(event.fighter):
                profile = play[event.fighter].profile
                if any(weapon.name == event.subject for weapon in profile.weapons):
                    yield "Weapon"
                elif any(move.name == event.subject for move in profile.moves):
                    yield "Brawl Move"
            for way in (Way.DODGE, Way.BLOCK):
                if any(detail.text.endswith(f", to {way}") for detail in event.details):
                    yield way.title()
