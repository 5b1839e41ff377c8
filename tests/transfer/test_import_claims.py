from functools import partial

import pytest

from battles.log.models import Battle
from battles.log.renumbering import IdOf
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Member, Seat
from ssq_site.home import archiving, services
from ssq_site.transfer import plan, seats
from tests.accounts.people import signed_in_as
from tests.battles.missions.scenes import commented, recapped
from tests.battles.ticks.table import Table
from tests.cast import Person, text
from tests.factories import PASSWORD, UserFactory, fresh
from tests.races import race
from tests.transfer.files import exported, imported


@pytest.fixture
def moved(cast):
    commented(cast, recapped(cast))
    Table(cast)
    return imported(cast.outsider, exported(cast))


@pytest.fixture
def token(moved):
    return Seat.objects.get().token


def sign_up(person, token, name="Ada", again=PASSWORD):
    return person.post("transfer:claim", token, name=name, password=PASSWORD, password_again=again)


def members(campaign):
    return {member.user.name: member.is_gm for member in campaign.members.all()}


def test_until_then_a_stand_in_holds_the_questers(moved):
    assert members(moved) == {"Outsider": True, "Owner (unclaimed)": False}
    assert not moved.questers.get().owner.has_usable_password()


def test_only_a_gm_sees_the_links(cast, moved, token):
    assert token in text(cast.outsider.get("campaigns:members", moved.pk))
    assert "Ask the GM for your own link" in text(
        cast.fellow.get("campaigns:join", moved.invitation)
    )
    cast.fellow.post("campaigns:join", moved.invitation)
    assert token not in text(cast.fellow.get("campaigns:members", moved.pk))


def test_a_newcomer_makes_an_account_and_has_everything_back(cast, moved, token):
    page = text(cast.spectator.get("transfer:claim", token))
    assert 'value="Owner"' in page
    assert "Brick" in page
    assert sign_up(cast.spectator, token).url == moved.get_absolute_url()
    assert members(moved) == {"Outsider": True, "Ada": False}
    assert moved.questers.get().owner.name == moved.recaps.get().comments.get().author.name == "Ada"
    assert cast.spectator.get("characters:share", moved.questers.get().pk).status_code == 200
    assert not User.objects.filter(name__contains="unclaimed").exists()


def test_someone_who_already_joined_claims_with_that_account(cast, moved, token):
    cast.fellow.post("campaigns:join", moved.invitation)
    for _ in range(2):
        assert cast.fellow.post("transfer:claim", token).status_code == 302
    assert members(moved) == {"Outsider": True, "Fellow": False}
    assert Battle.objects.get(campaign=moved).campaign.questers.get().owner == cast.fellow.user


def test_a_mistake_in_the_form_keeps_the_seat(cast, token):
    assert "two passwords differ" in text(sign_up(cast.spectator, token, again="other"))
    assert "The name Owner is taken" in text(sign_up(cast.spectator, token, name="Owner"))
    assert Seat.objects.exists()


def test_a_link_works_once(cast, token):
    sign_up(cast.spectator, token)
    assert sign_up(Person(), token, name="Eve").status_code == 404
    assert not User.objects.filter(name="Eve").exists()


@pytest.mark.django_db(transaction=True)
def test_a_claim_sent_twice_ends_signed_in(token):
    *at_once, later = copies = [Person(), Person(), Person()]
    race(*(partial(sign_up, copy, token) for copy in at_once))
    sign_up(later, token)
    assert [signed_in_as(copy) for copy in copies] == ["Ada"] * 3


def test_a_gm_who_tries_the_link_does_not_take_the_seat(cast, token):
    assert "Send this link to Owner" in text(cast.outsider.post("transfer:claim", token))
    assert Seat.objects.exists()


def test_replacing_the_link_or_removing_the_member_ends_it(cast, moved, token):
    cast.outsider.post("transfer:replace_seat_link", moved.pk, token)
    seat = Seat.objects.get()
    assert cast.spectator.get("transfer:claim", token).status_code == 404
    assert cast.spectator.get("transfer:claim", seat.token).status_code == 200
    cast.outsider.post("home:remove_member", moved.pk, seat.member_id)
    assert cast.spectator.get("transfer:claim", seat.token).status_code == 404


def test_a_stand_in_is_never_a_gm(cast):
    Member.objects.filter(pk=cast.fellow.member.pk).update(is_gm=True)
    moved = imported(cast.outsider, exported(cast))
    member = Seat.objects.get().member
    page = cast.outsider.post("campaigns:set_role", moved.pk, member.pk, role="gm", follow=True)
    assert "has not come yet" in text(page)
    assert members(moved) == {"Outsider": True, "Fellow (unclaimed)": False}


def test_someone_who_had_left_gets_no_link(cast):
    assert cast.quester
    services.remove_member(cast.owner.member)
    moved = imported(cast.outsider, exported(cast))
    assert (moved.questers.get().owner.name, Seat.objects.count()) == ("Owner (left)", 0)


def test_moving_again_does_not_pile_up_notes(cast, moved):
    again = imported(cast.gm, cast.outsider.get("transfer:export", moved.pk).getvalue())
    assert members(again) == {"The GM": True, "Owner (unclaimed 2)": False}


def test_a_game_that_logs_peoples_ids_follows_the_claim(cast, moved, token, monkeypatch):
    monkeypatch.setitem(plan.GAME_LINKS, "ticks", {"user": IdOf(User)})
    battle, seat, gm = moved.battles.get(), Seat.objects.get(), cast.outsider.user.pk
    stored = {"user": [seat.member.user_id, gm]}
    moved.battles.update(state_data=stored)
    battle.entries.update(events_data=stored)
    seats.claim(seat, cast.fellow.user)
    handed_over = {"user": [cast.fellow.user.pk, gm]}
    assert fresh(battle).state_data == battle.entries.last().events_data == handed_over


@pytest.mark.django_db(transaction=True)
def test_of_two_who_claim_at_once_one_gets_it(moved, token):
    people = [Person(UserFactory()) for _ in range(2)]
    race(*(partial(person.post, "transfer:claim", token) for person in people))
    assert moved.members.filter(is_gm=False).get().user == moved.questers.get().owner


def test_a_link_can_be_replaced_in_an_archived_campaign(cast, moved, token):
    gm = moved.members.get(is_gm=True)
    archiving.archive(gm)

    assert cast.outsider.post("transfer:replace_seat_link", moved.pk, token).status_code == 302

    assert Seat.objects.get().token != token
