"""A private trap or gift changes no page of someone who was not told of it."""

import re

import pytest

from characters.models import Quester
from characters.services import equipment, sharing
from ssq_site.transfer import verify
from tests.battles.ticks.table import Table
from tests.cast import Person, text
from tests.factories import MemberFactory, fresh
from tests.shop.shopper import buy, gear
from tests.transfer.files import exported, imported

RANDOM_VALUES = r'value="[\w-]{32,}"|"X-CSRFToken": "\w+"'


@pytest.fixture(autouse=True)
def _begin_mission(cast, night):
    night.say(cast.gm, "Night falls.")
    sharing.replace_link(night.brick, "")


def reveal_in_private(night, kind, *questers, **data):
    part = night.part(night.scene(), kind, text="A secret.", **data)
    assert night.reveal(part, *questers or [night.brick], is_private="true") == ""
    return night.last


def get_party_html(night, person):
    html = night.page(person).split('id="party"')[1]
    return re.findall(r'<span class="reading">.*?li[fv]es?</span>', html, re.DOTALL)


def get_pages(night, person):
    """Return every page that shows Brick's health, coins, EXP or gear to `person`."""
    responses = {"share link": person.client.get(fresh(night.brick).share_url)}
    if person.user:
        for route in ("sheet", "print", "history"):
            responses[route] = person.get(f"characters:{route}", night.brick.pk)
        for only in ("coins", "exp", "gear"):
            responses[only] = person.get("characters:history", night.brick.pk, only=only)
        responses["feed"] = person.get("missions:feed", night.cast.campaign.pk)
        responses["mission"] = person.get("missions:mission", night.mission.pk)
    assert {response.status_code for response in responses.values()} == {200}
    pages = {name: re.sub(RANDOM_VALUES, "", text(page)) for name, page in responses.items()}
    return pages | {"party": get_party_html(night, person)}


def get_visible_holdings(person, quester):
    return person.get("characters:sheet", quester.pk).context["quester"].holdings


@pytest.mark.parametrize("role", ["fellow", "spectator"])
def test_no_page_changes_for_someone_who_was_not_told(cast, night, role):
    person = getattr(cast, role)
    expected = get_pages(night, person)

    reveal_in_private(night, "trap", damage=37)
    for name in ("Beam Sword", "Maxim Tomato", "Wall Jumper"):
        gift = reveal_in_private(night, "loot", coins=700, exp="2.5", gear=gear(cast, name).pk)
    assert night.do(cast.owner, "use", night.brick.pk, gear=gear(cast, "Maxim Tomato").pk) == ""
    night.do(cast.gm, "delete", gift.number)
    reveal_in_private(night, "trap", damage=11)

    assert get_pages(night, person) == expected
    assert "Maxim Tomato" not in night.page(person)


@pytest.mark.parametrize("role", ["owner", "gm"])
def test_the_owner_and_the_gm_see_everything(cast, night, role):
    reveal_in_private(night, "trap", damage=37)
    reveal_in_private(night, "loot", coins=700)

    pages = get_pages(night, getattr(cast, role))

    assert "<b>163<" in pages["sheet"]
    assert "<b>163<" in pages["party"][0]
    assert "Earned 700 coins" in pages["history"]


def test_polls_share_no_private_health(cast, night):
    version = night.version
    reveal_in_private(night, "trap", damage=37)
    night.treat("hurt", night.vega, amount=1)

    for person, hp in [(cast.owner, 163), (cast.fellow, 200), (cast.gm, 163)]:
        assert f"<b>{hp}<" in text(night.get(person, "poll", version=version))


def test_every_recipient_of_one_post_sees_it(cast, night):
    member = MemberFactory(campaign=cast.campaign)
    coins = night.brick.holdings.coins
    reveal_in_private(night, "trap", night.brick, night.vega, damage=37)
    reveal_in_private(night, "loot", night.brick, night.vega, coins=700)

    assert "<b>163<" in get_party_html(night, cast.fellow)[0]
    assert get_visible_holdings(cast.fellow, night.brick).coins == coins + 700
    assert get_visible_holdings(Person(member.user, member), night.brick).coins == coins


def test_a_new_owner_sees_earlier_private_changes(cast, night):
    reveal_in_private(night, "trap", damage=37)
    reveal_in_private(night, "loot", coins=700)
    Quester.objects.filter(pk=night.brick.pk).update(owner=cast.fellow.user)

    pages = get_pages(night, cast.fellow)

    assert "<b>163<" in pages["sheet"]
    assert "Earned 700 coins" in pages["history"]


def test_a_public_post_does_not_describe_private_damage(cast, night):
    reveal_in_private(night, "trap", damage=150)

    night.treat("hurt", amount=60)

    assert (night.last.text, night.health()) == ("Brick takes 60 damage.", (0, 2))
    assert "<b>140<" in get_party_html(night, cast.fellow)[0]


def test_a_battle_reveals_actual_health(cast, night):
    reveal_in_private(night, "trap", damage=37)
    table = Table(cast, mission=night.mission)
    assert "<b>163<" in get_party_html(night, cast.spectator)[0]
    table.do(cast.gm, "call-off")
    assert table.battle.result
    assert "<b>163<" in get_party_html(night, cast.spectator)[0]


def test_spending_private_coins_shows_no_negative_balance(cast, night):
    assert night.brick.holdings.coins == 10
    reveal_in_private(night, "loot", coins=700)
    buy(cast, "Maxim Tomato")
    assert fresh(night.brick).holdings.coins < 700
    night.give(coins=3)

    page = cast.fellow.get("characters:history", night.brick.pk, only="coins").context["page"]

    assert [entry.movements[0].balance for entry in page][:2] == [3, 0]
    assert get_visible_holdings(cast.fellow, night.brick).coins == 3


def test_private_gear_is_visible_while_it_is_equipped(cast, night):
    sword = gear(cast, "Beam Sword")
    reveal_in_private(night, "loot", gear=sword.pk)
    assert get_visible_holdings(cast.fellow, night.brick).uses(sword) == 0

    equipment.equip(fresh(night.brick), sword)

    assert get_visible_holdings(cast.fellow, night.brick).uses(sword) == 1


def test_a_gift_stays_private_after_its_mission_is_called_off(cast, night):
    reveal_in_private(night, "loot", coins=700)
    cast.gm.post("missions:call_off", cast.campaign.pk, night.mission.pk)
    assert "700 coins" not in text(cast.fellow.get("characters:history", night.brick.pk))


@pytest.mark.slow
def test_a_campaign_file_keeps_the_recipients(cast, night):
    reveal_in_private(night, "loot", coins=700)

    brick = imported(cast.gm, exported(cast)).questers.get(name="Brick")

    assert list(brick.rows.get(is_private=True).recipients.all()) == [brick.owner]
    assert list(verify.faults()) == []
