import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.forms.attacks import attack_initial
from characters.models import MoveVersion
from characters.rules.options import Options
from shop.services import weaponsmith
from ssq_site.campaigns import formats
from tests.cast import text
from tests.characters.balance.pages import judging, words
from tests.factories import AWKWARD_NAMES, QuesterFactory
from tests.shop.shopper import as_shown, friend, gear, grant, order

SOLID = attack_initial(Options().presets["solid_melee"]) | {"name": "Big Hit"}


def typing(cast, page, **typed):
    """The lab's answer, as the page would ask for it."""
    return cast.gm.client.post(page.context["bench"].url, SOLID | typed)


def house_rules(cast, **options):
    cast.campaign.options_data = formats.OPTIONS.pack(Options(**options))
    cast.campaign.save()


def test_the_form_opens_with_its_own_numbers_measured(cast):
    page = judging(cast)
    live = cast.gm.client.post(page.context["bench"].url, as_shown(page.context["form"]))
    (reason,) = re.findall(r"Fair: its best combo deals 2\.\d\d a tick", words(page))
    assert reason in words(live)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (6, "Weak: its best combo deals 1.91 a tick, under the 2.60"),
        (9, "Fair: its best combo deals 2.81 a tick, within the 2.60 to 3.30"),
        (11, "Strong: its best combo deals 3.41 a tick, over the 3.30"),
        (14, "Dominant: its best combo deals 4.31 a tick"),
    ],
)
def test_the_verdict_gives_its_reason_and_thresholds(cast, damage, reason):
    page = words(typing(cast, judging(cast), damage=damage))
    assert reason in page
    assert "strong up to 4.13" in page
    assert ("Make it fair" in page) == (damage != 9)


@pytest.mark.parametrize(("ability", "is_warned"), [("melee", False), ("ranged", True)])
def test_it_warns_of_an_ability_that_the_owner_is_poor_at(cast, ability, is_warned):
    page = words(typing(cast, judging(cast), ability=ability))
    assert ("Brick has only" in page) == is_warned


@pytest.mark.parametrize(("method", "is_warned"), [("contest", True), ("certain", False)])
def test_it_warns_of_few_dice_in_any_move_that_rolls_them(cast, method, is_warned):
    page = words(typing(cast, judging(cast), ability="performance", method=method))
    assert ("Brick has only 1 die" in page) == is_warned


def test_the_figures_alone_and_in_a_combo(cast):
    page = words(typing(cast, judging(cast), damage=14))
    assert "Alone</th><td>2.58</td><td>1.72</td><td>0.98</td><td>1 DV" in page
    assert "Combo</th><td>7.13</td><td>4.31</td><td>2.25</td><td>3 DV" in page
    assert "Big Hit × 3" in page
    assert "With Brick’s 7 dice" in page
    assert 'data-fill="{"damage": 10}"' in page


def test_measuring_saves_nothing(cast):
    page = judging(cast)
    before = MoveVersion.objects.count()
    typing(cast, page, **as_shown(page.context["form"]))
    assert MoveVersion.objects.count() == before


def test_the_house_rules_decide_what_is_fair(cast):
    house_rules(cast, fair_low=4, fair_high=5)
    assert "Fair: its best combo deals 4.31" in words(typing(cast, judging(cast), damage=14))
    house_rules(cast, hit_needs_a_success=True)
    assert "its best combo deals 2.75" in words(typing(cast, judging(cast)))


def test_a_range_that_nothing_fits_says_so(cast):
    house_rules(cast, fair_low=0, fair_high=0)
    assert "No simple change" in words(typing(cast, judging(cast)))


def test_the_chart_has_the_partys_other_moves_and_nobody_elses(cast):
    vega = friend(cast, approved=True)
    stranger = QuesterFactory(name="Stranger", approved=True)
    rebalanced, *others = (move.name for move in vega.moves_in_play)
    rows = typing(cast, judging(cast, vega)).context["reading"].rows
    names = {name for row in rows for name in row.names}
    assert names == {"Big Hit", "Normal Attack", "Smash Attack", *(f"{n} (Vega)" for n in others)}
    assert f"{rebalanced} (Vega)" not in names

    url = f"/campaigns/{cast.campaign.pk}/lab/move/?quester={stranger.pk}&slot=x"
    assert "Stranger" not in text(cast.gm.client.post(url, SOLID))
    assert cast.gm.post("characters:lab", cast.campaign.pk, "hat").status_code == 404


def test_a_bigger_party_takes_no_more_queries(cast):
    page, counts = judging(cast), []
    for name in ("Vega", "Moth"):
        friend(cast, name, approved=True)
        with CaptureQueriesContext(connection) as queries:
            typing(cast, page)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_what_the_figures_leave_out_is_said(cast):
    delay = {"does": "delay", "amount": 2, "when": "on_hit", "whom": "target"}
    effects = {f"effect0-{name}": value for name, value in delay.items()}
    effects["effect1-does"] = "heal"
    page = words(typing(cast, judging(cast), other="Burns", traits="homing", **effects))
    for what in ("“Burns”", "Homing:", "not filled in yet", "Not all of it"):
        assert what in page
    assert "Effects: +" in page
    assert "2 ticks later" not in page
    assert "leave out" not in words(typing(cast, judging(cast)))


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ({"damage": "", "rate": ""}, "Fill in Damage and Rate"),
        ({"speed": 0}, "Speed: Enter a whole number from 1 to 30."),
        ({"bonus_per": "x"}, "Enter a whole number from 1 to 100."),
        ({"name": ""}, "This attack × 3"),
        ({"damage": 0, "bonus_amount": 0, "rate": 0}, "Weak: its best combo deals 0.00"),
        ({"damage": 999, "modifier": 20, "speed": 1, "rate": 9}, "Dominant:"),
    ],
)
def test_unfinished_and_extreme_numbers(cast, typed, answer):
    assert answer in words(typing(cast, judging(cast), **typed))


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(cast, name):
    response = typing(cast, judging(cast), name=name, other=name)
    assert f"{name} × 3" in text(response)
    assert b"<b>x</b>" not in response.content


def test_a_refused_approval_measures_what_was_typed(cast):
    sent = as_shown(judging(cast).context["form"]) | SOLID | {"damage": 14, "name": ""}
    page = cast.gm.post("characters:judge", cast.quester.pk, 1, **sent)
    assert "Dominant: its best combo deals 4.31" in words(page)


def test_a_weapon_is_held_to_a_fair_move_and_to_its_owners_best(cast):
    grant(cast, "Beam Sword", to=friend(cast, approved=True))
    friend(cast, "Moth", approved=True)
    editor = cast.gm.get("shop:edit", gear(cast, "Beam Sword").pk)
    assert "That is usual for a weapon" in words(editor)
    assert "It outdoes" not in words(editor)
    assert not editor.context["reading"].fixes

    (warning,) = typing(cast, editor, damage=10).context["reading"].warnings
    assert re.fullmatch(
        r"It outdoes Vega’s best Brawl Move, .+: 3.11 a tick against 2.84.", warning
    )
    reading = typing(cast, editor, damage=11).context["reading"]
    assert reading.warnings[0] == "It outdoes any fair Brawl Move: 3.41 a tick against 3.30."
    assert reading.fixes
    for fix, _ in reading.fixes:
        assert not replace(reading, attack=fix.attack).warnings


def test_only_weapons_have_a_lab_in_the_catalogue(cast):
    assert "Fill in Damage, Speed and Rate" in text(
        cast.gm.get("shop:add", cast.campaign.pk, "weapon")
    )
    assert "Balance lab" not in text(cast.gm.get("shop:add", cast.campaign.pk, "item"))


def test_the_gm_and_the_player_both_see_that_a_quote_outdoes_a_move(cast):
    cast.quester = QuesterFactory(member=cast.owner.member, name="Brick", approved=True)
    asked = order(cast)
    page = cast.gm.get("shop:quote", asked.pk)
    assert "It outdoes Brick’s best Brawl Move" in words(typing(cast, page, damage=10))

    old = asked.weapon.design
    better = replace(old, attack=replace(Options().presets["solid_melee"], damage=10))
    weaponsmith.quote(asked, better, coins=5, version=1)
    quote = words(cast.owner.get("shop:order", asked.pk))
    assert "Damage a tick: 2.32 → 3.11" in quote
    assert "It outdoes Brick’s best Brawl Move" in quote


def test_an_enemys_attack_is_measured_too(cast):
    page = cast.gm.get("ticks:enemy_attack", cast.campaign.enemies.first().pk, 0)
    assert "Balance lab" in text(page)
    assert "a boss stronger" in words(typing(cast, page, damage=14))
