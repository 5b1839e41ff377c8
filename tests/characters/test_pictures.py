"""What becomes of the picture that someone uploads."""

import struct
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageCms, ImageOps

from characters.rules.refusal import Refusal
from characters.services import pictures, portraits
from tests.cast import text
from tests.factories import fresh

MAKE, ORIENTATION = ExifTags.Base.Make, ExifTags.Base.Orientation
BYTE, ASCII, SHORT, LONG = 1, 2, 3, 4


def upload(cast, content, **framing):
    picture = SimpleUploadedFile("me.jpg", content)
    return cast.owner.post(
        "characters:set_portrait", cast.quester.pk, htmx=True, picture=picture, **framing
    )


def saved(image, kind="JPEG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def stored(content):
    return Image.open(BytesIO(portraits.encode(BytesIO(content), len(content)))).convert("RGBA")


def looks(image, colour, at=(160, 160)):
    return image.getpixel(at)[: len(colour)] == pytest.approx(colour, abs=6)


def red_on_the_left():
    image = Image.new("RGB", (900, 900), "blue")
    image.paste("red", (0, 0, 450, 900))
    return image


def test_a_portrait_is_made_small_upright_and_clean(cast):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, MAKE: "A phone"})  # turn it clockwise
    upload(cast, saved(red_on_the_left(), exif=exif))
    kept = Image.open(BytesIO(cast.spectator.client.get(fresh(cast.quester).portrait_url).content))
    assert (kept.format, kept.size, dict(kept.getexif())) == ("WEBP", (320, 320), {})
    assert looks(kept, (255, 0, 0), (300, 20))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_however_a_tall_photo_is_stored_the_same_square_is_kept(orientation):
    tall = Image.new("RGB", (100, 200), "blue")
    tall.paste("red", (0, 30, 50, 80))
    tall.getexif()[ORIENTATION] = {6: 8, 8: 6}.get(orientation, orientation)  # the way back
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    square = stored(saved(ImageOps.exif_transpose(tall), "PNG", exif=exif))
    corners = [(10, 10), (150, 150), (170, 150), (150, 170)]
    assert [square.getpixel(at)[0] > 200 for at in corners] == [True, True, False, False]


@pytest.mark.parametrize("orientation", range(1, 9))
def test_however_a_photo_is_stored_the_square_that_was_framed_is_kept(cast, orientation):
    tall = Image.new("RGB", (100, 200), "blue")
    tall.paste("red", (50, 0, 100, 50))
    tall.getexif()[ORIENTATION] = {6: 8, 8: 6}.get(orientation, orientation)  # the way back
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    photo = saved(ImageOps.exif_transpose(tall), "PNG", exif=exif)
    upload(cast, photo, picture_zoom=200, picture_across=100, picture_down=0)
    square = kept_by(cast.quester)
    assert looks(square, (255, 0, 0), (5, 5))
    assert looks(square, (255, 0, 0), (315, 315))


def kept_by(quester):
    return Image.open(BytesIO(fresh(quester).portrait.webp)).convert("RGBA")


def test_a_whole_picture_is_kept_between_clear_margins(cast):
    tall = Image.new("RGB", (100, 400), "blue")
    tall.paste("red", (0, 0, 100, 40))
    upload(cast, saved(tall), picture_whole="on")
    square = kept_by(cast.quester)
    assert square.size == (320, 320)
    assert looks(square, (255, 0, 0, 255), (160, 5))
    assert looks(square, (0, 0, 255, 255), (160, 315))
    assert square.getpixel((20, 160))[3] == 0


@pytest.mark.parametrize("framing", [{"picture_zoom": 400}, {"picture_whole": "on"}])
@pytest.mark.parametrize("size", [(1, 1), (1, 3000), (3000, 2)])
def test_the_thinnest_picture_can_be_framed(cast, size, framing):
    upload(cast, saved(Image.new("RGB", size), "PNG"), **framing)
    assert kept_by(cast.quester).size == (320, 320)


@pytest.mark.parametrize("zoom", ["0", "401", "wide", "1.5"])
def test_a_frame_that_makes_no_sense_is_refused_and_the_old_portrait_stays(cast, zoom):
    upload(cast, saved(red_on_the_left()))
    before = fresh(cast.quester).portrait_id
    answer = upload(cast, saved(red_on_the_left()), picture_zoom=zoom)
    assert "“Zoom” goes from 100 to 400." in text(answer)
    assert fresh(cast.quester).portrait_id == before


def exif_of(*tags):
    """Each tag is its number, its type, a count and four bytes."""
    table = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + table + bytes(4)


@pytest.mark.parametrize(
    "tags",
    [
        [(ORIENTATION, SHORT, 1, b"\6"), (ExifTags.Base.XResolution, ASCII, 3, b"72")],
        [(MAKE, 11, 1, b"\0\0\x80?"), (ORIENTATION, SHORT, 1, b"\6")],
        [(ORIENTATION, ASCII, 2, b"6")],
        [(ORIENTATION, BYTE, 1, b"\6")],
        [(ORIENTATION, LONG, 1, b"\6")],
    ],
)
def test_a_photo_with_a_mistyped_tag_is_still_turned_upright(tags):
    assert looks(stored(saved(red_on_the_left(), exif=exif_of(*tags))), (255, 0, 0), (300, 20))


def test_a_photo_whose_tags_cannot_be_read_is_taken_as_it_lies():
    square = stored(saved(red_on_the_left(), "PNG", exif=b"Exif\0\0nonsense"))
    assert looks(square, (255, 0, 0), (20, 300))


def test_16_bit_grey_keeps_its_shade():
    assert looks(stored(saved(Image.new("I;16", (50, 50), 0x4000), "PNG")), (64, 64, 64, 255))


@pytest.mark.parametrize(("mode", "clear"), [("I;16", 0x4000), ("L", 64), ("P", 0)])
def test_what_is_transparent_stays_so(mode, clear):
    square = stored(saved(Image.new(mode, (50, 50), clear), "PNG", transparency=clear))
    assert square.getpixel((160, 160))[3] == 0


def display_p3():
    """sRGB's profile, which has the same curve, with P3's primaries."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(n * 2**16) for n in xyz))
    return bytes(profile)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_display_p3_photo_keeps_its_colours(kind):
    srgb_red = Image.new("RGB", (50, 50), (234, 51, 35))
    assert looks(stored(saved(srgb_red, kind, icc_profile=display_p3())), (255, 0, 0, 255))


def test_a_damaged_profile_is_ignored():
    photo = saved(Image.new("RGB", (50, 50), (234, 51, 35)), icc_profile=b"nonsense")
    assert looks(stored(photo), (234, 51, 35))


def test_a_phones_50_megapixel_photo_is_taken():
    assert looks(stored(saved(Image.new("L", (8160, 6144), 90))), (90, 90, 90))


def test_a_large_picture_is_never_copied_whole(monkeypatch):
    content, made = saved(Image.new("1", (7000, 7000), 1), "PNG"), []
    wrap = Image.Image._new  # every operation's result passes through it
    monkeypatch.setattr(Image.Image, "_new", lambda *both: made.append(both[1].size) or wrap(*both))
    square = stored(content)
    assert max(width * height for width, height in made) < 2_000_000
    assert square.convert("L").getextrema()[0] > 250


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", pictures.FORMATS)
def test_a_damaged_file_is_opened_or_refused(kind):
    exif, random, refused = Image.Exif(), Random(kind), 0
    exif[ORIENTATION] = 6
    whole = saved(red_on_the_left().resize((16, 16)), kind, exif=exif)
    for _ in range(25):
        damaged = bytearray(whole)
        for _ in range(4):
            damaged[random.randrange(len(whole))] = random.randrange(256)
        try:
            assert pictures.square_of(BytesIO(damaged)).size == (320, 320)
        except Refusal:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: b"<svg></svg>", "not a picture"),
        (lambda: saved(Image.new("RGB", (500, 500)))[:700], "not a picture"),
        (
            lambda: saved(Image.new("RGB", (9, 9)), "AVIF").replace(b"mdat\x12", b"mdat\xff"),
            "not a picture",
        ),
        (lambda: saved(Image.new("1", (8001, 8000)), "PNG"), "over 64 megapixels"),
        (lambda: saved(Image.new("1", (1, 30_001)), "PNG"), "over 30,000 pixels long"),
        (
            lambda: saved(Image.new("RGB", (4001, 4000)), "WEBP", lossless=True, method=0),
            "That WebP has over 16 megapixels",
        ),
        (lambda: bytes(20 * 2**20 + 1), "over 20 MB"),
    ],
)
def test_a_bad_portrait_is_refused_with_the_cause(cast, content, why):
    assert why in text(upload(cast, content()))
    assert not fresh(cast.quester).portrait
