"""What the computer does in tiny positions."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from battles.ticks.engine import commands, duels
from battles.ticks.engine.computer import choose
from battles.ticks.engine.decisions import perform
from battles.ticks.engine.fighters import Way
from battles.ticks.engine.picture import awaited
from battles.ticks.engine.state import State
from characters.rules import Refusal
from characters.rules.abilities import Ability
from characters.rules.attacks import Trait
from characters.rules.delivery import Delivery
from characters.rules.health import Mode
from characters.rules.moves import Move
from characters.rules.provisos import Proviso, Whom
from characters.rules.recipe_book import BY_NAME
from tests.battles.ticks.fights import Fight, fighter, move
from tests.battles.ticks.random_commands import any_command, entrant, full_pockets

HEAVY = move("Heavy", damage=20, speed=6, rate=1)


def choice(fight, name="Mario"):
    return choose(fight.state, fight[name].id, fight.stock.get(fight[name].id, {}))


def whole_turn(fight):
    turn, keys = fight.state.turn.id, []
    while fight.state.turn and fight.state.turn.id == turn:
        keys.append(getattr(command := choice(fight), "key", "end"))
        fight.do(command)
    return keys


def test_it_chains_its_best_attacks():
    fight = Fight(fighter("Mario", moves=(move("Feeble", damage=1), HEAVY)), fighter("Bowser"))
    assert whole_turn(fight) == ["move:Heavy"] * 2


def test_it_keeps_its_dv_when_the_foe_hits_far_harder():
    def attacks(*moves):
        turn = whole_turn(Fight(fighter("Mario", melee=8), fighter("Bowser", moves=moves)))
        return len(turn) - turn.count("end")

    assert attacks() > attacks(move("Doom", damage=60)) == 1


def test_it_finishes_off_the_weakest_and_never_hits_a_friend():
    others = [fighter("Luigi", "Mario", damage=99), fighter("Wario"), fighter("Boo", damage=95)]
    fight = Fight(fighter("Mario"), *others)
    assert choice(fight).targets == (fight["Boo"].id,)


def test_it_sweeps_a_crowd():
    sweep = move("Sweep", Trait.SEVERAL_TARGETS, damage=8)
    fight = Fight(fighter("Mario", moves=(HEAVY, sweep)), *(fighter(n, "Foes") for n in "ABCD"))
    fight.do(choice(fight))
    assert all(fight[name].damage == 8 for name in "ABCD")


def test_past_the_threshold_it_goes_for_a_high_power_hit():
    def opening(damage):
        mario = fighter("Mario", moves=(move("Jab", damage=11, speed=6),))
        return choice(Fight(mario, fighter("Bowser", damage=damage), mode=Mode.PERCENT)).key

    assert (opening(0), opening(62)) == ("move:Jab", "smash")


def test_it_opposes_with_a_strong_attack_and_otherwise_takes_the_better_guard():
    def defence(**mario):
        return choice(Fight(fighter("Bowser"), fighter("Mario", **mario)).asks("Mario").act())

    assert (defence(moves=(HEAVY,)).way, defence(moves=(HEAVY,)).key) == (Way.OPPOSE, "move:Heavy")
    assert defence(melee=1, defense=7).way is Way.BEST


def test_it_heals_only_when_badly_hurt_and_wastes_no_tomato():
    def uses(damage):
        fight = Fight(fighter("Mario", damage=damage), fighter("Bowser"))
        keys = {fight.carrying("Mario", name): name for name in ("Mushroom", "Maxim Tomato")}
        return keys.get(choice(fight).key)

    assert [uses(20), uses(60), uses(90)] == [None, "Mushroom", "Maxim Tomato"]


def test_it_throws_whom_it_holds_and_escapes_with_its_better_ability():
    assert "throw" in whole_turn(Fight().act("grab"))
    fight = Fight(fighter("Mario"), fighter("Bowser", athletics=7)).act("grab")
    assert choice(fight.end(), "Bowser").ability is Ability.ATHLETICS


def test_it_recovers_with_its_surest_up_b():
    moves = (move("Hop", Trait.RECOVERY), move("Jet", Trait.RECOVERY, ability=Ability.RANGED))
    fight = Fight(fighter("Mario", ranged=7, moves=moves), fighter("Bowser"), mode=Mode.PERCENT)
    fight.on("Mario", commands.CallRecovery, 3)
    assert choice(fight.do(choice(fight))).key == "move:Jet"


def test_it_equips_a_far_better_weapon_and_waits_for_a_foe_to_return():
    armed = fighter("Mario", melee=1, ranged=7, weapons=["Super Scope"])
    assert choice(Fight(armed, fighter("Bowser"))).weapon == "Super Scope"
    assert isinstance(choice(Fight().on("Bowser", commands.Hurt, 100)), commands.Wait)


SECRETS = {
    "defense": ({"defense": 1}, {"defense": 12}),
    "hp": ({"hp": 4, "damage": 3}, {"hp": 400, "damage": 300}),
    "attack": ({"moves": (move("Bite", damage=1),)}, {"moves": (move("Bite", damage=90),)}),
}


@pytest.mark.parametrize("secret", SECRETS)
def test_an_unscanned_enemys_numbers_do_not_change_its_choices(secret):
    def choices(numbers, *, is_scanned):
        foes = [fighter("Boo", "Foes", enemy=True, **numbers), fighter("Koopa", "Foes", damage=50)]
        fight = Fight(fighter("Mario", melee=4, defense=6, moves=(HEAVY,)), *foes).asks("Mario")
        fight["Boo"].scanned_by = ("Mario",) * is_scanned
        attack = choice(fight)
        fight.rest().act("move:Bite" if secret == "attack" else "normal")
        return attack, choice(fight)

    one, other = SECRETS[secret]
    assert choices(one, is_scanned=False) == choices(other, is_scanned=False)
    assert choices(one, is_scanned=True) != choices(other, is_scanned=True)


def test_a_hidden_enemy_does_not_change_its_choices():
    doom = fighter("Boo", "Bowser", hidden=True, damage=99, moves=(move("Doom", damage=90),))
    assert whole_turn(Fight(fighter("Mario"), fighter("Bowser"), doom)) == whole_turn(Fight())
    assert isinstance(choice(Fight(fighter("Mario"), doom)), commands.TakeRest)


@pytest.mark.parametrize(
    "seed", [*range(4), *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 40))]
)
def test_whatever_people_have_done_its_command_is_legal(seed):
    random, state, asked = Random(seed), State(mode=list(Mode)[seed % 2]), 0
    state = perform(state, commands.Join(tuple(entrant(random, s) for s in "AABBC")), random).state
    state = perform(state, commands.CallInitiative(), random).state
    for _ in range(300):
        stock = full_pockets(state)
        for id_ in filter(None, awaited(state)):
            perform(state, choose(state, id_, stock.get(id_, {})), random, stock)
            asked += 1
        with suppress(Refusal):
            state = perform(state, any_command(random, state), random, stock).state
    assert asked


def with_recipe(name, *others, mario=None, bowser=None, **settings):
    it = BY_NAME[name].made("It")
    own = fighter("Mario", moves=(it,), **mario or {})
    return Fight(own, fighter("Bowser", **bowser or {}), *others, **settings)


@pytest.mark.parametrize("recipe", BY_NAME)
def test_it_finds_a_use_for_every_recipe(recipe):
    shot = replace(HEAVY.attack, ability=Ability.RANGED, delivery=Delivery(tags=("energy",)))
    levels = {"performance": 7, "melee": 6, "ranged": 6}
    user = fighter("User", moves=(BY_NAME[recipe].made("It"),), **levels).profile
    rival = fighter("Rival", moves=(Move(shot),) if recipe in ("Reflector", "Absorb") else ())
    line_ups = [[user, fighter("Friend").profile], [rival.profile] * 2], [[user], [rival.profile]]
    records = (duels.fight(teams, 2, Random(1)) for teams in line_ups)
    is_defence = bool(user.moves[0].attack.delivery.answers)
    assert any(record.guards if is_defence else record.moves[0]["It"] for record in records)


def test_it_heals_whoever_needs_it_and_not_the_unhurt():
    assert "move:It" not in whole_turn(with_recipe("Heal"))
    fight = with_recipe("Heal", fighter("Luigi", "Mario", damage=80))
    whole_turn(fight)
    assert fight["Luigi"].damage < 80


def test_it_sets_off_a_bomb_early_only_to_take_a_life():
    def sets_off(damage):
        fight = with_recipe("Planted bomb", bowser={"damage": damage, "defense": 9})
        return "second:move:It" in whole_turn(fight.act("move:It"))

    assert (sets_off(0), sets_off(90)) == (False, True)


def test_it_grabs_with_a_grab_extender_and_charges_while_its_foe_is_away():
    assert "grab" in whole_turn(
        Fight(fighter("Mario", badges=["Grab Extender"]), fighter("Bowser"))
    )
    fight = Fight().on("Bowser", commands.Override, tick=4).on("Bowser", commands.Hurt, 100)
    assert choice(fight).ticks == 4


def test_it_does_not_guess_that_a_stranger_is_hurt_enough_for_a_move():
    only = Proviso(Whom.TARGET, past=10)
    needy = replace(HEAVY.attack, damage=60, rate=3, delivery=Delivery(only=only))
    goomba = fighter("Goomba", hp=12, damage=6, enemy=True)
    assert choice(Fight(fighter("Mario", moves=(Move(needy),)), goomba)).key != "move:Heavy"
