"""What each page and action costs in an old campaign, against a usual one. In CPU time."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from typing import Any
from uuid import uuid4

import httpx
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from battles.rooms.models import Room
from characters.models import LedgerRow
from ssq_site.campaigns.models import Campaign

from . import old_campaign, server, tables

SAMPLES, AIM = 7, 2
# Files that hold the whole campaign, or its whole catalogue.
WHOLE = {"transfer:export", "shop:export"}
SHEET = "Name: Pip\nItems: Mushroom, Green Shell\nBadges: Power Plus"


class Seat:
    """Someone at the open mission of a campaign, and what they can do there."""

    def __init__(self, campaign: Campaign, *, is_gm: bool) -> None:
        self.campaign, self.mission = campaign, campaign.missions.planned()[0]
        self.quester = self.mission.party.earliest("pk")
        member = campaign.members.get(**{"is_gm": True} if is_gm else {"user": self.quester.owner})
        self.client, self.cookie = tables.signed_in(member), tables.session_cookie(member)
        self.mushroom = campaign.gear.get(origin="Mushroom")
        self.ids: dict[str, Any] = {
            "campaign_id": campaign.pk,
            "quester_id": self.quester.pk,
            "mission_id": self.mission.pk,
            "room_id": Room.objects.of(campaign.pk, self.mission.pk).pk,
            "battle_id": self.mission.battles.get().pk,
            "recap_id": campaign.recaps.latest("pk").pk,
            "row_id": self.quester.rows.filter(cause=LedgerRow.Cause.REWARD).earliest("pk").pk,
            "gear_id": self.mushroom.pk,
            "slot": 1,
            "kind": "item",
        }

    def url(self, route: str) -> str:
        return reverse(route, kwargs={name: self.ids[name] for name in ROUTES[route]})

    def pages(self) -> dict[str, str]:
        """Every page that these ids reach, and a few with more in the address."""
        reached = [name for name, needs in ROUTES.items() if needs and needs <= self.ids.keys()]
        return {name: self.url(name) for name in ["home:front", *reached] if name not in WHOLE} | {
            "a search of the shop": self.url("shop:counter") + "?q=heal&buyable=on",
            "a search of the room": self.url("rooms:posts") + "?q=door",
            "the end of a history": self.url("characters:history") + "?page=999",
        }

    def actions(self) -> dict[str, Callable[[], Any]]:
        party = [quester.pk for quester in self.mission.party.all()]
        loot = {"questers": party, "gear": self.mushroom.pk, "count": 1, "coins": 50}
        sent: dict[str, dict[str, Any]] = {
            "rooms:say": {"text": "q5 I jump"},
            "battles:say": {"text": "q5 I duck"},
            "rooms:give": loot,
            "shop:loot": loot,
            "shop:buy": {"price": self.mushroom.listing.coins},
            "shop:buy_random_item": {"price": self.campaign.shop.random_item_coins},
            "shop:give": {"receiver": party[1], "coins": 1, "count": 1},
            "characters:adjust": {"hp": 1, "reason": "A blessing."},
            "characters:import": {"text": SHEET},
        }
        return {f"POST {name}": partial(self._post, name, data) for name, data in sent.items()} | {
            "POST shop:set_status": self._hide_and_show,
            "POST missions:close": self._plan_and_close,
        }

    def _post(self, route: str, data: dict[str, Any]) -> Any:
        return self.client.post(self.url(route), {"key": uuid4(), **data})

    def _hide_and_show(self) -> Any:
        self._post("shop:set_status", {"do": "hide"})
        return self._post("shop:set_status", {"do": "show"})

    def _plan_and_close(self) -> Any:
        party = list(self.mission.party.all())
        mission = old_campaign.plan(self.campaign, "An errand", party)
        pay = {"exp": 1, "coins": 5, "party": ",".join(str(quester.pk) for quester in party)}
        response = self.client.post(
            reverse("missions:close", args=[mission.pk]), {"key": uuid4(), **pay}
        )
        assert response.status_code != 200  # which would be the form again
        return response


def _routes(resolver: URLResolver, prefix: str, above: set[str]) -> Iterator[tuple[str, set[str]]]:
    for each in resolver.url_patterns:
        needs = above | set(each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from _routes(each, f"{each.namespace}:" if each.namespace else prefix, needs)
        else:
            yield f"{prefix}{each.name}", needs


ROUTES = dict(_routes(get_resolver(), "", set()))


def run() -> None:
    usual, old = old_campaign.build(old_campaign.USUAL), old_campaign.build(old_campaign.OLD)
    compare(usual, old)
    weigh_a_worker(old)


def compare(usual: Campaign, old: Campaign, only: str = "") -> None:
    found = []
    for role in ("GM", "player"):
        seats = [Seat(campaign, is_gm=role == "GM") for campaign in (usual, old)]
        early, late = (_requests(seat) for seat in seats)
        for name in early:
            if only in name and (line := _measure(early[name], late[name])):
                found.append((*line, f"{name} ({role})"))
    for ratio, words, name in sorted(found):
        print(f"{ratio:5.2f}× {words}  {name}")
    print(f"{sum(ratio <= AIM for ratio, *_ in found)} of {len(found)} are within {AIM}×.")


def _requests(seat: Seat) -> dict[str, Callable[[], Any]]:
    client: Client = seat.client
    return {name: partial(client.get, url) for name, url in seat.pages().items()} | seat.actions()


def _measure(*usual_and_old: Callable[[], Any]) -> tuple[float, str] | None:
    """None for what is not theirs to do. The first try warms the caches."""
    responses = [send() for send in usual_and_old]
    if responses[0].status_code in (403, 404, 405):
        return None
    assert responses[0].status_code == responses[1].status_code < 400
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(SAMPLES):  # taking turns, so that both meet the same noise
        for side, send in zip(times, usual_and_old, strict=True):
            start = time.process_time()
            send()
            side.append(time.process_time() - start)
    usual, old = (median(side) * 1000 for side in times)
    sizes = " → ".join(f"{len(response.getvalue()) / 1000:4.0f}" for response in responses)
    return old / usual, f"{usual:5.0f} → {old:5.0f} ms, {sizes} KB"


def weigh_a_worker(campaign: Campaign) -> None:
    """Each of the GM's pages, by four visitors at once, on a real server."""
    seat = Seat(campaign, is_gm=True)
    urls = [url for url in seat.pages().values() for _ in range(4)]
    with server.serving() as site, ThreadPoolExecutor(4) as visitors:
        address, headers = f"http://{server.HOST}:{site.port}", {"Cookie": seat.cookie}
        with httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False) as client:
            assert all(page.status_code < 500 for page in visitors.map(client.get, urls))
        print(f"The worker’s peak: {site.workers_peak_megabytes():.0f} MB")
