"""Putting parts together as an SVG."""

from string import Template

from .codes import choices_in
from .parts import HANDS, INK

# A little brighter than the page's own, which have to carry white text.
COLOURS = {
    "red": "#ec3450",
    "orange": "#f57a1f",
    "gold": "#e0a800",
    "green": "#2ba84f",
    "teal": "#14a3ad",
    "blue": "#347af5",
    "purple": "#9259f5",
    "pink": "#e645a8",
    "slate": "#7c829c",
}

_FRAME = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 120">'
    '<view id="face" viewBox="18 5 66 66"/>'
    f'<g stroke="{INK}" stroke-width="3" stroke-linejoin="round" stroke-linecap="round">'
    "{}</g></svg>"
)


def draw(code: str, colour: str) -> str:
    body, head, face, top, held, skin, trim = choices_in(code)
    layers = (body.back, top.back, body.front, head.front, face.front, top.front, held.front, HANDS)
    shapes = Template("".join(layers)).substitute(c=COLOURS[colour], s=skin.front, t=trim.front)
    return _FRAME.format(shapes)
