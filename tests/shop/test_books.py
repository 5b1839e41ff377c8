from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from characters.models import LedgerRow
from characters.rules.refusal import Refusal
from characters.services import equipment, gifts
from shop.services import buying
from tests.factories import sender
from tests.shop.shopper import assert_sound_books, change, friend, grant, refund, shelf

NAMES = ("Wall Jumper", "Extra Jumper", "Mushroom", "Green Shell", "Fan")
SHELLS = 4


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_no_run_of_business_unbalances_the_books(cast, seed):
    dice, party, done = Random(seed), [cast.quester, friend(cast)], Counter()
    change(cast, "Green Shell", stock=SHELLS)

    def purchases():
        return list(LedgerRow.objects.standing().filter(cause="purchase"))

    def step(action):
        one, other = dice.sample(party, 2)
        ware, count = shelf(cast, dice.choice(NAMES)), dice.choice([1, 1, 2])
        match action:
            case "buy":
                buying.buy(one, ware.gear, sender(), each=ware.price.amount, count=count)
            case "roll":
                buying.buy_random_item(one, sender(), coins=10, dice=dice)
            case "give":
                gifts.give(one, other, sender(), coins=dice.randint(0, 9), gear=ware.gear)
            case "loot":
                grant(cast, ware.design.name, to=one, coins=15)
            case "equip":
                equipment.equip(one, ware.gear)
            case "edit":
                change(cast, dice.choice(NAMES[:2]), {"bp": dice.randint(1, 6), "tokens": count})
            case "refund":
                if not (rows := purchases()):
                    return
                refund(dice.choice(rows))
        done[action] += 1

    actions = ["buy", "roll", "give", "loot", "equip", "edit", "refund"]
    for action in dice.choices([*actions, "buy", "equip"], k=90):
        with suppress(Refusal):
            step(action)
        assert_sound_books()
    assert set(done) == set(actions)
    shells = shelf(cast, "Green Shell")
    assert shells.ware.stock == SHELLS - sum(r.uses for r in purchases() if r.gear == shells.gear)
