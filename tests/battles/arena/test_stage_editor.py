from uuid import uuid4

from battles.arena.engine.squares import square
from battles.arena.engine.stage import STANDARD
from battles.arena.forms.stages import as_text
from tests.battles.arena.matches import Match
from tests.cast import text

GRID = as_text(STANDARD)
WITH_A_LEDGE = "....=" + GRID[5:]


def save(cast, grid, **more):
    data = {"name": "Mine", "grid": grid, "version": 0, **more}
    return text(cast.gm.post("arena:new_stage", cast.campaign.pk, **data))


def test_a_copy_is_saved_once_and_a_match_keeps_its_own_copy(cast):
    key = uuid4()
    save(cast, WITH_A_LEDGE, key=key)
    save(cast, WITH_A_LEDGE, key=key)
    design, match = cast.campaign.stages.get(), Match(cast, start=False)
    cast.gm.post("arena:options", match.pk, stage=design.pk, rounds=12, minutes=0, jets="fixed")
    cast.gm.post("arena:delete_stage", cast.campaign.pk, design.pk)
    assert match.state.stage.ground == STANDARD.ground | {square("A5")}


def test_an_unplayable_stage_is_refused_with_the_reason_and_kept_on_the_page(cast):
    page = save(cast, WITH_A_LEDGE.replace("R", "."))
    assert "2 to 8 respawn platforms" in page
    assert "A5: Platform" in page
    assert "12 lines of 15" in save(cast, "nonsense")
    assert not cast.campaign.stages.exists()


def test_a_stale_edit_does_not_overwrite(cast):
    save(cast, GRID)
    design = cast.campaign.stages.get()
    cast.gm.post("arena:stage", design.pk, name="First", grid=GRID, version=1)
    late = cast.gm.post("arena:stage", design.pk, name="Second", grid=GRID, version=1)
    assert "Someone changed this stage" in text(late)
    assert str(cast.campaign.stages.get()) == "First"


def test_an_edited_stage_is_listed_once_and_saving_the_options_takes_the_edit(cast):
    save(cast, GRID)
    design, match = cast.campaign.stages.get(), Match(cast, start=False)
    options = {"stage": design.pk, "rounds": 12, "minutes": 0, "jets": "fixed"}
    cast.gm.post("arena:options", match.pk, **options)
    cast.gm.post("arena:stage", design.pk, name="Mine", grid=WITH_A_LEDGE, version=1)
    page = text(cast.gm.get("arena:options", match.pk))
    assert page.count(">Mine</option>") == 1
    assert f'value="{design.pk}" selected' in page
    assert "Mine has been edited since" in page
    assert square("A5") not in match.state.stage.ground
    cast.gm.post("arena:options", match.pk, **options)
    assert square("A5") in match.state.stage.ground

    design.delete()
    assert "selected>Mine</option>" in text(cast.gm.get("arena:options", match.pk))


def test_two_stages_never_share_a_name(cast):
    save(cast, GRID, name="Copy of E8M1")
    assert "already a stage called copy of e8m1" in save(cast, GRID, name="copy of e8m1")
    assert 'value="Copy of E8M1 2"' in text(cast.gm.get("arena:new_stage", cast.campaign.pk))
    design = cast.campaign.stages.get()
    renamed = cast.gm.post("arena:stage", design.pk, name="E8M1", grid=GRID, version=1)
    assert "already a stage called E8M1" in text(renamed)
