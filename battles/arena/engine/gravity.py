"""Undeniable Gravity."""

from dataclasses import dataclass

from battles.log.lines import LineKind

from . import health
from .dungeoneers import Fighter
from .land import Land
from .play import Play, rolled
from .powers import Amount
from .squares import ROWS, Square, distance
from .state import State

PIT_DAMAGE = 100


@dataclass(frozen=True)
class Fall:
    start: Square
    end: Square | None  # None is a pit

    @property
    def damage(self) -> Amount:
        """1d10 for each full 2 squares."""
        if not self.end:
            return Amount(plus=PIT_DAMAGE)
        return Amount((self.end.row - self.start.row) // 2, 10)

    @property
    def path(self) -> tuple[Square, Square]:
        return self.start, self.end or Square(self.start.column, ROWS + 1)


def fall_from(land: Land, square: Square) -> Fall | None:
    return None if square in land.solid else Fall(square, land.landing(square))


def pull_down(play: Play, *, only_prone: bool = False) -> None:
    """Everyone in the air falls, the lowest first."""
    solid = play.state.land.solid
    airborne = [f for f in play.state.on_stage if f.square not in solid]
    for fighter in sorted(airborne, key=lambda fighter: -fighter.at.row):
        if fighter.is_prone or not only_prone:
            _fall(play, fighter)


def resting_places(state: State, landing: Square, faller: Fighter) -> list[Square]:
    """Where it ends up after landing here. More than one is a tie."""
    is_taken = landing in state.taken(faller)
    return nearest_free(state, landing, but=faller) if is_taken else [landing]


def make_room(play: Play, fighter: Fighter, why: str, near: Square | None = None) -> None:
    end = play.pick(nearest_free(play.state, near or fighter.at, but=fighter))
    play.carry(fighter, "move", (fighter.at, end))
    play.say(
        LineKind.NOTE,
        f"{why}, so {fighter} ends up on {end}, the nearest free solid square.",
        fighter,
    )


def nearest_free(state: State, square: Square, *, but: Fighter) -> list[Square]:
    free = sorted(state.land.solid - state.taken(but))
    far = {other: (distance(square, other), abs(other.row - square.row)) for other in free}
    least = min(far.values())
    return [other for other in free if far[other] == least]


def _fall(play: Play, faller: Fighter) -> None:
    fall = fall_from(play.state.land, faller.at)
    assert fall
    under = play.state.occupant(fall.end) if fall.end else None
    faces = play.roll(fall.damage)
    amount, by = sum(faces) + fall.damage.plus, faller.shoved_by or faller.id
    detail = f"Falling damage: {rolled(fall.damage, faces)}." if faces else ""
    play.carry(faller, "fall", fall.path)
    if not amount:
        play.say(LineKind.MOVE, f"{faller} drops to {fall.end}, unhurt.", faller)
    else:
        where = f"from {fall.start} to {fall.end}" if fall.end else "into the pit"
        cause, subject = f"{faller} falls {where}", "Fall" if fall.end else "Pit"
        health.hurt(play, faller, amount, cause, detail, by=by, is_fall=True, subject=subject)
        health.knock_prone(play, faller)
        if under:
            health.hurt(play, under, amount, f"{faller} lands on {under}", by=by, is_fall=True)
    if faller.square and not fall.end:
        make_room(play, faller, "Nobody stays in a pit", Square(fall.start.column, ROWS))
    elif faller.square and under and under.square:
        make_room(play, faller, f"{fall.end} is taken by {under}")
