"""A tick battle's line-up as plain data, and a new battle prepared from one."""

from collections.abc import Iterable, Sequence
from typing import Annotated
from uuid import UUID, uuid5

from django.db import transaction
from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.log import history, writer
from battles.log.models import Battle
from battles.missions.models import Mission
from characters.models import Quester
from characters.rules import limits
from characters.rules.health import ENEMY_LIVES, QUESTER_LIVES, Mode
from ssq_site.campaigns.models import Member
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.dice import table_dice

from . import setup
from .engine import commands, names
from .engine.decisions import perform
from .engine.events import differences
from .engine.fighters import ENEMIES, QUESTERS, Fighter, Profile, Timed
from .engine.stages import Stage
from .engine.state import PLAIN_SHOCK, State
from .questers import profile_of

Lives = Annotated[int, Meta(ge=0, le=limits.LIVES)]


class Foe(Struct, frozen=True, omit_defaults=True):
    """An enemy as the GM placed it. Its profile holds its phases."""

    profile: Profile
    side: str = ENEMIES  # empty for a side of its own
    lives: Lives = ENEMY_LIVES
    damage: Annotated[int, Meta(ge=0)] = 0
    is_hidden: bool = False
    given_name: str = ""
    figure: str = ""
    conditions: tuple[Timed, ...] = ()
    is_computers: bool = False


class LineUp(Struct, frozen=True, omit_defaults=True):
    """All that the GM prepared, and nothing of the Questers. House rules are the campaign's."""

    name: str
    mode: Mode = Mode.HP
    shock: Annotated[int, Meta(ge=PLAIN_SHOCK // 10, le=PLAIN_SHOCK * 10)] = PLAIN_SHOCK
    waits_for_style: bool = False
    stage: Stage = Stage()
    enemies: Annotated[tuple[Foe, ...], Meta(max_length=limits.FIGHTERS)] = ()
    quester_lives: Annotated[int, Meta(ge=1, le=limits.LIVES)] = QUESTER_LIVES
    free_for_all: bool = False

    def entrant(self, quester: Quester) -> commands.Entrant:
        side = "" if self.free_for_all else QUESTERS
        return commands.Entrant(profile_of(quester), side, self.quester_lives)


def line_up(battle: Battle) -> LineUp:
    """As it stands in the lobby, or as it stood when Initiative was called."""
    return _line_up(battle, history.as_set_up(battle))


def prepare(
    gm: Member,
    line_up: LineUp,
    key: UUID,
    mission: Mission | None = None,
    questers: Iterable[Quester] | None = None,
) -> Battle:
    """A new lobby, once for each key.

    `questers` defaults to the mission's party, or else to every Quester in play.
    """
    if questers is None:
        questers = (mission.party if mission else gm.campaign.questers).in_play().with_sheets()
    return _prepare(gm, line_up, list(map(line_up.entrant, questers)), key, mission)


def copy(gm: Member, battle: Battle, name: str, key: UUID, mission: Mission | None) -> Battle:
    """The same battle again. Its Questers keep their sides, and come fresh from their sheets."""
    state: State = history.as_set_up(battle)
    places = {f.profile.quester_id: f for f in state.fighters.values() if f.profile.quester_id}
    questers: Iterable[Quester] = gm.campaign.questers.in_play().with_sheets().filter(pk__in=places)
    party = [
        commands.Entrant(profile_of(q), _side(state, places[q.pk]), places[q.pk].lives)
        for q in questers
    ]
    return _prepare(gm, replace(_line_up(battle, state), name=name), party, key, mission)


def _line_up(battle: Battle, state: State) -> LineUp:
    party = [fighter for fighter in state.fighters.values() if not fighter.profile.is_enemy]
    return LineUp(
        battle.name,
        state.mode,
        state.shock,
        state.waits_for_style,
        state.stage,
        tuple(_foe(battle, state, f) for f in state.fighters.values() if f.profile.is_enemy),
        quester_lives=max((fighter.lives for fighter in party), default=0) or state.quester_lives,
        free_for_all=not any(_side(state, f) for f in party) if party else state.free_for_all,
    )


def _foe(battle: Battle, state: State, fighter: Fighter) -> Foe:
    return Foe(
        fighter.profile,
        _side(state, fighter),
        fighter.lives,
        fighter.damage,
        fighter.is_hidden,
        fighter.given_name,
        fighter.figure,
        fighter.timed,
        is_computers=fighter.id in battle.computer_runs,
    )


def _side(state: State, fighter: Fighter) -> str:
    has_allies = any(f.side == fighter.side for f in state.fighters.values() if f is not fighter)
    return "" if fighter.side == fighter.name and not has_allies else fighter.side


@transaction.atomic
def _prepare(
    gm: Member,
    line_up: LineUp,
    party: Sequence[commands.Entrant],
    key: UUID,
    mission: Mission | None,
) -> Battle:
    sender, dice = AuthorAndKey(gm.user.name, key), table_dice()
    battle = setup.start(
        gm.campaign,
        line_up.name,
        [],
        sender,
        dice,
        mode=line_up.mode,
        lives=line_up.quester_lives,
        free_for_all=line_up.free_for_all,
        mission=mission,
        stage=line_up.stage,
    )
    placing = AuthorAndKey(sender.author, uuid5(key, "line-up"))
    with writer.locked(battle, placing) as lobby:
        if lobby:
            _place(lobby, line_up, party, placing)
    return lobby or battle


def _place(
    lobby: Battle, line_up: LineUp, party: Sequence[commands.Entrant], sender: AuthorAndKey
) -> None:
    """Everyone, in one step."""
    empty, handed_over = history.as_set_up(lobby), lobby.handed_over
    foes = [
        commands.Entrant(foe.profile, foe.side, foe.lives, foe.damage, foe.is_hidden)
        for foe in line_up.enemies
    ]
    play = perform(empty, commands.Join((*party, *foes)), table_dice())
    state = play.state
    state.shock, state.waits_for_style = line_up.shock, line_up.waits_for_style
    enemies = list(state.fighters.values())[len(party) :]
    for fighter, foe in zip(enemies, line_up.enemies, strict=True):
        fighter.given_name, fighter.figure = foe.given_name, foe.figure
        fighter.timed = foe.conditions
        if foe.is_computers:
            lobby.computer_runs = [*lobby.computer_runs, fighter.id]
    names.start_afresh(state)
    if events := [*play.told, *differences(empty, state)]:
        writer.move(lobby, empty, events, sender, handed_over)
