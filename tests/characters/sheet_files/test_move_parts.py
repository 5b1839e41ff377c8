"""Recipes and free mixes of parts, in both kinds of sheet."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.attacks import NORMAL_ATTACK
from characters.rules.conditions import CONDITIONS
from characters.rules.delivery import Aim, Delivery, Method
from characters.rules.dossier import Belonging
from characters.rules.effects import Condition, Effect, Per, When, Whom
from characters.rules.gear import Design, Kind
from characters.rules.moves import Move, MoveIdea, Slot
from characters.rules.provisos import Proviso
from characters.rules.recipe_book import BY_NAME, RECIPES
from characters.rules.refusal import Refusal
from characters.sheet_files import files
from characters.sheet_files.json_format import write_json
from characters.sheet_files.move_lines import in_essence
from characters.sheet_files.text_writer import write_text
from tests import parts
from tests.cases import CASES
from tests.characters.books import FIRST_SHELVES
from tests.characters.sheet_files.move_sheets import PIP, having, read
from tests.characters.sheet_files.tampering import ODD_VALUES, places, scraps, strings_in, survives

every_recipe = pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
seeded = settings(derandomize=True, max_examples=100)


def everywhere(move):
    idea = MoveIdea(move.name, recipe=move)
    weapon = Design(Kind.WEAPON, "Wand", move.effects, move.attack)
    return replace(PIP, moves=(Slot(idea, move, idea),), gear=(Belonging(weapon),))


WET = Condition("Wet", "drop", (Effect("speed", 1),), 2, ends_on_tag="fire", needs=3)
SOAK = Move(
    replace(
        NORMAL_ATTACK,
        name="Soak",
        ability=Ability.PERFORMANCE,
        delivery=Delivery(
            Aim.RANDOM_FOE, Method.TEST, 2, Ability.HIDE, ("water",), 4, "ice", 5, 6, False,
            Proviso(Whom.TARGET, "Dry", "Oiled", 70, "sun", 7, 8, 9),
        ),
    ),
    (
        Effect("give_condition", 0, When.ON_HIT, Whom.TARGET, ticks=11, condition=WET),
        Effect("ruling", 0, When.ON_USE, text="It rains"),
        Effect("heal", 50, When.ON_HIT, per=Per.SHARE),
    ),
    "Downpour",
)  # fmt: skip
EXPORT = write_json(having(SOAK))


@every_recipe
def test_json_holds_a_recipe_as_a_move_an_idea_and_gear(recipe):
    dossier = everywhere(recipe.made("Mine"))
    reading = read(write_json(dossier))
    assert (reading.dossier, reading.warnings) == (dossier, [])


@seeded
@given(parts.moves(parts.ANY_NAMES))
def test_json_holds_any_mix_of_parts(move):
    reading = read(write_json(everywhere(move)))
    assert (reading.dossier, reading.warnings) == (everywhere(move), [])


def test_a_plain_sheet_is_exported_without_the_parts_that_it_does_not_use():
    old = (CASES / "releases" / "0.1.0" / "quester.json").read_text("utf-8")
    reading = files.read(old, FIRST_SHELVES)
    keys = {key for _, key in places(json.loads(write_json(reading.dossier)))}
    assert reading.warnings == []
    assert keys.isdisjoint({"delivery", "only", "ticks", "condition", "text", "recipe"})


def test_a_part_that_is_spelt_out_at_its_default_is_understood_and_a_slip_is_not():
    reading = read(EXPORT.replace('"random_foe"', '"foe", "Rest": 2'))
    (warning,) = reading.warnings
    assert warning.startswith('"Rest", in quester.moves[0].numbers.attack.delivery,')


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"method": "test",', "", "Soak must roll Melee or Ranged, unless it is a test"),
        ('"method": "test"', '"method": "certain"', "Soak must roll Melee or Ranged"),
        ('"random_foe"', '"moon"', "In .*move 1.*“aim” is “moon”, which is none of its choices"),
        ('"needs": 2', '"needs": 0', "The target number of Soak can be from 1"),
        ('"wind_up": 4', '"wind_up": -1', "The wind-up of Soak can be from 0"),
        ('"rest": 5', '"rest": 100', "The rest of Soak can be from 0 to 99"),
        ('"uses": 6', '"uses": 100', "The limit on the uses of Soak"),
        ('"water"', '"a, b"', "A tag of Soak is empty, or has a comma"),
        ('"water"', ", ".join(['"a"'] * 11), "The number of tags of Soak"),
        ('"ice"', '"thin  ice"', "The tag that Soak defends against has a line break or spare"),
        ('"Dry"', f'"{"x" * 81}"', "The condition that Soak asks for: Keep this to 80"),
        ('"past": 70', '"past": -70', "The damage that Soak asks for"),
        ('"margin": 7', '"margin": 700', "The margin that Soak asks for"),
        ('"highest": 9', '"highest": 9000', "The face of the die that Soak asks for"),
        ('"ticks": 11', '"ticks": 100', "The ticks of an effect of Soak"),
        ('"drop"', '"../x"', r"The icon of Wet \(from Soak\) can be one of: star,"),
        ('"Wet"', '""', "A condition of Soak has no name"),
        ('"needs": 3', '"needs": 101', r"The target number of Wet \(from Soak\)"),
        ('"turns": 2', '"turns": -2', r"The turns of Wet \(from Soak\)"),
        ('"does": "speed"', '"does": "heal"', "An effect of Soak cannot work. This happens once"),
        ('"It rains"', '""', "An effect of Soak cannot work. Fill in"),
        ('"ruling"', '"inactive"', "The effect “inactive” of Soak takes no text"),
        ('"give_condition"', '"inactive"', "The effect “inactive” of Soak takes no condition"),
        ('"ticks": 11', '"per": "share"', "can be a share of the damage"),
        ('"Downpour"', '"Down\\npour"', "The recipe of Soak has a line break"),
    ],
    ids=lambda value: value[:20],
)
def test_a_damaged_part_names_the_cause(old, new, cause):
    assert EXPORT.count(old) == 1
    with pytest.raises(Refusal, match=cause):
        read(EXPORT.replace(old, new))


def test_an_ideas_recipe_is_checked_like_a_move():
    broken = replace(SOAK, effects=(Effect("heal", 5000, When.ON_USE),))
    with pytest.raises(Refusal, match="An effect of Soak can be from"):
        read(write_json(replace(PIP, moves=(Slot(MoveIdea("Soak", recipe=broken)),))))


@pytest.mark.parametrize(("depth", "cause"), [(3, "cannot give a third"), (60, "too deeply")])
def test_conditions_nest_only_so_far(depth, cause):
    effects = ()
    for _ in range(depth):
        given_one = replace(WET, effects=effects)
        effects = (Effect("give_condition", when=When.AFTER_HIT, condition=given_one),)
    with pytest.raises(Refusal, match=cause):
        read(write_json(having(replace(SOAK, effects=effects))))


@pytest.mark.parametrize("bad", ["\x00", "\ud83d", "x" * 9000], ids=["NUL", "surrogate", "long"])
def test_no_string_in_any_part_escapes_the_gate(bad):
    data = json.loads(write_json(everywhere(SOAK)))
    for holder, key, _ in strings_in(data["quester"], "quester"):
        good, holder[key] = holder[key], bad
        with pytest.raises(Refusal):
            read(json.dumps(data))
        holder[key] = good


def test_a_tag_is_stored_composed():
    (slot,) = read(EXPORT.replace('"water"', '"e\\u0301"')).dossier.moves
    assert slot.numbers.attack.delivery.tags == ("é",)


@settings(seeded, max_examples=300)
@given(st.randoms(use_true_random=False))
def test_no_damaged_part_crashes_the_reader(dice):
    data = json.loads(EXPORT)
    holder, key = dice.choice(list(places(data["quester"]["moves"])))
    holder[key] = dice.choice(ODD_VALUES)
    survives(json.dumps(data).encode())


def through_text(move):
    reading = read(write_text(having(move)))
    return reading.dossier.moves[0], reading.warnings


@every_recipe
def test_plain_text_holds_a_recipe_at_any_numbers(recipe):
    for numbers in (
        {},
        {d.label: d.least for d in recipe.dials},
        {d.label: 7 for d in recipe.dials},
    ):
        move = recipe.made("Mine", numbers)
        slot, warnings = through_text(move)
        assert (in_essence(slot.numbers), warnings) == (in_essence(move), [])
        assert [d.read(slot.numbers) for d in recipe.dials] == [d.read(move) for d in recipe.dials]


@pytest.mark.parametrize("condition", CONDITIONS, ids=lambda condition: condition.name)
def test_plain_text_holds_each_condition_that_every_campaign_has(condition):
    gives = Effect("give_condition", 0, When.ON_HIT, Whom.TARGET, condition=condition)
    slot, warnings = through_text(Move(replace(NORMAL_ATTACK, name="Jab"), (gives,)))
    assert (slot.numbers.effects[0].given, warnings) == (condition, [])


@seeded
@given(parts.moves(parts.TIDY_NAMES | parts.ANY_NAMES))
def test_plain_text_never_changes_a_move_without_a_warning(move):
    slot, warnings = through_text(move)
    assert warnings or in_essence(slot.numbers) == in_essence(move)


@seeded
@given(parts.moves(parts.TIDY_NAMES))
def test_plain_text_says_all_that_a_move_does(move):
    text = write_text(having(move)).lower()
    tag = move.attack.delivery.answers
    said = [s for s in move.sentences if not s.startswith("A defense")]
    assert all(words.lower() in text for words in [*said, tag, move.attack.accuracy])


def test_a_condition_of_the_gms_own_is_kept_as_words_with_a_warning():
    slot, warnings = through_text(replace(SOAK, attack=replace(NORMAL_ATTACK, name="Soak")))
    assert slot.numbers.effects == SOAK.effects[1:]
    assert str(SOAK.effects[0]) in slot.idea.description
    assert "kept only as part of the move’s description" in warnings[0]


def test_a_recipe_that_is_only_asked_for_is_written_out():
    idea = MoveIdea("Zzz", "A song.", speed=9, recipe=BY_NAME["Sleep"].move)
    (slot,) = read(write_text(replace(PIP, moves=(Slot(idea),)))).dossier.moves
    assert slot.numbers == replace(
        idea.recipe, attack=replace(idea.recipe.attack, name="Zzz", speed=9)
    )


def typed(*lines):
    reading = read("\n".join(["HP: 100", "Moves:", "Mine", *lines]))
    return reading.dossier.moves[0], reading.warnings


def test_a_typed_recipe_is_asked_for_by_its_name():
    idea = MoveIdea("Mine", damage=6, recipe=BY_NAME["Poison"].move)
    assert typed("Recipe: poison", "Damage: 6") == (Slot(idea), [])


def test_typed_terms_are_laid_over_a_recipe():
    slot, _ = typed("Recipe: Heal", "Terms: For your whole side")
    assert slot.numbers.attack.delivery.aim is Aim.ALL_ALLIES
    assert slot.numbers.effects == BY_NAME["Heal"].move.effects


@pytest.mark.parametrize(
    "line",
    ["Recipe: Soup", "Terms: Only on Sundays", "Terms: Then rests for 500 turns.", "Roll: Will"],
)
def test_a_typed_part_that_cannot_be_made_out_is_kept_as_words(line):
    slot, (warning,) = typed(line)
    assert slot == Slot(MoveIdea("Mine", line))
    assert line in warning


def test_effects_past_the_limit_are_kept_as_words_until_the_description_is_full():
    slot, warnings = typed(*["Effect: On use, you heal 5."] * 200)
    assert (len(slot.numbers.effects), len(warnings)) == (limits.EFFECTS, 200 - limits.EFFECTS)
    assert "the description is full" in warnings[-1]


@settings(seeded, max_examples=200)
@given(st.sampled_from(RECIPES), st.data())
def test_no_damaged_recipe_in_plain_text_crashes_the_reader(recipe, data):
    text = write_text(having(recipe.made("Mine")))
    at = data.draw(st.integers(text.index("• Mine"), text.index("• Move 2")))
    survives((text[:at] + data.draw(scraps) + text[at + data.draw(st.integers(0, 9)) :]).encode())
