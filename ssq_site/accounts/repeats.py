"""A form that sets a password also signs in. Sent twice, only its second answer is ever seen."""

from datetime import timedelta

from django.contrib.auth import login
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from characters.rules.refusal import Refusal

from . import throttle
from .forms import SignUpForm
from .models import User

JUST_NOW = timedelta(minutes=10)


def sign_in_again(request: HttpRequest, account: QuerySet[User], password: str) -> User | None:
    """Sign in to the account if it has just been entered, and has this password.

    That is a guess like any at the sign-in page, and is counted with those.
    """
    user = account.filter(last_login__gt=timezone.now() - JUST_NOW).first()
    if not user:
        return None
    try:
        with throttle.guess(request, user.name):
            if not user.check_password(password):
                raise Refusal("That is not the password.")
    except Refusal:
        return None
    login(request, user)
    return user


def repeated_sign_up(request: HttpRequest, **account: object) -> User | None:
    """Sign in to the account that the posted form has just made, if there is one."""
    form = SignUpForm(request.POST)
    if not form.is_valid():
        return None
    named = User.objects.filter(name=form.cleaned_data["name"], **account)
    return sign_in_again(request, named, form.cleaned_data["password"])
