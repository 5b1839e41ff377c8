"""Making accounts, and looking after them."""

from itertools import count

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode

from characters.rules.refusal import Refusal
from characters.rules.words import folded

from .models import User


def sign_up(name: str, password: str | None, *, is_host: bool = False) -> User:
    """Make an account. With no password, nobody can sign in to it."""
    user = User(name=name, folded_name=folded(name), is_host=is_host)
    user.last_login = timezone.now()  # already, so that a repeat close behind can tell it is new
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        if is_host and host_exists():
            raise Refusal("This site already has a host. Sign in instead.") from None
        raise Refusal(f"The name {name} is taken. Pick another, or sign in.") from None
    return user


def people() -> QuerySet[User]:
    """Not the deleted, nor the stand-ins that wait for their players after an import."""
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def host_exists() -> bool:
    return User.objects.filter(is_host=True).exists()


def first_run_token() -> str:
    """Signed with the database's creation time, so a replacement database has another token."""
    created_at = MigrationRecorder.Migration.objects.earliest("pk").applied
    return salted_hmac("first-run", created_at.isoformat(), algorithm="sha256").hexdigest()[:32]


def is_first_run_token(token: str) -> bool:
    return constant_time_compare(token, first_run_token())


def reset_path(user: User) -> str:
    """A link that sets a new password. It works until it is used, they sign in, or a day ends."""
    who = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset", args=[who, default_token_generator.make_token(user)])


def lock(user: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


@transaction.atomic
def hand_over(host: User, heir: User) -> None:
    """Make someone else the site's one host."""
    host, heir = lock(host), lock(heir)
    if heir.is_host:
        return
    if not host.is_host:
        raise Refusal("You are no longer the host.")
    if not heir.is_active:
        raise Refusal("That account has been deleted.")
    User.objects.filter(pk=host.pk).update(is_host=False)
    User.objects.filter(pk=heir.pk).update(is_host=True)


def erase(user: User) -> None:
    """Leave a nameless row for history to point at. Losing its password ends every session."""
    names = (f"Former player {number}" for number in count(user.pk))
    user.name = next(n for n in names if not User.objects.filter(folded_name=folded(n)).exists())
    user.folded_name, user.is_active, user.last_login = folded(user.name), False, None
    user.set_unusable_password()
    user.save()
