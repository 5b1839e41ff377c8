from base64 import b64encode
from io import BytesIO
from itertools import chain, repeat
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from ssq_site.accounts.models import Tally
from ssq_site.hosting.backups import saving
from ssq_site.transfer import limits, seats
from ssq_site.transfer.archives import files
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.transfer.files import (
    altered,
    exported,
    live_in,
    outcome,
    row_counts,
    scratch_folders,
    setting,
)


def refusal(cast, content):
    """What the page says, once it is certain that nothing was made."""
    person = cast.outsider
    before = row_counts()
    Tally.objects.all().delete()  # the rate limit counts refused files too
    response = outcome(person, content)
    assert response.status_code == 200
    assert row_counts() == before
    assert scratch_folders() == []
    return text(response)


def second_campaign(parts):
    key = "00000000-0000-0000-0000-000000000002"
    parts["campaigns.campaign"].append(parts["campaigns.campaign"][0] | {"id": 9999, "key": key})


def forged_state(parts):
    parts["battles.battle"][0]["state_data"]["data"]["now"] = 99


FLAWS = [
    (setting("manifest", format=2, release="9.0"), "from a newer release (9.0)"),
    (lambda parts: parts["manifest"]["migrations"].append("shop.0099_x"), "from a newer release"),
    (lambda parts: parts["manifest"]["migrations"].remove("accounts.0001_initial"), "has gaps"),
    (setting("manifest", made_by=None), "one campaign, with its GM"),
    (second_campaign, "one campaign, with its GM"),
    (lambda parts: parts.update({"shop.till": []}), "no table called shop.till"),
    (setting("characters.quester", campaign_id=9999), "do not fit together"),
    (setting("characters.quester", name=None), "do not fit together"),
    (setting("characters.quester", id=10**30), "damaged"),
    (
        setting("characters.quester", name=7),
        "quester.jsonl cannot be read. “name” is 7, and must be text",
    ),
    (setting("characters.quester", cape="red"), "quester.jsonl has the unknown column “cape”"),
    (setting("characters.quester", name="x" * 81), "Its name is over 80 characters"),
    (setting("characters.quester", bio="a\0b"), "Its bio is not text"),
    (setting("characters.quester", stamps={"\0": 1}), "Its stamps is not text"),
    (setting("characters.quester", bio="x" * 2**22), "is over 4 MB"),
    (setting("accounts.user", 1, name=" "), "A person’s name"),
    (setting("characters.ledgerrow", coins=2**40), "Its coins is out of range"),
    (setting("characters.ledgerrow", coins=-999), "would have -9"),
    (setting("missions.calledtest", ability="cooking"), "Its ability is none of the choices"),
    (setting("characters.gear", design_data={"format": 1, "data": 3}), "It cannot be read"),
    (setting("characters.portrait", webp=b64encode(b"<svg/>").decode()), "A portrait is not"),
    (setting("battles.battle", game="chess"), "It cannot be read"),
    (forged_state, "Its stored state is not what its log adds up to"),
    (lambda parts: parts["battles.entry"].pop(1), "Its log should have entries 1 to 27"),
]


def test_a_flawed_file_is_refused_by_name(cast):
    live_in(cast)
    content = exported(cast)
    for change, words in FLAWS:
        assert words in refusal(cast, altered(content, change)), words


def test_a_missing_row_is_noticed(cast):
    content = altered(exported(cast), lambda parts: parts["battles.enemy"].pop(), recount=False)
    assert "battles.enemy should have" in refusal(cast, content)


def test_other_files_are_told_apart(cast):
    backup, other = BytesIO(), BytesIO()
    saving.dump(backup)
    with ZipFile(other, "w") as zipped:
        zipped.writestr("holiday.txt", "Sun")
    assert "backup of a whole site" in refusal(cast, backup.getvalue())
    assert "That file is empty" in refusal(cast, b"")
    for content in (b"Name: Brick", other.getvalue(), exported(cast)[:-100]):
        assert "not a Super Smash Quest campaign file" in refusal(cast, content)


def with_more(content, entries):
    file = BytesIO(content)
    with ZipFile(file, "a", ZIP_DEFLATED) as zipped:
        for name, data in entries.items():
            zipped.writestr(name, data)
    return file.getvalue()


def test_an_unpacking_bomb_is_refused_but_a_real_file_of_any_size_is_not(cast, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES_AT_ANY_RATIO", 0)
    content = exported(cast)
    bomb = with_more(content, {"padding": b"0" * 1000 * len(content)})
    assert "unpacks to over 200 times its size" in refusal(cast, bomb)
    assert outcome(cast.outsider, content).status_code == 302


def test_a_zip_of_countless_entries_is_not_opened(cast):
    content = with_more(exported(cast), {f"{number:01000}": "" for number in range(1100)})
    assert "not a Super Smash Quest campaign file" in refusal(cast, content)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_endless_empty_lines_are_not_read_to_their_end(cast):
    content = with_more(exported(cast), {"rooms.post.jsonl": "\n" * 2000})
    assert "rooms.post is mostly empty lines" in refusal(cast, content)


@pytest.mark.parametrize("looks_with_room", [0, 1, 4], ids=["at once", "queued", "midway"])
def test_a_full_disk_stops_it(cast, monkeypatch, looks_with_room):
    free = chain([2**40] * looks_with_room, repeat(2**20))
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=next(free)))
    assert "Ask its host to free at least" in refusal(cast, exported(cast))


def test_a_row_that_points_at_a_later_one_is_refused(cast):
    def undo_first(parts):
        undo = next(row for row in parts["battles.entry"] if row["undoes_id"])
        undo["id"] = 0

    live_in(cast)
    assert "points at a later one" in refusal(cast, altered(exported(cast), undo_first))


def test_a_failure_at_the_last_step_leaves_nothing(cast, monkeypatch):
    def fail(*args):
        raise seats.Refusal("Not today.")

    assert cast.quester
    monkeypatch.setattr(seats, "keep_for_everyone_but", fail)
    assert "Not today." in refusal(cast, exported(cast))


@pytest.mark.parametrize(
    ("change", "expected_message"),
    [
        (setting("manifest", format="one"), "“format” is “one”, and must be a whole number"),
        (setting("manifest", kind="mission"), "“kind” is “mission”, which is none of its choices"),
        (setting("manifest", made_at="today"), "“made_at” is “today”, which is not in the right"),
        (lambda parts: parts["manifest"].pop("migrations"), "needs the field “migrations”"),
    ],
)
def test_an_invalid_manifest_names_its_cause(cast, change, expected_message):
    assert expected_message in refusal(cast, altered(exported(cast), change))


def test_a_truncated_manifest_names_its_cause(cast):
    content = with_more(b"", {"manifest.json": '{"format": 1,'})
    assert "manifest.json is not valid JSON" in refusal(cast, content)


def test_a_log_row_with_too_many_values_is_refused_before_it_is_parsed(cast):
    Table(cast)
    change = setting("battles.entry", events_data=[0] * (files.ROW_VALUE_COUNT + 1))
    archive = files.Archive(BytesIO(altered(exported(cast), change)), files.Kind.CAMPAIGN)
    with pytest.raises(files.Damaged, match="has over 2,097,152 values"):
        list(archive.rows("battles.entry"))
