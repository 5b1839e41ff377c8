from dataclasses import replace
from io import BytesIO
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from django.db import connection
from django.db.models import F

from characters import formats
from characters.rules.catalogue import WARES
from characters.rules.refusal import Refusal
from characters.services import equipment
from shop import limits
from shop.models import Listing
from shop.services import catalogue, importing
from shop.shelves import random_table
from tests.cases import CASES
from tests.cast import text
from tests.factories import AWKWARD_NAMES
from tests.shop.shopper import buy, change, grant, shelf
from tests.shop.uploads import confirm, exported, row_of, send, upload, wares


def test_an_export_imports_whole_into_another_campaign(cast):
    confirm(cast.gm, upload(cast.gm, (CASES / "catalogue" / "clean.csv").read_bytes()))
    for name in AWKWARD_NAMES:
        confirm(cast.gm, upload(cast.gm, f"Kind\tName\nitem\t{name}"))
    change(cast, "Fan", retired=True)
    exported = cast.gm.get("shop:export", cast.campaign.pk).content
    assert "This file changes nothing." in text(upload(cast.gm, exported))
    confirm(cast.outsider, upload(cast.outsider, exported))
    copied = wares(cast.outsider.member.campaign)
    assert copied == wares(cast.campaign)
    assert set(AWKWARD_NAMES) < {ware.design.name for ware in copied}


def test_two_wares_from_the_first_release_that_differ_by_an_apostrophe_ask_for_a_rename(cast):
    for old, name in (("Mushroom", "Peach's Tea"), ("Wall Jumper", "Peach’s Tea")):
        gear = shelf(cast, old).gear
        gear.design_data = formats.DESIGN.pack(replace(gear.design, name=name))
        gear.save()
    assert "which a file cannot tell apart. Rename one" in text(send(cast, exported(cast)))
    change(cast, "Peach’s Tea", {"name": "Daisy’s Tea"})
    assert "This file changes nothing." in text(send(cast, exported(cast)))


def test_the_preview_shows_what_will_change_and_changes_nothing(cast):
    page = text(upload(cast.gm, "Kind,Name,Coins,Colour\nweapon,Fan,12,red\nitem,Tea,2,green"))
    assert "<b>Price:</b> <del>10 coins</del> → <ins>12 coins</ins>" in page
    assert "Tea" in page
    assert "The column “Colour” is not read." in page
    assert wares(cast.campaign) == list(WARES)


def test_rows_and_columns_that_are_left_out_stay_and_a_repeat_is_harmless(cast):
    preview = upload(cast.gm, "Name,Coins\nBanana Peel,3")
    for _ in range(2):
        assert "wares.csv is imported." in confirm(cast.gm, preview)
    expected = [replace(w, coins=3) if w.design.name == "Banana Peel" else w for w in WARES]
    assert wares(cast.campaign) == expected


def test_a_face_of_the_d10_moves_to_whatever_claims_it(cast):
    preview = upload(cast.gm, "Name,d10\n1-Up Mushroom,1")
    assert "<del>1, 2, 3</del> → <ins>2, 3</ins>" in text(preview)
    confirm(cast.gm, preview)
    assert random_table(cast.campaign)[1].design.name == "1-Up Mushroom"


def test_one_bad_row_keeps_the_whole_file_out(cast):
    preview = upload(cast.gm, "Name,Coins\nFan,12\nRay Gun,lots")
    assert "Row 3: Coins is “lots”." in text(preview)
    assert "Nothing was imported." in confirm(cast.gm, preview)
    assert wares(cast.campaign) == list(WARES)


def test_a_preview_that_went_stale_is_shown_again(cast):
    change(cast, "Mushroom", stock=5)
    preview = upload(cast.gm, "Name,Coins,Stock\nMushroom,6,5")
    buy(cast, "Mushroom")
    page = confirm(cast.gm, preview)
    assert "The catalogue has changed since that preview." in page
    assert "<b>Stock:</b> <del>4</del> → <ins>5</ins>" in page
    assert shelf(cast, "Mushroom").ware.coins == 5


def test_gear_changes_its_kind_only_if_nobody_ever_owned_it(cast):
    grant(cast, "Fan")
    assert "Fan has had an owner" in text(upload(cast.gm, "Kind,Name\nitem,Fan"))
    confirm(cast.gm, upload(cast.gm, "Kind,Name,Tokens,BP\nbadge,Bob-omb,1,1"))
    assert shelf(cast, "Bob-omb").design.kind == "badge"
    assert 6 not in random_table(cast.campaign)


def test_an_import_takes_off_a_badge_that_no_longer_fits(cast):
    equipment.equip(cast.quester, grant(cast, "Wall Jumper"))
    page = confirm(cast.gm, upload(cast.gm, "Name,BP\nWall Jumper,6"))
    assert "Brick had to take off Wall Jumper" in page


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"PK\x03\x04\x14\x00", "That is a workbook."),
        (b"\x89PNG\x00\x00\x00\x0d\x00", "That file is not plain text."),
        (b"a" * (limits.CATALOGUE_BYTES + 1), "at most 8 MB"),
        (b"Kind,Name\n" + b"item,a\n" * 20_001, "at most 20,000 rows"),
        (b"Kind,Name\n" + b"".join(b"item,%d\n" % n for n in range(5001)), "that file has 5,001"),
    ],
    ids=["workbook", "picture", "too big", "too long", "too many wares"],
)
def test_a_file_that_is_no_catalogue_is_named_as_such(cast, content, why):
    assert why in text(upload(cast.gm, content))


def test_a_full_catalogue_imports_pages_and_takes_no_more(cast):
    room = limits.CATALOGUE_WARES - len(WARES)
    file = "Kind,Name\n" + "".join(f"item,Gem {n}\n" for n in range(room))
    kept = importing.keep(cast.campaign, "gems.csv", file, "UTF-8")
    importing.carry_out(kept, version=importing.preview(cast.campaign, file).version)
    page = cast.owner.get("shop:counter", cast.campaign.pk, page=2).context["page"]
    assert (page.paginator.count, len(page)) == (5000, 30)
    assert "holds at most 5,000 things" in text(upload(cast.gm, "Kind,Name\nitem,One more"))


def test_effects_stay_when_their_rows_are_left_out(cast):
    preview = send(cast, [row for row in exported(cast) if row["Kind"] != "effect"])
    several = "Wall Jumper, Extra Jumper, Power Jumper and 3 more"
    assert f"leaves out stay, on {several}." in text(preview)
    assert "This file changes nothing." in text(preview)


def test_cells_that_the_gm_did_not_change_change_nothing(cast):
    change(cast, "Mushroom", stock=5)
    rows = exported(cast)
    buy(cast, "Mushroom")
    change(cast, "Mushroom", {"name": "Toadstool"})
    change(cast, "Fan", coins=12, retired=True)
    row_of(rows, "Mushroom").update(Coins="6", Stock="5.0")
    row_of(rows, "Fan")["Damage"] = "4"
    preview = send(cast, rows)
    assert '<b>Stock:</b> 4 <span class="soft">(the file says 5)' in text(preview)
    confirm(cast.gm, preview)
    toadstool, fan = shelf(cast, "Toadstool").ware, shelf(cast, "Fan").ware
    assert (toadstool.coins, toadstool.stock) == (6, 4)
    assert (fan.coins, fan.retired, fan.design.attack.damage) == (12, True, 4)
    assert len(wares(cast.campaign)) == len(WARES)


def test_one_spreadsheet_can_be_imported_again_and_again(cast):
    rows = exported(cast)
    row_of(rows, "Mushroom").update(Stock="9", Coins="6")
    confirm(cast.gm, send(cast, rows))
    buy(cast, "Mushroom")
    row_of(rows, "Mushroom")["Coins"] = "5"  # as it was exported
    confirm(cast.gm, send(cast, rows))
    mushroom = shelf(cast, "Mushroom").ware
    assert (mushroom.coins, mushroom.stock) == (5, 8)


def test_the_gm_can_have_every_cell_count_and_so_restock(cast):
    change(cast, "Mushroom", stock=5)
    rows = exported(cast)
    buy(cast, "Mushroom")
    url = f"{send(cast, rows).request['PATH_INFO']}?every_cell=yes"
    version = cast.gm.client.get(url).context["preview"].version
    cast.gm.client.post(url, {"version": version})
    assert shelf(cast, "Mushroom").ware.stock == 5


def test_a_copied_row_makes_something_new(cast):
    rows = exported(cast)
    confirm(cast.gm, send(cast, [*rows, row_of(rows, "Fan") | {"Name": "Paper Fan"}]))
    *old, new = wares(cast.campaign)
    assert (old, new.design.attack.name, new.coins) == (list(WARES), "Paper Fan", 10)


def test_a_renamed_ware_cannot_be_in_a_file_under_both_names(cast):
    fan = row_of(exported(cast), "Fan")
    change(cast, "Fan", {"name": "Paper Fan"})
    page = text(send(cast, [fan, row_of(exported(cast), "Paper Fan")]))
    assert "Row 2 is for Paper Fan too, under another name." in page


def test_an_unchanged_row_does_not_take_back_a_face_that_has_moved(cast):
    rows = exported(cast)
    confirm(cast.gm, upload(cast.gm, "Name,d10\nBob-omb,1 6"))
    assert "This file changes nothing." in text(send(cast, rows))


def test_the_preview_names_the_encoding(cast):
    content = "Kind,Name,Coins\nitem,Café crème,2".encode("cp1252")
    assert "The file was read as Windows-1252." in text(upload(cast.gm, content))


@pytest.mark.parametrize(
    "columns", [["Name", "Coins"], ["Kind", "Name", "Coins"], ["Name", "Coins", "Export code"]]
)
@pytest.mark.parametrize("is_reversed", [False, True])
def test_an_export_cut_down_to_a_few_columns_sets_prices(cast, columns, is_reversed):
    before, rows = wares(cast.campaign), exported(cast)
    row_of(rows, "Fan")["Coins"] = "77"
    rows = [{column: row[column] for column in columns} for row in rows]

    confirm(cast.gm, send(cast, rows[::-1] if is_reversed else rows))

    expected = [replace(w, coins=77) if w.design.name == "Fan" else w for w in before]
    assert wares(cast.campaign) == expected


def test_two_prices_for_one_name_are_refused(cast):
    page = text(upload(cast.gm, "Name,Coins\nFan,3\nFan,4"))
    assert "Row 2 has that name too" in page


def test_an_error_names_an_effect_as_the_file_spells_it(cast):
    confirm(
        cast.gm,
        upload(cast.gm, "Kind,Name,Tokens,BP,Effect\nbadge,Luck,1,1,recovery reroll"),
    )
    page = text(upload(cast.gm, "Name,Text\nLuck,Hello"))
    assert "The effect “recovery reroll” does not use that." in page


def test_an_export_too_large_for_one_file_is_split_into_files_that_import(cast, monkeypatch):
    change(cast, "Fan", coins=77)
    change(cast, "Wall Jumper", hidden=True)
    monkeypatch.setattr(limits, "CATALOGUE_ROWS", 25)

    with ZipFile(BytesIO(cast.gm.get("shop:export", cast.campaign.pk).content)) as archive:
        assert len(archive.namelist()) > 1
        for name in archive.namelist():
            confirm(cast.outsider, upload(cast.outsider, archive.read(name)))

    assert wares(cast.outsider.member.campaign) == wares(cast.campaign)


@pytest.mark.django_db(transaction=True)
def test_a_file_is_parsed_outside_the_transaction_and_again_after_an_edit(cast, monkeypatch):
    page = upload(cast.gm, "Name,Coins\nFan,77")
    prepare_edits, atomic_states = catalogue.prepare_edits, []

    def prepare_during_an_edit(campaign, edits):
        atomic_states.append(connection.in_atomic_block)
        if len(atomic_states) == 1:
            Listing.objects.filter(gear__origin="Fan").update(supply=4, version=F("version") + 1)
        return prepare_edits(campaign, edits)

    monkeypatch.setattr(catalogue, "prepare_edits", prepare_during_an_edit)

    assert "has changed since that preview" in confirm(cast.gm, page)
    assert atomic_states == [False]
    assert shelf(cast, "Fan").ware.stock == 4


def test_a_failed_import_changes_nothing_and_a_second_tap_adds_nothing(cast, monkeypatch):
    before, page = (
        wares(cast.campaign),
        upload(cast.gm, "Kind,Name,Coins\nitem,Tea,2\nweapon,Fan,77"),
    )
    with monkeypatch.context() as patch:
        patch.setattr(catalogue, "_save_faces", Mock(side_effect=Refusal("Not today.")))
        assert "Not today." in confirm(cast.gm, page)
    assert wares(cast.campaign) == before

    for _ in range(2):
        confirm(cast.gm, page)
    assert len(wares(cast.campaign)) == len(before) + 1
