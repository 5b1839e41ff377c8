"""A mission is built in short transactions, and appears whole or not at all."""

from unittest.mock import Mock
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from battles.log.models import Battle
from ssq_site.campaigns.models import Campaign
from ssq_site.jobs import queue
from ssq_site.jobs.models import Job
from ssq_site.mission_files import importing, staging
from ssq_site.transfer import verify
from tests.battles.rooms.night import someone
from tests.cast import text
from tests.mission_files.parcels import Importer, changed, rows
from tests.transfer.files import Killed


@pytest.fixture
def importer(cast):
    importer = Importer(cast.gm)
    assert cast.quester
    importer.preview(changed({}))
    return importer


@pytest.fixture
def before_each_battle(monkeypatch):
    """Register a callback that runs between the import's transactions."""
    line_up = importing.unpacking.line_up

    def register(callback):
        def run_callback_first(*arguments):
            callback()
            return line_up(*arguments)

        monkeypatch.setattr(importing.unpacking, "line_up", run_callback_first)

    return register


@pytest.mark.django_db(transaction=True)
def test_each_battle_has_its_own_transaction_and_none_shows_early(
    cast, importer, before_each_battle
):
    observations = []
    before_each_battle(
        lambda: observations.append(
            (
                connection.in_atomic_block,
                Battle.objects.count(),
                cast.campaign.battles.count() + cast.quester.missions.count(),
            )
        )
    )

    importer.accept(party=[cast.quester.pk])

    assert observations[:2] == [(False, 0, 0), (False, 1, 0)]
    assert cast.campaign.battles.count() == len(observations)
    assert list(Campaign.objects.all()) == [cast.campaign]
    assert list(verify.faults()) == []


def test_after_a_kill_nothing_shows_and_a_job_erases_the_staged_rows(cast, importer, monkeypatch):
    before = rows()
    with monkeypatch.context() as patch:
        patch.setattr(staging, "_move_rows", Mock(side_effect=Killed))
        patch.setattr(staging, "erase_staging_campaign", Mock(side_effect=Killed))
        with pytest.raises(Killed):
            importer.accept()
    assert Battle.objects.exists()
    assert not cast.campaign.missions.exists()
    assert list(verify.faults()) == []

    Job.objects.update(due_at=timezone.now())
    queue.run_due(long=True)

    assert rows() == before


def test_a_leftover_job_spares_a_campaign_that_reuses_the_staging_id(
    cast, importer, before_each_battle, monkeypatch
):
    staging_ids = []
    before_each_battle(lambda: staging_ids.append(Campaign.objects.latest("pk").pk))
    monkeypatch.setattr(queue, "cancel", Mock())
    importer.accept()
    campaign = Campaign.objects.create(pk=staging_ids[0], name="After a restore", key=uuid4())

    assert Job.objects.filter(kind=staging.ERASE_JOB).update(due_at=timezone.now())
    queue.run_due(long=True)

    assert Campaign.objects.filter(pk=campaign.pk).exists()


def test_a_second_tap_that_finishes_first_is_the_only_import(cast, importer, before_each_battle):
    responses = []

    def tap_again():
        before_each_battle(lambda: None)
        responses.append(importer.accept())

    before_each_battle(tap_again)

    assert importer.accept().url == responses[0].url
    assert Battle.objects.count() == cast.campaign.missions.get().battles.count()


@pytest.mark.parametrize(
    ("interfere", "expected_message"),
    [
        (lambda cast: someone(cast), "has changed since that preview"),
        (lambda _: Campaign.objects.update(archived_at=timezone.now()), "was archived"),
        (lambda _: Job.objects.update(attempts=1), "took over an hour"),
    ],
)
def test_a_change_during_the_import_stops_it(
    cast, importer, before_each_battle, interfere, expected_message
):
    def interfere_once():
        before_each_battle(lambda: None)
        interfere(cast)

    before_each_battle(interfere_once)

    assert expected_message in text(importer.accept())
    assert not Battle.objects.exists()


def test_a_quota_counts_what_the_campaign_already_has(cast, monkeypatch):
    someone(cast)
    importer = Importer(cast.gm)
    importer.preview(changed({}))
    monkeypatch.setattr("battles.rooms.limits.CAST", 3)
    before = rows()

    assert "at most 3 cast members. This one has 1, and the mission adds 3" in text(
        importer.accept()
    )
    assert rows() == before
