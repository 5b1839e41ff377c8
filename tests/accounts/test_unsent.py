"""What a post that cannot be taken is shown again with, and what not."""

import pytest
from django.urls import reverse

from tests.accounts.people import NEW_PASSWORD, new_password
from tests.cast import Person, text
from tests.factories import PASSWORD

OLD = {"csrfmiddlewaretoken": "x" * 64}


@pytest.mark.parametrize(
    ("origin", "is_offered"), [("http://testserver", True), ("http://other.test", False)]
)
def test_only_a_post_from_this_site_is_offered_again(cast, origin, is_offered):
    cast.owner.client.handler.enforce_csrf_checks = True
    sent = OLD | {"name": "Second", "pitch": "Two <b>words"}
    answer = cast.owner.client.post(reverse("home:start"), sent, headers={"Origin": origin})
    assert answer.status_code == 403
    assert ("Send it again" in text(answer)) == is_offered
    assert ("Two &lt;b&gt;words" in answer.text) == is_offered


def test_the_sign_in_page_never_holds_a_password(db):
    sent = OLD | new_password() | {"old_password": PASSWORD}
    page = text(Person().post("accounts:account", follow=True, **sent))
    assert "You were signed out" in page
    assert PASSWORD not in page
    assert NEW_PASSWORD not in page


def test_a_held_post_is_never_offered_to_another_site(cast):
    held = {"next": "http://other.test/", "unsent": "text=Secret+notes"}
    sent = {"username": cast.owner.user.name, "password": PASSWORD}
    page = text(Person().post("accounts:sign_in", **sent, **held))
    assert "Secret notes" in page
    assert "other.test" not in page
