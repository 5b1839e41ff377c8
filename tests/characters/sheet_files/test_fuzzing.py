"""Sheets made from the reader's own vocabulary give a result or a refusal, never a crash."""

from hypothesis import given, settings
from hypothesis import strategies as st

from characters.rules.recipe_book import RECIPES
from characters.sheet_files.move_fields import Field
from characters.sheet_files.move_lines import effect_lines
from ssq_site.core.text_files import decode
from tests.characters.books import SHEETS
from tests.characters.sheet_files.custom_quester import EXPORT
from tests.characters.sheet_files.tampering import scraps, survives

SAMPLE_LINES = sorted(
    {line for path in SHEETS.glob("*.txt") for line in decode(path.read_bytes()).text.splitlines()}
)
EFFECT_LINES = [
    f"{label}: {value}"
    for recipe in RECIPES
    for effect in recipe.move.effects
    for label, value in effect_lines(effect)
]
LABELS = [
    *("Name", "HP", "H%", "EXP", "BP", "Coins", "Tokens", "Melee", "Will*", "Favored", "Moves"),
    *("Specialties", "Weapon", "Badges", "Items", "About", "B", "Up B", "Move 1", "Mushroom"),
    *map(str, Field),
]
VALUES = [
    *("", "0", "-1", "7", "2½", "1/2", "5/", "1,000", "1.5", ".5", "1 1/2", "٣", "²", "①", "1e9"),
    *("9" * 4100, "x3", "3 ×", "(2 uses left)", "(not worn)", "+1 per 0", "+1 per 2", "none"),
    *("Melee +1", "Will, target 0", "DV against fire attacks", "Heal", "İ", "ſpeed", '""', '" "'),
    *("spec: Engines", "(favored)", "Fan", "Fire Flower", "Tagged a and b.", "BEGIN SSQ DATA"),
]
labelled_lines = st.tuples(
    st.sampled_from(["", "", "- ", "    ", "\t", "1. ", "> ", "**"]),
    st.sampled_from(LABELS),
    st.sampled_from([": ", " ", " - ", "\t", "=", ""]),
    st.lists(st.sampled_from(VALUES) | scraps, max_size=2).map(" ".join),
).map("".join)
lines = labelled_lines | st.sampled_from(SAMPLE_LINES) | st.sampled_from(EFFECT_LINES)
SECTION_STARTS = ["", "Moves:\n- Jab", "Items:", "Badges:", "Specialties:", "Abilities:"]


@settings(max_examples=300)
@given(st.sampled_from(SECTION_STARTS), st.lists(lines, max_size=8))
def test_no_mix_of_lines_crashes_the_reader(section_start, sheet_lines):
    survives("\n".join(["Pip", "Defense: 3", section_start, *sheet_lines]).encode())


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, EXPORT.count("\n")), lines), min_size=1, max_size=3))
def test_no_edit_to_a_text_export_crashes_the_reader(edits):
    sheet_lines = EXPORT.split("\n")
    for index, line in edits:
        sheet_lines[index] = line
    survives("\n".join(sheet_lines).encode())
