"""Turning whatever picture someone has into a small, clean one."""

import struct
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from threading import Lock
from typing import IO

from PIL import ExifTags, Image, ImageCms, ImageOps

from characters.rules import limits
from characters.rules.refusal import Refusal

SIDE = 320
WHOLE_SIDE = 1600
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")
LONGEST_SIDE = 30_000  # each row takes memory, however narrow it is
# Pillow holds about four copies of these while it decodes them.
COSTLY_FORMATS = {"WEBP": "WebP", "AVIF": "AVIF"}
COSTLY_PIXELS = limits.PORTRAIT_PIXELS // 4

_TOO_BIG = f"That picture has over {limits.PORTRAIT_PIXELS // 10**6} megapixels. Use a smaller one."
_BAND_ROWS = 16
_one_at_a_time = Lock()  # decoding takes up to four bytes a pixel

Area = tuple[int, int, int, int]  # left, top, width and height


@dataclass(frozen=True)
class Frame:
    """Which square of an upright picture is kept, in percentages."""

    zoom: int = 100  # at which it is the largest that fits
    across: int = 50  # of the room that it has to move in
    down: int = 30  # where a face usually is in a tall picture
    is_whole: bool = False  # nothing is cut: the square is filled out with clear margins


USUAL_FRAME = Frame()


def square_of(picture: IO[bytes], frame: Frame = USUAL_FRAME) -> Image.Image:
    """Upright, in sRGB, and with no metadata."""
    if frame.is_whole:
        return _with_margins(whole_of(picture, SIDE * 2))
    with _one_at_a_time:
        image = _decoded(picture, SIDE * max(200, frame.zoom) // 100)
        orientation = _orientation(image)
        small = _shrunk(image, _square(image, orientation, frame), (SIDE, SIDE))
        return _upright(_in_srgb(small, image), orientation)


def whole_of(picture: IO[bytes], longest: int = WHOLE_SIDE) -> Image.Image:
    """The same, but uncut, and large enough for a map on a TV."""
    with _one_at_a_time:
        image = _decoded(picture, longest)
        scale = min(1, longest / max(image.size))
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        small = _shrunk(image, (0, 0, *image.size), size)
        return _upright(_in_srgb(small, image), _orientation(image))


def _with_margins(image: Image.Image) -> Image.Image:
    side = max(image.size)
    square = Image.new("RGBA", (side, side))
    square.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
    return square.resize((SIDE, SIDE), Image.Resampling.LANCZOS)


def _upright(image: Image.Image, orientation: int) -> Image.Image:
    # With this one tag alone, as Pillow writes the others back and fails on any that is mistyped.
    image.info.clear()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(image)


def _decoded(picture: IO[bytes], least: int) -> Image.Image:
    try:
        with Image.open(picture, formats=FORMATS) as image:
            _check_size(image)
            image.draft(None, (least, least))  # a JPEG can be decoded small
            image.load()
            return image
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise Refusal(_TOO_BIG) from None
    except Exception:  # on a damaged file, Pillow raises nearly anything
        raise Refusal("That file is not a picture that opens here. Use a JPEG or PNG.") from None


def _check_size(image: Image.Image) -> None:
    pixels = image.width * image.height
    if pixels > limits.PORTRAIT_PIXELS:
        raise Refusal(_TOO_BIG)
    if pixels > COSTLY_PIXELS and (name := COSTLY_FORMATS.get(image.format or "")):
        raise Refusal(f"That {name} has over {COSTLY_PIXELS // 10**6} megapixels. Use a JPEG.")
    if max(image.size) > LONGEST_SIDE:
        raise Refusal(f"That picture is over {LONGEST_SIDE:,} pixels long. Use a smaller one.")


def _orientation(image: Image.Image) -> int:
    """EXIF's number for how the picture is turned. 1 is upright."""
    try:
        value = image.getexif().get(ExifTags.Base.Orientation, 1)
        return value[0] if isinstance(value, bytes) else int(value)
    except ArithmeticError, IndexError, SyntaxError, TypeError, ValueError, struct.error:
        return 1


def _square(image: Image.Image, orientation: int, frame: Frame) -> Area:
    """The square to keep, before the picture is turned upright."""
    across, down = frame.across / 100, frame.down / 100
    if orientation in (5, 6, 7, 8):  # it lies on its side
        across, down = down, across
    if orientation in (2, 3, 7, 8):
        across = 1 - across
    if orientation in (3, 4, 6, 7):
        down = 1 - down
    side = max(1, min(image.size) * 100 // frame.zoom)
    return round((image.width - side) * across), round((image.height - side) * down), side, side


def _shrunk(image: Image.Image, area: Area, size: tuple[int, int]) -> Image.Image:
    """A band at a time, so that there is never a second copy of a large picture."""
    left, top, width, height = area
    # Twice the size keeps a portrait sharp. A large picture has no need, and no room for it.
    factor = max(1, min(width, height, max(width, height) // max(SIDE * 2, *size)))
    mode = "CMYK" if image.mode == "CMYK" else "RGBA"
    small = Image.new(mode, (width // factor, height // factor))
    for row in range(0, small.height, _BAND_ROWS):
        start = top + row * factor
        band = image.crop((left, start, left + width, start + _BAND_ROWS * factor))
        small.paste(_in_8_bits(band).convert(small.mode).reduce(factor), (0, row))
    return small.resize(size, Image.Resampling.LANCZOS)


def _in_8_bits(image: Image.Image) -> Image.Image:
    """`convert` would clip 16-bit grey to white."""
    if image.mode != "I;16":
        return image
    if "transparency" in image.info:
        image.info["transparency"] //= 256
    return image.point(lambda grey: grey / 256).convert("L")


def _in_srgb(small: Image.Image, original: Image.Image) -> Image.Image:
    """Browsers take a picture with no profile for sRGB. A damaged profile is ignored."""
    plain = small.convert("RGBA")
    if profile := original.info.get("icc_profile"):
        mode = "L" if Image.getmodebase(original.mode) == "L" else small.mode
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(
                small.convert(mode), BytesIO(profile), srgb, outputMode="RGB"
            )
            assert colours
            colours.putalpha(plain.getchannel("A"))
            return colours
    return plain
