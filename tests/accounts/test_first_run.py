import pytest
from django.core.management import call_command

from ssq_site.accounts.models import User
from ssq_site.accounts.services import first_run_token
from tests.accounts.people import NEW_PASSWORD, sign_up_form, signed_in_as
from tests.cast import Person, text
from tests.hosting.sites import Site
from tests.races import race


def first_run(person, name, **changes):
    return person.post("accounts:first_run", first_run_token(), **sign_up_form(name) | changes)


def test_the_link_makes_the_host_and_works_once(db):
    host = Person()
    first_run(host, "Master Hand")
    assert signed_in_as(host) == "Master Hand"
    assert first_run(Person(), "Crazy Hand").status_code == 404
    assert list(User.objects.values_list("name", "is_host")) == [("Master Hand", True)]


def test_sent_twice_it_ends_signed_in_but_not_with_another_password(db):
    first_run(Person(), "Master Hand")
    first_run(again := Person(), "Master Hand")
    assert signed_in_as(again) == "Master Hand"
    guess = sign_up_form("Master Hand", NEW_PASSWORD)
    assert Person().post("accounts:first_run", first_run_token(), **guess).status_code == 404


def test_a_guessed_link_does_not_open(db):
    assert Person().get("accounts:first_run", "0" * 32).status_code == 404


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"password_again": "something else"}, "The two passwords differ."),
        ({"password": "password", "password_again": "password"}, "too common"),
        ({"password": "zq1", "password_again": "zq1"}, "at least 8 characters"),
    ],
)
def test_a_poor_password_keeps_the_name_and_the_link(db, changes, why):
    page = text(first_run(Person(), "Master Hand", **changes))
    assert why in page
    assert 'value="Master Hand"' in page
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_two_people_at_the_link_make_one_host():
    race(*(lambda name=name: first_run(Person(), name) for name in ("Master Hand", "Crazy Hand")))
    assert User.objects.get().is_host


def test_the_link_does_not_open_on_a_replacement_database(db, tmp_path):
    old_token = first_run_token()
    with Site(tmp_path / "site").here():
        call_command("migrate", "accounts", verbosity=0)
        assert Person().get("accounts:first_run", old_token).status_code == 404
        assert Person().get("accounts:first_run", first_run_token()).status_code == 200
