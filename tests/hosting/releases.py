"""Each release's files, and how `scripts/make-release-fixtures` makes them from the demo."""

import json
import lzma
import shutil
from importlib.metadata import version
from io import BytesIO
from random import Random

from django.conf import settings
from django.db import connection
from PIL import Image

from battles.live.onlookers import Onlooker
from battles.live.submitting import submit
from battles.log import history, undoing
from battles.missions.models import Part
from battles.rooms.models import Post
from battles.ticks import questers
from battles.ticks.engine import commands
from battles.ticks.game import TickGame
from characters.services import portraits
from ssq_site.hosting import demo
from tests.cases import CASES
from tests.cast import Person
from tests.factories import fresh, sender
from tests.hosting.sites import ssq
from tests.mission_files.parcels import introduced

RELEASES = CASES / "releases"


def facts(campaign):
    """What no later release may read differently."""
    return {
        "questers": {
            quester.name: {
                "hp": int(quester.sheet.hp.total),
                "coins": quester.holdings.coins,
                "exp": str(quester.holdings.exp),
                "tokens": quester.holdings.tokens,
                "gear": {held.design.name: held.uses for held in quester.holdings.gear.values()},
                "moves": [move.name for move in quester.moves_in_play],
                "portrait_bytes": len(quester.portrait.webp) if quester.portrait else 0,
            }
            for quester in campaign.questers.in_play().with_sheets()
        },
        "battles": [
            [battle.name, battle.game, battle.entries.filter(is_move=True).count(), battle.result]
            for battle in campaign.battles.order_by("pk")
        ],
        "missions": {
            mission.name: {
                "parts": Part.objects.filter(scene__mission=mission).count(),
                "posts": Post.objects.filter(room__mission=mission).count(),
            }
            for mission in campaign.missions.all()
        },
    }


def make():
    campaign = demo.set_up()
    gm = campaign.members.get(is_gm=True)
    quester = _add_what_the_demo_lacks(gm)
    person = Person(gm.user, gm)
    mission = introduced(person)
    folder = RELEASES / version("ssq-site")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "facts.json").write_text(json.dumps(facts(campaign), indent=1) + "\n")
    for name, route, pk in [
        ("campaign.zip", "transfer:export", campaign.pk),
        ("catalogue.csv", "shop:export", campaign.pk),
        ("mission.zip", "mission_files:export", mission.pk),
        ("quester.json", "characters:export_json", quester.pk),
        ("quester.txt", "characters:export_text", quester.pk),
    ]:
        response = person.get(route, pk)
        assert response.status_code == 200, route
        (folder / name).write_bytes(response.getvalue())
    person.client.logout()
    ssq("verify")
    ssq("backup", folder / "backup.zip")
    copy = settings.DATA_DIR / "copy.sqlite3"
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(copy)])
    (folder / "ssq.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))
    print(f"Wrote {folder}")


def _add_what_the_demo_lacks(gm):
    """A portrait, a used item and an undo."""
    battle = gm.campaign.battles.filter(game=TickGame.key).order_by("pk").first()

    def send(command):
        submit(Onlooker(fresh(battle), gm), command, sender(), Random(1))

    state = Onlooker(battle, gm).state
    fighter, quester = state.active, gm.campaign.questers.get(pk=state.active.profile.quester_id)
    picture = BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "PNG")
    portraits.set_portrait(quester, portraits.encode(picture, 1))
    send(commands.Refresh(questers.fresh_profiles(state), state.options))
    send(commands.Hurt(30, fighter=fighter.id))
    mushroom = gm.campaign.gear.get(origin="Mushroom")
    eat = commands.Act(f"item:{mushroom.pk}", fighter=fighter.id, turn=state.turn.id)
    send(eat)
    undoing.undo(battle, sender(), number=history.last_move(fresh(battle)).number)
    send(eat)
    return quester
