"""Copying a checked file into the site, in short transactions.

Its members come last, so nobody can see the campaign until all of it is there.
"""

from collections.abc import Iterator
from uuid import uuid4

from django.db import transaction
from django.db.models import Model

from battles.log import writer
from battles.rooms.models import Bookmark
from characters.rules import limits
from characters.rules.refusal import Refusal
from ssq_site.accounts import services as accounts
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.campaigns.services import announce
from ssq_site.core import bulk_sql
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.transactions import short_transaction

from . import plan, seats
from .archives import tables
from .archives.files import Archive
from .archives.progress import Progress
from .archives.tables import Row
from .links import SiteOrigins
from .models import Import
from .renumbering import Renumbering

IMPORTED = " (imported)"
LAST: tuple[type[Model], ...] = (Member, Bookmark)  # members, and all that points at them


def copy_in(archive: Archive, importing: Import, origins: SiteOrigins, progress: Progress) -> None:
    """As a new campaign, in which the importer takes the place of whoever downloaded it."""
    renumbering = Renumbering(archive, importing.campaign_key, origins, progress)

    def rows_of(model: type[Model]) -> Iterator[Row]:
        old = progress.through(archive.rows(plan.label_of(model)))
        return (renumbering.row(model, row) for row in old)

    progress.start("Moving in", archive.row_count)
    _insert(Campaign, rows_of(Campaign))
    campaign = Campaign.objects.get(key=importing.campaign_key)
    renumbering.add_people(_people(archive, campaign, importing.user_id))
    for model in plan.exported():
        if model not in (Campaign, *LAST):
            _insert(model, rows_of(model))
    for model in plan.exported():
        if late := plan.late_columns(model):
            for old in archive.rows(plan.label_of(model)):
                row = renumbering.row(model, old)
                with short_transaction():
                    model._base_manager.filter(pk=row["id"]).update(**{c: row[c] for c in late})
    _pause_battles(campaign, importing.user.name)
    _open(
        campaign, importing, [s for model in LAST for s in bulk_sql.inserts(model, rows_of(model))]
    )


def _insert(model: type[Model], rows: Iterator[Row]) -> None:
    blanks = dict.fromkeys(plan.late_columns(model))
    for batch in tables.batches(row | blanks for row in rows):
        statements = bulk_sql.inserts(model, batch)
        with short_transaction():
            bulk_sql.execute(statements)


def _people(archive: Archive, campaign: Campaign, gm_id: int) -> dict[int, int]:
    """Each one's account here, by their id in the file."""
    members = {row["user_id"] for row in archive.rows(plan.label_of(Member))}
    people = {}
    for row in archive.rows(plan.PEOPLE):
        if row["id"] == archive.manifest.made_by:
            people[row["id"]] = gm_id
            continue
        with short_transaction():
            stand_in = seats.stand_in(row["name"], is_member=row["id"] in members)
            # For now, since erasing any campaign deletes the stand-ins that nothing points at.
            campaign.members.create(user=stand_in)
        people[row["id"]] = stand_in.pk
    return people


def _pause_battles(campaign: Campaign, gm_name: str) -> None:
    """Pause each battle in progress. One that has not started is left ready to start."""
    for battle in list(campaign.battles.filter(result="").defer("state_data")):
        with short_transaction():
            writer.set_paused(
                battle, AuthorAndKey(gm_name, uuid4()), is_paused=not battle.is_in_setup
            )


@transaction.atomic
def _open(campaign: Campaign, importing: Import, members: list[bulk_sql.Statement]) -> None:
    gm = accounts.lock(importing.user)
    if not gm.is_active:
        raise Refusal("Your account was deleted, so nothing was imported.")
    campaign.members.all().delete()
    if gm.memberships.filter(campaign__name=campaign.name).exists():
        # Or nothing would tell which of the two to play in, or to delete.
        name = campaign.name[: limits.NAME - len(IMPORTED)] + IMPORTED
        Campaign.objects.filter(pk=campaign.pk).update(name=name)
    bulk_sql.execute(members)
    seats.keep_for_everyone_but(gm, campaign)
    announce(campaign, f"{gm.name} moved the campaign to this site.")
    Import.objects.filter(pk=importing.pk).update(is_done=True)
