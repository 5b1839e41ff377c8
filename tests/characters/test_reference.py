import re
from pathlib import Path

import pytest
from django.conf import settings

from characters.rules.conditions import CONDITIONS
from characters.rules.options import HOUSE
from characters.rules.recipe_book import RECIPES
from characters.views.reference import TITLES
from tests.cast import Person, text


def found(cast, query):
    return [
        topic.slug for topic in cast.spectator.get("characters:rules", q=query).context["topics"]
    ]


def test_the_tables_come_from_the_rules_and_the_authors_are_credited(cast):
    page = text(cast.spectator.get("characters:rules"))
    assert "".join(f"<td>{cost}</td>" for cost in (0, 1, 2, 3, 5, 7, 9)) in page
    for expected in ("Home-Run Bat", "tag-house", "tag-ruling", "Brendan Flattery", "Metal Man"):
        assert expected in page


@pytest.mark.parametrize("query", ["STAR finish", "  finish   star "])
def test_a_search_finds_the_topics_with_every_word(cast, query):
    assert found(cast, query) == ["damage"]


def test_either_spelling_finds_a_rule_and_markup_is_not_searched(cast):
    assert found(cast, "defense") == found(cast, "defence") != []
    assert found(cast, "tbody") == []


def test_every_link_into_the_rules_lands_on_a_topic():
    templates = Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
    linked = {
        topic
        for path in templates
        for topic in re.findall(r'{% rule "(\w+)"', path.read_text("utf-8"))
    }
    assert {"combos", "abilities"} <= linked <= TITLES.keys()


def test_a_search_matches_either_apostrophe(db):
    plain, curly = (
        [topic.slug for topic in Person().get("characters:rules", q=q).context["topics"]]
        for q in ("attacker's", "attacker’s")
    )
    assert plain == curly != []


def test_the_kit_has_every_recipe_and_condition_and_todays_house_values(cast):
    page = text(cast.spectator.get("characters:rules"))
    assert all(recipe.summary in page for recipe in RECIPES)
    assert all(condition.meaning in page for condition in CONDITIONS)
    assert f"deals {HOUSE.opposed_percent}% of its Damage" in page
    assert f"From tick {HOUSE.sudden_death}," in page
