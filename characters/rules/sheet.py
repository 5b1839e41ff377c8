"""A Quester's numbers, worked out from its build, what it has gained since, and what it wears."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from . import creation, limits, pools
from .abilities import Ability, Specialty, find_specialty
from .attacks import Attack
from .combos import Combo
from .creation import Build
from .dice import Pool
from .effects import Figure, Sourced, When, adjusted
from .gear import Design, Kind
from .health import health_threshold
from .moves import Move, Slot, own_moves
from .refusal import Refusal
from .specialties import OwnAttack, followed
from .tally import Tally
from .words import counted


@dataclass(frozen=True)
class Growth:
    """What a Quester has gained since it was built."""

    hp: int = 0
    bp: int = 0
    levels: dict[Ability, int] = field(default_factory=dict)
    specialties: tuple[Specialty, ...] = ()
    dropped: tuple[Specialty, ...] = ()  # specialties that the GM took away
    tied: tuple[tuple[Specialty, Specialty], ...] = ()  # each before and after it found its attack

    def __add__(self, other: Growth) -> Growth:
        levels = Counter(self.levels)
        levels.update(other.levels)
        tied = dict(other.tied)
        specialties = tuple(tied.get(specialty, specialty) for specialty in self.specialties)
        return Growth(
            self.hp + other.hp,
            self.bp + other.bp,
            {ability: gain for ability, gain in levels.items() if gain},
            _without(specialties, other.dropped) + other.specialties,
            self.dropped + _without(other.dropped, specialties),
        )


def _without(these: tuple[Specialty, ...], those: tuple[Specialty, ...]) -> tuple[Specialty, ...]:
    return tuple(specialty for specialty in these if not any(map(specialty.is_same, those)))


def always(bearers: Iterable[Design | Move]) -> list[Sourced]:
    return [(b.name, effect) for b in bearers for effect in b.effects if effect.when is When.ALWAYS]


@dataclass(frozen=True)
class Sheet:
    build: Build
    growth: Growth = field(default_factory=Growth)
    badges: tuple[Design, ...] = ()  # those equipped
    weapon: Design | None = None
    spare_weapons: tuple[Design, ...] = ()
    slots: tuple[Slot, ...] = ()

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Those in play."""
        numbered = enumerate(self.slots, start=1)
        return tuple(slot.in_play.in_slot(number) for number, slot in numbered if slot.in_play)

    @property
    def weapons(self) -> tuple[Design, ...]:
        """The one in hand comes first."""
        return (self.weapon, *self.spare_weapons) if self.weapon else self.spare_weapons

    @property
    def effects(self) -> list[Sourced]:
        """What is always in force."""
        return always([*self.badges, *self.moves, *([self.weapon] if self.weapon else [])])

    @property
    def bare_hp(self) -> Tally:
        """Maximum HP before any gear."""
        points = self.build.hp_points
        return (
            Tally.of("Base", creation.BASE_HP)
            .plus(f"from {counted(points, 'stat point')}", points * creation.HP_PER_POINT)
            .plus("gained since", self.growth.hp)
        )

    @property
    def hp(self) -> Tally:
        return adjusted(self.bare_hp, Figure.MAX_HP, self.effects)

    @property
    def threshold(self) -> int:
        return health_threshold(self.hp.total)

    @property
    def bp(self) -> Tally:
        return Tally.of("Stat points", self.build.bp_points).plus("gained since", self.growth.bp)

    @property
    def bp_used(self) -> int:
        return sum(badge.bp for badge in self.badges)

    @property
    def learned(self) -> tuple[Specialty, ...]:
        """Its specialties as they are stored, each under the name that it had at the time."""
        return _without(self.build.specialties, self.growth.dropped) + self.growth.specialties

    @cached_property
    def own_attacks(self) -> list[OwnAttack]:
        attacks = [(weapon.name, weapon.attack) for weapon in self.weapons if weapon.attack]
        weapons = [OwnAttack(a.identity, name, a.ability) for name, a in attacks if a.identity]
        return own_moves(self.slots) + weapons

    @cached_property
    def specialties(self) -> tuple[Specialty, ...]:
        return followed(self.learned, self.own_attacks)

    def tie(self, specialty: Specialty) -> Specialty:
        """One that is about to be learned, pointing at the attack that it names."""
        return followed([specialty], self.own_attacks)[0]

    def up_to_date(self) -> Sheet:
        """With each specialty stored as it is shown."""
        shown = dict(zip(self.learned, self.specialties, strict=True))
        built, gained = (
            tuple(shown.get(specialty, specialty) for specialty in part.specialties)
            for part in (self.build, self.growth)
        )
        build = replace(self.build, specialties=built)
        return replace(self, build=build, growth=replace(self.growth, specialties=gained))

    def level(self, ability: Ability) -> int:
        return self.build.level(ability) + self.growth.levels.get(ability, 0)

    def past_limits(self) -> Iterator[str]:
        for what, amount, most in [
            ("HP", self.bare_hp.total, limits.HP),
            ("BP", self.bp.total, limits.BP),
            ("specialties", len(self.learned), limits.SPECIALTIES),
            *((f"levels of {a.label}", self.level(a), limits.LEVEL) for a in Ability),
        ]:
            if amount > most:
                yield f"A sheet holds at most {most:,} {what}."

    def pool(self, ability: Ability, specialty_name: str = "") -> Pool:
        specialty = find_specialty(self.specialties, ability, specialty_name)
        if specialty_name and not specialty:
            raise Refusal(f"This Quester has no {ability.label} specialty in {specialty_name}.")
        pool = Pool.of(ability.label, self.level(ability))
        return pools.trained(pool, ability, specialty, self.effects)

    def attack_pool(self, attack: Attack) -> Pool:
        """As the first attack of a turn."""
        level = self.level(attack.ability)
        return pools.accuracy(attack, level, self.specialties, self.effects, Combo())

    def gear_pool(self, design: Design) -> Pool | None:
        """What its attack rolls, if it has one. A weapon is taken in hand for that."""
        sheet = self
        if design.kind is Kind.WEAPON and design != self.weapon:
            sheet = replace(self.up_to_date(), weapon=design, spare_weapons=self.weapons)
        attack = design.attack
        return sheet.attack_pool(attack) if attack and attack.rolls_its_ability else None
