"""A Quester's figure: picking it, and keeping it wherever the Quester goes."""

import json
from uuid import uuid4

from characters.models import Quester
from characters.rules.starters import STARTERS
from characters.services import drafts, importing
from ssq_site.core import figures
from tests.battles.rooms.night import Night
from tests.cast import text
from tests.characters.tabs import Tab
from tests.factories import fresh

PICKED = "2345671"


def wearing(quester, figure):
    Quester.objects.filter(pk=quester.pk).update(figure=figure)
    return fresh(quester)


def exported(cast):
    return json.loads(cast.owner.get("characters:export_json", cast.quester.pk).content)


def test_each_starting_build_has_a_figure_of_its_own(cast):
    codes = {drafts.start(cast.owner.member, uuid4(), each).figure for each in STARTERS.values()}
    assert codes == {each.figure for each in STARTERS.values()}
    assert len(codes) == len(STARTERS)
    assert all(map(figures.is_code, codes))


def test_a_picked_part_is_saved_and_shown_on_the_sheet(cast):
    Tab(cast.owner, wearing(cast.quester, "0000000"), "who").type(figure_held="6")
    assert "/figures/red/0000600.svg" in text(cast.fellow.get("characters:sheet", cast.quester.pk))


def test_a_part_that_does_not_exist_is_refused_and_the_rest_is_saved(cast):
    tab = Tab(cast.owner, wearing(cast.quester, "1111111"), "who")
    assert "Select a valid choice" in text(tab.type(figure_head="9", figure_face="2"))
    assert fresh(cast.quester).figure == "1121111"


def test_a_form_with_no_parts_leaves_the_figure_alone(cast):
    tab = Tab(cast.owner, wearing(cast.quester, PICKED), "who")
    tab.fields = {name: v for name, v in tab.fields.items() if not name.startswith("figure_")}
    tab.type(bio="Older")
    assert (fresh(cast.quester).figure, fresh(cast.quester).bio) == (PICKED, "Older")


def test_a_quester_that_never_picked_keeps_its_looks_when_renamed(cast):
    tab = Tab(cast.owner, wearing(cast.quester, ""), "who")
    tab.type(bio="Still Brick")
    assert fresh(cast.quester).figure == ""
    tab.type(name="Mortar")
    assert fresh(cast.quester).figure == figures.code_of("Brick")


def test_shuffle_works_as_a_plain_post_and_keeps_what_was_typed(cast):
    tab = Tab(cast.owner, wearing(cast.quester, PICKED), "who")
    assert tab.type(htmx=False, shuffle="yes", name="Mortar").url.endswith("/build/who/")
    quester = fresh(cast.quester)
    assert figures.is_code(quester.figure)
    assert (quester.name, quester.figure != PICKED) == ("Mortar", True)


def test_a_copy_looks_the_same(cast):
    assert drafts.copy(wearing(cast.quester, PICKED), cast.owner.member, uuid4()).figure == PICKED


def test_the_json_sheet_carries_the_figure(cast):
    wearing(cast.quester, PICKED)
    dossier = importing.read(cast.campaign, json.dumps(exported(cast))).dossier
    assert importing.start_draft(cast.fellow.member, dossier, uuid4()).figure == PICKED


def test_a_sheet_with_unknown_parts_comes_in_without_them(cast):
    sheet = exported(cast)
    sheet["quester"]["figure"] = "9" * 50
    reading = importing.read(cast.campaign, json.dumps(sheet))
    assert reading.dossier.figure == ""
    assert reading.warnings == ["The figure is left out, as this site does not have its parts."]


def test_a_post_shows_its_speakers_face(cast):
    wearing(cast.quester, PICKED)
    night = Night(cast)
    night.say(cast.owner, "Hello")
    assert f"/red/{PICKED}.svg#face" in text(cast.fellow.get("rooms:posts", night.room.pk))
