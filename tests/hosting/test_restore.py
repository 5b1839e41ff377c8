import os
import stat
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from battles.log.models import Battle
from ssq_site.campaigns.models import Campaign, Webhook
from ssq_site.hosting.backups import restoring, shelf
from ssq_site.hosting.backups.shelf import Occasion
from ssq_site.hosting.backups.suspension import suspend_activity
from ssq_site.jobs.models import Job
from ssq_site.transfer.archives import schema
from tests.battles.ticks.table import Table
from tests.battles.waiting import time_passes
from tests.factories import CampaignFactory, fresh
from tests.hosting.sites import Site, every_row, next_release, ssq
from tests.transfer.files import altered, exported, imported, setting

pytestmark = pytest.mark.slow


def test_everything_comes_back_on_either_database(site, backup):
    suspend_activity()  # a restore's only change
    ssq("backup", backup)
    before = every_row()
    with site.here():
        printed = ssq("restore", backup)
        assert every_row() == before
        assert "Everything adds up" in ssq("verify")
        assert CampaignFactory().pk > before["campaigns.campaign"][-1]["id"]
    assert "Checking rows" in printed


def test_what_it_replaces_is_kept_and_can_be_restored(site, backup):
    with site.here():
        ssq("restore", backup)
        CampaignFactory(name="Since then")
        before = every_row()
        printed = ssq("restore", backup)
        assert [campaign.name for campaign in Campaign.objects.all()] == ["Subspace"]
        (kept,) = shelf.listed(Occasion.RESTORE)
        assert str(kept) in printed
        ssq("restore", kept)
        assert every_row() == before


def test_an_older_backup_is_loaded_as_it_was_and_then_migrated(site, backup):
    with site.here(), next_release():
        assert "Bringing it up to date" in ssq("restore", backup)
        assert (Campaign.objects.get().name, schema.applied()) == ("SUBSPACE", schema.latest())
    assert Campaign.objects.get().name == "Subspace"


def test_an_older_campaign_file_is_migrated_apart_from_the_site(cast):
    content = exported(cast)
    with next_release():
        assert imported(cast.gm, content).name == "SUBSPACE"
    assert Campaign.objects.get(pk=cast.campaign.pk).name == "Subspace"


def test_going_back_a_release_keeps_the_newer_database(site, backup):
    with site.here():
        with next_release():
            ssq("restore", backup)
        printed = ssq("restore", backup)
        assert (Campaign.objects.get().name, schema.applied()) == ("Subspace", schema.latest())
        assert "home_trophy" not in connection.introspection.table_names()
        if site.url:
            kept = printed.split("in the schema ")[1].split(".")[0]
            with connection.cursor() as cursor:
                cursor.execute(f"SELECT name FROM {kept}.campaigns_campaign")
                assert cursor.fetchall() == [("SUBSPACE",)]
        else:
            (kept,) = shelf.folder().glob("before-restore-*/ssq.sqlite3")
            assert b"SUBSPACE" in kept.read_bytes()


def test_a_ruined_database_is_kept_and_replaced(backup, tmp_path):
    site = Site(tmp_path / "site")
    site.file.write_bytes(b"Ruined" * 1000)
    with site.here():
        ssq("restore", backup)
        assert Campaign.objects.get().name == "Subspace"
        (kept,) = shelf.folder().glob("before-restore-*/ssq.sqlite3")
    assert kept.read_bytes() == b"Ruined" * 1000
    if os.name == "posix":
        assert stat.S_IMODE(site.file.stat().st_mode) == 0o600


def test_a_bad_file_is_refused_before_anything_is_touched(cast, site, backup):
    sound = backup.read_bytes()
    middle = sound.index(b"battles.entry.jsonl") + 200
    files = {
        "cut short": sound[:-50],
        "not a Super Smash Quest backup": b"",
        "battles.entry.jsonl cannot be read": sound[:middle] + b"\0\0\0" + sound[middle + 3 :],
        "one campaign, not a backup": exported(cast),
        "newer release": altered(
            sound, lambda p: p["manifest"]["migrations"].append("shop.0099_x")
        ),
        "has no table shop.sale": altered(sound, lambda parts: parts.pop("shop.sale")),
        "do not fit together": altered(sound, setting("characters.quester", owner_id=9999)),
    }
    with site.here():
        ssq("restore", backup)
        before = every_row()
        for words, content in files.items():
            backup.write_bytes(content)
            with pytest.raises(CommandError, match=words):
                ssq("restore", backup)
        with pytest.raises(CommandError, match="No such file"):
            ssq("restore", site.folder / "absent.zip")
        assert every_row() == before
        assert not shelf.folder().exists()


def test_no_flipped_byte_changes_what_is_read(backup):
    sound, random = backup.read_bytes(), Random(7)

    def read(content):
        backup.write_bytes(content)
        with backup.open("rb") as file:
            archive = restoring.Archive(file, restoring.Kind.BACKUP)
            return {label: list(archive.rows(label)) for label in archive.models}

    expected, refused = read(sound), 0
    for place in random.sample(range(len(sound)), 150):
        try:
            rows = read(sound[:place] + bytes([sound[place] ^ 0x10]) + sound[place + 1 :])
        except restoring.Refusal:
            refused += 1
        else:
            assert rows == expected
    assert refused > 75


def test_other_tables_in_a_shared_postgres_survive_and_a_failure_changes_nothing(site, backup):
    if not site.url:
        pytest.skip("needs PostgreSQL")
    with site.here(), connection.cursor() as cursor:
        cursor.execute("CREATE TABLE shop_window (id integer)")
        call_command("migrate", verbosity=0)
        ssq("restore", backup)
        assert "shop_window" in connection.introspection.table_names()
        before = every_row()
        # SQLite takes this name, so it fails only in the last step.
        overlong = altered(backup.read_bytes(), setting("characters.quester", name="x" * 81))
        backup.write_bytes(overlong)
        with pytest.raises(CommandError, match="too long"):
            ssq("restore", backup)
        assert every_row() == before


def test_a_restored_site_runs_no_timer_computer_or_notice_until_a_gm_resumes(cast, site, tmp_path):
    url = "http://127.0.0.1/hook"
    Webhook.objects.create(campaign=cast.campaign, url=url, topics=["turns"])
    timed, automatic, lobby = Table(cast), Table(cast, first="Goomba"), Table(cast, start=False)
    timed.post(cast.gm, "set_timer", seconds=30)
    automatic.post(cast.gm, "hand_over", fighters=automatic["Goomba"].id, is_computer="1")
    assert Job.objects.values("kind").distinct().count() == 3
    ssq("backup", tmp_path / "backup.zip")
    with site.here():
        printed = ssq("restore", tmp_path / "backup.zip")
        assert "Paused 2 battles" in printed
        assert "Paused Discord notices in 1 campaign" in printed
        assert not Job.objects.exists()
        assert [fresh(t.battle).is_paused for t in (timed, automatic, lobby)] == [True, True, False]
        assert "Restoring a backup pauses the battle." in timed.log(cast.spectator)
        timed.post(cast.gm, "pause", is_paused="false")
        assert [job.kind for job in Job.objects.all()] == ["time_out"]
        time_passes()
        assert "Time is up." in timed.log(cast.spectator)


def test_one_damaged_battle_does_not_prevent_a_restore(site, backup):
    Battle.objects.update(state_data={"format": 1, "data": "nonsense"})
    ssq("backup", backup)
    with site.here():
        assert "could not be paused. Run ssq verify." in ssq("restore", backup)
        assert Campaign.objects.get().name == "Subspace"
