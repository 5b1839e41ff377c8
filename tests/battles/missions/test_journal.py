from uuid import uuid4

from battles.missions.models import Comment, Recap
from tests.battles.missions.scenes import commented, news, planned, recapped
from tests.cast import text
from tests.factories import fresh


def test_a_recap_sent_twice_appears_once_in_the_journal_and_on_its_mission(cast):
    mission = planned(cast)
    form = {"title": "We won", "text": "Only *just*.", "mission": mission.pk, "key": uuid4()}
    for _ in range(2):
        cast.gm.post("missions:write_recap", cast.campaign.pk, **form)

    assert "<em>just</em>" in text(cast.owner.get("missions:recap", Recap.objects.get().pk))
    assert "Only just." in text(cast.owner.get("missions:journal", cast.campaign.pk))
    assert "We won" in text(cast.owner.get("missions:mission", mission.pk))
    assert news(cast).count("New in the journal: We won.") == 1


def test_a_recap_cannot_be_about_another_campaigns_mission(cast):
    form = {"title": "Mine", "text": "Now", "mission": planned(cast).pk}
    page = cast.outsider.post("missions:write_recap", cast.outsider.member.campaign_id, **form)
    assert "not one of the available choices" in text(page)
    assert not Recap.objects.exists()


def test_a_stale_edit_is_refused_and_keeps_what_was_typed(cast):
    recap = recapped(cast)
    cast.gm.post("missions:edit_recap", recap.pk, title="One", text="First tab", version=1)
    page = cast.gm.post("missions:edit_recap", recap.pk, title="Two", text="Second tab", version=1)
    assert "Someone changed this" in text(page)
    assert "Second tab" in text(page)
    assert fresh(recap).text == "First tab"


def test_a_comment_sent_twice_is_posted_once_as_plain_text(cast):
    recap, key = recapped(cast), uuid4()
    for _ in range(2):
        page = cast.fellow.post("missions:recap", recap.pk, text="<b>x</b>", key=key, follow=True)

    assert Comment.objects.get().author == cast.fellow.user
    assert b"&lt;b&gt;x&lt;/b&gt;" in page.content
    assert "1 comment<" in text(cast.owner.get("missions:journal", cast.campaign.pk))
    assert news(cast)[0] == "Fellow commented on “Seven years of bad luck”."


def test_a_comment_past_the_limit_names_it_and_is_not_lost(cast):
    page = text(cast.owner.post("missions:recap", recapped(cast).pk, text="a" * 4001))
    assert "Keep this to 4000 characters" in page
    assert "a" * 4001 in page


def test_deleting_a_comment_twice_leaves_the_others(cast):
    recap = recapped(cast)
    regretted, kept = commented(cast, recap), commented(cast, recap, "And another thing.")
    for _ in range(2):
        assert cast.owner.post("missions:delete_comment", recap.pk, regretted.pk).status_code == 302
    assert list(Comment.objects.all()) == [kept]
    news = cast.campaign.news.filter(text__contains="commented")
    assert [line.url for line in news] == [kept.get_absolute_url()]


def test_deleting_a_recap_twice_leaves_no_dead_link_in_the_feed(cast):
    recap = recapped(cast)
    commented(cast, recap)
    for _ in range(2):
        assert cast.gm.post("missions:delete_recap", cast.campaign.pk, recap.pk).status_code == 302
    assert not Recap.objects.exists()
    assert recap.get_absolute_url() not in text(cast.gm.get("missions:feed", cast.campaign.pk))


def test_another_campaigns_gm_cannot_delete_through_their_own(cast):
    mission, recap, theirs = planned(cast), recapped(cast), cast.outsider.member.campaign_id
    cast.outsider.post("missions:call_off", theirs, mission.pk)
    cast.outsider.post("missions:delete_recap", theirs, recap.pk)
    assert (cast.campaign.missions.count(), cast.campaign.recaps.count()) == (1, 1)
