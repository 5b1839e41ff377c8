import json
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils.module_loading import import_string

from battles.ticks.engine import duels
from battles.ticks.engine.fighters import Profile
from battles.ticks.engine.lineups import starter_profile
from battles.ticks.questers import profile_from
from characters.rules.health import Mode
from characters.rules.moves import Slot, Standing
from characters.rules.options import HOUSE
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from characters.rules.starters import STARTERS
from characters.rules.words import listed
from characters.sheet_files import files

# Each takes a count and dice, and gives at least `played`, `finished` and `seen`.
_SIMULATORS = {
    "battle": "battles.ticks.engine.simulation.simulate",
    "arena": "battles.arena.engine.simulation.simulate",
}


class Command(BaseCommand):
    help = "Play computer against computer, with no database, and print a summary as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=[*_SIMULATORS, "duel"])
        parser.add_argument(
            "fighters", nargs="*", help="for a duel, two: JSON sheets, or starting builds by name"
        )
        parser.add_argument("--count", type=int, default=100)
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--mode", choices=[mode.value for mode in Mode], help="for a duel")

    def handle(self, *args: Any, game: str, count: int, seed: int, **options: Any) -> None:
        fighters, mode = options["fighters"], options["mode"]
        if count < 1:
            raise CommandError("--count must be at least 1.")
        if game != "duel":
            if fighters or mode:
                raise CommandError("Only a duel takes fighters, or --mode.")
            summary = import_string(_SIMULATORS[game])(count, Random(seed))
        elif len(fighters) != 2:
            raise CommandError(
                "A duel takes two fighters, as in: ssq simulate duel brawler guardian"
            )
        else:
            teams = [[_profile(name)] for name in fighters]
            summary = duels.fight(teams, count, Random(seed), Mode(mode or Mode.HP)).summary
        self.stdout.write(json.dumps(summary, indent=2, sort_keys=True))


def _profile(name: str) -> Profile:
    if name in STARTERS:
        return starter_profile(STARTERS[name])
    try:
        with Path(name).open("rb") as file:
            dossier = files.read(files.text_of(file).text, Shelves.starting()).dossier
    except OSError as error:
        builds = listed(STARTERS)
        raise CommandError(f"{name}: {error.strerror}. The starting builds are {builds}.") from None
    except Refusal as refusal:
        raise CommandError(f"{name}: {refusal}") from None
    # No GM has seen it, so each move has the numbers that it asks for.
    slots = [
        Slot(
            slot.idea, slot.numbers or slot.idea.laid_over(None, HOUSE), standing=Standing.APPROVED
        )
        if slot.idea.name
        else slot
        for slot in dossier.moves
    ]
    return profile_from(dossier.name, replace(dossier, moves=tuple(slots)).up_to_date().sheet)
