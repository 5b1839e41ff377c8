"""What people, and the computer, can ask of a match."""

from dataclasses import dataclass

from .dungeoneers import Sheet, Standing
from .items import Item
from .land import Terrain
from .powers import Condition, Until
from .squares import Square
from .stage import Stage
from .state import Options
from .steps import FULL_PUSH, Lean


class Command:
    pass


@dataclass(frozen=True)
class ForFighter(Command):
    """Its own player may send this."""

    fighter: int


@dataclass(frozen=True)
class Act(ForFighter):
    turn: int
    action: str
    aim: Square | None = None
    end: Square | None = None  # of a charge
    lean: Lean = FULL_PUSH
    words: str = ""
    done: int | None = None  # how many actions the sender had seen in this turn


@dataclass(frozen=True)
class EndTurn(ForFighter):
    turn: int


@dataclass(frozen=True)
class Autopilot(ForFighter):
    """The computer answers its question, or else plays its turn until someone else is awaited."""

    turn: int


@dataclass(frozen=True)
class Answer(ForFighter):
    prompt: int
    yes: bool


@dataclass(frozen=True)
class SetStanding(ForFighter):
    opportunity: Standing
    catching: Standing


@dataclass(frozen=True)
class Join(Command):
    sheet: Sheet
    team: int
    player: int | None = None
    player_name: str = ""
    quester_id: int | None = None


@dataclass(frozen=True)
class Assign(Command):
    """Who controls a dungeoneer, and in the lobby, for which team."""

    fighter: int
    team: int
    player: int | None = None
    player_name: str = ""


@dataclass(frozen=True)
class Remove(Command):
    fighter: int


@dataclass(frozen=True)
class Configure(Command):
    options: Options
    stage: Stage
    stage_design_id: int | None = None


@dataclass(frozen=True)
class Fill(Command):
    pass


@dataclass(frozen=True)
class Start(Command):
    pass


@dataclass(frozen=True)
class CallOff(Command):
    pass


@dataclass(frozen=True)
class AnswerWithSquare(Command):
    prompt: int
    square: Square


@dataclass(frozen=True)
class Put(Command):
    fighter: int
    square: Square


@dataclass(frozen=True)
class ChangeHp(Command):
    fighter: int
    by: int
    temp_hp: int | None = None


@dataclass(frozen=True)
class Afflict(Command):
    fighter: int
    conditions: tuple[Condition, ...] = ()
    ongoing: int = 0
    until: Until = Until.SAVE


@dataclass(frozen=True)
class Cure(Command):
    fighter: int
    label: str


@dataclass(frozen=True)
class PlaceItem(Command):
    square: Square
    item: Item | None  # None clears the square


@dataclass(frozen=True)
class SetTerrain(Command):
    terrain: Terrain | None


@dataclass(frozen=True)
class Landscape(Command):
    squares: tuple[Square, ...]
    ground: str  # "solid", "difficult" or "clear"
