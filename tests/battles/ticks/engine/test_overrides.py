import pytest

from battles.log.lines import SPECTATOR, Viewer
from battles.ticks.engine import commands
from battles.ticks.engine.picture import picture
from characters.rules import Refusal
from characters.rules.abilities import Ability
from tests.battles.ticks.fights import Fight, fighter

PLAYER = Viewer(sides=frozenset(["Mario"]))


def ambush():
    return Fight(
        fighter("Mario"),
        fighter("Zzyzx", "Lurkers", hidden=True),
        fighter("Goomba", enemy=True, hp=4321),
    )


def test_the_gm_can_set_anything_and_the_log_says_so():
    fight = Fight().on("Bowser", commands.Override, health=40, tick=7, dv=8, lives=9)
    bowser = fight["Bowser"]
    assert (bowser.hp, bowser.tick, bowser.dv.size, bowser.lives) == (40, 7, 8, 9)
    assert fight.log().count("The GM sets Bowser’s") == 4


def test_moving_someone_ahead_takes_over_a_turn_that_has_not_begun():
    fight = Fight().act().end().end(4)
    fight.on("Mario", commands.Override, tick=9)
    assert (fight.active, fight["Mario"].dv.size) == ("Bowser", 4)


def test_the_gm_can_bring_back_a_fighter_who_is_out():
    fight = Fight(fighter("Mario"), fighter("Bowser", lives=1)).on("Bowser", commands.Hurt, 100)
    assert fight.on("Bowser", commands.Override, lives=1).act()["Bowser"].damage == 5


def test_a_condition_shows_until_its_turns_are_up_or_the_gm_ends_it():
    fight = (
        Fight()
        .on("Bowser", commands.AddCondition, "Dizzy", 1)
        .on("Bowser", commands.AddCondition, "Wet")
    )

    def marks():
        return list(picture(fight.state, SPECTATOR).cards[fight["Bowser"].id].marks)

    assert marks() == ["Dizzy (1 turn)", "Wet"]
    fight.rest().rest()
    assert marks() == ["Wet"]
    fight.on("Bowser", commands.EndCondition, "Wet")
    assert marks() == []


def test_given_dice_are_for_the_next_roll_only():
    fight = Fight().on("Mario", commands.GiveDice, -2)
    assert (
        "−2 from the GM" in fight.act("normal", (3, 0), (5, 1)).act("normal", (4, 0), (5, 1)).log()
    )


def test_real_dice_stand_in_for_the_next_roll_and_missing_ones_are_rolled():
    fight = Fight().on("Mario", commands.EnterDice, (10, 10, 7)).act("normal", (2, 1), (5, 0))
    assert fight["Bowser"].damage == 8
    assert "Mario, with the first 3 dice real" in fight.log()


def test_a_called_test_waits_for_its_player_without_holding_up_the_turn():
    fight = Fight().on("Bowser", commands.CallTest, Ability.WILL, 2).act()
    assert (
        "Will test, target 2: Failed, 1 short"
        in fight.answer(commands.TakeTest, rolls=[(1, 1)]).log()
    )


def test_a_secret_test_is_rolled_at_once_and_only_the_gm_knows():
    fight = Fight().on("Mario", commands.CallTest, Ability.SEARCH, 1, is_secret=True)
    assert ("Search" in fight.log(), fight.log(PLAYER)) == (True, "")


def test_moving_on_idles_a_turn_ends_a_combo_and_answers_prompts():
    assert Fight().do(commands.MoveOn())["Mario"].tick == 10
    fight = Fight().asks("Bowser").act().do(commands.MoveOn())
    assert fight["Bowser"].damage == 5
    assert fight.do(commands.MoveOn())["Mario"].tick == 4


def test_the_gm_can_end_a_battle_early():
    assert (
        Fight().asks("Bowser").act().do(commands.CallOff()).state.result
        == "The GM ends the battle."
    )


def test_a_hidden_enemys_turn_shows_only_that_the_gm_is_acting():
    fight = ambush().rest()
    seen = picture(fight.state, PLAYER)
    assert seen.headline == "The GM is acting"
    assert "Zzyzx" not in repr(seen) + fight.rest().log(PLAYER)
    assert "Lurkers" not in repr(seen)
    assert "Zzyzx is Inactive" in fight.log()


def test_a_hidden_enemy_cannot_be_found_by_guessing():
    fight, answers = ambush(), set()
    for guess in (fight["Zzyzx"].id, 999):
        with pytest.raises(Refusal) as refusal:
            fight.turn(commands.Act, "normal", (guess,))
        answers.add(str(refusal.value))
    assert len(answers) == 1


def test_a_hidden_enemy_appears_when_it_acts_or_is_revealed():
    assert "Zzyzx appears!" in ambush().rest().act().log(PLAYER)
    assert "Zzyzx appears!" in ambush().on("Zzyzx", commands.SetHidden, False).log(PLAYER)


def test_an_unscanned_enemy_shows_a_rough_state_and_its_successes_but_no_dice():
    fight = ambush().act("normal", (5, 2), (5, 1), on="Goomba")
    assert "4321" not in fight.log(PLAYER) + repr(picture(fight.state, PLAYER))
    assert "Goomba, to dodge |" in fight.log(PLAYER)
    assert "Goomba, to dodge: Defense 5" in fight.log()
    assert picture(fight.state, PLAYER).cards[fight["Goomba"].id].rough_state == "Scratched"


def test_no_gap_in_the_numbers_gives_a_hidden_enemy_away():
    seen, lurking = (fighter("Goomba", "Enemies", enemy=True, hidden=h) for h in (False, True))
    fight = Fight(fighter("Mario"), seen, seen, lurking).do(commands.Join((seen,)))
    assert "Goomba 3 joins" in fight.log(PLAYER)
    assert "Goomba 4 appears!" in fight.on("Goomba (hidden 1)", commands.SetHidden, False).log(
        PLAYER
    )


@pytest.mark.parametrize(("many", "newcomer"), [(1, "Goblin 2"), (2, "Goblin 3")])
def test_a_newcomer_never_takes_the_name_of_one_that_was_removed(many, newcomer):
    goblin = fighter("Goblin", "Enemies", enemy=True)
    fight = Fight(fighter("Mario"), fighter("Bowser"), *[goblin] * many)
    for each in list(fight.state.fighters.values())[2:]:
        fight.on(each.name, commands.Remove)
    fight.do(commands.Join((goblin,)))
    assert [each.name for each in fight.state.fighters.values()] == ["Mario", "Bowser", newcomer]


def test_no_gap_in_the_numbers_tells_what_the_lobby_held():
    fight = Fight(fighter("Mario"), *[fighter("Goblin", "Enemies", enemy=True)] * 4, start=False)
    fight.on("Goblin 1", commands.Remove).on("Goblin 3", commands.SetHidden, True)
    fight.do(commands.CallInitiative())
    assert [each.name for each in fight.state.order if not each.is_hidden] == [
        "Mario",
        "Goblin 1",
        "Goblin 2",
    ]
    (hidden,) = (each for each in fight.state.order if each.is_hidden)
    assert fight.on(hidden.name, commands.SetHidden, False)["Goblin 3"].id == hidden.id
