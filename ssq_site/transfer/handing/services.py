"""All that is a Quester's own goes with it. What was said to its old player stays with them."""

from collections.abc import Generator
from contextlib import contextmanager

from django.db import transaction

from battles.log import writer
from battles.log.games import game_of
from battles.log.models import Battle
from battles.rooms.models import Post
from battles.rooms.services import posts
from characters.models import Quester
from characters.rules.refusal import Refusal
from characters.rules.words import folded
from characters.services import building, ledger, portraits
from ssq_site.accounts.models import User
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Member, Seat
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.transfer import seats


def seat_of(quester: Quester) -> Seat | None:
    """If its player has not come yet."""
    waiting = Seat.objects.filter(member__campaign=quester.campaign_id)
    return waiting.filter(member__user=quester.owner_id).first()


def has_owner_left(quester: Quester) -> bool:
    return not quester.campaign.members.filter(user=quester.owner_id).exists()


def to_member(quester: Quester, member: Member, sender: AuthorAndKey, *, was: int) -> None:
    """`was` is the id of its owner when the page was opened."""
    with _locked(quester) as (quester, battles):
        if quester.owner_id == member.user_id:
            return
        _require_owner(quester, was)
        if not Member.objects.filter(pk=member.pk).exists():
            raise Refusal(f"{member} has left the campaign.")
        _hand_over(quester, member.user, battles, sender)


def to_newcomer(quester: Quester, name: str, sender: AuthorAndKey, *, was: int) -> None:
    """A seat is kept for them, and its link gives them the Quester."""
    with _locked(quester) as (quester, battles):
        if seat_of(quester) and folded(seats.own_name(quester.owner.name)) == folded(name):
            return
        _require_owner(quester, was)
        _hand_over(quester, seats.keep_for(name, quester.campaign).member.user, battles, sender)


def withdraw(quester: Quester, gm: Member, token: str, sender: AuthorAndKey) -> None:
    """Stop that link. The GM has the Quester, until it is handed on."""
    with _locked(quester) as (quester, battles):
        if quester.owner_id == gm.user_id:
            return
        if not (seat := seat_of(quester)) or seat.token != token:
            raise Refusal("That link has been used or replaced since, so nothing was changed.")
        seats.replace_link(quester.campaign, token)  # as the seat stays, if it has more to claim
        _hand_over(quester, gm.user, battles, sender)


@contextmanager
def _locked(quester: Quester) -> Generator[tuple[Quester, list[Battle]]]:
    """The Quester as it is now, and the campaign's unfinished battles."""
    with transaction.atomic():
        unfinished = campaigns.lock(quester.campaign).battles.filter(result="")
        battles = list(unfinished.select_for_update(no_key=True).order_by("pk"))
        yield ledger.lock(quester, with_books=False), battles


def _require_owner(quester: Quester, was: int) -> None:
    if quester.owner_id != was:
        raise Refusal(f"{quester} went to {quester.owner.name} while this page was open.")


def _hand_over(quester: Quester, heir: User, battles: list[Battle], sender: AuthorAndKey) -> None:
    old_seat, text = seat_of(quester), f"{quester} is now played by {seats.own_name(heir.name)}."
    had_owner_left = has_owner_left(quester)
    players = {battle: _players(battle) for battle in battles}
    # Whoever had the share link was given it by the old player.
    Quester.objects.filter(pk=quester.pk).update(owner=heir, share_token="")
    for battle in battles:
        if _players(battle) != players[battle]:
            # Its fighter follows its owner. The note tells open pages, and whoever is awaited.
            writer.note(battle, text, sender, is_secret=battle.is_in_setup)
    if Battle.objects.filter(practice_of=quester, is_trial=False).delete()[0]:
        transaction.on_commit(lambda: portraits.delete_unused(quester.campaign_id))
    if quester.is_built:
        _pass_on_tests(quester, heir)
        posts.nudge(campaign=quester.campaign_id)
        campaigns.announce(quester.campaign, text, quester.get_absolute_url())
        if had_owner_left:  # which retired it
            building.set_retired(quester, retired=False)
    playing = {user for battle in battles for user in _players(battle).values()}
    if old_seat and old_seat.member.user_id not in playing:
        seats.close_if_empty(old_seat)


def _players(battle: Battle) -> dict[int, int]:
    game = game_of(battle)
    return game.players(game.state(battle.state_data))


def _pass_on_tests(quester: Quester, heir: User) -> None:
    """A test that it has yet to roll now calls on its new player, even if it is private."""
    due = quester.attempts.filter(roll_data__isnull=True, test__is_ended=False)
    for post in Post.objects.filter(test__in=due.values("test"), is_deleted=False).order_by("room"):
        post.mentioned.add(heir)
        if post.is_private:
            post.hearers.add(heir)
        posts.redraw(post)
