from functools import partial

import pytest

from characters.rules.abilities import Ability
from characters.rules.advancement import Stat
from characters.rules.refusal import Refusal
from characters.services import advancement, importing, refunds, veterans
from characters.services.ledger import Cause
from tests.characters.books import BUILT, advance, purchase, sound, submit, terms, write
from tests.factories import QuesterFactory, sender
from tests.races import race

pytestmark = pytest.mark.django_db(transaction=True)


def refusals(*calls):
    """Race the calls, and count those that were refused."""

    def is_refused(call):
        try:
            call()
        except Refusal:
            return True
        return False

    return sum(race(*(partial(is_refused, call) for call in calls)))


def buying(quester, wish, by=None):
    return partial(advancement.buy, quester, wish, by or sender(), terms=terms(quester, wish))


def test_one_purchase_sent_four_times_at_once_counts_once(cast):
    write(cast.quester, exp=10)
    assert refusals(*[buying(cast.quester, Stat.HP, sender())] * 4) == 0
    assert sound(cast.quester).holdings.exp == 8


def test_the_last_exp_is_spent_once(cast):
    write(cast.quester, exp=2)
    assert refusals(*(buying(cast.quester, wish) for wish in [*Stat, Ability.WILL])) == 3
    assert sound(cast.quester).holdings.exp == 0


def test_four_refunds_at_once_pay_once(cast):
    row = purchase(cast.quester, "Mushroom", coins=5)
    assert refusals(*(partial(refunds.take_back, row, sender(), is_gm=False) for _ in "1234")) == 3
    assert sound(cast.quester).holdings.coins == 10


def test_a_refund_and_the_next_level_never_both_happen(cast):
    write(cast.quester, exp=10)
    refund = partial(refunds.take_back, advance(cast.quester, Ability.WILL), sender(), is_gm=False)
    assert refusals(refund, buying(cast.quester, Ability.WILL)) == 1
    quester = sound(cast.quester)
    assert (quester.sheet.level(Ability.WILL), quester.holdings.exp) in [(4, 10), (6, 6)]


def test_a_gift_taken_back_from_both_ends_at_once_goes_back_once(cast):
    friend, once = QuesterFactory(member=cast.fellow.member), sender()
    rows = [write(q, Cause.GIFT, by=once, coins=n) for q, n in [(cast.quester, -3), (friend, 3)]]
    back = partial(refunds.take_back, is_gm=True, reason="A slip.")
    assert refusals(*(partial(back, row, sender()) for row in rows)) == 1
    assert (sound(cast.quester).holdings.coins, sound(friend).holdings.coins) == (10, 10)


def test_an_import_sent_twice_at_once_makes_one_quester(cast):
    create = partial(
        importing.create, cast.owner.member, importing.read(cast.campaign, BUILT), sender()
    )
    assert refusals(create, create) == 0
    assert sound(cast.campaign.questers.get()).holdings.tokens == 1


def test_two_gms_approving_at_once_make_one_quester(cast):
    approve = partial(veterans.approve, submit(cast.owner.member), "GM")
    assert refusals(approve, approve) == 0
    assert sound(cast.campaign.questers.get()).holdings.exp == 3.5
