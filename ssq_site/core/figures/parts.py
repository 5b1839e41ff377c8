"""What a fighter is drawn from. Codes count places in these lists, so add only at their ends.

In a shape, `$c` is the fighter's colour, `$s` its skin and `$t` its trim. The head is round
(50, 40), the leading hand is at (78, 80), and the feet are at 116.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    name: str
    front: str = ""
    back: str = ""  # drawn behind the whole fighter


@dataclass(frozen=True)
class Part:
    key: str
    label: str
    choices: tuple[Choice, ...]  # at most ten: each is a digit of the code


INK = "#191722"
_STEEL, _GOLD, _WOOD, _DARK, _WHITE = "#cdd6e4", "#ffc928", "#a9703c", "#454059", "#fff"


def _path(outline: str, fill: str = "none") -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def _disc(x: int, y: int, radius: int, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def _dots(outline: str, width: int, colour: str = INK) -> str:
    return f'<path d="{outline}" stroke-width="{width}" stroke="{colour}"/>'


def _legs(trousers: str, boots: str) -> str:
    return _path("M37 88l-7 19h12l7-12 7 12h12l-6-19z", trousers) + _path(
        "M29 105h13l3 11H26zM56 105h12q10 4 9 11H56z", boots
    )


def _arms(sleeves: str) -> str:
    return _path("M40 62q-16 3-20 18l9 4 11-11zM59 62l20 13-5 10-16-8z", sleeves)


_TORSO = "M37 60h25l4 33q-16 6-33 0z"

BODY = Part(
    "body",
    "Outfit",
    (
        Choice(
            "Tunic",
            _legs(_DARK, _WOOD)
            + _arms("$c")
            + _path(_TORSO, "$c")
            + _path("M34 81h31v7H34z", "$t"),
        ),
        Choice(
            "Armour",
            _legs(_DARK, _STEEL)
            + _arms(_DARK)
            + _path(_TORSO, _STEEL)
            + _path("M43 62h15v34l-7 6-8-6z", "$c")
            + _path("M25 72q0-15 16-11l-2 11zM73 72q0-15-13-11l1 11z", _STEEL),
        ),
        Choice(
            "Robe",
            _arms("$c") + _path("M38 60h23l13 56H25z", "$c") + _path("M49 62h7l4 54h-9z", "$t"),
        ),
        Choice(
            "Dojo suit",
            _legs("$c", "$s")
            + _arms("$s")
            + _path(_TORSO, "$c")
            + _path("M43 61l9 15 7-15z", "$s")
            + _path("M34 82h31v6h-9l4 11-6 1-4-12H34z", "$t"),
        ),
        Choice(
            "Cape",
            _legs("$c", _DARK)
            + _arms("$c")
            + _path(_TORSO, "$c")
            + _path("M52 68l7 9-7 9-7-9z", _GOLD),
            _path("M40 58Q14 64 4 100l13-3 5 11 11-7 27 3z", "$t"),
        ),
        Choice(
            "Bruiser",
            _legs("$c", _DARK)
            + _arms("$s")
            + _disc(50, 79, 21, "$c")
            + _path("M29 82q21 6 42 0l-3 9q-18 5-36 0z", _DARK)
            + _disc(54, 89, 6, _GOLD),
        ),
        Choice(
            "Machine",
            _arms(_STEEL)
            + _path("M42 90h16v12H42z", _STEEL)
            + _path("M33 61h34v31H33z", "$c")
            + _disc(53, 76, 7, "$t")
            + _path("M32 100h36a8 8 0 010 16H32a8 8 0 010-16z", _DARK)
            + _dots("M34 108h0m16 0h0m16 0h0", 6, _STEEL),
        ),
        Choice(
            "Battle dress",
            _legs("$s", "$t")
            + _arms("$s")
            + _path("M38 60h23l-1 19q12 7 14 19-25 8-49 0 2-12 14-19z", "$c")
            + _path("M38 76h23v6H38z", "$t"),
        ),
        Choice(
            "Long tail",
            _legs("$s", "$s") + _arms("$s") + _path(_TORSO, "$c") + _path("M34 84h31"),
            _path("M38 86Q14 98 6 72q-8 38 32 26z", "$s"),
        ),
    ),
)

_ROUND = _disc(50, 40, 23, "$s")

HEAD = Part(
    "head",
    "Head",
    (
        Choice("Round", _ROUND),
        Choice("Square jaw", _path("M28 36q0-19 22-19t23 19v17q0 10-11 10H40q-12 0-12-12z", "$s")),
        Choice(
            "Long ears", _path("M30 34L12 28q4 18 20 20zM70 34l16-6q-3 16-16 19z", "$s") + _ROUND
        ),
        Choice(
            "Cat",
            _path("M28 34L25 9l20 10zM56 19L75 9l-3 25z", "$s")
            + _ROUND
            + _path("M33 46l-12-1m13 6l-11 4"),
        ),
        Choice("Bear", _disc(30, 21, 9, "$s") + _disc(70, 21, 9, "$s") + _ROUND),
        Choice(
            "Robot",
            _path("M21 34h58v14H21z", _STEEL) + _path("M33 19h34l6 6v32l-6 6H33l-6-6V25z", "$s"),
        ),
        Choice(
            "Horned",
            _path("M31 32Q15 26 20 8q5 12 18 13zM69 32q16-6 11-24-5 12-18 13z", _WHITE) + _ROUND,
        ),
        Choice("Finned", _path("M32 30l-17-4 5 10-7 7 8 4-2 10 15-5z", "$t") + _ROUND),
    ),
)

_EYES = _dots("M49 40v4m15-4v4", 5)

FACE = Part(
    "face",
    "Face",
    (
        Choice("Cheerful", _EYES + _path("M51 52q6 5 11 0")),
        Choice("Steely", _EYES + _path("M43 35l9 4m17-4l-8 4M52 54h9")),
        Choice(
            "Laughing",
            _path("M44 43q4-6 8 0m8 0q4-6 8 0") + _path("M49 49h14q-1 9-7 9t-7-9z", "#ff8d9e"),
        ),
        Choice(
            "Shades",
            _path("M30 38h43l-3 9h-9l-3-6-4 6H43l-2-9z", INK)
            + _dots("M46 42h3m15 0h2", 2, _WHITE)
            + _path("M52 55q6 2 10-2"),
        ),
        Choice(
            "One eye", _disc(56, 42, 9, _WHITE) + _dots("M58 42h0", 8) + _path("M50 56q5 2 10 0")
        ),
        Choice(
            "Masked",
            _path("M28 47h44q-4 16-22 16T28 47z", _DARK) + _dots("M49 39v2m15-2v2", 5),
        ),
        Choice(
            "Fierce",
            _EYES
            + _path("M43 35l9 4m17-4l-8 4")
            + _path("M46 50h20q-2 8-10 8t-10-8zm7 0v7m6-7v7", _WHITE),
        ),
        Choice("Winking", _dots("M49 40v4", 5) + _path("M68 39l-7 3 7 3M50 52q7 6 13-1")),
        Choice(
            "Bearded",
            _EYES + _path("M29 46q11 7 27 3l16-2q0 20-17 27-22-6-26-28z", "$t") + _path("M52 56h8"),
        ),
    ),
)

_FRINGE = "M27 44Q21 15 50 15q24 0 24 20-12-1-17-8-7 9-21 8l-2 10z"

TOP = Part(
    "top",
    "Hair or hat",
    (
        Choice("Bare"),
        Choice(
            "Spikes",
            _path(
                "M28 45l-10-9 7-4-8-12 13 1-1-13 13 7 7-12 7 11 13-6-1 12"
                " 11 4-8 9-12-5-6 5-7-5-10 7z",
                "$t",
            ),
        ),
        Choice(
            "Ponytail", _path(_FRINGE, "$t"), _path("M34 20Q10 6 10 36q0 14-6 22 24-2 24-28z", "$t")
        ),
        Choice("Bandana", _path("M28 29L12 24l5 9-7 9 18-8zM29 26h42l2 8H27z", "$c")),
        Choice(
            "Wizard's hat",
            _path("M33 26l7-15-14-2q25-15 41 17z", "$c")
            + _path("M16 33q34-19 68-3-34 2-68 3z", "$t"),
        ),
        Choice(
            "Helmet",
            _path("M52 16Q46-4 22 7q12 2 16 13z", "$c")
            + _path("M26 54V38q0-23 24-23 22 0 25 18H40l-2 23z", _STEEL),
        ),
        Choice(
            "Crown",
            _path("M35 25L31 7l12 7 7-11 7 11 12-7-4 18z", _GOLD) + _dots("M50 19h0", 5, "$c"),
        ),
        Choice(
            "Curls",
            _path(
                "M28 46a9 9 0 01-5-16 10 10 0 019-15 11 11 0 0118-5"
                " 11 11 0 0118 5 9 9 0 013 18q-7 1-10-4-6 5-12 0-5 6-12 4z",
                "$t",
            ),
        ),
        Choice(
            "Goggles",
            _path(_FRINGE, "$t")
            + _path("M28 26l40-3")
            + _disc(47, 22, 7, "#aee9f5")
            + _disc(62, 22, 7, "#aee9f5"),
        ),
        Choice(
            "Long hair",
            _path(_FRINGE, "$t"),
            _path("M27 30q-2 24-11 40 32 10 62-3-5-16-5-37z", "$t"),
        ),
    ),
)

_POLE = _path("M77 100l5-60h5l-5 60z", _WOOD)

HELD = Part(
    "held",
    "In hand",
    (
        Choice("Bare fists"),
        Choice(
            "Sword",
            _path("M77 70l6-36 8-10 4 12-8 36z", _STEEL) + _path("M72 67l20 4-1 6-20-4z", _GOLD),
        ),
        Choice(
            "Mallet",
            _POLE + _path("M73 36l25 3-2 22-25-3z", "$t") + _path("M79 37l-2 21m15-19l-2 21"),
        ),
        Choice("Staff", _POLE + _disc(86, 33, 9, "#7fe3ff") + _dots("M88 30h0", 5, _WHITE)),
        Choice(
            "Blaster",
            _path("M74 67h18v-2h6v14h-6v-2h-9v11h-9z", _STEEL) + _dots("M80 72h7", 3, "$c"),
        ),
        Choice(
            "Flame",
            _path("M85 72q-15-4-8-19l4 3q-1-11 8-17-1 10 6 17t-10 16z", "#ff8a2b")
            + _dots("M86 62v3", 7, _GOLD),
        ),
        Choice(
            "Frying pan",
            _path("M76 86l6-24 5 2-6 24z", _WOOD)
            + _disc(85, 54, 13, _DARK)
            + _dots("M85 54h0", 13, _WHITE)
            + _dots("M85 54h0", 6, _GOLD),
        ),
        Choice("Bow", _path("M76 52v56") + _path("M76 50q30 30 0 60 16-30 0-60z", _WOOD)),
        Choice("Axe", _POLE + _path("M85 44l10-7q7 14-2 28l-9-9z", _STEEL)),
    ),
)

SKIN = Part(
    "skin",
    "Skin",
    (
        Choice("Peach", "#ffd3b0"),
        Choice("Honey", "#e8ae74"),
        Choice("Bronze", "#c2814f"),
        Choice("Cocoa", "#96603f"),
        Choice("Moss", "#93d16f"),
        Choice("Sky", "#8fcdf2"),
        Choice("Lilac", "#c9aef5"),
        Choice("Ember", "#ff8f6b"),
        Choice("Silver", "#dfe4ec"),
    ),
)

TRIM = Part(
    "trim",
    "Hair and trim",
    (
        Choice("Blond", "#ffd84d"),
        Choice("Ginger", "#f2772b"),
        Choice("Brown", "#7d4a2b"),
        Choice("Black", "#3b374d"),
        Choice("White", "#f6f3ee"),
        Choice("Rose", "#ff8fc0"),
        Choice("Mint", "#55dbb4"),
        Choice("Indigo", "#6f7bf2"),
    ),
)

PARTS = (BODY, HEAD, FACE, TOP, HELD, SKIN, TRIM)  # in the order of a code's digits
HANDS = _disc(24, 84, 6, "$s") + _disc(78, 80, 7, "$s")
