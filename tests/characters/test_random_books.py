"""Whatever is bought, given, awarded and refunded, in whatever order, the books stay sound."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from django.db import transaction

from characters.rules.abilities import Ability, Specialty
from characters.rules.advancement import Stat
from characters.rules.refusal import Refusal
from characters.services import refunds
from characters.services.ledger import Cause
from tests.characters.books import advance, purchase, sound, ware, write
from tests.factories import QuesterFactory, fresh, sender

WISHES = [*Stat, Stat.BP, Ability.WILL, Ability.WILL, Ability.HIDE, Specialty(Ability.WILL, "Fear")]


@transaction.atomic
def act(dice, quester, friend):
    match dice.choice(["award", "advance", "advance", "badge", "item", "gift", "refund", "refund"]):
        case "award":
            write(quester, coins=dice.randint(0, 9), exp=Fraction(dice.randint(1, 12), 2))
        case "advance":
            advance(quester, dice.choice(WISHES))
        case "badge":
            badge = ware(quester, dice.choice(["Wall Jumper", "Peach Hover", "Kirby Float"]))
            purchase(quester, badge.origin, tokens=badge.design.tokens)
            if quester.sheet.bp_used + badge.design.bp <= quester.sheet.bp.total:
                quester.badges.add(badge)
        case "item":
            purchase(quester, "Mushroom", coins=5)
        case "gift":
            once, coins = sender(), dice.randint(1, 9)
            write(quester, Cause.GIFT, by=once, coins=-coins)
            write(friend, Cause.GIFT, by=once, coins=coins)
        case "refund":
            row = dice.choice(list(quester.rows.all()))
            refunds.take_back(row, sender(), is_gm=dice.random() < 0.5, reason="Why not.")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_the_books_stay_sound_and_unwind_to_the_start(cast, seed):
    dice, party = Random(seed), [cast.quester, QuesterFactory(member=cast.fellow.member)]
    start = [fresh(quester).holdings for quester in party]
    for _ in range(60):
        quester, friend = dice.sample(party, 2)
        with suppress(Refusal):
            act(dice, fresh(quester), friend)
        sound(quester)
    rows = [row for quester in party for row in quester.rows.standing()]
    assert len(rows) > 15
    for quester in party:
        quester.badges.clear()
    # A refund may have paid for a later purchase, so the newest row that can go, goes.
    while rows := [r for q in party for r in q.rows.standing()[2:]]:
        rows.sort(key=lambda row: -row.pk)
        free = next(row for row in rows if not refunds.objections(row, is_gm=True))
        refunds.take_back(free, sender(), is_gm=True, reason="Unwinding.")
    assert [sound(quester).holdings for quester in party] == start
