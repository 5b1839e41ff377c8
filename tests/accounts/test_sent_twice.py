"""Join the campaign, when the browser sends it twice and sees only the second answer."""

from functools import partial

import pytest

from tests.accounts.people import NEW_PASSWORD, sign_in, sign_up_form, signed_in_as
from tests.cast import Person, text
from tests.factories import PASSWORD
from tests.races import race


def join(cast, person, password=PASSWORD):
    return person.post("campaigns:join", cast.campaign.invitation, **sign_up_form("Ness", password))


@pytest.mark.django_db(transaction=True)
def test_at_once_or_one_after_the_other_it_ends_signed_in(cast):
    *at_once, later = copies = [Person(), Person(), Person()]
    answers = [*race(*(partial(join, cast, copy) for copy in at_once)), join(cast, later)]
    assert {answer.url for answer in answers} == {cast.campaign.get_absolute_url()}
    assert [signed_in_as(copy) for copy in copies] == ["Ness"] * 3
    assert cast.campaign.members.count() == 2


def test_with_the_first_answers_cookies_and_the_old_token_it_ends_signed_in(cast):
    join(cast, newcomer := Person())
    newcomer.client.handler.enforce_csrf_checks = True
    assert join(cast, newcomer).status_code == 302
    assert signed_in_as(newcomer) == "Ness"


def test_guesses_here_and_at_the_sign_in_page_share_one_limit(cast):
    join(cast, Person())
    guesser = Person()
    for _ in range(10):
        assert "The name Ness is taken" in text(join(cast, guesser, NEW_PASSWORD))
    assert "The name Ness is taken" in text(join(cast, guesser))
    assert "Try again in" in text(sign_in(guesser, "Ness"))
    assert signed_in_as(guesser) == ""
