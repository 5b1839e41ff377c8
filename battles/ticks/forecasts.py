"""Asking "How hard is this?". Its battles are played by jobs, a short batch at a time."""

import logging
from subprocess import SubprocessError

from django.db import transaction

from battles.log.games import game_of
from battles.log.models import Battle
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Campaign
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.jobs import queue

from . import formats, questers, trials
from .engine import commands
from .engine.decisions import perform
from .engine.forecast import Setup
from .engine.state import Phase, State
from .models import Forecast

JOB = "forecast"
# One subject for the whole site: its jobs take turns, so one subprocess runs at a time.
SUBJECT = "forecasts"
BATTLES = 300
BATCH_SECONDS = 2.0
MOST_BATCHES = 30


@transaction.atomic
def start(battle: Battle, sender: AuthorAndKey, dice: Dice, *, with_items: bool) -> None:
    campaign = Campaign.objects.select_for_update(no_key=True).get(pk=battle.campaign_id)
    forecasts = Forecast.objects.filter(battle__campaign=campaign)
    if forecasts.filter(battle=battle, key=sender.key).exists():
        return
    if busy := forecasts.filter(status=Forecast.Status.RUNNING).exclude(battle=battle).first():
        raise Refusal(f"{busy.battle} is being simulated, and a campaign runs one at a time.")
    state: State = game_of(battle).state(battle.state_data)
    if state.phase is Phase.OVER:
        raise Refusal("This battle is over.")
    if len(state.living_sides) < 2:
        raise Refusal("A battle needs two sides. Add enemies first.")
    if state.phase is Phase.LOBBY:
        as_at_initiative = commands.Refresh(questers.fresh_profiles(state), campaign.options)
        state = perform(state, as_at_initiative, dice).state
    stock = {f.id: questers.items_left(battle, f) for f in state.order if with_items}
    forecasts.filter(battle=battle).delete()
    forecast = Forecast.objects.create(
        battle=battle,
        state_version=battle.state_version,
        setup_data=formats.SETUP.pack(Setup(state, stock)),
        seed=dice.randint(0, 10**9),
        trials_data=formats.TRIALS.pack([]),
        key=sender.key,
    )
    queue.add(JOB, SUBJECT, forecast_id=forecast.pk, batch=0)


def cancel(battle: Battle, forecast_id: int) -> None:
    running = Forecast.objects.filter(battle=battle, status=Forecast.Status.RUNNING)
    running.filter(pk=forecast_id).update(status=Forecast.Status.CANCELLED)


def play_batch(forecast_id: int, batch: int) -> None:
    """No lock is held while it plays. A batch that was cancelled, or came twice, is dropped."""
    due = Forecast.objects.filter(pk=forecast_id, batches=batch, status=Forecast.Status.RUNNING)
    if not (forecast := due.first()):
        return
    played = forecast.trials
    seeds = [forecast.seed + number for number in range(len(played), BATTLES)]
    try:
        played += trials.play(trials.Order(forecast.setup, seeds, BATCH_SECONDS))
    except SubprocessError, OSError:
        logging.getLogger(__name__).exception("%s could not be played.", forecast)
        due.update(status=Forecast.Status.FAILED)
        return
    is_done = len(played) >= BATTLES or batch + 1 >= MOST_BATCHES
    status = Forecast.Status.DONE if is_done else Forecast.Status.RUNNING
    with transaction.atomic():
        if (
            due.update(trials_data=formats.TRIALS.pack(played), batches=batch + 1, status=status)
            and not is_done
        ):
            queue.add(JOB, SUBJECT, forecast_id=forecast_id, batch=batch + 1)
