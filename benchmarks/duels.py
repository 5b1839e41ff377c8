"""One-life HP duels between equal sheets: how well the computer plays, and how fast."""

import time
from argparse import ArgumentParser
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, product
from random import Random

from battles.ticks.engine import commands, odds, pools
from battles.ticks.engine.arsenal import NORMAL, arsenal, attacks, objection_to_using
from battles.ticks.engine.autoplay import Player, play_out, with_standing
from battles.ticks.engine.computer import choose
from battles.ticks.engine.fighters import Profile, Way
from battles.ticks.engine.lineups import lobby, pick, starter_profile
from battles.ticks.engine.odds import Exposed
from battles.ticks.engine.random_actions import legal_attacks
from battles.ticks.engine.shapes import shape_of
from battles.ticks.engine.state import Carried, Phase, State
from characters.rules.combos import Combo
from characters.rules.options import HOUSE
from characters.rules.starters import STARTERS

BUILDS = [starter_profile(starter) for starter in STARTERS.values()]
SIDES = ("Red", "Blue")


def fixed(keys: Sequence[str]) -> Player:
    """The same combo in every turn, with a Normal Attack for a move that is resting."""

    def player(state: State, id_: int, items: Mapping[int, Carried]) -> commands.Command:
        fighter = state.fighters[id_]
        if not state.turn or state.prompts or state.holder_of(fighter):
            return choose(state, id_, items)
        done, own = len(state.turn.combo.actions), arsenal(state, fighter, {})
        for key in (keys[done], NORMAL) if done < len(keys) else ():
            if not objection_to_using(state, fighter, own[key]):
                foe = next(f for f in state.opponents_of(fighter) if f.owner is None)
                return commands.Act(key, (foe.id,), fighter=id_, turn=state.turn.id)
        return commands.EndTurn(fighter=id_, turn=state.turn.id)

    return player


def at_random(dice: Random) -> Player:
    """Any legal attack, for as long as there is one."""

    def player(state: State, id_: int, items: Mapping[int, Carried]) -> commands.Command:
        fighter = state.fighters[id_]
        if not state.turn or state.prompts or state.holder_of(fighter):
            return choose(state, id_, items)
        options = legal_attacks(state, fighter, state.opponents_of(fighter)[0], items)
        return pick(options or [commands.EndTurn(fighter=id_, turn=state.turn.id)], dice)

    return player


def duel(
    build: Profile, players: Sequence[Player], ways: Sequence[Way], dice: Random
) -> int | None:
    """The winner's seat, or None if both fell together."""
    state = lobby([commands.Entrant(build, side, 1) for side in SIDES], dice, State(options=HOUSE))
    seats = dict(zip(state.fighters, players, strict=True))
    state = with_standing(state, dict(zip(state.fighters, ways, strict=True)))
    plays = play_out(
        state, dice, {}, lambda now, id_, items: seats.get(id_, choose)(now, id_, items)
    )
    end = deque(plays, maxlen=1)[0].state
    assert end.phase is Phase.OVER
    return SIDES.index(end.winner) if end.winner else None


def win_rate(rivals: Sequence[Player], count: int, dice: Random, way: Way = Way.BEST) -> float:
    """The computer's, against a rival for each build, `count` times from each seat."""
    wins = 0
    for (build, rival), seat, _ in product(zip(BUILDS, rivals, strict=True), (0, 1), range(count)):
        step = -1 if seat else 1
        wins += duel(build, [choose, rival][::step], [Way.ASK, way][::step], dice) == seat
    return wins / (2 * count * len(BUILDS))


def contenders(build: Profile, each: int = 3) -> list[tuple[str, ...]]:
    """Of every legal combo, the few of each length that deal the most in a tick."""
    state = lobby([commands.Entrant(build, "", 1)], Random(0))
    fighter = state.order[0]
    shape, tired = shape_of(state, fighter), fighter.dv.size - 2
    found: dict[int, dict[Fraction, tuple[str, ...]]] = defaultdict(dict)

    def grow(keys: tuple[str, ...], combo: Combo, dealt: Fraction) -> None:
        for key, move in attacks(fighter).items():
            if not combo.objection_to(move.attack.action):
                dice = pools.attack(state, fighter, move.attack, key, combo).size
                more = odds.strike(shape, Exposed(shape, 0, tired), move, dice, tired).damage
                longer = combo.then(move.attack.action)
                found[len(keys)][(dealt + more) / longer.speed] = (*keys, key)
                grow((*keys, key), longer, dealt + more)

    grow((), Combo(), Fraction())
    return [paces[pace] for paces in found.values() for pace in sorted(paces)[-each:]]


def best_fixed_combo(build: Profile, dice: Random, duels: int = 10) -> tuple[str, ...]:
    """The winner of a league among the contenders."""
    wins = dict.fromkeys(contenders(build), 0)
    for pair, _ in product(combinations(wins, 2), range(duels)):
        seat = duel(build, [fixed(keys) for keys in pair], [Way.BEST] * 2, dice)
        if seat is not None:
            wins[pair[seat]] += 1
    return max(wins, key=wins.__getitem__)


def duels_a_second(count: int, dice: Random) -> float:
    """Computer against computer, in this process's own CPU time."""
    started = time.process_time()
    for _, build in product(range(count), BUILDS):
        duel(build, [choose, choose], [Way.ASK] * 2, dice)
    return count * len(BUILDS) / (time.process_time() - started)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="duels for each build and seat")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--speed-only", action="store_true")
    given = parser.parse_args()
    dice, count = Random(given.seed), given.count
    print(f"Computer against computer: {duels_a_second(2 * count, dice):.0f} duels a second")
    if given.speed_only:
        return
    best = [best_fixed_combo(build, dice) for build in BUILDS]
    for build, keys in zip(BUILDS, best, strict=True):
        print(f"Best fixed combo of the {build.name}: {', '.join(keys)}")
    rivals = {
        "one Normal Attack a turn": [fixed([NORMAL])] * len(BUILDS),
        "random legal attacks": [at_random(dice)] * len(BUILDS),
        "the best fixed combo": [fixed(keys) for keys in best],
    }
    for name, players in rivals.items():
        started = time.process_time()
        plain = win_rate(players, count, dice)
        speed = 2 * count * len(BUILDS) / (time.process_time() - started)
        sharp = win_rate(players, count, dice, Way.ASK)
        print(
            f"Against {name}: wins {plain:.1%}, at {speed:.0f} duels a second; "
            f"{sharp:.1%} if the rival defends as the computer does"
        )


if __name__ == "__main__":
    main()
