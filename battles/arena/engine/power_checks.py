"""Whether a power's parts fit together. A part that play would ignore is a mistake too."""

from collections.abc import Iterator

from .powers import ActionType, Power, Reach, Use

LONGEST_MELEE = 3

Problem = tuple[str, str]  # the part to change, and why


def problems(power: Power) -> list[Problem]:
    return [*_of_usage(power), *_of_area(power), *_of_attack(power), *_of_effect(power)]


def _of_usage(power: Power) -> Iterator[Problem]:
    if power.use is not Use.AT_WILL:
        return
    if power.action is ActionType.FREE and not power.points:
        yield "use", "A free action cannot be at will: it would never end."
    if power.uses > 1:
        yield "uses", "An at-will power never runs out. Make it encounter or daily, or clear this."


def _of_area(power: Power) -> Iterator[Problem]:
    if power.is_burst and not power.burst:
        yield "burst", "A burst needs a size."
    if power.burst and not power.is_burst:
        yield "burst", "Only a burst has a size. Choose Area burst or Close burst, or clear this."
    if power.is_melee and power.range > LONGEST_MELEE:
        yield "range", f"A melee power reaches at most {LONGEST_MELEE} squares."
    if power.reach in (Reach.CLOSE, Reach.SELF) and power.range > 1:
        yield "range", f"A {power.reach} power has no range. Choose another kind, or clear this."


def _of_attack(power: Power) -> Iterator[Problem]:
    if power.bonus and not power.defence:
        yield "bonus", "Choose what it is rolled against, or clear this."
    if power.damage_type and not (power.damage or power.ongoing):
        yield "damage_type", "Give the power some damage of this type, or clear this."
    for part in ("sneak", "half_on_miss"):
        if getattr(power, part) and not (power.damage and power.defence):
            yield part, "This needs both an attack roll and some damage."


def _of_effect(power: Power) -> Iterator[Problem]:
    moves = [squares for squares in (power.push, power.pull, power.slide) if squares]
    if len(moves) > 1:
        yield "push", "Choose one of push, pull and slide."
    harms = power.damage or power.conditions or power.ongoing or power.defence
    if power.is_helpful and (harms or moves):
        yield "whom", "A power for yourself or allies cannot also attack or move them."
