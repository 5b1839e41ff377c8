from collections import Counter
from collections.abc import Hashable, Sequence
from functools import reduce
from typing import Any

from msgspec.structs import replace

from battles.log.games import Game
from battles.log.lines import Event, Viewer
from battles.log.models import Battle, Entry
from battles.rooms.services import fights
from characters.rules.dice import Dice
from characters.rules.words import counted
from characters.rules.wounds import BattleHealth, Health
from ssq_site.campaigns.models import Campaign
from ssq_site.core.author_and_key import AuthorAndKey

from . import backdrops, engine, formats, questers
from .engine import autoplay, commands, computer, knowledge, picture
from .engine.arsenal import ITEM
from .engine.events import Joined, Left, Scanned
from .engine.state import Phase, State
from .models import DexEntry


class TickGame(Game[State]):
    key = "ticks"
    state_format = formats.STATE
    events_format = formats.EVENTS
    starts_in_the_stadium = True

    def apply(self, state: State, event: Event) -> State:
        return engine.apply(state, event)

    def decide(self, battle: Battle, state: State, command: Any, dice: Dice) -> list[Event]:
        if isinstance(command, tuple):
            return self._decide_each(battle, state, command, dice)
        command, stock = _with_health(battle, state, command), {}
        action = state.described.action if state.described else command
        is_item = isinstance(action, commands.Act) and action.key.startswith(ITEM)
        if is_item and (user := state.fighters.get(action.fighter)):
            stock[user.id] = questers.lock_items(battle, user)
        if not (runs := battle.computer_plays):
            return engine.decide(state, command, dice, stock)
        events = autoplay.decide(state, command, dice, stock, runs)
        # The computer runs whoever is summoned or brought by those that it runs.
        joined = [event.fighter for event in events if isinstance(event, Joined)]
        its_own = [f.id for f in joined if (f.owner or f.brought_by) in runs]
        battle.computer_runs = battle.computer_runs + its_own
        return events

    def _decide_each(
        self, battle: Battle, state: State, several: Sequence[commands.Command], dice: Dice
    ) -> list[Event]:
        """Several of the GM's commands as one step."""
        events: list[Event] = []
        for command in several:
            events += self.decide(battle, reduce(self.apply, events, state), command, dice)
        return events

    def record(self, entry: Entry, state: State, events: Sequence[Event]) -> None:
        if entry.battle.is_practice:
            questers.count_practice_items(entry.battle, events)
            return
        questers.spend_items(entry, state, events)
        for event in events:
            if isinstance(event, Scanned):
                entry.scans.create(profile_data=formats.PROFILE.pack(event.profile))
        battle = entry.battle
        has_begun = self.is_in_setup(state) != battle.is_in_setup
        has_arrivals = not battle.is_in_setup and any(isinstance(e, Joined | Left) for e in events)
        if has_begun or has_arrivals or battle.result or state.result:
            fights.follow(battle)
        elif battle.mission_id and not battle.is_in_setup:
            fights.publish_health(battle, self.wounds(state))

    def unrecord(self, undo: Entry) -> None:
        if undo.undoes and undo.battle.is_practice:
            questers.count_practice_items(undo.battle, self.events(undo.undoes), is_undo=True)
        else:
            questers.return_items(undo)
            fights.follow(undo.battle)

    def recorded(self, battle: Battle) -> list[str]:
        uses = Counter((row.quester, row.gear) for row in questers.standing_uses(battle))
        told = [
            f"{who} gets back {counted(n, 'use')} of {gear}." for (who, gear), n in uses.items()
        ]
        if DexEntry.objects.filter(entry__battle=battle, entry__undone_by=None).exists():
            told.append("What was scanned in it leaves the Smash Dex.")
        return told

    def unrecord_all(self, battle: Battle, sender: AuthorAndKey) -> None:
        questers.return_all_items(battle, sender)

    def delete_unused(self, campaign: Campaign) -> None:
        backdrops.delete_unused(campaign)

    def wounds(self, state: State) -> dict[int, BattleHealth]:
        return {
            f.profile.quester_id: BattleHealth(
                f.came_with, Health(f.damage, f.lives), state.mode, f.max_hp, f.is_hidden
            )
            for f in state.fighters.values()
            if f.profile.quester_id
        }

    def players(self, state: State) -> dict[int, int]:
        return questers.players(state)

    def actor(self, command: Any) -> int | None:
        return command.fighter if isinstance(command, commands.ForFighter) else None

    def viewer(self, state: State, fighters: frozenset[int]) -> Viewer:
        return Viewer(sides=frozenset(f.side for f in state.fighters.values() if f.id in fighters))

    def awaited(self, state: State) -> list[int | None]:
        return picture.awaited(state)

    def is_in_setup(self, state: State) -> bool:
        return state.phase is Phase.LOBBY

    def get_disclosures(self, state: State) -> set[tuple[str, Hashable]]:
        return set(knowledge.list_disclosures(state))

    def result(self, state: State) -> str:
        return state.result

    def build_end_command(self) -> commands.Command:
        return commands.CallOff()

    def time_out(self, battle: Battle, state: State) -> commands.Command:
        return commands.MoveOn(tuple(self.players(state).keys() - battle.computer_plays))

    def without_the_gm(self, state: State) -> commands.Command | None:
        return commands.AnswerStyle(state.described.id) if state.described else None

    def name_of(self, state: State, fighter: int, viewer: Viewer) -> str | None:
        found = state.fighters.get(fighter)
        return found.name if found and (viewer.is_gm or state.is_in_view(found)) else None

    def computer_move(self, battle: Battle, state: State, fighter: int) -> commands.Command:
        may_spend = fighter in battle.computer_spends
        items = questers.lock_items(battle, state.fighters[fighter]) if may_spend else {}
        return computer.choose(state, fighter, items)

    def picture(self, state: State, viewer: Viewer) -> picture.Picture:
        return picture.picture(state, viewer)


def _with_health(battle: Battle, state: State, command: Any) -> Any:
    """A mission's health is read as the fighting starts, however early the battle was prepared."""
    is_late = isinstance(command, commands.Join) and state.phase is not Phase.LOBBY
    if not (is_late or isinstance(command, commands.CallInitiative)):
        return command
    if (health := fights.health_for(battle)) is None:
        return command
    ids = (
        [e.profile.quester_id for e in command.entrants] if is_late else questers.fighter_ids(state)
    )
    return replace(command, health={pk: health[pk] for pk in ids if pk})
