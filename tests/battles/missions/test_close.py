from dataclasses import replace
from fractions import Fraction
from uuid import uuid4

import pytest

from battles.missions.services import closing
from characters.models import LedgerRow
from characters.rules.refusal import Refusal
from characters.services import ledger
from ssq_site.campaigns import formats
from tests.battles.missions.scenes import close_form, fellow_quester, loot, news, planned
from tests.cast import Person, text
from tests.factories import fresh, sender
from tests.races import race
from tests.shop.shopper import change

REWARDS = LedgerRow.objects.filter(cause=LedgerRow.Cause.REWARD)


def close(cast, mission, **changes):
    return cast.gm.post("missions:close", mission.pk, follow=True, **close_form(mission, **changes))


def purse(quester):
    quester = fresh(quester)
    assert not list(ledger.faults(quester))
    return quester.holdings.exp, quester.holdings.coins


def ware(cast, name):
    return cast.campaign.gear.get(origin=name)


def test_the_form_suggests_the_campaigns_reward(cast):
    options = replace(cast.campaign.options, mission_exp=7, mission_coins=60)
    cast.campaign.options_data = formats.OPTIONS.pack(options)
    cast.campaign.save()
    page = text(cast.gm.get("missions:close", planned(cast).pk))
    assert 'name="exp" value="7"' in page
    assert 'name="coins" value="60"' in page


def test_closing_pays_the_party_and_nobody_else(cast):
    mission, left_home = planned(cast), fellow_quester(cast)
    page = close(cast, mission)

    assert (purse(cast.quester), purse(left_home)) == ((4, 35), (0, 10))
    assert REWARDS.get().text == "Earned 4 EXP and 25 coins on the mission “Hall of Mirrors”."
    assert fresh(mission).is_closed
    assert "+4 EXP · +25 coins" in text(page)
    assert news(cast)[0] == "Mission complete: Hall of Mirrors."


def test_a_questers_own_amount_replaces_everyones_even_if_it_is_zero(cast):
    vega = fellow_quester(cast)
    own = {f"quester{vega.pk}-exp": "5.5", f"quester{cast.quester.pk}-coins": "0"}
    close(cast, planned(cast, vega), **own)
    assert (purse(cast.quester), purse(vega)) == ((4, 10), (Fraction(11, 2), 35))


@pytest.mark.parametrize(
    ("typed", "halves"),
    [("2.5", 5), ("2,5", 5), ("2½", 5), ("2 1/2", 5), ("½", 1), (".50", 1), ("3.0", 6), ("0", 0)],
)
def test_exp_comes_in_halves(cast, typed, halves):
    close(cast, planned(cast), exp=typed)
    assert purse(cast.quester) == (Fraction(halves, 2), 35)


@pytest.mark.parametrize("typed", ["2.25", "-1", "1000", "21/2", "1e2", "NaN", ".", "lots"])
def test_other_exp_is_refused_and_nothing_is_paid(cast, typed):
    page = text(close(cast, planned(cast), **{f"quester{cast.quester.pk}-exp": typed}))
    assert "Enter 0 to 999, in wholes or halves" in page
    assert f'value="{typed}"' in page
    assert not REWARDS.exists()


def test_loot_goes_to_those_chosen_with_all_its_uses(cast):
    vega, flower, sword = fellow_quester(cast), ware(cast, "Fire Flower"), ware(cast, "Beam Sword")
    found = loot(0, flower, cast.quester, vega, pieces=2) | loot(1, sword, vega)
    page = close(cast, planned(cast, vega), **found, **{"loot2-gear": ""})

    brick, vega = fresh(cast.quester).holdings, fresh(vega).holdings
    assert (brick.uses(flower), brick.uses(sword)) == (6, 0)
    assert (vega.uses(flower), vega.uses(sword)) == (6, 1)
    assert "2 × Fire Flower, 1 × Beam Sword" in text(page)


def test_if_one_quester_cannot_take_its_loot_nobody_is_paid(cast):
    vega, badge = fellow_quester(cast), ware(cast, "Wall Jumper")
    ledger.write(vega, ledger.Cause.GIFT, "A gift.", sender(), gear=badge, uses=1)
    mission = planned(cast, vega)

    page = close(cast, mission, **loot(0, badge, cast.quester, vega))
    assert "Vega already owns Wall Jumper" in text(page)
    assert not REWARDS.exists()
    assert not fresh(mission).is_closed


def test_loot_needs_a_finder_and_a_place_in_this_campaigns_catalogue(cast):
    mission, fan = planned(cast), ware(cast, "Fan")
    assert "Choose at least one Quester" in text(close(cast, mission, **loot(0, fan)))

    cast.campaign.gear.filter(pk=fan.pk).update(retired=True)
    for gear in (fan, cast.outsider.member.campaign.gear.first()):
        assert "left the catalogue" in text(close(cast, mission, **loot(0, gear, cast.quester)))
    assert not REWARDS.exists()


def test_asking_for_more_lines_pays_nothing_and_keeps_the_form(cast):
    fan = ware(cast, "Fan")
    page = close(cast, planned(cast), coins=77, more_loot="yes", **loot(0, fan, cast.quester))
    assert 'name="loot3-gear"' in text(page)
    assert f'value="{fan.pk}" selected' in text(page)
    assert 'value="77"' in text(page)
    assert not REWARDS.exists()


def test_if_the_party_changed_the_gm_checks_again_before_paying(cast):
    mission = planned(cast)
    shown = close_form(mission)["party"]
    mission.party.add(vega := fellow_quester(cast))

    page = close(cast, mission, party=shown)
    assert "The party changed" in text(page)
    with pytest.raises(Refusal, match="The party changed"):
        closing.close(mission, {cast.quester.pk: closing.Reward(4)}, sender())
    assert not REWARDS.exists()

    close(cast, mission, party=page.context["form"]["party"].value())
    assert purse(vega) == (4, 35)


def test_closing_twice_pays_once(cast):
    mission, key = planned(cast), uuid4()
    close(cast, mission, key=key)
    assert "the party is paid" in text(close(cast, mission, key=key))
    assert "already closed" in text(close(cast, mission, coins=99))
    assert purse(cast.quester) == (4, 35)


def test_the_mission_page_says_when_a_reward_was_taken_back(cast):
    mission = planned(cast)
    assert "taken back" not in text(close(cast, mission))
    ledger.reverse(fresh(cast.quester), REWARDS.get(), "A slip.", sender())
    assert "taken back" in text(cast.owner.get("missions:mission", mission.pk))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("same_page", [True, False])
def test_closing_several_times_at_once_pays_once(cast, same_page):
    vega, key = fellow_quester(cast), uuid4()
    mission = planned(cast, vega)
    form = close_form(mission, **loot(0, ware(cast, "Fan"), vega))

    def tab():
        gm, sent = Person(cast.gm.user), key if same_page else uuid4()
        return lambda: gm.post("missions:close", mission.pk, key=sent, **form).status_code

    answers = race(*(tab() for _ in range(4)))

    assert sorted(answers) == ([302] * 4 if same_page else [200, 200, 200, 302])
    assert purse(cast.quester) == purse(vega) == (4, 35)
    assert REWARDS.count() == 3
    assert news(cast).count("Mission complete: Hall of Mirrors.") == 1


def test_a_suggested_reward_may_have_half_an_exp(cast):
    form = cast.gm.get("campaigns:edit", cast.campaign.pk).context["rules_form"]
    typed = {field.name: field.value() for field in form} | {"mission_exp": "2½"}
    cast.gm.post("campaigns:edit", cast.campaign.pk, rules="these", **typed)
    mission = planned(cast)
    assert 'name="exp" value="2.5"' in text(cast.gm.get("missions:close", mission.pk))


def test_a_closed_mission_keeps_saying_what_it_paid(cast):
    mission = planned(cast)
    close(cast, mission, **loot(0, ware(cast, "Fire Flower"), cast.quester, pieces=2))
    change(cast, "Fire Flower", {"name": "Ember", "uses": 1})
    assert '<p class="small">2 × Fire Flower</p>' in text(
        cast.owner.get("missions:mission", mission.pk)
    )
