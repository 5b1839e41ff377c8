"""Random legal and illegal commands: no crash, no stuck battle, and the log adds up."""

from functools import reduce
from random import Random

import msgspec
import pytest

from battles.log.lines import GM, SPECTATOR, Line
from battles.ticks import engine
from battles.ticks.engine import commands
from battles.ticks.engine.events import AnyEvent
from battles.ticks.engine.picture import awaited, picture
from battles.ticks.engine.state import Phase, State
from characters.rules import Refusal
from characters.rules.health import Mode
from tests.battles.ticks.random_commands import any_command, entrant, full_pockets


def as_stored(value, shape):
    return msgspec.json.decode(msgspec.json.encode(value), type=shape)


def check(state, events):
    if state.phase is Phase.RUNNING:
        assert awaited(state), "the battle waits for nobody"
        assert state.is_held_up or state.active.is_present
    assert all(f.damage >= 0 and f.lives >= 0 for f in state.fighters.values())
    assert all(prompt.fighter in state.fighters for prompt in state.prompts)
    picture(state, GM)
    hidden = {f.id for f in state.fighters.values() if f.is_hidden}
    assert not hidden & picture(state, SPECTATOR).cards.keys()
    for line in events:
        if isinstance(line, Line) and hidden & {line.fighter, line.target}:
            assert not SPECTATOR.read(line) or "slips out of sight" in line.text


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.slow) for n in range(8, 30))]
)
def test_random_play(seed, mode):
    random, state, log, refused = Random(seed), State(mode=mode), [], 0

    def play(command):
        nonlocal state
        events = engine.decide(state, command, random, full_pockets(state))
        state = reduce(engine.apply, events, state)
        log.extend(events)
        check(state, events)

    play(commands.Join(tuple(entrant(random, side) for side in "AABBC")))
    play(commands.CallInitiative())
    for _ in range(400):
        try:
            play(any_command(random, state))
        except Refusal:
            refused += 1
    assert 20 < refused < 380

    # However tangled it has become, plain attacks and plain answers finish it.
    for _ in range(20_000):
        if state.phase is Phase.OVER:
            break
        active = state.active
        if hidden := [f for f in state.order if f.is_hidden]:
            play(commands.SetHidden(False, fighter=hidden[0].id))
        elif (
            active
            and not state.is_held_up
            and not state.turn.combo.actions
            and state.opponents_of(active)
            and not state.holder_of(active)
        ):
            play(
                commands.Act(
                    "smash",
                    (state.opponents_of(active)[0].id,),
                    fighter=active.id,
                    turn=state.turn.id,
                )
            )
        else:
            play(commands.MoveOn())
    assert state.phase is Phase.OVER
    assert reduce(engine.apply, as_stored(log, list[AnyEvent]), State(mode=mode)) == state
    assert as_stored(state, State) == state
