import re
from dataclasses import replace
from uuid import uuid4

import pytest

from characters.rules import redrafting
from characters.rules.abilities import Ability, Specialty
from characters.rules.creation import Build
from characters.rules.dossier import Dossier
from characters.rules.drafts import Draft
from characters.rules.moves import MoveIdea, Slot
from characters.rules.options import HOUSE
from characters.rules.recipe_book import BY_NAME, RECIPES
from characters.rules.recipes import suggested
from characters.rules.review import advice
from characters.rules.starters import STARTERS
from characters.services import drafts, moves
from tests.cast import text
from tests.characters.tabs import Tab
from tests.factories import QuesterFactory, fresh, sender

HEAL = BY_NAME["Heal"]


def suggestions(response, field):
    hints = text(response).partition(f'id="id_{field}_hints"')[2].partition("<details")[0]
    return re.findall(r'data-recipe="recipe:([^"]+)"', hints)


def ask(cast, preset, version=1):
    idea = {"name": "Patch Up", "preset": preset, "version": version}
    return cast.owner.post("characters:move", cast.quester.pk, 1, **idea)


def approve(cast, move):
    moves.approve(cast.quester, 1, move, sender(), description="", version=1)


def test_the_builder_has_one_gallery_for_its_four_moves(cast):
    page = text(cast.owner.get("characters:build", cast.draft.pk, "moves"))
    assert [page.count(recipe.summary) for recipe in RECIPES] == [1] * len(RECIPES)


def test_a_description_suggests_up_to_three_and_picks_none(cast):
    tab = Tab(cast.owner, cast.draft, "moves")
    assert suggestions(tab.type(name_1="Mend"), "preset_1") == ["Heal"]
    assert suggestions(tab.type(preset_1="recipe:Heal"), "preset_1") == []
    many = tab.type(preset_1="", description_1="Heal, poison, freeze, drain and summon.")
    assert (len(suggestions(many, "preset_1")), suggestions(many, "preset_0")) == (3, [])
    assert not fresh(cast.draft).draft.moves[1].has_a_kind


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("A single slice with a nice sword", []),
        ("I throw a huge rock", []),
        ("She sings", ["Sleep"]),
        ("A big slow punch", ["Wind-up"]),
        ("I send out my Pikmin to fight for me", ["Summon"]),
    ],
)
def test_a_hint_is_a_word_and_not_any_word_that_starts_like_it(words, names):
    assert [recipe.name for recipe in suggested(words, RECIPES)] == names


@pytest.mark.parametrize(
    ("picked", "kind"),
    [("recipe:Heal", ("", HEAL.move)), ("quick_melee", ("quick_melee", None)), ("", ("", None))],
)
def test_a_move_is_a_recipe_a_preset_or_only_words(cast, picked, kind):
    tab = Tab(cast.owner, cast.draft, "moves")
    tab.type(name_0="Mend", preset_0="recipe:Poison")
    tab.type(preset_0=picked)
    idea = fresh(cast.draft).draft.moves[0]
    assert (idea.preset, idea.recipe) == kind


def test_a_recipe_that_has_gone_is_refused_and_the_words_are_saved(cast):
    page = text(Tab(cast.owner, cast.draft, "moves").type(name_0="Mend", preset_0="recipe:Gone"))
    assert "no longer on offer" in page
    assert fresh(cast.draft).draft.moves[0] == MoveIdea("Mend")


@pytest.mark.parametrize("name", STARTERS)
def test_a_starting_builds_moves_pass_through_the_form_untouched(cast, name):
    draft = QuesterFactory(member=cast.owner.member, starter=STARTERS[name], finished=False)
    assert "It sounds like" not in text(Tab(cast.owner, draft, "moves").type())
    assert fresh(draft).draft.moves == STARTERS[name].moves


def test_a_tuned_recipe_survives_a_new_name_and_a_change_of_mind(cast, monkeypatch):
    idea = MoveIdea("Mend", recipe=HEAL.made("Mend", {"Healing": 77}))
    monkeypatch.setitem(STARTERS, "medic", replace(STARTERS["brawler"], moves=(idea,)))
    draft = QuesterFactory(member=cast.owner.member, starter=STARTERS["medic"], finished=False)
    tab = Tab(cast.owner, draft, "moves")
    tuned = tab.fields["preset_0"]
    tab.type(name_0="Fix", preset_0="recipe:Poison")
    tab.type(preset_0=tuned)
    assert fresh(draft).draft.moves[0] == replace(idea, name="Fix")


def test_the_move_page_suggests_without_saving(cast):
    page = cast.owner.post("characters:recipe_hints", cast.quester.pk, 1, description="Mend")
    assert suggestions(page, "preset") == ["Heal"]
    assert cast.quester.moves.get(slot=1).version == 1


def test_the_gm_sees_the_recipe_and_approves_it_from_the_queue(cast):
    ask(cast, "recipe:Heal")
    queue = text(cast.gm.get("characters:approvals", cast.campaign.pk))
    assert '<span class="tag">Heal</span>' in queue
    assert str(HEAL.move.effects[0]) in queue
    cast.gm.post("characters:approve", cast.quester.pk, 1, version=2)
    assert fresh(cast.quester).moves_in_play == [HEAL.made("Patch Up")]


def test_a_change_of_recipe_is_shown_as_one(cast):
    approve(cast, BY_NAME["Poison"].made("Patch Up"))
    ask(cast, "recipe:Heal", version=2)
    page = text(cast.gm.get("characters:move", cast.quester.pk, 1))
    assert "<b>Recipe:</b> <del>Poison</del> → <ins>Heal</ins>" in page


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_every_recipe_reads_well_on_the_sheet_and_on_paper(cast, recipe):
    approve(cast, recipe.made("Special"))
    for route, args in [("sheet", ()), ("print", ()), ("move", (1,))]:
        page = text(cast.owner.get(f"characters:{route}", cast.quester.pk, *args))
        assert "<dt>Damage</dt><dd>0</dd>" not in page
        assert all(sentence in page for sentence in recipe.move.sentences)


@pytest.mark.parametrize(
    ("name", "rolls"), [("Heal", False), ("Reflector", False), ("Sleep", True), ("Drain", True)]
)
def test_only_a_move_that_rolls_an_ability_has_a_pool(cast, name, rolls):
    approve(cast, BY_NAME[name].made("Special"))
    line = cast.owner.get("characters:sheet", cast.quester.pk).context["moves"][0]
    assert (line.pool is not None) == rolls


def test_a_combat_specialty_is_not_tied_to_a_move_that_is_no_attack():
    build = Build(specialties=(Specialty(Ability.MELEE, "Mend"),))
    draft = Draft(build, (MoveIdea("Mend", recipe=HEAL.move),)).tied()
    assert draft.build == build
    assert any("Mend is not an attack" in note.text for note in advice(build, draft.moves))


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.name)
def test_an_imported_recipe_goes_into_the_builder_whole(recipe):
    move = recipe.made("Special")
    slots = (Slot(MoveIdea("Special"), move),)
    dossier = Dossier(name="Zed", build=Build(), coins=0, exp=0, tokens=0, moves=slots)
    (idea,) = redrafting.ideas(dossier, HOUSE)
    assert idea.laid_over(None, HOUSE) == move


@pytest.mark.parametrize(("starter", "step"), [(STARTERS["brawler"], "review"), (None, "stats")])
def test_a_starting_build_goes_from_its_name_to_the_review(cast, starter, step):
    draft = drafts.start(cast.owner.member, uuid4(), starter)
    assert f"Next: {step}" in text(cast.owner.get("characters:build", draft.pk, "who"))


def test_a_starting_move_with_new_words_and_its_old_kind_is_pointed_out(cast):
    draft = QuesterFactory(member=cast.owner.member, starter=STARTERS["trickster"], finished=False)
    tab, note = Tab(cast.owner, draft, "moves"), "Parcel has new words"
    assert note not in text(tab.type(name_1="Parcel"))
    assert note in text(tab.type(description_1="A ticking clock."))
    assert note not in text(tab.type(preset_1="recipe:Planted bomb"))
