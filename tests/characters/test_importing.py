import json
from base64 import b64encode
from dataclasses import replace
from io import BytesIO
from uuid import uuid4

import pytest
from django.template import Context, Template
from PIL import Image

from characters import formats
from characters.models import Gear, LedgerRow, Portrait, Quester
from characters.rules.abilities import Ability
from characters.rules.attacks import NORMAL_ATTACK
from characters.rules.catalogue import MUSHROOM
from characters.rules.dossier import Belonging
from characters.rules.gear import Design, Kind
from characters.rules.refusal import Refusal
from characters.services import building, importing, moves, veterans
from characters.sheet_files.data_block import append_block
from characters.sheet_files.json_format import write_json
from ssq_site.home.services import remove_member
from tests.cast import text
from tests.characters.books import BUILT, SHEETS, VETERAN, bring_in, preview, sound, submit
from tests.characters.seasoned import CHARM
from tests.factories import fresh, sender

EXPORT = (SHEETS / "export-1.json").read_bytes()


def at_home(member):
    partial = Template("{% load veterans %}{% open_veterans member %}")
    return partial.render(Context({"member": member}))


def answer(person, veteran, **data):
    return person.post("characters:veteran", veteran.pk, follow=True, **data)


def test_the_preview_shows_what_was_read_and_what_was_not_and_saves_nothing(cast):
    page = text(preview(cast.owner, BUILT + "\nowes Moth a pie"))
    assert "A legal new Quester" in page
    assert "Shell Defense (worn)" in page
    assert "Line 57, “owes Moth a pie”: this was not understood." in page
    assert not Quester.objects.exists()


@pytest.mark.parametrize(
    "sheet", [BUILT, (SHEETS / "typed.txt").read_bytes()], ids=["paste", "file"]
)
def test_a_legal_new_quester_is_created_at_once_and_pays_for_its_badges(cast, sheet):
    key = uuid4()
    for _ in range(2):
        bring_in(cast.owner, sheet, "new", key=key)
    quester = sound(Quester.objects.get())
    assert (quester.owner, quester.build.tokens) == (cast.owner.user, 8)
    assert [row.tokens for row in quester.rows.all() if row.tokens] == [8, -5, -2]
    assert (moves.waiting(cast.campaign).count(), quester.moves_in_play) == (4, [])
    exported = cast.owner.get("characters:export_text", quester.pk).content.decode()
    assert exported.partition("\n-----BEGIN SSQ DATA")[0] == BUILT


def test_a_sheet_edited_after_its_preview_is_previewed_again(cast):
    seen = preview(cast.owner, BUILT).context["form"]["previewed"].value()
    page = preview(cast.owner, BUILT.replace("Hide: 3", "Hide: 2"), previewed=seen, way="new")
    assert "You changed the sheet, so it was read again" in text(page)
    assert not Quester.objects.exists()


def test_the_preview_asks_for_favored_abilities_when_the_sheet_has_none(cast):
    sheet = BUILT.replace(" (favored)", "")
    assert "Pick 5 favored abilities" in text(bring_in(cast.owner, sheet, "new"))
    favored = ["athletics", "endurance", "initiative", "repair", "will"]
    bring_in(cast.owner, sheet, "new", favored=favored)
    assert list(Quester.objects.get().build.favored) == favored


@pytest.mark.parametrize("sheet", [(SHEETS / "blank.txt").read_bytes(), VETERAN, EXPORT], ids=len)
def test_any_readable_sheet_can_go_on_in_the_builder(cast, sheet):
    review = cast.owner.client.get(bring_in(cast.owner, sheet, "draft").url)
    draft = Quester.objects.get()
    assert draft.name in text(review)
    assert (draft.is_built, draft.rows.count()) == (False, 0)
    assert max(draft.draft.build.levels.values(), default=1) <= 7


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        (" ", "Paste a sheet here, or choose a file."),
        ("Pip\nHide: lots", "Line 2, “Hide: lots”"),
        (b"Pip\nHide: lots", "Line 2, “Hide: lots”"),
        (b"\x89PNG\x00\x00\x01\x02\x03\x04\x05\x06", "not plain text"),
        ("Pip\nHP: 100\n" + "x\n" * 140_000, "256 KB"),
    ],
    ids=lambda value: value[:12],
)
def test_an_unreadable_sheet_names_the_cause_and_keeps_the_text(cast, sheet, why):
    page = preview(cast.owner, sheet)
    assert why in text(page)
    assert (">\nPip\n" in page.content.decode()) == ("Pip" in str(sheet))


def test_all_that_the_builder_leaves_behind_is_listed_before_and_after(cast):
    sheet = VETERAN.replace("Rocket Boots", "Rocket Boots\n• Fifth").replace(
        "Coins: 10", "Coins: 40"
    )
    sheet = sheet.replace("Steam Vent", "Steam Vent\n  Roll: Ranged + 1\n  Damage: 7")
    before = preview(cast.owner, sheet)
    assert before.context["left_behind"] == [
        "Melee attack 9 becomes 7.",
        "From Steam Vent: Accuracy “Ranged +1”.",
        "The move Fifth, since a Quester has 4.",
        "3½ EXP.",
        "40 coins: it starts with 10.",
        "Its gear: Shell Defense and Wall Jumper.",
    ]
    after = cast.owner.client.get(bring_in(cast.owner, sheet, "draft").url)
    assert all(
        line in text(before) and line in text(after) for line in before.context["left_behind"]
    )
    steam_vent = Quester.objects.get().draft.moves[2]
    assert (steam_vent.preset, steam_vent.damage) == ("solid_ranged", 7)


def test_moves_written_out_reach_the_gm_with_their_words_and_numbers(cast):
    bring_in(cast.owner, (SHEETS / "blocks.txt").read_bytes(), "new")
    form = cast.gm.get("characters:judge", Quester.objects.get().pk, 2).context["form"]
    shown = [form[name].value() for name in ("modifier", "damage", "bonus_per", "speed", "rate")]
    assert shown == [-1, 14, 1, 6, 1]
    assert form["description"].value() == "A fist on a steam piston.\nSends foes flying."


def test_a_change_that_would_take_another_moves_name_keeps_a_sheet_out(cast):
    data = json.loads(EXPORT)
    data["quester"]["moves"][1]["change"]["name"] = "Haymaker"
    with pytest.raises(Refusal, match="already an attack called Haymaker"):
        submit(cast.owner.member, json.dumps(data))


def test_withdrawing_a_veteran_asks_first(cast):
    page = text(cast.owner.get("characters:veteran", submit(cast.owner.member).pk))
    assert 'data-confirm="Withdraw Renée Sprocket?' in page


def test_a_veteran_cannot_be_created_at_once(cast):
    page = text(bring_in(cast.owner, VETERAN, "new"))
    assert "A veteran" in page
    assert "It cannot come in that way" in page
    assert not Quester.objects.exists()


def test_a_veteran_waits_for_the_gm_and_then_opens_its_books(cast):
    key = uuid4()
    for _ in range(2):
        bring_in(cast.owner, VETERAN, "veteran", key=key)
    veteran = cast.campaign.veterans.get()
    assert veteran.get_absolute_url() in text(cast.gm.get("characters:approvals", cast.campaign.pk))
    people = (cast.gm, cast.owner, cast.fellow)
    assert ["Renée" in at_home(person.member) for person in people] == [True, True, False]
    assert answer(cast.owner, veteran).status_code == 403
    assert not Quester.objects.exists()

    for _ in range(2):
        answer(cast.gm, veteran)
    quester = sound(Quester.objects.get())
    assert (quester.owner, quester.holdings.exp) == (cast.owner.user, 3.5)
    assert (quester.build.level(Ability.MELEE), quester.sheet.level(Ability.MELEE)) == (7, 9)
    assert {row.cause for row in quester.rows.all()} == {LedgerRow.Cause.OPENING}
    assert moves.waiting(cast.campaign).count() == 4
    assert "Renée" not in at_home(cast.gm.member)
    building.reopen(quester)
    assert not building.finish(quester, sender()).is_open


def test_a_veteran_that_is_sent_back_can_be_sent_again(cast):
    veteran = submit(cast.owner.member)
    assert "Add a comment" in text(answer(cast.gm, veteran, send_back="yes"))
    answer(cast.gm, veteran, send_back="yes", comment="Melee 8 at most.")
    assert "Melee 8 at most." in at_home(cast.owner.member)
    assert "no longer waiting" in text(answer(cast.gm, veteran))
    again = submit(cast.owner.member, VETERAN.replace("attack: 9", "attack: 8"))
    assert list(veterans.open_for(cast.owner.member)) == [again]


def test_a_withdrawn_veteran_or_one_whose_player_left_cannot_join(cast):
    withdrawn, orphan = submit(cast.owner.member), submit(cast.fellow.member)
    cast.owner.post("characters:withdraw_veteran", withdrawn.pk)
    remove_member(cast.fellow.member)
    assert not veterans.waiting(cast.campaign)
    assert "no longer waiting" in text(answer(cast.gm, withdrawn))
    assert "Fellow has left the campaign." in text(answer(cast.gm, orphan))


def test_gear_that_the_campaign_lacks_is_kept_and_hidden(cast):
    stock = Gear.objects.count()
    veteran = submit(cast.owner.member, BUILT.replace("Weapon: None", "Weapon: Big Spanner"))
    assert "New to this campaign: Big Spanner." in text(
        cast.gm.get("characters:veteran", veteran.pk)
    )
    assert Gear.objects.count() == stock
    weapon = veterans.approve(veteran, "GM").weapon
    assert (str(weapon), weapon.hidden, Gear.objects.count()) == ("Big Spanner", True, stock + 1)


def test_naming_hidden_gear_shows_nothing_of_it_until_the_gm_agrees(cast):
    charm = cast.campaign.gear.create(design_data=formats.DESIGN.pack(CHARM), hidden=True)
    sheet = BUILT.replace("Wall Jumper", "lucky charm")
    veteran = submit(cast.owner.member, sheet)
    for page in (preview(cast.owner, sheet), cast.owner.get("characters:veteran", veteran.pk)):
        assert "Lucky Charm" not in text(page)
        assert "dodging" not in text(page)
    assert charm in veterans.approve(veteran, "GM").badges.all()


def test_badges_cost_what_this_campaign_charges(cast):
    badge = cast.campaign.gear.get(origin="Wall Jumper")
    badge.design_data = formats.DESIGN.pack(replace(badge.design, tokens=3))
    badge.save()
    assert "1 stat point too many" in text(preview(cast.owner, BUILT))


def test_a_failed_import_leaves_nothing(cast):
    data = json.loads(EXPORT)
    charm = next(g["design"] for g in data["quester"]["gear"] if g["design"]["name"] == CHARM.name)
    charm["effects"][1]["amount"] = -999  # found only once the books are open and it is worn
    veteran = submit(cast.owner.member, json.dumps(data))
    tables = (Quester, Gear, LedgerRow, Portrait)
    before = [table.objects.count() for table in tables]
    with pytest.raises(Refusal, match="would have −"):
        veterans.approve(veteran, "GM")
    assert [table.objects.count() for table in tables] == before
    assert fresh(veteran).is_waiting


def test_a_portrait_that_is_refused_is_left_out_with_the_reason(cast):
    banner = BytesIO()
    Image.new("1", (40_000, 1)).save(banner, "PNG")
    data = json.loads(EXPORT)
    for picture, why in [(b"<svg/>", "is not a picture"), (banner.getvalue(), "pixels long")]:
        data["quester"]["portrait"] = b64encode(picture).decode()
        page = text(preview(cast.owner, json.dumps(data)))
        assert "The portrait is left out." in page
        assert why in page


def test_an_export_in_format_1_always_imports(cast):
    bring_in(cast.owner, EXPORT, "veteran")
    quester = sound(veterans.approve(cast.campaign.veterans.get(), "GM"))
    sheet, held = quester.sheet, quester.holdings
    assert (sheet.hp.total, sheet.bp.total, sheet.level(Ability.MELEE)) == (215, 6, 8)
    assert (held.coins, held.exp, held.tokens, len(held.gear)) == (35, 3.5, 5, 6)
    assert (sheet.weapon.attack.damage, sheet.badges) == (11, (CHARM,))
    assert quester.slots[0].numbers.effects[0].amount == 2
    assert quester.portrait


def test_the_preview_names_the_encoding_of_an_uploaded_file(cast):
    assert "was read as Windows-1252." in text(preview(cast.owner, BUILT.encode("cp1252")))
    assert "was read as" not in text(preview(cast.owner, BUILT))


def replace_gear_in_data_block(campaign, belonging):
    """Return a sheet whose lines are legal, and whose data block has only `belonging` as gear."""
    dossier = importing.read(campaign, BUILT).dossier
    return append_block(BUILT, write_json(replace(dossier, gear=(belonging,))))


@pytest.mark.parametrize("equipped", [True, False])
@pytest.mark.parametrize(("name_only", "expected_damage"), [(False, 987), (True, 5)])
def test_a_veterans_weapon_has_only_numbers_that_the_gm_saw(
    cast, equipped, name_only, expected_damage
):
    design = Design(Kind.WEAPON, "Twig", attack=replace(NORMAL_ATTACK, name="Twig", damage=987))
    belonging = Belonging(design, equipped=equipped, name_only=name_only)
    veteran = submit(cast.owner.member, replace_gear_in_data_block(cast.campaign, belonging))

    page = text(cast.gm.get("characters:veteran", veteran.pk)).partition("as it was sent")[0]
    (weapon,) = veterans.approve(veteran, "GM").holdings.weapons

    assert ("987" in page) is not name_only
    assert weapon.design.attack.damage == expected_damage


def test_a_changed_mushroom_is_named_as_the_reason_for_approval(cast):
    belonging = Belonging(replace(MUSHROOM, uses=9))
    page = text(preview(cast.owner, replace_gear_in_data_block(cast.campaign, belonging)))
    assert "Its Mushroom differs from this campaign’s." in page
