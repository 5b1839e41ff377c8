"""What each dialog of the live page shows. Its template has the same name."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404

from battles.live.forms import TimerForm
from battles.live.onlookers import Onlooker
from battles.log.waiting import GM_SECONDS
from characters.rules.abilities import Ability
from characters.rules.dice import MOST_STYLE

from .engine.arsenal import moves
from .engine.fighters import Way
from .engine.state import PLAIN_SHOCK, State
from .forms import gm, players
from .forms.gm import arrivals, running

STANDING_CHOICES = {
    Way.ASK: "Ask each time",
    Way.BEST: "Whichever is better",
    Way.DODGE: "Always dodge",
    Way.BLOCK: "Always block",
}


def fighter(onlooker: Onlooker, fighter_id: int) -> dict[str, Any]:
    state: State = onlooker.state
    if not (card := onlooker.picture.cards.get(fighter_id)):
        raise Http404
    context: dict[str, Any] = {"card": card, "title": card.name}
    subject = state.fighters[fighter_id]
    if card.numbers:
        shown = [a for a in Ability if a.is_combat or a in subject.profile.levels]
        context |= {
            "levels": {ability.short_label: subject.profile.level(ability) for ability in shown},
            "moves": [(m, subject.profile.caveat(m.attack)) for m in moves(subject).values()],
            "about": subject.profile.about,
        }
    if onlooker.may_act_for(fighter_id):
        context |= {
            "fighter": subject,
            "standing_choices": STANDING_CHOICES,
            "has_items": not subject.profile.is_enemy,
            "free_weapons": subject.spare_weapons if state.is_opening else [],
        }
    if onlooker.is_gm:
        names = (
            "hurt",
            "rename",
            "override",
            "condition",
            "give-dice",
            "enter-dice",
            "call-test",
            "call-recovery",
        )
        context |= {
            "forms": {
                n.replace("-", "_"): gm.FORMS[n](onlooker, fighter=fighter_id) for n in names
            },
            "tied": [
                f for f in state.order if f.tick == subject.tick and f is not subject and state.turn
            ],
            "phases": subject.profile.phases,
            "holder": state.holder_of(subject),
            "conditions": list(dict.fromkeys(timed.source for timed in subject.timed)),
            "styles": range(1, MOST_STYLE + 1),
            "sides": state.side_names,
        }
    return context


def skill(onlooker: Onlooker, fighter_id: int) -> dict[str, Any]:
    return {"title": "Use Skill", "form": _on_turn(onlooker, fighter_id, players.SkillForm)}


def custom(onlooker: Onlooker, fighter_id: int) -> dict[str, Any]:
    return {
        "title": "Something else",
        "form": _on_turn(onlooker, fighter_id, players.CustomForm),
    }


def enemies(onlooker: Onlooker, _: int) -> dict[str, Any]:
    forms = {
        "form": arrivals.AddEnemiesForm(onlooker),
        "improvised": arrivals.ImproviseForm(onlooker),
    }
    return {"title": "Add enemies", "sides": _gm(onlooker).side_names, **forms}


def questers(onlooker: Onlooker, _: int) -> dict[str, Any]:
    sides = _gm(onlooker).side_names
    return {"title": "Add Questers", "sides": sides, "form": arrivals.AddQuestersForm(onlooker)}


def settings(onlooker: Onlooker, _: int) -> dict[str, Any]:
    state = _gm(onlooker)
    shock = Decimal(state.shock) / PLAIN_SHOCK
    return {
        "title": "Battle settings",
        "form": running.ConfigureForm(onlooker, mode=state.mode, shock=shock),
        "waits_for_style": state.waits_for_style,
        "style_seconds": GM_SECONDS,
        "timer": TimerForm(initial={"seconds": onlooker.battle.turn_seconds}),
    }


def stage(onlooker: Onlooker, _: int) -> dict[str, Any]:
    return {"title": "Stage", "stage": _gm(onlooker).stage, "form": running.SetStageForm(onlooker)}


def _on_turn(
    onlooker: Onlooker, fighter_id: int, form: type[players.TurnForm]
) -> players.TurnForm | None:
    """None once the turn has passed."""
    turn = onlooker.state.turn
    if not (turn and turn.fighter == fighter_id and onlooker.may_act_for(fighter_id)):
        return None
    return form(onlooker, fighter=fighter_id, turn=turn.id, epoch=onlooker.battle.epoch)


def _gm(onlooker: Onlooker) -> State:
    if not onlooker.is_gm:
        raise PermissionDenied("Only a GM of this campaign can do that.")
    state: State = onlooker.state
    return state


DIALOGS: dict[str, Callable[[Onlooker, int], dict[str, Any]]] = {
    dialog.__name__: dialog
    for dialog in (fighter, skill, custom, enemies, questers, settings, stage)
}
