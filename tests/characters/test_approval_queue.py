from dataclasses import replace

from characters.rules.abilities import Ability
from characters.rules.moves import MoveIdea
from characters.rules.starters import STARTERS
from characters.services import moves
from tests.cast import text
from tests.factories import QuesterFactory, fresh, sender

IDEA = MoveIdea("Comet", "A falling star.", preset="heavy_ranged")


def ask(cast, idea, **said):
    version = fresh(cast.quester).slots[0].version
    moves.propose(cast.quester, 1, idea, sender(), version=version, **said)
    return version + 1


def approve(cast, version):
    sent = {"version": version, "follow": True}
    return text(cast.gm.post("characters:approve", cast.quester.pk, 1, **sent))


def first_request(cast):
    return cast.gm.get("characters:approvals", cast.campaign.pk).context["queue"][0].requests[0]


def test_one_tap_approves_the_numbers_that_the_queue_showed(cast):
    version = ask(cast, IDEA)
    shown = first_request(cast)
    assert shown.verdict == "fair"
    assert "Comet is approved" in approve(cast, version)
    in_play = fresh(cast.quester).slots[0].in_play
    assert (in_play.move, in_play.idea.description) == (shown.move, "A falling star.")


def test_numbers_that_changed_after_the_queue_was_read_are_not_approved(cast):
    version = ask(cast, IDEA)
    ask(cast, replace(IDEA, damage=90))
    assert "This move changed" in approve(cast, version)
    assert first_request(cast).verdict == "dominant"


def test_there_is_nothing_to_approve_in_one_tap_when_the_gm_must_pick_the_numbers(cast):
    ask(cast, IDEA.words)
    assert first_request(cast).move is None
    approve(cast, ask(cast, IDEA))
    ask(cast, IDEA.words, comment="Could it home in?")
    assert first_request(cast).move is None


def test_a_missing_comment_is_marked_at_its_field(cast):
    sent = {"version": ask(cast, IDEA), "send_back": "yes"}
    form = cast.gm.post("characters:judge", cast.quester.pk, 1, **sent).context["form"]
    assert "Add a comment" in form.errors["comment"][0]


def test_fair_moves_are_approved_together_or_if_one_has_changed_not_at_all(cast):
    def approve_all(versions):
        sent = {str(slot): version for slot, version in enumerate(versions, start=1)}
        return text(cast.gm.post("characters:approve_several", quester.pk, follow=True, **sent))

    quester = QuesterFactory(member=cast.fellow.member, starter=STARTERS["brawler"])
    assert "Approve all 4" in text(cast.gm.get("characters:approvals", cast.campaign.pk))
    moves.propose(quester, 4, replace(IDEA, damage=90), sender(), version=1)
    page = approve_all([1, 1, 1, 1])
    assert "This move changed" in page
    assert "Approve all 4" not in page
    assert not any(slot.in_play for slot in fresh(quester).slots)
    assert "are approved" in approve_all([1, 1, 1, 2])
    assert all(slot.in_play for slot in fresh(quester).slots)


def test_a_move_that_its_owner_would_roll_badly_is_pointed_out_and_not_approved_in_a_batch(cast):
    quester = QuesterFactory(member=cast.fellow.member, starter=STARTERS["brawler"])
    idea = replace(STARTERS["sharpshooter"].moves[0], recipe_ability=Ability.RANGED)
    moves.propose(quester, 4, idea, sender(), version=1)
    page = text(cast.gm.get("characters:approvals", cast.campaign.pk))
    assert page.count("has far more Melee than Ranged") == 1
    assert "Approve all" not in page
