from django.urls import include, path

from .views import calls, campaign, chapters, journal, missions, scenes

app_name = "missions"

_in_a_campaign = [
    path("missions/", missions.missions, name="missions"),
    path("missions/new/", missions.plan, name="plan"),
    path("missions/<id:mission_id>/battles/", missions.attach, name="attach"),
    path("journal/", journal.journal, name="journal"),
    path("journal/new/", journal.write, name="write_recap"),
    # Deleting goes by the campaign, which is still there when the request comes a second time.
    path("missions/<id:mission_id>/call-off/", missions.call_off, name="call_off"),
    path("journal/<id:recap_id>/delete/", journal.delete, name="delete_recap"),
    path("preview/<slug:name>/", journal.preview, name="preview"),
    path("feed/", campaign.feed, name="feed"),
    path("party/", campaign.party, name="party"),
    path("tests/", calls.tests, name="tests"),
    path("tests/results/", calls.results, name="results"),
    path("tests/asked/", calls.asked, name="asked"),
]

_on_a_run_sheet = [
    path("", scenes.run_sheet, name="run_sheet"),
    path("<id:scene_id>/", scenes.edit_scene, name="edit_scene"),
    path("<id:scene_id>/arrange/", scenes.arrange_scene, name="arrange_scene"),
    path("<id:scene_id>/add/<slug:kind>/", scenes.add_part, name="add_part"),
    path("parts/<id:part_id>/", scenes.edit_part, name="edit_part"),
    path("parts/<id:part_id>/arrange/", scenes.arrange_part, name="arrange_part"),
    path("parts/<id:part_id>/reveal/", scenes.reveal, name="reveal"),
    path("in-play/", scenes.in_play, name="scenes_in_play"),
    path("notes/", scenes.notes, name="notes"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(_in_a_campaign)),
    path("missions/<id:mission_id>/", missions.mission, name="mission"),
    path("missions/<id:mission_id>/edit/", missions.edit, name="edit"),
    path("missions/<id:mission_id>/close/", missions.close, name="close"),
    path("missions/<id:mission_id>/room/", missions.room, name="room"),
    path("missions/<id:mission_id>/scenes/", include(_on_a_run_sheet)),
    path("missions/<id:mission_id>/chapter/", chapters.draft, name="chapter"),
    path("chapters/<slug:token>/", chapters.public, name="public"),
    path("chapters/<slug:token>/chapter.md", chapters.public_download, name="public_download"),
    path("recaps/<id:recap_id>/download/", chapters.download, name="download"),
    path("recaps/<id:recap_id>/link/", chapters.set_public, name="set_public"),
    path("rooms/<id:room_id>/test/", calls.call, name="call"),
    path("recaps/<id:recap_id>/", journal.recap, name="recap"),
    path("recaps/<id:recap_id>/edit/", journal.edit, name="edit_recap"),
    path(
        "recaps/<id:recap_id>/comments/<id:comment_id>/delete/",
        journal.delete_comment,
        name="delete_comment",
    ),
    path("tests/<id:test_id>/roll/<id:quester_id>/", calls.roll, name="roll"),
    path("tests/<id:test_id>/roll/", calls.roll_for_the_rest, name="roll_for_the_rest"),
    path("tests/<id:test_id>/end/", calls.end, name="end_test"),
    path("tests/<id:test_id>/open/", calls.open_up, name="open_test"),
]
