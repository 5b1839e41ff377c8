"""What the computer thinks of a square or an attack, in rough hit points."""

from . import attacks, pushes, routes, targets
from .dungeoneers import Fighter
from .gravity import fall_from, resting_places
from .land import Terrain
from .odds import blow, odds
from .powers import Power, Use
from .routes import Path
from .squares import HEADINGS, PITS, ROWS, Square, distance
from .state import State
from .steps import Lean

DEATH = 25
PIT = -200
_THRIFT = {Use.AT_WILL: 0, Use.ENCOUNTER: 0.5, Use.DAILY: 4}


class Judge:
    """One fighter's view of one moment."""

    def __init__(self, state: State, me: Fighter) -> None:
        self.state, self.me, self.land = state, me, state.land
        self.enemies = state.enemies_of(me)
        self.prey = [enemy.at for enemy in self.enemies if enemy.is_up]
        self.taken = state.taken(me)
        self.auras = routes.auras(state, me)
        self.watchers = [enemy.at for enemy in attacks.threats(state, me)]
        self.keeps_away = 1 if me.sheet.powers and me.sheet.powers[0].is_melee else 4
        self._shots: dict[tuple[Power, int, bool], tuple[float, Lean]] = {}

    def place(self, square: Square) -> float:
        """Of ending the turn here."""
        if not (fall := fall_from(self.land, square)):
            return self._ground(square)
        if not fall.end:
            return PIT
        ends = resting_places(self.state, fall.end, self.me)
        cost = 10 * fall.damage.count + 3 * (fall.end in self.taken) + 0.3
        return sum(map(self._ground, ends)) / len(ends) - cost

    def _ground(self, square: Square) -> float:
        state, worth = self.state, 0.0
        is_fading = state.round % 2  # the terrain goes at the end of this round
        if square in self.land.lava:
            worth -= 10 + 100 * (square.column in PITS) + 3 * (ROWS - square.row) * is_fading
        if square in state.scenery.jets:
            worth += -8 if is_fading else 6
        worth -= 9 * (square in state.stage.respawns) + 15 * (square in self.auras)
        worth -= 4 * (square in self.land.whirlwind) + 2 * (square.column in (3, 13))
        worth -= 3 * (state.scenery.terrain is Terrain.DREAM_LAND and square.column > 10)
        worth += 0.3 * (ROWS - square.row)
        if state.loot:
            gap = min(distance(square, loot.square) for loot in state.loot)
            worth += 6 if gap <= 1 else -0.3 * gap
        if self.prey:
            gap = min(distance(square, enemy) for enemy in self.prey)
            worth -= 0.7 * abs(gap - self.keeps_away)
        return worth

    def journey(self, path: Path) -> float:
        """Of what happens on the way."""
        provoked = sum(any(distance(w, s) == 1 for s in path[:-1]) for w in self.watchers)
        ahead = path[1:]
        burns = path[0] not in self.land.lava and not self.land.lava.isdisjoint(ahead)
        whirls = not self.land.whirlwind.isdisjoint(ahead)
        return -5 * provoked - 10 * burns - 5 * whirls - 15 * (not self.auras.isdisjoint(ahead))

    def best_aim(self, power: Power, origin: Square) -> tuple[float, Square, Lean] | None:
        best = None
        for aim in self._aims(power, origin):
            if not targets.can_aim(self.state, power, origin, aim):
                continue
            worth, lean = -_THRIFT[power.use] - power.points, Lean()
            for target in targets.affected(self.state, self.me, power, aim):
                value, lean = self.hit(power, target, aim if power.is_burst else origin)
                worth += value if target.team != self.me.team else -1.5 * value
            if power.provokes:
                worth -= 5 * sum(distance(watcher, origin) == 1 for watcher in self.watchers)
            if not best or worth > best[0]:
                best = worth, aim, Lean() if power.is_burst else lean
        return best

    def hit(self, power: Power, target: Fighter, origin: Square) -> tuple[float, Lean]:
        if power.is_melee:
            return self._hit(power, target, origin)
        # From afar, little depends on the square but which side it is on.
        key = power, target.id, origin.column < target.at.column
        if key not in self._shots:
            self._shots[key] = self._hit(power, target, origin)
        return self._shots[key]

    def _aims(self, power: Power, origin: Square) -> list[Square]:
        if power.is_burst and not power.provokes:
            return [origin] if any(distance(origin, at) <= power.burst for at in self.prey) else []
        return [at for at in self.prey if distance(origin, at) <= power.range]

    def _hit(self, power: Power, target: Fighter, origin: Square) -> tuple[float, Lean]:
        if not target.is_up:
            return 0, Lean()
        chances = odds(self.state, power, target, self.me, origin) if power.defence else None
        parts = blow(power, target, self.me, origin, bool(chances and chances.has_advantage))
        damage = max(0, (parts.least + parts.most) // 2 - target.resist)
        left = target.hp - damage
        worth = damage + 2.0 * len(power.conditions) + 1.5 * power.ongoing + DEATH * (left <= 0)
        shoved, lean = self._shove(power, target, origin, left) if left > 0 else (0, Lean())
        chance = chances.faces / 20 if chances else 1
        return chance * (worth + shoved) + (1 - chance) * power.half_on_miss * damage / 2, lean

    def _shove(self, power: Power, target: Fighter, origin: Square, hp: int) -> tuple[float, Lean]:
        state, land = self.state, self.land
        verb, length = pushes.force(power, pushes.escalation(state, self.me, power, target, hp))
        best = 0.0, Lean()
        for way in pushes.headings(land, origin, target.at, verb) if length else ():
            if way[1] > 0 or (way == HEADINGS["up"] and length < 2):
                continue
            path = pushes.path_of(state, target, origin, verb, way, length)
            if not (fall := fall_from(land, path[-1])):
                continue
            worth = 5.5 * fall.damage.count if fall.end else hp + DEATH
            edge = pushes.brink(land, path)
            if edge is not None and not pushes.wields_bat(self.me, power):
                is_sure = pushes.is_sure_to_catch(land, target, hp, path[edge + 1])
                worth = 3 if is_sure else 0.45 * worth + 1.5
            if worth > best[0]:
                best = worth, Lean(way)
        return best
