"""Gear and enemies' attacks have a move's parts, and their editors lose none of them."""

from dataclasses import replace
from uuid import uuid4

import pytest

from battles.ticks import bestiary
from battles.ticks.engine.enemies import SPARRING_PARTNER
from battles.ticks.forms.enemies import EnemyAttackForm
from characters.rules.catalogue import Ware
from characters.rules.gear import Design, Kind
from characters.rules.recipe_book import BY_NAME
from shop.services import catalogue
from shop.shelves import shelves
from tests.characters.editors import untouched
from tests.factories import fresh
from tests.shop import shopper

of_every_sort = pytest.mark.parametrize("name", ["Sleep", "Planted bomb", "Gamble", "Summon"])


@of_every_sort
def test_an_enemys_attack_is_saved_as_it_was_opened(cast, name):
    move = BY_NAME[name].move
    enemy = bestiary.add(cast.campaign, SPARRING_PARTNER, lives=1, key=uuid4())
    bestiary.set_attack(enemy, 0, move, version=enemy.version, key=uuid4())
    where = ("ticks:enemy_attack", enemy.pk, 0)
    assert cast.gm.post(*where, **untouched(cast.gm.get(*where))).status_code == 302
    assert fresh(enemy).profile.moves[0] == move


def test_so_is_every_attack_in_the_bestiary(cast):
    bestiary.stock(cast.campaign)
    for enemy in cast.campaign.enemies.all():
        for place, move in enumerate(enemy.profile.moves):
            which = enemy, enemy.profile.moves, place
            form = EnemyAttackForm(as_sent(EnemyAttackForm(None, *which)), *which)
            assert form.is_valid(), move.name
            assert form.move == move


@of_every_sort
def test_so_is_a_weapon(cast, name):
    move = BY_NAME[name].made("Odd Stick")
    design = Design(Kind.WEAPON, move.name, move.effects, replace(move.attack, once_a_turn=True))
    catalogue.add(cast.campaign, Ware(design))
    where = ("shop:edit", cast.campaign.gear.last().pk)
    assert cast.gm.post(*where, **untouched(cast.gm.get(*where))).status_code == 302
    assert design in [shelf.design for shelf in shelves(cast.campaign)]


@of_every_sort
def test_an_enemys_new_attack_can_start_from_a_recipe(cast, name):
    enemy = bestiary.add(cast.campaign, SPARRING_PARTNER, lives=1, key=uuid4())
    opened = cast.gm.get("ticks:enemy_attack", enemy.pk, 1, recipe=name)
    cast.gm.client.post(opened.wsgi_request.get_full_path(), untouched(opened))
    assert fresh(enemy).profile.moves[1] == BY_NAME[name].move


@pytest.mark.parametrize(("kind", "name"), [(Kind.WEAPON, "Stored charge"), (Kind.ITEM, "Sleep")])
def test_so_can_gear(cast, kind, name):
    opened = cast.gm.get("shop:add", cast.campaign.pk, kind, recipe=name)
    cast.gm.client.post(opened.wsgi_request.get_full_path(), untouched(opened))
    made, move = shopper.shelf(cast, name).design, BY_NAME[name].move
    assert (made.kind, made.effects) == (kind, move.effects)
    assert made.attack.delivery == move.attack.delivery


def test_gear_is_offered_only_what_it_could_do(cast):
    def offered(kind):
        page = cast.gm.get("shop:add", cast.campaign.pk, kind, recipe="No such thing")
        return {recipe.name for recipe in page.context["recipes"]}

    assert offered(Kind.WEAPON) == BY_NAME.keys()
    assert BY_NAME.keys() - offered(Kind.ITEM) == {
        *("Reflector", "Absorb", "Stored charge", "Planted bomb", "Transform")
    }
    assert not offered(Kind.BADGE)


def as_sent(editor):
    fields = [field for form in (editor, *editor.effects.forms) for field in form]
    return {field.html_name: field.value() for field in fields if field.value() is not None}
