"""Bringing a campaign's options up to today's house values, around what its GM has changed."""

from dataclasses import fields, replace

from .options import HOUSE, Options, Preset
from .words import counted

EDITION = 3  # of today's house rules
_FAIR = ("fair_low", "fair_high")


def adopted(options: Options, house: Options = HOUSE) -> Options:
    """Figures that work together, such as a preset's, are kept or replaced together."""
    first = Options()
    groups = [_FAIR, *((field.name,) for field in fields(Options) if field.name not in _FAIR)]
    for group in groups:
        if all(getattr(options, name) == getattr(first, name) for name in group):
            options = replace(options, **{name: getattr(house, name) for name in group})
    return options


def facts(options: Options) -> dict[str, str]:
    throw, sudden_death = options.throw, options.sudden_death
    return {
        "A combat specialty": "½ EXP" if options.cheap_combat_specialties else "1 EXP",
        "A hit needs a success": "yes" if options.hit_needs_a_success else "no",
        "An opposed attack deals": f"{options.opposed_percent}% of its Damage",
        "Sudden death": f"from tick {sudden_death}" if sudden_death else "never",
        "A mission’s EXP": f"{options.mission_exp:g}",
        "A mission’s coins": str(options.mission_coins),
        "A fair move": f"{options.fair_low:g} to {options.fair_high:g} damage a tick",
        "Quick preset": _preset(options.quick),
        "Solid preset": _preset(options.solid),
        "Heavy preset": _preset(options.heavy),
        "Throw": f"{throw.damage} damage, or {throw.held_damage} if held, Bonus {throw.bonus}, "
        f"{counted(throw.unheld_penalty, 'die', 'dice')} lost if not held",
    }


def _preset(preset: Preset) -> str:
    return f"{preset.damage} damage, Bonus {preset.bonus}, Speed {preset.speed}, Rate {preset.rate}"
