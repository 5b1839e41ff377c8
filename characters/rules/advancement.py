"""What a Quester can buy with EXP next. The price list and the purchase both come from here."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction

from .abilities import Ability, Specialty
from .creation import HP_PER_POINT
from .experience import STAT_EXP, exp_cost, is_discounted, specialty_cost
from .options import Options
from .refusal import Refusal
from .sheet import Growth, Sheet


class Stat(StrEnum):
    HP = "hp"
    BP = "bp"
    TOKEN = "token"


Wish = Stat | Ability | Specialty


@dataclass(frozen=True)
class Advance:
    price: Fraction
    text: str  # for the history
    growth: Growth = field(default_factory=Growth)
    tokens: int = 0
    level: int = 0  # the one that it reaches

    @property
    def terms(self) -> str:
        """What the buyer agrees to, so that an old page cannot buy at a new price."""
        return f"{self.level}@{self.price}"

    def applied_to(self, sheet: Sheet) -> Sheet:
        return replace(sheet, growth=sheet.growth + self.growth)


def quote(sheet: Sheet, wish: Wish, options: Options) -> Advance:
    match wish:
        case Stat.HP:
            return Advance(Fraction(STAT_EXP), f"Bought {HP_PER_POINT} HP.", Growth(HP_PER_POINT))
        case Stat.BP:
            return Advance(Fraction(STAT_EXP), "Bought 1 BP.", Growth(bp=1))
        case Stat.TOKEN:
            return Advance(Fraction(STAT_EXP), "Bought a Wario Token.", tokens=1)
        case Ability():
            level = sheet.level(wish) + 1
            price = exp_cost(level, discounted=is_discounted(wish, sheet.build.favored))
            text = f"Raised {wish.label} from {level - 1} to {level}."
            return Advance(Fraction(price), text, Growth(levels={wish: 1}), level=level)
        case Specialty():
            return _specialty(sheet, wish, options)


def _specialty(sheet: Sheet, specialty: Specialty, options: Options) -> Advance:
    specialty = sheet.tie(specialty)
    if known := next(filter(specialty.is_like, sheet.specialties), None):
        raise Refusal(f"You already have the specialty {known}.")
    is_cheap = specialty.ability.is_combat and options.cheap_combat_specialties
    price = Fraction(1, 2) if is_cheap else specialty_cost(specialty.ability, sheet.build.favored)
    return Advance(price, f"Learned the specialty {specialty}.", Growth(specialties=(specialty,)))
