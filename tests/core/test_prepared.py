from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Count
from django.utils import timezone

from battles.log.models import Entry
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign
from ssq_site.core.prepared import first, prepared
from tests.battles.ticks.table import Table
from tests.factories import UserFactory


def test_it_is_built_once_and_gives_what_the_orm_gives(cast):
    built = []

    @prepared
    def entry(battle_id, number):
        built.append(1)
        return Entry.objects.filter(battle_id=battle_id, number=number)

    battle = Table(cast).battle
    for expected in battle.entries.all():
        (found,) = entry(battle.pk, expected.number)
        for field in Entry._meta.concrete_fields:
            assert getattr(found, field.attname) == getattr(expected, field.attname)
    assert first(entry(battle.pk, 999)) is None
    assert built == [1]


def test_it_annotates_and_defers(cast, django_assert_num_queries):
    @prepared
    def counted(pk):
        return Campaign.objects.filter(pk=pk).only("pitch").annotate(heads=Count("members"))

    cast.owner, cast.fellow  # noqa: B018 (reading them makes them)
    with django_assert_num_queries(1):
        (found,) = counted(cast.campaign.pk)
        assert (found.heads, found.pitch) == (3, "")
    assert "name" in found.get_deferred_fields()


def test_arguments_are_values_however_many_and_whatever_they_hold(db):
    named = prepared(lambda *names: User.objects.filter(name__in=names).order_by("pk"))
    users = [UserFactory(name=name) for name in ("100%s", "O'Chunks", "Kirby")]
    assert named("100%s") == users[:1]
    assert named("Kirby", "O'Chunks", "%") == users[1:]
    assert named("Kirby") == users[2:]


def test_an_id_too_big_for_the_database_is_not_found(cast):
    for pk in (2**31, 2**63, 10**30):
        assert cast.gm.client.get(f"/battles/{pk}/").status_code == 404
        assert cast.gm.client.get(f"/battles/{pk}/poll/").status_code == 404


def test_a_session_ends_when_it_expires_or_its_user_is_shut_out(cast):
    def is_in(person):
        return person.get("home:campaign", cast.campaign.pk).status_code == 200

    assert all(map(is_in, (cast.gm, cast.owner, cast.fellow)))
    second = timedelta(seconds=1)
    for person, expires in ((cast.gm, 60 * second), (cast.owner, -second)):
        session = Session.objects.filter(pk=person.client.session.session_key)
        session.update(expire_date=timezone.now() + expires)
    User.objects.filter(pk=cast.fellow.user.pk).update(is_active=False)
    assert [is_in(person) for person in (cast.gm, cast.owner, cast.fellow)] == [True, False, False]
