"""What a game supplies to plug into the log, undo and replay."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, ClassVar

from characters.rules.dice import Dice
from characters.rules.wounds import BattleHealth
from ssq_site.campaigns.models import Campaign
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.stored import Format

from .lines import Event, Viewer
from .models import Battle, Entry


class Game[S](ABC):
    key: ClassVar[str]  # in `Battle.game`, and its folder under templates/battles/
    state_format: Format[S]
    events_format: Format[list[Any]]
    starts_in_the_stadium: ClassVar[bool] = False  # whether a battle of no mission calls people in

    def state(self, stored: dict[str, Any]) -> S:
        return self.state_format.unpack(stored)

    def events(self, entry: Entry) -> list[Event]:
        return self.events_format.unpack(entry.events_data)

    @abstractmethod
    def apply(self, state: S, event: Event) -> S: ...

    @abstractmethod
    def decide(self, battle: Battle, state: S, command: Any, dice: Dice) -> list[Event]:
        """Called with the battle locked."""

    def record(self, entry: Entry, state: S, events: Sequence[Event]) -> None:
        """Write what an entry means outside the battle."""

    def unrecord(self, undo: Entry) -> None:
        """Take back what `record` wrote for `undo.undoes`."""

    def recorded(self, battle: Battle) -> list[str]:
        """A sentence for each thing that `record` wrote, and that deleting it would take back."""
        return []

    def unrecord_all(self, battle: Battle, sender: AuthorAndKey) -> None:
        """Take back what would outlast the battle's log, which is about to be deleted."""

    def delete_unused(self, campaign: Campaign) -> None:
        """Once a battle is deleted: the pictures, other than portraits, that only it showed."""

    def wounds(self, state: S) -> dict[int, BattleHealth]:
        """Return the health of each Quester in the battle, by Quester id."""
        return {}

    @abstractmethod
    def players(self, state: S) -> dict[int, int]:
        """The user's id for each fighter that a player runs. The GM runs the rest."""

    @abstractmethod
    def actor(self, command: Any) -> int | None:
        """The fighter whose player may send this, or None if only the GM may."""

    @abstractmethod
    def viewer(self, state: S, fighters: frozenset[int]) -> Viewer:
        """The eyes of a player who runs these fighters."""

    @abstractmethod
    def awaited(self, state: S) -> list[int | None]:
        """The fighters that the battle is waiting for. None stands for the GM."""

    def is_in_setup(self, state: S) -> bool:
        """Whether it is still the GM's secret."""
        return False

    def get_disclosures(self, state: S) -> set[tuple[str, Hashable]]:
        """Return a (name, fact) pair for each secret that `state` shows to someone but the GM.

        A move that adds one is a reveal, and undoing it hides its lines: see `retractions`.
        """
        return set()

    def host(self, state: S) -> int | None:
        """The id of a user who may undo and pause as a GM does. Only for a game with no secrets."""
        return None

    @abstractmethod
    def result(self, state: S) -> str:
        """A sentence once the battle is over, and until then nothing."""

    @abstractmethod
    def time_out(self, battle: Battle, state: S) -> Any:
        """The command that answers for the players who are awaited, and for nobody else."""

    @abstractmethod
    def build_end_command(self) -> Any:
        """Return the GM's command that ends the battle early."""

    def without_the_gm(self, state: S) -> Any:
        """If the battle is giving the GM only a moment: the command that goes on once it is up."""
        return None

    @abstractmethod
    def name_of(self, state: S, fighter: int, viewer: Viewer) -> str | None:
        """None if there is no such fighter for this viewer."""

    @abstractmethod
    def computer_move(self, battle: Battle, state: S, fighter: int) -> Any:
        """A legal command for an awaited fighter, from what its side may know."""

    @abstractmethod
    def picture(self, state: S, viewer: Viewer) -> Any:
        """For "board.html". It has a `headline`."""


_games: dict[str, Game[Any]] = {}


def register(game: Game[Any]) -> None:
    _games[game.key] = game


def game_called(key: str) -> Game[Any]:
    return _games[key]


def game_of(battle: Battle) -> Game[Any]:
    return game_called(battle.game)
