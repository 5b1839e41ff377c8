from io import BytesIO

from django.contrib.staticfiles import finders
from PIL import Image

from tests.cast import text


def test_every_icon_in_the_manifest_exists_at_its_size(cast):
    assert 'href="/manifest.webmanifest"' in text(cast.spectator.get("accounts:sign_in"))
    icons = cast.spectator.get("core:manifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        path = finders.find(icon["src"].removeprefix("/static/"))
        assert path
        if icon["type"] == "image/png":
            with Image.open(path) as image:
                assert f"{image.width}x{image.height}" == icon["sizes"]


def test_an_iphone_finds_its_icon(cast):
    response = cast.spectator.client.get("/apple-touch-icon.png")
    assert Image.open(BytesIO(response.content)).size == (180, 180)
