"""A page shows a bounded share of a run-sheet, and links to the rest."""

import pytest

from battles.missions import run_sheets
from battles.missions.models import Part
from ssq_site.mission_files import limits as file_limits
from tests.battles.rooms.night import Night
from tests.cast import text

ROUTES = ["missions:run_sheet", "missions:scenes_in_play", "missions:notes"]


@pytest.fixture
def night(cast):
    return Night(cast)


@pytest.fixture
def notes(night):
    """Three scenes, with two notes each."""
    scenes = [night.scene(title) for title in ("Gate", "Hall", "Roof")]
    return [night.part(s, "notes", text=f"**{s} {n}** {'x' * 160}") for s in scenes for n in (1, 2)]


@pytest.mark.parametrize("route", ROUTES)
def test_scenes_past_the_part_limit_are_linked(cast, night, notes, route, monkeypatch):
    assert text(cast.gm.get(route, night.mission.pk)).count("<strong>") == 6
    monkeypatch.setattr(run_sheets, "MAX_PAGE_PARTS", 4)
    roof_id = notes[-1].scene_id
    page = text(cast.gm.get(route, night.mission.pk))
    assert ("Hall 2" in page, "Roof 1" in page) == (True, False)
    assert f'?scene={roof_id}#scene-{roof_id}">Show its 2 parts' in page
    page = text(cast.gm.get(route, night.mission.pk, scene=roof_id))
    assert ("Hall 2" in page, "Roof 1" in page) == (False, True)


@pytest.mark.parametrize("route", ROUTES)
def test_texts_past_the_step_limit_are_linked(cast, night, notes, route, monkeypatch):
    monkeypatch.setattr(run_sheets, "MAX_PAGE_STEPS", 100)
    Part.objects.filter(pk=notes[0].pk).update(text="*a* " * 50)
    page = text(cast.gm.get(route, night.mission.pk))
    assert (page.count("<em>a</em>"), page.count("Show the full text")) == (50, 5)
    assert f"?part={notes[3].pk}#part-{notes[3].pk}" in page
    page = text(cast.gm.get(route, night.mission.pk, part=notes[3].pk))
    assert "<strong>Hall 2</strong>" in page


def test_moving_a_part_returns_to_the_same_page(cast, night, notes):
    path = f"/missions/{night.mission.pk}/scenes/"
    query = f"?scene={notes[-1].scene_id}"
    action = f"{path}parts/{notes[-1].pk}/arrange/{query}"
    assert f'action="{action}"' in text(cast.gm.client.get(path + query))
    assert cast.gm.client.post(action, {"place": 1}).url == path + query


def test_scenes_too_large_for_a_file_are_refused_unloaded(cast, night, notes, monkeypatch):
    monkeypatch.setattr(file_limits, "TEXT_BYTES", 50)
    response = cast.gm.client.get(cast.gm.get("mission_files:export", night.mission.pk).url)
    assert "cannot be shared: its scenes hold over" in text(cast.gm.client.get(response.url))
