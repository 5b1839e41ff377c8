"""An undone reveal is the GM's alone again, and a fighter that stays hidden leaves no trace."""

import re

import pytest

from battles.missions import chapters
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import BossPhase
from battles.ticks.engine.stages import Stage
from tests.battles.missions.scenes import planned
from tests.battles.ticks.fights import fighter, move
from tests.battles.ticks.responses import everything
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.dice import ScriptedDice

GOOMBA = fighter("Goomba", "Enemies", enemy=True)


def call_initiative(cast, **options):
    table = Table(cast, GOOMBA, fighter("Zzyzx", "Enemies", enemy=True), start=False, **options)
    table.do(cast.gm, "start")
    return table


def unhide_boss(cast, **options):
    table = Table(cast, GOOMBA, fighter("Zzyzx", "Enemies", hidden=True), **options)
    table.do(cast.gm, "hide", fighter=table["Zzyzx"].id)
    return table


def attack_from_hiding(cast, **options):
    table = Table(cast, GOOMBA, fighter("Zzyzx", "Enemies", hidden=True), first="Zzyzx", **options)
    table.attack(cast.gm, on="Brick")
    return table


def change_phase(cast, **options):
    phase = BossPhase("Zzyzx", 50, line="Zzyzx wakes!")
    table = Table(cast, fighter("Goomba", "Enemies", enemy=True, phases=(phase,)), **options)
    table.do(cast.gm, "hurt", fighter=table["Goomba"].id, amount=60)
    return table


def scan_enemy(cast, **options):
    table = Table(cast, fighter("Goomba", "Enemies", enemy=True, hp=8765), **options)
    table.turn(cast.owner, "scan", targets=table["Goomba"].id)
    return table


def join_enemy_side(cast, **options):
    table = Table(
        cast,
        fighter("Goomba", "Enemies", enemy=True, hp=8765),
        fighter("Boo", enemy=True),
        **options,
    )
    table.send(commands.Override(side="Enemies", fighter=table["Brick"].id))
    return table


def add_enemy(cast, **options):
    table = Table(cast, **options)
    table.send(commands.Join((fighter("Zzyzx", "Enemies", enemy=True),)))
    return table


def change_stage(cast, **options):
    table = Table(cast, **options)
    table.send(commands.SetStage(Stage("Zzyzx")))
    return table


def find_secrets(table, person):
    pages = everything(table, person) + chapters.draft(table.battle.mission).text
    if person.user:
        pages += text(person.get("missions:room", table.battle.mission_id))
    return set(re.findall("Zzyzx|/8765 HP", pages))


@pytest.mark.parametrize(
    "reveal",
    [
        *(call_initiative, unhide_boss, change_phase, scan_enemy),
        *(
            pytest.param(reveal, marks=pytest.mark.slow)
            for reveal in (attack_from_hiding, join_enemy_side, add_enemy, change_stage)
        ),
    ],
)
def test_undo_hides_a_reveal_and_redo_shows_it(cast, dice, reveal):
    table = reveal(cast, mission=planned(cast))
    revealed_at = table.battle.version
    assert table.undo() == ""
    assert re.search("Zzyzx|/8765 HP", text(table.get(cast.gm, "replay", at=revealed_at)))
    assert "[undone] [secret]" in table.log(cast.gm)
    assert find_secrets(table, cast.owner) | find_secrets(table, cast.spectator) == set()
    assert "undo" not in table.log(cast.spectator)
    assert table.redo() == ""
    last_step = text(table.get(cast.owner, "replay", at=table.battle.version))
    assert re.search("Zzyzx|/8765 HP", last_step)


def test_boss_hidden_before_a_second_call_for_initiative_stays_secret(cast, dice):
    table = call_initiative(cast, mission=planned(cast))
    table.undo()
    table.do(cast.gm, "hide", fighter=table["Zzyzx"].id, is_hidden="true")
    table.do(cast.gm, "start")
    assert find_secrets(table, cast.owner) | find_secrets(table, cast.spectator) == set()
    assert table.log(cast.owner).count("Roll Initiative!") == 1
    assert "1 of 1" in text(table.get(cast.owner, "replay"))


def test_steps_and_talk_after_a_reveal_are_hidden_with_it(cast, dice):
    table = attack_from_hiding(cast, mission=planned(cast))
    table.say(cast.gm, "q melee")
    table.say(cast.owner, "Is that Zzyzx?")
    table.say(cast.owner, "Pizza is here")
    table.turn(cast.gm, "end")
    table.undo()
    assert "[undone] Zzyzx ends the turn" in table.log(cast.spectator)
    table.undo()
    assert find_secrets(table, cast.spectator) == set()
    assert "Pizza is here" in table.log(cast.spectator)


def test_open_page_is_sent_a_whole_log_without_the_undone_reveal(cast, dice):
    table = unhide_boss(cast)
    version = table.battle.version
    table.undo()
    update = text(table.get(cast.spectator, "poll", version=version))
    assert '<div id="log" hx-swap-oob="innerHTML">' in update
    assert 'id="ticker"' in update


def test_replay_steps_are_the_same_for_everyone_who_opens_a_link(cast, dice):
    table = Table(cast)
    table.say(cast.gm, "/secret q5")
    table.attack(cast.owner)
    step_count = table.get(cast.owner, "replay").context["step_count"]
    assert f"/replay/?step={step_count}" in text(table.get(cast.owner, "replay", at=999))
    for person in (cast.gm, cast.owner, cast.spectator):
        assert table.get(person, "replay", step=step_count).context["at"] == table.battle.version


def get_visible_text(table):
    """Return the words and colours of each page and each replay step that a player can open."""
    owner = table.cast.owner
    steps = range(1, table.get(owner, "replay").context["step_count"] + 1)
    pages = [table.get(owner, name) for name in ("live", "results")]
    pages += [table.get(owner, "replay", step=step) for step in steps]
    bodies = " ".join(text(page).partition("<main")[2] for page in pages)
    words = re.sub(r"<[^>]*>", " ", bodies).split()
    return words, re.findall(r"\b(?:c|tint)-\w+", bodies), table.log(owner)


@pytest.mark.parametrize("boss_faces", [[7] * 5, [1] * 5], ids=["wins", "ties"])
def test_hidden_boss_changes_nothing_that_a_player_reads(cast, boss_faces):
    def play_opening(*hidden):
        goomba = fighter("Goomba", "Enemies", enemy=True, initiative=5)
        table = Table(cast, goomba, *hidden, start=False)
        table.send(commands.CallInitiative(), ScriptedDice(*[1] * 5, *boss_faces * len(hidden)))
        is_tied = hidden and 7 not in boss_faces
        roll_off = [9, 4, 2] if is_tied else [9, 4]
        table.send(commands.RollForAll(), ScriptedDice(*[1] * 5, *roll_off))
        return table

    alone = play_opening()
    boss = fighter("Goomba", "Enemies", hidden=True, initiative=5, moves=(move("Gullet"),))
    ambush = play_opening(boss)
    if ambush.state.active.is_hidden:
        assert [each.tick for each in ambush.state.order] == [0, 0, 0]
        assert "The GM is acting" in text(ambush.get(cast.owner))
        ambush.turn(cast.gm, "rest", rest="idle")
        assert ambush.log(cast.owner) == alone.log(cast.owner)
    else:
        ambush.send(commands.Hurt(5, fighter=ambush["Goomba (hidden 2)"].id))
        assert "A roll-off settles the ties" in ambush.log(cast.owner)
        assert get_visible_text(ambush) == get_visible_text(alone)
