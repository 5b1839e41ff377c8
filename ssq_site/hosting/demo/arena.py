"""The demo's arena match, played until it is the first player's turn in round 3."""

from random import Random

from msgspec.structs import replace

from battles.arena.engine import commands, computer
from battles.arena.engine.dungeoneers import Role
from battles.arena.engine.ready_made import READY_MADE, in_costume
from battles.arena.engine.stage import STANDARD
from battles.arena.engine.state import Options, State
from battles.arena.services import dungeoneers, matches
from battles.live.onlookers import Onlooker
from battles.live.submitting import submit
from battles.log.models import Battle

from .party import Table, sender

NAME = "Friday Night on the Big Top"
_ROUND = 3  # the first with both an item and a terrain


def play(table: Table) -> Battle:
    visitor, quester, dice = table.players[0], table.questers[0], Random(8)
    match = matches.host(table.gm, NAME, STANDARD, Options(), sender(table.gm))

    def send(command: commands.Command) -> State:
        submit(Onlooker(match, table.gm), command, sender(table.gm), dice)
        match.refresh_from_db()
        state: State = Onlooker(match, table.gm).state
        return state

    moves = [move.name for move in table.campaign.questers.get(pk=quester.pk).moves_in_play]
    sheet = in_costume(Role.DEFENDER, quester.name, quester.portrait_url, moves)
    send(
        commands.Join(replace(sheet, figure=quester.figure), 0, visitor.user_id, visitor.user.name)
    )
    send(commands.Fill())
    state = send(commands.Start())
    while not (state.round >= _ROUND and state.active and state.active.player):
        state = send(computer.choose(state, state.awaited[0] or 0))
    idea = replace(READY_MADE["Magpie"], name="Jackdaw", speed=8, text="Magpie’s faster cousin.")
    dungeoneers.create(table.players[2], idea, sender(table.players[2]), comment="Is speed 8 fair?")
    return match
