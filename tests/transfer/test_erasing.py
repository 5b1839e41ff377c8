from contextlib import contextmanager

import pytest

from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign
from ssq_site.transfer import erasing, seats, verify
from tests.transfer.files import Killed, exported, imported, live_in, row_counts, unzipped


def test_a_campaign_goes_with_its_stand_ins_and_nothing_else(cast):
    live_in(cast)
    cast.owner.member.delete()  # one who has left has a stand-in too, but no seat
    content, gm = exported(cast), cast.outsider
    before = row_counts()
    moved = imported(gm, content)
    assert User.objects.filter(name="Owner (left)").exists()
    erasing.erase(moved.pk)
    assert row_counts() == before
    assert unzipped(exported(cast))["rooms.post"] == unzipped(content)["rooms.post"]


def test_people_stay_and_so_does_a_stand_in_with_a_place_elsewhere(cast):
    live_in(cast)
    cast.outsider.member.campaign.members.create(user=seats.stand_in("Ann", is_member=True))
    people = set(User.objects.all())
    erasing.erase(cast.campaign.pk)
    assert set(User.objects.all()) == people
    assert list(Campaign.objects.all()) == [cast.outsider.member.campaign]


@pytest.mark.django_db(transaction=True)
def test_killed_after_every_few_steps_it_stays_sound_and_ends_the_same(cast, monkeypatch):
    live_in(cast)
    content, gm = exported(cast), cast.outsider
    before = row_counts()
    moved, real, steps = imported(gm, content), erasing.short_transaction, []

    @contextmanager
    def mortal():
        with real():
            yield
        steps.append(1)
        if len(steps) % 9 == 0:
            raise Killed

    monkeypatch.setattr(erasing, "short_transaction", mortal)
    monkeypatch.setattr(erasing, "BATCH", 10)
    while Campaign.objects.filter(pk=moved.pk).exists():
        try:
            erasing.erase(moved.pk)
        except Killed:
            assert gm.get("home:campaign", moved.pk).status_code == 404
            assert list(verify.faults()) == []
    assert len(steps) > 30
    assert row_counts() == before
