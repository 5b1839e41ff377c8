"""What every release wrote must open in this one. Never change the files to make these pass."""

import csv
import json
import lzma
from importlib.metadata import version
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management.base import OutputWrapper

from battles.missions.models import Part
from characters.services import importing
from ssq_site.campaigns.models import Campaign
from ssq_site.hosting.backups.startup import prepare_database
from tests.cast import Person, text
from tests.hosting.releases import RELEASES, facts
from tests.hosting.sites import Site, ssq
from tests.mission_files.parcels import Importer
from tests.transfer.files import altered, imported


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request, db):
    return request.param


def recorded(release):
    return json.loads((release / "facts.json").read_text())


def assert_it_opens_and_replays(campaign, release):
    found, expected = facts(campaign), recorded(release)  # a later release records more
    assert {name: found[name] for name in expected} == expected
    assert "Everything adds up" in ssq("verify")
    gm = Person(campaign.members.get(is_gm=True).user)
    pages = [gm.get("characters:sheet", quester.pk) for quester in campaign.questers.in_play()]
    for battle in campaign.battles.all():
        pages += [gm.get(f"battles:{page}", battle.pk) for page in ("live", "replay", "download")]
    assert {page.status_code for page in [gm.get("home:campaign", campaign.pk), *pages]} == {200}


def test_this_release_has_its_files():
    assert (RELEASES / version("ssq-site")).is_dir(), "Run scripts/make-release-fixtures."


def test_its_database(release, tmp_path):
    site = Site(tmp_path / "site")
    site.file.write_bytes(lzma.decompress((release / "ssq.sqlite3.xz").read_bytes()))
    with site.here():
        prepare_database(OutputWrapper(StringIO()))
        assert_it_opens_and_replays(Campaign.objects.get(), release)


@pytest.mark.slow
def test_its_backup(release, site):
    with site.here():
        ssq("restore", release / "backup.zip")
        assert_it_opens_and_replays(Campaign.objects.get(), release)


@pytest.mark.slow
def test_its_campaign_file(release, cast):
    campaign = imported(cast.gm, (release / "campaign.zip").read_bytes())
    assert_it_opens_and_replays(campaign, release)


@pytest.mark.parametrize("name", ["quester.json", "quester.txt"])
def test_its_sheets(release, cast, name):
    dossier = importing.read(cast.campaign, (release / name).read_text(encoding="utf-8")).dossier
    assert dossier.coins == recorded(release)["questers"][dossier.name]["coins"]


@pytest.mark.parametrize(
    "file", sorted(RELEASES.glob("*/mission.zip")), ids=lambda f: f.parent.name
)
def test_its_mission_file(file, cast):
    mission = Importer(cast.gm).bring_in(file.read_bytes())
    expected = recorded(file.parent)["missions"][mission.name]
    assert Part.objects.filter(scene__mission=mission).count() == expected["parts"]
    assert [battle.is_in_setup for battle in mission.battles.all()] == [True, True]


def test_its_catalogue(release, cast):
    file = SimpleUploadedFile("c.csv", (release / "catalogue.csv").read_bytes())
    page = cast.gm.post("shop:upload", cast.campaign.pk, file=file, follow=True)
    with (release / "catalogue.csv").open(encoding="utf-8-sig", newline="") as lines:
        names = {row["Name"] for row in csv.DictReader(lines)} - {""}
    preview = page.context["preview"]
    assert (preview.problems, preview.unchanged + len(preview.edits)) == ([], len(names))


@pytest.mark.slow
def test_portraits_that_the_first_release_left_behind_are_deleted(cast):
    def leave_behind(parts):
        (fought_with,) = parts["characters.portrait"]
        parts["characters.portrait"].append(fought_with | {"token": "replaced"})
        for quester in parts["characters.quester"]:
            quester["portrait_id"] = None

    file = altered((RELEASES / "0.1.0" / "campaign.zip").read_bytes(), leave_behind)
    campaign = imported(cast.gm, file)
    battle = campaign.battles.earliest("pk")
    assert campaign.portraits.get().pk in json.dumps(battle.state_data)


@pytest.mark.slow
def test_the_first_releases_missions_still_say_what_loot_they_paid(cast):
    campaign = imported(cast.gm, (RELEASES / "0.1.0" / "campaign.zip").read_bytes())
    page = cast.gm.get("missions:mission", campaign.missions.closed().get().pk)
    paid = [str(loot) for slip in page.context["payslips"] for loot in slip.loot]
    assert paid == ["2 × Green Shell"]


@pytest.mark.slow
def test_the_first_releases_tests_and_dice_log_still_read_and_its_mission_plays_on(cast):
    campaign = imported(cast.gm, (RELEASES / "0.1.0" / "campaign.zip").read_bytes())
    tests = text(cast.gm.get("missions:tests", campaign.pk))
    assert all(seen in tests for seen in (">Passed<", "Failed, 1 short", "Waiting for 2"))
    assert text(cast.gm.get("campaigns:dice_log", campaign.pk)).count('class="roll"') == 4
    assert not campaign.missions.planned().get().keeps_health
