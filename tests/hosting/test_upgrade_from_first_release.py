"""What release 0.1.0 stored wrongly is mended on the way up, and nothing else is lost."""

import json
import lzma
import sqlite3
from contextlib import closing, contextmanager
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.management.base import OutputWrapper

from characters.models import Gear, Quester
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.hosting.backups import shelf
from ssq_site.hosting.backups.startup import prepare_database
from tests.accounts.people import sign_in, signed_in_as
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import Person
from tests.factories import PASSWORD
from tests.hosting.releases import RELEASES
from tests.hosting.sites import Site, ssq

NAMES = ["D’Arcy", "D'Arcy", "O’Neil"]


def spoil(database):
    pk, design = database.execute("SELECT id, design_data FROM characters_gear").fetchone()
    design = json.loads(design)
    design["data"]["description"] = "a\0b\ud83dc 🦊"
    database.execute(
        "UPDATE characters_gear SET design_data=? WHERE id=?", [json.dumps(design), pk]
    )
    database.execute("UPDATE campaigns_campaign SET pitch=?", ["x\0y"])
    for name in NAMES:
        database.execute(
            "INSERT INTO accounts_user (name, folded_name, password, is_host, is_active, joined_at)"
            " VALUES (?, ?, ?, 0, 1, '2026-01-01')",
            [name, name.casefold(), make_password(PASSWORD)],
        )
    database.execute("UPDATE characters_quester SET share_token='shared' || id")
    database.execute("UPDATE characters_quester SET owner_id=last_insert_rowid() WHERE id=1")


@contextmanager
def upgraded(folder):
    site = Site(folder)
    site.file.write_bytes(lzma.decompress((RELEASES / "0.1.0" / "ssq.sqlite3.xz").read_bytes()))
    with closing(sqlite3.connect(site.file)) as database, database:
        spoil(database)
    with site.here():
        prepare_database(OutputWrapper(StringIO()))
        yield


def assert_it_is_mended():
    assert Gear.objects.earliest("pk").design.description == "a\ufffdb\ufffdc 🦊"
    assert Campaign.objects.get().pitch == "x\ufffdy"
    assert "Everything adds up" in ssq("verify")
    assert Member.objects.get(is_founder=True).is_gm
    # Only the link of the Quester whose player had left has stopped.
    assert [quester.pk for quester in Quester.objects.filter(share_token="")] == [1]


@pytest.mark.slow
def test_a_database_is_backed_up_and_mended_and_its_backup_restores(site, tmp_path):
    with upgraded(tmp_path / "old"):
        assert_it_is_mended()
        for typed, name in [*zip(NAMES, NAMES, strict=True), ("o'neil", "O’Neil")]:
            sign_in(person := Person(), typed)
            assert signed_in_as(person) == name
        (backup,) = shelf.listed(shelf.Occasion.UPGRADE)
    with site.here():
        ssq("restore", backup)
        assert_it_is_mended()


@pytest.mark.parametrize("is_prepared", [True, False])
def test_only_a_battle_that_is_still_prepared_has_its_lobby_made_secret(cast, is_prepared):
    table = Table(cast, fighter("Goomba", enemy=True), start=not is_prepared)
    for entry in table.battle.entries.all():
        for event in entry.events_data["data"]:
            event.pop("audience", None)
        entry.save()
    import_module("battles.migrations.0007_secret_lobbies").hide_lobbies(apps, None)
    assert ("Goomba joins" in table.log(cast.spectator)) is not is_prepared
    assert "Goomba joins" in table.log(cast.gm)
