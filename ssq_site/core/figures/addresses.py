"""Which drawing stands for a fighter, and where it is."""

from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import slugify

from .codes import code_of, is_code, unnumbered
from .drawing import COLOURS

_FOLDER = "art/fighters"


@cache
def shipped() -> frozenset[str]:
    """The slugs of the drawings that come with the site."""
    folder = Path(settings.STATICFILES_DIRS[0], _FOLDER)
    return frozenset(file.stem for file in folder.glob("*.svg"))


@lru_cache(maxsize=2048)
def url_of(name: str, colour: str, figure: str = "") -> str:
    """`figure` is a code, or a shipped drawing's slug. Without one, the name decides."""
    if not is_code(figure):
        for slug in (figure, slugify(name), slugify(unnumbered(name))):
            if slug in shipped():
                return static(f"{_FOLDER}/{slug}.svg")
        figure = code_of(name)
    return reverse("core:figure", args=[colour if colour in COLOURS else "slate", figure])


def face_of(name: str, colour: str, figure: str = "") -> str:
    """The same file, so that a page with both fetches one."""
    return f"{url_of(name, colour, figure)}#face"
