"""The demo's missions: one played and paid, and one that is under way."""

from datetime import datetime, timedelta
from fractions import Fraction
from uuid import uuid4

from django.utils import timezone

from battles.missions.models import Mission
from battles.missions.services import closing, journal, planning
from battles.missions.services.planning import Plan
from battles.rooms.services.giving import Reward
from characters.rules.health import Mode

from .party import Table, sender

_FIRST_BRIEFING = """\
The fair came in the night, and by morning the town's **bell** was gone. The carousel has a new \
chime. Get in without paying, and find out why."""

_RECAP = """\
The party went in under the fence, except for Brick, who went in *with* the fence.

# The carousel
The horses were Goombas in costume. Vega shot the brake lever from across the green, and the ride \
threw its own guards into the duck pond.

# What we know
- The bell is back in its tower.
- Every machine at the fair is wound by **one key**.
- The Ringmaster keeps it in the Hall of Mirrors."""

_COMMENTS = (
    "In Brick's defense, the fence started it.",
    "One shot. I would like that noted.",
    "Moth has no idea where the ticket money went.",
)

_BRIEFING = """\
One key winds the whole carnival, and it hangs in the **Hall of Mirrors**.

# Your orders
1. Get past the ticket booth.
2. Find the real key among its reflections.
3. Be out before the midnight parade.

> Do not wave back at anything."""

_SECRET_NOTES = """\
The Ringmaster is clockwork too, and the key is **his own**. He wants it stolen: he is very tired.

- The third mirror is a door (Search, target 2).
- If the party is quick, skip the second wave of guards."""


def play(table: Table) -> Mission:
    """Returns the mission that is still open."""
    _play_the_first(table)
    plan = Plan(
        "The Hall of Mirrors",
        frozenset(table.questers),
        Mode.HP,
        _BRIEFING,
        _SECRET_NOTES,
        _evening(days=3),
    )
    return planning.create(table.campaign, plan, uuid4())


def _play_the_first(table: Table) -> None:
    campaign, options = table.campaign, table.campaign.options
    plan = Plan(
        "The Runaway Carousel",
        frozenset(table.questers),
        Mode.PERCENT,
        _FIRST_BRIEFING,
        starts_at=_evening(days=-4),
    )
    mission = planning.create(campaign, plan, uuid4())
    exp, coins = Fraction(options.mission_exp), options.mission_coins
    rewards = {quester.pk: Reward(exp, coins) for quester in table.questers}
    brick, vega = table.questers[:2]
    rewards[brick.pk] = Reward(exp, coins, ((campaign.gear.get(origin="Green Shell"), 2),))
    rewards[vega.pk] = Reward(exp + Fraction(1, 2), coins)
    closing.close(mission, rewards, sender(table.gm))
    title = "For whom the bell spins"
    recap = journal.write(campaign, sender(table.gm), mission=mission, title=title, text=_RECAP)
    for player, text in zip(table.players, _COMMENTS, strict=False):
        journal.comment(recap, player.user, text, uuid4())


def _evening(days: int) -> datetime:
    return timezone.now().replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(days)
