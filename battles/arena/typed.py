"""What the typed box understands in the arena."""

import re

from battles.live.onlookers import Onlooker
from battles.live.pages import Voice
from battles.rooms.typed import END, Command
from characters.rules.refusal import Refusal
from characters.rules.words import folded, listed, normalize_for_search

from .engine import commands
from .engine.actions import Action, UsePower, available
from .engine.powers import Reach
from .engine.squares import Square, square
from .engine.state import State

HELP = """/move H5 and /shift H5 go to a square. /charge H12 charges whoever is there.
/use heave L8 does anything that has a button. The start of its name is enough.
/end ends your turn, and so does E."""


def read(onlooker: Onlooker, typed: Command) -> commands.Command | None:
    if typed.word == END and typed.rest:
        return None  # E8 is a square
    word, rest = "/end" if typed.word == END else f"/{typed.word}", folded(typed.rest)
    if word not in ("/end", "/use", "/move", "/shift", "/charge"):
        raise Refusal(f"There is no {word} in the arena. Type /help for what there is.")
    state: State = onlooker.state
    if state.question:
        raise Refusal("Wait a moment: a question has to be answered first.")
    if not (state.turn and state.active and onlooker.may_act_for(state.active.id)):
        raise Refusal("It is not your turn.")
    if word == "/end":
        return commands.EndTurn(state.active.id, state.turn.id)
    key, aim = _use(state, rest) if word == "/use" else (word[1:], square(rest) if rest else None)
    return commands.Act(state.active.id, state.turn.id, key, aim, done=state.turn.done)


def _use(state: State, words: str) -> tuple[str, Square | None]:
    """Read `words` as the start of an action's name, and perhaps a square to aim at."""
    name, aim = words, ""
    if said := re.fullmatch(r"(.*) ([a-l][0-9]{1,2})", words):
        # A name can end in a square, as "Plan B2" does. If that action needs an aim, and
        # another is called "Plan", only the second reading is a whole command.
        as_name, as_aim = _find_action(state, words), _find_action(state, said[1])
        is_another = as_aim and as_name and as_aim.key != as_name.key
        if not as_name or (is_another and _needs_aim(as_name)):
            name, aim = said.groups()
    if not (action := _find_action(state, name)):
        raise Refusal(f"Name one of {listed(each.name for each in available(state).values())}.")
    if isinstance(action, UsePower) and action.power.reach is Reach.CLOSE:
        return action.key, action.fighter.at
    return action.key, square(aim) if aim else None


def _needs_aim(action: Action) -> bool:
    is_close = isinstance(action, UsePower) and action.power.reach is Reach.CLOSE
    return not is_close and action.aims() is not None


def _find_action(state: State, prefix: str) -> Action | None:
    """Return the action that is named `prefix`, or else the only one whose name starts so."""
    offered = available(state).values()
    if named := next((action for action in offered if folded(action.name) == prefix), None):
        return named
    query = normalize_for_search(prefix)
    keys = [(normalize_for_search(action.name), action) for action in offered]
    found = [action for key, action in keys if key == query] or [
        action for key, action in keys if key.startswith(query)
    ]
    return found[0] if len(found) == 1 else None


def voice(onlooker: Onlooker) -> Voice | None:
    own = [onlooker.state.fighters[fighter] for fighter in sorted(onlooker.fighters)]
    return Voice(own[0].name, own[0].colour) if own else None
