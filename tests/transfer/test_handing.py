"""Handing a Quester to another player, or to someone who has not joined yet."""

from functools import partial
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.log.models import Battle
from battles.rooms.models import Post
from battles.ticks import practice
from characters.services import sharing
from shop.services import weaponsmith
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Seat
from ssq_site.core.dice import table_dice
from ssq_site.home.services import remove_member
from ssq_site.transfer import seats, verify
from tests.battles.arena.matches import Match
from tests.battles.missions.scenes import fellow_quester, news
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.cast import Person, text
from tests.factories import PASSWORD, QuesterFactory, fresh, sender
from tests.races import race
from tests.shop.shopper import grant, quoted
from tests.transfer.files import exported, imported


def hand(cast, to, quester=None, **data):
    """To a member of the cast, or to a newcomer of that name."""
    quester = quester or cast.quester
    who = {"to": "newcomer", "name": to} if isinstance(to, str) else {"to": to.member.pk}
    data = {"was": fresh(quester).owner_id, **who, **data}
    return text(cast.gm.post("handing:hand_over", quester.pk, follow=True, **data))


def sign_up(person, token, name="Ada"):
    return person.post(
        "transfer:claim", token, name=name, password=PASSWORD, password_again=PASSWORD
    )


def withdraw(cast, token):
    return text(cast.gm.post("handing:withdraw_link", cast.quester.pk, token, follow=True))


def test_the_new_player_has_it_and_the_old_one_does_not(cast):
    grant(cast, coins=20)
    order = quoted(cast)
    sharing.replace_link(cast.quester, "")
    link = fresh(cast.quester).share_url
    practice.start(cast.quester, sender(), table_dice())

    for _ in range(2):
        assert "Brick is now played by Fellow." in hand(cast, cast.fellow, was=cast.owner.user.pk)

    assert news(cast).count("Brick is now played by Fellow.") == 1
    assert cast.fellow.get("characters:advance", cast.quester.pk).status_code == 200
    assert cast.owner.get("characters:advance", cast.quester.pk).status_code == 403
    assert cast.spectator.client.get(link).status_code == 404
    assert not Battle.objects.exists()
    assert fresh(cast.quester).moves_waiting == 4
    weaponsmith.accept(order, sender(), version=order.version)
    assert list(verify.faults()) == []


def test_its_fighter_changes_hands_in_mid_battle_and_an_undo_does_not_change_them_back(cast, dice):
    table = Table(cast)
    table.attack(cast.owner)
    seen = table.battle.version
    table.get(cast.fellow, "poll", version=0)

    hand(cast, cast.fellow)

    assert "Your turn" in text(table.get(cast.fellow, "poll", version=seen))
    table.battle = fresh(table.battle)
    assert list(table.battle.awaited.all()) == [cast.fellow.user]
    assert table.undo() == ""
    assert list(table.battle.awaited.all()) == [cast.fellow.user]
    assert table.attack(cast.owner) != ""
    assert table.attack(cast.fellow) == ""
    assert list(verify.faults()) == []


def test_battles_that_it_is_not_in_are_left_alone(cast):
    battle = Table(cast, party=[fellow_quester(cast)], first="Vega").battle
    hand(cast, cast.gm)
    assert fresh(battle).version == battle.version


def test_an_open_private_test_goes_with_it_and_old_whispers_do_not(cast):
    night = Night(cast)
    night.say(cast.gm, "/w Brick You are the traitor.")
    scene = night.scene()
    part = night.part(scene, "test", ability="athletics", target=2, purpose="A loose stone")
    night.reveal(part, night.brick, is_private="on")
    post = night.last
    assert post.is_private
    assert "A loose stone" not in night.page(cast.fellow)

    hand(cast, cast.fellow)

    assert "traitor" in night.page(cast.owner)
    assert "traitor" not in night.page(cast.fellow)
    assert fresh(post).version > post.version
    assert night.roll(cast.fellow, post.test, night.brick) == ""
    assert post.test.attempts.get().roll


def test_a_draft_is_handed_over_without_a_word_in_the_news(cast):
    before = news(cast)
    hand(cast, cast.fellow, cast.draft)
    assert news(cast) == before
    assert cast.fellow.get("characters:build", cast.draft.pk, "who").status_code == 200
    assert cast.owner.get("characters:build", cast.draft.pk, "who").status_code == 404


def test_a_page_that_is_out_of_date_changes_nothing(cast):
    hand(cast, cast.fellow)
    assert "went to Fellow while" in hand(cast, "Ada", was=cast.owner.user.pk)
    assert "has left the campaign" in hand(cast, cast.outsider)
    assert "Say who it is for" in hand(cast, "")
    assert (fresh(cast.quester).owner, Seat.objects.count()) == (cast.fellow.user, 0)


def test_a_newcomer_signs_up_by_the_link_and_has_the_quester_that_the_gm_built(cast):
    quester = QuesterFactory(member=cast.gm.member, name="Spare")
    table = Table(cast, party=[quester], first="Spare")
    pages = [hand(cast, "Ada", quester, was=cast.gm.user.pk) for _ in range(2)]
    token = Seat.objects.get().token
    assert all(f"/claim/{token}/" in page for page in pages)
    assert "Spare" in text(cast.spectator.get("transfer:claim", token))

    sign_up(cast.spectator, token)

    ada = cast.campaign.members.get(user__name="Ada", is_gm=False).user
    assert fresh(quester).owner == table.battle.awaited.get() == ada
    assert table.attack(cast.spectator) == ""
    assert sign_up(Person(), token, "Eve").status_code == 404
    assert "unclaimed" not in " ".join(news(cast)) + table.log(cast.gm)


def test_someone_with_an_account_joins_by_the_link(cast):
    hand(cast, "Ada")
    cast.outsider.post("transfer:claim", Seat.objects.get().token)
    assert fresh(cast.quester).owner == cast.outsider.user
    assert cast.outsider.get("characters:advance", cast.quester.pk).status_code == 200


def test_a_link_is_replaced_once_and_withdrawn_for_good(cast):
    hand(cast, "Ada")
    first = Seat.objects.get().token
    tokens = set()
    for _ in range(2):
        cast.gm.post("handing:replace_link", cast.quester.pk, first)
        tokens.add(Seat.objects.get().token)
    (second,) = tokens - {first}
    assert "used or replaced since" in withdraw(cast, first)

    for _ in range(2):
        assert "Brick is yours for now" in withdraw(cast, second)

    assert [sign_up(Person(), token).status_code for token in (first, second)] == [404, 404]
    assert fresh(cast.quester).owner == cast.gm.user
    assert not User.objects.filter(name__contains="Ada").exists()
    assert cast.campaign.members.count() == 2


def test_a_link_that_was_used_cannot_be_withdrawn(cast):
    hand(cast, "Ada")
    token = Seat.objects.get().token
    sign_up(cast.spectator, token)
    assert "used or replaced since" in withdraw(cast, token)
    assert fresh(cast.quester).owner.name == "Ada"


def test_a_seat_with_another_quester_stays_under_a_new_link(cast):
    hand(cast, "Ada")
    seat = Seat.objects.get()
    hand(cast, Person(member=seat.member), fellow_quester(cast))

    withdraw(cast, seat.token)

    assert fresh(seat).token != seat.token
    assert [quester.name for quester in seat.member.user.questers.all()] == ["Vega"]


def test_the_quester_of_someone_who_left_can_be_handed_on(cast):
    assert cast.quester
    remove_member(cast.owner.member)
    hand(cast, cast.fellow)
    assert cast.campaign.questers.in_play().get().owner == cast.fellow.user


def test_a_quester_that_a_member_retired_stays_retired_when_it_is_handed_on(cast):
    cast.owner.post("characters:retire", cast.quester.pk, retired="yes")
    hand(cast, cast.fellow)
    assert cast.campaign.questers.get(retired=True).owner == cast.fellow.user


def test_a_quester_that_waits_still_waits_after_the_campaign_moves(cast):
    hand(cast, "Ada")
    moved = imported(cast.outsider, exported(cast))
    sign_up(cast.spectator, Seat.objects.get(member__user=moved.questers.get().owner).token)
    assert moved.questers.get().owner.name == "Ada"
    assert fresh(cast.quester).owner.name == "Ada (unclaimed)"


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_keep_one_seat(cast):
    sent = {"to": "newcomer", "name": "Ada", "was": cast.quester.owner_id}
    tabs = [Person(cast.gm.user) for _ in range(2)]
    race(*(partial(tab.post, "handing:hand_over", cast.quester.pk, **sent) for tab in tabs))
    assert Seat.objects.get().member.user == fresh(cast.quester).owner


def test_a_claim_follows_the_stand_in_into_a_match_and_into_shared_whispers(cast):
    night = Night(cast)
    hand(cast, "Ada")
    seat = Seat.objects.get()
    match = Match(cast, seated=False)
    match.seat("Bollard", 0, Person(seat.member.user))
    match.seat("Magpie", 1, cast.owner)
    night.say(cast.fellow, "/w Brick Psst.")

    seats.claim(seat, cast.fellow.user)

    players = [fighter.player for fighter in match.state.fighters.values()]
    assert players == [cast.fellow.user.pk, cast.owner.user.pk]
    assert list(night.last.hearers.all()) == [cast.fellow.user]
    assert list(verify.faults()) == []


def test_a_claim_takes_no_more_queries_for_a_long_past(cast):
    night = Night(cast)

    def queries_to_claim(posts):
        seat, start = seats.keep_for("Ada", cast.campaign), night.room.posts.count() + 1
        Post.objects.bulk_create(
            Post(
                room=night.room,
                number=n,
                position=n,
                version=n,
                author=seat.member.user,
                key=uuid4(),
            )
            for n in range(start, start + posts)
        )
        with CaptureQueriesContext(connection) as queries:
            seats.claim(seat, cast.fellow.user)
        return len(queries)

    few = queries_to_claim(1)
    for _ in range(3):
        Match(cast, seated=False)
    assert queries_to_claim(300) == few
    assert night.room.posts.filter(author=cast.fellow.user).count() == 301


def test_a_typed_name_is_enough_to_mean_a_newcomer(cast):
    cast.gm.post("handing:hand_over", cast.quester.pk, name="Ada", was=cast.owner.user.pk)
    assert fresh(cast.quester).owner == Seat.objects.get().member.user


def test_two_questers_for_one_newcomer_share_a_link(cast):
    vega = fellow_quester(cast)
    hand(cast, "Ada")
    hand(cast, "ada", vega)
    assert Seat.objects.get().member.user.questers.count() == 2


@pytest.mark.parametrize(
    "what_else", [Match, lambda cast: Night(cast).say(cast.gm, "/w Owner Psst")]
)
def test_an_imported_seat_with_a_fighter_or_a_whisper_outlasts_its_quester(cast, what_else):
    assert cast.quester
    what_else(cast)
    moved = imported(cast.outsider, exported(cast))
    brick, gm = moved.questers.get(name="Brick"), moved.members.get(is_gm=True)
    cast.outsider.post("handing:hand_over", brick.pk, was=brick.owner_id, to=gm.pk)
    assert fresh(brick).owner == cast.outsider.user
    assert Seat.objects.filter(member__user=brick.owner_id).exists()
