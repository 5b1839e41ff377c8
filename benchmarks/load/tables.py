"""Battles and rooms to measure, made through the site's own functions."""

from dataclasses import dataclass
from random import Random
from uuid import uuid4

from django.conf import settings
from django.test import Client
from msgspec.structs import replace

from battles.live.onlookers import Onlooker
from battles.live.submitting import submit
from battles.log.models import Battle
from battles.missions.services import planning
from battles.rooms.models import Room
from battles.ticks import setup
from battles.ticks.engine import commands
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.engine.fighters import Way
from characters.rules import limits
from characters.rules.starters import STARTERS
from characters.services import building, drafts, moves
from ssq_site.accounts.services import sign_up
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.campaigns.services import join
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.home.services import start_campaign

DICE = Random(1)


@dataclass(frozen=True)
class Table:
    battle: Battle
    gm: Member
    players: list[Member]

    def send(self, command: commands.Command) -> None:
        submit(Onlooker(self.battle, self.gm), command, sender(), DICE)
        self.battle.refresh_from_db()


def sender() -> AuthorAndKey:
    return AuthorAndKey("GM", uuid4())


def signed_in(member: Member) -> Client:
    client = Client()
    client.force_login(member.user)
    return client


def session_cookie(member: Member) -> str:
    name = settings.SESSION_COOKIE_NAME
    return f"{name}={signed_in(member).cookies[name].value}"


def gather(players: int) -> tuple[Campaign, list[Member]]:
    """Each player has a starting build with its four moves."""
    campaign = start_campaign(sign_up(uuid4().hex, None), name="Load", pitch="", key=uuid4())
    members = [join(campaign, sign_up(uuid4().hex, None)) for _ in range(players)]
    for number, member in enumerate(members):
        starter = list(STARTERS.values())[number % len(STARTERS)]
        draft = drafts.start(member, uuid4(), starter)
        drafts.save_step(draft, "who", {"name": f"Quester {number}"}, drafts.Stamp(0, "", 0))
        quester = building.finish(draft, sender())
        for slot, idea in enumerate(starter.moves, start=1):
            move = idea.laid_over(None, campaign.options)
            moves.approve(quester, slot, move, sender(), description="", version=1)
    return campaign, members


def open_room(players: int) -> tuple[Room, list[Member]]:
    """A mission's, which draws more than the Stadium: it keeps health. The GM comes first."""
    campaign, members = gather(players)
    plan = planning.Plan("Load", frozenset(campaign.questers.all()))
    room = Room.objects.of(campaign.pk, planning.create(campaign, plan, uuid4()).pk)
    return room, [campaign.members.get(is_gm=True), *members]


def seat(players: int) -> Table:
    """Against four enemies that last."""
    campaign, members = gather(players)
    party = campaign.questers.with_sheets()
    battle = setup.start(campaign, "Load", party, sender(), DICE, lives=limits.LIVES)
    table = Table(battle, campaign.members.get(is_gm=True), members)
    enemies = (replace(profile, hp=limits.HP) for profile in ENEMIES[4:8])
    table.send(commands.Join(tuple(commands.Entrant(e, "Enemies", limits.LIVES) for e in enemies)))
    for fighter in Onlooker(battle, None).state.fighters:
        table.send(commands.SetStanding(Way.BEST, fighter=fighter))
    table.send(commands.CallInitiative())
    table.send(commands.RollForAll())
    return table
