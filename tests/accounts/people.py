"""Signing in, and being the host."""

from datetime import timedelta

from django.contrib.auth import get_user
from django.db.models import F

from ssq_site.accounts.models import Tally, User
from tests.cast import Person
from tests.factories import PASSWORD

NEW_PASSWORD = "down-b-to-reflect"


def stranger(address="192.168.1.50"):
    person = Person()
    person.client.defaults["REMOTE_ADDR"] = address
    return person


def sign_in(person, name, password=PASSWORD):
    return person.post("accounts:sign_in", username=name, password=password)


def signed_in_as(person):
    return get_user(person.client).get_username()


def can_sign_in(name, password=PASSWORD):
    return sign_in(Person(), name, password).status_code == 302


def make_host(person):
    User.objects.filter(pk=person.user.pk).update(is_host=True)
    return person


def new_password(password=NEW_PASSWORD):
    return {"new_password1": password, "new_password2": password}


def sign_up_form(name, password=PASSWORD):
    return {"name": name, "password": password, "password_again": password}


def minutes_pass(minutes):
    Tally.objects.update(ends_at=F("ends_at") - timedelta(minutes=minutes))
