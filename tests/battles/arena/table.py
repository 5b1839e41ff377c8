"""A tiny position, played with scripted dice. Unscripted dice show 1."""

from functools import reduce

import msgspec
from msgspec.structs import replace

from battles.arena import engine
from battles.arena.engine import commands
from battles.arena.engine.actions import available
from battles.arena.engine.dungeoneers import Effect, Fighter, Role, Sheet
from battles.arena.engine.land import Scenery
from battles.arena.engine.match import Stretch
from battles.arena.engine.powers import Amount, Defence, Power, Until
from battles.arena.engine.previews import preview
from battles.arena.engine.squares import HEADINGS, square
from battles.arena.engine.state import State, Turn
from battles.arena.engine.steps import Lean
from battles.log.lines import Line
from tests.dice import ScriptedDice

HIT, MISS = 15, 2  # faces of the d20
JAB = Power("Jab", defence=Defence.AC, bonus=5, damage=Amount(1, 6))
PLAIN = Sheet("Plain", Role.STRIKER, 30, 4, 15, 15, 15, 15, 6, 0, JAB)


def red(at, *powers, sheet=PLAIN, team=0, **state):
    sheet = replace(sheet, powers=powers)
    state = {"hp": sheet.hp, "surges": sheet.surges, "points": sheet.points, **state}
    return Fighter(0, sheet, "", team, square=square(at) if at else None, **state)


def blue(at, *powers, **state):
    return red(at, *powers, team=1, **state)


def having(*conditions, until=Until.RESPAWN, **more):
    return (Effect(until, conditions=conditions, **more),)


def attack(**parts):
    return replace(JAB, name="Special", **parts)


class Table:
    """Its fighters are A, B, C and so on, in turn order. It is A's turn."""

    def __init__(self, *fighters, terrain=None, round=1, **state):
        for number, fighter in enumerate(fighters, 1):
            fighter.id, fighter.name = number, "ABCDEFGH"[number - 1]
        state.setdefault("scenery", Scenery(terrain))
        self.state = State(
            fighters={fighter.id: fighter for fighter in fighters},
            order=tuple(fighter.id for fighter in fighters),
            round=round,
            turn=Turn(100, 1) if round else None,
            serial=100,
            **state,
        )
        self.lines = []

    def __getattr__(self, name):
        return self.state.fighters["abcdefgh".index(name) + 1]

    def send(self, command, *faces, now=0):
        dice = ScriptedDice(*faces)
        events = engine.decide(self.state, command, dice, Stretch(now=now))
        assert not dice.faces, f"These dice were never rolled: {list(dice.faces)}"
        # Through JSON, as the log keeps them.
        events = msgspec.json.decode(msgspec.json.encode(events), type=list[engine.AnyEvent])
        self.state = reduce(engine.apply, events, self.state)
        self.lines += [event for event in events if isinstance(event, Line)]
        return self

    def do(self, action, aim=None, *faces, end=None, way=None, most=None):
        turn, lean = self.state.turn, Lean(HEADINGS.get(way), most)
        act = commands.Act(
            turn.fighter, turn.id, action, aim and square(aim), end and square(end), lean
        )
        return self.send(act, *faces)

    def end(self, *faces, now=0):
        turn = self.state.turn
        return self.send(commands.EndTurn(turn.fighter, turn.id), *faces, now=now)

    def answer(self, yes, *faces):
        asked = self.state.question
        return self.send(commands.Answer(asked.fighter, asked.id, yes), *faces)

    def aims(self, action):
        return set(map(str, available(self.state)[action].aims()))

    def preview(self, action, aim):
        return preview(available(self.state)[action], square(aim))

    @property
    def places(self):
        return " ".join(str(f.square or "-") for f in self.state.fighters.values())

    @property
    def log(self):
        return " ".join(" ".join([x.text, *(d.text for d in x.details)]) for x in self.lines)
