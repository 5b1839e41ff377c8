from random import Random
from uuid import uuid4

import pytest

from battles.log import history, undoing, writer
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from characters.rules import Refusal
from characters.rules.health import Mode
from characters.services import ledger
from tests.battles.missions.scenes import close_form, planned
from tests.battles.ticks.random_commands import any_command, entrant
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh, sender


def give(quester, name, uses):
    gear = quester.campaign.gear.get(origin=name)
    ledger.write(fresh(quester), ledger.Cause.REWARD, "Found.", sender(), gear=gear, uses=uses)
    return gear


def test_of_one_item_used_on_two_turns_only_the_second_is_undone(cast, dice):
    shell = give(cast.quester, "Green Shell", 2)
    table = Table(cast)
    table.attack(cast.owner, f"item:{shell.pk}")
    table.turn(cast.owner, "end")
    for _ in range(3):
        table.attack(cast.owner)
    before = table.state
    table.attack(cast.owner, f"item:{shell.pk}")  # fills the combo, and so ends the turn
    assert (table["Goomba"].damage, table["Brick"].tick, table["Brick"].dv.size) == (35, 8, 2)
    assert fresh(cast.quester).holdings.uses(shell) == 0
    table.say(cast.owner, "Oops")

    assert table.undo() == ""

    assert table.state == before
    assert (table["Goomba"].damage, table["Brick"].tick, table["Brick"].dv.size) == (25, 4, 6)
    assert fresh(cast.quester).holdings.uses(shell) == 1
    assert not list(ledger.faults(fresh(cast.quester)))
    transcript = table.log(cast.spectator)
    assert transcript.count("[undone] Brick uses Green Shell") == 1
    assert "\nBrick: “Oops”" in transcript
    assert text(table.get(cast.spectator)).count("entry undone") == 1


def test_an_item_that_was_given_away_meanwhile_cannot_be_used(cast, dice):
    shell = give(cast.quester, "Green Shell", 1)
    table = Table(cast)
    assert "Green Shell ×1" in text(table.get(cast.owner))
    give(cast.quester, "Green Shell", -1)
    assert "does not have that any more" in table.attack(cast.owner, f"item:{shell.pk}")


def test_an_undo_sent_twice_or_by_two_gms_takes_back_one_step(cast, dice):
    table, key = Table(cast), uuid4()
    table.attack(cast.owner)
    table.attack(cast.owner)
    number = table.battle.version
    assert [table.undo(number=number, key=key) for _ in range(2)] == ["", ""]
    assert "Something else has happened" in table.undo(number=number)
    assert table["Goomba"].damage == 5


def test_an_answer_to_an_undone_prompt_is_not_taken_for_the_new_one(cast, dice):
    table = Table(cast, first="Goomba")
    table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
    table.attack(cast.gm, on="Brick")
    late = {
        "fighter": table["Brick"].id,
        "prompt": table.state.prompts[0].id,
        "epoch": table.battle.epoch,
    }
    table.undo()
    table.attack(cast.gm, "smash", on="Brick")
    assert "has just undone" in table.do(cast.owner, "defend", way="block", **late)
    assert table.state.prompts


def test_undoing_the_last_blow_starts_the_battle_again(cast):
    table = Table(cast)
    table.do(cast.gm, "hurt", fighter=table["Goomba"].id, amount=50)
    assert table.battle.result == "Victory to Questers!"
    assert "Victory" in text(cast.fellow.get("missions:feed", cast.campaign.pk))
    table.undo()
    assert table.battle.result == ""
    assert "Victory" not in text(cast.fellow.get("missions:feed", cast.campaign.pk))


def test_a_redo_brings_back_the_same_roll_however_far_the_undos_went(cast):
    table = Table(cast)
    assert "nothing to redo" in table.redo()
    table.attack(cast.owner)
    table.attack(cast.owner, "smash")
    state, played = table.state, table.log(cast.owner).partition("Brick uses Smash Attack")[2]
    table.undo()
    table.say(cast.gm, "/undo")
    table.say(cast.owner, "One too many!")
    assert [table.redo(), table.say(cast.gm, "/redo")] == ["", ""]
    assert table.state == state
    assert table.log(cast.owner).endswith(played)
    assert "nothing to redo" in table.redo()


def test_a_redo_sent_twice_or_by_two_gms_makes_one_step(cast, dice):
    table, key = Table(cast), uuid4()
    table.attack(cast.owner)
    table.attack(cast.owner)
    table.undo()
    table.undo()
    number = table.battle.version
    assert [table.redo(number=number, key=key) for _ in range(2)] == ["", ""]
    assert "Something else has happened" in table.redo(number=number)
    assert table["Goomba"].damage == 5


def test_a_new_step_leaves_nothing_to_redo(cast, dice):
    table = Table(cast)
    table.attack(cast.owner)
    table.undo()
    number = table.battle.version
    table.attack(cast.owner, "smash")
    assert "nothing to redo" in table.redo(number=number)


def test_a_redo_cannot_use_an_item_that_has_gone_since(cast, dice):
    shell = give(cast.quester, "Green Shell", 1)
    table = Table(cast)
    table.attack(cast.owner, f"item:{shell.pk}")
    table.undo()
    give(cast.quester, "Green Shell", -1)
    assert "does not have enough of Green Shell" in table.redo()
    assert table["Goomba"].damage == 0


def test_an_undone_scan_leaves_the_smash_dex(cast):
    table = Table(cast)
    table.turn(cast.owner, "scan", targets=table["Goomba"].id)
    assert "Goomba" in text(cast.fellow.get("ticks:dex", cast.campaign.pk))
    table.undo()
    assert "Goomba" not in text(cast.fellow.get("ticks:dex", cast.campaign.pk))


def test_nothing_is_undone_once_the_mission_has_paid_out(cast):
    mission = planned(cast)
    table = Table(cast, mission=mission)
    end_battle = {f"end_battle-{table.battle.pk}": "on"}
    cast.gm.post("missions:close", mission.pk, **close_form(mission), **end_battle)
    table.battle.refresh_from_db()
    assert "has paid out" in table.undo()


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("seed", range(2))
def test_after_random_play_each_undo_gives_the_state_before(cast, seed, mode):
    random = Random(seed)
    table = Table(cast, *(entrant(random, side) for side in "AB"), mode=mode)
    states = [table.state]
    for step in range(150):
        if step % 7 == 6 and len(states) > 1:
            for _ in range(min(random.randint(1, 3), len(states) - 1)):
                undoing.undo(table.battle, sender(), number=history.last_move(table.battle).number)
                table.battle = fresh(table.battle)
                states.pop()
                assert table.state == states[-1]
        try:
            version = table.battle.version
            table.send(any_command(random, states[-1]), random)
        except Refusal:
            continue
        states += [table.state] * (table.battle.version > version)
    assert table.battle.version > 3 * writer.SNAPSHOT_EVERY
    assert (
        history.replayed(table.battle)
        == history.state_at(table.battle, table.battle.version)
        == table.state
    )
