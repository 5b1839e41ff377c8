"""Tests that the GM calls outside a battle."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction

from battles.log.lines import THE_GM
from battles.missions.models import Attempt, CalledTest
from battles.missions.terms import Manner, Terms
from battles.rooms.models import Post, Room
from battles.rooms.services import posts
from battles.rooms.services.posts import Audience
from battles.rooms.services.talking import with_style
from characters.models import Quester
from characters.rules.abilities import Ability
from characters.rules.dice import Dice, Pool
from characters.rules.refusal import Refusal
from characters.rules.words import listed
from ssq_site.accounts.models import User
from ssq_site.campaigns.formats import ROLL


@transaction.atomic
def call(
    room: Room,
    gm: User,
    questers: Collection[Quester],
    terms: Terms,
    key: UUID,
    dice: Dice,
    *,
    to: Audience | None = None,
) -> CalledTest:
    posts.lock(room)
    if earlier := room.campaign.called_tests.filter(key=key).first():
        return earlier
    if terms.manner is Manner.CONTEST and not terms.rival and len(questers) == 1:
        raise Refusal("A contest needs a rival, or a second Quester.")
    text = f"{THE_GM} asks {listed(map(str, questers))} to roll {terms.ability.label}."
    post = posts.by_gm(gm, Post.Kind.TEST, key, f"{text} {terms.purpose}".strip())
    players = [quester.owner_id for quester in questers]
    rival_roll = Pool.of("Dice", terms.rival_dice).roll(dice) if terms.rival else None
    test = room.campaign.called_tests.create(
        post=posts.append(room, post, to=to, mentioned=players),
        ability=terms.ability,
        target=terms.target,
        purpose=terms.purpose,
        manner=terms.manner,
        rival=terms.rival,
        rival_roll_data=ROLL.pack(rival_roll) if rival_roll else None,
        key=key,
    )
    Attempt.objects.bulk_create(Attempt(test=test, quester=quester) for quester in questers)
    return test


@transaction.atomic
def roll(test: CalledTest, quester: Quester, user: User, dice: Dice, specialty: str = "") -> None:
    """Each Quester rolls once: whoever taps first, that roll stands."""
    test = _lock(test)
    if attempt := test.attempts.filter(quester=quester, roll_data__isnull=True).first():
        _roll(attempt, user, dice, specialty)


@transaction.atomic
def roll_for_the_rest(test: CalledTest, gm: User, dice: Dice) -> None:
    for attempt in _lock(test).attempts.filter(roll_data__isnull=True, quester__retired=False):
        _roll(attempt, gm, dice, "")


@transaction.atomic
def end(test: CalledTest) -> None:
    """Stop waiting. The rolls already made stand."""
    CalledTest.objects.filter(pk=_lock(test).pk).update(is_ended=True)


@transaction.atomic
def open_up(test: CalledTest) -> None:
    """Show the players a hidden target, or a secret result."""
    veiled = CalledTest.objects.filter(manner__in=(Manner.HIDDEN, Manner.SECRET))
    veiled.filter(pk=_lock(test).pk).update(manner=Manner.OPEN)


def _lock(test: CalledTest) -> CalledTest:
    """For a change, which its post will show."""
    if test.post:
        posts.redraw(test.post)
    return CalledTest.objects.select_for_update(no_key=True).get(pk=test.pk)


def _roll(attempt: Attempt, user: User, dice: Dice, specialty: str) -> None:
    test, quester = attempt.test, attempt.quester
    if test.is_ended:
        raise Refusal("The GM has ended that test, so nothing was rolled.")
    if quester.retired:
        raise Refusal(f"{quester} has retired, so nothing was rolled.")
    pool = quester.sheet.pool(Ability(test.ability), specialty)
    if test.post:
        pool = with_style(test.post.room, quester, pool)
    attempt.roll_data = ROLL.pack(pool.roll(dice))
    attempt.stand_in = "" if user.pk == quester.owner_id else user.name
    attempt.save()
