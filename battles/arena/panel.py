"""What one person can do now, and what each dialog shows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import Http404

from battles.live.forms import TimerForm
from battles.live.onlookers import Onlooker
from ssq_site.campaigns.access import require_gm

from . import clock
from .aiming import Aiming
from .engine import cards, commands, dms_turn, effects, overrides
from .engine.dungeoneers import TEAMS, Fighter
from .engine.roster import TEAM_SIZE
from .engine.state import State
from .forms import lobby, playing
from .picture import Picture
from .services.matches import get_public_rematch, may, may_add, rematch_of


def panel(onlooker: Onlooker) -> dict[str, Any]:
    state: State = onlooker.state
    context: dict[str, Any] = {
        "picture": Picture(state),
        "clock": clock.countdown(onlooker.battle, state),
    }
    if not onlooker.member:
        if state.result:
            context["public_rematch"] = get_public_rematch(onlooker.battle)
        return context
    if state.result:
        return context | {"rematch": rematch_of(onlooker.battle)}
    if not state.round:
        return context | teams(onlooker)
    (awaited,) = state.awaited
    may_act = onlooker.may_act_for(awaited) and (onlooker.is_gm or not onlooker.battle.is_paused)
    context |= {
        "call": "Your choice" if state.question else f"Your turn: {state.active}",
        "may_act": may_act,
    }
    if state.question and not awaited:
        context["jet_spots"] = dms_turn.jet_spots(state)
    elif may_act and onlooker.runs(awaited) and not state.question:
        context["aiming"] = Aiming(state)
    return context


@dataclass(frozen=True)
class TeamRow:
    fighter: Fighter
    may_arrange: bool
    may_take: bool
    may_remove: bool


def teams(onlooker: Onlooker, _: int = 0) -> dict[str, Any]:
    state: State = onlooker.state
    assert onlooker.member
    me = onlooker.member.user_id

    def seat(fighter: Fighter) -> TeamRow:
        may_arrange = may(onlooker, commands.Assign(fighter.id, fighter.team))
        may_take = (
            may(onlooker, commands.Assign(fighter.id, fighter.team, me)) and not fighter.player
        )
        return TeamRow(fighter, may_arrange, may_take, may(onlooker, commands.Remove(fighter.id)))

    sizes = [len(state.team(number)) for number in range(len(TEAMS))]
    may_join = may_add(onlooker)
    return {
        "title": "Teams",
        "state": state,
        "seats": [(name, list(map(seat, state.team(n)))) for n, name in enumerate(TEAMS)],
        "people": lobby.people(onlooker),
        "join": lobby.JoinForm(onlooker) if may_join else None,
        "joins_first": not (state.round or onlooker.fighters),
        "can_fill": min(sizes) < TEAM_SIZE,
        "can_start": min(sizes) > 0,
    }


def fighter(onlooker: Onlooker, fighter_id: int) -> dict[str, Any]:
    state: State = onlooker.state
    if not (found := state.fighters.get(fighter_id)):
        raise Http404
    context: dict[str, Any] = {
        "title": found.name,
        "fighter": found,
        "held": [(item, cards.ITEMS[item]) for item in found.items],
        "effects": [effects.in_words(state, found, effect) for effect in found.effects],
    }
    if onlooker.may_act_for(found.id) and not state.result:
        standing = {"opportunity": found.opportunity, "catching": found.catching}
        context["standing"] = playing.StandingForm(onlooker, None, fighter=found.id, **standing)
    if onlooker.is_gm and found.square and not state.result:
        context["curable"] = overrides.curable(found)
        submits = {"put": "Move it", "hp": "Change HP", "afflict": "Add these"}
        context["tools"] = _tools(onlooker, submits, fighter=found.id)
    return context


def place(onlooker: Onlooker, _: int) -> dict[str, Any]:
    _require_gm(onlooker)
    submits = {"item": "Place the item", "terrain": "Set the terrain", "landscape": "Change them"}
    tools = _tools(onlooker, submits, terrain=onlooker.state.scenery.terrain)
    return {"title": "Items and terrain", "tools": tools}


def settings(onlooker: Onlooker, _: int) -> dict[str, Any]:
    _require_gm(onlooker)
    timer = TimerForm(initial={"seconds": onlooker.battle.turn_seconds})
    timer.fields["seconds"].help_text = "When it runs out, the computer plays that one turn."
    return {"title": "Settings", "timer": timer}


def _tools(onlooker: Onlooker, submits: dict[str, str], **initial: Any) -> list[Any]:
    return [(key, playing.FORMS[key](onlooker, **initial), text) for key, text in submits.items()]


def _require_gm(onlooker: Onlooker) -> None:
    assert onlooker.member
    require_gm(onlooker.member)


DIALOGS: dict[str, Callable[[Onlooker, int], dict[str, Any]]] = {
    "teams": teams,
    "fighter": fighter,
    "place": place,
    "settings": settings,
}
