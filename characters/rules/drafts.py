"""A Quester while it is being built."""

from dataclasses import dataclass, field, replace

from .creation import Build
from .moves import MoveIdea, Slot, own_moves
from .specialties import followed, renamed


@dataclass(frozen=True)
class Draft:
    build: Build = field(default_factory=Build)
    moves: tuple[MoveIdea, ...] = ()

    def tied(self) -> Draft:
        """With each specialty that names one of these moves pointing at it."""
        specialties = followed(self.build.specialties, own_moves(map(Slot, self.moves)))
        return replace(self, build=replace(self.build, specialties=specialties))

    def with_moves(self, moves: tuple[MoveIdea, ...]) -> Draft:
        """It ties nothing new: a name that is half typed could be any specialty's."""
        specialties = renamed(self.build.specialties, own_moves(map(Slot, moves)))
        return Draft(replace(self.build, specialties=specialties), moves)
