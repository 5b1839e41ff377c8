"""Changing a password, and the host's reset links."""

import re
from copy import deepcopy
from datetime import datetime, timedelta
from functools import partial
from io import StringIO

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command

from ssq_site.accounts.models import User
from ssq_site.transfer import seats
from tests.accounts.people import (
    NEW_PASSWORD,
    can_sign_in,
    make_host,
    new_password,
    sign_in,
    signed_in_as,
)
from tests.cast import Person, text
from tests.factories import PASSWORD
from tests.races import race

DEAD = "This link no longer works"


def test_changing_a_password_signs_out_only_the_other_devices(cast):
    phone = Person(cast.owner.user)
    cast.owner.post("accounts:account", old_password=PASSWORD, **new_password())
    assert (signed_in_as(cast.owner), signed_in_as(phone)) == ("Owner", "")
    assert (can_sign_in("Owner"), can_sign_in("Owner", NEW_PASSWORD)) == (False, True)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [("a guess", NEW_PASSWORD, "entered incorrectly"), (PASSWORD, "password", "too common")],
)
def test_a_change_needs_the_old_password_and_a_good_new_one(cast, old, new, why):
    assert why in text(cast.owner.post("accounts:account", old_password=old, **new_password(new)))
    assert can_sign_in("Owner")


def path_in(output):
    return re.search(r"/reset/[\w/-]+", output)[0]


@pytest.fixture
def link(cast):
    return path_in(text(make_host(cast.gm).get("accounts:reset_link", cast.owner.user.pk)))


def opened(link):
    return text(Person().client.get(link, follow=True))


def reset(person, link):
    person.client.post(person.client.get(link).url, new_password())


def test_the_hosts_link_sets_a_password_once_and_ends_old_sessions(cast, link):
    reset(phone := Person(), link)
    assert (signed_in_as(phone), signed_in_as(cast.owner)) == ("Owner", "")
    assert can_sign_in("Owner", NEW_PASSWORD)
    assert DEAD in opened(link)


def two_copies_of_the_form(link):
    first, second = Person(), Person()
    address = first.client.get(link).url
    second.client.cookies = deepcopy(first.client.cookies)
    return address, first, second


def test_a_reset_sent_twice_ends_signed_in_and_sets_no_other_password(link):
    address, first, second = two_copies_of_the_form(link)
    first.client.post(address, new_password())
    assert DEAD in text(second.client.post(address, new_password("some-other-words")))
    assert signed_in_as(second) == ""
    second.client.post(address, new_password())
    assert (signed_in_as(first), signed_in_as(second)) == ("Owner", "Owner")


@pytest.mark.django_db(transaction=True)
def test_a_reset_sent_twice_at_once_ends_signed_in_whichever_answer_is_seen(link):
    address, *copies = two_copies_of_the_form(link)
    race(*(partial(copy.client.post, address, new_password()) for copy in copies))
    assert [signed_in_as(copy) for copy in copies] == ["Owner", "Owner"]


def test_a_chat_apps_preview_does_not_use_the_link_up(link):
    assert "A new password for" in opened(link)
    assert "A new password for" in opened(link)


def test_a_link_lasts_a_day(link, monkeypatch):
    tomorrow = datetime.now() + timedelta(hours=24, minutes=1)  # noqa: DTZ005 (as Django's is)
    monkeypatch.setattr(default_token_generator, "_now", lambda: tomorrow)
    assert DEAD in opened(link)


def test_a_link_lets_in_someone_who_is_throttled(link):
    phone = Person()
    for _ in range(11):
        page = text(sign_in(phone, "Owner", "a guess"))
    assert "Try again in" in page
    reset(phone, link)
    assert signed_in_as(phone) == "Owner"


def command(*words):
    call_command("reset_link", *words, stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.parametrize(("words", "name"), [((), "Owner"), (("the", "gm"), "The GM")])
def test_the_command_gives_a_link_for_a_name_or_else_for_the_host(cast, settings, words, name):
    settings.SITE_URL = "https://ssq.example.org"
    make_host(cast.owner)
    output = command(*words)
    assert "https://ssq.example.org/reset/" in output
    reset(phone := Person(), path_in(output))
    assert signed_in_as(phone) == name


@pytest.mark.parametrize(("words", "why"), [((), "no host yet"), (("Ness",), "is called Ness")])
def test_the_command_says_when_there_is_nobody(db, words, why):
    with pytest.raises(CommandError, match=why):
        command(*words)


def test_a_stand_in_gets_neither_a_link_nor_the_hosts_role(cast):
    stand_in, host = seats.stand_in("Ness", is_member=True), make_host(cast.gm)
    assert "Ness" not in text(host.get("accounts:everyone"))
    assert host.get("accounts:reset_link", stand_in.pk).status_code == 404
    assert host.post("accounts:make_host", stand_in.pk).status_code == 404
    with pytest.raises(CommandError, match="Nobody here"):
        command(stand_in.name)


def test_the_host_hands_over_once(cast):
    make_host(cast.gm).post("accounts:make_host", cast.owner.user.pk)
    cast.gm.post("accounts:make_host", cast.fellow.user.pk)
    assert User.objects.get(is_host=True).name == "Owner"
    assert "Reset link for The GM" in text(cast.owner.get("accounts:everyone"))
