import json
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from battles.ticks.engine.arsenal import NORMAL
from benchmarks import duels
from characters.rules import actions
from characters.rules.catalogue import ITEMS
from tests.cases import CASES


def simulate(count, seed):
    call_command("simulate", "battle", count=count, seed=seed, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_same_seed_gives_the_same_output_with_no_database():
    first = simulate(4, seed=3)
    assert first == simulate(4, seed=3) != simulate(4, seed=4)
    summary = json.loads(first)
    assert (summary["played"], summary["finished"]) == (4, 4)
    assert summary["modes"] == {"HP": 2, "Health %": 2}


@pytest.mark.slow
@pytest.mark.parametrize("count", [150, pytest.param(1000, marks=pytest.mark.full_matrix)])
def test_varied_battles_all_finish_and_try_everything(count):
    summary = json.loads(simulate(count, seed=1))
    assert summary["finished"] == count
    names = {action.name for action in actions.ALL} | {ware.design.name for ware in ITEMS}
    assert names | {"Normal Attack", "Smash Attack", "Inactive", "Idle"} <= summary["seen"].keys()
    assert all(summary["seen"].values())


@pytest.mark.parametrize("count", [3, pytest.param(50, marks=pytest.mark.slow)])
def test_it_beats_one_normal_attack_a_turn_and_random_attacks(count):
    dice = Random(1)
    assert duels.win_rate([duels.fixed([NORMAL])] * len(duels.BUILDS), count, dice) >= 0.9
    assert duels.win_rate([duels.at_random(dice)] * len(duels.BUILDS), count, dice) >= 0.7


@pytest.mark.slow
def test_it_beats_the_best_fixed_combo():
    dice = Random(1)
    rivals = [duels.fixed(duels.best_fixed_combo(build, dice, duels=4)) for build in duels.BUILDS]
    assert duels.win_rate(rivals, 50, dice) >= 0.5


def duel(*arguments):
    call_command("simulate", "duel", *arguments, "--count=2", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def test_a_duel_counts_wins_moves_defences_and_steps():
    summary = duel("brawler", "guardian", "--mode=percent")
    assert summary == duel("brawler", "guardian", "--mode=percent") != duel("brawler", "guardian")
    assert (summary["played"], sum(summary["wins"])) == (2, 2)
    assert ["Haymaker" in moves for moves in summary["moves"]] == [True, False]
    assert summary["defences"].keys() == {"dodge", "block", "oppose"}
    assert summary["steps"] > sum(summary["defences"].values()) / 2 > 0


def test_a_json_sheet_can_duel():
    summary = duel(str(CASES / "sheets" / "export-1.json"), "tinkerer")
    assert sum(summary["moves"][0].values())


@pytest.mark.parametrize(
    ("fighters", "why"),
    [(["brawler"], "takes two fighters"), (["brawler", "wizard"], "wizard: .* builds are brawler")],
)
def test_a_duel_says_what_is_wrong_with_its_fighters(fighters, why):
    with pytest.raises(CommandError, match=why):
        duel(*fighters)
