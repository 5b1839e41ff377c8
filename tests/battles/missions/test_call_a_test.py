from uuid import uuid4

import pytest

from battles.missions.models import Attempt, CalledTest
from tests.battles.missions.scenes import called, fellow_quester
from tests.cast import Person, text
from tests.races import race


def results(cast, person=None):
    return text((person or cast.gm).get("missions:results", cast.campaign.pk))


def asked(cast, person):
    return text(person.get("missions:asked", cast.campaign.pk))


def roll(cast, test, person=None, **data):
    return (person or cast.owner).post("missions:roll", test.pk, cast.quester.pk, **data)


def test_a_call_sent_twice_asks_the_chosen_questers_once(cast):
    fellow_quester(cast)
    form = {"ability": "athletics", "target": 1, "questers": cast.quester.pk, "key": uuid4()}
    for _ in range(2):
        cast.gm.post("missions:tests", cast.campaign.pk, purpose="Mind the gap", **form)

    assert CalledTest.objects.get().attempts.get().quester == cast.quester
    page = asked(cast, cast.owner)
    assert "Athletics test" in page
    assert "Mind the gap" in page
    assert "Roll 6 dice <small>95% to pass" in page  # all six fail 4.7% of the time
    assert "Athletics" not in asked(cast, cast.fellow)


def test_a_call_needs_an_ability_a_target_and_someone_to_roll(cast):
    fellow_quester(cast)
    page = text(cast.gm.post("missions:tests", cast.campaign.pk, target=0))
    for message in ("Choose the ability", "from 1 to 200", "Choose at least one Quester"):
        assert message in page


def test_a_link_fills_in_the_ability_and_who_rolls(cast):
    brick, vega = cast.quester, fellow_quester(cast)
    page = text(cast.gm.get("missions:tests", cast.campaign.pk, ability="hide", quester=vega.pk))
    assert 'value="hide" selected' in page
    assert f'value="{vega.pk}" id="id_questers_1" checked' in page
    assert f'value="{brick.pk}" id="id_questers_0">' in page


@pytest.mark.parametrize(
    ("scored", "verdict"), [(1, "Failed, 1 short"), (2, "Passed"), (5, "Passed, margin 3")]
)
def test_a_test_passes_when_successes_meet_its_target(cast, dice, scored, verdict):
    dice.will_score((6, scored))
    roll(cast, called(cast, target=2))
    assert f">{verdict}<" in results(cast)
    assert f"{int(scored >= 2)} of 1 passed" in results(cast)
    assert Attempt.objects.get().roll.successes == scored


def test_a_specialty_adds_two_dice_and_shows_in_the_room(cast):
    test = called(cast)
    assert "With Double Jump: 8 dice" in asked(cast, cast.owner)
    roll(cast, test, specialty="Double Jump")
    assert len(Attempt.objects.get().roll.faces) == 8
    assert "+2 Double Jump" in text(cast.fellow.get("rooms:stadium", cast.campaign.pk))


def test_a_specialty_in_another_ability_is_refused(cast):
    page = roll(cast, called(cast), specialty="Haymaker", follow=True)
    assert "no Athletics specialty in Haymaker" in text(page)
    assert not Attempt.objects.get().roll


def test_the_first_roll_stands(cast, dice):
    test = called(cast)
    dice.will_score((6, 0), (8, 8))
    roll(cast, test)
    roll(cast, test, cast.gm, specialty="Double Jump")
    assert Attempt.objects.get().roll.successes == 0
    assert "Rolled by" not in results(cast)


def test_a_quester_that_was_not_asked_cannot_roll(cast):
    vega = fellow_quester(cast)
    assert cast.fellow.post("missions:roll", called(cast).pk, vega.pk).status_code == 404


def test_a_player_is_offered_only_their_own_rolls(cast):
    called(cast, fellow_quester(cast))
    page = results(cast, cast.fellow)
    assert "Roll for Vega" in page
    assert "Roll for Brick" not in page


def test_the_gm_rolls_for_the_rest_and_is_named_for_it(cast, dice):
    test = called(cast, fellow_quester(cast))
    roll(cast, test)
    for _ in range(2):
        cast.gm.post("missions:roll_for_the_rest", test.pk)
    assert [attempt.stand_in for attempt in test.attempts.all()] == ["", "The GM"]
    assert dice.rolled == 12
    assert "Rolled by The GM" in results(cast, cast.fellow)


def test_after_the_gm_stops_waiting_a_late_roll_is_refused(cast):
    test = called(cast)
    cast.gm.post("missions:end_test", test.pk)
    assert "Athletics" not in asked(cast, cast.owner)

    assert "has ended that test" in text(roll(cast, test, htmx=True))
    assert "Did not roll" in results(cast)
    assert not Attempt.objects.get().roll


def test_a_test_from_before_there_were_rooms_can_still_be_rolled(cast, dice):
    test = cast.campaign.called_tests.create(ability="athletics", target=1, key=uuid4())
    test.attempts.create(quester=cast.quester)
    dice.will_score((6, 1))
    assert ">Passed<" in text(roll(cast, test, follow=True))


@pytest.mark.parametrize("route", ["missions:results", "missions:asked"])
def test_a_poll_answers_204_until_a_test_is_called_or_rolled(cast, route):
    def poll(seen):
        return cast.owner.get(route, cast.campaign.pk, htmx=True, seen=seen)

    seen = poll("").context["board"].stamp
    for change in (lambda: called(cast), lambda: roll(cast, CalledTest.objects.get())):
        assert poll(seen).status_code == 204
        change()
        seen = poll(seen).context["board"].stamp
    assert poll(seen).status_code == 204


def test_older_tests_are_on_later_pages(cast):
    for number in range(11):
        called(cast, purpose=f"Door {number}.")
    assert "Door 0." not in results(cast)
    assert "Door 0." in text(cast.gm.get("missions:results", cast.campaign.pk, page=2))


@pytest.mark.django_db(transaction=True)
def test_players_and_the_gm_rolling_at_once_make_one_roll_each(cast, dice):
    vega, gm, second_tab = fellow_quester(cast), cast.gm, Person(cast.owner.user)
    test = called(cast, vega)
    answers = race(
        lambda: roll(cast, test),
        lambda: roll(cast, test, second_tab, specialty="Double Jump"),
        lambda: cast.fellow.post("missions:roll", test.pk, vega.pk),
        lambda: gm.post("missions:roll_for_the_rest", test.pk),
    )
    assert {answer.status_code for answer in answers} == {302}
    assert dice.rolled == sum(len(attempt.roll.faces) for attempt in test.attempts.all())


def test_a_test_does_not_wait_for_a_quester_who_has_retired(cast):
    test = called(cast, fellow_quester(cast))
    stamp = cast.gm.get("missions:results", cast.campaign.pk).context["board"].stamp
    cast.owner.post("characters:retire", cast.quester.pk, retired="yes")
    page = text(cast.gm.get("missions:results", cast.campaign.pk, seen=stamp))
    assert ("Waiting for 1" in page, "Retired" in page) == (True, True)
    assert "Brick has retired, so nothing was rolled." in text(roll(cast, test, follow=True))
    cast.gm.post("missions:roll_for_the_rest", test.pk)
    assert [bool(attempt.roll) for attempt in test.attempts.all()] == [False, True]
    assert "Waiting for" not in results(cast)
