from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.template import Context, Template

from battles.missions.models import Mission
from characters.rules.health import Mode
from tests.battles.missions.scenes import close_form, news, plan_form, planned, recapped
from tests.cast import text
from tests.factories import AWKWARD_NAMES, QuesterFactory, fresh


def plan(cast, **changes):
    return cast.gm.post("missions:plan", cast.campaign.pk, follow=True, **plan_form(**changes))


def edit(cast, mission, **changes):
    return cast.gm.post("missions:edit", mission.pk, **plan_form(**changes))


def test_the_gm_plans_a_mission_and_the_players_read_its_briefing(cast):
    plan(cast, briefing="Bring **rope**.", party=cast.quester.pk, mode="percent")

    mission = Mission.objects.get()
    assert (mission.mode, list(mission.party.all())) == (Mode.PERCENT, [cast.quester])
    page = text(cast.fellow.get("missions:mission", mission.pk))
    assert "Bring <strong>rope</strong>." in page
    assert "battles use Health %" in page
    assert news(cast)[0] == "New mission: Hall of Mirrors."


def test_sending_the_plan_twice_makes_one_mission(cast):
    key = uuid4()
    plan(cast, key=key)
    plan(cast, key=key)
    assert Mission.objects.count() == len(news(cast)) == 1


@pytest.mark.parametrize(
    ("typed", "zone", "utc"),
    [
        ("2030-07-01T19:00", "America/New_York", "2030-07-01T23:00"),
        ("2030-01-01T19:00", "America/New_York", "2030-01-02T00:00"),
        ("2030-01-01T19:00", "Asia/Kolkata", "2030-01-01T13:30"),
        ("2030-11-03T01:30", "America/New_York", "2030-11-03T05:30"),  # the first of the two
    ],
)
def test_the_date_is_typed_in_the_gms_zone_and_comes_back_as_typed(cast, typed, zone, utc):
    page = plan(cast, starts_at=typed, zone=zone)

    assert f'<time datetime="{utc}:00+00:00">' in text(page)
    form = text(cast.gm.get("missions:edit", Mission.objects.get().pk))
    assert f'value="{typed}"' in form
    assert f'value="{zone}" selected' in form


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"starts_at": "2030-03-10T02:30", "zone": "America/New_York"}, "skip that time"),
        ({"starts_at": "0001-01-01T00:00"}, "a year from 2000 to 2199"),
        ({"starts_at": "soon"}, "Enter a date and a time"),
        ({"zone": "Hyrule/Castle"}, "not one of the available choices"),
        ({"secret_notes": "x" * 50_001}, "Keep this to 50000 characters"),
    ],
)
def test_a_bad_plan_is_explained_and_keeps_what_was_typed(cast, changes, message):
    page = text(plan(cast, briefing="My long briefing", **changes))
    assert message in page
    assert "My long briefing" in page
    assert not Mission.objects.exists()


def test_drafts_and_strangers_cannot_go(cast):
    for quester in (cast.draft, QuesterFactory()):
        assert "no longer on offer" in text(plan(cast, party=quester.pk))


def test_a_stale_edit_overwrites_nothing_until_it_is_sent_again(cast):
    mission = planned(cast)
    edit(cast, mission, briefing="First tab", version=1)

    page = edit(cast, mission, briefing="Second tab", version=1)
    assert "Someone changed this" in text(page)
    assert "Second tab" in text(page)
    assert fresh(mission).briefing == "First tab"

    edit(cast, mission, briefing="Second tab", version=page.context["form"]["version"].value())
    assert fresh(mission).briefing == "Second tab"


def test_a_new_date_sent_twice_is_announced_once(cast):
    mission = planned(cast)
    for _ in range(2):
        assert edit(cast, mission, starts_at="2030-01-01T19:00", version=1).status_code == 302
    assert news(cast).count("Hall of Mirrors has a new date.") == 1


def test_a_closed_mission_can_be_reworded_but_keeps_its_party(cast):
    mission = planned(cast)
    cast.gm.post("missions:close", mission.pk, **close_form(mission))
    edit(cast, mission, name="Renamed", party=[], mode="percent", version=2)

    mission = fresh(mission)
    assert (mission.name, mission.mode, mission.party.count()) == ("Renamed", Mode.HP, 1)


def test_calling_off_twice_keeps_the_recaps_and_leaves_no_dead_link(cast):
    mission = planned(cast)
    recap = recapped(cast, mission)
    for _ in range(2):
        assert cast.gm.post("missions:call_off", cast.campaign.pk, mission.pk).status_code == 302

    assert fresh(recap).mission is None
    assert news(cast).count("Hall of Mirrors was called off.") == 1
    assert mission.get_absolute_url() not in text(cast.gm.get("missions:feed", cast.campaign.pk))


def test_a_paid_mission_cannot_be_called_off(cast):
    mission = planned(cast)
    cast.gm.post("missions:close", mission.pk, **close_form(mission))
    page = cast.gm.post("missions:call_off", cast.campaign.pk, mission.pk, follow=True)
    assert "stays in the record" in text(page)
    assert fresh(mission).is_closed


def test_the_next_mission_is_the_open_one_with_the_earliest_date(cast):
    planned(cast, name="Someday")
    for name, year in [("Later", 2032), ("Sooner", 2031), ("Done", 2030)]:
        mission = planned(cast, name=name, starts_at=datetime(year, 1, 1, tzinfo=UTC))
    cast.gm.post("missions:close", mission.pk, **close_form(mission))

    tag = Template("{% load missions %}{% next_mission member %}")
    assert ">Sooner</a>" in tag.render(Context({"member": cast.owner.member}))


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_stay_text(cast, name):
    pages = [plan(cast, name=name)]
    pages += [cast.gm.get(f"missions:{page}", cast.campaign.pk) for page in ("missions", "feed")]
    for page in pages:
        assert name in text(page)
        assert b"<b>x</b>" not in page.content


def test_the_preview_shows_markdown_without_saving_it(cast):
    page = cast.gm.post("missions:preview", cast.campaign.pk, "briefing", briefing="*Run*")
    assert "<em>Run</em>" in text(page)
    assert not Mission.objects.exists()
