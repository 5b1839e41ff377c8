"""How many dice a roll gets. A sheet, a print-out and a battle all ask here."""

from collections.abc import Iterable

from .abilities import Ability, Specialty, with_specialty
from .attacks import Attack
from .combos import Combo
from .dice import Pool
from .effects import Figure, Occasion, Sourced, adjusted
from .specialties import applying


def trained(
    pool: Pool,
    ability: Ability,
    specialty: Specialty | None,
    effects: Iterable[Sourced],
    *rolls: str,
) -> Pool:
    """With a specialty, and the effects on that ability or on those kinds of roll."""
    occasion = Occasion(rolls=(ability, *rolls))
    return adjusted(with_specialty(pool, specialty), Figure.DICE, effects, occasion)


def accuracy(
    attack: Attack,
    level: int,
    specialties: Iterable[Specialty],
    effects: Iterable[Sourced],
    combo: Combo,
    *rolls: str,
) -> Pool:
    pool = combo.next_pool(Pool.of(attack.ability.label, level), attack)
    return trained(pool, attack.ability, applying(specialties, attack), effects, *rolls)
