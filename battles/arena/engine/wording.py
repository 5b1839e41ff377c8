"""A power in words, from its parts."""

from collections.abc import Iterator
from itertools import zip_longest

from characters.rules.words import counted, listed, signed

from .dungeoneers import MOST_POWERS, Sheet
from .powers import Condition, Defence, Power, Reach, Until, Use, Whom


def usage(power: Power) -> str:
    """For example: "Standard, encounter ×2"."""
    times = f" ×{power.uses}" if power.uses > 1 and power.use is not Use.AT_WILL else ""
    points = f", {counted(power.points, 'power point')}" if power.points else ""
    return f"{power.action.capitalize()}, {power.use}{times}{points}"


def area(power: Power) -> str:
    whom = "" if power.whom is Whom.ENEMIES and not power.is_burst else f" ({power.whom})"
    return {
        Reach.MELEE: f"Melee{f' {power.range}' if power.range > 1 else ''}{whom}",
        Reach.RANGED: f"Range {power.range}{whom}",
        Reach.CLOSE: f"Close burst {power.burst}{whom}",
        Reach.AREA: f"Burst {power.burst} within {power.range}{whom}",
        Reach.SELF: "Personal",
    }[power.reach]


def effect(power: Power) -> str:
    """For example: "+7 vs AC: 1d8+4, push 1"."""
    roll = f"{signed(power.bonus)} vs {power.defence}: " if power.defence else ""
    return roll + (", ".join(_parts(power)) or "as described")


def sentence(power: Power) -> str:
    """Its area and its effect."""
    what = effect(power)
    return f"{area(power)}. {what[0].upper()}{what[1:]}."


def summary(power: Power) -> str:
    return f"{usage(power)}. {sentence(power)}"


def _parts(power: Power) -> Iterator[str]:
    if power.damage:
        yield f"{power.damage} {power.damage_type}".strip()
    if power.sneak:
        yield f"+{power.sneak} with combat advantage"
    if power.half_on_miss:
        yield "half on a miss"
    for name, squares in (("push", power.push), ("pull", power.pull), ("slide", power.slide)):
        if squares:
            yield f"{name} {squares}{' even on a miss' if power.pushes_on_miss else ''}"
    if power.escalates:
        yield "the push of Escalating Returns"
    if Condition.PRONE in power.conditions:
        yield "prone"
    if lasting := [c for c in power.conditions if c is not Condition.PRONE]:
        yield f"{listed(lasting)} ({power.until})"
    if power.ongoing:
        yield f"ongoing {power.ongoing} {power.damage_type}".strip() + f" ({Until.SAVE})"
    if boons := list(_boons(power)):
        is_for_targets = power.is_helpful or power.boosts_any_creature
        yield f"{'' if is_for_targets else 'you gain '}{listed(boons)}"
    for name, squares in (("shift", power.shift), ("teleport", power.teleport)):
        if squares:
            yield f"you may {name} {squares}"


def _boons(power: Power) -> Iterator[str]:
    if power.surge:
        yield f"a healing surge{f' + {power.heal}' if power.heal else ''}"
    elif power.heal:
        yield f"{power.heal} HP"
    if power.temp_hp:
        yield f"{power.temp_hp} temporary HP"
    lasting = [f"resist {power.resist}"] if power.resist else []
    if power.guard:
        lasting.append(f"{signed(power.guard)} to defenses")
    if power.anchors:
        lasting.append("no forced movement")
    if lasting:
        yield f"{listed(lasting)} ({power.until})"


def facts(sheet: Sheet) -> dict[str, str]:
    """A whole sheet, for comparing one version with another."""
    numbers = {
        "Name": sheet.name,
        "Role": sheet.role,
        "HP": sheet.hp,
        "Surges": sheet.surges,
        **{defence.value: sheet.defence(defence) for defence in Defence},
        "Speed": sheet.speed,
        "Initiative": signed(sheet.initiative),
        "Power points": sheet.points,
        "Notes": sheet.text or "none",
        "Basic attack": effect(sheet.basic),
    }
    powers = [f"{power.name}: {summary(power)} {power.text}".strip() for power in sheet.powers]
    slots = zip_longest(range(1, MOST_POWERS + 1), powers, fillvalue="none")
    return {name: str(value) for name, value in numbers.items()} | {
        f"Power {number}": str(words) for number, words in slots
    }
