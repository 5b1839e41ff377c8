"""Handing fighters to the computer, and its moves on the site."""

from random import Random
from uuid import uuid4

import pytest
from django.utils import timezone

from battles.log import history, jobs
from battles.log.waiting import COMPUTER_SECONDS
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from ssq_site.hosting import demo
from ssq_site.jobs.models import Job
from ssq_site.jobs.queue import run_due
from tests.battles.ticks.fights import fighter, move
from tests.battles.ticks.table import Table
from tests.battles.waiting import is_awaited, time_passes
from tests.cast import Person, text
from tests.factories import fresh
from tests.races import race


@pytest.fixture(autouse=True)
def _no_move_comes_by_itself(monkeypatch):
    monkeypatch.setattr("battles.log.waiting.COMPUTER_SECONDS", 3600 * COMPUTER_SECONDS)
    monkeypatch.setattr("ssq_site.core.dice._dice", Random(1))


def hand_over(table, person, *names, **data):
    data = {"fighters": [table[name].id for name in names], "is_computer": "true"} | data
    return table.post(person, "hand_over", **data)


def moves_made(table):
    return table.battle.entries.filter(author="The computer", is_move=True).count()


def test_with_nobody_watching_it_plays_from_initiative_to_the_end_a_move_at_a_time(cast):
    table = Table(cast, start=False)
    hand_over(table, cast.gm, "Brick", "Goomba")
    table.send(commands.CallInitiative())
    assert (run_due(), is_awaited(cast.owner), is_awaited(cast.gm)) == (0, False, False)
    for made in range(1, 200):
        if not time_passes():
            break
        assert moves_made(table) == made
    assert fresh(table.battle).result == "Victory to Questers!"
    assert history.replayed(fresh(table.battle)) == table.state


def test_a_player_hands_over_their_own_and_takes_it_back(cast):
    table, key = Table(cast), uuid4()
    for person, name in [(cast.fellow, "Brick"), (cast.owner, "Goomba")]:
        assert "for the GM, or" in hand_over(table, person, name)
    for again in (key, key, uuid4()):
        assert hand_over(table, cast.owner, "Brick", key=again) == ""
    assert table.log(cast.fellow).count("The computer takes over Brick.") == 1
    page = text(table.get(cast.owner))
    assert "Take back from the computer" in page
    assert 'id="turn"' not in page
    assert ">Computer<" in text(table.get(cast.spectator))
    hand_over(table, cast.owner, "Brick", is_computer="")
    time_passes()
    assert (moves_made(table), is_awaited(cast.owner)) == (0, True)
    assert ">Computer<" not in text(table.get(cast.spectator))


def test_the_gm_hands_over_all_enemies_without_naming_a_hidden_one(cast):
    table = Table(cast, fighter("Goomba", "E", enemy=True), fighter("Boo", "E", hidden=True))
    menu = text(table.get(cast.gm)).split("hand-enemies-over")[1].split("</form>")[0]
    assert all(f'name="fighters" value="{table[n].id}"' in menu for n in ("Goomba", "Boo"))
    hand_over(table, cast.gm, "Goomba", "Boo")
    assert "Take all enemies back" in text(table.get(cast.gm))
    assert "Boo" not in table.log(cast.owner) + text(table.get(cast.owner))


@pytest.mark.parametrize(("may_spend", "left"), [("", 3), ("on", 2)])
def test_it_uses_items_only_if_allowed(cast, may_spend, left):
    table = Table(cast)
    table.send(commands.Hurt(150, fighter=table["Brick"].id))
    hand_over(table, cast.owner, "Brick", may_spend=may_spend)
    time_passes()
    assert (moves_made(table), fresh(cast.quester).holdings.items[0].uses) == (1, left)


def test_it_chooses_its_defence_at_once_and_leaves_the_standing_one_as_it_was(cast):
    table = Table(cast, fighter("Goomba", "E", enemy=True, moves=(move("Chomp", damage=30),)))
    hand_over(table, cast.gm, "Goomba")
    table.attack(cast.owner)
    assert "Goomba meets Normal Attack with Chomp!" in table.log(cast.owner)
    assert (table.state.prompts, table["Goomba"].standing) == ((), Way.BEST)
    assert history.replayed(table.battle) == table.state


def test_an_undo_or_a_pause_stops_it_until_the_gm_goes_on(cast):
    table = Table(cast, first="Goomba")
    hand_over(table, cast.gm, "Goomba")
    time_passes()
    table.battle = fresh(table.battle)
    table.undo()
    time_passes()
    assert (moves_made(table), is_awaited(cast.gm)) == (1, True)
    assert "Let the computer play on" in text(table.get(cast.gm))
    table.post(cast.gm, "go_on")
    table.post(cast.gm, "pause", is_paused="true")
    time_passes()
    assert moves_made(table) == 1
    table.post(cast.gm, "pause", is_paused="false")
    table.say(cast.owner, "Chat does not put it off")
    time_passes()
    assert moves_made(table) == 2


def test_a_fighter_that_has_gone_does_not_pass_the_computer_on_and_an_undo_gives_it_back(cast):
    table = Table(cast, fighter("Goomba", "E", enemy=True), fighter("Boo", "E", enemy=True))
    both = sorted(table[name].id for name in ("Goomba", "Boo"))
    hand_over(table, cast.gm, "Goomba", "Boo")
    for id_ in both:
        table.do(cast.gm, "remove", fighter=id_)
    assert table.battle.computer_runs == []
    table.undo()
    table.undo()
    assert (table.battle.computer_runs, table.battle.computer_is_stopped) == (both, False)
    table.undo()
    assert table.battle.computer_runs == []


def test_it_waits_between_redos_and_plays_on_after_the_last(cast):
    table = Table(cast, fighter("Goomba", "E", enemy=True, hp=999), first="Goomba")
    hand_over(table, cast.gm, "Brick", "Goomba")
    time_passes()
    time_passes()
    table.battle = fresh(table.battle)
    table.undo()
    table.undo()
    table.redo()
    assert table.battle.computer_is_stopped
    table.redo()
    time_passes()
    assert moves_made(table) == 3


def test_it_stops_in_a_battle_with_no_end(cast, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_COMPUTER_MOVES", 3)
    table = Table(cast, fighter("Goomba", "E", enemy=True, hp=9999))
    hand_over(table, cast.gm, "Brick", "Goomba")
    assert [time_passes() for _ in range(5)] == [1, 1, 1, 1, 0]
    assert (moves_made(table), fresh(table.battle).computer_is_stopped) == (3, True)


def test_a_refused_move_hands_the_battle_back_to_people(cast, monkeypatch, caplog):
    late = commands.EndTurn(fighter=0, turn=0)
    monkeypatch.setattr("battles.ticks.engine.computer.choose", lambda *_: late)
    table = Table(cast, first="Goomba")
    hand_over(table, cast.gm, "Goomba")
    time_passes()
    assert "The computer is stuck" in caplog.text
    assert (is_awaited(cast.gm), Job.objects.count()) == (True, 0)


@pytest.mark.django_db(transaction=True)
def test_racing_runners_make_each_move_once(cast):
    table = Table(cast, first="Goomba")
    hand_over(table, cast.gm, "Goomba")
    Job.objects.update(due_at=timezone.now())
    assert sum(race(*[run_due] * 4)) == moves_made(table) == 1
    # As when a lease runs out while its job is still running.
    arguments = Job.objects.get().arguments
    race(*[lambda: jobs.computer_move(**arguments)] * 4)
    assert moves_made(table) == 2


def test_a_visitor_fights_the_demos_battle_to_its_end_with_no_gm(db):
    campaign = demo.set_up()
    battle = campaign.battles.filter(game="ticks").last()
    visitor = Person(demo.visitor(campaign, "player"))
    seat = next(iter(battle.state_data["data"]["fighters"]))
    visitor.post("battles:hand_over", battle.pk, fighters=seat, is_computer="true")
    while not fresh(battle).result:
        assert time_passes()
