"""Duels among the starting builds: who wins, with what, and what a badge or a recipe is worth."""

from argparse import ArgumentParser
from collections import Counter
from itertools import combinations
from random import Random

from msgspec.structs import replace

from battles.ticks.engine import comparison
from battles.ticks.engine.duels import fight
from battles.ticks.engine.forecast import trial
from battles.ticks.engine.lineups import starter_profile
from characters.rules.abilities import Ability
from characters.rules.catalogue import BADGES
from characters.rules.health import Mode
from characters.rules.options import HOUSE
from characters.rules.recipe_book import RECIPES
from characters.rules.recipes import Recipe
from characters.rules.starters import STARTERS

PARTS = [*Mode, "badges", "recipes"]
# The build and the mode that each badge suits.
SUITS = {
    "Wall Jumper": ("sharpshooter", Mode.PERCENT),
    "Extra Jumper": ("sharpshooter", Mode.PERCENT),
    "Power Jumper": ("guardian", Mode.HP),
    "Peach Hover": ("brawler", Mode.HP),
    "Self Hurter": ("brawler", Mode.HP),
    "Grab Extender": ("guardian", Mode.HP),
    "Shell Defense": ("trickster", Mode.HP),
    "Kirby Float": ("sharpshooter", Mode.PERCENT),
    "Magic Wand": ("tinkerer", Mode.HP),
}


def league(mode: Mode, count: int, dice: Random) -> None:
    builds = {name: starter_profile(starter) for name, starter in STARTERS.items()}
    wins, defences, steps = Counter[str](), Counter[str](), []
    used = {name: Counter[str]() for name in builds}
    for pair in combinations(builds, 2):
        record = fight([[builds[name]] for name in pair], count, dice, mode)
        for name, won, moves in zip(pair, record.wins, record.moves, strict=True):
            wins[name] += won
            used[name].update(moves)
        defences.update(record.defences)
        steps.append(record.steps / count)
    opposed = defences["oppose"] / defences.total()
    print(f"{mode.label}: {opposed:.0%} opposed, {sum(steps) / len(steps):.0f} commands a duel")
    for name, moves in used.items():
        shares = ", ".join(f"{move} {n / moves.total():.0%}" for move, n in moves.most_common(7))
        print(f"  {name} wins {wins[name] / count / (len(builds) - 1):.0%}: {shares}")


def badges(count: int, dice: Random) -> None:
    for ware in BADGES:
        name, mode = SUITS[ware.design.name]
        bare = starter_profile(STARTERS[name], with_badges=False)
        record = fight([[replace(bare, badges=(ware.design,))], [bare]], count, dice, mode)
        print(f"{ware.design.name}, on the {name} in {mode.label}: {record.wins[0] / count:.0%}")


def tested(recipe: Recipe, count: int, dice: Random) -> list[comparison.Result]:
    """As Test it does, in place of the first move of the build that suits it."""
    move = recipe.made("Tested")
    shoots = move.attack.ability is Ability.RANGED or move.attack.delivery.answers
    build = starter_profile(STARTERS["sharpshooter" if shoots else "brawler"])
    build = replace(build, moves=(move.in_slot(1), *build.moves[1:]))
    preset = comparison.preset_for(build, move, HOUSE)
    setups = comparison.setups(build, 1, preset, HOUSE, dice)
    return comparison.results([[trial(each, dice) for _ in range(count // 2)] for each in setups])


def recipes(count: int, seed: int) -> None:
    """Each has its own dice, so that retuning one leaves the others' figures as they were."""
    for recipe in RECIPES:
        found = (f"{each.kind} {each.points:+}" for each in tested(recipe, count, Random(seed)))
        print(f"{recipe.name}: {', '.join(found)}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--count", type=int, default=200, help="duels for each pair of builds")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for part in given.parts:
        if part == "badges":
            badges(2 * given.count, Random(given.seed))
        elif part == "recipes":
            recipes(given.count, given.seed)
        else:
            league(Mode(part), given.count, Random(given.seed))


if __name__ == "__main__":
    main()
