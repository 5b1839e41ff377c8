"""Random moves from random parts: no crash, no endless battle, no leak, and an exact replay."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from battles.log.lines import SPECTATOR, Line
from battles.ticks import engine, formats
from battles.ticks.engine import commands
from battles.ticks.engine.arsenal import arsenal
from battles.ticks.engine.computer import choose
from battles.ticks.engine.outlook import Outlook
from battles.ticks.engine.picture import awaited, picture
from battles.ticks.engine.state import Phase, State
from characters.rules import Refusal
from characters.rules.health import Mode
from characters.rules.options import HOUSE
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.random_commands import any_command, full_pockets
from tests.battles.ticks.random_moves import random_move

SECRET_HP = 7331
SEEDS = [*range(6), *(pytest.param(n, marks=pytest.mark.slow) for n in range(6, 30))]


def stored(form, value):
    return form.unpack(json.loads(json.dumps(form.pack(value))))


def entrants(random):
    for name, side in [("Ann", "A"), ("Abe", "A"), ("Bea", "B"), ("Bo", "B")]:
        moves = tuple(random_move(random, f"{name} {n}") for n in range(4))
        yield fighter(name, side, hp=40, lives=random.randint(1, 2), moves=moves, enemy=side == "B")
    yield fighter("Lurker", "B", hp=SECRET_HP, lives=1, hidden=True, moves=moves)


def next_command(random, state):
    """Mostly any move at anyone; or the computer's choice, which must never be refused."""
    luck, active = random.random(), state.active
    if luck < 0.1:
        return any_command(random, state), False
    if luck < 0.6 and active and not state.is_held_up and not active.is_hidden:
        key, target = random.choice([*arsenal(state, active, {})]), random.choice(state.order)
        return commands.Act(key, (target.id,), fighter=active.id, turn=state.turn.id), False
    waited_for = awaited(state)[0]
    if waited_for is None or state.fighters[waited_for].is_hidden:
        return commands.MoveOn(), True
    return choose(state, waited_for, {}), True


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seed", SEEDS)
def test_random_moves(seed, mode):
    random, log = Random(seed), []
    state = first = State(mode, options=replace(HOUSE, sudden_death=40))

    def play(command):
        nonlocal state
        before = formats.STATE.pack(state)
        events = engine.decide(state, command, random, full_pockets(state))
        assert formats.STATE.pack(state) == before, "an undo would not get this back"
        state = reduce(engine.apply, events, state)
        log.append(events)
        if any(f.name == "Lurker" and not f.was_seen for f in state.fighters.values()):
            seen = [SPECTATOR.read(event) for event in events if isinstance(event, Line)]
            assert not any(w in f"{seen}{picture(state, SPECTATOR)}" for w in ("Lurker", "7331"))

    play(commands.Join(tuple(entrants(random))))
    play(commands.CallInitiative())
    for _ in range(3000):
        if state.phase is Phase.OVER:
            break
        command, is_legal = next_command(random, state)
        with suppress(*([] if is_legal else [Refusal])):
            play(command)
        if (active := state.active) and (foes := state.opponents_of(active)):
            for move in active.profile.moves[:1]:
                Outlook(state, SPECTATOR, active).attack(foes[0].id, move, "", 4)
    assert state.phase is Phase.OVER
    replayed = (event for events in log for event in stored(formats.EVENTS, events))
    assert reduce(engine.apply, replayed, first) == state == stored(formats.STATE, state)
