"""One command in progress: a copy of the state that the rules may change, and its log."""

from collections.abc import Iterable, Sequence

from battles.log.changes import working_copy
from battles.log.lines import Detail, Line, LineKind
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal

from .dungeoneers import Fighter
from .powers import Amount
from .squares import Square
from .state import Question, State, Trail, Turn
from .steps import AnyStep

SAVE = 10


class Waiting(Exception):
    """A step needs an answer. It is raised before the step changes anything."""


class Play:
    def __init__(self, state: State, dice: Dice) -> None:
        self.state = working_copy(state)
        self.dice = dice
        self.told: list[Line] = []
        self.trails: list[Trail] = []
        self.upcoming: list[AnyStep] = []
        self.answer: bool | Square | None = None

    def __getitem__(self, fighter_id: int) -> Fighter:
        if fighter_id not in self.state.fighters:
            raise Refusal("That dungeoneer is no longer in the match.")
        return self.state.fighters[fighter_id]

    @property
    def turn(self) -> Turn:
        assert self.state.turn
        return self.state.turn

    @property
    def is_answered(self) -> bool:
        """The present step asked before, and may not go by a standing choice made since."""
        return self.answer is not None

    def next_id(self) -> int:
        self.state.serial += 1
        return self.state.serial

    def then(self, *steps: AnyStep) -> None:
        """These follow the present step, ahead of anything that was already to come."""
        self.upcoming += steps

    def ask(self, fighter: int | None, text: str, yes: str = "", no: str = "") -> bool | Square:
        if self.answer is None:
            self.state.question = Question(self.next_id(), fighter, text, yes, no)
            raise Waiting
        answer, self.answer = self.answer, None
        return answer

    def once(self, what: str, fighter: Fighter) -> bool:
        """True the first time in a turn."""
        if self.state.has_happened(what, fighter):
            return False
        self.turn.happened += ((what, fighter.id),)
        return True

    def carry(self, fighter: Fighter, kind: str, path: Sequence[Square]) -> None:
        """Put a fighter at the end of a path, leaving a trail."""
        fighter.square = path[-1]
        if self.trails and (self.trails[-1].fighter, self.trails[-1].kind) == (fighter.id, kind):
            path = (*self.trails.pop().path, *path[1:])
        self.trails.append(Trail(fighter.id, kind, tuple(path)))

    def say(
        self,
        kind: LineKind,
        text: str,
        about: Fighter | None = None,
        details: Iterable[str] = (),
        *,
        subject: str = "",
        quote: str = "",
    ) -> None:
        colour, fighter = (about.colour, about.id) if about else ("slate", None)
        told = tuple(Detail(detail) for detail in details if detail)
        self.told.append(Line(kind, text, colour, quote, told, None, fighter, str(subject)))

    def d20(self) -> int:
        return self.dice.randint(1, 20)

    def roll(self, amount: Amount) -> tuple[int, ...]:
        return tuple(self.dice.randint(1, amount.sides) for _ in range(amount.count))

    def pick[T](self, options: Sequence[T]) -> T:
        """At random. A choice of one rolls no die."""
        return options[self.dice.randint(1, len(options)) - 1 if len(options) > 1 else 0]

    def save(self) -> tuple[bool, str]:
        face = self.d20()
        return face >= SAVE, f"Saving throw: the d20 shows {face}, and {SAVE} is needed."


def rolled(amount: Amount, faces: Sequence[int]) -> str:
    """For example: "2d6+3 (4, 5)"."""
    return f"{amount} ({', '.join(map(str, faces))})" if faces else str(amount)
