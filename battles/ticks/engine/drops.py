"""Items that fall on the stage. Anyone can use one, and none outlasts the battle."""

from msgspec.structs import replace

from battles.log.lines import LineKind

from .fighters import Fighter
from .play import Play
from .stages import Dropped

MOST_LYING = 3  # a house value


def fall(play: Play, soonest: int) -> None:
    """`soonest` is the first tick on which the next may fall."""
    state, stage = play.state, play.state.stage
    assert state.next_drop is not None
    state.next_drop = max(state.next_drop + stage.drops_every, soonest)
    design = stage.drops[play.dice.randint(1, len(stage.drops)) - 1]
    text = f"{design.name} drops onto the stage."
    if len(state.lying) >= MOST_LYING:
        oldest = state.lying[0]
        state.drops = tuple(dropped for dropped in state.drops if dropped is not oldest)
        text = f"{design.name} drops onto the stage, and knocks {oldest.design.name} off it."
    state.drops += (Dropped(play.next_id(), design, design.uses),)
    play.say(LineKind.ITEM, text, subject=design.name)


def use(play: Play, fighter: Fighter, drop_id: int) -> None:
    state = play.state
    taken = next(dropped for dropped in state.drops if dropped.id == drop_id)
    if taken.holder is None:
        play.say(LineKind.NOTE, f"{fighter.name} snatches up {taken.design.name}.", fighter)
    rest = replace(taken, uses=taken.uses - 1, holder=fighter.id)
    after = (rest if dropped is taken else dropped for dropped in state.drops)
    state.drops = tuple(dropped for dropped in after if dropped.uses > 0)
