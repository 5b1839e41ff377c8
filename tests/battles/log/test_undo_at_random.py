"""Whatever a step stores, its undo takes back and its redo stores again, in both games."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from battles.arena.engine import commands as arena
from battles.arena.engine.ready_made import READY_MADE
from battles.live import computer
from battles.live.onlookers import Onlooker
from battles.live.submitting import submit
from battles.log import history, undoing, writer
from battles.ticks.engine import commands as ticks
from battles.ticks.questers import items_of
from characters.rules import Refusal
from ssq_site.transfer import verify
from tests.battles.arena.matches import Match
from tests.battles.log.stored import everything_stored
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.random_commands import any_command
from tests.battles.ticks.table import Table
from tests.factories import fresh, sender

STEPS = 45
SEEDS = {"ticks": 5, "arena": 3}  # with which so few steps reach every side effect


def tick_command(random, cast, state):
    goblin = fighter("Goblin", "Enemies", enemy=True, hp=30, lives=1, hidden=random.random() < 0.2)
    foes = [each.id for each in state.order if each.profile.is_enemy]
    options = [any_command(random, state), ticks.MoveOn()]
    if len(foes) < 2:
        options += [ticks.Join((goblin, goblin))] * 2
    if foes:
        foe = random.choice(foes)
        options += [ticks.Remove(fighter=foe), ticks.Hurt(99, fighter=foe)]
    if foes and state.active and (items := items_of(state.active)):
        now = {"fighter": state.active.id, "turn": state.turn.id}
        options += [ticks.Act(f"item:{min(items)}", (foe,), **now), ticks.Scan(foe, **now)]
    return random.choice(options)


def arena_command(random, cast, state):
    someone = random.choice([*state.fighters.values()])
    player = random.choice([(), (cast.owner.user.pk, "Owner"), (cast.fellow.user.pk, "Fellow")])
    options = [
        arena.Assign(someone.id, someone.team, *player),
        arena.Assign(someone.id, someone.team, *player),
        arena.Join(READY_MADE["Magpie"], random.randrange(2), *player),
        arena.ChangeHp(someone.id, -99),
    ]
    if len(state.team(someone.team)) > 1:
        options += [arena.Remove(someone.id)] * 2
    if state.turn and state.awaited[0]:
        options.append(arena.Autopilot(state.awaited[0], state.turn.id))
    return random.choice(options)


def tick_battle(cast):
    table = Table(cast)
    table.send(ticks.Hurt(150, fighter=table["Brick"].id))  # so that it has use for Mushrooms
    return table.battle


GAMES = {
    "ticks": (tick_battle, tick_command, ticks.CallOff()),
    "arena": (lambda cast: Match(cast).battle, arena_command, arena.CallOff()),
}


def with_the_computer_going(battle):
    """An undo leaves it waiting for a tap, if it is its move."""
    computer.go_on(battle, sender())
    return everything_stored()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_an_undo_restores_everything_that_is_stored_and_a_redo_all_that_it_undid(cast, game):
    begin, pick, call_off = GAMES[game]
    random, battle = Random(SEEDS[game]), begin(cast)
    writer.set_timer(battle, sender(), seconds=60)
    stored, touched = [everything_stored()], Counter()
    for step in range(STEPS):
        gm = Onlooker(fresh(battle), cast.gm.member)
        with suppress(Refusal):
            if step == STEPS - 1:
                submit(gm, call_off, sender(), random)
            elif random.random() < 0.25:
                some = [id_ for id_ in gm.state.fighters if random.random() < 0.7]
                choices = {"is_computer": random.random() < 0.7, "may_spend": random.random() < 0.5}
                computer.hand_over(gm, sender(), fighters=some, **choices)
            else:
                submit(gm, pick(random, cast, gm.state), sender(), random)
        if fresh(battle).version == gm.battle.version:
            continue
        stored.append(everything_stored())
        touched.update(label for label, rows in stored[-1].items() if rows != stored[-2][label])
        touched["computer"] += fresh(battle).handed_over != gm.battle.handed_over

        back = min(random.choice([1, 1, 3]), len(stored) - 1)
        for place in range(back):
            undoing.undo(battle, sender(), number=history.last_move(fresh(battle)).number)
            assert with_the_computer_going(battle) == stored[-2 - place]
        for place in reversed(range(back)):
            undoing.redo(battle, sender(), number=history.open_undos(fresh(battle))[0].number)
            assert with_the_computer_going(battle) == stored[-1 - place]

    reached = {"campaigns.news", "battles.battle_awaited", "jobs.job", "computer"}
    reached |= {"characters.ledgerrow", "battles.dexentry"} if game == "ticks" else set()
    assert reached <= set(+touched)
    assert not list(verify.faults())
