"""What a GM can change for one campaign. Every figure here is a house value."""

from dataclasses import dataclass, field

from .abilities import ATTACKING
from .attacks import Attack, Bonus


@dataclass(frozen=True)
class Preset:
    damage: int
    bonus: Bonus
    speed: int
    rate: int


@dataclass(frozen=True)
class ThrowFigures:
    damage: int = 8
    held_damage: int = 14
    bonus: Bonus = field(default_factory=Bonus)
    unheld_penalty: int = 2


@dataclass(frozen=True)
class Options:
    """The defaults are those of release 0.1.0, which stored none. `HOUSE` has today's."""

    cheap_combat_specialties: bool = False  # ½ EXP, not 1
    hit_needs_a_success: bool = False
    fair_low: float = 2.6  # a fair move's expected damage per tick
    fair_high: float = 3.3
    quick: Preset = field(default=Preset(6, Bonus(1, 2), speed=4, rate=3))
    solid: Preset = field(default=Preset(9, Bonus(1, 2), speed=5, rate=2))
    heavy: Preset = field(default=Preset(14, Bonus(1, 1), speed=6, rate=1))
    throw: ThrowFigures = field(default_factory=ThrowFigures)
    mission_exp: float = 4  # in wholes or halves
    mission_coins: int = 25
    opposed_percent: int = 100  # of its Damage that an opposed attack deals; its Bonus is whole
    sudden_death: int = 0  # the tick from which a battle is made to end; 0 for never

    @property
    def presets(self) -> dict[str, Attack]:
        """Each preset in its Melee and its Ranged form, under keys such as "quick_melee"."""
        weights = {"quick": self.quick, "solid": self.solid, "heavy": self.heavy}
        return {
            f"{weight}_{ability}": Attack(
                f"{weight.title()} {ability.short_label}",
                ability,
                preset.damage,
                preset.bonus,
                preset.speed,
                preset.rate,
            )
            for weight, preset in weights.items()
            for ability in ATTACKING
        }


HOUSE = Options(opposed_percent=50, sudden_death=600)
