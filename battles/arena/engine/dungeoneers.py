"""A dungeoneer's sheet, and the fighter that it becomes in a match."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from characters.rules.words import folded

from .items import Item
from .powers import Condition, Defence, Power, Until
from .squares import Square

TEAMS = ("Red", "Blue")
MOST_POWERS = 6
FLY = 4
SLOWED_SPEED = 2


class Role(StrEnum):
    DEFENDER = "Defender"
    LEADER = "Leader"
    CONTROLLER = "Controller"
    STRIKER = "Striker"


class Sheet(Struct, frozen=True, omit_defaults=True):
    name: str
    role: Role
    hp: int
    surges: int
    ac: int
    fortitude: int
    reflex: int
    will: int
    speed: int
    initiative: int
    basic: Power  # the melee basic attack
    powers: tuple[Power, ...] = ()
    points: int = 0
    text: str = ""
    portrait_url: str = ""
    figure: str = ""  # a Quester's own drawing; without one, the name decides

    @property
    def bloodied(self) -> int:
        return self.hp // 2

    @property
    def surge_value(self) -> int:
        return self.hp // 4

    def defence(self, which: Defence) -> int:
        value: int = getattr(self, which.lower())
        return value


class Effect(Struct, frozen=True, omit_defaults=True):
    """Things that end together."""

    until: Until
    source: int | None = None
    since: int = 0  # the turn in which it began
    conditions: tuple[Condition, ...] = ()
    ongoing: int = 0
    damage_type: str = ""
    resist: int = 0
    guard: int = 0
    anchors: bool = False
    is_from_gm: bool = False  # its source then only times it, and gets no credit for it

    @property
    def labels(self) -> list[str]:
        extras = (label for part, label in self._extras.items() if getattr(self, part))
        return [*self.conditions, *extras]

    def without(self, label: str) -> Effect:
        """The rest of it, which goes on as before."""
        rest = replace(self, conditions=tuple(c for c in self.conditions if c != folded(label)))
        for part, words in self._extras.items():
            if folded(words) == folded(label):
                return replace(rest, **{part: getattr(Effect(self.until), part)})
        return rest

    @property
    def _extras(self) -> dict[str, str]:
        return {
            "ongoing": f"ongoing {self.ongoing} {self.damage_type}".strip(),
            "resist": f"resist {self.resist}",
            "guard": f"+{self.guard} defenses",
            "anchors": "unpushable",
        }


class Standing(StrEnum):
    """A choice made ahead of time, so that play does not stall."""

    ALWAYS = "always"
    OVER_A_PIT = "pit"  # only for catching oneself
    NEVER = "never"
    ASK = "ask"


class Fighter(Struct, omit_defaults=True):
    id: int
    sheet: Sheet
    name: str
    team: int
    player: int | None = None  # a user's id
    player_name: str = ""
    square: Square | None = None  # None while dead, and before its first turn
    initiative: int = 0
    hp: int = 0
    temp_hp: int = 0
    surges: int = 0
    points: int = 0
    action_points: int = 1
    action_point_round: int = 0  # when it last spent one
    spent: tuple[str, ...] = ()  # a power's key for each use
    is_prone: bool = False
    effects: tuple[Effect, ...] = ()
    items: tuple[Item, ...] = ()
    failed_saves: int = 0
    opportunity: Standing = Standing.ALWAYS
    catching: Standing = Standing.ALWAYS
    has_hit: bool = False  # these two are of the attack that is being made
    has_fumbled: bool = False
    shoved_by: int | None = None  # who is to thank for a fall in this turn
    felled_by: int | None = None
    deaths: int = 0
    kills: int = 0
    dealt: int = 0
    quester_id: int | None = None  # the Quester that `sheet` is named for

    def __str__(self) -> str:
        return self.name

    @property
    def at(self) -> Square:
        assert self.square, f"{self} is not on the stage."
        return self.square

    @property
    def colour(self) -> str:
        return TEAMS[self.team].lower()

    @property
    def portrait_url(self) -> str:
        return self.sheet.portrait_url

    @property
    def figure(self) -> str:
        return self.sheet.figure

    @property
    def is_dying(self) -> bool:
        return self.square is not None and self.hp <= 0

    @property
    def is_up(self) -> bool:
        return self.square is not None and self.hp > 0

    @property
    def is_bloodied(self) -> bool:
        return self.hp <= self.sheet.bloodied

    def has(self, condition: Condition) -> bool:
        """Whether an effect gives it. Prone, dying and the Hammer are kept elsewhere."""
        return bool(self.effects) and any(condition in e.conditions for e in self.effects)

    @property
    def is_conscious(self) -> bool:
        return self.is_up and not self.has(Condition.UNCONSCIOUS)

    @property
    def can_act(self) -> bool:
        return self.is_conscious and not self.has(Condition.STUNNED)

    @property
    def is_dazed(self) -> bool:
        return Item.HAMMER in self.items or self.has(Condition.DAZED)

    @property
    def is_alert(self) -> bool:
        """Able to flank and to make opportunity attacks."""
        return self.can_act and not self.is_dazed

    @property
    def is_anchored(self) -> bool:
        return any(effect.anchors for effect in self.effects)

    @property
    def resist(self) -> int:
        return max((effect.resist for effect in self.effects), default=0)

    @property
    def speed(self) -> int:
        """The most that one move may cost."""
        if self.has(Condition.IMMOBILIZED):
            return 0
        speed = SLOWED_SPEED if self.has(Condition.SLOWED) else max(self.sheet.speed, FLY)
        return speed // 2 if self.is_prone else speed

    @property
    def flight(self) -> int:
        return 0 if self.is_prone or Item.HAMMER in self.items else FLY

    @property
    def labels(self) -> list[str]:
        """Everything that is affecting it, in words."""
        if not self.square:
            return []
        own = {
            "dying": self.is_dying,
            "bloodied": self.is_bloodied and self.is_up,
            "prone": self.is_prone,
            "dazed": self.is_dazed,
        }
        found = [label for label, applies in own.items() if applies]
        return list(dict.fromkeys([*found, *(x for e in self.effects for x in e.labels)]))
