"""Searches and name pickers ignore accents."""

import pytest

from battles.rooms import reading
from battles.rooms.access import Guest
from battles.ticks import typed as tick_commands
from characters.rules.words import normalize_for_search
from tests.battles.rooms.night import someone
from tests.cast import text
from tests.factories import QuesterFactory, fresh


@pytest.mark.parametrize(
    ("stored", "query", "is_found"),
    [
        ("A wild Pokémon", "pokemon", True),
        ("A wild Pokemon", "POKÉMON", True),
        ("JOÃO", "joao", True),
        ("Søren of Łódź", "soren lodz", True),
        ("Nguyễn", "nguyen", True),
        ("Ẹ́kọ", "eko", True),
        ("Straße", "strasse", True),
        ("Ёжик", "ежик", True),
        ("ガード", "ガード", True),
        ("ガード", "カード", False),
        ("a-b ^c] d\\e", "a-b ^c] d\\e", True),
        ("abc", "a.c", False),
        ("Pokémon", "pakemon", False),
    ],
)
def test_room_search_ignores_accents(cast, night, stored, query, is_found):
    night.say(cast.owner, stored)
    assert bool(reading.before(Guest(fresh(night.room), None), search=query).posts) is is_found


def test_whispers_mentions_and_speakers_ignore_accents(cast, night):
    QuesterFactory(member=cast.fellow.member, name="João Félix")
    someone(cast, "Pokémon")
    night.say(cast.owner, "/w joao psst")
    assert night.last.told_to == "João Félix"
    night.say(cast.owner, "@Joao look")
    assert list(night.last.mentioned.all()) == [cast.fellow.user]
    night.say(cast.gm, "/as pokemon Pika")
    assert (night.last.speaker, cast.campaign.cast.count()) == ("Pokémon", 1)


def test_accents_choose_between_names_that_differ_only_by_them(cast, night):
    QuesterFactory(member=cast.fellow.member, name="René")
    QuesterFactory(member=cast.gm.member, name="Rene")
    for name in ("René", "Rene"):
        night.say(cast.owner, f"/w {name} psst")
        assert night.last.told_to == name
    assert "name one of" in night.say(cast.owner, "/w Rène psst")


def test_battle_commands_ignore_accents():
    options = {"Poké Ball": 1, "Rosé": 2, "Rose": 3}
    assert [tick_commands._pick(name, options) for name in ("poke", "rosé", "rose")] == [1, 2, 3]


def test_rule_search_ignores_accents(client):
    assert "Star Finish" in text(client.get("/rules/", {"q": "fínish"}))


def test_normalization_keeps_marks_that_are_not_accents():
    assert normalize_for_search("ガ 한 कि É") == "ガ 한 कि e"
