from fractions import Fraction
from uuid import uuid4

import pytest

from characters.rules import limits
from characters.rules.abilities import Ability, Specialty
from characters.rules.advancement import Stat
from characters.rules.options import Options
from characters.rules.refusal import Refusal
from characters.rules.sheet import Growth
from characters.services import building, drafts
from ssq_site.campaigns.services import set_options
from tests.cast import text
from tests.characters.books import advance, sound, terms, write
from tests.factories import fresh, sender


@pytest.fixture
def quester(cast):
    write(cast.quester, exp=10)
    return cast.quester


def buy(cast, wish, **more):
    if isinstance(wish, Specialty):
        more |= {"offer": f"{wish.ability}:{terms(cast.quester, Specialty(wish.ability, ''))}"}
        more |= {"name": wish.name}
    more.setdefault("offer", f"{wish}:{terms(cast.quester, wish)}" if "name" not in more else "")
    return cast.owner.post("characters:advance", cast.quester.pk, follow=True, **more)


def test_two_exp_buy_five_hp_and_the_threshold_follows(cast, quester):
    assert "H% goes from 130 to 133" in text(cast.owner.get("characters:advance", quester.pk))
    buy(cast, Stat.HP)
    quester = sound(quester)
    assert (quester.sheet.hp.total, quester.sheet.threshold, quester.holdings.exp) == (205, 133, 8)


def test_two_exp_buy_a_bp_or_a_token(cast, quester):
    buy(cast, Stat.BP)
    buy(cast, Stat.TOKEN)
    quester = sound(quester)
    assert (quester.sheet.bp.total, quester.holdings.tokens, quester.holdings.exp) == (6, 6, 6)


@pytest.mark.parametrize(
    ("ability", "level", "price"),
    [
        (Ability.RANGED, 3, 1),
        (Ability.MELEE, 8, 3),
        (Ability.WILL, 5, 2),  # favored
        (Ability.SEARCH, 5, 4),
        (Ability.THEFT, 2, 2),
    ],
)
def test_a_level_costs_what_the_page_showed(cast, quester, ability, level, price):
    page = cast.owner.get("characters:advance", quester.pk)
    assert f"{ability.label}:</span> {price} EXP" in text(page)
    assert f'value="{ability}:{level}@{price}"' in text(page)
    buy(cast, ability, offer=f"{ability}:{level}@{price}")
    assert (sound(quester).sheet.level(ability), fresh(quester).holdings.exp) == (level, 10 - price)


def test_half_points_are_exact(cast, quester):
    for name in ("Fear", "Pain", "Lies"):
        buy(cast, Specialty(Ability.WILL, name))
    page = buy(cast, Specialty(Ability.THEFT, "Locks"))
    assert sound(quester).holdings.exp == Fraction(15, 2)
    assert "7½" in text(page)
    assert fresh(quester).sheet.pool(Ability.WILL, "fear").size == 6


@pytest.mark.parametrize(("is_cheap", "left"), [(False, 9), (True, 9.5)])
def test_a_combat_specialty_costs_one_unless_the_campaign_halves_it(cast, quester, is_cheap, left):
    set_options(cast.campaign, Options(cheap_combat_specialties=is_cheap), version=1)
    buy(cast, Specialty(Ability.MELEE, "Flurry"))
    assert sound(quester).holdings.exp == left


def test_the_same_specialty_cannot_be_bought_twice(cast, quester):
    page = text(buy(cast, Specialty(Ability.ATHLETICS, "double JUMP")))
    assert "You already have the specialty Athletics: Double Jump." in page
    assert 'value="double JUMP"' in page
    assert sound(quester).holdings.exp == 10


def test_too_little_exp_buys_nothing(cast):
    write(cast.quester, exp=Fraction(3, 2))
    assert "That takes 2 EXP, and Brick has 1½." in text(buy(cast, Stat.HP))
    assert sound(cast.quester).sheet.hp.total == 200


def test_a_purchase_sent_twice_counts_once(cast, quester):
    key = uuid4()
    for _ in range(2):
        buy(cast, Stat.HP, key=key)
    assert sound(quester).holdings.exp == 8


def test_an_old_page_cannot_buy_the_next_level(cast, quester):
    buy(cast, Ability.WILL, offer="will:5@2")
    assert "has changed, so nothing was bought" in text(buy(cast, Ability.WILL, offer="will:5@2"))
    assert sound(quester).sheet.level(Ability.WILL) == 5


def test_a_retired_quester_spends_nothing(cast, quester):
    building.set_retired(quester, retired=True)
    assert "Brick is retired. Bring them back first." in text(buy(cast, Stat.HP))


def test_a_draft_has_no_books(cast):
    for route in ("advance", "history", "share", "print", "export_text", "export_json", "adjust"):
        assert cast.gm.get(f"characters:{route}", cast.draft.pk).status_code == 404


def test_hp_stops_at_its_limit(quester):
    write(quester, growth=Growth(hp=limits.HP - 200))
    with pytest.raises(Refusal, match="at most 9,999 HP"):
        advance(quester, Stat.HP)


def test_a_rebuild_beneath_a_purchase_is_refused_and_names_it(quester):
    advance(quester, Ability.WILL)
    building.reopen(quester)
    levels = quester.build.levels | {Ability.WILL: 3}
    drafts.save_step(quester, "abilities", {"levels": levels}, drafts.Stamp(0, "tab", 0))
    with pytest.raises(Refusal, match="rests on the old build: Raised Will from 4 to 5"):
        building.finish(quester, sender())


def test_a_rebuild_elsewhere_keeps_what_was_bought(quester):
    advance(quester, Ability.WILL)
    building.reopen(quester)
    drafts.save_step(quester, "stats", {"hp_points": 19}, drafts.Stamp(0, "tab", 0))
    building.finish(quester, sender())
    assert (sound(quester).sheet.hp.total, fresh(quester).sheet.level(Ability.WILL)) == (195, 5)
