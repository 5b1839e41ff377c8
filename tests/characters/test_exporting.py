import json
import re
from html import escape
from io import BytesIO
from urllib.parse import unquote
from uuid import uuid4

import pytest
from PIL import Image

from characters.models import Quester
from characters.services import sharing, veterans
from characters.services.ledger import Cause
from tests.cast import text
from tests.characters.armoury import approve
from tests.characters.books import bring_in, purchase, sound, ware, write
from tests.characters.seasoned import STUN, seasoned
from tests.factories import AWKWARD_NAMES, QuesterFactory, fresh


def export(person, quester, kind):
    return person.get(f"characters:export_{kind}", quester.pk)


def moved_abroad(cast, quester, kind):
    bring_in(cast.outsider, export(cast.owner, quester, kind).content, "veteran")
    return sound(veterans.approve(cast.outsider.member.campaign.veterans.get(), "GM"))


@pytest.mark.parametrize("file_format", ["json", "text"])
def test_an_export_loses_nothing_on_the_way_to_another_campaign(cast, file_format):
    quester = seasoned(cast.owner.member)
    Quester.objects.filter(pk=quester.pk).update(figure="1234567")
    quester = fresh(quester)
    twin = moved_abroad(cast, quester, file_format)
    here, there = sharing.dossier_of(quester), sharing.dossier_of(twin)
    assert there == here.unapproved()
    assert (there.moves[1].idea.name, there.moves[1].change.name) == ("Flurry", "Blizzard")
    picture = Image.open(BytesIO(twin.portrait.webp)).convert("RGB")
    assert picture.getpixel((9, 9)) == pytest.approx((0, 128, 128), abs=4)
    added = twin.campaign.gear.filter(origin="")
    assert {(str(gear), gear.hidden) for gear in added} == {
        ("Lucky Charm", True),
        ("Beam Sword", True),
    }


def test_imported_moves_wait_for_the_gm_whose_form_starts_from_their_numbers(cast):
    quester = seasoned(cast.owner.member)
    twin, gm = moved_abroad(cast, quester, "json"), cast.outsider
    assert twin.moves_in_play == []
    gm.post("characters:judge", twin.pk, 1, send_back="yes", comment="Why so loud?", version=1)
    gm.post("characters:move", twin.pk, 1, name="Haymaker", version=2)
    form = gm.get("characters:judge", twin.pk, 1).context["form"]
    fields = [field for part in (form, *form.effects.forms) for field in part]
    untouched = {field.html_name: field.value() for field in fields if field.value() is not None}
    gm.post("characters:judge", twin.pk, 1, **untouched)
    assert fresh(twin).moves_in_play == quester.moves_in_play[:1]
    assert fresh(twin).moves_in_play[0].effects == (STUN,)


def test_a_change_that_was_pending_comes_up_once_the_imported_move_is_approved(cast):
    quester = seasoned(cast.owner.member)
    ask = {"name": "Blizzard", "damage": 7, "comment": "For the ice stage", "version": 3}
    cast.owner.post("characters:move", quester.pk, 2, **ask)
    twin, gm = moved_abroad(cast, quester, "json"), cast.outsider
    assert "<b>Blizzard</b>, with Damage 7" in text(gm.get("characters:judge", twin.pk, 2))
    key = uuid4()
    for _ in range(2):
        gm.post("characters:approve", twin.pk, 2, version=1, key=key)
    assert fresh(twin).sheet.slots[1] == fresh(quester).sheet.slots[1]
    assert fresh(twin).sheet.slots[1].comment == "For the ice stage"


def test_an_imported_change_of_numbers_does_not_undo_the_gms_new_name(cast):
    quester = seasoned(cast.owner.member)
    cast.owner.post("characters:move", quester.pk, 2, name="Flurry", damage=7, version=3)
    twin = moved_abroad(cast, quester, "json")
    approve(twin, 2, "Jabs")
    change = fresh(twin).sheet.slots[1].change
    assert (change.name, change.damage) == ("Jabs", 7)


def test_the_gm_sees_and_approves_the_revised_numbers_of_an_imported_move(cast):
    twin, gm = moved_abroad(cast, seasoned(cast.owner.member), "json"), cast.outsider
    gm.post("characters:judge", twin.pk, 1, send_back="yes", comment="Too strong", version=1)
    form = gm.get("characters:move", twin.pk, 1).context["form"]
    assert [form[name].value() for name in ("preset", "damage")] == ["", None]
    gm.post("characters:move", twin.pk, 1, name="Megaton", damage=9, version=2)
    assert gm.get("characters:judge", twin.pk, 1).context["form"]["damage"].value() == 9
    gm.post("characters:approve", twin.pk, 1, version=3)
    (move,) = fresh(twin).moves_in_play
    assert (move.name, move.attack.damage, move.attack.speed) == ("Megaton", 9, 6)
    assert (move.attack.other, move.effects) == ("Loud.", (STUN,))


def test_plain_text_comes_back_with_the_same_lines(cast):
    quester = seasoned(cast.owner.member)
    written = export(cast.owner, quester, "text").content.decode()
    for line in (
        "HP: 205 (215 with gear)",
        "• Wall Jumper (not worn)",
        "2 Fire Flowers (1 use spent)",
        "• Haymaker\n    Desc: Boom.\n    Roll: Melee (10 dice)\n    Damage: 14\n",
        "    Other: Loud.\n    Effect: On a hit, the target’s next turn comes 2 ticks later.\n",
        "    Status: Change waiting for the GM\n",
        "About:\n\nA porter.\nAnd a poet.\n",
    ):
        assert line in written
    bring_in(cast.fellow, written, "veteran")
    twin = sound(veterans.approve(cast.campaign.veterans.get(), "GM"))
    again = export(cast.fellow, twin, "text").content.decode()
    assert again.count("Status: Waiting for the GM") == 4
    status_or_block = re.compile(r" +Status: .*\n|-----BEGIN SSQ DATA(?s:.*)")
    assert status_or_block.sub("", again) == status_or_block.sub("", written)


def test_sheet_print_and_export_agree_after_a_mushroom_is_used(cast):
    quester = cast.quester
    write(quester, Cause.USE, gear=ware(quester, "Mushroom"), uses=-1)
    purchase(quester, "Green Shell", coins=6)
    printed = text(cast.owner.get("characters:print", quester.pk))
    assert all(part in printed for part in ("2 × Mushroom", "Green Shell", "Coins</dt><dd>4<"))
    assert "2 × Mushroom" in text(cast.owner.get("characters:sheet", quester.pk))
    assert "• 2 Mushrooms • Green Shell -----BEGIN" in text(export(cast.owner, quester, "text"))
    data = json.loads(export(cast.owner, quester, "json").content)["quester"]
    assert (data["coins"], [item["pieces"] for item in data["gear"]]) == (4, [2, 1])


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_is_the_same_text_everywhere(cast, name):
    quester = QuesterFactory(member=cast.owner.member, name=name)
    sharing.replace_link(quester, "")
    routes = ("advance", "history", "adjust", "share", "print")
    pages = [cast.gm.get(f"characters:{route}", quester.pk) for route in routes]
    for page in [*pages, cast.spectator.get("characters:shared", fresh(quester).share_token)]:
        assert f">{escape(name)}<" in page.content.decode()
        assert b"<b>x</b>" not in page.content
    in_a_file_name = name.translate(str.maketrans('/"<>', "____"))
    for kind, ending in [("text", "txt"), ("json", "json")]:
        file = export(cast.owner, quester, kind)
        assert f"{in_a_file_name}.{ending}" in unquote(file["Content-Disposition"])
        bring_in(cast.fellow, file.content, "new")
    assert list(Quester.objects.values_list("name", flat=True)) == [name] * 3
