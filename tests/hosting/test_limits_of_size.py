"""Each limit at its edge, through its page: the answer names it, and keeps what was typed."""

from io import BytesIO
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from tests.accounts.people import sign_up_form
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh

MB = 2**20
WIDE = "🍄"  # twelve bytes on the wire


def submit(person, route, *args, headers=None, **data):
    """Encoded as a browser encodes a form without files, which is what Django's cap measures."""
    body, url = urlencode({"key": uuid4(), **data}, doseq=True), reverse(route, args=args)
    return person.client.post(url, body, "application/x-www-form-urlencoded", headers=headers)


def start(cast, **typed):
    return submit(cast.gm, "home:start", **{"name": "Brawl"} | typed)


def join(cast, name):
    return submit(cast.spectator, "campaigns:join", cast.campaign.invitation, **sign_up_form(name))


def write(cast, entry):
    return submit(cast.gm, "missions:write_recap", cast.campaign.pk, title="Recap", text=entry)


@pytest.mark.parametrize(
    ("send", "most"),
    [
        (join, 80),
        (lambda cast, typed: start(cast, name=typed), 80),
        (lambda cast, typed: start(cast, pitch=typed), 4_000),
        (write, 50_000),
    ],
    ids=["person", "campaign", "description", "journal"],
)
def test_text_fits_up_to_its_limit(cast, send, most):
    page = text(send(cast, WIDE * (most + 1)))
    assert f"Keep this to {most} characters: it has {most + 1}." in page
    assert WIDE * (most + 1) in page
    assert send(cast, WIDE * most).status_code == 302


def test_chat_holds_4000_characters(cast):
    table = Table(cast)
    page = text(submit(cast.owner, "battles:say", table.battle.pk, text=WIDE * 4_001))
    assert ("Keep this to 4000 characters" in page, WIDE * 4_001 in page) == (True, True)
    assert table.say(cast.owner, WIDE * 4_000) == ""


def test_a_pool_holds_100_dice(cast):
    table = Table(cast)
    assert "at most 100 dice" in table.say(cast.owner, "q99+2")
    assert table.say(cast.owner, "q100") == ""


def test_a_battle_holds_60_fighters(cast):
    table = Table(cast, start=False)
    enemies = {"enemy": cast.campaign.enemies.first().pk, "side": "Enemies"}
    assert "at most 60 fighters" in table.do(cast.gm, "add-enemies", count=59, **enemies)
    assert table.do(cast.gm, "add-enemies", count=58, **enemies) == ""
    assert len(table.state.fighters) == 60


def test_a_paste_past_djangos_usual_cap_still_meets_the_journals_own_limit(cast):
    page = text(write(cast, "x" * 3 * MB))
    assert ("Keep this to 50000 characters" in page, "x" * 3 * MB in page) == (True, True)


def test_a_pasted_sheet_past_djangos_usual_cap_still_meets_its_own_limit(cast):
    page = text(cast.owner.post("characters:import", cast.campaign.pk, text="x" * 3 * MB))
    assert ("256 KB" in page, "x" * 3 * MB in page) == (True, True)


@pytest.mark.parametrize(
    ("route", "field", "limit"),
    [
        ("characters:import", "file", "256 KB"),
        ("shop:upload", "file", "8 MB"),
        ("characters:set_portrait", "picture", "20 MB"),
    ],
)
def test_a_huge_file_meets_its_own_limit(cast, route, field, limit):
    about = cast.quester if field == "picture" else cast.campaign
    file = {field: SimpleUploadedFile("huge.txt", b"x" * 21 * MB)}
    assert limit in text(cast.gm.post(route, about.pk, htmx=True, **file))


def test_a_portrait_may_have_20_mb_and_64_megapixels(cast):
    Image.new("L", (8_000, 8_000)).save(picture := BytesIO(), "JPEG")
    file = SimpleUploadedFile("edge.jpg", picture.getvalue().ljust(20 * MB, b"\0"))
    cast.owner.post("characters:set_portrait", cast.quester.pk, picture=file)
    assert fresh(cast.quester).portrait


def test_a_form_may_pass_djangos_usual_thousand_fields(cast):
    """Sixty Questers, each ticked on twenty lines of loot, come to more."""
    assert start(cast, finders=[1] * 1_500).status_code == 302


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["page", "toast"])
@pytest.mark.parametrize(
    ("sent", "why"),
    [
        (lambda: {"pitch": "x" * 17 * MB}, "at most 16 MB of text"),
        (lambda: {"finders": [1] * 20_001}, "at most 20,000 fields"),
    ],
)
def test_past_the_outermost_caps_the_answer_names_them_too(cast, sent, why, headers):
    cast.gm.client = Client(enforce_csrf_checks=True)  # that check is the first to read a post
    cast.gm.client.force_login(cast.gm.user)
    response = submit(cast.gm, "home:start", headers=headers, **sent())
    assert (response.status_code, why in text(response)) == (413, True)


def test_a_stranger_cannot_fill_the_disk_with_an_upload(cast):
    file = SimpleUploadedFile("huge.bin", bytes(17 * MB))
    assert "Unless you are signed in" in text(cast.spectator.post("accounts:sign_in", file=file))
