"""Building a mission in many short transactions, then publishing it in one.

The rows are written to a staging campaign, which has no members, so no page shows it. Publishing
moves them to the real campaign. After a kill, a job erases the staging campaign.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.db.models import Sum
from django.db.models.functions import Length

from battles.log.models import Battle
from battles.missions.models import Mission
from battles.missions.services import planning
from battles.rooms import limits as room_limits
from battles.rooms.services import cast
from battles.ticks.game import TickGame
from characters.models import Quester
from characters.rules import limits as rule_limits
from characters.rules.refusal import Refusal
from shop import limits as shop_limits
from shop.models import Listing, Shop
from shop.services import catalogue
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign, Member, News
from ssq_site.core.transactions import short_transaction
from ssq_site.jobs import queue
from ssq_site.jobs.models import Job

ERASE_JOB = "erase_staging_campaign"
TIMEOUT_SECONDS = 3600


def create_mission(
    gm: Member,
    plan: planning.Plan,
    key: UUID,
    populate: Callable[[Member, Mission], None],
    validate: Callable[[], None] = lambda: None,
) -> Mission:
    """Create a mission whole or not at all, once for each `key`.

    `populate` gets the staging campaign's GM and its mission, and runs outside any transaction.
    `validate` runs with the real campaign locked, just before publishing, and may refuse.
    """
    if earlier := gm.campaign.missions.filter(key=key).first():
        return earlier
    staging, erase_job = _create_staging_campaign(gm.campaign)
    try:
        mission = planning.create(staging, replace(plan, party=frozenset()), uuid4())
        populate(Member(campaign=staging, user=gm.user, is_gm=True), mission)
        with transaction.atomic():
            campaign = campaigns.lock(gm.campaign)
            if earlier := campaign.missions.filter(key=key).first():
                return earlier
            catalogue.lock(campaign.pk)
            validate()
            _check_is_publishable(staging, campaign, erase_job)
            _move_rows(staging, campaign)
            Mission.objects.filter(pk=mission.pk).update(key=key)
            mission.refresh_from_db()
            planning.publish(mission, plan.party)
        return mission
    except IntegrityError as error:
        raise Refusal(
            "Something that the mission uses was just deleted, so nothing was added. Try again."
        ) from error
    finally:
        erase_staging_campaign(str(staging.key))
        queue.cancel(erase_job.subject)


def erase_staging_campaign(campaign_key: str) -> None:
    """Battles are most of its rows, so each gets a transaction of its own.

    It takes the key, as a restore resets the sequences and a real campaign may then get its id.
    """
    for battle in Battle.objects.filter(campaign__key=campaign_key).only("pk"):
        with short_transaction():
            battle.delete()
    Campaign.objects.filter(key=campaign_key).delete()


@transaction.atomic
def _create_staging_campaign(campaign: Campaign) -> tuple[Campaign, Job]:
    staging = Campaign.objects.create(
        name=campaign.name, options_data=campaign.options_data, key=uuid4()
    )
    Shop.objects.create(campaign=staging, random_item_coins=0)
    key = str(staging.key)
    return staging, queue.add(ERASE_JOB, f"staging {key}", after=TIMEOUT_SECONDS, campaign_key=key)


def _check_is_publishable(staging: Campaign, campaign: Campaign, erase_job: Job) -> None:
    if campaign.archived_at or campaign.deleted_at:
        raise Refusal(f"{campaign} was archived or deleted meanwhile, so nothing was added.")
    if not Job.objects.select_for_update().filter(pk=erase_job.pk, attempts=0).exists():
        raise Refusal("That took over an hour, so nothing was added. Try again.")
    for (noun, added, limit), (_, existing, _) in zip(
        _measure_usage(staging), _measure_usage(campaign), strict=True
    ):
        if added and existing + added > limit:
            raise Refusal(
                f"A campaign holds at most {limit:,} {noun}. This one has {existing:,.4g}, "
                f"and the mission adds {added:,.4g}. Delete some first."
            )


def _measure_usage(campaign: Campaign) -> Iterable[tuple[str, float, int]]:
    """Return the noun, the amount in use and the limit of each thing that has a quota."""
    picture_bytes = campaign.handouts.aggregate(size=Sum(Length("webp"), default=0))["size"]
    ware_count = Listing.objects.filter(gear__campaign=campaign).count()
    return [
        ("cast members", campaign.cast.count(), room_limits.CAST),
        ("stages", campaign.own_stages.count(), rule_limits.KIT),
        ("wares", ware_count, shop_limits.CATALOGUE_WARES),
        ("MB of pictures", picture_bytes / 2**20, room_limits.PICTURES_BYTES // 2**20),
    ]


def _move_rows(staging: Campaign, campaign: Campaign) -> None:
    last_battle = campaign.battles.filter(game=TickGame.key).only("campaign", "shows_odds").first()
    if last_battle and not last_battle.shows_odds:
        staging.battles.update(shows_odds=False)
    for relation in Campaign._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.one_to_many and model is not News:
            model._base_manager.filter(campaign=staging).update(campaign=campaign)
    cast.offer_afresh(campaign.pk)


def load_party(questers: Iterable[Quester]) -> list[Quester]:
    """Return those of `questers` that are in play, with the sheets that a battle needs."""
    return list(Quester.objects.filter(pk__in=[q.pk for q in questers]).in_play().with_sheets())
