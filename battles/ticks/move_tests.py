"""The lab's "Test it". Its fights are played by jobs, a short batch at a time."""

import logging
from subprocess import SubprocessError

from django.db import transaction

from characters.models import Quester
from characters.rules.dice import Dice
from characters.rules.moves import Move
from ssq_site.campaigns.models import Campaign
from ssq_site.jobs import queue

from . import formats, practice, trials
from .engine import comparison
from .forecasts import BATCH_SECONDS, SUBJECT
from .models import MoveTest

JOB = "move_test"
FIGHTS = 100  # of each kind, from each seat
MOST_BATCHES = 40


@transaction.atomic
def start(quester: Quester, slot: int, move: Move, dice: Dice) -> None:
    """A campaign runs one at a time: this takes the place of any that is still running."""
    options = Campaign.objects.select_for_update(no_key=True).get(pk=quester.campaign_id).options
    profile = practice.with_move(quester, slot, move)
    preset = comparison.preset_for(profile, move, options)
    setups = comparison.setups(profile, slot, preset, options, dice)
    tests = MoveTest.objects.filter(quester__campaign=quester.campaign_id)
    tests.filter(status=MoveTest.Status.RUNNING).delete()
    tests.filter(quester=quester, slot=slot).delete()
    test = MoveTest.objects.create(
        quester=quester,
        slot=slot,
        preset=preset.name,
        setups_data=list(map(formats.SETUP.pack, setups)),
        seed=dice.randint(0, 10**9),
        trials_data=[formats.TRIALS.pack([]) for _ in setups],
    )
    queue.add(JOB, SUBJECT, test_id=test.pk, batch=0)


def play_batch(test_id: int, batch: int) -> None:
    """It plays the setup that is furthest behind. A batch that came twice is dropped."""
    due = MoveTest.objects.filter(pk=test_id, batches=batch, status=MoveTest.Status.RUNNING)
    if not (test := due.first()):
        return
    played = test.trials
    place = min(range(len(played)), key=lambda each: len(played[each]))
    seeds = [test.seed + place * FIGHTS + number for number in range(len(played[place]), FIGHTS)]
    try:
        played[place] += trials.play(trials.Order(test.setups[place], seeds, BATCH_SECONDS))
    except SubprocessError, OSError:
        logging.getLogger(__name__).exception("%s could not be played.", test)
        due.update(status=MoveTest.Status.FAILED)
        return
    is_done = min(map(len, played)) >= FIGHTS or batch + 1 >= MOST_BATCHES
    status = MoveTest.Status.DONE if is_done else MoveTest.Status.RUNNING
    packed = list(map(formats.TRIALS.pack, played))
    with transaction.atomic():
        if due.update(trials_data=packed, batches=batch + 1, status=status) and not is_done:
            queue.add(JOB, SUBJECT, test_id=test_id, batch=batch + 1)
