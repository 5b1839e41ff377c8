"""How the tick battle's JSON is stored, and how older JSON is brought up to date."""

from typing import Any

from ssq_site.core.stored import Format

from .engine.events import AnyEvent
from .engine.fighters import Profile
from .engine.forecast import Setup, Trial
from .engine.stages import Stage
from .engine.state import State


def _state_with_agenda(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had a field each for the attack and the attempt that waited, and never both."""
    if "attack" not in fields and "attempt" not in fields:
        return fields
    rest, agenda = dict(fields), []
    if attack := rest.pop("attack", None):
        agenda = [{"step": "pause"}, {"step": "declared", **attack}]
    if attempt := rest.pop("attempt", None):
        agenda = [{"step": "pause"}, {"step": "complete", "attempt": attempt}]
    return rest | {"agenda": agenda}


def _events_with_agenda(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [e | {"to": _state_with_agenda(e["to"])} if "to" in e else e for e in events]


def _setup_with_agenda(setup: dict[str, Any]) -> dict[str, Any]:
    return setup | {"state": _state_with_agenda(setup["state"])}


STATE = Format(State, [_state_with_agenda])
EVENTS = Format(list[AnyEvent], [_events_with_agenda])
SETUP = Format(Setup, [_setup_with_agenda])
TRIALS = Format(list[Trial])
PROFILE = Format(Profile)
STAGE = Format(Stage)
