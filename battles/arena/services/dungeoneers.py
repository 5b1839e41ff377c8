"""The conversation between a player and the GM about a dungeoneer."""

from itertools import pairwise

from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from battles.arena import formats
from battles.arena.engine.dungeoneers import Fighter, Role, Sheet
from battles.arena.engine.ready_made import READY_MADE, in_costume
from battles.arena.models import Dungeoneer, SheetVersion
from characters.models import Quester
from characters.rules.moves import Change, changes
from characters.rules.refusal import Refusal
from ssq_site.campaigns import approvals
from ssq_site.campaigns.approvals import Status
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.campaigns.services import unlink_news
from ssq_site.core import figures
from ssq_site.core.author_and_key import AuthorAndKey


def of(campaign: Campaign) -> QuerySet[Dungeoneer]:
    return campaign.dungeoneers.select_related("owner", "latest", "in_play")


def waiting(campaign: Campaign) -> QuerySet[Dungeoneer]:
    """The GM's queue, oldest first."""
    return of(campaign).filter(latest__status=Status.PROPOSED).order_by("latest_id")


def returned(member: Member) -> QuerySet[Dungeoneer]:
    return of(member.campaign).filter(owner=member.user_id, latest__status=Status.RETURNED)


def build_quester_sheet(quester: Quester, role: Role) -> Sheet:
    moves = [slot.shown.idea.name for slot in quester.slots if slot.shown]
    sheet = in_costume(role, quester.name, quester.portrait_url, moves)
    return replace(sheet, figure=quester.figure or figures.code_of(quester.name))


def get_current_sheet(campaign: Campaign, fighter: Fighter) -> Sheet:
    """Return the sheet that `fighter` would join with today, or its own if its source is gone."""
    if fighter.quester_id:
        quester = campaign.questers.filter(pk=fighter.quester_id).first()
        return build_quester_sheet(quester, fighter.sheet.role) if quester else fighter.sheet
    approved = SheetVersion.objects.filter(dungeoneer__campaign=campaign, status=Status.APPROVED)
    namesakes = approved.filter(sheet_data__data__name=fighter.sheet.name)
    sources = [v.dungeoneer for v in namesakes if v.sheet == fighter.sheet]
    own = [dungeoneer for dungeoneer in sources if dungeoneer.owner_id == fighter.player]
    if fighter.sheet in READY_MADE.values():  # which someone else's dungeoneer may have copied
        sources = []
    return next((dungeoneer.shown.sheet for dungeoneer in (*own, *sources)), fighter.sheet)


@transaction.atomic
def create(member: Member, sheet: Sheet, sender: AuthorAndKey, *, comment: str = "") -> Dungeoneer:
    owned = {"owner": member.user}
    dungeoneer, is_new = member.campaign.dungeoneers.get_or_create(key=sender.key, defaults=owned)
    if is_new:
        _add(dungeoneer, _status_from(member), sheet, sender, comment)
    return dungeoneer


@transaction.atomic
def revise(
    dungeoneer: Dungeoneer,
    member: Member,
    sheet: Sheet,
    sender: AuthorAndKey,
    *,
    version: int,
    comment: str = "",
) -> None:
    """A player's change goes to the GM. A GM's is in play at once."""
    if current := _open(dungeoneer, sender, version):
        _add(current, _status_from(member), sheet, sender, comment)


@transaction.atomic
def judge(
    dungeoneer: Dungeoneer, sender: AuthorAndKey, *, is_approved: bool, version: int, comment: str
) -> None:
    if current := _open(dungeoneer, sender, version):
        status = Status.APPROVED if is_approved else Status.RETURNED
        _add(current, status, current.to_answer(status, comment).sheet, sender, comment)


@transaction.atomic
def withdraw(dungeoneer: Dungeoneer, sender: AuthorAndKey, *, version: int) -> None:
    if current := _open(dungeoneer, sender, version):
        _add(current, Status.WITHDRAWN, current.to_withdraw().sheet, sender, "")


@transaction.atomic
def delete(dungeoneer: Dungeoneer) -> None:
    unlink_news(dungeoneer.campaign, dungeoneer.get_absolute_url())
    dungeoneer.delete()


def history(dungeoneer: Dungeoneer) -> list[tuple[SheetVersion, list[Change]]]:
    """Each version, newest first, with how it differs from the one before it."""
    first, *rest = dungeoneer.versions.all()
    later = [(new, changes(old.facts, new.facts)) for old, new in pairwise([first, *rest])]
    return [*reversed(later), (first, [])]


def _status_from(member: Member) -> Status:
    return Status.APPROVED if member.is_gm else Status.PROPOSED


def _open(dungeoneer: Dungeoneer, sender: AuthorAndKey, version: int) -> Dungeoneer | None:
    """Locked and checked; or None if this request has already been answered."""
    current = Dungeoneer.objects.select_for_update(no_key=True).filter(pk=dungeoneer.pk).first()
    if not current:
        raise Refusal("This dungeoneer has been deleted.")
    return current if current.is_news(sender, version) else None


def _add(
    dungeoneer: Dungeoneer, status: Status, sheet: Sheet, sender: AuthorAndKey, comment: str
) -> None:
    dungeoneer.add_version(status, sender, comment, sheet_data=formats.SHEET.pack(sheet))
    if status in approvals.NEWS:
        # The channel may have anyone in it, so it hears only a name that has been approved.
        which = f"dungeoneer {dungeoneer}" if dungeoneer.in_play else "new dungeoneer"
        text = f"{dungeoneer.owner.name}’s {which} {approvals.NEWS[status]}."
        approvals.tell(dungeoneer.campaign, status, text, dungeoneer.get_absolute_url())
