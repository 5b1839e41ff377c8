"""A real server, killed outright in the middle of play, again and again."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from threading import Semaphore
from uuid import uuid4

import httpx
import pytest
from django.db.models import Sum
from django.urls import reverse

from characters.models import LedgerRow
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.factories import fresh
from tests.hosting.sites import resume_battles, ssq
from tests.shop.shopper import friend, grant

pytestmark = pytest.mark.slow

KILLS = 12
MOST_ACTIONS = 2_000  # for each player


class Player:
    """Sends one action after another. One that gets no answer is sent again after the restart."""

    def __init__(self, person, actions, count_stored):
        self.person, self.count_stored = person, count_stored
        self.actions = ((url, data | {"key": str(uuid4())}) for url, data in actions)
        self.next, self.acknowledged = next(self.actions), 0

    def send(self, browser):
        url, data = self.next
        response = browser.post(url, data=data, headers={"HX-Request": "true"})
        assert response.status_code == 302 or "Battle-Next-Key" in response.headers, response.text
        self.next, self.acknowledged = next(self.actions), self.acknowledged + 1

    def play(self, browser, answers):
        with browser:
            try:
                while self.acknowledged < MOST_ACTIONS:
                    self.send(browser)
                    answers.release()
            except httpx.TransportError:
                return


def gather(cast):
    vega, shell = friend(cast), grant(cast, "Green Shell")
    grant(cast, coins=MOST_ACTIONS)
    siege = Table(
        cast, fighter("Goomba", "Enemies", enemy=True, hp=9999), party=[vega], first="Vega"
    )
    duel = Table(cast)
    goomba, begun = siege["Goomba"].id, duel.battle.version + 2  # a pause and a resume
    throw = {"using": f"item:{shell.pk}", "targets": duel["Goomba"].id}
    throw |= {"fighter": duel["Brick"].id, "turn": duel.state.turn.id}

    def throws_and_undos():
        for number in count(begun + 1, 2):
            yield reverse("battles:do", args=[duel.battle.pk, "act"]), throw
            yield reverse("battles:undo", args=[duel.battle.pk]), {"number": number}

    def again(route, *args, **data):
        return ((reverse(route, args=args), data) for _ in count())

    return [
        Player(
            cast.gm,
            again("battles:do", siege.battle.pk, "hurt", fighter=goomba, amount=1),
            lambda: siege["Goomba"].damage,
        ),
        Player(
            cast.fellow,
            again("battles:say", siege.battle.pk, text="Still here?"),
            siege.battle.entries.filter(author="Fellow").count,
        ),
        Player(
            cast.owner,
            again("shop:give", cast.quester.pk, receiver=vega.pk, coins=1, count=1),
            vega.rows.filter(cause="gift").count,
        ),
        Player(cast.gm, throws_and_undos(), lambda: fresh(duel.battle).version - begun),
    ]


def test_every_acknowledged_action_survives_and_none_is_half_done(cast, site, tmp_path):
    players, random = gather(cast), Random(7)
    ssq("backup", tmp_path / "start.zip")
    with site.here():
        ssq("restore", tmp_path / "start.zip")
        resume_battles()

    for _ in range(KILLS):
        answers = Semaphore(0)
        with ThreadPoolExecutor(len(players)) as pool, site.serving() as server:
            playing = [pool.submit(p.play, server.browser(p.person), answers) for p in players]
            assert all(answers.acquire(timeout=60) for _ in range(random.randint(5, 40)))
        for each in playing:
            each.result()
        with site.here():
            for player in players:
                assert player.count_stored() - player.acknowledged in (0, 1)
            assert not LedgerRow.objects.filter(cause="gift").aggregate(sum=Sum("coins"))["sum"]
            assert "Everything adds up" in ssq("verify")

    with site.serving() as server:
        for player in players:
            with server.browser(player.person) as browser:
                player.send(browser)
    with site.here():
        assert [p.count_stored() for p in players] == [p.acknowledged for p in players]
        assert min(player.acknowledged for player in players) > 1
    assert site.run("verify").returncode == 0
