"""The conversation between a player and the GM about a Brawl Move."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from uuid import uuid5

from django.db import transaction
from django.db.models import QuerySet

from characters import formats
from characters.models import BrawlMove, MoveVersion, Quester
from characters.rules.moves import Change, Move, MoveIdea, Slot, changes, name_clash, own_moves
from characters.rules.options import Options
from characters.rules.refusal import Refusal
from ssq_site.campaigns import approvals
from ssq_site.campaigns.approvals import Status
from ssq_site.campaigns.models import Campaign
from ssq_site.core.author_and_key import AuthorAndKey

from . import ledger


def waiting(campaign: Campaign) -> QuerySet[BrawlMove]:
    """The GM's queue, a Quester at a time."""
    return (
        BrawlMove.objects.filter(
            quester__campaign=campaign, quester__retired=False, latest__status=Status.PROPOSED
        )
        .select_related("quester__owner")
        .order_by("quester_id", "slot")
    )


@transaction.atomic
def propose(
    quester: Quester,
    slot: int,
    idea: MoveIdea,
    sender: AuthorAndKey,
    *,
    version: int,
    comment: str = "",
) -> None:
    if brawl_move := _open(quester, slot, sender, version, name=idea.name):
        if brawl_move.quester.retired:
            raise Refusal(f"{quester} is retired. Bring them back first.")
        idea = idea.for_owner(quester.better_attack)
        asked, brought, change = brawl_move.pending, None, None
        if asked:
            change = asked.change
            brought = (
                idea.laid_over(asked.brought, quester.campaign.options) if asked.brought else None
            )
        _add(brawl_move, Status.PROPOSED, Slot(idea, brought, change, comment=comment), sender)
        _tell(quester, brawl_move, Status.PROPOSED)
        ledger.tie_specialties(ledger.lock(quester), sender)


def propose_first(quester: Quester, slots: Iterable[Slot], sender: AuthorAndKey) -> None:
    """For a Quester that is joining, and so is locked, with its moves' names checked."""
    for number, slot in enumerate(slots, start=1):
        if not slot.idea.is_blank:
            if not slot.numbers:
                slot = replace(slot, idea=slot.idea.for_owner(quester.better_attack))
            brawl_move = quester.moves.create(slot=number)
            _add(brawl_move, Status.PROPOSED, slot, sender)
            _tell(quester, brawl_move, Status.PROPOSED)


@transaction.atomic
def approve(
    quester: Quester,
    slot: int,
    move: Move,
    sender: AuthorAndKey,
    *,
    description: str,
    version: int,
    comment: str = "",
) -> None:
    """Put a move in play with these numbers. This also rebalances one that is in play."""
    if brawl_move := _open(quester, slot, sender, version, name=move.name):
        asked = brawl_move.as_slot()
        idea = brawl_move.latest.idea if brawl_move.latest else MoveIdea()
        idea = replace(idea, name=move.name, description=description)
        news = "was rebalanced" if brawl_move.in_play else ""
        _add(brawl_move, Status.APPROVED, Slot(idea, move, comment=comment), sender)
        _tell(quester, brawl_move, Status.APPROVED, news)
        if asked.change and not asked.in_play:  # it came with an imported sheet, and is next
            _bring_up(brawl_move, asked.change, asked, AuthorAndKey(quester.owner.name, sender.key))
        ledger.tie_specialties(ledger.lock(quester), sender)


@transaction.atomic
def approve_as_asked(quester: Quester, versions: dict[int, int], sender: AuthorAndKey) -> list[str]:
    """`versions` are those that the GM saw, by slot. Gives the names of the moves."""
    names = []
    for brawl_move in quester.moves.filter(slot__in=versions).order_by("slot"):
        if asked := brawl_move.pending:
            slot, move = brawl_move.slot, brawl_move.as_asked(quester.campaign.options)
            own, words = replace(sender, key=uuid5(sender.key, str(slot))), asked.idea.description
            approve(quester, slot, move, own, description=words, version=versions[slot])
            names.append(move.name)
    return names


def _bring_up(brawl_move: BrawlMove, change: MoveIdea, asked: Slot, sender: AuthorAndKey) -> None:
    """A change that asked for no new name keeps the one that the GM has just approved."""
    change = _follow_rename(change, asked.idea.name, str(brawl_move))
    _add(brawl_move, Status.PROPOSED, Slot(change, comment=asked.comment), sender)


def _follow_rename(change: MoveIdea, old_name: str, new_name: str) -> MoveIdea:
    return replace(change, name=new_name) if change.name == old_name else change


@transaction.atomic
def send_back(
    quester: Quester,
    slot: int,
    sender: AuthorAndKey,
    *,
    version: int,
    comment: str,
    move: Move | None = None,
    description: str | None = None,
) -> None:
    """Return the request to its player, with the GM's edits in `move` and `description`."""
    if brawl_move := _open(quester, slot, sender, version, name=move.name if move else ""):
        asked = brawl_move.to_answer(Status.RETURNED, comment)
        idea, brought, change = asked.idea, asked.brought, asked.change
        if description is not None:
            idea = replace(idea, description=description)
        if move:
            change = change and _follow_rename(change, idea.name, move.name)
            idea, brought = replace(idea, name=move.name), brought and move
            requested = brawl_move.as_asked(quester.campaign.options).named(move.name)
            if move != requested and not brought:
                idea = idea.with_move(move, quester.better_attack)
        _add(brawl_move, Status.RETURNED, Slot(idea, brought, change, comment=comment), sender)
        _tell(quester, brawl_move, Status.RETURNED)
        ledger.tie_specialties(ledger.lock(quester), sender)


@transaction.atomic
def withdraw(quester: Quester, slot: int, sender: AuthorAndKey, *, version: int) -> None:
    if brawl_move := _open(quester, slot, sender, version):
        _add(brawl_move, Status.WITHDRAWN, Slot(brawl_move.to_withdraw().idea), sender)


@dataclass(frozen=True)
class Step:
    """One version, in a move's history."""

    version: MoveVersion
    facts: dict[str, str]
    changes: list[Change]


def history(brawl_move: BrawlMove, options: Options) -> list[Step]:
    """Newest first. Each differs from the request before it, or else from the version in play."""
    steps: list[Step] = []
    in_play: Move | None = None
    approved: dict[str, str] = {}
    before: dict[str, str] = {}
    for version in brawl_move.versions.all() if brawl_move.pk else ():
        facts = version.facts(in_play, options)
        is_new = version.status != Status.WITHDRAWN
        steps.append(Step(version, facts, changes(before, facts) if is_new else []))
        if version.move:
            in_play, approved = version.move, facts
        before = approved if version.status == Status.WITHDRAWN else facts
    return steps[::-1]


def _open(
    quester: Quester, slot: int, sender: AuthorAndKey, version: int, *, name: str = ""
) -> BrawlMove | None:
    """The slot, locked and checked; or None if this request has already been answered."""
    quester = ledger.lock(quester, with_books=False)
    if not quester.is_built:
        raise Refusal("Finish the Quester first.")
    brawl_move = quester.moves.get_or_create(slot=slot)[0]
    if not brawl_move.is_news(sender, version):
        return None
    if name and (clash := name_clash(name, _other_names(quester, slot))):
        raise Refusal(clash)
    return brawl_move


def _tell(quester: Quester, brawl_move: BrawlMove, status: Status, news: str = "") -> None:
    assert brawl_move.latest
    # Anyone may be in the Discord channel, so only an approved name is posted.
    name = brawl_move.latest.idea.name if status is Status.APPROVED else "Brawl Move"
    text = f"{quester}’s {name} {news or approvals.NEWS[status]}."
    approvals.tell(quester.campaign, status, text, brawl_move.get_absolute_url())


def _other_names(quester: Quester, slot: int) -> Iterator[str]:
    for other in quester.moves.all():
        if other.slot != slot:
            yield from (attack.name for attack in own_moves([other.as_slot()]))


def _add(brawl_move: BrawlMove, status: Status, said: Slot, sender: AuthorAndKey) -> None:
    numbers = formats.MOVE.pack(said.numbers) if said.numbers else None
    is_approved = status is Status.APPROVED
    brawl_move.add_version(
        status,
        sender,
        said.comment,
        idea_data=formats.IDEA.pack(said.idea),
        move_data=numbers if is_approved else None,
        brought_data=None if is_approved else numbers,
        change_data=formats.IDEA.pack(said.change) if said.change else None,
    )
