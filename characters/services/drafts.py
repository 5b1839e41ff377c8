"""Starting a Quester, and saving the builder's steps."""

from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db import transaction

from characters import formats
from characters.models import COLOURS, Portrait, Quester
from characters.rules.drafts import Draft
from characters.rules.refusal import Refusal
from characters.rules.starters import STARTERS, Starter
from ssq_site.campaigns.models import Member
from ssq_site.core import figures

from . import portraits
from .ledger import lock

IDENTITY = ("name", "colour", "figure", "bio")


class Conflict(Refusal):
    """The step was saved from somewhere else since this page was opened."""


@dataclass(frozen=True)
class Stamp:
    """Which page is saving: the version that it opened, and how many saves it has sent."""

    version: int
    tab: str
    count: int


def start(member: Member, key: UUID, starter: Starter | None = None) -> Quester:
    draft = Draft(starter.build, starter.moves).tied() if starter else Draft()
    taken = set(member.campaign.questers.filter(retired=False).values_list("colour", flat=True))
    liked = (starter.colour, *COLOURS) if starter else COLOURS
    colour = next((colour for colour in liked if colour not in taken), liked[0])
    began_as = next((name for name, each in STARTERS.items() if each == starter), "")
    figure = starter.figure if starter and starter.figure else figures.any_code()
    return _create(member, key, draft, colour=colour, figure=figure, starter=began_as)


@transaction.atomic
def copy(quester: Quester, member: Member, key: UUID) -> Quester:
    """A new draft with the same starting choices. What was earned since stays behind."""
    draft = quester.draft
    if quester.is_built:
        sheet = quester.sheet.up_to_date()
        draft = Draft(sheet.build, tuple(slot.idea for slot in sheet.slots))
    identity = {name: getattr(quester, name) for name in IDENTITY}
    twin = _create(member, key, draft, starter=quester.starter, **identity)
    for field in portraits.FIELDS:
        if (picture := getattr(quester, field)) and not getattr(twin, field):
            setattr(twin, field, Portrait.objects.create(campaign=twin.campaign, webp=picture.webp))
            twin.save(update_fields=[field])
    return twin


def _create(member: Member, key: UUID, draft: Draft, **identity: str) -> Quester:
    return member.campaign.questers.get_or_create(
        key=key, owner=member.user, defaults={"draft_data": formats.DRAFT.pack(draft), **identity}
    )[0]


def step_version(quester: Quester, step: str) -> int:
    return int(quester.stamps.get(step, {}).get("version", 0))


@transaction.atomic
def save_step(
    quester: Quester, step: str, choices: dict[str, Any], stamp: Stamp, *, overwrite: bool = False
) -> Quester:
    """Save one step's choices, legal or not. Only `building.finish` judges them.

    `choices` holds fields of the Quester's identity, fields of its `Build`, or "moves".
    """
    quester = lock(quester)
    last = quester.stamps.get(step, {})
    is_own = last.get("tab") == stamp.tab
    if is_own and stamp.count < last["count"]:
        return quester  # overtaken by a later save from the same page
    before = _contents(quester)
    _choose(quester, dict(choices))
    version = step_version(quester, step)
    is_current = is_own or stamp.version == version
    # A save that changes nothing is no new version: the next page may be open already.
    if _contents(quester) != before:
        if not (is_current or overwrite):
            raise Conflict(
                "This step was changed in another tab or on another device, "
                "so nothing here was saved."
            )
        version += 1
    elif not (is_current and stamp.count):
        return quester
    quester.stamps[step] = {"version": version, "tab": stamp.tab, "count": stamp.count}
    quester.save()
    return quester


def _contents(quester: Quester) -> tuple[object, ...]:
    return quester.draft, *(getattr(quester, name) for name in IDENTITY)


def _choose(quester: Quester, choices: dict[str, Any]) -> None:
    for name in IDENTITY:
        setattr(quester, name, choices.pop(name, getattr(quester, name)))
    if quester.is_built and not quester.name:
        raise Refusal("Your Quester needs a name.")
    if not choices:
        return
    if not quester.is_open:
        raise Refusal("This build is finished, so nothing was saved. The GM can reopen it.")
    draft = quester.draft
    if "moves" in choices:
        draft = draft.with_moves(choices["moves"])
    else:
        draft = replace(draft, build=replace(draft.build, **choices)).tied()
    quester.draft_data = formats.DRAFT.pack(draft)


@transaction.atomic
def discard(quester: Quester) -> None:
    """Delete a draft, or drop the changes to a reopened build."""
    quester = lock(quester)
    if quester.is_built:
        quester.draft_data = None
        quester.save(update_fields=["draft_data"])
    else:
        quester.delete()
        portraits.delete_unused(quester.campaign_id)
