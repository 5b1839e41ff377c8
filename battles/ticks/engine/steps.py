"""What is still to happen. A prompt can stop play between any two steps, so they are data."""

from msgspec import Struct

from battles.log.lines import Detail
from characters.rules.dice import Pool
from characters.rules.effects import Sourced
from characters.rules.moves import Move

from .commands import Equip, Scan, UseSkill
from .fighters import Way


class Step(Struct, frozen=True, omit_defaults=True, tag_field="step", tag=str.lower):
    """Stored under its class's name, in lower case: never rename one."""


class Pause(Step, frozen=True):
    """What follows waits until every prompt is answered. No other step waits."""


class Defence(Struct, frozen=True, omit_defaults=True):
    way: Way
    key: str = ""
    specialty: str = ""
    words: str = ""


class Declared(Step, frozen=True):
    """An attack between its declaration and its roll."""

    attacker: int
    key: str
    move: Move
    pool: Pool
    targets: tuple[int, ...]
    charge: int = 0
    defences: dict[int, Defence] = {}
    face: int = 0  # of the move's own die
    is_repeat: bool = False  # a later hit of the same action
    is_reaction: bool = False  # and so sets off none


class Unleash(Step, frozen=True):
    """A wind-up whose time has come."""

    attack: Declared


class GoOff(Step, frozen=True):
    """Effects that were put off: until some tick, or until their bearer had fallen."""

    fighter: int
    effects: tuple[Sourced, ...]
    targets: tuple[int, ...] = ()
    is_reaction: bool = False


class Strike(Step, frozen=True):
    """A rolled attack, which one of its targets has yet to defend against."""

    attack: Declared
    target: int
    scored: int
    roll: Detail


class Hit(Step, frozen=True):
    """An attack that got through, and has yet to land."""

    attacker: int
    target: int
    key: str
    move: Move
    margin: int
    rolls: tuple[Detail, ...]
    words: str = ""  # the target's
    charge: int = 0
    face: int = 0
    is_reaction: bool = False


class LoseDV(Step, frozen=True):
    fighter: int
    why: str


Attempt = Scan | UseSkill | Equip


class Complete(Step, frozen=True):
    """An action that takes effect unless a counter spoils it first."""

    attempt: Attempt


class Spoil(Step, frozen=True):
    pass


class Scramble(Step, frozen=True):
    """After a hazard: the enemies' recovery rolls."""


Happening = Declared | Unleash | GoOff | Strike | Hit | LoseDV | Complete | Spoil | Scramble
AnyStep = Pause | Happening


class Later(Struct, frozen=True):
    """A step that waits on the track, for as long as its fighter is on the stage."""

    tick: int
    fighter: int
    name: str
    step: Unleash | GoOff
