"""The computer's next command for a dungeoneer. It knows only what everyone can see."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import commands, routes, targets
from .actions import Action, Move, UsePower, available
from .dungeoneers import Fighter
from .items import Item
from .judgement import Judge
from .powers import ActionType
from .routes import Path
from .squares import Square, distance, within
from .state import Question, State
from .steps import FULL_PUSH, Lean

_MOST_DEEDS = 12  # a free, at-will power could otherwise go on for ever
_PERCHES = 4  # how many of the best squares it considers shooting from


@dataclass(frozen=True)
class Plan:
    worth: float
    action: str
    aim: Square | None = None
    lean: Lean = FULL_PUSH
    end: Square | None = None


def choose(state: State, fighter_id: int) -> commands.Command:
    if state.question:
        return answer(state.question)
    assert state.turn
    plan = Mind(state, state.fighters[fighter_id]).plan()
    if not plan:
        return commands.EndTurn(fighter_id, state.turn.id)
    return commands.Act(fighter_id, state.turn.id, plan.action, plan.aim, plan.end, plan.lean)


def answer(question: Question) -> commands.Answer:
    """It takes every opening, and hangs on at every edge."""
    assert question.fighter
    return commands.Answer(question.fighter, question.id, yes=True)


class Mind:
    def __init__(self, state: State, me: Fighter) -> None:
        self.state, self.me = state, me
        self.open: dict[str, Action] = {k: d for k, d in available(state).items() if not d.obstacle}
        self.judge = Judge(state, me)
        self.powers = [action for action in self.open.values() if isinstance(action, UsePower)]

    def plan(self) -> Plan | None:
        if not self.open or (self.state.turn and self.state.turn.done >= _MOST_DEEDS):
            return None
        return self._chore() or self._mend() or self._fight() or self._extra() or self._walk()

    def _chore(self) -> Plan | None:
        """What needs no weighing."""
        me, nearest = self.me, min((distance(self.me.at, at) for at in self.judge.prey), default=99)
        wanted = {
            "heart": me.is_bloodied,
            "starman": nearest <= 3 and not me.is_anchored,
            "stand": True,
            "drop": nearest > 1 and self._is_fresh and not self._hammer_run(),
        }
        if key := next((key for key in wanted if key in self.open and wanted[key]), None):
            return Plan(0, key)
        for loot in self.state.loot if "pick-up" in self.open else ():
            is_wanted = loot.item is not Item.HAMMER or self._wants_hammer
            if distance(loot.square, me.at) <= 1 and is_wanted and self._is_spare(ActionType.MINOR):
                return Plan(0, "pick-up", loot.square)
        return self._hammer_run()

    @property
    def _is_fresh(self) -> bool:
        return "move" in self.open

    @property
    def _wants_hammer(self) -> bool:
        """It dazes, so it comes last, on solid ground and clear of friends."""
        allies = (f for f in self.state.team(self.me.team) if f.square and f is not self.me)
        is_clear = all(distance(ally.at, self.me.at) > 1 for ally in allies)
        return is_clear and self.me.at in self.state.land.solid and "basic" not in self.open

    def _is_spare(self, cost: ActionType) -> bool:
        """Whether it can be taken without giving up an attack."""
        assert self.state.turn
        is_spent = ActionType.STANDARD not in self.state.turn.actions
        return is_spent or (cost in self.state.turn.actions and not self.me.is_dazed)

    def _hammer_run(self) -> Plan | None:
        if Item.HAMMER not in self.me.items or "move" not in self.open:
            return None
        friends = [f.at for f in self.state.team(self.me.team) if f.square and f is not self.me]
        for end, path in routes.moves(self.state, self.me).items():
            meets_friend = any(distance(s, at) <= 1 for s in path[1:] for at in friends)
            if not meets_friend and any(distance(end, at) == 1 for at in self.judge.prey):
                return Plan(0, "move", end)
        return None

    def _mend(self) -> Plan | None:
        for action in self.powers:
            power = action.power
            if not (power.is_helpful and (power.surge or power.heal or power.temp_hp)):
                continue
            if power.action is ActionType.FREE and action.uses_left is None:
                continue  # it would never stop
            for aim in [self.me.at] if (aims := action.aims()) is None else aims:
                found = targets.affected(self.state, self.me, power, aim)
                if any(f.team != self.me.team for f in found):
                    continue
                need = sum(2 * f.is_dying + f.is_bloodied for f in found if f.surges)
                is_desperate = self.me.hp <= self.me.sheet.surge_value and self.me in found
                if need >= (2 if power.action is ActionType.STANDARD else 1) or is_desperate:
                    return Plan(0, action.key, aim)
        return None

    def _fight(self) -> Plan | None:
        if "basic" not in self.open:
            return None
        here, judge = self.me.at, self.judge
        stay = judge.place(here)
        paths = self._stops() if self._is_spare(ActionType.MOVE) and "move" in self.open else {}
        worths = {end: judge.place(end) + judge.journey(path) for end, path in paths.items()}
        plans = []
        if attack := self._best_attack(here):
            # Having attacked from here, it can still move.
            plans.append(_plus(attack, max([stay, *worths.values()])))
        perches = sorted(worths, key=worths.__getitem__, reverse=True)
        close = [end for end in perches if any(distance(end, at) == 1 for at in judge.prey)]
        for end in dict.fromkeys([*perches[:_PERCHES], *close[:_PERCHES]]):
            if attack := self._best_attack(end):
                plans.append(Plan(attack.worth + worths[end] - 0.1, "move", end))
        if not plans or not paths:
            plans += self._charges()
        best = max(plans, key=_worth, default=None)
        return best if best and best.worth > max([stay, *worths.values()]) else None

    def _best_attack(self, origin: Square, cost: ActionType = ActionType.STANDARD) -> Plan | None:
        plans = [
            Plan(found[0], action.key, found[1], found[2])
            for action in self.powers
            if action.cost is cost
            if not (action.power.is_helpful or action.power.boosts_any_creature)
            if (found := self.judge.best_aim(action.power, origin))
        ]
        if "throw" in self.open and cost is ActionType.STANDARD and origin == self.me.at:
            plans += self._throws()
        best = max(plans, key=_worth, default=None)
        return best if best and best.worth > 0 else None

    def _throws(self) -> Iterator[Plan]:
        for aim in self.open["throw"].aims() or ():
            near = [f for f in self.state.on_stage if distance(aim, f.at) <= 3 and f.is_up]
            yield Plan(sum(8 if f.team != self.me.team else -9 for f in near), "throw", aim)

    def _charges(self) -> Iterator[Plan]:
        judge = self.judge
        for enemy in judge.enemies:
            for path in routes.charges(self.state, self.me, enemy)[:3] if enemy.is_up else ():
                worth, lean = judge.hit(self.me.sheet.basic, enemy, path[-1])
                worth += judge.place(path[-1]) + judge.journey(path)
                yield Plan(worth, "charge", enemy.at, lean, path[-1])

    def _extra(self) -> Plan | None:
        """A lesser attack, such as the Ray Gun's, or an action point for a second great one."""
        for cost in (ActionType.MINOR, ActionType.MOVE):
            is_safe = self.me.at in self.state.land.solid or cost in self._actions
            if is_safe and (attack := self._best_attack(self.me.at, cost)):
                return attack
        if "action-point" in self.open and "basic" not in self.open:
            found = self.judge.best_aim((*self.me.sheet.powers, self.me.sheet.basic)[0], self.me.at)
            if (found and found[0] > 9) or self.judge.place(self.me.at) < -50:
                return Plan(0, "action-point")
        return None

    @property
    def _actions(self) -> tuple[ActionType, ...]:
        return self.state.turn.actions if self.state.turn else ()

    def _walk(self) -> Plan | None:
        judge, plans = self.judge, []
        stay = judge.place(self.me.at)
        for action in self.open.values():
            if isinstance(action, Move):
                for end, path in self._stops(action).items():
                    worth = judge.place(end) + 0.4 * (action.cost is ActionType.FREE)
                    if worth > stay + 0.5:
                        worth += judge.journey(path if action.provokes else (end, end))
                        plans.append(Plan(worth, action.key, end))
        best = max(plans, key=_worth, default=None)
        if best and best.worth > stay + 0.5:
            return best
        escapes = (d for d in self.powers if d.power.teleport and d.power.is_helpful)
        escape = next((d for d in escapes if d.cost is not ActionType.FREE and not d.aims()), None)
        return Plan(0, escape.key) if escape and stay < -8 and escape.aims() is None else None

    def _stops(self, move: Move | None = None) -> dict[Square, Path]:
        """Solid ground, and the air just over it if an enemy is near."""
        paths = move.paths() if move else routes.moves(self.state, self.me)
        solid = self.state.land.solid
        near = {square for at in self.judge.prey for square in within(at, 1)}
        return {
            end: path
            for end, path in paths.items()
            if end in solid or (not move and end in near and end.step((0, 1)) in solid)
        }


def _worth(plan: Plan) -> float:
    return plan.worth


def _plus(plan: Plan, worth: float) -> Plan:
    return Plan(plan.worth + worth, plan.action, plan.aim, plan.lean)
