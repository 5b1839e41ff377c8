"""What one person can do right now: the buttons of a turn, and of each prompt."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from battles.live.onlookers import Onlooker
from characters.rules import actions
from characters.rules.abilities import Ability
from characters.rules.delivery import Aim, Method
from characters.rules.dice import Pool
from characters.rules.moves import Standing

from . import captions, hints, prompts, questers
from .captions import Caption, gist_of
from .engine import arsenal, pools, turns
from .engine.arsenal import GRAB_KEY, NORMAL, SMASH, THROW_KEY, Usable
from .engine.fighters import Fighter, sort_by_joining
from .engine.knowledge import PLAUSIBLE_ATTACK_DICE, PLAUSIBLE_DV
from .engine.outlook import Outlook
from .engine.picture import Picture
from .engine.rations import uses_left
from .engine.skills import ESCAPES
from .engine.state import (
    AnyPrompt,
    DefencePrompt,
    Phase,
    RecoveryPrompt,
    RulingPrompt,
    State,
    Turn,
    UpBPrompt,
)
from .prompts import Choice

_VERBS = {DefencePrompt: "defend", RecoveryPrompt: "recover", UpBPrompt: "recover"}


@dataclass(frozen=True)
class Offer:
    usable: Usable
    pool: Pool | None
    lands_on: int
    room: int  # the actions that Rate would allow after it
    objection: str | None
    standing: Standing | None = None  # of a move that is not approved, in practice
    odds: tuple[Caption, ...] = ()
    uses: int | None = None

    @property
    def gist(self) -> str:
        """What it does besides its damage, in a line. The rest is with the dice's reasons."""
        attack = self.usable.attack
        delay = [attack.delivery.landing] if attack and attack.delivery.wind_up else []
        return gist_of(self.usable.effects, *delay)


def panel(onlooker: Onlooker) -> dict[str, Any]:
    state: State = onlooker.state
    seen: Picture = onlooker.picture
    if not onlooker.member or (onlooker.battle.is_paused and not onlooker.is_gm):
        return {"picture": seen}
    battle, active = onlooker.battle, state.active

    def may_choose_for(fighter: int) -> bool:
        return onlooker.may_act_for(fighter) and fighter not in battle.computer_plays

    def is_asked(prompt: AnyPrompt) -> bool:
        is_ruling = onlooker.is_gm and isinstance(prompt, RulingPrompt)
        return is_ruling or may_choose_for(prompt.fighter)

    own = [fighter for fighter in state.order if fighter.id in onlooker.fighters]
    return {
        "picture": seen,
        "call": _call(onlooker),
        "opening": [_opening(state, fighter) for fighter in own if state.is_opening],
        "has_two_sides": onlooker.is_gm and len(state.living_sides) > 1,
        "prompts": [prompts.shown(onlooker, p) for p in state.prompts if is_asked(p)],
        "turn": _turn(onlooker, seen) if active and may_choose_for(active.id) else None,
        "lesson": hints.lesson(state, own[0]) if battle.is_practice and own else None,
        "plausible": {"dv": PLAUSIBLE_DV, "dice": PLAUSIBLE_ATTACK_DICE},
        "lurking": _lurking(state)
        if onlooker.is_gm and active and may_choose_for(active.id)
        else [],
        **(_enemies(onlooker) if onlooker.is_gm else {}),
    }


def _enemies(onlooker: Onlooker) -> dict[str, Any]:
    """For the lobby's next step, and for handing them all to the computer or taking them back."""
    runs = onlooker.battle.computer_runs
    enemies = [fighter.id for fighter in onlooker.state.order if fighter.profile.is_enemy]
    return {
        "has_only_enemies": 0 < len(enemies) == len(onlooker.state.fighters),
        "enemies_by_hand": [id_ for id_ in enemies if id_ not in runs],
        "enemies_by_computer": [id_ for id_ in enemies if id_ in runs],
    }


def _lurking(state: State) -> list[Fighter]:
    """A hidden fighter whose turn it is, or the hidden when nobody else is left to fight."""
    active = state.active
    assert active
    if active.is_hidden:
        return [active]
    hidden = [f for f in state.order if f.is_hidden and f.side != active.side]
    return [] if state.opponents_of(active) else hidden


def _call(onlooker: Onlooker) -> str:
    """What to shout at someone whom the battle is waiting for."""
    state: State = onlooker.state
    if state.phase is Phase.INITIATIVE:
        return "Your turn: roll Initiative!"
    if state.active and onlooker.runs(state.active.id) and not state.is_held_up:
        return (
            f"Your turn, {state.active.name}!"
            if not onlooker.is_gm
            else f"Your turn: {state.active.name}"
        )
    asked = [prompt for prompt in state.prompts if onlooker.runs(prompt.fighter)]
    return f"Your turn to {_VERBS.get(type(asked[0]), 'answer') if asked else 'answer'}!"


def _opening(state: State, fighter: Fighter) -> dict[str, Any]:
    must_roll = state.phase is Phase.INITIATIVE and fighter.initiative is None
    return {
        "fighter": fighter,
        "rolls": prompts.rolls(state, fighter, Ability.INITIATIVE) if must_roll else [],
        "weapons": fighter.spare_weapons,
    }


def _turn(onlooker: Onlooker, seen: Picture) -> dict[str, Any]:
    state: State = onlooker.state
    turn, fighter = state.turn, state.active
    assert turn
    assert fighter
    is_mine = onlooker.runs(fighter.id)
    whose = {
        "id": turn.id,
        "fighter": fighter,
        "is_mine": is_mine,
        "is_held_up": state.is_held_up,
        "rests": list(actions.Rest),
    }
    if onlooker.is_fold_shut and not is_mine:
        return {**whose, "is_folded": True}
    usables = arsenal.arsenal(state, fighter, questers.items_left(onlooker.battle, fighter))
    offers = {key: _offer(state, turn, fighter, usable) for key, usable in usables.items()}
    # In a steady order, so that no button moves from under a thumb.
    opponents = sort_by_joining(state.opponents_of(fighter))
    likely = [f.id for f in opponents if f.id == fighter.last_target] or [
        f.id for f in opponents[:1]
    ]
    outlook = Outlook(state, onlooker.viewer, fighter) if onlooker.battle.shows_odds else None
    for key, offer in offers.items():
        if outlook and likely and offer.pool and not offer.objection:
            read = captions.of_attack(outlook, offer.usable, offer.pool.size, opponents, likely[0])
            offers[key] = replace(offer, odds=read)
    items = _items(offers.values())
    tucked = [GRAB_KEY] if fighter.holding else [GRAB_KEY, THROW_KEY]
    main = [o for key, o in offers.items() if o.usable.uses is None and key not in tucked]
    if fighter.profile.is_enemy:
        main.sort(key=lambda offer: offer.usable.key in (NORMAL, SMASH))
    allies = sort_by_joining(state.allies_of(fighter))
    targets = opponents + allies
    friendly = [u for u in usables.values() if u.needs_target and u.aim.is_friendly]
    helped = [fighter, *allies] if any(u.aim is Aim.SELF_OR_ALLY for u in friendly) else allies
    holder = state.holder_of(fighter)
    return {
        **whose,
        "combo": turn.combo,
        "lands_on": fighter.tick + turns.speed_of(turn, turn.combo.speed).total,
        "dv_after": max(0, fighter.dv.total - len(turn.combo.actions)),
        "targets": [(seen.cards[f.id], f.id in likely, f.side == fighter.side) for f in targets],
        "has_opponents": bool(opponents),
        "has_allies": bool(allies),
        "helps": [u.name for u in friendly] if allies else [],
        "helped": [(seen.cards[f.id], f is fighter) for f in helped],
        "spreads": [
            o.usable.name for o in offers.values() if o.usable.takes_several and not o.objection
        ],
        "main": [] if holder else main,
        "tucked": [offers[key] for key in tucked],
        "items_carried": items,
        "holder": holder,
        "escapes": [_escape(state, fighter, ability, outlook) for ability in ESCAPES if holder],
        "repeat": ""
        if turn.combo.actions or holder or not opponents
        else _combo_name(fighter, offers),
        "awaited_return": None if turn.combo.actions else turns.awaited_return(state, fighter),
        "weapons": fighter.spare_weapons,
        "charges": range(1, actions.MOST_CHARGE + 1),
        "scan": (actions.SCAN, arsenal.objection(state, fighter, actions.SCAN)),
        "skill": (actions.USE_SKILL, arsenal.objection(state, fighter, actions.USE_SKILL)),
        "equip": (actions.EQUIP_WEAPON, arsenal.objection(state, fighter, actions.EQUIP_WEAPON)),
    }


def _items(offers: Iterable[Offer]) -> list[Offer]:
    """What the stage has dropped costs nothing, so it comes first: one button for each kind."""
    items = [offer for offer in offers if offer.usable.uses is not None]
    dropped = {offer.usable.name: offer for offer in reversed(items) if offer.usable.is_dropped}
    return [*dropped.values(), *(offer for offer in items if not offer.usable.is_dropped)]


def _offer(state: State, turn: Turn, fighter: Fighter, usable: Usable) -> Offer:
    attack, combo = usable.attack, turn.combo.then(usable.action)
    objection = arsenal.objection_to_using(state, fighter, usable)
    if attack and usable.aim is Aim.FOE and not objection and not state.opponents_of(fighter):
        objection = "Nobody to attack, for now."
    is_rolled = attack and attack.delivery.method is not Method.CERTAIN
    return Offer(
        usable,
        pool=pools.attack(state, fighter, attack, usable.key, turn.combo)
        if attack and is_rolled
        else None,
        uses=uses_left(fighter, attack) if attack and usable.uses is None else usable.uses,
        lands_on=fighter.tick + turns.speed_of(turn, combo.speed).total,
        room=combo.room,
        objection=objection,
        standing=fighter.profile.caveat(attack) if attack else None,
    )


def _escape(state: State, fighter: Fighter, ability: Ability, outlook: Outlook | None) -> Choice:
    pool = pools.skill(state, fighter, ability)
    read = [captions.of_chance("Free", *outlook.escape(pool.size))] if outlook else []
    return Choice(ability, f"Escape with {ability.short_label}", pool, read)


def _combo_name(fighter: Fighter, offers: dict[str, Offer]) -> str:
    combo = fighter.last_combo
    if not combo or not set(combo) <= offers.keys() or any(offers[k].objection for k in combo):
        return ""
    runs = [(offers[key].usable.name, len(list(run))) for key, run in groupby(combo)]
    return ", ".join(f"{name} ×{times}" if times > 1 else name for name, times in runs)
