"""One step of a battle is bounded, whatever moves are stored."""

from dataclasses import replace
from random import Random

import msgspec
import pytest

from battles.log import history, size_limits
from battles.log.lines import GM
from battles.ticks import captions
from battles.ticks.engine import commands
from battles.ticks.engine.arsenal import arsenal
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.engine.outlook import Outlook
from battles.ticks.engine.play import STEP_LIMIT_NOTICE
from battles.ticks.engine.stage_book import STAGES
from characters.rules import Refusal, limits
from characters.rules.attacks import Trait
from characters.rules.catalogue import WARES, Ware
from characters.rules.effects import Condition, Effect, When, Whom
from characters.rules.gear import Design, Kind
from characters.rules.outcome_limit import count_outcomes
from characters.rules.recipe_book import RECIPES
from characters.sheet_files.json_format import write_json
from characters.sheet_files.text_writer import write_text
from shop.spreadsheet.cells import write
from ssq_site.transfer.archives.files import ROW_BYTES
from tests.battles.ticks.editors import ATTACK
from tests.battles.ticks.fights import Fight, fighter, move
from tests.battles.ticks.stage_forms import HAZARD, made
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.characters.move_requests import judge
from tests.characters.sheet_files.move_sheets import having, read
from tests.shop.catalogue_forms import add
from tests.shop.uploads import confirm, upload, wares
from tests.transfer.files import exported, imported

MORE_HITS = Effect("hit_again", 9, When.WITH_ATTACK)
SPLASH = Effect("splash", 1, When.ON_HIT, Whom.TARGET)
METEOR = move("Meteor", Trait.SEVERAL_TARGETS, damage=1, rate=9, effects=(MORE_HITS, SPLASH))
BARRAGE = replace(METEOR, effects=(MORE_HITS,))
METEOR_FIELDS = {
    **{"name": "Meteor", "damage": 1, "traits": Trait.SEVERAL_TARGETS.value},
    **{"effect0-does": "hit_again", "effect0-amount": 9, "effect0-when": "with_attack"},
    **{"effect1-does": "splash", "effect1-amount": 1, "effect1-when": "on_hit"},
}
ERROR = "could cause 36,600 hits and effects in a battle of 60 fighters, and the limit is 1,000"


def make_entrants(attack, foe_count, initiative=1):
    foes = [fighter(f"Foe {n}", "Foes", enemy=True, hp=9999) for n in range(foe_count)]
    return fighter("Boss", enemy=True, melee=20, initiative=initiative, moves=(attack,)), *foes


def make_attack_command(state):
    boss = next(each for each in state.fighters.values() if each.name == "Boss")
    foes = tuple(each.id for each in state.fighters.values() if each.side == "Foes")
    return commands.Act("move:Meteor", foes, fighter=boss.id, turn=state.turn.id)


def attack_all_foes(attack, foe_count):
    """Unscripted dice show 1, so every strike is a tie, which hits."""
    fight = Fight(*make_entrants(attack, foe_count), start=False)
    fight.do(commands.CallInitiative(), faces=[*[1] * (foe_count + 1), *range(99, 39, -1)])
    fight.events.clear()
    return fight.do(make_attack_command(fight.state))


@pytest.mark.parametrize(
    ("attack", "expected"),
    [
        (move("Jab"), 1),
        (BARRAGE, 600),
        (move("Cluster", effects=(MORE_HITS, SPLASH)), 610),
        (METEOR, 36_600),
    ],
)
def test_outcomes_are_counted_for_a_full_battle(attack, expected):
    assert count_outcomes(attack.attack, attack.effects) == expected


def test_everything_that_ships_is_within_half_the_limit():
    moves = [r.made("Largest", {dial.label: dial.most for dial in r.dials}) for r in RECIPES]
    moves += [each for enemy in ENEMIES for each in enemy.moves]
    moves += [hazard.move for stage in STAGES.values() for hazard in stage.hazards]
    moves += [ware.design for ware in WARES]
    assert max(count_outcomes(m.attack, m.effects) for m in moves) <= limits.MOVE_OUTCOMES // 2


def test_every_editor_refuses_a_move_past_the_limit(cast):
    enemy, hazard = cast.campaign.enemies.first(), HAZARD | {"aim": "everyone_else", "traits": []}
    pages = [
        judge(cast, **METEOR_FIELDS),
        cast.gm.post("ticks:enemy_attack", enemy.pk, 0, version=1, **ATTACK | METEOR_FIELDS),
        cast.gm.post("ticks:hazard", made(cast).pk, 0, **METEOR_FIELDS | hazard),
    ]
    for page in [*map(text, pages), add(cast, "weapon", **ATTACK | METEOR_FIELDS)]:
        assert ERROR in page


def test_exported_weapon_past_the_limit_is_imported(cast):
    weapon = Design(Kind.WEAPON, "Meteor", METEOR.effects, METEOR.attack)
    confirm(cast.gm, upload(cast.gm, write([Ware(weapon)])))
    assert weapon in [ware.design for ware in wares(cast.campaign)]


@pytest.mark.parametrize("write_sheet", [write_json, write_text])
def test_exported_sheet_with_a_move_past_the_limit_is_imported(write_sheet):
    (slot,) = read(write_sheet(having(METEOR))).dossier.moves
    assert slot.numbers.effects == METEOR.effects


def test_move_within_the_limit_lands_every_hit_in_a_full_battle():
    log = attack_all_foes(BARRAGE, 59).log()
    assert (log.count("Meteor hits"), STEP_LIMIT_NOTICE in log) == (590, False)


def test_stored_move_past_the_limit_is_played_whole_in_a_small_battle():
    assert attack_all_foes(METEOR, 5)["Foe 4"].damage == 10 + 4 * 10


@pytest.mark.parametrize("kind", ["splash", "condition"])
def test_stored_move_past_the_limit_stops_at_the_step_limit(kind):
    gives = replace(SPLASH, does="give_condition", condition=Condition("A", effects=(SPLASH,) * 10))
    conditions = [
        replace(gives, condition=Condition(name, effects=(gives,) * 10)) for name in "XYZ"
    ]
    attack = METEOR if kind == "splash" else replace(METEOR, effects=tuple(conditions))
    fight = attack_all_foes(attack, 59)
    assert fight.log().count(STEP_LIMIT_NOTICE) == 1
    assert len(msgspec.json.encode(fight.events)) < 1.1 * limits.STEP_BYTES
    assert (fight.active, fight.state.agenda) == ("Boss", ())


def test_repeated_combo_stops_between_actions_before_the_step_limit():
    fight = attack_all_foes(BARRAGE, 59)
    fight.do(make_attack_command(fight.state)).end()
    for foe in fight.state.opponents_of(fight["Boss"]):
        foe.tick = 99
    fight.on("Boss", commands.Override, tick=0).events.clear()
    fight.turn(commands.RepeatCombo, make_attack_command(fight.state).targets)
    assert (fight.log().count("Meteor hits"), fight.active) == (590, "Boss")


def test_step_that_would_outgrow_the_state_limit_is_refused(cast, monkeypatch):
    table = Table(cast)
    size = len(msgspec.json.encode(table.state))
    monkeypatch.setattr(size_limits, "MAX_STATE_BYTES", size + 100)
    join = commands.Join((fighter("Boo", enemy=True),))
    with pytest.raises(Refusal, match=f"the limit is {size + 100:,}"):
        table.send(join)
    monkeypatch.setattr(size_limits, "MAX_STATE_BYTES", size - 100)  # as if stored past it
    table.send(join)
    assert table["Boo"]


def test_step_past_the_events_limit_is_refused(cast, monkeypatch):
    table = Table(cast)
    monkeypatch.setattr(size_limits, "MAX_EVENTS_BYTES", 100)
    assert "in the log, and the limit is 100" in table.attack(cast.owner)


def test_odds_of_a_huge_pool_are_worked_out_for_the_likely_target_first():
    fight = attack_all_foes(move("Meteor", Trait.SEVERAL_TARGETS), 59)
    boss, foes = fight["Boss"], fight.state.opponents_of(fight["Boss"])
    outlook, usable = Outlook(fight.state, GM, boss), arsenal(fight.state, boss, {})["normal"]
    for dice, expected_count in [(20, 59), (100, 12)]:
        (caption,) = captions.of_attack(outlook, usable, dice, foes, foes[-1].id)
        assert (len(caption.values.split(",")), caption.is_hidden) == (expected_count, False)


def test_largest_entry_fits_a_row_of_a_campaign_file():
    other_columns_bytes = 10_000
    largest = size_limits.MAX_EVENTS_BYTES + size_limits.MAX_STATE_BYTES + other_columns_bytes
    assert largest < ROW_BYTES


@pytest.mark.slow
def test_largest_steps_are_paged_abridged_downloaded_and_imported(cast):
    table = Table(cast, *make_entrants(METEOR, 58, initiative=99), start=False)
    table.send(commands.CallInitiative())
    table.send(commands.RollForAll())
    version = table.battle.version
    for _ in range(2):
        table.send(make_attack_command(table.state), Random(1))

    for page in (table.get(cast.owner), table.get(cast.owner, "poll", version=version)):
        (entry,) = page.context["entries"]
        assert page.context["is_afresh"]
        omitted_count = len(entry.lines) - history.MAX_ENTRY_LINES
        assert f"{omitted_count:,} more lines of this step" in text(page)
        assert text(page).count("Meteor deals") < 200
        assert STEP_LIMIT_NOTICE in text(page)
    assert table.log(cast.owner).count("Meteor deals") > 5000

    copy = imported(cast.gm, exported(cast))
    assert (
        history.last_move(copy.battles.get()).events_data == table.battle.entries.last().events_data
    )
