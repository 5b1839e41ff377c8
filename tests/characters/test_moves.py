from uuid import uuid4

import pytest

from characters.rules.attacks import Trait
from characters.rules.moves import Change
from tests.cast import text
from tests.factories import fresh

NUMBERS = {
    "ability": "melee",
    "modifier": 0,
    "damage": 14,
    "bonus_amount": 1,
    "bonus_per": 1,
    "speed": 6,
    "rate": 1,
}


def slot(cast, number=1):
    return fresh(cast.quester).slots[number - 1]


def judge(cast, **changes):
    sent = NUMBERS | {"name": "Haymaker", "version": slot(cast).version} | changes
    return cast.gm.post("characters:judge", cast.quester.pk, 1, **sent)


def ask(cast, **changes):
    sent = {"name": "Haymaker", "version": slot(cast).version} | changes
    return cast.owner.post("characters:move", cast.quester.pk, 1, **sent)


def test_the_queue_shows_what_waits_and_the_form_starts_from_the_suggestion(cast):
    ask(cast, preset="quick_ranged", damage=7)
    assert "Sky Uppercut" in text(cast.gm.get("characters:approvals", cast.campaign.pk))
    form = cast.gm.get("characters:judge", cast.quester.pk, 1).context["form"]
    assert [form[name].value() for name in ("ability", "damage", "speed")] == ["ranged", 7, 4]


def test_only_an_approved_move_is_in_play_and_the_next_in_the_queue_follows(cast):
    assert not cast.quester.moves_in_play
    effect = {
        "effect0-does": "delay",
        "effect0-amount": 2,
        "effect0-when": "on_hit",
        "effect0-whom": "target",
    }
    assert judge(cast, traits=["high_power"], **effect)["Location"].endswith("/moves/2/judge/")
    (move,) = fresh(cast.quester).moves_in_play
    assert (move.attack.damage, move.attack.traits, move.effects[0].does) == (
        14,
        (Trait.HIGH_POWER,),
        "delay",
    )


@pytest.mark.parametrize(
    ("does", "chosen", "whom"),
    [("delay", None, "target"), ("heal", None, "self"), ("delay", "self", "self")],
)
def test_a_new_delay_is_meant_for_the_target_unless_the_gm_says_otherwise(cast, does, chosen, whom):
    form = cast.gm.get("characters:judge", cast.quester.pk, 1).context["form"]
    first_choice = form.effects.forms[0].fields["whom"].choices[0][0]
    effect = {"does": does, "amount": 2, "when": "on_hit", "whom": chosen or first_choice}
    judge(cast, **{f"effect0-{name}": value for name, value in effect.items()})
    assert slot(cast).numbers.effects[0].whom == whom


@pytest.mark.parametrize("other", ["It is loud", "It is loud."])
def test_the_other_line_does_not_run_into_what_follows_it(cast, other):
    effect = {"effect0-does": "heal", "effect0-amount": 2, "effect0-when": "on_hit"}
    judge(cast, other=other, **effect)
    assert "It is loud. On a hit" in text(cast.owner.get("characters:sheet", cast.quester.pk))
    assert "It is loud." in text(cast.owner.get("characters:print", cast.quester.pk))


def test_sending_back_needs_a_comment_which_the_player_sees_at_home(cast):
    assert "Add a comment" in text(judge(cast, send_back="yes"))
    judge(cast, send_back="yes", comment="Too much like Flurry")
    assert "Too much like Flurry" in text(cast.owner.get("home:campaign", cast.campaign.pk))
    assert not slot(cast).is_waiting


def test_the_approved_version_stays_in_play_while_a_change_is_pending_or_withdrawn(cast):
    judge(cast)
    ask(cast, name="Megaton", comment="You typed 14 for 41")
    assert (slot(cast).is_waiting, str(slot(cast))) == (True, "Haymaker")
    cast.owner.post("characters:withdraw", cast.quester.pk, 1, version=3)
    assert (slot(cast).pending, fresh(cast.quester).moves_in_play[0].name) == (None, "Haymaker")


def test_a_rebalance_keeps_each_version_and_shows_the_difference(cast):
    judge(cast)
    judge(cast, damage=11)
    page = text(cast.fellow.get("characters:move", cast.quester.pk, 1))
    assert "<b>Damage:</b> <del>14</del> → <ins>11</ins>" in page
    assert "<b>Speed:</b> <del>" not in page
    assert slot(cast).versions.count() == 3


def test_approving_twice_adds_one_version(cast):
    key = uuid4()
    assert [judge(cast, key=key, version=1).status_code for _ in range(2)] == [302, 302]
    assert slot(cast).version == 2


def test_the_gm_cannot_approve_words_that_have_changed_since_and_loses_nothing(cast):
    ask(cast, description="Now it also ends the world")
    page = text(judge(cast, version=1, comment="Looks fine to me"))
    for expected in ("changed while you were writing", "ends the world", "Looks fine to me"):
        assert expected in page
    assert not slot(cast).in_play


def test_two_attacks_cannot_share_a_name(cast):
    assert "already an attack called flurry" in text(ask(cast, name="flurry"))


def test_numbers_out_of_range_name_the_range(cast):
    assert "Enter a whole number from 1 to 30." in text(judge(cast, speed=0))


def test_a_request_for_one_number_leaves_the_others_as_they_are_in_play(cast):
    judge(cast, ability="ranged", traits=["homing"])
    ask(cast, damage=7)
    page = cast.gm.get("characters:judge", cast.quester.pk, 1)
    form = page.context["form"]
    assert [form[name].value() for name in ("ability", "damage", "speed", "traits")] == [
        "ranged",
        7,
        6,
        ["homing"],
    ]
    assert "<b>Damage:</b> <del>14</del> → <ins>7</ins>" in text(page)


def test_a_starting_builds_recovery_move_reaches_the_gm_as_one(cast):
    assert cast.gm.get("characters:judge", cast.quester.pk, 4).context["form"][
        "traits"
    ].value() == ["recovery"]


@pytest.mark.parametrize("asked", [{"damage": 9}, {"preset": "solid_melee"}], ids=str)
def test_the_history_shows_what_was_asked_for_beside_what_was_approved(cast, asked):
    ask(cast, **asked)
    judge(cast, damage=8)
    page = text(cast.owner.get("characters:move", cast.quester.pk, 1))
    assert "<b>Damage:</b> <del>9</del> → <ins>8</ins>" in page


def test_a_withdrawn_request_is_not_what_the_next_version_is_compared_with(cast):
    judge(cast)
    ask(cast, damage=20)
    cast.owner.post("characters:withdraw", cast.quester.pk, 1, version=3)
    judge(cast, damage=11)
    newest = cast.owner.get("characters:move", cast.quester.pk, 1).context["history"][0]
    assert newest.changes == [Change("Damage", "14", "11")]


def test_ticking_only_up_b_suggests_no_numbers(cast):
    ask(cast, is_recovery="on")
    page = text(cast.gm.get("characters:judge", cast.quester.pk, 1))
    assert "Asked for: Recovery move (Up+B)." in page
    assert "Suggested numbers" not in page


def test_asking_for_a_change_keeps_up_b_ticked_and_unticking_it_asks_to_end_it(cast):
    judge(cast, traits=["recovery", "homing"])
    form = cast.owner.get("characters:move", cast.quester.pk, 1).context["form"]
    assert form["is_recovery"].value()
    for ticked, traits in [({"is_recovery": "on"}, ["recovery", "homing"]), ({}, ["homing"])]:
        ask(cast, **ticked)
        page = cast.gm.get("characters:judge", cast.quester.pk, 1)
        assert page.context["form"]["traits"].value() == traits


def test_the_queue_says_when_a_change_ends_up_b(cast):
    judge(cast, traits=["recovery"])
    ask(cast)
    page = text(cast.gm.get("characters:approvals", cast.campaign.pk))
    assert "<del>Recovery move (Up+B)</del> → <ins>none</ins>" in page


def test_withdrawing_asks_first(cast):
    page = text(cast.owner.get("characters:move", cast.quester.pk, 1))
    assert 'data-confirm="Withdraw this move?' in page
