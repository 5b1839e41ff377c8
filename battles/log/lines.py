"""What the log says, and who may read it. Plain Python, shared by every game."""

from dataclasses import dataclass, field
from enum import StrEnum

from msgspec import Struct

from characters.rules.abilities import Ability
from characters.rules.dice import Roll

# The sides that may see something: None is everyone, and () is nobody but the GM.
Audience = tuple[str, ...] | None
GM_ONLY: Audience = ()
THE_GM = "The GM"
THE_COMPUTER = "The computer"  # the author of its entries


class LineKind(StrEnum):
    """Stored by value, and part of a CSS class: never change one."""

    TURN = "turn"
    END = "end"
    ACTION = "action"
    MOVE = "move"
    ROLL = "roll"
    HIT = "hit"
    MISS = "miss"
    RECOVERY = "recovery"
    KNOCKOUT = "knockout"
    HEAL = "heal"
    EFFECT = "effect"
    ITEM = "item"
    TERRAIN = "terrain"
    ARRIVAL = "arrival"
    RESULT = "result"
    NOTE = "note"
    GM = "gm"
    CHAT = "chat"


class Event(Struct, frozen=True, omit_defaults=True, tag_field="event", tag=str.lower):
    """Stored under its class's name, in lower case: never rename one."""


class Detail(Struct, frozen=True, omit_defaults=True):
    """A roll or a sum behind a line. Outside its audience, a roll shows only its successes."""

    text: str
    roll: Roll | None = None
    fighter: int | None = None
    audience: Audience = None


class Line(Event, frozen=True):
    kind: LineKind
    text: str
    colour: str = "slate"
    quote: str = ""  # in a person's own words
    details: tuple[Detail, ...] = ()
    audience: Audience = None
    fighter: int | None = None
    subject: str = ""  # the action, item or terrain, by its name in the rules
    target: int | None = None
    damage: int = 0
    overkill: int = 0  # how much of that was more than the target had left

    @property
    def is_ranged(self) -> bool:
        """Whether its first roll is a shot's, as anyone can see."""
        roll = next((detail.roll for detail in self.details if detail.roll), None)
        return bool(roll and roll.pool.parts[0].source == Ability.RANGED.label)


class SeenDetail(Struct, frozen=True):
    text: str
    roll: Roll | None
    successes: int | None
    fighter: int | None


class SeenLine(Struct, frozen=True):
    kind: LineKind
    text: str
    colour: str
    quote: str
    details: tuple[SeenDetail, ...]
    is_secret: bool
    fighter: int | None = None
    target: int | None = None
    subject: str = ""
    damage: int = 0
    is_ranged: bool = False


@dataclass(frozen=True)
class Viewer:
    """The GM, the players of some sides, or a spectator."""

    is_gm: bool = False
    sides: frozenset[str] = frozenset()
    user: int | None = field(default=None, compare=False)  # for whispers, which no picture holds

    def may_see(self, audience: Audience) -> bool:
        return self.is_gm or audience is None or not self.sides.isdisjoint(audience)

    def read(self, line: Line) -> SeenLine | None:
        if not self.may_see(line.audience):
            return None
        details = tuple(
            SeenDetail(
                detail.text,
                detail.roll if self.may_see(detail.audience) else None,
                detail.roll.successes if detail.roll else None,
                detail.fighter,
            )
            for detail in line.details
            if detail.roll or self.may_see(detail.audience)
        )
        is_secret = line.audience == GM_ONLY
        told = (line.kind, line.text, line.colour, line.quote, details, is_secret)
        return SeenLine(*told, line.fighter, line.target, line.subject, line.damage, line.is_ranged)


GM = Viewer(is_gm=True)
SPECTATOR = Viewer()
