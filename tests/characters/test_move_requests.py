"""What a request for a Brawl Move means, and what the GM's answer carries."""

from dataclasses import replace

import pytest

from characters.rules.abilities import Ability, Specialty
from characters.rules.delivery import Aim
from characters.rules.effects import Effect, When, Whom
from characters.rules.moves import Move, MoveIdea
from characters.rules.options import HOUSE
from characters.rules.recipe_book import BY_NAME, RECIPES, unrolled
from characters.services import building, moves
from tests.cast import text
from tests.characters.editors import untouched
from tests.characters.move_requests import get_slot, judge, put_in_play, submit
from tests.factories import BRAWLER, QuesterFactory, fresh, sender
from tests.transfer.files import exported, imported


def propose(cast, **changes):
    return submit(cast.owner, "characters:move", cast.quester, **changes)


def send_back(cast, **changes):
    return judge(cast, send_back="yes", comment="Like this?", **changes)


def get_queue(cast):
    return text(cast.gm.get("characters:approvals", cast.campaign.pk))


def get_requested_move(cast):
    return get_slot(cast).as_asked(HOUSE)


@pytest.mark.parametrize(
    "recipe",
    [r for r in RECIPES if not r.move.attack.damage and r.name != "Sleep"],
    ids=lambda recipe: recipe.name,
)
def test_damage_sets_the_first_dial_of_a_recipe_that_deals_none(recipe):
    move = MoveIdea("Mine", recipe=recipe.move, damage=15).laid_over(None, HOUSE)
    assert move == recipe.made("Mine", {recipe.dials[0].label: 15})
    assert move.attack.damage == 0


@pytest.mark.parametrize("name", ["Poison", "Drain", "Sleep"])
def test_damage_stays_damage_for_a_recipe_that_hits_a_foe(name):
    move = MoveIdea("Mine", recipe=BY_NAME[name].move, damage=15).laid_over(None, HOUSE)
    assert (move.attack.damage, move.effects) == (15, BY_NAME[name].move.effects)


def test_damage_sets_the_strength_of_a_heal_before_and_after_approval(cast):
    propose(cast, preset="recipe:Heal", damage=15)
    assert "it sets <b>Healing</b>" in text(cast.owner.get("characters:move", cast.quester.pk, 1))
    judge(cast)
    move = get_slot(cast).in_play.move
    assert (move.attack.damage, move.effects[0].amount) == (0, 15)
    propose(cast, damage=20)
    move = get_requested_move(cast)
    assert (move.attack.damage, move.effects[0].amount) == (0, 20)


def test_damage_is_refused_for_a_support_move_with_no_strength(cast):
    cure = Move(unrolled(Aim.ALLY, 4, 2), (Effect("cure", 0, When.ON_USE, Whom.TARGET),))
    put_in_play(cast, cure.named("Cure"))
    assert "has no strength that can be 15" in text(propose(cast, damage=15))
    assert not get_slot(cast).pending


def test_a_preset_replaces_a_recipe_with_a_plain_attack(cast):
    put_in_play(cast, BY_NAME["Heal"].made("Mend"))
    propose(cast, preset="solid_melee")
    assert get_requested_move(cast) == Move(HOUSE.presets["solid_melee"]).named("Mend")


@pytest.mark.parametrize(
    ("recipe", "chosen", "expected"),
    [("Poison", "", "melee"), ("Poison", "ranged", "ranged"), ("Sleep", "melee", "performance")],
)
def test_a_recipe_rolls_the_better_attack_unless_one_is_chosen(cast, recipe, chosen, expected):
    propose(cast, preset=f"recipe:{recipe}", recipe_ability=chosen)
    assert get_requested_move(cast).attack.ability == expected
    form = untouched(cast.owner.get("characters:move", cast.quester.pk, 1))
    assert form["preset"] == f"recipe:{recipe}"
    propose(cast, description="Other words.")
    assert get_requested_move(cast).attack.ability == expected


def test_a_recipe_picked_in_the_builder_rolls_the_better_attack(cast):
    starter = replace(BRAWLER, moves=(MoveIdea("Venom", recipe=BY_NAME["Poison"].move),))
    quester = QuesterFactory(member=cast.owner.member, starter=starter)
    assert quester.slots[0].as_asked(HOUSE).attack.ability is Ability.MELEE


def test_a_recipe_picked_by_the_gm_rolls_the_better_attack(cast):
    judge(cast, recipe="Poison")
    assert get_slot(cast).in_play.move.attack.ability is Ability.MELEE


@pytest.mark.parametrize("is_in_play", [False, True])
def test_the_gms_edits_go_back_with_the_move_and_return_with_it(cast, is_in_play):
    if is_in_play:
        judge(cast)
        propose(cast, damage=40)
    effect = {"effect0-does": "delay", "effect0-amount": 2}
    send_back(cast, name="Jab", description="Softer.", damage=3, ability="ranged", **effect)
    edited = get_requested_move(cast)
    assert (edited.name, edited.attack.damage, edited.attack.ability) == ("Jab", 3, "ranged")
    assert [effect.does for effect in edited.effects] == ["delay"]
    page = text(cast.owner.get("characters:move", cast.quester.pk, 1))
    assert "The GM’s edits" in page
    assert "<ins>Softer.</ins>" in page

    propose(cast, speed=2)

    assert get_requested_move(cast) == replace(edited, attack=replace(edited.attack, speed=2))
    assert bool(get_slot(cast).in_play) == is_in_play
    copy = imported(cast.outsider, exported(cast)).questers.get(name=cast.quester.name)
    assert copy.slots[0].as_asked(HOUSE) == get_requested_move(cast)


def test_an_unedited_move_goes_back_as_it_was_sent(cast):
    propose(cast, preset="", damage=9)
    idea = get_slot(cast).pending.idea
    send_back(cast)
    assert (get_slot(cast).is_returned, get_slot(cast).pending.idea) == (True, idea)


def test_an_invalid_edit_is_shown_and_nothing_is_sent_back(cast):
    page = send_back(cast, speed=0)
    assert "speed" in page.context["form"].errors
    assert "Like this?" in text(page)
    assert get_slot(cast).is_waiting


def test_the_queue_shows_the_description_the_comment_and_the_changes(cast):
    judge(cast)
    description = "A long story. " * 30 + "It also wins the battle."
    propose(cast, description=description, comment="Reworded.", speed=1)
    queue = get_queue(cast)
    assert description in queue
    assert "Reworded." in queue
    assert "<ins>1</ins>" in queue


def test_a_retired_questers_move_is_refused(cast):
    data = untouched(cast.owner.get("characters:move", cast.quester.pk, 1))
    building.set_retired(cast.quester, retired=True)
    page = cast.owner.post("characters:move", cast.quester.pk, 1, **data | {"damage": 77})
    assert "is retired. Bring them back first." in text(page)
    assert 'value="77"' in text(page)
    assert get_slot(cast).version == 1
    assert "Send to the GM" not in text(cast.owner.get("characters:move", cast.quester.pk, 1))


@pytest.fixture
def archer(cast):
    """Its first slot is empty, and was that of a move with a Ranged specialty."""
    build = replace(BRAWLER.build, specialties=(Specialty(Ability.RANGED, "Arrow"),))
    starter = replace(BRAWLER, build=build, moves=(MoveIdea("Arrow", preset="quick_ranged"),))
    quester = QuesterFactory(member=cast.owner.member, starter=starter)
    moves.withdraw(quester, 1, sender(), version=1)
    return quester


def test_a_specialty_is_listed_under_the_ability_that_it_adds_to(archer):
    moves.propose(archer, 1, MoveIdea("Punch", preset="solid_melee"), sender(), version=2)
    sheet = fresh(archer).sheet
    assert list(map(str, sheet.specialties)) == ["Melee attack: Punch"]
    assert sheet.attack_pool(sheet.slots[0].numbers.in_slot(1).attack).size == 7 + 2


def test_a_combat_specialty_adds_nothing_to_another_ability(archer):
    move = BY_NAME["Sleep"].made("Lullaby")
    moves.approve(archer, 1, move, sender(), description="", version=2)
    sheet = fresh(archer).sheet
    assert sheet.attack_pool(sheet.moves[0].attack).size == sheet.level(Ability.PERFORMANCE)


def get_placeholders(response):
    form = response.context["form"]
    return [form.fields[name].widget.attrs["placeholder"] for name in ("damage", "speed", "rate")]


def test_placeholders_match_the_selected_kind_after_a_validation_error(cast):
    put_in_play(cast, BY_NAME["Heal"].made("Mend"))
    response = propose(cast, name="", preset="heavy_melee", damage=3)
    assert get_placeholders(response) == ["14", "6", "1"]


@pytest.mark.parametrize("kind", ["", "recipe:Deleted"])
def test_placeholders_are_empty_without_numbers_or_a_valid_kind(cast, kind):
    assert get_placeholders(propose(cast, name="", preset=kind)) == ["", "", ""]
