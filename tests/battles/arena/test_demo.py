from battles.live.onlookers import Onlooker
from battles.log import history
from ssq_site.hosting.demo import party
from tests.cast import text


def test_the_demo_has_a_match_under_way_to_watch_or_play(cast, settings):
    settings.DEMO = True
    visitor = cast.spectator
    assert "Watch the arena" in text(visitor.get("hosting:demo"))
    page = visitor.client.post("/demo/?arena", {"role": "player"}, follow=True)
    assert "Your turn: Brick Tamarind" in text(page)
    battle = page.context["battle"]
    state = Onlooker(battle, None).state
    assert (state.round, state.active.player_name) == (3, party.PLAYERS[0])
    assert history.replayed(battle) == state
