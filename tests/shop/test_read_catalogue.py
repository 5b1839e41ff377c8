import csv
import io
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.rules.abilities import ATTACKING
from characters.rules.actions import USE_ITEM
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.catalogue import WARES, Ware
from characters.rules.effects import KINDS, ROLLS, Effect, Instant, When, Whom
from characters.rules.gear import Design, Kind
from characters.rules.refusal import Refusal
from characters.rules.words import folded
from shop.spreadsheet.cells import write
from shop.spreadsheet.reading import ParsedCatalogue
from tests.cases import CASES
from tests.factories import AWKWARD_NAMES
from tests.shop.spreadsheets import CLEAN, ODD_CELLS, TABLE, reading, saved


def test_a_delay_is_for_the_target_unless_the_file_says_otherwise():
    rows = "Kind,Name,Accuracy,Damage,Effect,Amount,On whom\n"
    rows += "item,Glue,Ranged,1,delay,2,\nitem,Anvil,Melee,9,delay,2,user\nitem,Tea,,,heal,2,\n"
    whom = [ware.design.effects[0].whom for ware in reading(rows.encode()).wares]
    assert whom == [Whom.TARGET, Whom.SELF, Whom.SELF]


def test_a_clean_file():
    feet, puff, pitfall, rod = reading(CLEAN.encode()).wares
    assert (feet.design.tokens, feet.design.bp) == (3, 2)
    assert feet.design.sentences == [
        "You get +1 die on Athletics and dodging.",
        "You gain the attack Heel Drop (Melee, 6 damage, +1 per 2, Speed 4, Rate 2).",
    ]
    assert (puff.design.name, puff.coins, puff.stock, puff.faces) == ("Poké Puff", 1200, 5, (1, 2))
    assert puff.design.sentences == ["You heal 15.", "2 uses.", 'Sweet; a bit "sticky", too']
    assert pitfall.hidden
    assert pitfall.design.attack.traits == (Trait.UNBLOCKABLE, Trait.HOMING)
    assert (rod.design.attack.accuracy, rod.design.attack.damage) == ("Melee −1", 12)


@pytest.mark.parametrize(
    ("delimiter", "cell", "expected_coins"),
    [
        (",", "1,200", 1200),
        (",", "1,000", 1000),
        (",", "12,000.00", 12000),
        (",", "1.200", 1200),
        (";", "1.000", 1000),
        (";", "1.200,00", 1200),
        (";", "1\u202f200", 1200),
        (";", "1’200", 1200),
        ("\t", "1,000", 1000),
    ],
)
def test_a_number_may_have_thousands_separators(delimiter, cell, expected_coins):
    table = [[cell if value == "1200" else value for value in row] for row in TABLE]
    wares = reading(saved(table, delimiter=delimiter).encode()).wares
    assert [ware.coins for ware in wares if ware.design.name == "Poké Puff"] == [expected_coins]


def test_the_manuals_example():
    manual = (CASES.parents[1] / "docs" / "file-formats.md").read_text("utf-8")
    feet, syrup, rod = reading(manual.split("```csv")[1].split("```")[0].encode()).wares
    assert feet.design.sentences[1] == "You get −10 maximum HP."
    assert (syrup.design.sentences, rod.coins) == (["You heal 30."], 30)


SAVED_AS = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "Unicode text": saved(TABLE, delimiter="\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "semicolons": saved(TABLE, delimiter=";").encode(),
    "a separator hint": ("sep=;\n" + saved(TABLE, delimiter=";")).encode(),
    "everything quoted": saved(TABLE, quoting=csv.QUOTE_ALL).encode(),
    "title rows": saved([["Our shop, by name"], [], *TABLE]).encode(),
    "blank rows and columns": saved([["", *r, ""] for r in [*TABLE, [""] * 27]]).encode(),
    "padding": saved([[f" {cell}\xa0" for cell in row] for row in TABLE]).encode(),
    "columns in another order": saved([row[::-1] for row in TABLE]).encode(),
    "capital headings": saved([[cell.upper() for cell in TABLE[0]], *TABLE[1:]]).encode(),
    "capital choices": CLEAN.replace("item,", "ITEM,").replace("on hit", "On Hit").encode(),
    "decimals": CLEAN.replace(",30,", ",30.00,").replace(",15,", ',"15,0",').encode(),
    "TRUE and a real minus": CLEAN.replace("yes", "TRUE").replace("-1", "−1").encode(),
    "a range of faces": CLEAN.replace("1 2", "1–2").encode(),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_saved_file_reads_like_the_clean_one(how):
    assert SAVED_AS[how] != CLEAN.encode()
    assert reading(SAVED_AS[how]) == reading(CLEAN.encode())


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("1200", "12.000", "Row 4: Coins is “12.000”. That can be read in two ways."),
        ("1200", '"1,20"', "Row 4: Coins is “1,20”. Enter a whole number"),
        ("1200", '"1,200.50"', "Row 4: Coins is “1,200.50”. Enter a whole number"),
        ("1200", '"1,200,00"', "Row 4: Coins is “1,200,00”. Enter a whole number"),
        ("1200", "12.5", "Row 4: Coins is “12.5”. Enter a whole number from 0 to 99,999."),
        ("1 2", "01-Feb", "Row 4: d10 is “01-Feb”. List faces from 1 to 10"),
        ("1 2", "1 10", "Row 5: Poké Puff already has face 10 of the d10."),
        ("weapon,", "sword,", "Row 6: Kind is “sword”. Choose from: badge, item, weapon."),
        ("Pitfall", "star rod", "Row 6: Name is “Star Rod”. Row 5 has that name too."),
        ("Star Rod", "", "Row 6: Name is empty. Every row needs a name."),
        ("Star Rod", "x" * 81, "Keep this to 80 characters: it has 81."),
        (
            "effect,Quick Feet",
            "effect,Quick",
            "No badge, item or weapon in the file has that name.",
        ),
        ("Feet,,3", "Feet,9,3", "Row 2: Coins is “9”. A badge is sold for Tokens."),
        ("15,on use", "15,always", "Row 4: An item works when it is used or when it hits"),
        ("heal,15", ",15", "Row 4: Amount is “15”. That needs an Effect beside it."),
        ("0,1,4,3", "0,1,2,3", "Row 5: Speed is “2”. Using an item is always Speed 4."),
        ("up dark rooms,", "up, dark, rooms", "Row 6: It has more cells than there are headings."),
        ("Lights", '"Lights', "Near row 6, a quotation mark is never closed"),
        ("Tokens", "coins", "Row 1 has two columns called Coins."),
        ("Kind,Name", "Kind,Title", "That file has no row of headings"),
    ],
)
def test_a_mistake_is_named_with_its_row(old, new, why):
    (problem,) = reading(CLEAN.replace(old, new, 1).encode()).problems
    assert why in problem


def lines(least=0):
    """Text as the editor's fields leave it."""
    letters = st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from("=+-@';,\"\t ")
    texts = st.text(letters, max_size=12) | st.sampled_from(AWKWARD_NAMES)
    tidy = texts.map(lambda text: " ".join(unicodedata.normalize("NFC", text).split()))
    return tidy.filter(lambda text: len(text) >= least)


def attacks(name):
    return st.builds(
        Attack,
        name,
        st.sampled_from(ATTACKING),
        st.integers(0, 999),
        st.builds(Bonus, st.integers(0, 999), st.integers(1, 100)),
        st.integers(1, 30),
        st.integers(0, 9),
        st.integers(-20, 20),
        st.sets(st.sampled_from(Trait)).map(lambda some: tuple(t for t in Trait if t in some)),
        lines(),
    )


@st.composite
def effects(draw):
    kind, when = draw(st.sampled_from([*KINDS.values()])), draw(st.sampled_from(When))
    rolls = st.lists(st.sampled_from(list(ROLLS)), min_size=1, max_size=4, unique=True)
    return Effect(
        kind.key,
        draw(st.integers(-999, 999)) if kind.has_amount else 0,
        when,
        draw(st.sampled_from(Whom)),
        tuple(draw(rolls)) if kind.has_rolls else (),
        0 if isinstance(kind, Instant) or when is When.ALWAYS else draw(st.integers(1, 99)),
        draw(attacks(lines(1))) if kind.has_attack else None,
        text=draw(lines(1)) if kind.text_label else "",
    )


@st.composite
def wares(draw):
    kind, name = draw(st.sampled_from(Kind)), draw(lines(1))
    design, attack = Design(kind, name, description=draw(lines())), draw(attacks(st.just(name)))
    if kind is Kind.BADGE:
        design = replace(design, tokens=draw(st.integers(0, 999)), bp=draw(st.integers(0, 999)))
    elif kind is Kind.WEAPON:
        design = replace(design, attack=attack)
    else:
        thrown = st.sampled_from([None, replace(attack, speed=USE_ITEM.speed, rate=USE_ITEM.rate)])
        design = replace(design, attack=draw(thrown), uses=draw(st.integers(1, 99)))
    can = kind.can(attacks=bool(design.attack))
    legal = [e for e in draw(st.lists(effects(), max_size=6)) if not e.objection(**can)]
    return Ware(
        replace(design, effects=tuple(legal)),
        None if kind is Kind.BADGE else draw(st.none() | st.integers(0, 99_999)),
        stock=draw(st.none() | st.integers(0, 9_999)),
        hidden=draw(st.booleans()),
        retired=draw(st.booleans()),
    )


catalogues = st.lists(wares(), min_size=1, max_size=4, unique_by=lambda w: folded(w.design.name))


def test_the_starting_catalogue_comes_back_whole():
    assert reading(write(WARES)) == ParsedCatalogue(list(WARES))


@given(catalogues)
def test_writing_then_reading_loses_nothing(catalogue):
    assert reading(write(catalogue)) == ParsedCatalogue(catalogue)


@given(catalogues, st.sampled_from(",;"))
def test_no_exported_cell_is_a_formula(catalogue, separator):
    for row in csv.reader(io.StringIO(write(catalogue).decode("utf-8-sig")), delimiter=separator):
        for cell in row:
            assert not cell.startswith(("=", "+", "-", "@")) or cell[1:].isdigit()


CELL_CHANGES = st.tuples(
    st.integers(0, len(TABLE) - 1), st.integers(0, len(TABLE[0]) - 1), ODD_CELLS
)


@st.composite
def damaged_files(draw):
    table = [list(row) for row in TABLE]
    for row, column, cell in draw(st.lists(CELL_CHANGES, max_size=8)):
        table[row][column] = cell
    raw = "\n".join(",".join(f'"{cell}"' for cell in row) for row in table).encode()
    cut = draw(st.integers(0, len(raw)))
    return draw(st.sampled_from([raw, raw[:cut], raw[:cut] + draw(st.binary()) + raw[cut:]]))


@settings(max_examples=300)
@given(st.binary() | damaged_files())
def test_any_file_gives_wares_that_can_be_described_or_says_why_not(raw):
    try:
        found = reading(raw, WARES)
    except Refusal as refusal:
        found = ParsedCatalogue(problems=[str(refusal)])
    assert found.wares or found.problems
    assert all(all(ware.design.sentences) for ware in found.wares)


TRIO = """Kind,Name,Tokens,BP,Effect,Amount,Rolls
badge,Trio,1,1,dice,1,dodging
effect,Trio,,,max hp,5,
effect,Trio,,,dice,2,blocking
"""
DODGE, HP, BLOCK = "dice 1 dodge", "max_hp 5", "dice 2 block"


@pytest.mark.parametrize(
    ("rows", "effects"),
    [
        ("badge,Trio,dice,1,dodging", [DODGE, HP, BLOCK]),
        ("badge,Trio,,,", [DODGE, HP, BLOCK]),
        ("badge,Trio,dice,3,dodging", ["dice 3 dodge", HP, BLOCK]),
        ("badge,Trio,damage dealt,3,", ["damage_dealt 3", HP, BLOCK]),
        ("badge,Trio,dice,1,dodging|effect,Trio,dice,4,blocking", [DODGE, HP, "dice 4 block"]),
        ("effect,Trio,max hp,9,", [DODGE, "max_hp 9", BLOCK]),
        ("effect,Trio,damage dealt,3,", [DODGE, HP, BLOCK, "damage_dealt 3"]),
        (
            "badge,Trio,dice,1,dodging|effect,Trio,damage dealt,3,|effect,Trio,dice,2,blocking",
            [DODGE, "damage_dealt 3", BLOCK],
        ),
        (
            "badge,Trio,dice,1,dodging|effect,Trio,None,5,|effect,Trio,dice,2,blocking",
            [DODGE, BLOCK],
        ),
        ("badge,Trio,none,1,dodging|effect,Trio,max hp,5,", [HP]),
        ("badge,Trio,none,,", []),
    ],
)
def test_an_effect_stays_until_the_file_changes_it_or_says_none(rows, effects):
    file = "Kind,Name,Effect,Amount,Rolls\n" + rows.replace("|", "\n")
    wares = reading(TRIO.encode()).wares
    for _ in range(2):
        wares = reading(file.encode(), wares).wares
        found = [" ".join([e.does, str(e.amount), *e.rolls]) for e in wares[0].design.effects]
        assert found == effects


@pytest.mark.parametrize("file", ["Name,Amount\nTrio,3", "Name,Effect,Amount\nTrio,dice,3"])
def test_an_effects_columns_that_are_left_out_stay(file):
    (trio,) = known = reading(TRIO.encode()).wares
    first, *rest = trio.design.effects
    (changed,) = reading(file.encode(), known).wares
    assert changed.design.effects == (replace(first, amount=3), *rest)


@given(catalogues, st.randoms(use_true_random=False))
def test_leaving_out_any_of_an_exports_effect_rows_changes_nothing(catalogue, random):
    table = csv.reader(io.StringIO(write(catalogue).decode("utf-8-sig")))
    kept = [row for row in table if row[0] != "effect" or random.random() < 0.5]
    assert reading(saved(kept).encode(), catalogue).wares == catalogue


def test_a_name_in_other_letters_does_not_rename():
    (fan,) = reading(b"name;coins\nfan;11", WARES).wares
    assert (fan.design.name, fan.design.attack.name, fan.coins) == ("Fan", "Fan", 11)


def test_a_misspelt_name_is_pointed_out_with_the_near_one():
    (problem,) = reading(b"Name,Coins\nMushrom,3", WARES).problems
    assert "“Mushrom”. Nothing in the catalogue has that name. Did you mean Mushroom?" in problem
    added = reading(b"Kind,Name\nitem,Mushrom\nitem,Tea", WARES)
    assert added.warnings == ["Row 2 adds “Mushrom”. Did you mean Mushroom?"]


def test_a_code_fence_around_the_table_is_ignored():
    assert reading(f"```csv\n{CLEAN}```\n".encode()) == reading(CLEAN.encode())
