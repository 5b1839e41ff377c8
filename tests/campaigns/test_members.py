from uuid import uuid4

import pytest

from ssq_site.campaigns.models import Campaign
from tests.cast import Person, text
from tests.factories import PASSWORD, fresh
from tests.races import race


def sign_up(cast, name, again=PASSWORD):
    sent = {"name": name, "password": PASSWORD, "password_again": again}
    return cast.spectator.post("campaigns:join", cast.campaign.invitation, follow=True, **sent)


def test_anyone_signed_in_can_start_a_campaign_once_and_is_its_gm(cast):
    key = uuid4()
    for _ in range(2):
        cast.owner.post("home:start", name="Second", key=key)
    member = Campaign.objects.get(name="Second").members.get()
    assert (member.user, member.is_gm) == (cast.owner.user, True)


def test_an_invitation_makes_an_account_and_leads_to_the_builder(cast):
    assert "Build my Quester" in text(sign_up(cast, "Newcomer"))


def test_a_taken_name_or_a_mistyped_password_is_named(cast):
    assert "The name the gm is taken" in text(sign_up(cast, "the gm"))
    assert "The two passwords differ." in text(sign_up(cast, "Newcomer", again="something else"))
    assert cast.campaign.members.count() == 1


def test_someone_with_an_account_joins_only_when_they_say_so(cast):
    outsider = cast.outsider
    outsider.get("campaigns:join", cast.campaign.invitation)
    assert cast.campaign.members.count() == 1
    for _ in range(2):
        outsider.post("campaigns:join", cast.campaign.invitation)
    assert outsider.user.memberships.count() == 2


def test_a_replaced_invitation_stops_working_and_a_repeat_keeps_the_new_one(cast):
    old, links = cast.campaign.invitation, set()
    for _ in range(2):
        cast.gm.post("campaigns:replace_invitation", cast.campaign.pk, old)
        links.add(fresh(cast.campaign).invitation)
    assert len(links - {old}) == 1
    assert "no longer works" in text(Person().get("campaigns:join", old))


def test_a_co_gm_has_the_gms_rights(cast):
    cast.gm.post("campaigns:set_role", cast.campaign.pk, cast.fellow.member.pk, role="gm")
    assert cast.fellow.get("characters:approvals", cast.campaign.pk).status_code == 200


def test_a_removed_member_is_an_outsider_and_their_questers_retire(cast):
    cast.gm.post("home:remove_member", cast.campaign.pk, cast.quester.owner.memberships.get().pk)
    assert cast.owner.get("characters:sheet", cast.quester.pk).status_code == 404
    assert fresh(cast.quester).retired


def test_a_removed_members_share_link_stops(cast):
    cast.owner.post("characters:share", cast.quester.pk)
    token = fresh(cast.quester).share_token
    assert cast.spectator.get("characters:shared", token).status_code == 200
    cast.gm.post("home:remove_member", cast.campaign.pk, cast.owner.member.pk)
    assert cast.spectator.get("characters:shared", token).status_code == 404


def test_the_founders_place_is_theirs_alone_to_give_up(cast):
    here, founder, co_gm = cast.campaign.pk, cast.gm.member, cast.fellow.member
    cast.gm.post("campaigns:set_role", here, co_gm.pk, role="gm")
    assert "Remove The GM" not in text(cast.fellow.get("campaigns:members", here))
    for route in ("campaigns:set_role", "home:remove_member"):
        page = cast.fellow.post(route, here, founder.pk, role="player", follow=True)
        assert "only they can give that up" in text(page)
    assert "Stop being a GM?" in text(cast.gm.get("campaigns:members", here))
    cast.gm.post("campaigns:set_role", here, founder.pk, role="player")
    assert [(fresh(m).is_gm, fresh(m).is_founder) for m in (founder, co_gm)] == [
        (False, False),
        (True, True),
    ]


def test_the_only_gm_cannot_leave(cast):
    page = cast.gm.post("home:remove_member", cast.campaign.pk, cast.gm.member.pk, follow=True)
    assert "A campaign needs a GM." in text(page)


@pytest.mark.django_db(transaction=True)
def test_two_gms_stepping_down_at_once_leave_one(cast):
    cast.gm.post("campaigns:set_role", cast.campaign.pk, cast.fellow.member.pk, role="gm")
    race(
        *(
            lambda gm=gm: gm.post(
                "campaigns:set_role", cast.campaign.pk, gm.member.pk, role="player"
            )
            for gm in (cast.gm, cast.fellow)
        )
    )
    assert cast.campaign.members.filter(is_gm=True).count() == 1
