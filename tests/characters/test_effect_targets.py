"""Whom an effect acts on when its editor's "On whom" is left alone."""

from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps

from characters.rules.delivery import Aim, Delivery, Method
from characters.rules.effects import KINDS, Effect, When, Whom
from characters.rules.gear import Design, Kind
from characters.rules.recipe_book import BY_NAME
from characters.rules.wounds import healing
from tests.cast import text
from tests.characters.editors import untouched
from tests.characters.move_requests import get_slot, judge, put_in_play

PERSONAL = {"store_charge", "spend_charges", "roll_die", "change_form", "summon"}


@pytest.mark.parametrize("aim", [aim for aim in Aim if aim is not Aim.SELF])
@pytest.mark.parametrize("when", [When.ON_USE, When.ON_HIT, When.LATER])
def test_a_move_that_is_no_attack_acts_on_whoever_it_is_aimed_at(aim, when):
    delivery = Delivery(aim, Method.CERTAIN)
    on_user = {k for k in KINDS if Effect(k, 1, when).get_default_target(delivery) is Whom.SELF}
    assert on_user == PERSONAL


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        (Effect("self_damage", 5, When.ON_HIT), Whom.TARGET),
        (Effect("dice", -2, When.ON_HIT), Whom.TARGET),
        (Effect("change_dv", -1, When.ON_HIT), Whom.TARGET),
        (Effect("speed", 1, When.LATER), Whom.TARGET),
        (Effect("dice", 2, When.ON_HIT), Whom.SELF),
        (Effect("heal", 5, When.ON_HIT), Whom.SELF),
        (Effect("self_damage", 5, When.ON_USE), Whom.SELF),
        (Effect("self_damage", 5, When.ON_MISS), Whom.SELF),
        (Effect("damage_taken", 2, When.ALWAYS), Whom.SELF),
    ],
)
def test_an_attack_hinders_its_target_and_helps_its_user(effect, expected):
    assert effect.get_default_target(Delivery()) is expected


@pytest.mark.parametrize(("chosen", "expected"), [("", "target"), ("self", "self")])
def test_a_cure_aimed_at_an_ally_is_for_that_ally(cast, chosen, expected):
    cure = {"effect0-does": "cure", "effect0-whom": chosen}
    judge(cast, aim="ally", method="certain", damage=0, **cure)
    assert get_slot(cast).in_play.move.effects[0].whom == expected


def test_a_saved_effect_follows_a_change_of_aim_and_keeps_its_dials(cast):
    put_in_play(cast, BY_NAME["Speed-up"].made("Hurry"))
    judge(cast, aim="ally")
    move = get_slot(cast).in_play.move
    assert move.effects[0].whom is Whom.TARGET
    assert BY_NAME["Speed-up"].fits(move)


def test_an_item_thrown_to_an_ally_cures_that_ally(cast):
    gear = cast.campaign.gear.get(origin="Mushroom")
    data = untouched(cast.gm.get("shop:edit", gear.pk))
    attack = {"attacks": "on", "aim": "ally", "method": "certain", "damage": 0}
    data |= attack | {"effect1-does": "cure"}
    response = cast.gm.post("shop:edit", gear.pk, **data)
    assert response.status_code == 302, text(response)
    gear.refresh_from_db()
    assert gear.design.effects[1].whom is Whom.TARGET


def build_support_move(aim, *effects):
    move = BY_NAME["Heal"].made("Remedy")
    attack = replace(move.attack, delivery=Delivery(aim, Method.CERTAIN))
    return replace(move, attack=attack, effects=effects)


CURE, COST = Effect("cure", when=When.ON_USE), Effect("self_damage", 5, When.ON_USE)
HEAL_TARGET = Effect("heal", 20, When.ON_USE, Whom.TARGET)


@pytest.mark.parametrize(
    ("aim", "effects", "expected"),
    [
        (Aim.ALLY, (CURE, COST), ["target", "self"]),
        (Aim.ALL_ALLIES, (Effect("speed", -1, When.ON_USE, turns=2),), ["target"]),
        (Aim.ALLY, (HEAL_TARGET, CURE), ["target", "self"]),
        (Aim.FOE, (CURE,), ["self"]),
    ],
)
def test_the_migration_retargets_a_move_that_did_nothing_for_its_ally(cast, aim, effects, expected):
    put_in_play(cast, build_support_move(aim, *effects))

    import_module("ssq_site.hosting.migrations.0003_target_allies").retarget_stored_moves(
        apps, None
    )

    assert [effect.whom for effect in get_slot(cast).in_play.move.effects] == expected


@pytest.mark.parametrize(("aim", "expected"), [(Aim.SELF_OR_ALLY, 20), (Aim.ALLY, 0)])
def test_an_item_heals_between_battles_if_its_user_can_be_the_target(aim, expected):
    move = build_support_move(aim, HEAL_TARGET)
    assert healing(Design(Kind.ITEM, "Potion", move.effects, move.attack)) == expected
