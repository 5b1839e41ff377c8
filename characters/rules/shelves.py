"""Finding a campaign's own version of the gear on an imported sheet."""

from collections.abc import Iterable
from dataclasses import replace

from .catalogue import FIRST_BADGES, WARES
from .dossier import Belonging
from .gear import Design, Kind
from .words import normalize_for_search

_STARTING = {ware.design for ware in (*WARES, *FIRST_BADGES)}


class Shelves:
    """A campaign's gear: each design, with its name in the starting catalogue if it had one."""

    def __init__(self, stock: Iterable[tuple[Design, str]]) -> None:
        stock = list(stock)
        self._designs = {design for design, _ in stock}
        self._by_origin = {origin: design for design, origin in stock if origin}
        # Later entries win: a name of today beats an old one, and the oldest gear its namesakes.
        self._by_name = {(design.kind, design.name): design for design, _ in stock[::-1]}
        self._by_letters = {(d.kind, letters_of(origin)): d for d, origin in stock if origin} | {
            (design.kind, letters_of(design.name)): design for design, _ in stock[::-1]
        }

    @classmethod
    def starting(cls) -> Shelves:
        return cls((ware.design, ware.design.name) for ware in WARES)

    def named(self, kind: Kind, name: str, *, exactly: bool = False) -> Design | None:
        """Unless `exactly`, case, accents, punctuation and a plural make no difference."""
        found = self._by_name.get((kind, name))
        if found or exactly:
            return found
        return next(filter(None, (self._by_letters.get((kind, s)) for s in spellings(name))), None)

    def has(self, design: Design) -> bool:
        return design in self._designs

    def version_of(self, design: Design) -> Design:
        """What the GM has made of a starting ware. Any other design stays as it is."""
        return self._by_origin.get(design.name, design) if design in _STARTING else design

    def match(self, belonging: Belonging) -> Belonging:
        design = belonging.design
        if not belonging.name_only:
            return replace(belonging, design=self.version_of(design))
        if found := self.named(design.kind, design.name):
            return replace(belonging, design=found, name_only=False)
        # Pages show no numbers for a name-only belonging, so any from an edited file are dropped.
        return replace(belonging, design=Belonging.called(design.kind, design.name).design)


def spellings(name: str) -> tuple[str, ...]:
    letters = letters_of(name)
    return letters, letters.removesuffix("s"), letters.removesuffix("es")


def letters_of(name: str) -> str:
    plain = normalize_for_search(name).replace("defence", "defense")
    return "".join(filter(str.isalnum, plain)) or plain
