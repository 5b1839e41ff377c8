"""Tiny positions for the engine's tests, with no database."""

from copy import deepcopy
from functools import reduce

from battles.log.lines import GM, Line
from battles.ticks import engine
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Profile, Way
from battles.ticks.engine.state import Carried, State
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack, Bonus
from characters.rules.catalogue import WARES
from characters.rules.moves import Move
from tests.dice import ScriptedDice

GEAR = {ware.design.name: ware.design for ware in WARES}


def move(name, *traits, damage=10, speed=5, rate=2, ability=Ability.MELEE, effects=()):
    return Move(Attack(name, ability, damage, Bonus(1, 1), speed, rate, traits=traits), effects)


def fighter(name, side=None, *, hp=100, lives=3, damage=0, hidden=False, enemy=False, **more):
    """Melee, Ranged and Defense are 5 unless given. Each is on its own side unless given."""
    levels = {a: more.pop(a.value, 5 if a.is_combat else 1) for a in Ability}
    for kind in ("badges", "weapons"):
        more[kind] = tuple(
            GEAR[gear] if isinstance(gear, str) else gear for gear in more.get(kind, ())
        )
    profile = Profile(name, hp, levels, is_enemy=enemy or hidden, **more)
    return commands.Entrant(profile, side or name, lives, damage, hidden)


class Fight:
    """Everyone starts on tick 0, in the order given, and defends without being asked.

    Rolls are scripted as (dice, successes). If a command rolls other dice, the test fails.
    """

    def __init__(self, *entrants, start=True, **settings):
        self.state, self.events, self.stock = State(**settings), [], {}
        self.do(commands.Join(entrants or (fighter("Mario"), fighter("Bowser"))))
        for each in self.state.fighters.values():
            self.do(commands.SetStanding(Way.BEST, fighter=each.id))
        if start:
            self._start()

    def _start(self):
        fighters = self.state.fighters.values()
        self.do(
            commands.CallInitiative(),
            faces=self._opening_faces([f for f in fighters if f.profile.is_enemy]),
        )
        if people := [f for f in self.state.fighters.values() if not f.profile.is_enemy]:
            self.do(commands.RollForAll(), faces=self._opening_faces(people))
        self.events = []

    def _opening_faces(self, rolling):
        roll_off = range(10, 10 - len(self.state.fighters), -1)
        is_last = all(
            f in rolling or f.initiative is not None for f in self.state.fighters.values()
        )
        dice = sum(f.profile.level(Ability.INITIATIVE) for f in rolling)
        return [1] * dice + (list(roll_off) if is_last else [])

    def do(self, command, *rolls, faces=None):
        dice = ScriptedDice(*faces or ())
        dice.will_score(*rolls)
        scripted, before = len(dice.faces), deepcopy(self.state)
        events = engine.decide(self.state, command, dice, self.stock)
        assert self.state == before, "decide changed the state that it was given"
        if rolls:
            assert dice.rolled == scripted, f"{dice.rolled} dice were rolled, not {scripted}"
        self.state = reduce(engine.apply, events, self.state)
        self.events += events
        return self

    def __getitem__(self, name):
        return next(each for each in self.state.fighters.values() if each.name == name)

    @property
    def active(self):
        return self.state.active.name

    @property
    def order(self):
        return [(each.name, each.tick) for each in self.state.order]

    def turn(self, kind, *args, rolls=(), **more):
        turn = self.state.turn
        return self.do(kind(*args, fighter=turn.fighter, turn=turn.id, **more), *rolls)

    def act(self, key="normal", *rolls, on=None):
        """By default, on the first other fighter."""
        others = [f.name for f in self.state.fighters.values() if f is not self.state.active]
        names = others[:1] if on is None else [on] if isinstance(on, str) else on
        return self.turn(commands.Act, key, tuple(self[name].id for name in names), rolls=rolls)

    def end(self, speed=None):
        return self.turn(commands.EndTurn, speed)

    def rest(self, how="inactive"):
        return self.turn(commands.TakeRest, commands.Rest(how))

    def answer(self, kind, *args, rolls=(), **more):
        prompt = self.state.prompts[0]
        return self.do(kind(*args, fighter=prompt.fighter, prompt=prompt.id, **more), *rolls)

    def on(self, name, kind, *args, rolls=(), **more):
        return self.do(kind(*args, fighter=self[name].id, **more), *rolls)

    def asks(self, name):
        return self.on(name, commands.SetStanding, Way.ASK)

    def carrying(self, name, item, uses=9):
        """Gives the item's key."""
        items = self.stock.setdefault(self[name].id, {})
        items[len(items) + 1] = Carried(GEAR[item] if isinstance(item, str) else item, uses)
        return f"item:{len(items)}"

    def log(self, viewer=GM):
        lines = filter(None, (viewer.read(e) for e in self.events if isinstance(e, Line)))
        return "\n".join(
            " | ".join(
                [
                    line.text,
                    *(d.text + (f": {d.roll.pool.why}" if d.roll else "") for d in line.details),
                ]
            )
            for line in lines
        )
