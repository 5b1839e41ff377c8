import re
from dataclasses import replace

import pytest
from django.urls import get_resolver

from ssq_site.accounts.models import Tally, User
from ssq_site.accounts.rates import Rate, TooOften
from ssq_site.hosting import limits
from tests.accounts.people import minutes_pass, sign_in, sign_up_form, stranger
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import PASSWORD
from tests.races import race
from tests.route_table import names


@pytest.fixture
def two_at_most(monkeypatch):
    for route, rate in limits.RATES.items():
        monkeypatch.setitem(limits.RATES, route, replace(rate, most=2))


def test_every_limited_route_exists():
    assert {*limits.RATES, *limits.PAGE_RATES} <= set(names(get_resolver()))


def test_a_flood_of_chat_stops_only_its_sender_and_only_for_a_minute(cast):
    table = Table(cast)
    assert all(table.say(cast.owner, "Hi!") == "" for _ in range(120))
    refused = cast.owner.post("battles:say", table.battle.pk, htmx=True, text="One more")
    assert refused.status_code == 429
    assert f"120 messages a minute. Try again in {refused['Retry-After']} second" in text(refused)
    assert "One more" not in table.log(cast.gm)
    assert table.say(cast.fellow, "Hush.") == table.attack(cast.owner) == ""
    minutes_pass(1)
    assert table.say(cast.owner, "One more") == ""


def test_rolls_are_limited(cast, two_at_most):
    rolls = [cast.owner.post("rooms:roll", cast.quester.pk, roll="melee") for _ in range(3)]
    assert "The limit is 2 rolls a minute." in text(rolls[-1])
    assert cast.campaign.rooms.get().posts.count() == 2


def test_sign_ups_are_limited_by_address_and_keep_the_name_but_not_the_password(cast, two_at_most):
    def join(name, address):
        sent = sign_up_form(name)
        return stranger(address).post("campaigns:join", cast.campaign.invitation, **sent)

    page = [text(join(name, "192.168.1.50")) for name in ("Ness", "Lucas", "Jeff")][-1]
    assert "The limit is 2 sign-ups from one network in 60 minutes." in page
    assert ('value="Jeff"' in page, PASSWORD in page) == (True, False)
    assert not User.objects.filter(name="Jeff").exists()
    assert join("Jeff", "192.168.1.51").status_code == 302


def test_without_scripts_the_refusal_holds_the_post_ready_to_send_again(cast, two_at_most):
    table = Table(cast)
    for _ in range(3):
        refused = cast.owner.post("battles:say", table.battle.pk, text="<b>x</b>", key="k" * 32)
    page = refused.content.decode()
    assert re.search(r'<textarea name="text"[^>]*>\s*&lt;b&gt;x&lt;/b&gt;</textarea>', page)
    assert f'<input type="hidden" name="key" value="{"k" * 32}"' in page


def test_looking_at_a_form_is_never_counted(cast, two_at_most):
    assert {cast.owner.get("accounts:account").status_code for _ in range(3)} == {200}


def test_any_sign_in_clears_old_counts_away(db):
    Rate(1, "taunts").spend("Ness")
    minutes_pass(1)
    old = Tally.objects.get()
    sign_in(stranger(), "Lucas")
    assert old not in Tally.objects.all()


@pytest.mark.django_db(transaction=True)
def test_racing_connections_share_one_count():
    def taunt():
        try:
            Rate(5, "taunts").spend("Ness")
        except TooOften:
            return False
        return True

    assert sum(race(*[taunt] * 12)) == 5


def test_looks_at_the_odds_are_limited_by_address(db, monkeypatch):
    rate = replace(limits.PAGE_RATES["characters:odds"], most=2)
    monkeypatch.setitem(limits.PAGE_RATES, "characters:odds", rate)
    looks = [stranger().get("characters:odds", dice=100) for _ in range(3)]
    assert [look.status_code for look in looks] == [200, 200, 429]
    assert "The limit is 2 looks at the odds a minute." in text(looks[-1])
    assert 'href="/odds/?dice=100">Try again' in text(looks[-1])
    assert stranger("192.168.1.51").get("characters:odds").status_code == 200
    minutes_pass(1)
    assert stranger().get("characters:odds").status_code == 200
