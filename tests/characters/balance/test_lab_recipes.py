"""The lab and the GM's queue, with moves that do more than damage."""

import json
from random import Random

import pytest

from characters import approvals
from characters.rules.moves import MoveIdea
from characters.rules.recipe_book import BY_NAME
from characters.services import moves
from tests.battles.ticks.random_moves import random_move
from tests.characters.balance.pages import judging, words
from tests.characters.editors import untouched
from tests.factories import fresh, sender


def asked_for(cast, move):
    version = fresh(cast.quester).slots[0].version
    moves.propose(cast.quester, 1, MoveIdea("Odd", "Loud.", recipe=move), sender(), version=version)
    return judging(cast)


def measured(cast, page, **typed):
    return cast.gm.client.post(page.context["bench"].url, untouched(page) | typed)


def queued(cast):
    ((_, requests),) = approvals.queue(cast.campaign)
    return next(request.verdict for request in requests if request.brawl_move.slot == 1)


@pytest.mark.parametrize(
    ("name", "has_chart"), [("Heal", False), ("Reflector", False), ("Poison", True)]
)
def test_only_an_attack_has_charts(cast, name, has_chart):
    page = words(asked_for(cast, BY_NAME[name].move))
    assert "Fair: all told, it is worth" in page
    assert ("Best combos, side by side" in page) == has_chart
    assert queued(cast) == "fair"


@pytest.mark.parametrize(
    ("name", "field"), [("Heal", "effect0-amount"), ("Transform", "effect1-damage")]
)
def test_the_one_fix_comes_first_and_fills_in_its_part(cast, name, field):
    page = asked_for(cast, BY_NAME[name].move)
    answer = measured(cast, page, **{field: 60})
    ((_, fill),) = answer.context["reading"].fixes
    assert list(json.loads(fill)) == [field]
    assert words(answer).index("Make it fair") < words(answer).index("<details")
    assert "Fair: all told" in words(measured(cast, page, **json.loads(fill)))


def test_a_fix_finds_its_row_past_a_blank_one_and_keeps_its_sign(cast):
    weakens = {
        "does": "damage_dealt",
        "amount": -20,
        "when": "on_hit",
        "whom": "target",
        "turns": 1,
    }
    page = judging(cast)
    answer = measured(cast, page, damage=5, **{f"effect1-{k}": v for k, v in weakens.items()})
    ((fix, fill),) = answer.context["reading"].fixes
    assert json.loads(fill) == {"effect1-amount": -fix.after}


@pytest.mark.parametrize("seed", range(6))
def test_the_lab_and_the_queue_agree_on_any_mix_of_parts(cast, seed):
    page = asked_for(cast, random_move(Random(seed), "Odd"))
    assert measured(cast, page).context["reading"].verdict == queued(cast)
    assert cast.gm.get("characters:approvals", cast.campaign.pk).status_code == 200
