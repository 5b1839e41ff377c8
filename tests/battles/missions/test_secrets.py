"""The GM's notes reach no player, on any page of the site that a player can open."""

import re

from django.urls import reverse

from battles.missions.models import Mission
from tests.battles.missions.scenes import called, close_form, commented, plan_form, recapped
from tests.cast import text

SECRET = "Zanzibar7731"
STARTS = ("home:campaign", "missions:feed", "missions:journal", "missions:results")


def everything_seen_by(person, campaign):
    """Every page that links and polls lead to, by its address."""
    pages, to_visit = {}, [reverse(route, args=[campaign.pk]) for route in STARTS]
    while to_visit:
        if (url := to_visit.pop()) not in pages:
            pages[url] = person.client.get(url, follow=True).content.decode(errors="replace")
            to_visit += re.findall(r'(?:<a [^>]*href|hx-get)="(/[^"#?]*)', pages[url])
    return pages


def test_secret_notes_are_on_no_players_page_before_or_after_the_mission(cast):
    form = plan_form(party=cast.quester.pk, briefing="Go.", secret_notes=f"It was {SECRET}.")
    cast.gm.post("missions:plan", cast.campaign.pk, **form)
    mission = Mission.objects.get()
    cast.gm.post("missions:edit", mission.pk, **form, starts_at="2030-01-01T19:00", version=1)
    commented(cast, recapped(cast, mission))
    called(cast)

    def check():
        assert SECRET in text(cast.gm.get("missions:mission", mission.pk))
        for player in (cast.owner, cast.fellow):
            pages = everything_seen_by(player, cast.campaign)
            assert mission.get_absolute_url() in pages
            assert [url for url, page in pages.items() if SECRET in page] == []
            assert SECRET not in text(player.get("missions:edit", mission.pk))

    check()
    cast.gm.post("missions:close", mission.pk, **close_form(mission))
    assert Mission.objects.get().is_closed
    check()
