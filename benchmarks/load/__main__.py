import os
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command


def main() -> None:
    parser = ArgumentParser("python -m benchmarks.load")
    choices = [
        "polls",
        "table",
        "room",
        "crowd",
        "slow",
        "long-log",
        "long-room",
        "years",
        "moving",
        "moves",
        "text",
    ]
    parser.add_argument("what", choices=choices)
    parser.add_argument("--battles", type=int, default=50, choices=range(1, 101), metavar="N")
    parser.add_argument("--workers", type=int, default=1, choices=range(1, 9), metavar="N")
    what, battles, workers = vars(parser.parse_args()).values()
    with TemporaryDirectory(prefix="ssq-load-") as folder:
        # Never the host's own data.
        os.environ.update(SSQ_DATA_DIR=folder, DATABASE_URL="", SSQ_DEMO="", SSQ_DEBUG="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.load.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", verbosity=0, interactive=False)
        # These need Django set up.
        from . import (
            game_night,
            largest_moves,
            long_log,
            long_room,
            moving,
            polls,
            slow,
            talk,
            worst_text,
            years,
        )

        if what == "polls":
            polls.run()
        elif what == "table":
            game_night.run(battles=1, players=6, spectators=5, act_every=1.3, workers=workers)
        elif what == "room":
            talk.run(players=6, spectators=5, post_every=1.3, workers=workers)
        elif what == "crowd":
            game_night.run(battles=battles, players=5, spectators=4, act_every=5, workers=workers)
        elif what == "slow":
            slow.run(workers)
        elif what == "long-log":
            long_log.run()
        elif what == "years":
            years.run()
        elif what == "moving":
            moving.run()
        elif what == "moves":
            largest_moves.run()
        elif what == "text":
            worst_text.run()
        else:
            long_room.run()


main()
