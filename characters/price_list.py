"""What the page for spending EXP shows: each price, and the number that it would change."""

from dataclasses import dataclass
from fractions import Fraction

from .models import Quester
from .rules.abilities import ATTACKING, Ability
from .rules.advancement import Advance, Stat, quote
from .rules.balance import DEFENCES, STANDARD_DICE, STANDARD_DV
from .rules.dice import Target
from .rules.odds import hit_chance, success_chance
from .rules.options import Options
from .rules.sheet import Sheet

STRONG_ATTACK = 8  # dice


@dataclass(frozen=True)
class Offer:
    wish: Stat | Ability
    title: str
    advance: Advance
    before: int
    after: int
    remark: str = ""
    chances: tuple[tuple[str, Fraction, Fraction], ...] = ()  # of what, before and after


def stat_offers(quester: Quester) -> list[Offer]:
    sheet, held = quester.sheet, quester.holdings.tokens
    hp, bp, token = (quote(sheet, stat, quester.campaign.options) for stat in Stat)
    tougher, roomier = hp.applied_to(sheet), bp.applied_to(sheet)
    threshold = f"H% goes from {sheet.threshold} to {tougher.threshold}."
    worn = f"Your badges use {sheet.bp_used}."
    return [
        Offer(Stat.HP, "HP", hp, sheet.hp.total, tougher.hp.total, threshold),
        Offer(Stat.BP, "BP", bp, sheet.bp.total, roomier.bp.total, worn),
        Offer(Stat.TOKEN, "Wario Tokens", token, held, held + token.tokens, "They buy badges."),
    ]


def level_offers(quester: Quester) -> dict[str, list[Offer]]:
    groups: dict[str, list[Offer]] = {"Combat": [], "Favored": [], "Other abilities": []}
    sheet, options = quester.sheet, quester.campaign.options
    for ability in Ability:
        advance = quote(sheet, ability, options)
        now, then = (_chances(s, ability, options) for s in (sheet, advance.applied_to(sheet)))
        chances = tuple((what, now[what], then[what]) for what in now)
        is_favored = ability in sheet.build.favored
        group = "Combat" if ability.is_combat else "Favored" if is_favored else "Other abilities"
        levels = sheet.level(ability), advance.level
        groups[group].append(Offer(ability, ability.label, advance, *levels, chances=chances))
    return groups


def _chances(sheet: Sheet, ability: Ability, options: Options) -> dict[str, Fraction]:
    """An easier and a harder use of an ability, so that a level shows at either end."""
    dice, needs = sheet.pool(ability).size, options.hit_needs_a_success
    if ability in ATTACKING:
        return {
            f"Hit DV {dv}": hit_chance(dice, dv, needs_a_success=needs)
            for dv in (DEFENCES["Low"], STANDARD_DV)
        }
    if ability is Ability.DEFENSE:
        return {
            f"Stop {attack} dice": 1 - hit_chance(attack, dice, needs_a_success=needs)
            for attack in (STANDARD_DICE, STRONG_ATTACK)
        }
    return {
        f"{target.label} test": success_chance(dice, target)
        for target in (Target.STANDARD, Target.CHALLENGING)
    }
