"""The computer player. It uses no dice, and sees a battle only as its fighter's side does."""

from collections.abc import Mapping

from msgspec.structs import replace

from battles.log.lines import Viewer
from battles.ticks.engine import arsenal, commands
from battles.ticks.engine.fighters import Way
from battles.ticks.engine.knowledge import known_by
from battles.ticks.engine.state import CalledTest, Carried, Phase, State

from .answers import answer
from .turn import next_action


def choose(state: State, fighter_id: int, items: Mapping[int, Carried]) -> commands.Command:
    """A legal command for a fighter that the battle is waiting for. It may use up `items`."""
    if state.phase is Phase.INITIATIVE:
        return commands.RollInitiative(fighter=fighter_id)
    fighter = state.fighters[fighter_id]
    known = known_by(state, Viewer(sides=frozenset([fighter.side])), own=fighter_id)
    asked = [p for p in state.prompts if p.answerer == fighter_id]
    if asked:
        urgent_first = min(asked, key=lambda prompt: isinstance(prompt, CalledTest))
        return _if_on_offer(state, answer(known, fighter, urgent_first))
    return next_action(known, fighter, items)


def _if_on_offer(state: State, command: commands.Command) -> commands.Command:
    """It guesses at an unscanned attacker, so it may have picked a move that no button offers."""
    if not (isinstance(command, commands.Defend) and command.key and (declared := state.attack)):
        return command
    fighter, attacker = state.fighters[command.fighter], state.fighters[declared.attacker]
    guards = arsenal.guards(fighter, declared.move.attack, attacker)
    if command.key in guards | arsenal.attacks(fighter, attacker):
        return command
    return replace(command, way=Way.BEST, key="")
