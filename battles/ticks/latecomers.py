"""Questers that were made after a mission and its battles were prepared."""

from uuid import uuid5

from django.db.models import Exists, OuterRef, Q

from battles.log import writer
from battles.log.games import game_of
from battles.log.models import Battle
from battles.missions.models import Mission
from battles.missions.services import planning
from characters.models import Quester
from characters.rules.dice import Dice
from ssq_site.core.author_and_key import AuthorAndKey

from .copying import line_up
from .engine import commands
from .engine.state import State
from .game import TickGame
from .questers import fighter_ids


def of(mission: Mission) -> list[Quester]:
    """Any that has been on no mission, and any of its party that is in none of its battles."""
    if mission.is_closed:
        return []
    wanted = Q(~Exists(Mission.objects.filter(party=OuterRef("pk"))))
    battles = list(mission.battles.filter(game=TickGame.key))
    if any(battle.is_in_setup for battle in battles):
        seated = {pk for battle in battles for pk in fighter_ids(_state(battle))}
        wanted |= Q(pk__in=mission.party.exclude(pk__in=seated))
    return list(Quester.objects.filter(wanted, campaign=mission.campaign_id).in_play())


def take_along(mission: Mission, questers: list[Quester], sender: AuthorAndKey, dice: Dice) -> None:
    """Into the party, and into each battle that has not begun."""
    planning.add_to_party(mission, questers)
    sheets = Quester.objects.filter(pk__in=[quester.pk for quester in questers]).with_sheets()
    for battle in mission.battles.filter(game=TickGame.key, is_in_setup=True):
        joining = AuthorAndKey(sender.author, uuid5(sender.key, str(battle.pk)))
        with writer.locked(battle, joining) as lobby:
            if lobby and lobby.is_in_setup:
                state = _state(lobby)
                absent = (quester for quester in sheets if quester.pk not in fighter_ids(state))
                party = tuple(map(line_up(lobby).entrant, absent))
                if party:
                    writer.play(lobby, state, commands.Join(party), joining, dice)


def _state(battle: Battle) -> State:
    state: State = game_of(battle).state(battle.state_data)
    return state
