"""How a "nothing changed" poll compares with a bare Django view."""

import asyncio
import time
from statistics import median

from . import tables
from .server import Connection, serving

ROUNDS, SECONDS, CONNECTIONS = 3, 2, 16


def run() -> None:
    table = tables.seat(players=4)
    battle, cookie = table.battle, tables.session_cookie(table.players[0])
    kinds = {
        "bare view": ("/bare", ""),
        "signed-in poll": (f"{battle.get_absolute_url()}poll/?version={battle.version}", cookie),
        "spectator's poll": (f"{battle.spectator_url}poll/?version={battle.version}", ""),
    }
    with serving() as server:
        rounds = [
            {kind: asyncio.run(_rate(server.port, *sent)) for kind, sent in kinds.items()}
            for _ in range(ROUNDS)
        ]
    rates = {kind: median(each[kind] for each in rounds) for kind in kinds}
    for kind, rate in rates.items():
        print(f"{kind}: {rate:,.0f} a second, {rate / rates['bare view']:.0%} of bare")


async def _rate(port: int, path: str, cookie: str) -> float:
    async def hammer() -> int:
        async with Connection(port, cookie) as connection:
            ticket = (await connection.request(path))[1].get("battle-ticket")
            address, answered = f"{path}&ticket={ticket}" if ticket else path, 0
            while time.monotonic() < end:
                assert (await connection.request(address))[0] == 204
                answered += 1
            return answered

    end = time.monotonic() + SECONDS
    return sum(await asyncio.gather(*(hammer() for _ in range(CONNECTIONS)))) / SECONDS
