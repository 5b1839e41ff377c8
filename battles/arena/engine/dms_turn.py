"""The DM's turn, which runs by itself: items in odd rounds, and Shifting Lands in even ones."""

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules.refusal import Refusal

from . import cards
from .items import Item
from .land import WHIRLWIND_START, WHIRLWIND_STRIDE, Terrain
from .play import Play
from .squares import LEFT, PITS, RIGHT, SQUARES, Square
from .stage import JETS, MAIN_FLOOR
from .state import Jets, Loot, State
from .steps import PlaceJet


def drop_item(play: Play) -> None:
    state = play.state
    full = {loot.square for loot in state.loot}
    if free := [crate for crate in state.stage.crates if crate not in full]:
        loot = Loot(play.pick(list(Item)), play.pick(free))
        state.loot += (loot,)
        text = f"A {loot.item} appears on {loot.square}."
        play.say(LineKind.ITEM, text, details=[cards.ITEMS[loot.item]], subject=loot.item)


def shift_lands(play: Play) -> None:
    begin(play, play.pick(list(Terrain)))


def begin(play: Play, terrain: Terrain) -> None:
    clear(play)
    state = play.state
    has_jets, is_fixed = terrain is Terrain.SECTOR_Z, state.options.jets is Jets.FIXED
    state.scenery = replace(
        state.scenery,
        terrain=terrain,
        jets=state.stage.jets if has_jets and is_fixed else (),
        whirlwind=WHIRLWIND_START if terrain is Terrain.HYRULE else 0,
    )
    text = f"The stage becomes {terrain}."
    play.say(LineKind.TERRAIN, text, details=[cards.TERRAINS[terrain]], subject=terrain)
    if has_jets and not is_fixed:
        play.then(*[PlaceJet()] * JETS)


def clear(play: Play) -> None:
    if terrain := play.state.scenery.terrain:
        play.state.scenery = play.state.scenery.cleared
        play.say(LineKind.NOTE, f"{terrain} fades away.")


def jet_spots(state: State) -> list[Square]:
    """Where a jet's left square can go. It is two squares of open air, clear of the pits."""
    solid = state.land.solid
    return [
        square
        for square in SQUARES
        if all(s.column not in PITS and s not in solid for s in (square, square.step(RIGHT)))
    ]


def place_jet(play: Play, _: PlaceJet) -> None:
    state = play.state
    if not (spots := jet_spots(state)):
        return
    if state.options.jets is Jets.ROLLED:
        spot = play.pick(spots)
    else:
        answer = play.ask(None, "Sector Z: choose a jet’s left square.")
        if not (isinstance(answer, Square) and answer in spots):
            raise Refusal("A jet needs two squares of open air, clear of the pits.")
        spot = answer
    state.scenery = replace(state.scenery, jets=(*state.scenery.jets, spot, spot.step(RIGHT)))
    play.say(LineKind.NOTE, f"A jet arrives at {spot} and {spot.step(RIGHT)}.")


def move_whirlwind(play: Play) -> None:
    if not (column := play.state.scenery.whirlwind):
        return
    stride = WHIRLWIND_STRIDE * play.pick([LEFT, RIGHT])[0]
    if not MAIN_FLOOR[0].column <= column + stride <= MAIN_FLOOR[-1].column:
        stride = -stride
    play.state.scenery = replace(play.state.scenery, whirlwind=column + stride)
    play.say(LineKind.END, f"The whirlwind moves to column {column + stride}.")
