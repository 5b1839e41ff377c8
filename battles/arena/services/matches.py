"""Setting up a match. Any member may host one, so that one person can play alone."""

from uuid import UUID, uuid5

from django.utils.crypto import salted_hmac

from battles.arena.access import arranges_everyone
from battles.arena.engine import commands
from battles.arena.engine.stage import Stage
from battles.arena.engine.state import Options, State
from battles.arena.game import ArenaGame
from battles.arena.services import dungeoneers, stages
from battles.live.onlookers import Onlooker
from battles.log import writer
from battles.log.models import Battle
from characters.rules import limits
from characters.rules.dice import Dice
from characters.rules.refusal import Refusal
from ssq_site.campaigns.models import Member
from ssq_site.core.author_and_key import AuthorAndKey

REMATCH = ": the rematch"


def host(
    member: Member,
    name: str,
    stage: Stage,
    options: Options,
    sender: AuthorAndKey,
    stage_design_id: int | None = None,
) -> Battle:
    state = State(stage, options, host=member.user_id, stage_design_id=stage_design_id)
    return writer.open_log(member.campaign, name, ArenaGame.key, state, sender)[0]


def rematch(member: Member, onlooker: Onlooker, sender: AuthorAndKey, dice: Dice) -> Battle:
    """One new lobby, however many ask for it. The computer replaces anyone who has left."""
    with writer.locked(onlooker.battle, sender) as ended:
        if match := rematch_of(onlooker.battle):
            return match
        if ended:  # so that the others' pages offer it
            writer.note(ended, f"{sender.author} sets up a rematch.", sender)
        return _with_the_same_teams(member, onlooker, dice)


def rematch_of(match: Battle) -> Battle | None:
    return Battle.objects.filter(key=_rematch_key(match)).first()


def get_public_rematch(match: Battle) -> Battle | None:
    """Return the rematch that spectators may follow: none, once either link is replaced."""
    rematch = rematch_of(match)
    is_linked = rematch and rematch.spectator_token == _derive_spectator_token(match)
    return rematch if is_linked else None


def _derive_spectator_token(match: Battle) -> str:
    return salted_hmac("rematch", match.spectator_token, algorithm="sha256").hexdigest()[:32]


def _rematch_key(match: Battle) -> UUID:
    return uuid5(match.key, "rematch")


def _with_the_same_teams(member: Member, onlooker: Onlooker, dice: Dice) -> Battle:
    """Use today's sheets and stage. `member` hosts it only if the match's host has left."""
    old: State = onlooker.state
    campaign, sender = (
        member.campaign,
        AuthorAndKey(member.user.name, _rematch_key(onlooker.battle)),
    )
    name = onlooker.battle.name[: limits.NAME - len(REMATCH)].removesuffix(REMATCH) + REMATCH
    names = dict(campaign.members.values_list("user", "user__name"))
    state = State(old.stage, old.options, host=old.host if old.host in names else member.user_id)
    if design := stages.find_source(campaign.stages.all(), old):
        state.stage, state.stage_design_id = design.stage, design.pk
    token = _derive_spectator_token(onlooker.battle)
    match, _ = writer.open_log(campaign, name, ArenaGame.key, state, sender, spectator_token=token)
    for fighter in old.fighters.values():
        player = fighter.player if fighter.player in names else None
        sheet = dungeoneers.get_current_sheet(campaign, fighter)
        player_name = names[player] if player else ""
        join = commands.Join(sheet, fighter.team, player, player_name, fighter.quester_id)
        joining = AuthorAndKey(sender.author, uuid5(sender.key, str(fighter.id)))
        writer.play(match, Onlooker(match, member).state, join, joining, dice)
    return match


def arrange(
    onlooker: Onlooker, command: commands.Command, sender: AuthorAndKey, dice: Dice
) -> None:
    """Play one of the lobby's commands, which have their own rules of who may."""
    with writer.locked(onlooker.battle, sender) as battle:
        if not battle:
            return
        now = Onlooker(battle, onlooker.member)
        if battle.is_paused and not now.is_gm:
            raise Refusal("The match is paused.")
        if not may(now, command):
            raise Refusal("That is for the GM, or for whoever set up this match.")
        writer.play(battle, now.state, command, sender, dice)


def may_add(onlooker: Onlooker) -> bool:
    """Once it has started, a player brings in one dungeoneer, and only if it has none."""
    return arranges_everyone(onlooker) or not (onlooker.state.round and onlooker.fighters)


def may(onlooker: Onlooker, command: commands.Command) -> bool:
    """The host arranges anyone until the start. A player arranges its own, and free seats."""
    state: State = onlooker.state
    if not onlooker.member:
        return False
    if arranges_everyone(onlooker):
        return True
    me = onlooker.member.user_id
    match command:
        case commands.Join(player=player):
            return player == me and may_add(onlooker)
        case commands.Assign(fighter=fighter, player=player) if fighter in onlooker.fighters:
            return player in (me, None)
        case commands.Assign(fighter=fighter, player=player):
            return player == me and fighter not in onlooker.players
        case commands.Remove(fighter=fighter):
            return fighter in onlooker.fighters and not state.round
    return isinstance(command, commands.Start | commands.CallOff) and onlooker.is_host
