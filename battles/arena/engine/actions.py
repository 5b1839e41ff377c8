"""Everything that a dungeoneer can do on its turn. Buttons, previews and the computer read this."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from battles.log.lines import LineKind
from characters.rules.refusal import Refusal

from . import attacks, cards, effects, hazards, health, movement, pokemon, routes, targets, wording
from .commands import Act
from .dungeoneers import Fighter
from .items import RAY_GUN, STARMAN, Item
from .play import Play
from .powers import SECOND_WIND, ActionType, Power, Reach, Until, Use
from .routes import Path
from .squares import Square, distance
from .state import State, Turn
from .steps import Settle, Unleash

_RANK = list(ActionType)


def payment(turn: Turn, fighter: Fighter, cost: ActionType) -> ActionType | None:
    """The least action left that can be traded for this one."""
    if cost is ActionType.FREE:
        return cost
    if fighter.is_dazed and not turn.while_dazed:
        return None
    enough = [left for left in turn.actions if _RANK.index(left) <= _RANK.index(cost)]
    return max(enough, key=_RANK.index, default=None)


@dataclass(eq=False)
class Action:
    state: State
    fighter: Fighter
    key: str
    name: str
    cost: ActionType
    note: str = ""

    @property
    def turn(self) -> Turn:
        assert self.state.turn
        return self.state.turn

    @property
    def obstacle(self) -> str:
        """Why it cannot be done now, if it cannot."""
        if not self.fighter.can_act:
            return f"{self.fighter} cannot act."
        if not payment(self.turn, self.fighter, self.cost):
            is_dazed = self.fighter.is_dazed and not self.turn.while_dazed
            return "Dazed: one action a turn." if is_dazed else f"No {self.cost} action is left."
        return ""

    def aims(self) -> Collection[Square] | None:
        """The squares that it can be aimed at, or None if it needs no aim."""
        return None

    def do(self, play: Play, act: Act) -> None:
        raise NotImplementedError

    def announce(self, play: Play, act: Act, text: str, subject: str = "") -> None:
        told = f"{self.fighter} {text}."
        play.say(LineKind.ACTION, told, self.fighter, subject=subject or self.name, quote=act.words)


@dataclass(eq=False)
class Move(Action):
    shift: int = 0
    teleport: int = 0

    @property
    def obstacle(self) -> str:
        held = "" if self.teleport else _held_back(self.fighter, needs_feet=bool(self.shift))
        return super().obstacle or held

    def paths(self) -> dict[Square, Path]:
        if self.teleport:
            return routes.teleports(self.state, self.fighter, self.teleport)
        return routes.moves(self.state, self.fighter, self.shift)

    @property
    def provokes(self) -> bool:
        return not (self.shift or self.teleport)

    def aims(self) -> Collection[Square]:
        return self.paths()

    def do(self, play: Play, act: Act) -> None:
        assert act.aim
        path = self.paths()[act.aim]
        subject = "Teleport" if self.teleport else "Shift" if self.shift else "Move"
        self.announce(play, act, f"{subject.lower()}s from {path[0]} to {path[-1]}", subject)
        if self.teleport:
            play.carry(self.fighter, "teleport", path)
            hazards.enter(play, self.fighter, path[0])
            play.then(Settle())
        else:
            movement.set_out(play, self.fighter, path, provokes=self.provokes)


@dataclass(eq=False)
class Charge(Action):
    @property
    def obstacle(self) -> str:
        return super().obstacle or _held_back(self.fighter, needs_feet=True)

    def paths(self, aim: Square) -> list[Path]:
        target = self.state.occupant(aim)
        return routes.charges(self.state, self.fighter, target) if target else []

    def path(self, aim: Square, end: Square | None) -> Path:
        if not (found := [path for path in self.paths(aim) if end in (None, path[-1])]):
            raise Refusal(f"A charge at {aim} cannot end on {end}.")
        return found[0]

    def aims(self) -> Collection[Square]:
        return [enemy.at for enemy in self.state.enemies_of(self.fighter) if self.paths(enemy.at)]

    def do(self, play: Play, act: Act) -> None:
        assert act.aim
        path, fighter = self.path(act.aim, act.end), self.fighter
        self.announce(play, act, f"charges from {path[0]} to {path[-1]}")
        play.turn.actions = ()
        movement.set_out(play, fighter, path, provokes=True)
        play.then(Unleash(fighter.id, fighter.sheet.basic, act.aim, act.lean, path[-1]))


@dataclass(eq=False, kw_only=True)
class UsePower(Action):
    power: Power

    @property
    def uses_left(self) -> int | None:
        is_at_will = self.power.use is Use.AT_WILL
        return None if is_at_will else self.power.uses - self.fighter.spent.count(self.key)

    @property
    def obstacle(self) -> str:
        if self.uses_left == 0:
            return f"Used up{'' if self.power.use is Use.DAILY else ' until you respawn'}."
        if self.power.points > self.fighter.points:
            return "Not enough power points."
        if self.power is SECOND_WIND and not self.fighter.surges:
            return "No surge is left."
        return super().obstacle

    def aims(self) -> Collection[Square] | None:
        if self.power.reach is Reach.SELF:
            return None
        return targets.aims(self.state, self.fighter, self.power)

    def do(self, play: Play, act: Act) -> None:
        fighter, power = self.fighter, self.power
        self.announce(play, act, f"uses {power.name}")
        if power.text:
            play.say(LineKind.NOTE, f"{power.name}:", fighter, quote=power.text)
        fighter.points -= power.points
        if power.use is not Use.AT_WILL:
            fighter.spent += (self.key,)
        if power is STARMAN:
            _use_up(fighter, Item.STARMAN)
        if power.provokes:
            attacks.provoke(play, fighter)
        play.then(Unleash(fighter.id, power, act.aim or fighter.at, act.lean))


class Throw(Action):
    def aims(self) -> Collection[Square]:
        return pokemon.landing_spots(self.state, self.fighter)

    def do(self, play: Play, act: Act) -> None:
        assert act.aim
        self.announce(play, act, f"throws the {Item.POKE_BALL} at {act.aim}")
        _use_up(self.fighter, Item.POKE_BALL)
        attacks.provoke(play, self.fighter)
        play.then(Unleash(self.fighter.id, None, act.aim))


class PickUp(Action):
    def aims(self) -> Collection[Square]:
        return [x.square for x in self.state.loot if distance(x.square, self.fighter.at) <= 1]

    def do(self, play: Play, act: Act) -> None:
        loot = next(loot for loot in self.state.loot if loot.square == act.aim)
        self.state.loot = tuple(other for other in self.state.loot if other is not loot)
        self.fighter.items += (loot.item,)
        self.announce(play, act, f"picks up the {loot.item}")
        play.then(Settle())


class StandUp(Action):
    def do(self, play: Play, act: Act) -> None:
        self.fighter.is_prone = False
        self.announce(play, act, "stands up")


class Heart(Action):
    def do(self, play: Play, act: Act) -> None:
        self.announce(play, act, f"uses the {Item.HEART}")
        _use_up(self.fighter, Item.HEART)
        health.heal(play, self.fighter, self.fighter.sheet.hp)
        effects.end(play, lambda holder, e: holder is self.fighter and e.until is Until.SAVE)


class DropHammer(Action):
    def do(self, play: Play, act: Act) -> None:
        self.announce(play, act, f"drops the {Item.HAMMER}, now gone")
        _use_up(self.fighter, Item.HAMMER)
        play.then(Settle())


class ActionPoint(Action):
    @property
    def obstacle(self) -> str:
        is_spent = self.fighter.action_point_round == self.state.round
        return "Only one a round." if is_spent else super().obstacle

    def do(self, play: Play, act: Act) -> None:
        self.announce(play, act, "spends an action point")
        self.fighter.action_points -= 1
        self.fighter.action_point_round = self.state.round
        play.turn.actions = (ActionType.STANDARD, *play.turn.actions)
        play.turn.while_dazed += 1


def available(state: State) -> dict[str, Action]:
    """The active fighter's, whether or not it can do them now."""
    fighter = state.active
    return {d.key: d for d in _available(state, fighter)} if fighter and fighter.square else {}


def perform(play: Play, act: Act) -> None:
    if act.done not in (None, play.turn.done):
        raise Refusal("The turn has moved on since then, so nothing more was done.")
    if not (action := available(play.state).get(act.action)):
        raise Refusal("That is not something that this dungeoneer can do now.")
    if action.obstacle:
        raise Refusal(f"{action.name}: {action.obstacle}")
    if (aims := action.aims()) is not None and act.aim not in aims:
        where = f"cannot be aimed at {act.aim}" if act.aim else "needs a square or a target"
        raise Refusal(f"{action.name} {where}.")
    turn = play.turn
    paid = payment(turn, action.fighter, action.cost)
    if paid in turn.actions:
        turn.actions = _without(turn.actions, paid)
        turn.while_dazed = max(0, turn.while_dazed - 1)
    turn.shift = turn.teleport = 0
    turn.done += 1
    action.do(play, act)


def powers_of(fighter: Fighter) -> dict[str, Power]:
    own = {str(number): power for number, power in enumerate(fighter.sheet.powers, 1)}
    held = {"ray-gun": RAY_GUN, "starman": STARMAN}
    items = {key: power for key, power in held.items() if power.name in fighter.items}
    return own | {"basic": fighter.sheet.basic} | items | {"second-wind": SECOND_WIND}


def describe(action: Action) -> str:
    if isinstance(action, UsePower):
        return wording.sentence(action.power)
    return action.note


def _available(state: State, fighter: Fighter) -> Iterator[Action]:
    who, turn, free = (state, fighter), state.turn, ActionType.FREE
    assert turn
    if turn.shift:
        yield Move(*who, "slip", f"Shift {turn.shift}", free, "Now or never.", shift=turn.shift)
    if reach := turn.teleport:
        yield Move(*who, "teleport", f"Teleport {reach}", free, "Now or never.", teleport=reach)
    if fighter.is_prone:
        yield StandUp(
            *who, "stand", "Stand up", ActionType.MOVE, "You are prone, and can only crawl."
        )
    flying = f"{min(fighter.flight, fighter.speed)} of them flown" if fighter.flight else "on foot"
    yield Move(*who, "move", "Move", ActionType.MOVE, f"{fighter.speed} squares, {flying}.")
    yield Move(*who, "shift", "Shift", ActionType.MOVE, "1 square, provoking nobody.", shift=1)
    for key, power in powers_of(fighter).items():
        yield UsePower(*who, key, power.name, power.action, power=power)
    note = "Move 2 or more, then a basic attack at +1. It ends your actions."
    yield Charge(*who, "charge", "Charge", ActionType.STANDARD, note)
    if (
        pick_up := PickUp(*who, "pick-up", "Pick up", ActionType.MINOR, "An item beside you.")
    ).aims():
        yield pick_up
    if Item.POKE_BALL in fighter.items:
        yield Throw(*who, "throw", Item.POKE_BALL, ActionType.STANDARD, cards.ITEMS[Item.POKE_BALL])
    if Item.HEART in fighter.items:
        yield Heart(*who, "heart", Item.HEART, free, cards.ITEMS[Item.HEART])
    if Item.HAMMER in fighter.items:
        yield DropHammer(*who, "drop", "Drop the Hammer", free, "It is then gone.")
    if fighter.action_points:
        note = f"One more action. You have {fighter.action_points}."
        yield ActionPoint(*who, "action-point", "Action point", free, note)


def _held_back(fighter: Fighter, *, needs_feet: bool) -> str:
    if not fighter.speed:
        return "Immobilized."
    return "Stand up first." if needs_feet and fighter.is_prone else ""


def _use_up(fighter: Fighter, item: Item) -> None:
    fighter.items = _without(fighter.items, item)


def _without[T](things: tuple[T, ...], one: T) -> tuple[T, ...]:
    place = things.index(one)
    return things[:place] + things[place + 1 :]
