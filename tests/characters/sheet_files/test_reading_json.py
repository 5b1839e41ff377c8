import json
from dataclasses import replace

import pytest

from characters.rules.catalogue import BADGES
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from characters.sheet_files import files
from characters.sheet_files.json_format import write_json
from tests.characters.books import FIRST_SHELVES, SHEETS
from tests.characters.sheet_files.tampering import strings_in

EXPORT = (SHEETS / "export-1.json").read_text(encoding="utf-8")


def read(old, new):
    assert old in EXPORT
    return files.read(EXPORT.replace(old, new, 1), FIRST_SHELVES)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "ask your host to upgrade"),
        ('"version": 1', '"version": "1"', "“version” is “1”, and must be a whole number"),
        ("ssq-quester", "recipe", "not a Quester’s export"),
        ('"version": 1,', '"version": 1', "Line 4: this JSON is damaged"),
        ('"version": 1,', '"version": 1, "version": 1,', 'gives "version" twice'),
        ('"coins": 35', '"coins": "many"', "“coins” is “many”, and must be a whole number"),
        ('"coins": 35', '"coins": -1', "coins can be from 0"),
        ('"exp": 3.5', '"exp": 3.3', "half points"),
        ('"per": 1', '"per": 0', "Bonus step of Haymaker can be from 1"),
        ('"dodge"', '"luck"', "a roll that does not exist"),
        ('"version": 1', '"version": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_export_names_the_cause(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        read(old, new)


def test_an_older_badge_becomes_the_campaigns_own_with_a_note():
    reading = files.read(EXPORT, Shelves.starting())
    assert reading.warnings == [
        "This campaign has its own version of Wall Jumper, and that one is used."
    ]
    assert BADGES[0].design in [belonging.design for belonging in reading.dossier.gear]


def test_a_key_that_is_not_understood_is_a_warning():
    assert read('"bio"', '"Bio"').warnings == ['"Bio", in quester, was not understood.']


@pytest.mark.parametrize(
    ("old", "new"), [('"coins": 35', '"coins": 35.0'), (EXPORT, f"```json\n{EXPORT}```")], ids=len
)
def test_an_export_that_went_through_another_tool_reads_the_same(old, new):
    assert read(old, new).dossier == read("", "").dossier


@pytest.mark.parametrize("bad", ["\x00", "\ud83d", "x" * 9000], ids=["NUL", "surrogate", "long"])
def test_no_string_anywhere_escapes_the_gate(bad):
    data = json.loads(write_json(replace(read("", "").dossier, portrait=None)))
    named = set()
    for holder, key, place in strings_in(data["quester"], "quester"):
        good, holder[key] = holder[key], bad
        with pytest.raises(Refusal) as refusal:
            files.read(json.dumps(data), Shelves.starting())
        named.add(str(refusal.value).partition(":")[0] == place and place)
        holder[key] = good
    assert {"quester.gear[0].design.description", "quester.moves[0].comment"} <= named
