"""Nobody is just initials."""

import gzip
from random import Random
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from django.template import Context, Template

from characters.models import COLOURS
from ssq_site.core import figures
from ssq_site.core.figures import addresses, drawing
from ssq_site.core.figures.parts import PARTS

PLAIN = "0" * len(PARTS)
EACH_CHOICE = [
    f"{PLAIN[:place]}{digit}{PLAIN[place + 1 :]}"
    for place, part in enumerate(PARTS)
    for digit in range(1, len(part.choices))
]


@pytest.fixture
def a_bat_is_shipped(monkeypatch):
    monkeypatch.setattr(addresses, "shipped", lambda: {"cave-bat"})
    addresses.url_of.cache_clear()
    yield
    addresses.url_of.cache_clear()


def shown(tag, **subject):
    subject = SimpleNamespace(**{"name": "Brick", "colour": "red", "portrait_url": ""} | subject)
    return Template(f"{{% {tag} subject %}}").render(Context({"subject": subject}))


def test_every_choice_is_a_different_sound_drawing():
    drawings = {drawing.draw(code, "red") for code in (PLAIN, *EACH_CHOICE)}
    assert len(drawings) == len(EACH_CHOICE) + 1
    for svg in map(ElementTree.fromstring, drawings):
        assert svg.get("viewBox") == "0 0 100 120"
        assert svg.find("{*}view").get("id") == "face"


def test_a_drawing_is_under_900_bytes_on_the_wire():
    pick = Random(1).randrange
    codes = ("".join(str(pick(len(part.choices))) for part in PARTS) for _ in range(2000))
    assert max(len(gzip.compress(drawing.draw(code, "red").encode())) for code in codes) < 900


def test_each_colour_of_a_player_can_be_drawn():
    assert len({drawing.draw(PLAIN, colour) for colour in COLOURS}) == len(COLOURS)


def test_a_name_always_gives_the_same_parts_whatever_its_number():
    names = ("Old Tom", "old tom", "Old Tom 12", "Old Tom (hidden 2)", "Old Tom 2 (hidden 1)")
    assert set(map(figures.code_of, names)) == {"8614300"}


@pytest.mark.parametrize("name", ["", "7", "名前", "../../x"])
def test_any_name_has_a_drawing(client, db, name):
    assert client.get(figures.url_of(name, "no such colour")).status_code == 200


@pytest.mark.usefixtures("a_bat_is_shipped")
def test_picked_parts_come_before_a_shipped_drawing_and_that_before_the_names_parts():
    bat = "/static/art/fighters/cave-bat.svg"
    assert figures.url_of("Cave Bat", "red", PLAIN) == f"/figures/red/{PLAIN}.svg"
    assert figures.url_of("Cave Bat 2", "red") == bat
    assert figures.url_of("Steve", "red", "cave-bat") == bat
    assert figures.url_of("Steve", "red", "lost") == f"/figures/red/{figures.code_of('Steve')}.svg"


def test_the_avatar_is_the_figures_face():
    assert f'class="figure" src="/figures/red/{PLAIN}.svg"' in shown("figure", figure=PLAIN)
    assert f'src="/figures/red/{PLAIN}.svg#face"' in shown("avatar", figure=PLAIN)


def test_a_portrait_takes_the_drawings_place():
    assert 'class="figure framed" src="/me.webp"' in shown("figure", portrait_url="/me.webp")
    assert 'src="/me.webp"' in shown("avatar", portrait_url="/me.webp")


def test_anyone_may_keep_a_drawing(client, db):
    response = client.get(f"/figures/red/{PLAIN}.svg")
    assert response["Content-Type"] == "image/svg+xml"
    assert response["Cache-Control"] == "public, max-age=2592000"
    assert not response.cookies


@pytest.mark.parametrize("path", ["red/9999999", "red/000", "red/abcdefg", "beige/0000000"])
def test_what_cannot_be_drawn_is_not_found(client, db, path):
    assert client.get(f"/figures/{path}.svg").status_code == 404
