"""What a battle takes from its Questers' sheets, and writes back to their ledgers."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from django.db.models import QuerySet, Sum

from battles.log.lines import Event
from battles.log.models import Battle, Entry
from characters.models import Gear, LedgerRow, Quester
from characters.rules.abilities import Ability
from characters.rules.gear import Design, Kind
from characters.rules.sheet import Sheet
from characters.services import ledger
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.prepared import prepared

from .engine.events import ItemUsed
from .engine.fighters import Fighter, Profile
from .engine.state import Carried, State


def profile_of(quester: Quester) -> Profile:
    look = {
        name: getattr(quester, name) for name in ("colour", "portrait_url", "form_portrait_url")
    }
    look["figure"] = getattr(quester, "figure", "")
    return profile_from(quester.name, quester.sheet, quester_id=quester.pk, **look)


def profile_from(name: str, sheet: Sheet, **more: Any) -> Profile:
    return Profile(
        name=name,
        hp=sheet.bare_hp.total,
        levels={ability: sheet.level(ability) for ability in Ability if sheet.level(ability) > 1},
        specialties=sheet.specialties,
        moves=sheet.moves,
        badges=sheet.badges,
        weapons=_weapons(sheet),
        weapon=sheet.weapon.name if sheet.weapon else "",
        **more,
    )


def _weapons(sheet: Sheet) -> tuple[Design, ...]:
    """A battle knows weapons by name, so namesakes are numbered. The equipped one keeps its own."""
    named: dict[str, Design] = {}
    for weapon in sheet.weapons:
        names = (f"{weapon.name} {n}" if n > 1 else weapon.name for n in count(1))
        name = next(name for name in names if name not in named)
        named[name] = replace(weapon, name=name)
    return tuple(named.values())


def fighter_ids(state: State) -> dict[int, int]:
    """The fighter's id for each Quester's."""
    return {f.profile.quester_id: f.id for f in state.fighters.values() if f.profile.quester_id}


def players(state: State) -> dict[int, int]:
    fighters = fighter_ids(state)
    found = {fighters[q.pk]: q.owner_id for q in _owned(*fighters)} if fighters else {}
    return found | {f.id: found[f.owner] for f in state.fighters.values() if f.owner in found}


@prepared
def _owned(*quester_ids: int) -> QuerySet[Quester]:
    return Quester.objects.filter(pk__in=quester_ids).only("owner_id")


def fresh_profiles(state: State) -> dict[int, Profile]:
    fighters = fighter_ids(state)
    return {
        fighters[q.pk]: profile_of(q) for q in Quester.objects.with_sheets().filter(pk__in=fighters)
    }


def items_of(fighter: Fighter) -> dict[int, Carried]:
    if not fighter.profile.quester_id:
        return {}
    left: list[Any] = _with_uses_left(fighter.profile.quester_id)
    carried = {gear.pk: Carried(gear.design, gear.left) for gear in left}
    return {id_: item for id_, item in carried.items() if item.design.kind is Kind.ITEM}


@prepared
def _with_uses_left(quester_id: int) -> QuerySet[Gear]:
    used = Gear.objects.filter(rows__quester_id=quester_id)
    return used.annotate(left=Sum("rows__uses")).filter(left__gt=0).order_by("id")


def items_left(battle: Battle, fighter: Fighter) -> dict[int, Carried]:
    left = {
        id_: Carried(item.design, item.uses - battle.items_used.count(id_))
        for id_, item in items_of(fighter).items()
    }
    return {id_: item for id_, item in left.items() if item.uses > 0}


def lock_items(battle: Battle, fighter: Fighter) -> dict[int, Carried]:
    if fighter.profile.quester_id and not battle.is_practice:
        ledger.hold(Quester.objects.filter(pk=fighter.profile.quester_id))
    return items_left(battle, fighter)


def count_practice_items(battle: Battle, events: Sequence[Event], *, is_undo: bool = False) -> None:
    if used := [event.item for event in events if isinstance(event, ItemUsed)]:
        # An undo takes back the last move, whose items are the last on the list.
        battle.items_used = battle.items_used[: -len(used)] if is_undo else battle.items_used + used
        battle.save(update_fields=["items_used"])


def spend_items(entry: Entry, state: State, events: Sequence[Event]) -> None:
    for event in events:
        if isinstance(event, ItemUsed):
            quester = ledger.lock(Quester(pk=state.fighters[event.fighter].profile.quester_id))
            gear, sender = Gear.objects.get(pk=event.item), AuthorAndKey(entry.author, entry.key)
            text = f"Used {gear} in {entry.battle}."
            ledger.write(quester, ledger.Cause.USE, text, sender, gear=gear, uses=-1)


def return_items(undo: Entry) -> None:
    assert undo.undoes
    rows = LedgerRow.objects.filter(
        key=undo.undoes.key, cause=ledger.Cause.USE, quester__campaign=undo.battle.campaign_id
    )
    for row in rows.filter(reversal=None).select_related("gear", "quester"):
        text = f"Got {row.gear} back, as the GM undid its use."
        ledger.reverse(ledger.lock(row.quester), row, text, AuthorAndKey(undo.author, undo.key))


def standing_uses(battle: Battle) -> QuerySet[LedgerRow]:
    """The uses of items in it that no undo has given back."""
    rows = LedgerRow.objects.filter(key__in=battle.entries.values("key"), cause=ledger.Cause.USE)
    ours = rows.filter(quester__campaign=battle.campaign_id, reversal=None)
    return ours.select_related("gear", "quester")


def return_all_items(battle: Battle, sender: AuthorAndKey) -> None:
    rows = list(standing_uses(battle))
    users = ledger.lock_all({row.quester_id for row in rows})
    for row in rows:
        text = f"Got {row.gear} back, as the GM deleted the battle in which it was used."
        ledger.reverse(users[row.quester_id], row, text, sender)
