from dataclasses import fields, replace

import pytest

from characters.rules.attacks import Bonus
from characters.rules.options import HOUSE, Options
from tests.cast import text
from tests.factories import fresh

CHANGED = {
    **{"cheap_combat_specialties": "on", "hit_needs_a_success": "on"},
    **{"mission_exp": 6, "mission_coins": 40, "fair_low": 3, "fair_high": 4.5},
    **{"quick__damage": 17, "solid__bonus__per": 3, "heavy__speed": 9, "heavy__rate": 0},
    **{"throw__held_damage": 16, "throw__unheld_penalty": 1, "throw__bonus__amount": 2},
    **{"opposed_percent": 73, "sudden_death": 123},
}


def shown(cast):
    form = cast.gm.get("campaigns:edit", cast.campaign.pk).context["rules_form"]
    return {field.name: field.value() for field in form}


def save(cast, data, rules="these"):
    return text(cast.gm.post("campaigns:edit", cast.campaign.pk, follow=True, rules=rules, **data))


def test_every_option_can_be_changed(cast):
    save(cast, shown(cast) | CHANGED)
    options = fresh(cast.campaign).options
    assert options == Options(
        *(True, True, 3, 4.5),
        replace(HOUSE.quick, damage=17),
        replace(HOUSE.solid, bonus=Bonus(HOUSE.solid.bonus.amount, 3)),
        replace(HOUSE.heavy, speed=9, rate=0),
        replace(
            HOUSE.throw, held_damage=16, bonus=Bonus(2, HOUSE.throw.bonus.per), unheld_penalty=1
        ),
        *(6, 40, 73, 123),
    )
    assert all(getattr(options, f.name) != getattr(HOUSE, f.name) for f in fields(Options))


def test_the_gms_move_form_uses_the_new_presets(cast):
    save(cast, shown(cast) | CHANGED)
    idea = {"name": "Slam", "preset": "heavy_melee", "version": 1}
    cast.owner.post("characters:move", cast.quester.pk, 1, **idea)
    assert cast.gm.get("characters:judge", cast.quester.pk, 1).context["form"]["speed"].value() == 9


def test_there_is_a_way_back_to_the_defaults(cast):
    save(cast, shown(cast) | CHANGED)
    save(cast, shown(cast) | {"quick__damage": "junk"}, rules="defaults")
    assert fresh(cast.campaign).options == HOUSE


def test_saving_twice_changes_and_announces_once(cast):
    data = shown(cast) | CHANGED
    for _ in range(2):
        assert "The house rules are saved." in save(cast, data)
    assert cast.campaign.news.filter(text__contains="house rules").count() == 1


def test_a_stale_page_overwrites_nothing_and_keeps_what_was_typed(cast):
    stale = shown(cast)
    save(cast, stale | {"mission_exp": 6})
    page = save(cast, stale | {"mission_coins": 777})
    assert "Someone changed this while you were editing." in page
    assert 'value="777"' in page
    assert fresh(cast.campaign).options == replace(HOUSE, mission_exp=6)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"quick__bonus__per": 0}, "from 1 to 100"),
        ({"opposed_percent": 101}, "from 0 to 100"),
        ({"fair_low": 50}, "cannot be below"),
        ({"fair_high": "nan"}, "Enter a number."),
    ],
)
def test_a_figure_that_cannot_work_is_refused(cast, data, why):
    assert why in save(cast, shown(cast) | data)
    assert fresh(cast.campaign).options == HOUSE


def test_a_player_cannot_change_them(cast):
    data = shown(cast) | CHANGED
    assert cast.owner.post("campaigns:edit", cast.campaign.pk, rules="x", **data).status_code == 403
