"""The move kit on the battle page."""

import pytest
from msgspec.structs import replace

from battles.ticks.engine import commands
from characters.rules.conditions import ICONS, POISONED
from characters.rules.recipe_book import BY_NAME
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import text


def enemy(name="Goomba", *moves):
    return fighter(name, "Enemies", enemy=True, hp=90, lives=1, moves=moves)


def with_recipe(cast, recipe, *enemies, **options):
    table = Table(cast, *enemies or [enemy()], **options)
    brick = table["Brick"]
    moves = (BY_NAME[recipe].made("It"),)
    table.send(commands.Refresh({brick.id: replace(brick.profile, moves=moves)}))
    return table


def hurt(table, *names):
    for name in names:
        table.do(table.cast.gm, "override", fighter=table[name].id, health=50)


def with_a_medic(cast):
    table = with_recipe(cast, "Heal", enemy(), fighter("Toad", "Questers"))
    hurt(table, "Brick", "Toad")
    return table


@pytest.mark.parametrize("recipe", [n for n in BY_NAME if n not in ("Reflector", "Absorb")])
def test_a_recipe_is_one_tap_and_is_undone_and_redone_whole(cast, dice, recipe):
    table = with_recipe(cast, recipe)
    hurt(table, "Brick")
    assert 'value="move:It"' in text(table.get(cast.owner))
    before = table.state
    assert table.attack(cast.owner, "move:It") == ""
    after = table.state
    for person in (cast.gm, cast.owner, cast.spectator):
        assert table.get(person).status_code == 200
    table.undo()
    assert table.state == before
    table.redo()
    assert table.state == after != before


def test_a_reflector_is_offered_against_a_shot_and_not_against_a_punch(cast, dice):
    for key, is_offered in [("move:Dart", True), ("normal", False)]:
        goomba = enemy("Goomba", BY_NAME["Poison"].made("Dart"))
        table = with_recipe(cast, "Reflector", goomba, first="Goomba")
        table.do(cast.owner, "standing", fighter=table["Brick"].id, way="ask")
        table.attack(cast.gm, key, on="Brick")
        assert ('value="move:It"' in text(table.get(cast.owner))) is is_offered


def test_a_defensive_move_says_what_it_does_and_can_be_typed(cast, dice):
    goomba = enemy("Goomba", BY_NAME["Poison"].made("Dart"))
    table = with_recipe(cast, "Reflector", goomba, first="Goomba")
    table.do(cast.owner, "standing", fighter=table["Brick"].id, way="ask")
    table.attack(cast.gm, "move:Dart", on="Brick")
    assert "If it stops the attack, the attacker takes" in text(table.get(cast.owner))
    assert table.say(cast.owner, "/oppose it") == ""
    assert not table.state.prompts


def test_whom_a_heal_is_for_is_picked_apart_from_whom_an_attack_is_for(cast, dice):
    table = with_a_medic(cast)
    toad = table["Toad"].id
    page = text(table.get(cast.owner))
    assert f'name="helped" value="{toad}"' in page
    assert f'value="{toad}"' not in page.partition('id="targets"')[2].partition('id="helped"')[0]
    table.attack(cast.owner, "move:It", helped=toad)
    table.attack(cast.owner, "normal", helped=toad)
    assert (table["Toad"].damage, table["Brick"].damage) == (41, 150)
    assert "Brick uses Normal Attack on Goomba." in table.log(cast.owner)


@pytest.mark.parametrize(
    ("whom", "damage"), [("me", [141, 50]), ("brick", [141, 50]), ("toad", [150, 41])]
)
def test_a_typed_heal_is_for_whoever_it_names(cast, dice, whom, damage):
    table = with_a_medic(cast)
    assert table.say(cast.owner, f"/use it on {whom}") == ""
    assert [table[name].damage for name in ("Brick", "Toad")] == damage


@pytest.mark.parametrize(("typed", "key"), [("i", "move:It"), ("power", "second:move:It")])
def test_the_start_of_a_name_tells_a_move_from_its_second_action(cast, dice, typed, key):
    table = with_recipe(cast, "Stored charge")
    assert table.say(cast.owner, f"/use {typed}") == ""
    assert table["Brick"].charges == (key == "second:move:It")


def test_a_heal_is_not_spent_on_a_side_that_is_unhurt(cast, dice):
    assert "Nobody on your side is hurt." in with_recipe(cast, "Heal").attack(cast.owner, "move:It")


def test_a_wind_up_says_on_its_button_that_it_lands_later(cast, dice):
    page = text(with_recipe(cast, "Wind-up").get(cast.owner))
    assert '<small class="gist"><span>Lands 2 ticks later' in page


def test_again_is_not_offered_while_a_move_of_the_combo_rests(cast, dice):
    table = with_recipe(cast, "Speed-up")
    table.attack(cast.owner, "normal")
    table.attack(cast.owner, "move:It")
    table.turn(cast.owner, "end")
    table.send(commands.Override(tick=0, fighter=table["Brick"].id))
    page = text(table.get(cast.owner))
    assert "It is resting" in page
    assert "<b>Again</b>" not in page


def test_the_gm_gives_a_condition_to_several_and_everyone_can_read_it(cast, dice):
    table = Table(cast, enemy(), enemy("Koopa"))
    others = [table["Koopa"].id, table["Brick"].id]
    sent = {"fighter": table["Goomba"].id, "condition": "Poisoned", "others": others}
    assert table.do(cast.gm, "condition", **sent) == ""
    assert [f.timed[0].turns for f in table.state.order] == [POISONED.turns] * 3
    page = text(table.get(cast.spectator))
    assert page.count(POISONED.meaning) == 3
    assert page.count(f"svg#{POISONED.icon}") == 6, "on each card, and on the stage"
    assert "Pick a condition" in table.do(cast.gm, "condition", fighter=table["Goomba"].id)


def test_a_summon_is_run_by_its_owners_player_or_by_the_computer_that_runs_its_owner(cast, dice):
    table = with_recipe(cast, "Summon")
    table.attack(cast.owner, "move:It")
    table.turn(cast.owner, "end")
    assert table.state.active.name == "Helper"
    assert table.attack(cast.owner, "move:Pester") == ""

    table = with_recipe(cast, "Summon")
    table.battle.computer_runs = [table["Brick"].id]
    table.battle.save()
    turn = table.state.turn
    table.send(commands.Act("move:It", fighter=turn.fighter, turn=turn.id))
    assert table["Helper"].id in table.battle.computer_runs


def test_every_icon_is_drawn(settings):
    drawn = (settings.STATICFILES_DIRS[0] / "core" / "conditions.svg").read_text("utf-8")
    assert all(f'id="{icon}"' in drawn for icon in ICONS)
