"""What a game supplies to plug into the live page."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from battles.log.lines import Audience
from battles.log.models import Battle
from battles.rooms.typed import Command
from characters.rules.abilities import Ability
from characters.rules.dice import Pool

from .forms import CommandForm
from .onlookers import Onlooker


@dataclass(frozen=True)
class Voice:
    """A fighter, or anyone else, as the speaker of a typed line."""

    name: str
    colour: str
    is_hidden: bool = False
    known_to: Audience = None  # who may see its dice
    pool: Callable[[Ability, str], Pool] | None = None  # given words that may name a specialty


class Page(ABC):
    key: ClassVar[str]  # its game's
    label: ClassVar[str] = ""  # marks its battles in a list
    noun: ClassVar[str] = "battle"
    typed_help: ClassVar[str]
    forms: ClassVar[Mapping[str, type[CommandForm]]]  # by the last part of their address
    dialogs: ClassVar[Mapping[str, Callable[[Onlooker, int], dict[str, Any]]]]

    @abstractmethod
    def panel(self, onlooker: Onlooker) -> dict[str, Any]:
        """For "panel.html": what this person can do now."""

    def leaves_idle(self, onlooker: Onlooker) -> bool:
        """True only if this player's panel is empty, so that others can share their update."""
        return False

    @abstractmethod
    def results(self, onlooker: Onlooker) -> dict[str, Any]:
        """For "results.html"."""

    @abstractmethod
    def read_typed(self, onlooker: Onlooker, line: Command) -> Any:
        """The game's own command, or None if to this game it is only talk."""

    @abstractmethod
    def voice(self, onlooker: Onlooker) -> Voice | None:
        """This person's own fighter."""

    def roller(self, onlooker: Onlooker, *, needs_sheet: bool) -> Voice | None:
        """The fighter that a free roll is for, if it is for one."""
        return self.voice(onlooker)


_pages: dict[str, Page] = {}


def register(page: Page) -> None:
    _pages[page.key] = page


def page_of(battle: Battle) -> Page:
    return _pages[battle.game]
