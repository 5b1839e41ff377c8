"""What the stage does to whoever is in the wrong place: lava, Arwings, wind and the Hammer."""

from collections.abc import Callable

from . import attacks, gravity, health
from .dungeoneers import Fighter
from .items import HAMMER, Item
from .land import Terrain
from .play import Play
from .powers import Amount, Condition, Defence, Power, Reach
from .squares import RIGHT, Square, distance
from .steps import Lean, Settle, Strike

LAVA = "Lava"
LAVA_DAMAGE = 10
ARWING = Power(
    "Arwing Assault",
    reach=Reach.CLOSE,
    defence=Defence.AC,
    bonus=8,
    damage=Amount(2, 8),
    conditions=(Condition.PRONE,),
)
WHIRLWIND = Power(
    "Hyrule Whirlwind",
    reach=Reach.CLOSE,
    defence=Defence.REFLEX,
    bonus=6,
    damage=Amount(2, 6),
    damage_type="cold and thunder",
    push=3,
)
WOODS = Power("Wispy Woods", reach=Reach.CLOSE, defence=Defence.FORTITUDE, bonus=6, push=3)


def enter(play: Play, fighter: Fighter, left: Square) -> None:
    """It has come to its square of its own will."""
    burn(play, fighter)
    if left not in play.state.land.whirlwind:
        whirl(play, fighter)


def burn(play: Play, fighter: Fighter) -> None:
    if fighter.square in play.state.land.lava and play.once(LAVA, fighter):
        health.hurt(play, fighter, LAVA_DAMAGE, f"The lava burns {fighter}", subject=LAVA)


def strike_one(play: Play, fighter: Fighter) -> None:
    if rule := _AS_A_TURN_STARTS.get(play.state.scenery.terrain):
        rule(play, fighter)


def strike_all(play: Play) -> None:
    if rule := _ON_THE_DMS_TURN.get(play.state.scenery.terrain):
        rule(play)


def _strafe(play: Play, fighter: Fighter) -> None:
    if fighter.square in play.state.land.solid.difference(play.state.scenery.jets):
        attacks.stage_attack(play, ARWING, fighter)


def _gust(play: Play) -> None:
    found = sorted(play.state.on_stage, key=lambda fighter: -fighter.at.column)
    play.then(*(Strike(WOODS, fighter.id, lean=Lean(RIGHT)) for fighter in found), Settle())


_AS_A_TURN_STARTS: dict[Terrain | None, Callable[[Play, Fighter], None]] = {
    Terrain.SECTOR_Z: _strafe
}
_ON_THE_DMS_TURN: dict[Terrain | None, Callable[[Play], None]] = {Terrain.DREAM_LAND: _gust}


def whirl(play: Play, fighter: Fighter) -> None:
    if fighter.square in play.state.land.whirlwind:
        attacks.stage_attack(play, WHIRLWIND, fighter)


def hammer(play: Play, fighter: Fighter) -> None:
    """It starts its turn in an aura."""
    for holder, victim in play.state.auras:
        if victim == fighter.id:
            _swing(play, play[holder], fighter)


def settle(play: Play, _: Settle) -> None:
    state = play.state
    if any(fighter.is_prone for fighter in state.fighters.values()):
        gravity.pull_down(play, only_prone=True)
    before, state.auras = (
        state.auras,
        tuple(
            (holder.id, other.id)
            for holder in state.fighters.values()
            if Item.HAMMER in holder.items
            for other in state.on_stage
            if other is not holder and distance(holder.at, other.at) <= HAMMER.burst
        ),
    )
    for holder, victim in state.auras:
        if (holder, victim) not in before:
            _swing(play, play[holder], play[victim])


def _swing(play: Play, holder: Fighter, victim: Fighter) -> None:
    if Item.HAMMER in holder.items and play.once(f"Hammer of {holder.id}", victim):
        attacks.stage_attack(play, HAMMER, victim, origin=holder.at, by=holder.id)
