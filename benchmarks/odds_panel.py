"""What the odds add to a turn's response: an attack, and the poll that redraws the panel."""

import os
import time
from statistics import mean
from tempfile import TemporaryDirectory
from uuid import uuid4

import django
from django.core.management import call_command

from ssq_site.hosting.starting import settle_memory

ATTACKS = 200  # with the odds, and as many without


def measure(name: str, *, is_scanned: bool, is_cold: bool = False) -> None:
    """Six Questers against four enemies. `is_cold` forgets every figure before each attack."""
    from django.urls import reverse

    from battles.live.onlookers import Onlooker
    from battles.log.models import Battle
    from battles.ticks.engine import commands, shapes
    from benchmarks.load import tables

    table = tables.seat(players=6)
    battle = table.battle
    clients = {member.user_id: tables.signed_in(member) for member in table.players}
    act, poll = reverse("battles:do", args=[battle.pk, "act"]), battle.get_absolute_url() + "poll/"
    spent: dict[bool, list[float]] = {True: [], False: []}
    while len(spent[False]) < ATTACKS:
        now = Onlooker(battle, table.gm)
        turn, fighter = now.state.turn, now.state.active
        foes = now.state.opponents_of(fighter)
        unscanned = [foe for foe in foes if is_scanned and not foe.scanned_by]
        if fighter.profile.is_enemy or turn.combo.actions:
            table.send(commands.MoveOn())
        elif unscanned:
            table.send(commands.Scan(unscanned[0].id, fighter=fighter.id, turn=turn.id))
        else:
            # Two attacks a turn, one of each kind, and each kind goes first in every other turn.
            client, first = clients[now.players[fighter.id]], len(spent[True]) % 2 == 0
            for shows_odds in (first, not first):
                Battle.objects.filter(pk=battle.pk).update(shows_odds=shows_odds)
                if is_cold:
                    shapes._shape.cache_clear()  # every other figure is kept by shape
                target = foes[len(spent[True]) % len(foes)].id
                sent = {"using": "normal", "targets": target, "fighter": fighter.id}
                started = time.process_time()
                client.post(act, sent | {"turn": turn.id, "key": uuid4()}, HTTP_HX_REQUEST="true")
                page = client.get(poll, {"version": battle.version}).content
                spent[shows_odds].append(time.process_time() - started)
                assert (b'class="odds' in page) == shows_odds
                battle.refresh_from_db()
    on, off = mean(spent[True]), mean(spent[False])
    print(f"{name}: {off * 1000:.1f} ms without, {on * 1000:.1f} ms with: {on / off - 1:+.0%}")


def main() -> None:
    with TemporaryDirectory(prefix="ssq-odds-") as folder:
        # Never the host's own data.
        os.environ.update(SSQ_DATA_DIR=folder, DATABASE_URL="", SSQ_DEMO="", SSQ_DEBUG="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "ssq_site.settings"
        django.setup()
        call_command("migrate", verbosity=0)
        call_command("collectstatic", verbosity=0, interactive=False)
        settle_memory()  # as the server does
        measure("Four unscanned enemies", is_scanned=False)
        measure("Four scanned enemies", is_scanned=True)
        measure("The same, with nothing cached", is_scanned=True, is_cold=True)


if __name__ == "__main__":
    main()
