"""Gear with an aim, limits and conditions, in the catalogue file."""

import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.rules.actions import USE_ITEM
from characters.rules.catalogue import WARES, Ware
from characters.rules.conditions import FROZEN, POISONED
from characters.rules.effects import Effect, When, Whom
from characters.rules.gear import Design, Kind
from characters.rules.provisos import Proviso
from characters.rules.recipe_book import RECIPES
from characters.services import kit
from shop.spreadsheet.cells import Column, write
from shop.spreadsheet.reading import ParsedCatalogue
from tests import parts
from tests.cases import CASES
from tests.cast import text
from tests.shop.shopper import shelf
from tests.shop.spreadsheets import ODD_CELLS, TABLE, reading, saved
from tests.shop.uploads import confirm, exported, row_of, send, upload, wares

seeded = settings(derandomize=True, max_examples=60)
FIRST_COLUMNS = TABLE[0]  # all that release 0.1.0 had
WEAPONS = [Ware(Design(Kind.WEAPON, r.name, r.move.effects, r.move.attack)) for r in RECIPES]
OWN = """\
Kind,Name,Accuracy,Damage,Speed,Rate,Tags,Rest,Effect,Amount,When,Only if,Condition,Part of,Icon,Turns
weapon,Hose,Ranged,4,5,2,water,1,give condition,,,margin 2,Wet,,,
condition,Hose,,,,,,,,,,,Wet,,drop,2
effect,Hose,,,,,,,speed,1,,,,Wet,,
effect,Hose,,,,,,,damage taken,3,,tag energy,,Wet,,
"""  # noqa: E501


def table_of(catalogue):
    return list(csv.reader(io.StringIO(write(catalogue).decode("utf-8-sig"))))


def in_first_columns(catalogue):
    """As a file from before conditions: without their rows, or the newer columns."""
    rows = csv.DictReader(io.StringIO(write(catalogue).decode("utf-8-sig")))
    kept = [row for row in rows if row["Kind"] != "condition" and not row["Part of"]]
    return saved([FIRST_COLUMNS, *([row[c] for c in FIRST_COLUMNS] for row in kept)]).encode()


@st.composite
def gear(draw):
    kind, attack = draw(st.sampled_from(Kind)), draw(parts.attacks(parts.ANY_NAMES))
    name = attack.name
    if kind is Kind.ITEM:
        attack = draw(
            parts.maybe(st.just(replace(attack, speed=USE_ITEM.speed, rate=USE_ITEM.rate)), None)
        )
    elif kind is Kind.BADGE:
        attack = None
    effects = draw(parts.effects(parts.ANY_NAMES, kind.can(attacks=bool(attack))))
    return Ware(Design(kind, name, effects, attack))


def test_every_recipe_comes_back_whole_as_a_weapon():
    assert reading(write(WEAPONS)) == ParsedCatalogue(WEAPONS)
    assert reading(in_first_columns(WEAPONS), WEAPONS) == ParsedCatalogue(WEAPONS)


@seeded
@given(gear())
def test_any_mix_of_parts_comes_back_whole_in_any_campaign(ware):
    assert reading(write([ware])) == reading(write([ware]), [ware]) == ParsedCatalogue([ware])
    for cell in (cell for row in table_of([ware]) for cell in row):
        assert not cell.startswith(("=", "+", "-", "@")) or cell[1:].isdigit()


@seeded
@given(gear())
def test_a_file_without_the_newer_columns_keeps_those_parts(ware):
    assert reading(in_first_columns([ware]), [ware]) == ParsedCatalogue([ware])


@seeded
@given(gear(), st.randoms(use_true_random=False))
def test_leaving_out_rows_of_effects_and_conditions_changes_nothing(ware, random):
    headings, own, *more = table_of([ware])
    kept = [headings, own, *(row for row in more if random.random() < 0.5)]
    assert reading(saved(kept).encode(), [ware]).wares == [ware]


def test_a_gm_describes_a_condition_in_rows():
    (hose,) = reading(OWN.encode()).wares
    (gives,) = hose.design.effects
    wet = gives.condition
    assert (hose.design.attack.delivery.tags, hose.design.attack.delivery.rest) == (("water",), 1)
    assert (gives.when, gives.whom, gives.only) == (When.ON_HIT, Whom.TARGET, Proviso(margin=2))
    assert (wet.name, wet.icon, wet.turns) == ("Wet", "drop", 2)
    assert wet.effects == (
        Effect("speed", 1),
        Effect("damage_taken", 3, only=Proviso(tag="energy")),
    )


def test_a_condition_that_every_campaign_has_needs_only_its_name():
    file = b"Kind,Name,Accuracy,Damage,Effect,Condition\nitem,Dart,Ranged,1,give condition,poisoned"
    assert reading(file).wares[0].design.effects[0].condition == POISONED


def test_the_manuals_example():
    manual = (CASES.parents[1] / "docs" / "file-formats.md").read_text("utf-8")
    found = reading(manual.split("```csv")[2].split("```")[0].encode())
    names = [ware.design.effects[0].condition.name for ware in found.wares]
    assert (names, found.problems, found.warnings) == (["Poisoned", "Wet"], [], [])


@pytest.mark.parametrize(
    ("method", "aim", "expected"), [("certain", "ally", Whom.TARGET), ("", "", Whom.SELF)]
)
def test_an_empty_on_whom_follows_the_aim_of_what_is_no_attack(method, aim, expected):
    header = ",".join(["Kind,Name,Accuracy,Damage,Effect", Column.METHOD, Column.AIM])
    (ware,) = reading(f"{header}\nitem,Salve,Melee,0,cure,{method},{aim}".encode()).wares
    assert ware.design.effects[0].whom is expected


def test_a_conditions_rows_alone_change_it():
    known = reading(OWN.encode()).wares
    file = "Kind,Name,Condition,Turns,Effect,Amount,Part of\n"
    file += "condition,Hose,Wet,5,,,\neffect,Hose,,,speed,2,Wet"
    wet = reading(file.encode(), known).wares[0].design.effects[0].condition
    assert (wet.icon, wet.turns, [effect.amount for effect in wet.effects]) == ("drop", 5, [2, 3])


def test_an_effect_is_taken_from_a_condition_or_with_it():
    known = reading(OWN.encode()).wares
    (hose,) = reading(OWN.replace("speed", "none").encode(), known).wares
    assert [effect.does for effect in hose.design.effects[0].condition.effects] == ["damage_taken"]
    assert (
        reading(OWN.replace("give condition", "none").encode(), known).wares[0].design.effects == ()
    )


def test_two_conditions_of_one_name_stay_apart():
    both = tuple(
        Effect("give_condition", when=When.AFTER_HIT, condition=replace(FROZEN, needs=needs))
        for needs in (4, 5)
    )
    badge = Ware(Design(Kind.BADGE, "Ice", both))
    assert reading(write([badge])).wares == [badge]


def test_an_older_file_can_take_away_an_attack_that_has_limits():
    known = reading(b"Kind,Name,Accuracy,Damage,Rest\nitem,Dart,Ranged,1,2").wares
    file = saved([FIRST_COLUMNS, ["item", "Dart"]]).encode()
    assert reading(file, known).wares[0].design.attack is None


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Ranged", "Will", "Row 2: Accuracy is “Will”. Choose from: Melee attack, Ranged attack."),
        ("water,1", "water,100", "Row 2: Rest is “100”. Enter a whole number from 0 to 99."),
        ("water", "x" * 81, "Keep this to 80 characters"),
        ("water", '"a,b,c,d,e,f,g,h,i,j,k"', "at most 10 tags"),
        ("margin 2", "it rains", "Row 2: Only if is “it rains”. Write any of these"),
        ("margin 2", "margin 200", "200 is too high. The most is 100."),
        ("margin 2", "user past 1; target has Wet", "the user or the target"),
        ("2,Wet", "2,Damp", "Row 2: Condition is “Damp”. Choose from: Poisoned,"),
        ("energy,,Wet", "energy,,Wte", "Row 5: Part of is “Wte”. No effect of Hose gives that"),
        ("drop", "tap", "Row 3: Icon is “tap”. Choose from: star,"),
        ("condition,Hose,,", "condition,Hose,,4", "Row 3: Damage is “4”. A condition’s own row"),
        ("speed,1,", "speed,1,on use", "Row 4: A condition is never used"),
        ("speed,1,,,", "speed,1,,,Wet", "Row 4: Condition is “Wet”. The effect “speed” does not"),
        ("speed,1,,,", "give condition,,ends,,Wet", "Row 4: A condition can give another, but"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_row(old, new, why):
    (problem,) = reading(OWN.replace(old, new, 1).encode()).problems
    assert why in problem


@settings(seeded, max_examples=300)
@given(st.sampled_from(WEAPONS), st.data())
def test_any_damaged_cell_gives_a_ware_that_can_be_described_or_says_why_not(ware, data):
    table = table_of([ware])
    cells = ODD_CELLS | st.sampled_from([cell for row in table[1:] for cell in row if cell])
    for _ in range(3):
        row = data.draw(st.sampled_from(table[1:]))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(cells).replace("\x00", "")
    found = reading(saved(table).encode(errors="replace"), data.draw(st.sampled_from([[], [ware]])))
    assert found.wares or found.problems
    assert all(all(ware.design.sentences) for ware in found.wares)


def test_the_site_exports_and_imports_them_unchanged(cast):
    confirm(cast.gm, upload(cast.gm, write(WEAPONS)))
    assert set(WEAPONS) < set(wares(cast.campaign))
    assert "This file changes nothing." in text(send(cast, exported(cast)))


def test_the_preview_shows_a_changed_limit_and_a_changed_icon(cast):
    confirm(cast.gm, upload(cast.gm, OWN))
    page = text(upload(cast.gm, OWN.replace("water,1", "water,3").replace("drop", "snow")))
    assert "Then rests for 3 turns.</ins>" in page
    assert "<del>Wet (drop, 2 turns)</del> → <ins>Wet (snow, 2 turns)</ins>" in page


def test_a_limit_that_the_gm_did_not_change_in_the_file_changes_nothing(cast):
    confirm(cast.gm, upload(cast.gm, OWN))
    rows = exported(cast)
    confirm(cast.gm, upload(cast.gm, "Name,Rest\nHose,4"))
    row_of(rows, "Hose")["Tags"] = "mud"
    confirm(cast.gm, send(cast, rows))
    delivery = shelf(cast, "Hose").design.attack.delivery
    assert (delivery.rest, delivery.tags) == (4, ("mud",))


def test_a_condition_of_the_campaigns_own_needs_only_its_name(cast):
    chilled = replace(FROZEN, name="Chilled")
    kit.add_condition(cast.campaign, chilled)
    file = "Kind,Name,Effect,On whom,Condition\nitem,Sorbet,give condition,user,chilled"
    confirm(cast.gm, upload(cast.gm, file))
    assert shelf(cast, "Sorbet").design.effects[0].condition == chilled


@settings(seeded, max_examples=30)
@given(st.sets(st.sampled_from([c for c in Column if c is not Column.NAME]), min_size=1))
def test_an_export_cut_down_to_any_columns_changes_nothing(kept_columns):
    known = [*WARES, *reading(OWN.encode()).wares]
    headings, *rows = table_of(known)
    indexes = [i for i, name in enumerate(headings) if name in {Column.NAME, *kept_columns}]
    content = saved([row[index] for index in indexes] for row in [headings, *rows])
    parsed = reading(content.encode(), known)
    assert (parsed.problems, parsed.wares) == ([], known)
