"""A text export that was edited or damaged before its import."""

import base64
import zlib
from dataclasses import replace

import pytest

from characters.rules import limits
from characters.rules.dossier import Belonging
from characters.rules.moves import MoveIdea
from characters.sheet_files.text_export import write_text_export
from tests.characters.sheet_files.custom_quester import EXPORT, MOP, QUESTER, SOAK
from tests.characters.sheet_files.tampering import read


def read_edited(old, new):
    assert old in EXPORT
    return read(EXPORT.replace(old, new, 1).encode())


@pytest.mark.parametrize(("old", "new"), [("\n", "\r\n"), ("\n", " \n\n"), ("-----", "—")])
def test_it_survives_an_editor_or_a_chat(old, new):
    assert read(EXPORT.replace(old, new).encode()).dossier == QUESTER


def test_an_edited_line_counts_and_the_block_supplies_the_rest():
    reading = read_edited("Coins: 10", "Coins: 3")
    assert (reading.dossier, reading.warnings) == (replace(QUESTER, coins=3), [])


def test_an_edited_level_counts():
    assert "Hide 4" in [
        f"{ability.label} {level}"
        for ability, level in read_edited("Hide: 3", "Hide: 4").dossier.build.levels.items()
    ]


def test_an_edited_move_keeps_its_own_condition_and_its_waiting_change():
    slot = read_edited("A bucket.\n", "A pail.\n").dossier.moves[0]
    assert slot == replace(SOAK, idea=MoveIdea("Soak", "A pail."))
    slot = read_edited("Damage: 6", "Damage: 8").dossier.moves[0]
    assert (slot.numbers.attack.damage, slot.numbers.effects) == (8, SOAK.numbers.effects)
    assert slot.change == SOAK.change


def test_a_weapon_that_is_put_away_keeps_its_numbers():
    (weapon,) = read_edited("Weapon: Mop", "Spare weapons: Mop").dossier.gear
    assert weapon == Belonging(MOP, lineage="mop")


@pytest.mark.parametrize(
    ("old", "new", "expected_warning"),
    [
        ("Weapon: Mop", "Weapon: Broom", "Mop is not on the sheet, so its numbers are left out."),
        ("• Soak", "• Splash", "Soak is not on the sheet, so its waiting change is left out."),
    ],
)
def test_a_renamed_entry_warns_of_what_it_loses(old, new, expected_warning):
    assert expected_warning in read_edited(old, new).warnings


def test_lines_below_the_block_are_read():
    assert read(f"{EXPORT}\nAbout: A porter.".encode()).dossier.bio == "A porter."


def test_a_bio_may_hold_the_header_of_a_block():
    quester = replace(QUESTER, name="BEGIN SSQ DATA", bio="-----BEGIN SSQ DATA-----\nHello")
    assert read(write_text_export(quester).encode()).dossier == quester


def test_a_sheet_with_more_lines_than_may_be_typed_is_imported():
    quester = replace(QUESTER, bio="\n".join("a" * limits.SHEET_LINES))
    assert read(write_text_export(quester).encode()).dossier == quester


BOMB = base64.b64encode(zlib.compress(bytes(2 * limits.EXPORT_BYTES))).decode()


@pytest.mark.parametrize(
    "damaged",
    [EXPORT[:-100], EXPORT[:-100] + "é" + EXPORT[-100:], EXPORT.split("Keep this")[0] + BOMB],
    ids=["truncated", "edited", "oversized"],
)
def test_a_damaged_block_is_a_warning_and_the_lines_are_read(damaged):
    reading = read(damaged.encode())
    assert "the data block was not read" in reading.warnings[0]
    assert (reading.dossier.name, reading.dossier.portrait) == (QUESTER.name, None)
