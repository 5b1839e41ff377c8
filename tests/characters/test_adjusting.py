from uuid import uuid4

import pytest

from characters.rules.abilities import Ability, Specialty
from characters.rules.refusal import Refusal
from characters.rules.sheet import Growth
from tests.cast import text
from tests.characters.books import advance, sound, ware, write


def adjust(cast, **data):
    data.setdefault("reason", "A wish came true.")
    return text(cast.gm.post("characters:adjust", cast.quester.pk, follow=True, **data))


def test_the_gm_gives_and_takes_anything_with_a_reason(cast):
    page = adjust(
        cast,
        **{"coins": -4, "exp": "2.5", "tokens": 1, "hp": 7, "bp": -1},
        **{"ability": "hide", "levels": 2, "gear": ware(cast.quester, "Fan").pk, "uses": 1},
        **{"specialty_ability": "hide", "specialty_name": "Boxes", "dropped": "Presence: Taunts"},
    )
    assert (
        "Gained 2½ EXP, 1 Wario Token, 7 HP, 2 levels of Hide, 1 × Fan and the specialty "
        "Hide: Boxes. Lost 4 coins, 1 BP and the specialty Presence: Taunts."
    ) in page
    assert "A wish came true." in page
    held, sheet = sound(cast.quester).holdings, sound(cast.quester).sheet
    assert (held.coins, held.exp, held.tokens, len(held.weapons)) == (6, 2.5, 6, 1)
    assert (sheet.hp.total, sheet.bp.total, sheet.level(Ability.HIDE)) == (207, 4, 3)
    assert [s.name for s in sheet.specialties] == ["Haymaker", "Double Jump", "Boxes"]


def test_a_specialty_that_differs_only_by_its_apostrophe_is_not_learned_again(cast):
    adjust(cast, exp=9, specialty_ability="hide", specialty_name="Snake's box")
    assert "box twice" in adjust(cast, specialty_ability="hide", specialty_name="Snake’s box")
    with pytest.raises(Refusal, match="You already have"):
        advance(cast.quester, Specialty(Ability.HIDE, "Snake’s box"))


def test_two_such_specialties_from_the_first_release_leave_the_books_open(cast):
    twins = tuple(Specialty(Ability.HIDE, name) for name in ("Snake's box", "Snake’s box"))
    write(cast.quester, growth=Growth(specialties=twins))
    adjust(cast, coins=5)
    assert sound(cast.quester).holdings.coins == 15
    adjust(cast, dropped="Hide: Snake’s box")
    assert sound(cast.quester).sheet.specialties[3:] == twins[:1]


def test_an_adjustment_sent_twice_counts_once(cast):
    key = uuid4()
    for _ in range(2):
        adjust(cast, coins=5, key=key)
    assert sound(cast.quester).holdings.coins == 15


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"coins": 5, "reason": ""}, "This field is required."),
        ({}, "Fill in something to give or take."),
        ({"coins": -11}, "That takes 11 coins, and Brick has 10."),
        ({"coins": 10**12}, "from -1,000,000 to 1,000,000"),
        ({"exp": "0.3"}, "EXP comes in whole or half points"),
        ({"hp": -200}, "would have 0 HP"),
        ({"ability": "hide", "levels": -1}, "Hide would be below 1"),
        ({"ability": "hide", "levels": 100}, "at most 100 levels of Hide"),
        ({"levels": 1}, "Fill this in too"),
        ({"specialty_ability": "melee", "specialty_name": "HAYMAKER"}, "Haymaker twice"),
    ],
)
def test_what_cannot_be_is_refused_and_nothing_is_written(cast, data, why):
    before = cast.quester.rows.count()
    assert why in adjust(cast, **data)
    assert cast.quester.rows.count() == before


def test_a_specialty_that_was_taken_away_can_be_bought_again(cast):
    taunts = Specialty(Ability.PRESENCE, "Taunts")
    write(cast.quester, exp=1)
    for _ in range(2):
        adjust(cast, dropped=str(taunts))
        assert taunts not in sound(cast.quester).sheet.specialties
        advance(cast.quester, taunts)
        assert sound(cast.quester).sheet.specialties.count(taunts) == 1
