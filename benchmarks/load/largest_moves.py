"""The largest moves within the limits, and one stored past them, in a full battle."""

import asyncio
from urllib.parse import urlencode
from uuid import uuid4

from django.urls import reverse
from msgspec.structs import replace

from battles.live.onlookers import Onlooker
from battles.log import history
from battles.log.models import Battle
from battles.ticks import setup
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Profile
from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.effects import Condition, Effect, When, Whom
from characters.rules.moves import Move
from characters.rules.outcome_limit import count_outcomes

from . import tables
from .server import Connection
from .worst_case import Timings, measure_worst_case

USE_COUNT = history.PAGE  # so that the page has nothing but these to show
MORE_HITS = Effect("hit_again", limits.EXTRA_HITS, When.WITH_ATTACK)
SPLASH = Effect("splash", 1, When.ON_HIT, Whom.TARGET)
BURN = Effect("self_damage", 1, When.TURN_START)
CONDITIONS = tuple(
    Effect(
        "give_condition",
        0,
        When.ON_HIT,
        Whom.TARGET,
        condition=Condition(name, effects=(BURN,) * 4),
    )
    for name in ("Burning", "Bleeding", "Poisoned")
)
CASES = {
    "Most hits": (MORE_HITS,),
    "Most conditions": CONDITIONS,
    "Stored past the limit": (MORE_HITS, *(SPLASH,) * (limits.EFFECTS - 1)),
}


def run() -> None:
    for title, effects in CASES.items():
        name = "Meteor".ljust(limits.NAME, "!")
        attack = Attack(name, Ability.MELEE, 1, Bonus(), 1, 0, traits=(Trait.SEVERAL_TARGETS,))
        table = _seat_full_battle(Move(attack, effects))
        title += f" ({count_outcomes(attack, effects):,} outcomes)"
        cookie = tables.session_cookie(table.gm)
        with measure_worst_case(title) as timings, asyncio.Runner() as runner:
            for _ in range(USE_COUNT):
                runner.run(_time_requests(timings, cookie, *_prepare_attack(table, name)))
            table.battle.refresh_from_db()
            runner.run(_time_whole_log(timings, cookie, table.battle))
            runner.run(_time_undo(timings, cookie, table.battle))


def _seat_full_battle(move: Move) -> tables.Table:
    """Every pool is about `limits.POOL` dice, and no two foes share their odds."""
    campaign, _ = tables.gather(players=0)
    battle = setup.start(campaign, "Load", [], tables.sender(), tables.DICE)
    table = tables.Table(battle, campaign.members.get(is_gm=True), [])
    boss = Profile("Boss", limits.HP, {Ability.MELEE: limits.POOL}, moves=(move,), is_enemy=True)
    foes = (
        replace(
            boss,
            name=f"Foe {number}".ljust(limits.NAME, "!"),
            hp=limits.HP - number,
            levels={Ability.DEFENSE: limits.POOL - number},
            moves=(),
        )
        for number in range(1, limits.FIGHTERS)
    )
    entrants = [commands.Entrant(foe, "Foes", limits.LIVES) for foe in foes]
    table.send(commands.Join((commands.Entrant(boss, "Boss", limits.LIVES), *entrants)))
    table.send(commands.CallInitiative())
    boss_id, *foe_ids = Onlooker(table.battle, None).state.fighters
    for fighter in foe_ids:
        table.send(commands.Override(tick=USE_COUNT + 1, fighter=fighter))
    table.send(commands.Override(tick=0, fighter=boss_id))
    return table


def _prepare_attack(table: tables.Table, move_name: str) -> tuple[str, int, str]:
    """Return the battle's address, its version, and the form that attacks every foe."""
    table.battle.refresh_from_db()
    state = Onlooker(table.battle, None).state
    form = {
        "using": f"move:{move_name}",
        "fighter": state.turn.fighter,
        "turn": state.turn.id,
        "also": [foe.id for foe in state.opponents_of(state.active)],
        "key": uuid4(),
    }
    return table.battle.get_absolute_url(), table.battle.version, urlencode(form, doseq=True)


async def _time_requests(timings: Timings, cookie: str, url: str, version: int, form: str) -> None:
    async with Connection(timings.server.port, cookie) as connection:
        headers = await timings.time_request("command", connection, f"{url}do/act/", form)
        assert "battle-next-key" in headers, connection.text()
        await timings.time_request("poll", connection, f"{url}poll/?version={version}")
        await timings.time_request("page", connection, url)
        assert 'class="odds' in connection.text()
        await timings.time_request("replay", connection, f"{url}replay/?at={version + 1}")


async def _time_whole_log(timings: Timings, cookie: str, battle: Battle) -> None:
    async with Connection(timings.server.port, cookie) as connection:
        for route in ("results", "download"):
            path = reverse(f"battles:{route}", args=[battle.pk])
            await timings.time_request(route, connection, path)


async def _time_undo(timings: Timings, cookie: str, battle: Battle) -> None:
    url, form = battle.get_absolute_url(), urlencode({"number": battle.version, "key": uuid4()})
    async with Connection(timings.server.port, cookie) as connection:
        headers = await timings.time_request("undo", connection, f"{url}undo/", form)
        assert "battle-next-key" in headers, connection.text()
