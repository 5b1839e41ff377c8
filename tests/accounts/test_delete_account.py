import pytest

from battles.log import history
from characters.models import Quester
from ssq_site.accounts.models import User
from ssq_site.accounts.services import reset_path
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign
from ssq_site.home.services import remove_member
from ssq_site.hosting import demo
from ssq_site.jobs.queue import run_due
from tests.accounts.people import can_sign_in, make_host, signed_in_as
from tests.battles.missions.scenes import commented, recapped
from tests.battles.ticks.table import Table
from tests.cast import Person, text
from tests.factories import PASSWORD, UserFactory, fresh
from tests.races import race


def delete(person, password=PASSWORD, **more):
    return text(person.post("home:delete_account", password=password, follow=True, **more))


def test_the_account_is_gone_everywhere_and_its_name_is_free(cast):
    phone, link = Person(cast.owner.user), reset_path(cast.owner.user)
    assert "Your account is deleted." in delete(cast.owner)
    assert (signed_in_as(cast.owner), signed_in_as(phone), can_sign_in("Owner")) == ("", "", False)
    assert "no longer works" in text(Person().client.get(link))
    assert "Former player" not in text(make_host(cast.gm).get("accounts:everyone"))
    assert not UserFactory(name="Owner").memberships.exists()


def test_the_campaign_keeps_its_history_and_its_battle_goes_on(cast, dice):
    table, recap = Table(cast), recapped(cast)
    commented(cast, recap, "Worth it.")
    table.say(cast.owner, "Farewell!")
    rows = cast.quester.rows.count()
    delete(cast.owner)
    former = f"Former player {cast.owner.user.pk}"
    assert (fresh(cast.quester).retired, cast.quester.rows.count()) == (True, rows)
    assert f"Played by {former}" in text(cast.fellow.get("characters:sheet", cast.quester.pk))
    page = text(cast.fellow.get("missions:recap", recap.pk))
    assert (former in page, "Worth it." in page) == (True, True)
    assert "Farewell!" in table.log(cast.spectator)
    assert table.say(cast.gm, "/idle") == ""
    assert history.replayed(table.battle) == table.state


def test_drafts_and_share_links_go(cast):
    Quester.objects.filter(pk__in=[cast.quester.pk, cast.draft.pk]).update(share_token="shared")
    delete(cast.owner)
    assert list(Quester.objects.all()) == [cast.quester]
    assert cast.spectator.get("characters:shared", "shared").status_code == 404


def test_it_takes_the_password(cast):
    assert "That is not your password." in delete(cast.owner, "a guess")
    assert can_sign_in("Owner")


def test_someone_already_called_former_player_is_no_obstacle(cast):
    UserFactory(name=f"former player {cast.owner.user.pk}")
    assert "Your account is deleted." in delete(cast.owner)


def test_the_only_gm_first_names_another(cast):
    player = cast.owner.member
    assert "for good</button>" not in text(cast.gm.get("home:delete_account"))
    assert "Subspace would have no GM." in delete(cast.gm)
    campaigns.set_role(player, is_gm=True)
    delete(cast.gm)
    assert cast.campaign.members.get() == player


def test_the_host_first_names_another(cast):
    assert "The site needs a host. Make" in delete(make_host(cast.owner))
    cast.owner.post("accounts:make_host", cast.gm.user.pk)
    assert "Your account is deleted." in delete(cast.owner)


def test_a_campaign_with_nobody_else_in_it_goes_too_after_a_warning(cast):
    played = demo.set_up()
    for member in played.members.filter(is_gm=False):
        remove_member(member)
    gm = played.members.get().user
    gm.set_password(PASSWORD)
    gm.save()
    person = Person(gm)
    assert "so it is deleted too" in text(person.get("home:delete_account"))
    assert "Your campaigns changed while this page was open." in delete(person)
    assert Campaign.objects.count() == 2
    delete(person, ending=played.pk)
    run_due(long=True)
    assert Campaign.objects.get() == cast.campaign


@pytest.mark.django_db(transaction=True)
def test_two_gms_who_go_at_once_leave_one_behind(cast):
    gms, player = (cast.gm, cast.fellow), cast.owner.member
    campaigns.set_role(cast.fellow.member, is_gm=True)
    race(*(lambda gm=gm: delete(gm) for gm in gms))
    assert cast.campaign.members.exclude(pk=player.pk).get().user.is_active
    assert User.objects.filter(is_active=False).count() == 1
