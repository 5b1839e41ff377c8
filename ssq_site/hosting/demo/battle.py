"""The demo's battle, played until it is the first Quester's turn again."""

from typing import Any

from battles.live import chat, computer
from battles.live.onlookers import Onlooker
from battles.live.submitting import submit
from battles.log.models import Battle
from battles.missions.models import Mission
from battles.ticks import setup
from battles.ticks.engine import commands
from battles.ticks.engine.arsenal import SMASH, attacks
from battles.ticks.engine.fighters import ENEMIES, Way
from battles.ticks.engine.stages import Scene, Stage
from battles.ticks.engine.state import State

from .party import Table, sender

NAME = "Ambush at the Carousel"
_ENEMIES = {"Tin Private": 2, "Bucket Knight": 1, "Wick Imp": 1}
_STAGE = Stage("The Carousel", Scene.BIG_TOP)
_HIDDEN = "Mirror Fencer"


def fight(table: Table, mission: Mission) -> Battle:
    party = table.campaign.questers.in_play().with_sheets()
    battle = setup.start(
        table.campaign, NAME, party, sender(table.gm), table.dice, mission=mission, stage=_STAGE
    )

    def send(command: Any) -> State:
        submit(Onlooker(battle, table.gm), command, sender(table.gm), table.dice)
        battle.refresh_from_db()
        state: State = Onlooker(battle, table.gm).state
        return state

    bestiary = {str(enemy): enemy.profile for enemy in table.campaign.enemies.all()}
    entrants = [
        commands.Entrant(bestiary[name], ENEMIES, 1)
        for name, n in _ENEMIES.items()
        for _ in range(n)
    ]
    state = send(
        commands.Join((*entrants, commands.Entrant(bestiary[_HIDDEN], ENEMIES, 1, is_hidden=True)))
    )
    visitor, *others = (
        fighter for fighter in state.fighters.values() if fighter.profile.quester_id
    )
    for fighter in others:
        send(commands.SetStanding(Way.BEST, fighter=fighter.id))
    send(commands.CallInitiative())
    state = send(commands.RollForAll())
    # So that a visitor can fight on alone. A visiting GM can take any of them back.
    rest = [id_ for id_ in state.fighters if id_ != visitor.id]
    computer.hand_over(
        Onlooker(battle, table.gm), sender(table.gm), fighters=rest, is_computer=True
    )
    chat.type_in(
        Onlooker(battle, table.players[2]),
        "I did not touch the carousel. Much.",
        sender(table.players[2]),
        table.dice,
        state_version=None,
    )
    while not (state.active and state.active.id == visitor.id and state.active.last_combo):
        state = send(_next_step(state, visitor.id))
    return battle


def _next_step(state: State, visitor: int) -> commands.Command:
    """One attack a turn, with a move of its own. The visitor keeps all of theirs ready."""
    fighter, turn = state.active, state.turn
    assert fighter
    assert turn
    if state.is_held_up or fighter.is_hidden or turn.combo.actions:
        return commands.MoveOn()
    own = (key for key, move in attacks(fighter).items() if move in fighter.profile.moves)
    key = SMASH if fighter.id == visitor else next(own, SMASH)
    target = min(state.opponents_of(fighter), key=lambda other: (other.damage, other.join_index))
    return commands.Act(key, (target.id,), fighter=fighter.id, turn=turn.id)
