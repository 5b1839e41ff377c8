"""A match at one moment."""

from enum import StrEnum

from msgspec import Struct, field

from .dungeoneers import Fighter
from .items import Item
from .land import Land, Scenery, land_of
from .powers import ActionType
from .squares import Square
from .stage import STANDARD, Stage
from .steps import AnyStep


class Jets(StrEnum):
    FIXED = "fixed"
    CHOSEN = "chosen"
    ROLLED = "rolled"


class Options(Struct, frozen=True):
    rounds: int = 12
    minutes: int = 60  # 0 is no clock
    jets: Jets = Jets.FIXED
    bat_pushes_five: bool = False


class Turn(Struct, omit_defaults=True):
    id: int
    fighter: int | None  # None is the DM
    actions: tuple[ActionType, ...] = (ActionType.STANDARD, ActionType.MOVE, ActionType.MINOR)
    done: int = 0
    while_dazed: int = 1  # the actions that a dazed fighter may still take
    shift: int = 0  # granted by the last power, and lost with the next action
    teleport: int = 0
    happened: tuple[tuple[str, int], ...] = ()  # what happens once a turn, and to whom
    felled: tuple[tuple[int, int], ...] = ()  # who took whom to 0 HP
    to_come: tuple[int, ...] | None = None  # the rest of the round, if its fighter was removed


class Question(Struct, frozen=True):
    id: int
    fighter: int | None  # None asks the GM for a square
    text: str
    yes: str = ""
    no: str = ""


class Loot(Struct, frozen=True):
    item: Item
    square: Square


class Trail(Struct, frozen=True):
    """Where the last command took a fighter. A path that ends below the map is a pit."""

    fighter: int
    kind: str
    path: tuple[Square, ...]


class State(Struct, omit_defaults=True):
    stage: Stage = STANDARD
    options: Options = Options()
    host: int | None = None  # the user who set it up
    fighters: dict[int, Fighter] = field(default_factory=dict)
    former_names: tuple[str, ...] = ()  # of those removed since the start
    order: tuple[int, ...] = ()
    round: int = 0  # 0 is the lobby
    turn: Turn | None = None
    deaths: tuple[int, int] = (0, 0)  # each team's
    is_sudden_death: bool = False
    result: str = ""
    scenery: Scenery = Scenery()
    loot: tuple[Loot, ...] = ()
    auras: tuple[tuple[int, int], ...] = ()  # a Hammer's holder, and someone beside it
    agenda: tuple[AnyStep, ...] = ()
    question: Question | None = None
    trails: tuple[Trail, ...] = ()
    seconds: int = 0  # played so far
    clock: int = 0  # the time of the last command
    serial: int = 0
    stage_design_id: int | None = None  # the GM's design that `stage` is a copy of

    @property
    def land(self) -> Land:
        return land_of(self.stage, self.scenery)

    @property
    def is_under_way(self) -> bool:
        return bool(self.round) and not self.result

    @property
    def active(self) -> Fighter | None:
        return self.fighters.get(self.turn.fighter or 0) if self.turn else None

    @property
    def on_stage(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.square]

    @property
    def awaited(self) -> list[int | None]:
        if self.question:
            return [self.question.fighter]
        return [self.active.id] if self.active else []

    def has_happened(self, what: str, fighter: Fighter) -> bool:
        return bool(self.turn and (what, fighter.id) in self.turn.happened)

    def occupant(self, square: Square) -> Fighter | None:
        return next((f for f in self.fighters.values() if f.square == square), None)

    def taken(self, but: Fighter | None = None) -> set[Square]:
        return {f.square for f in self.fighters.values() if f.square and f is not but}

    def enemies_of(self, fighter: Fighter) -> list[Fighter]:
        return [f for f in self.fighters.values() if f.square and f.team != fighter.team]

    def team(self, number: int) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.team == number]
