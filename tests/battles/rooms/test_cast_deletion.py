from battles.missions.models import Part
from tests.battles.rooms.night import someone
from tests.cast import text


def test_deleting_a_cast_member_names_their_scenes_first(cast, night):
    toad = someone(cast)
    where = (cast.campaign.pk, toad.pk)
    night.part(night.scene("The gate"), "cast", cast_member=toad.pk)
    page = cast.gm.get("rooms:edit_cast", *where)
    assert "also deletes their part of “The gate” (Hall of Mirrors)" in text(page)
    night.part(night.scene("The moat"), "cast", cast_member=toad.pk)

    stale_stamp = page.context["scenes_stamp"]
    page = cast.gm.post("rooms:delete_from_cast", *where, scenes=stale_stamp, follow=True)
    assert "Toad was not deleted" in text(page)
    assert "“The moat”" in text(page)
    assert Part.objects.count() == 2

    cast.gm.post("rooms:delete_from_cast", *where, scenes=page.context["scenes_stamp"])
    assert (cast.campaign.cast.count(), Part.objects.count()) == (0, 0)
