"""A seat is kept for someone who is not here yet. An account that nobody can use stands in."""

import re
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet, TextField
from django.db.models.functions import Cast

from battles.log.models import Battle, Entry
from battles.log.renumbering import IdOf, Links, relinked
from battles.rooms.models import Post
from characters.rules.limits import NAME
from characters.rules.refusal import Refusal
from characters.rules.words import folded
from ssq_site.accounts.models import User
from ssq_site.accounts.services import erase, sign_up
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign, Member, Seat
from ssq_site.core.tokens import new_token

from . import plan
from .archives.tables import BATCH, columns

GONE = "This link has been used or replaced. Sign in, or ask the GM for a new one."


def own_name(name: str) -> str:
    return re.sub(r" \((unclaimed|left)( [0-9]+)?\)$", "", name)


def stand_in(name: str, *, is_member: bool) -> User:
    """Its name has a note, which leaves the plain name free for the person."""
    word = "unclaimed" if is_member else "left"
    plain, number = " ".join(own_name(name).split()), 1
    while True:
        note = f" ({word} {number})" if number > 1 else f" ({word})"
        try:
            return sign_up(plain[: NAME - len(note)] + note, None)
        except Refusal:  # the name is taken
            number += 1


def keep_for_everyone_but(gm: User, campaign: Campaign) -> None:
    others = campaign.members.exclude(user=gm)
    # A campaign must never be left with a GM who cannot sign in.
    others.update(is_gm=False, is_founder=False)
    campaign.members.filter(user=gm).update(is_founder=True)
    Seat.objects.bulk_create(Seat(member=member) for member in others)


def keep_for(name: str, campaign: Campaign) -> Seat:
    """Someone who is awaited already keeps the one link."""
    for seat in Seat.objects.filter(member__campaign=campaign).select_related("member__user"):
        if folded(own_name(seat.member.user.name)) == folded(name):
            return seat
    return Seat.objects.create(member=campaign.members.create(user=stand_in(name, is_member=True)))


def close_if_empty(seat: Seat) -> None:
    """Once its last Quester has gone to someone else, it may have nothing left to claim."""
    user = seat.member.user
    owned = (user.questers, user.dungeoneers, user.veterans, user.comments)
    posts = (Post.objects.filter(author=user), Post.objects.filter(hearers=user))
    if not any(rows.exists() for rows in (*owned, *posts)):
        seat.member.delete()
        erase(user)  # and not deleted, as a match's log may name it


def replace_link(campaign: Campaign, old: str) -> None:
    Seat.objects.filter(member__campaign=campaign, token=old).update(token=new_token())


@transaction.atomic
def claim_as_newcomer(seat: Seat, name: str, password: str) -> User:
    user = sign_up(name, password)
    claim(seat, user)
    return user


@transaction.atomic
def claim(seat: Seat, user: User) -> None:
    """Hand everything of the stand-in's to `user`. The link then stops working."""
    campaign, old = campaigns.lock(seat.member.campaign), seat.member.user
    # With a password, the stand-in has become somebody's own account.
    if not Seat.objects.filter(token=seat.token).exists() or old.has_usable_password():
        raise Refusal(GONE)
    if campaign.members.filter(user=user, is_gm=True).exists():
        raise Refusal(f"You are a GM here already. Send this link to {own_name(old.name)}.")
    Member.objects.filter(user=old).delete()
    Member.objects.get_or_create(campaign=campaign, user=user)
    list(campaign.battles.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    for game, links in plan.GAME_LINKS.items():
        _hand_over_in_the_logs(campaign.battles.filter(game=game), links, old, user)
    for model in apps.get_models(include_auto_created=True):
        if model._meta.auto_created or plan.label_of(model) in plan.EXPORTED:
            _hand_over(model, old, user)
    campaigns.announce(campaign, f"{user.name} has taken their place at the table.")
    old.delete()


def _hand_over(model: type[Model], old: User, new: User) -> None:
    rows = model._base_manager
    for field in (field for field in columns(model) if field.related_model is User):
        theirs = rows.filter(**{field.name: old})
        if model._meta.auto_created:  # where being listed once is enough
            (owner,) = (f.name for f in columns(model) if f.is_relation and f is not field)
            theirs.filter(
                **{f"{owner}__in": rows.filter(**{field.name: new}).values(owner)}
            ).delete()
        try:
            theirs.update(**{field.name: new})
        except IntegrityError:
            raise Refusal(
                f"You and {own_name(old.name)} each have a {model._meta.verbose_name} "
                "here, and one person can have only one. Use a new account for this link."
            ) from None


def _hand_over_in_the_logs(battles: QuerySet[Battle], links: Links, old: User, new: User) -> None:
    people = {n: link for n, link in links.items() if isinstance(link, IdOf) and link.model is User}
    if not people:
        return
    # The database picks out the few rows that name them, alone or in a list.
    naming = rf'"({"|".join(people)})": *\[?([0-9]+, *)*{old.pk}[^0-9]'
    entries = Entry.objects.filter(battle__in=battles)
    logs: list[tuple[QuerySet[Any], str]] = [
        (battles, "state_data"),
        (entries, "events_data"),
        (entries, "snapshot_data"),
    ]
    for rows, field in logs:
        found = rows.alias(text=Cast(field, TextField())).filter(text__regex=naming)
        for pk, stored in found.values_list("pk", field).iterator(BATCH):
            now = relinked(stored, people, lambda _, id_: new.pk if id_ == old.pk else id_)
            rows.model._base_manager.filter(pk=pk).update(**{field: now})
