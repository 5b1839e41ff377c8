"""Where a battle is fought: a backdrop, hazards, and items that drop."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from characters.rules import limits
from characters.rules.delivery import Aim
from characters.rules.effects import Effect, When
from characters.rules.effects.instant import Copy, Hold
from characters.rules.gear import Design
from characters.rules.moves import Move
from characters.rules.words import counted

# Checked as it is read, since a campaign's file could otherwise make time run backwards.
Ticks = Annotated[int, Meta(ge=0, le=limits.TICKS)]
HAZARD_WHENS = (When.ON_USE, When.ON_HIT, When.ON_MISS, When.WITH_ATTACK, When.LATER)


class Scene(StrEnum):
    """The backdrops that we ship, each in static/art/stages."""

    TRAINING_GROUND = "training-ground"
    ACID_WORKS = "acid-works"
    BIG_TOP = "big-top"
    STORM_DECK = "storm-deck"
    CLOCK_TOWER = "clock-tower"
    EMBER_PEAK = "ember-peak"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()


class Hazard(Struct, frozen=True, omit_defaults=True):
    """A move that the stage makes. Its Speed, Rate and limits mean nothing."""

    move: Move
    dice: Annotated[int, Meta(ge=1, le=limits.POOL)]
    first: Ticks  # until it first fires
    every: Ticks  # 0 fires it only once
    notice: Ticks  # how long before that it warns
    warning: str
    spares_enemies: bool = False

    @property
    def name(self) -> str:
        return self.move.name

    @property
    def hits_one(self) -> bool:
        return self.move.attack.delivery.aim is Aim.RANDOM_FOE

    @property
    def gist(self) -> str:
        whom = "one fighter at random" if self.hits_one else "everyone"
        spared = ", sparing enemies" if self.spares_enemies else ""
        again = f"and then every {counted(self.every, 'tick')}" if self.every else "once"
        return f"Strikes {whom}{spared}: on tick {self.first}, {again}."

    @property
    def figures(self) -> str:
        attack = self.move.attack
        roll = counted(self.dice, "die", "dice") if attack.is_attack else "No roll"
        damage = [f"{attack.damage} damage"] if attack.damage else []
        numbers = ", ".join([roll, *damage, *(trait.label.lower() for trait in attack.traits)])
        return " ".join([f"{numbers}.", *(effect.gist for effect in self.move.effects)])


class Stage(Struct, frozen=True, omit_defaults=True):
    """Copied into a battle, so that later edits leave the battle as it was."""

    name: str = Scene.TRAINING_GROUND.label
    backdrop: Scene = Scene.TRAINING_GROUND
    backdrop_url: str = ""  # an upload, shown instead
    hazards: tuple[Hazard, ...] = ()
    drops: tuple[Design, ...] = ()
    drops_every: Annotated[int, Meta(ge=1, le=limits.TICKS)] = 10


class Armed(Struct, frozen=True, omit_defaults=True):
    """A hazard's place on the track."""

    id: int
    place: int  # among its stage's hazards
    tick: int | None  # None once it will not fire again
    has_warned: bool = False


class Dropped(Struct, frozen=True, omit_defaults=True):
    """An item that belongs to the battle, and to no ledger."""

    id: int
    design: Design
    uses: int
    holder: int | None = None  # whoever first used it keeps the rest


def objection_to(effect: Effect) -> str | None:
    """Why a hazard could not have this effect."""
    if effect.when not in HAZARD_WHENS:
        return "A hazard takes no turns and is never attacked. Choose another moment."
    if isinstance(effect.kind, Hold | Copy):
        return "A hazard cannot hold a fighter, or copy a move."
    return None
