"""Links in an imported campaign's text lead to the imported rows."""

import re

import pytest
from django.urls import get_resolver

from characters.models import Portrait, Quester
from ssq_site.transfer import verify
from ssq_site.transfer.links import MODEL_LABELS, LinkRewriter, SiteOrigins
from tests.battles.missions.scenes import planned
from tests.shop.shopper import change
from tests.transfer.files import altered, exported, imported

OLD, NEW = "https://old.example", "https://new.example"
NEW_IDS = {1: 71, 2: 72}
REWRITER = LinkRewriter(
    lambda model, old_id: {"abc": "xyz"}.get(old_id) if model is Portrait else NEW_IDS.get(old_id),
    SiteOrigins([OLD], NEW),
)


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        ("[Brick](/questers/1/), /questers/2/.", "[Brick](/questers/71/), /questers/72/."),
        ("See /questers/1.", "See /questers/71/."),
        ("/questers/1/moves/2/", "/questers/71/moves/2/"),
        ("/rooms/1/posts/2/#post-2", "/rooms/71/posts/2/#post-2"),
        ("/recaps/1/?part=2#comment-2", "/recaps/71/?part=2#comment-72"),
        ("/campaigns/1/shop/?quester=2&page=2", "/campaigns/71/shop/?quester=72&page=2"),
        ("/battle-stages/1/ /stages/2/", "/battle-stages/71/ /stages/72/"),
        (Portrait.url("abc"), Portrait.url("xyz")),
        (f"{OLD}/missions/1/ <{NEW}/missions/2/>", f"{NEW}/missions/71/ <{NEW}/missions/72/>"),
        (f"/questers/9/ {NEW}/questers/9/", f"/questers/0/ {NEW}/questers/0/"),
    ],
)
def test_a_link_to_the_campaign_is_rewritten(original, expected):
    assert REWRITER.rewrite_text(original) == expected


@pytest.mark.parametrize(
    "original",
    [
        "https://wiki.example/questers/1/",
        "https://wiki.example/games/questers/1/",
        "wiki.example/questers/1/",
        f"{OLD}/questers/9/",
        "/watch/a-token/ /r 2d6/2 and/or 1/2/2026",
    ],
)
def test_other_text_is_unchanged(original):
    assert REWRITER.rewrite_text(original) == original


def test_every_id_in_a_route_has_a_model():
    def list_routes(patterns):
        for pattern in patterns:
            yield str(pattern.pattern)
            yield from list_routes(getattr(pattern, "url_patterns", ()))

    names = set(re.findall(r"<id:(\w+)_id>", " ".join(list_routes(get_resolver().url_patterns))))
    assert names - MODEL_LABELS.keys() == {"import", "upload", "user"}  # not in a campaign file


def test_an_import_rewrites_links_in_text_and_in_stored_json(cast):
    url = cast.quester.get_absolute_url()
    planned(cast, briefing=f"[Brick]({url}), or {OLD}{url}")
    change(cast, "Fan", {"description": f"Made by {url}"})

    def move_to_old_site(parts):
        assert parts["manifest"]["origins"] == ["http://testserver"]
        parts["manifest"]["origins"] = [OLD]

    campaign = imported(cast.outsider, altered(exported(cast), move_to_old_site))

    new_url = Quester.objects.get(campaign=campaign).get_absolute_url()
    assert new_url != url
    assert campaign.missions.get().briefing == f"[Brick]({new_url}), or http://testserver{new_url}"
    assert campaign.gear.get(origin="Fan").design.description == f"Made by {new_url}"
    assert list(verify.faults()) == []
