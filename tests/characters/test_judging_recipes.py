"""The GM's form for a move: its recipe, its dials and its parts."""

from dataclasses import replace

import pytest

from battles.log.models import Battle
from characters.rules.abilities import Ability
from characters.rules.attacks import Trait
from characters.rules.delivery import Aim, Delivery, Method
from characters.rules.effects import Condition
from characters.rules.moves import MoveIdea
from characters.rules.provisos import Proviso, Whom
from characters.rules.recipe_book import BY_NAME, RECIPES
from characters.services import kit, moves
from tests.cast import text
from tests.characters.editors import untouched
from tests.factories import fresh, sender

NAME = "Haymaker"
every_recipe = pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)


def slot(cast):
    return fresh(cast.quester).slots[0]


def asked_for(cast, recipe):
    idea = MoveIdea(NAME, "It is loud.", recipe=recipe.move)
    moves.propose(cast.quester, 1, idea, sender(), version=slot(cast).version)
    return opened(cast)


def opened(cast):
    return untouched(cast.gm.get("characters:judge", cast.quester.pk, 1))


def send(cast, sent, route="characters:judge", **changes):
    return cast.gm.post(route, cast.quester.pk, 1, **sent | changes)


def approved(cast, sent, **changes):
    response = send(cast, sent, **changes)
    assert response.status_code == 302, response.context["form"].obstacle
    return slot(cast).in_play.move


@every_recipe
@pytest.mark.slow
def test_a_recipe_is_saved_as_it_was_opened_but_for_the_dials_that_were_turned(cast, recipe):
    recipe_as_picked = recipe
    recipe = replace(recipe, move=recipe.move.with_ability(Ability.MELEE))  # the owner's better
    assert approved(cast, asked_for(cast, recipe_as_picked)) == recipe.made(NAME)
    numbers = {dial.label: dial.read(recipe.move) + 1 for dial in recipe.dials}
    turned = {f"dial{place}": number for place, number in enumerate(numbers.values())}
    assert approved(cast, opened(cast), **turned) == recipe.made(NAME, numbers)


def test_a_condition_whose_figures_were_changed_stays_on_offer(cast):
    move = approved(cast, asked_for(cast, BY_NAME["Freeze"]), dial1=19)
    assert move.effects[0].condition not in kit.conditions_of(cast.campaign)
    assert approved(cast, opened(cast)) == move


def test_another_recipe_replaces_even_unfinished_parts_and_keeps_up_b(cast):
    sent = asked_for(cast, BY_NAME["Poison"])
    move = approved(cast, sent, recipe="Heal", damage="", dial0="x", traits="recovery")
    assert (move.recipe, move.effects) == ("Heal", BY_NAME["Heal"].move.effects)
    assert Trait.RECOVERY in move.attack.traits


def test_with_no_recipe_the_parts_stay(cast):
    move = approved(cast, asked_for(cast, BY_NAME["Drain"]), recipe="")
    assert move == replace(BY_NAME["Drain"].made(NAME), recipe="")


def test_a_dial_that_was_not_touched_leaves_an_edited_part_alone(cast):
    assert approved(cast, asked_for(cast, BY_NAME["Recoil"]), damage=77).attack.damage == 77


def test_a_dial_out_of_range_is_refused(cast):
    page = send(cast, asked_for(cast, BY_NAME["Recoil"]), dial0=5000)
    assert "Enter a whole number" in text(page)
    assert not slot(cast).in_play


def test_parts_that_left_their_recipe_have_no_dials(cast):
    approved(cast, asked_for(cast, BY_NAME["Recoil"]), **{"effect0-does": "heal"})
    assert "dial0" not in opened(cast)


def test_the_preview_says_what_it_will_do_and_redraws_only_what_fell_behind(cast):
    sent = asked_for(cast, BY_NAME["Recoil"])
    by_dial = send(cast, sent, "characters:preview_move", dial0=77)
    assert "77 damage" in text(by_dial)
    assert (untouched(by_dial)["damage"], "dial0" in untouched(by_dial)) == ("77", False)
    by_part = untouched(send(cast, sent, "characters:preview_move", damage=66))
    assert (by_part["dial0"], by_part["dial0_shown"], "damage" in by_part) == ("66", "66", False)
    assert "Not a move yet" in text(send(cast, sent, "characters:preview_move", speed=""))


def test_every_part_of_a_delivery_is_kept(cast):
    typed = {"aim": "ally", "method": "test", "needs": 3, "ability": "will", "tags": "a, b,"}
    typed |= {"wind_up": 1, "rest": 2, "times": 4, "times_in": "battle", "once_a_turn": "on"}
    typed |= {"use_about": "target", "use_has": "Asleep", "use_lacks": "Wet", "use_past": 9}
    move = approved(cast, opened(cast), **typed)
    only = Proviso(Whom.TARGET, "Asleep", "Wet", 9)
    limits = {"rest": 2, "uses": 4, "is_per_life": False, "only": only}
    wanted = Delivery(Aim.ALLY, Method.TEST, 3, tags=("a", "b"), wind_up=1, **limits)
    assert (move.attack.delivery, move.attack.once_a_turn) == (wanted, True)
    assert approved(cast, opened(cast)) == move


def test_an_attack_rolls_melee_or_ranged(cast):
    assert "An attack rolls Melee or Ranged" in text(send(cast, opened(cast), ability="will"))


def test_a_condition_that_is_neither_the_campaigns_nor_held_is_refused(cast):
    sent = asked_for(cast, BY_NAME["Poison"])
    assert "Select a valid choice" in text(send(cast, sent, **{"effect0-condition": "a:b"}))


def test_keeping_a_recipe_counts_once_approves_nothing_and_loses_nothing_typed(cast):
    sent = asked_for(cast, BY_NAME["Recoil"]) | {"keep": "yes", "keep-name": "Ram", "dial0": 77}
    for _ in range(2):
        page = send(cast, sent, comment="Nice")
        assert "Ram is now a recipe" in text(page)
    (own,) = cast.campaign.own_recipes.all()
    assert (own.recipe.move.attack.damage, slot(cast).in_play) == (77, None)
    assert "already a recipe called Ram" in text(send(cast, sent, dial0=78))
    assert approved(cast, untouched(page)).attack.damage == 77
    assert slot(cast).in_play.comment == "Nice"


def test_a_move_outlives_its_recipe(cast):
    send(cast, opened(cast), keep="yes", **{"keep-name": "Ram"})
    move = approved(cast, opened(cast), recipe="Ram")
    own = cast.campaign.own_recipes.get()
    for _ in range(2):
        cast.gm.post("characters:remove_recipe", cast.campaign.pk, own.pk)
    assert kit.recipes_of(cast.campaign) == list(RECIPES)
    assert approved(cast, opened(cast)) == move


def test_trying_a_move_saves_nothing_and_leaves_the_players_practice_alone(cast):
    cast.owner.post("ticks:practise", cast.quester.pk)
    players, sent = Battle.objects.get(), opened(cast)
    for damage in (76, 77, 77):
        page = send(cast, sent, "ticks:try_move", damage=damage, follow=True)
    trial = Battle.objects.exclude(pk=players.pk).get()
    fighter, _ = page.context["onlooker"].state.fighters.values()
    assert (fighter.profile.moves[0].attack.damage, slot(cast).in_play) == (77, None)
    assert Battle.objects.filter(pk=players.pk).exists()
    assert cast.owner.get("battles:live", trial.pk).status_code == 404


def test_a_defense_is_tried_against_an_attack_that_it_answers(cast):
    page = send(cast, opened(cast), "ticks:try_move", answers="water", follow=True)
    _, partner = page.context["onlooker"].state.fighters.values()
    assert partner.profile.moves[0].attack.has_tag("water")


@pytest.mark.parametrize(
    ("typed", "why"), [({"speed": ""}, "Speed: "), ({"name": "Flurry"}, "already an attack")]
)
def test_a_move_that_cannot_be_tried_says_why(cast, typed, why):
    assert why in text(send(cast, opened(cast), "ticks:try_move", **typed))
    assert not Battle.objects.exists()


def test_the_preview_tells_of_a_condition_that_was_made_meanwhile(cast):
    sent = asked_for(cast, BY_NAME["Recoil"])
    kit.add_condition(cast.campaign, Condition("Soggy"))
    assert '<option value="Soggy">' in text(send(cast, sent, "characters:preview_move", damage=6))
