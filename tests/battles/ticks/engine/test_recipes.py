"""One test for each recipe. Each sets its own numbers, since the usual ones may be tuned."""

from dataclasses import replace

import pytest

from battles.log.lines import SPECTATOR, Viewer
from battles.ticks.engine import commands
from battles.ticks.engine.arsenal import arsenal
from battles.ticks.engine.fighters import Way
from battles.ticks.engine.picture import picture
from battles.ticks.engine.state import RecoveryPrompt
from characters.rules import Refusal
from characters.rules.abilities import Ability
from characters.rules.conditions import STUNNED
from characters.rules.delivery import Delivery
from characters.rules.health import Mode
from characters.rules.recipe_book import BY_NAME, RECIPES
from tests.battles.ticks.fights import Fight, fighter, move

IT = "move:It"
HIT, MISS = [(5, 1), (5, 1)], [(5, 0), (5, 1)]


def tagged(tag, ability=Ability.RANGED):
    shot = move("Shot", ability=ability)
    return replace(shot, attack=replace(shot.attack, delivery=Delivery(tags=(tag,) if tag else ())))


def using(recipe, numbers=None, *, mario=None, bowser=None, luigi=None, **settings):
    """Mario has the recipe, as a move called It."""
    it = BY_NAME[recipe].made("It", numbers)
    assert set(numbers or ()) <= {dial.label for dial in BY_NAME[recipe].dials}
    own = fighter("Mario", "Bros", moves=(it, move("Punch")), **mario or {})
    ally = [] if luigi is None else [fighter("Luigi", "Bros", **luigi)]
    return Fight(own, fighter("Bowser", **bowser or {}), *ally, **settings)


def done(fight, speed=None):
    """End Mario's turn, unless Rate has."""
    return fight.end(speed) if fight.active == "Mario" and fight.state.turn.combo.actions else fight


def card(fight, name):
    return picture(fight.state, SPECTATOR).cards[fight[name].id]


def test_every_recipe_has_a_test_here():
    names = {recipe.name.lower().replace("-", "_").replace(" ", "_") for recipe in RECIPES}
    assert [n for n in names if not any(t.startswith(f"test_{n}_") for t in globals())] == []


@pytest.mark.parametrize("recipe", RECIPES, ids=BY_NAME)
def test_each_is_valid_and_has_two_or_three_numbers(recipe):
    assert not any(e.objection(worn=True, used=True, hits=True) for e in recipe.move.effects)
    assert 2 <= len(recipe.dials) <= 3
    for dial in recipe.dials:
        assert dial.read(dial.turned(recipe.move, 7)) == 7


def test_speed_up_has_no_target_and_no_roll_and_quickens_the_next_turns():
    fight = using("Speed-up", {"Speed faster": 2, "Turns": 2}).asks("Bowser")
    fight.on("Bowser", commands.Override, tick=99).act(IT, on=[])
    assert [fight.end(5)["Mario"].tick for _ in range(4)] == [5, 8, 11, 16]
    assert not any(word in fight.log() for word in ("hits", "dodge", "Melee"))


def test_heal_is_for_oneself_or_an_ally_who_is_not_asked_to_defend():
    fight = using("Heal", {"Healing": 12}, mario={"damage": 30}, luigi={"damage": 30})
    fight.asks("Luigi").act(IT, on="Luigi")
    assert (fight["Luigi"].damage, fight.state.prompts) == (18, ())
    fight.act(IT, on="Bowser")  # the page's target is still a foe
    assert (fight["Mario"].damage, fight["Bowser"].damage) == (18, 0)


def test_rally_gives_every_ally_dice_on_their_next_turn():
    fight = done(using("Rally", {"Dice": 2, "Turns": 1}, luigi={}).act(IT, on=[])).rest()
    fight.act("normal", (7, 0), (5, 1), on="Bowser").end()
    fight.act("normal", (7, 0), (5, 1), on="Bowser").end(30)
    assert fight.active == "Luigi"
    fight.act("normal", (5, 0), (5, 1), on="Bowser")


def test_shield_soaks_so_much_and_then_breaks():
    fight = done(using("Shield", {"Damage soaked": 7}).act(IT, on=[]))
    assert (fight.act()["Mario"].damage, card(fight, "Mario").conditions[0].length) == (0, "2 left")
    assert (fight.act()["Mario"].damage, fight["Mario"].timed) == (3, ())
    assert fight.act()["Mario"].damage == 8


def test_counter_stops_the_next_melee_hit_and_its_maker_takes_a_multiple():
    bowser = {"moves": (tagged(""),)}
    fight = done(using("Counter", {"Per cent sent back": 200}, bowser=bowser).act(IT, on=[]))
    assert fight.act("move:Shot")["Mario"].damage == 10
    assert (fight.act()["Mario"].damage, fight["Bowser"].damage) == (10, 10)
    assert fight.act()["Mario"].damage == 15


def test_counter_lasts_only_until_its_users_next_turn():
    fight = done(using("Counter").act(IT, on=[])).rest()
    assert (fight.active, fight["Mario"].timed) == ("Mario", ())


def shot_at(recipe, numbers, tag, **more):
    fight = using(recipe, numbers | {"Extra dice": 1}, bowser={"moves": (tagged(tag),)}, **more)
    return fight.asks("Mario").rest().act("move:Shot")


def test_reflector_sends_a_shot_back_if_it_wins_and_is_no_defence_against_a_punch():
    fight = shot_at("Reflector", {"Per cent sent back": 100}, "")
    fight.answer(commands.Defend, Way.OPPOSE, IT, rolls=[(5, 1), (6, 2)])
    assert (fight["Mario"].damage, fight["Bowser"].damage) == (0, 10)
    fight.act("move:Shot").answer(commands.Defend, Way.OPPOSE, IT, rolls=[(4, 1), (5, 1)])
    assert (fight["Mario"].damage, fight["Bowser"].damage) == (10, 10)
    with pytest.raises(Refusal):
        fight.act().answer(commands.Defend, Way.OPPOSE, IT)
    assert IT not in arsenal(fight.state, fight["Mario"], {})


def test_absorb_heals_by_a_share_of_an_energy_shot():
    fight = shot_at("Absorb", {"Per cent healed": 50}, "energy", mario={"damage": 30})
    fight.answer(commands.Defend, Way.OPPOSE, IT, rolls=[(5, 1), (6, 2)])
    assert (fight["Mario"].damage, fight["Bowser"].damage) == (25, 0)
    with pytest.raises(Refusal):
        shot_at("Absorb", {}, "fire").answer(commands.Defend, Way.OPPOSE, IT)


def test_stored_charge_keeps_charges_up_to_a_cap_and_firing_spends_them_all():
    fight = using("Stored charge", {"Damage": 6, "Damage for each charge": 8, "Most charges": 2})
    fight.on("Bowser", commands.Override, tick=99)
    fight.act(f"second:{IT}").end().act(f"second:{IT}").end()
    assert "2 charges" in card(fight, "Mario").marks
    with pytest.raises(Refusal, match="fully charged"):
        fight.act(f"second:{IT}")
    assert (fight.act(IT)["Bowser"].damage, fight["Mario"].charges) == (22, 0)


def test_wind_up_lands_later_from_the_track_unless_its_user_is_hit_first():
    def wound_up():
        return done(using("Wind-up", {"Damage": 20, "Ticks until it lands": 3}).act(IT))

    fight = wound_up().asks("Bowser")
    assert [(s.tick, s.due[0][0]) for s in picture(fight.state, SPECTATOR).track if s.due] == [
        (3, "It")
    ]
    fight.rest()
    assert (fight.state.now, fight["Bowser"].damage) == (3, 0)
    assert fight.answer(commands.Defend, Way.DODGE, whole_combo=True)["Bowser"].damage == 20
    assert wound_up().act().end()["Bowser"].damage == 0


def test_planted_bomb_goes_off_once_on_that_target_on_command_or_in_time():
    def planted():
        numbers = {"Damage": 14, "Ticks on the fuse": 6}
        return using("Planted bomb", numbers, luigi={}).act(IT, on="Bowser")

    fight = planted().act(f"second:{IT}", on="Luigi")
    assert (fight["Bowser"].damage, fight["Luigi"].damage) == (14, 0)
    assert fight.end(9).rest().rest().rest()["Bowser"].damage == 14
    fight = planted().end(9).rest()
    assert fight["Bowser"].damage == 0
    assert (fight.rest()["Bowser"].damage, fight["Bowser"].timed) == (14, ())


@pytest.mark.parametrize(("face", "taken", "dealt"), [(1, 6, 7), (4, 0, 7), (10, 0, 27)])
def test_gamble_rolls_a_die_in_view_on_a_table(face, taken, dealt):
    fight = using("Gamble", {"Damage": 7, "Jackpot": 20, "Backfire": 6})
    turn = fight.state.turn
    fight.do(
        commands.Act(IT, (fight["Bowser"].id,), fighter=turn.fighter, turn=turn.id), faces=[face]
    )
    assert (fight["Mario"].damage, fight["Bowser"].damage) == (taken, dealt)
    assert f"rolls a d10 for Mario: {face}" in fight.log(SPECTATOR)


def test_multi_hit_is_one_action_and_one_defence_and_several_small_hits():
    fight = using("Multi-hit", {"Damage of each hit": 3, "More hits": 2}).asks("Bowser").act(IT)
    fight.answer(commands.Defend, Way.DODGE, rolls=[*HIT, *MISS, *HIT])
    assert (fight["Bowser"].damage, len(fight.state.turn.combo.actions)) == (6, 1)


def test_recoil_is_strong_and_hurts_its_user():
    fight = using("Recoil", {"Damage": 18, "Damage to you": 4}).act(IT)
    assert (fight["Bowser"].damage, fight["Mario"].damage) == (18, 4)


def test_drain_heals_by_a_share_of_the_damage_dealt():
    fight = using("Drain", {"Damage": 8, "Per cent healed": 50}, mario={"damage": 30})
    assert fight.act(IT, (5, 4), (5, 0))["Mario"].damage == 25


def test_poison_hurts_at_the_start_of_each_of_the_targets_next_turns():
    fight = using("Poison", {"Damage": 5, "Damage each turn": 3, "Turns": 2}).act(IT).end(30)
    assert [
        fight["Bowser"].damage,
        fight.rest()["Bowser"].damage,
        fight.rest()["Bowser"].damage,
    ] == [8, 11, 11]


def test_sleep_is_performance_against_will_and_a_sleeper_loses_its_turn_or_is_woken():
    def sung(*rolls):
        fight = using("Sleep", {"Extra dice": 0}, mario={"performance": 4}, bowser={"will": 2})
        return fight.asks("Bowser").act(IT, *rolls)

    assert sung((4, 0), (2, 1))["Bowser"].timed == ()
    fight = sung((4, 1), (2, 1))
    assert fight["Bowser"].dv.size == 0
    assert (done(fight).active, fight["Bowser"].tick, fight["Bowser"].timed) == ("Mario", 8, ())
    fight = sung((4, 1), (2, 1)).act("normal", (5, 0))
    assert (fight["Bowser"].damage, done(fight).active) == (5, "Bowser")


def test_freeze_costs_a_turn_unless_the_target_passes_endurance_and_fire_thaws_it():
    def frozen():
        return using("Freeze", {"Endurance target": 1}, luigi={"moves": (tagged("fire"),)}).act(IT)

    assert frozen().turn(commands.EndTurn, rolls=[(1, 0)]).active == "Luigi"
    assert frozen().turn(commands.EndTurn, rolls=[(1, 1)]).active == "Bowser"
    fight = frozen().on("Bowser", commands.Override, tick=3).end()
    assert fight.act(on="Bowser")["Bowser"].timed
    assert not fight.act("move:Shot", on="Bowser")["Bowser"].timed


@pytest.mark.parametrize(("rolls", "dealt"), [(HIT, 36), (MISS, 0)])
def test_all_or_nothing_puts_its_user_to_sleep_hit_or_miss(rolls, dealt):
    fight = using("All or nothing", {"Damage": 36}).act(IT, *rolls)
    assert (fight["Bowser"].damage, fight["Mario"].dv.size) == (dealt, 0)
    assert "Asleep costs Mario this turn" in fight.rest().log()


def test_finisher_deals_more_to_the_badly_hurt_or_the_stunned():
    def dealt(damage, *, is_stunned=False):
        numbers = {"Damage": 10, "Extra damage": 8, "Badly hurt from": 60}
        fight = using("Finisher", numbers, bowser={"damage": damage})
        if is_stunned:
            fight.on("Bowser", commands.AddCondition, "Stunned", 1, STUNNED)
        return fight.act(IT)["Bowser"].damage - damage

    assert [dealt(59), dealt(60), dealt(0, is_stunned=True)] == [10, 18, 18]


def test_launcher_forces_a_recovery_roll_in_health_percent_and_delays_in_hp():
    numbers = {"Damage": 5, "Ticks lost in HP": 2}
    assert using("Launcher", numbers).act(IT)["Bowser"].tick == 2
    fight = using("Launcher", numbers, mode=Mode.PERCENT, bowser={"damage": 30}).act(IT)
    assert (type(fight.state.prompts[0]), fight["Bowser"].tick) == (RecoveryPrompt, 0)
    assert fight.answer(commands.Recover, rolls=[(1 + 3, 0)])["Bowser"].lives == 2


def test_command_grab_damages_and_holds():
    fight = using("Command grab", {"Damage": 7}).act(IT)
    assert (fight["Bowser"].damage, fight["Mario"].holding) == (7, fight["Bowser"].id)
    assert fight.act("throw", (4, 0))["Bowser"].damage == 21


def test_transform_swaps_the_other_moves_and_some_dice_and_back():
    def keys():
        return {key for key in arsenal(fight.state, fight["Mario"], {}) if ":" in key}

    fight = using("Transform", {"Its extra dice": 2}).act(IT, on=[])
    assert keys() == {IT, "granted:Claw", "granted:Maul"}
    assert "As the Beast" in card(fight, "Mario").marks
    assert card(fight, "Mario").is_recoloured
    fight.act("granted:Claw", (7, 0), (5, 0)).act(IT, on=[])
    assert keys() == {IT, "move:Punch"}


def test_copy_gives_one_move_until_a_life_is_lost_and_shows_nothing_else():
    moves = (move("Breath"), move("Secret Slam"))
    fight = using("Copy", bowser={"moves": moves, "enemy": True, "hp": 777}).act(IT)
    assert "copied:Breath" in arsenal(fight.state, fight["Mario"], {})
    bros = Viewer(sides=frozenset(["Bros"]))
    assert not any(secret in fight.log(bros) for secret in ("Secret Slam", "777"))
    assert picture(fight.state, bros).cards[fight["Bowser"].id].numbers is None
    assert fight.on("Mario", commands.Hurt, 100)["Mario"].copied is None


def test_summon_adds_a_small_fighter_that_leaves_with_its_owner_and_holds_up_no_victory():
    fight = done(
        using("Summon", {"Its HP": 12, "Its damage": 4}, mario={"lives": 1}).act(IT, on=[])
    )
    assert (fight["Helper"].hp, fight["Helper"].side, fight.rest().active) == (12, "Bros", "Helper")
    assert fight.act("move:Pester", on="Bowser")["Bowser"].damage == 4
    assert fight.on("Mario", commands.Hurt, 100).state.winner == "Bowser"
