"""What a practice fight teaches, in step with what is on the screen."""

from typing import NamedTuple

from characters.rules.words import counted

from .engine.fighters import Fighter
from .engine.state import DefencePrompt, Phase, RecoveryPrompt, State, UpBPrompt


class Lesson(NamedTuple):
    topic: str  # in the rules
    title: str
    text: str


def lesson(state: State, learner: Fighter) -> Lesson | None:
    if state.phase is not Phase.RUNNING or not state.active:
        return None
    asked = [prompt for prompt in state.prompts if prompt.fighter == learner.id]
    if any(isinstance(prompt, RecoveryPrompt | UpBPrompt) for prompt in asked):
        text = "A high-power hit took you past your H%. Roll enough successes, or lose a life."
        return Lesson("damage", "Recovery", text)
    if any(isinstance(prompt, DefencePrompt) for prompt in asked):
        text = f"You defend with {_dice(learner)}: {learner.dv.why}. The attacker wins a tie."
        return Lesson("defence", "DV", text)
    if state.active is not learner:
        text = (
            f"{state.active.name} has the lowest tick, so it acts. "
            f"You go next on tick {learner.tick}, with your DV back to full."
        )
        return Lesson("ticks", "Ticks", text)
    return _on_own_turn(state, learner)


def _on_own_turn(state: State, learner: Fighter) -> Lesson:
    assert state.turn
    combo, foe = state.turn.combo, next(iter(state.opponents_of(learner)), None)
    if len(combo.actions) == 1:
        text = (
            f"Rate allows {combo.room} more. Each attack rolls a die fewer, "
            "but the whole turn costs only its slowest Speed."
        )
        return Lesson("combos", "Combos", text)
    if combo.actions:
        left = max(0, learner.dv.total - len(combo.actions))
        text = f"Each action costs 1 DV until your next turn. Stop now, and your DV is {left}."
        return Lesson("defence", "DV", text)
    if learner.last_combo and foe and foe.dv_lost > 0 and learner.side in foe.scanned_by:
        text = f"Its own actions have left {foe.name} only {_dice(foe)} to defend with. Strike now!"
        return Lesson("defence", "DV", text)
    text = (
        "The lowest tick acts next. Slow attacks hit harder, but put you on a later tick. Tap one."
    )
    return Lesson("ticks", "Ticks", text)


def _dice(fighter: Fighter) -> str:
    return counted(fighter.dv.size, "die", "dice")
