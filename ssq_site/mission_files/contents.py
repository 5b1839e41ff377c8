"""What mission.json holds. Things refer to each other by labels that are local to the file.

A new field needs a default, so that older files still open. Any other change needs a new version.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct

from battles.missions import limits as mission_limits
from battles.missions.terms import Terms
from battles.rooms import limits as room_limits
from battles.ticks.bestiary import MOST_ATTACKS, MOST_PHASES
from battles.ticks.engine.fighters import ENEMIES
from battles.ticks.engine.stages import Hazard
from battles.ticks.engine.stages import Scene as Backdrop
from battles.ticks.engine.state import PLAIN_SHOCK
from battles.ticks.forms.phases import KINDS_BROUGHT, MOST_OF_A_KIND
from battles.ticks.stages import MOST_HAZARDS
from characters.rules import limits as rule_limits
from characters.rules.abilities import Ability
from characters.rules.gear import Design
from characters.rules.health import ENEMY_LIVES, QUESTER_LIVES, Mode
from characters.rules.moves import Move
from shop import limits as shop_limits

from . import limits

FORMAT = "ssq-mission"
VERSION = 1

Label = str  # a key of `cast`, `enemies`, `stages`, `gear` or `battles`
FileName = str  # in the folder `pictures`, or for a portrait, `portraits`
Lives = Annotated[int, Meta(ge=1, le=rule_limits.LIVES)]
Moves = Annotated[tuple[Move, ...], Meta(max_length=MOST_ATTACKS)]


class _Packed(Struct, frozen=True, omit_defaults=True):
    pass


class Person(_Packed, frozen=True):
    name: str
    colour: str
    portrait: FileName = ""
    known: str = ""
    secret_notes: str = ""


class Phase(_Packed, frozen=True):
    name: str
    at_health: Annotated[int, Meta(ge=0, lt=100)] = 0
    hp: Annotated[int, Meta(ge=0, le=rule_limits.HP)] = 0
    line: str = ""
    about: str = ""
    portrait: FileName = ""
    figure: str = ""
    moves: Moves = ()
    brings: Annotated[tuple[Label, ...], Meta(max_length=KINDS_BROUGHT * MOST_OF_A_KIND)] = ()


class Enemy(_Packed, frozen=True):
    name: str
    hp: Annotated[int, Meta(ge=1, le=rule_limits.HP)]
    levels: dict[Ability, Annotated[int, Meta(ge=1, le=rule_limits.POOL)]] = {}
    colour: str = "slate"
    about: str = ""
    portrait: FileName = ""
    figure: str = ""
    is_boss: bool = False
    moves: Moves = ()
    phases: Annotated[tuple[Phase, ...], Meta(max_length=MOST_PHASES)] = ()


class Stage(_Packed, frozen=True):
    name: str
    backdrop: Backdrop = Backdrop.TRAINING_GROUND
    picture: FileName = ""
    hazards: Annotated[tuple[Hazard, ...], Meta(max_length=MOST_HAZARDS)] = ()
    drops: tuple[Design, ...] = ()
    drops_every: Annotated[int, Meta(ge=1, le=rule_limits.TICKS)] = 10


class Ware(_Packed, frozen=True):
    design: Design
    coins: Annotated[int, Meta(ge=0, le=shop_limits.COINS)] | None = None


class Fighter(_Packed, frozen=True):
    enemy: Label
    name: str = ""  # in place of its kind's
    side: str = ENEMIES
    lives: Lives = ENEMY_LIVES
    damage: Annotated[int, Meta(ge=0, le=rule_limits.HP)] = 0
    is_hidden: bool = False
    is_run_by_computer: bool = False


class Battle(_Packed, frozen=True):
    name: str
    fighters: Annotated[tuple[Fighter, ...], Meta(max_length=rule_limits.FIGHTERS)] = ()
    stage: Label = ""
    mode: Mode = Mode.HP
    shock: Annotated[int, Meta(ge=PLAIN_SHOCK // 10, le=PLAIN_SHOCK * 10)] = PLAIN_SHOCK
    waits_for_style: bool = False
    quester_lives: Lives = QUESTER_LIVES
    free_for_all: bool = False


class _Part(_Packed, frozen=True, tag_field="kind"):
    pass


class PicturePart(_Part, frozen=True, tag="picture"):
    picture: FileName
    text: str = ""


class WordsPart(_Part, frozen=True, tag="words"):
    text: str


class NotesPart(_Part, frozen=True, tag="notes"):
    text: str


class CastPart(_Part, frozen=True, tag="cast"):
    person: Label


class TestPart(_Part, frozen=True, tag="test"):
    terms: Terms


class TrapPart(_Part, frozen=True, tag="trap"):
    text: str
    damage: Annotated[int, Meta(ge=1, le=rule_limits.DAMAGE)]


class BattlePart(_Part, frozen=True, tag="battle"):
    battle: Label


class LootPart(_Part, frozen=True, tag="loot"):
    text: str = ""
    coins: Annotated[int, Meta(ge=0, le=rule_limits.MISSION_COINS)] = 0
    exp: Annotated[float, Meta(ge=0, le=rule_limits.MISSION_EXP, multiple_of=0.5)] = 0
    gear: Label = ""
    pieces: Annotated[int, Meta(ge=1, le=room_limits.PIECES)] = 1


Part = PicturePart | WordsPart | NotesPart | CastPart | TestPart | TrapPart | BattlePart | LootPart


class Scene(_Packed, frozen=True):
    title: str
    parts: Annotated[tuple[Part, ...], Meta(max_length=mission_limits.PARTS)] = ()


class Contents(_Packed, frozen=True):
    format: str
    version: int
    name: str
    briefing: str = ""
    secret_notes: str = ""
    mode: Mode = Mode.HP
    keeps_health: bool = True
    scenes: Annotated[tuple[Scene, ...], Meta(max_length=mission_limits.SCENES)] = ()
    battles: Annotated[dict[Label, Battle], Meta(max_length=limits.BATTLES)] = {}
    cast: Annotated[dict[Label, Person], Meta(max_length=room_limits.CAST)] = {}
    enemies: Annotated[dict[Label, Enemy], Meta(max_length=limits.OF_A_KIND)] = {}
    stages: Annotated[dict[Label, Stage], Meta(max_length=limits.OF_A_KIND)] = {}
    gear: Annotated[dict[Label, Ware], Meta(max_length=limits.OF_A_KIND)] = {}

    @property
    def parts(self) -> Iterator[Part]:
        return (part for scene in self.scenes for part in scene.parts)

    @property
    def pictures(self) -> set[FileName]:
        shown = {part.picture for part in self.parts if isinstance(part, PicturePart)}
        return shown | {stage.picture for stage in self.stages.values() if stage.picture}

    @property
    def portraits(self) -> set[FileName]:
        phases = [phase for enemy in self.enemies.values() for phase in enemy.phases]
        sitters: list[Person | Enemy | Phase] = [
            *self.cast.values(),
            *self.enemies.values(),
            *phases,
        ]
        return {sitter.portrait for sitter in sitters if sitter.portrait}


@dataclass(frozen=True)
class Package:
    """A whole mission file. Its pictures are WebP, as the site stores them."""

    contents: Contents
    pictures: dict[FileName, bytes] = field(default_factory=dict)
    portraits: dict[FileName, bytes] = field(default_factory=dict)
    encoding: str = field(default="", compare=False)  # of mission.json, if it was read from a file
