from uuid import uuid4

from battles.rooms.models import Post
from characters.models import Quester
from tests.cast import text
from tests.factories import CampaignFactory


def test_tapping_an_ability_rolls_it_once_into_the_room(cast, dice):
    dice.will_roll(10, 7, 6)
    key = uuid4()
    for _ in range(2):
        page = cast.owner.post(
            "rooms:roll", cast.quester.pk, htmx=True, roll="athletics:Double Jump", key=key
        )
        assert "3 successes" in text(page)
    assert len(Post.objects.get().rolls[0].roll.faces) == 8
    assert "Athletics 6, +2 Double Jump specialty" in text(
        cast.fellow.get("rooms:stadium", cast.campaign.pk)
    )


def test_a_specialty_that_the_quester_lacks_adds_nothing(cast):
    page = cast.owner.post("rooms:roll", cast.quester.pk, roll="will:Cheating", follow=True)
    assert "no Will specialty in Cheating" in text(page)
    assert not Post.objects.exists()


def test_a_copy_is_a_draft_in_any_of_ones_own_campaigns(cast):
    elsewhere = CampaignFactory(gm=cast.owner.user)
    cast.owner.post("characters:copy", cast.quester.pk, member=elsewhere.members.get().pk)
    twin = elsewhere.questers.get()
    assert (twin.name, twin.is_built, twin.draft.build) == ("Brick", False, cast.quester.build)
    assert [idea.name for idea in twin.draft.moves][:2] == ["Haymaker", "Flurry"]
    cast.owner.post("characters:copy", cast.quester.pk, member=cast.outsider.member.pk)
    assert Quester.objects.count() == 2


def test_retiring_and_bringing_back(cast):
    for retired, party in [("yes", 0), ("yes", 0), ("no", 1)]:
        cast.owner.post("characters:retire", cast.quester.pk, retired=retired)
        assert cast.campaign.questers.in_play().count() == party
    assert cast.campaign.news.filter(text="Brick retired.").count() == 1
