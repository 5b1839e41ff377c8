"""A campaign of any age. One of each thing is played, and the years are copies of it."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle, islice
from random import Random
from typing import Any
from uuid import uuid4

from django.db import transaction

from battles.live import chat
from battles.live.onlookers import Onlooker
from battles.log.models import Battle, Entry
from battles.missions.models import Mission
from battles.missions.services import closing, journal, planning
from battles.rooms.models import Room
from battles.rooms.services.giving import Reward
from battles.ticks import setup
from battles.ticks.engine import commands
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.engine.fighters import Way
from characters import formats
from characters.models import Gear, LedgerRow, Quester
from characters.rules.catalogue import WARES
from characters.rules.sheet import Growth
from shop.models import Listing, Sale
from ssq_site.campaigns.models import Campaign, Member, News
from ssq_site.core.tokens import new_token

from . import long_room, tables

PARTY = 6
Cause = LedgerRow.Cause


@dataclass(frozen=True)
class Size:
    questers: int
    rows: int  # in each Quester's ledger
    battles: int
    wares: int
    posts: int

    @property
    def missions(self) -> int:
        return self.battles // 3


USUAL = Size(questers=6, rows=100, battles=15, wares=len(WARES), posts=5_000)
OLD = Size(questers=30, rows=2_000, battles=300, wares=5_000, posts=200_000)


@transaction.atomic
def build(size: Size = OLD) -> Campaign:
    """Its last mission is open, with a battle under way."""
    campaign, players = tables.gather(size.questers)
    gm, questers = campaign.members.get(is_gm=True), list(campaign.questers.all())
    _stock(campaign, size.wares)
    fought = _fight(gm, questers[:PARTY], None, to_the_end=True)
    # An eighth of the talk is in the Stadium, an eighth in the open mission.
    _talk(Room.objects.of(campaign.pk, None), [gm, *players], size.posts // 8)
    for number in range(size.missions):
        seats = [(number + seat) % size.questers for seat in range(PARTY)]
        mission = plan(campaign, f"Mission {number + 1}", [questers[seat] for seat in seats])
        members = [gm, *(players[seat] for seat in seats)]
        _talk(
            Room.objects.of(campaign.pk, mission.pk), members, size.posts * 3 // 4 // size.missions
        )
        for _ in range(3):
            _copy(fought, mission)
        closing.close(
            mission, {questers[s].pk: Reward(Fraction(2), 50) for s in seats}, tables.sender()
        )
        text = "The party went in under the fence. " * 200
        journal.write(campaign, tables.sender(), mission=mission, title=mission.name, text=text)
    mission = plan(campaign, "Tonight", questers[:PARTY])
    _talk(Room.objects.of(campaign.pk, mission.pk), [gm, *players[:PARTY]], size.posts // 8)
    items = list(campaign.gear.filter(design_data__data__kind="item"))
    for quester in questers:
        _fill_ledger(quester, items, size.rows)
    News.objects.bulk_create(News(campaign=campaign, text="Loot!") for _ in range(size.rows))
    _fight(gm, questers[:PARTY], mission, to_the_end=False)
    return campaign


def _stock(campaign: Campaign, count: int) -> None:
    wares = list(islice(cycle(WARES), count - len(WARES)))
    designs = (ware.design.named(f"{ware.design.name} {n}") for n, ware in enumerate(wares))
    gear = Gear.objects.bulk_create(
        Gear(campaign=campaign, design_data=formats.DESIGN.pack(design)) for design in designs
    )
    Listing.objects.bulk_create(
        Listing(gear=piece, coins=ware.coins) for piece, ware in zip(gear, wares, strict=True)
    )


def plan(campaign: Campaign, name: str, party: list[Quester]) -> Mission:
    return planning.create(campaign, planning.Plan(name, frozenset(party)), uuid4())


def _talk(room: Room, members: list[Member], count: int) -> None:
    talk = long_room.play(room, members)
    long_room.repeat(room, talk, max(0, count - room.posts.count()))


def _fight(
    gm: Member, party: list[Quester], mission: Mission | None, *, to_the_end: bool
) -> Battle:
    sheets = Quester.objects.with_sheets().filter(pk__in=[quester.pk for quester in party])
    battle = setup.start(
        gm.campaign, "Ambush", sheets, tables.sender(), tables.DICE, mission=mission
    )
    table = tables.Table(battle, gm, [])
    table.send(commands.Join(tuple(commands.Entrant(e, "Enemies", 1) for e in ENEMIES[4:8])))
    for fighter in Onlooker(battle, None).state.fighters:
        table.send(commands.SetStanding(Way.BEST, fighter=fighter))
    table.send(commands.CallInitiative())
    table.send(commands.RollForAll())
    while to_the_end and not battle.result:
        onlooker = Onlooker(battle, gm)
        chat.type_in(onlooker, "/use normal", tables.sender(), tables.DICE, state_version=None)
        battle.refresh_from_db()
    return battle


def _copy(battle: Battle, mission: Mission) -> None:
    entries, twin = list(battle.entries.all()), copy(battle)
    twin.pk, twin.key, twin.spectator_token, twin.mission = None, uuid4(), new_token(), mission
    twin.save()
    for entry in entries:
        entry.pk, entry.battle, entry.key = None, twin, uuid4()
    Entry.objects.bulk_create(entries)


def _fill_ledger(quester: Quester, items: list[Gear], count: int) -> None:
    changes = islice(_changes(items, Random(quester.pk)), max(0, count - quester.rows.count()))
    rows = LedgerRow.objects.bulk_create(
        LedgerRow(quester=quester, text="Years ago.", key=uuid4(), author="GM", **change)
        for change in changes
    )
    Sale.objects.bulk_create(Sale(row=r, from_stock=1) for r in rows if r.cause == Cause.PURCHASE)


def _changes(items: list[Gear], dice: Random) -> Iterator[dict[str, Any]]:
    """Twenty rows at a time: pay, growth, and nine items, of which a few are never used."""
    while True:
        yield {"cause": Cause.REWARD, "coins": 100, "exp_halves": 4}
        growth = formats.GROWTH.pack(Growth(hp=1))
        yield {"cause": Cause.ADVANCE, "exp_halves": -2, "growth_data": growth}
        for gear in dice.choices(items, k=9):
            yield {"cause": Cause.PURCHASE, "coins": -10, "gear": gear, "uses": 1}
            if dice.random() > 0.02:
                yield {"cause": Cause.SNACK, "gear": gear, "uses": -1}
