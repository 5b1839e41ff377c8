"""Writing and then reading loses nothing, and no input crashes a reader."""

import json
import unicodedata
from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from characters.rules import arrival, review
from characters.rules.abilities import OTHERS, Ability, Specialty
from characters.rules.attacks import NORMAL_ATTACK, Trait
from characters.rules.catalogue import WARES
from characters.rules.creation import Build
from characters.rules.dossier import Belonging, Dossier
from characters.rules.gear import Kind
from characters.rules.moves import Move, MoveIdea, Slot
from characters.rules.sheet import Growth
from characters.rules.words import folded
from characters.sheet_files.json_format import write_json
from characters.sheet_files.text_export import write_text_export
from characters.sheet_files.text_writer import write_text
from tests.characters.books import BUILT, SHEETS
from tests.characters.sheet_files.tampering import ODD_VALUES, places, read, scraps, survives

EXPORT = (SHEETS / "export-1.json").read_text(encoding="utf-8")
CONDITIONAL_EFFECTS = next(
    ware.design.effects for ware in WARES if any(each.only.margin for each in ware.design.effects)
)
names = scraps.map(lambda s: " ".join(unicodedata.normalize("NFC", s)[:80].split())).filter(bool)
abilities = st.sampled_from(Ability)
specialties = st.lists(
    st.builds(Specialty, abilities, names), max_size=4, unique_by=lambda s: folded(str(s))
).map(tuple)
numbers = st.builds(
    Move,
    st.builds(
        replace,
        st.just(NORMAL_ATTACK),
        name=names,
        damage=st.integers(0, 999),
        traits=st.lists(st.sampled_from(Trait), unique=True).map(tuple),
        other=names,
    ),
    st.sampled_from([ware.design.effects for ware in WARES]),
)
prose = st.lists(scraps, max_size=3).map(
    lambda lines: unicodedata.normalize("NFC", "\n".join(lines)).replace("\r", "")
)
slots = st.builds(Slot, st.builds(MoveIdea, names, prose), st.none() | numbers)


@st.composite
def belongings(draw):
    design = draw(st.sampled_from(WARES)).design
    design = replace(design, name=draw(st.just(design.name) | names))
    pieces = 1 if design.kind is Kind.BADGE else draw(st.integers(1, 12))
    return Belonging(design, pieces, draw(st.integers(0, design.uses - 1)), draw(st.booleans()))


dossiers = st.builds(
    Dossier,
    names,
    st.builds(
        Build,
        *[st.integers(0, 30)] * 3,
        st.dictionaries(abilities, st.integers(1, 12)),
        st.lists(st.sampled_from(OTHERS), unique=True, max_size=6).map(tuple),
        specialties,
    ),
    st.integers(0, 10**6),
    st.integers(0, 10**6).map(lambda halves: halves / 2),
    st.integers(0, 50),
    st.builds(Growth, st.integers(-20, 99), st.integers(0, 9)),
    st.lists(st.just(Slot()) | slots, max_size=4).map(tuple),
    st.lists(belongings(), max_size=6, unique_by=lambda b: b.design.name).map(tuple),
    bio=prose,
    portrait=st.none() | st.binary(),
    form_portrait=st.none() | st.binary(),
).map(Dossier.within_bp)


def words(text):
    return [line.split() for line in text.strip().splitlines()]


def numbers_of(move):
    return replace(move.attack, name="", traits=set(move.attack.traits)), move.effects


def on_paper(dossier):
    sheet = dossier.sheet
    return (
        (dossier.name, dossier.coins, dossier.exp, dossier.tokens),
        (sheet.bare_hp.total, sheet.bp.total, sheet.weapon and sheet.weapon.name),
        ([sheet.level(ability) for ability in Ability], set(sheet.build.favored)),
        [str(specialty) for specialty in sheet.specialties],
        words(dossier.bio),
        [words(idea.description) for idea in dossier.ideas if idea.name],
        [slot.numbers and numbers_of(slot.numbers) for slot in dossier.moves if slot.idea.name],
        {slot: idea.name for slot, idea in enumerate(dossier.ideas) if idea.name},
        {(b.design.kind, b.design.name, b.pieces, b.spent, b.equipped) for b in dossier.gear},
    )


@given(dossiers)
def test_json_loses_nothing(dossier):
    assert read(write_json(dossier).encode()).dossier == dossier


@given(dossiers)
def test_a_text_export_loses_nothing(dossier):
    reading = read(write_text_export(dossier).encode())
    assert (reading.dossier, reading.warnings) == (dossier, [])


@settings(max_examples=50)
@given(dossiers)
@example(
    Dossier(
        "Pip",
        Build(),
        coins=0,
        exp=0,
        tokens=0,
        moves=(
            Slot(MoveIdea("Jab")),
            Slot(MoveIdea("Jab"), Move(NORMAL_ATTACK, CONDITIONAL_EFFECTS)),
        ),
    )
)
def test_an_edit_to_a_text_export_changes_nothing_else(dossier):
    edited = write_text_export(dossier).replace(f"\nCoins: {dossier.coins}\n", "\nCoins: 7\n", 1)
    merged = read(edited.encode()).dossier
    assert (merged.coins, set(merged.gear)) == (7, set(dossier.gear))
    assert [slot for slot in merged.moves if slot != Slot()] == [
        s for s in dossier.moves if s != Slot()
    ]
    assert replace(merged, coins=dossier.coins, gear=dossier.gear, moves=dossier.moves) == dossier


@settings(max_examples=150)
@given(dossiers)
def test_plain_text_loses_none_of_its_fields(dossier):
    reading = read(write_text(dossier).encode())
    assert on_paper(reading.dossier) == on_paper(dossier)
    assert (reading.warnings, reading.flaws) == ([], [])


@given(dossiers)
def test_a_veteran_keeps_its_numbers_on_a_build_within_the_starting_points(dossier):
    veteran = arrival.as_veteran(dossier)
    assert on_paper(veteran)[:3] == on_paper(dossier)[:3]
    assert set(veteran.sheet.specialties) == set(dossier.sheet.specialties)
    abouts = {note.about for note in review.problems("A name", veteran.build)}
    assert abouts <= {"favored", "combat"}


@given(st.binary() | st.text().map(str.encode))
def test_no_bytes_crash_the_reader(raw):
    survives(raw)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(BUILT)), st.integers(0, 9), scraps), max_size=4))
def test_no_damaged_sheet_crashes_the_reader(edits):
    text = BUILT
    for at, cut, scrap in edits:
        text = text[:at] + scrap + text[at + cut :]
    survives(text.encode())


@settings(max_examples=400)
@given(st.randoms(use_true_random=False))
def test_no_damaged_export_crashes_the_reader(dice):
    data = json.loads(EXPORT)
    for _ in range(dice.randint(1, 2)):
        holder, key = dice.choice(list(places(data)))
        holder[key] = dice.choice(ODD_VALUES)
    survives(json.dumps(data).encode())
