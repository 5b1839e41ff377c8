"""Starting a tick battle."""

from collections.abc import Iterable
from secrets import token_hex
from uuid import uuid5

from django.db import transaction

from battles.log import writer
from battles.log.games import game_of
from battles.log.models import Battle
from battles.missions.models import Mission
from characters.models import Quester
from characters.rules.dice import Dice
from characters.rules.health import QUESTER_LIVES, Mode
from ssq_site.campaigns.models import Campaign
from ssq_site.core.author_and_key import AuthorAndKey

from .engine import commands
from .engine.decisions import perform
from .engine.fighters import QUESTERS
from .engine.stages import Stage
from .engine.state import State
from .game import TickGame
from .questers import profile_of


@transaction.atomic
def start(
    campaign: Campaign,
    name: str,
    party: Iterable[Quester],
    sender: AuthorAndKey,
    dice: Dice,
    *,
    mode: Mode = Mode.HP,
    lives: int = QUESTER_LIVES,
    free_for_all: bool = False,
    mission: Mission | None = None,
    carry_from: Battle | None = None,
    stage: Stage | None = None,
) -> Battle:
    state = State(mode, options=campaign.options, quester_lives=lives, free_for_all=free_for_all)
    state.id_key = token_hex(16)
    if stage and stage != state.stage:
        state = perform(state, commands.SetStage(stage), dice).state
    last = campaign.battles.filter(game=TickGame.key).only("campaign", "shows_odds").first()
    more = {"mission": mission, "shows_odds": not last or last.shows_odds}
    battle, is_new = writer.open_log(campaign, name, TickGame.key, state, sender, **more)
    if is_new:
        damage, side = _damage_in(carry_from), "" if free_for_all else QUESTERS
        entrants = (
            commands.Entrant(profile_of(q), side, lives, damage.get(q.pk, 0)) for q in party
        )
        joining = AuthorAndKey(sender.author, uuid5(sender.key, "party"))
        writer.play(battle, state, commands.Join(tuple(entrants)), joining, dice)
    return battle


def last_battle_of(mission: Mission) -> Battle | None:
    return mission.battles.filter(game=TickGame.key, is_in_setup=False).first()


def _damage_in(battle: Battle | None) -> dict[int | None, int]:
    if not battle:
        return {}
    state: State = game_of(battle).state(battle.state_data)
    return {fighter.profile.quester_id: fighter.damage for fighter in state.fighters.values()}
