"""The GM makes, edits and removes a campaign's conditions."""

from dataclasses import replace

import pytest

from characters.rules.conditions import CONDITIONS, COUNTERING
from characters.rules.effects import Condition, Effect, When
from characters.services import kit
from tests.cast import text
from tests.characters.editors import untouched
from tests.factories import fresh

WET = Condition("Wet", "drop", (Effect("self_damage", 2, When.ENDS),), 2, ends_on_tag="fire")
TYPED = {"name": "Wet", "icon": "drop", "turns": 2, "ends_on_tag": "fire"}
TYPED |= {"effect0-does": "self_damage", "effect0-amount": 2, "effect0-when": "ends"}


def make(cast, **changes):
    return cast.gm.post("characters:new_condition", cast.campaign.pk, **TYPED | changes)


def editing(cast):
    where = ("characters:condition", cast.campaign.pk, cast.campaign.own_conditions.get().pk)
    sent = untouched(cast.gm.get(*where))
    return lambda **changes: cast.gm.post(*where, **sent | changes)


def own(cast):
    return kit.conditions_of(cast.campaign)[len(CONDITIONS) :]


def test_a_new_condition_counts_once_and_is_listed(cast):
    assert [make(cast).status_code for _ in range(2)] == [302, 302]
    assert own(cast) == [WET]
    assert WET.meaning in text(cast.gm.get("characters:kit", cast.campaign.pk))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"name": "poisoned"}, "already a condition called poisoned"),
        ({"effect0-when": "on_use"}, "A condition is never used"),
        ({"icon": "duck"}, "Select a valid choice"),
    ],
)
def test_what_is_refused(cast, typed, why):
    assert why in text(make(cast, **typed))
    assert not own(cast)


def test_a_chain_of_conditions_is_cut_short(cast):
    gives = {"effect0-does": "give_condition", "effect0-condition": "Poisoned"}
    make(cast, **gives)
    page = make(cast, name="Damp", **gives | {"effect0-condition": "Wet"})
    assert "cannot give a third" in text(page)


@pytest.mark.parametrize("condition", CONDITIONS, ids=lambda condition: condition.name)
def test_opening_and_saving_changes_nothing(cast, condition):
    kit.add_condition(cast.campaign, replace(condition, name="Mine"))
    assert editing(cast)().status_code == 302
    assert own(cast) == [replace(condition, name="Mine")]


def test_an_edit_may_come_twice_but_not_late(cast):
    make(cast)
    save = editing(cast)
    assert [save(turns=5).status_code for _ in range(2)] == [302, 302]
    assert "Someone changed this condition" in text(save(turns=6))
    assert own(cast) == [replace(WET, turns=5)]


def test_a_move_keeps_its_copy_through_an_edit_and_a_removal(cast):
    def approve(**changes):
        sent = untouched(cast.gm.get("characters:judge", cast.quester.pk, 1)) | changes
        assert cast.gm.post("characters:judge", cast.quester.pk, 1, **sent).status_code == 302
        return fresh(cast.quester).moves_in_play[0].effects[0].condition

    make(cast)
    assert approve(**{"effect0-does": "give_condition", "effect0-condition": "Wet"}) == WET
    editing(cast)(turns=5)
    assert approve() == WET
    pk = cast.campaign.own_conditions.get().pk
    cast.gm.post("characters:remove_condition", cast.campaign.pk, pk)
    assert (own(cast), approve()) == ([], WET)


def test_effects_that_open_alike_share_a_sentence():
    assert COUNTERING.meaning == (
        "When you would be hit, if the attack is tagged melee, you stop the hit, the attacker "
        "takes 100% of the damage and you stop being Countering. It ends when your turn starts."
    )
