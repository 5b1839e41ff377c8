"""A whole Quester, apart from any campaign: what a file, a print-out or a shared link holds."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from .attacks import NORMAL_ATTACK
from .creation import Build
from .gear import Design, Kind
from .moves import MoveIdea, Slot, Standing
from .sheet import Growth, Sheet
from .shopping import lot


@dataclass(frozen=True)
class Belonging:
    design: Design
    pieces: int = 1
    spent: int = 0  # uses gone from the piece that is open
    equipped: bool = False
    name_only: bool = False  # its design is a stand-in, as plain text gives no numbers
    lineage: str = ""  # of a weapon: see `Gear.lineage`

    @classmethod
    def called(cls, kind: Kind, name: str) -> Belonging:
        attack = replace(NORMAL_ATTACK, name=name) if kind is Kind.WEAPON else None
        return cls(Design(kind, name, attack=attack), name_only=True)

    @property
    def as_owned(self) -> Design:
        return self.design.of_lineage(self.lineage)

    @property
    def uses(self) -> int:
        return self.pieces * self.design.uses - min(self.spent, self.design.uses - 1)

    def __str__(self) -> str:
        return lot(self.design, self.pieces)


@dataclass(frozen=True)
class Dossier:
    name: str
    build: Build
    coins: int
    exp: float  # halves are exact
    tokens: int
    growth: Growth = field(default_factory=Growth)
    moves: tuple[Slot, ...] = ()
    gear: tuple[Belonging, ...] = ()
    colour: str = ""
    bio: str = ""
    portrait: bytes | None = None
    form_portrait: bytes | None = None
    figure: str = ""

    @property
    def exact_exp(self) -> Fraction:
        return Fraction(self.exp)

    @property
    def ideas(self) -> tuple[MoveIdea, ...]:
        return tuple(slot.idea for slot in self.moves)

    def of_kind(self, kind: Kind) -> list[Belonging]:
        return [belonging for belonging in self.gear if belonging.design.kind is kind]

    @property
    def badge_tokens(self) -> int:
        return sum(badge.design.tokens for badge in self.of_kind(Kind.BADGE))

    @property
    def sheet(self) -> Sheet:
        badges = tuple(b.design for b in self.of_kind(Kind.BADGE) if b.equipped)
        weapon = next((w.as_owned for w in self.of_kind(Kind.WEAPON) if w.equipped), None)
        spares = tuple(w.as_owned for w in self.of_kind(Kind.WEAPON) if not w.equipped)
        return Sheet(self.build, self.growth, badges, weapon, spares, self.moves)

    def up_to_date(self) -> Dossier:
        """With each specialty tied to its attack, and named for it."""
        sheet = self.sheet.up_to_date()
        return replace(self, build=sheet.build, growth=sheet.growth)

    def unapproved(self) -> Dossier:
        """As it arrives in a campaign, whose GM has seen none of its moves."""
        moves = tuple(replace(slot, standing=Standing.WAITING) for slot in self.moves)
        return replace(self, moves=moves)

    def within_bp(self) -> Dossier:
        """With badges worn in their order for as long as the BP lasts, and one weapon in hand."""
        room = {Kind.BADGE: self.sheet.bp.total, Kind.WEAPON: 1, Kind.ITEM: 0}
        gear = []
        for belonging in self.gear:
            kind = belonging.design.kind
            needs = belonging.design.bp if kind is Kind.BADGE else 1
            fits = belonging.equipped and needs <= room[kind]
            room[kind] -= needs * fits
            gear.append(replace(belonging, equipped=fits))
        return replace(self, gear=tuple(gear))
