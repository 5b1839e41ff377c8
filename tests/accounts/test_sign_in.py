import pytest
from django.urls import reverse

from ssq_site.accounts.services import reset_path
from ssq_site.accounts.throttle import (
    AT_ANY_NAME,
    AT_ONE_NAME,
    FROM_UNKNOWN_ADDRESSES,
    MAX_ACCOUNTS_PER_BROWSER,
)
from tests.accounts.people import (
    can_sign_in,
    minutes_pass,
    sign_in,
    sign_up_form,
    signed_in_as,
    stranger,
)
from tests.cast import Person, text
from tests.factories import PASSWORD, UserFactory
from tests.races import race

WRONG, WAIT = "That name and password do not match.", "Try again in 5 minutes."


@pytest.mark.parametrize("typed", ["Pokémon Trainer", "pokémon trainer", " POKÉMON TRAINER "])
def test_a_name_signs_in_in_any_letter_case(db, typed):
    UserFactory(name="Pokémon Trainer")
    sign_in(person := Person(), typed)
    assert signed_in_as(person) == "Pokémon Trainer"


@pytest.mark.parametrize(
    ("name", "typed"),
    [("D’Arcy", "d'arcy"), ("D'Arcy", "D’Arcy"), ('Bo "B" A--Z', "Bo “B” A—Z"), ("A–Z", "a-z")],
)
def test_curly_punctuation_matches_plain(db, name, typed):
    UserFactory(name=name)
    sign_in(person := Person(), typed)
    assert signed_in_as(person) == name


@pytest.mark.parametrize("name", ["The GM", "Nobody"])
def test_a_wrong_name_and_a_wrong_password_look_alike(cast, name):
    assert WRONG in text(sign_in(Person(), name, "a guess"))


@pytest.mark.parametrize(("wanted", "gets"), [("/rules/", "/rules/"), ("//example.org/", "/")])
def test_signing_in_leads_back_but_never_off_the_site(cast, wanted, gets):
    sent = {"username": "The GM", "password": PASSWORD, "next": wanted}
    assert Person().post("accounts:sign_in", **sent).url == gets


def test_signed_out_a_fragment_sends_the_whole_page_to_sign_in_and_back(cast):
    cast.gm.post("accounts:sign_out")
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/battles/7/"}
    response = cast.gm.client.get(reverse("battles:poll", args=[7]), headers=headers)
    assert response["HX-Redirect"] == "/sign-in/?next=/battles/7/"


def guess_away(person, name="The GM"):
    for _ in range(AT_ONE_NAME.most):
        assert WRONG in text(sign_in(person, name, "a guess"))


def test_after_ten_guesses_even_the_right_one_waits_five_minutes(cast):
    guess_away(guesser := stranger())
    page = text(sign_in(guesser, "the gm"))
    assert f"The limit is 10 wrong passwords in 5 minutes. {WAIT}" in page
    assert 'value="the gm"' in page
    minutes_pass(4)
    assert "Try again in" in text(sign_in(guesser, "The GM"))
    minutes_pass(1)
    assert sign_in(guesser, "The GM").status_code == 302


def test_a_guesser_elsewhere_does_not_stop_the_gm(cast):
    guess_away(stranger("192.168.1.66"))
    assert can_sign_in("The GM")


def test_a_guesser_at_the_same_address_does_not_stop_the_gms_own_browser(cast):
    sign_in(laptop := stranger(), "The GM")
    laptop.post("accounts:sign_out")
    guess_away(stranger())
    assert WAIT in text(sign_in(stranger(), "The GM"))
    assert sign_in(laptop, "The GM").status_code == 302


def test_a_browser_is_known_from_its_sign_up_but_only_to_its_own_account(cast):
    (phone := stranger()).post("campaigns:join", cast.campaign.invitation, **sign_up_form("Ness"))
    phone.post("accounts:sign_out")
    guess_away(stranger(), "Ness")
    guess_away(stranger(), "The GM")
    assert WAIT in text(sign_in(phone, "The GM"))
    assert sign_in(phone, "Ness").status_code == 302


def test_a_known_browser_cannot_guess_for_ever_either(cast):
    sign_in(laptop := stranger(), "The GM")
    laptop.post("accounts:sign_out")
    guess_away(laptop)
    assert WAIT in text(sign_in(laptop, "The GM"))


def guess_from_many_addresses(name):
    for index in range(FROM_UNKNOWN_ADDRESSES.most):
        assert WRONG in text(sign_in(stranger(f"203.0.113.{index}"), name, "a guess"))


@pytest.mark.parametrize("name", ["The GM", "Nobody"])
def test_guesses_from_many_addresses_share_a_limit_for_each_name(cast, name):
    guess_from_many_addresses(name)
    page = text(sign_in(stranger("192.0.2.1"), name.upper()))
    assert f"20 wrong passwords for one name from new devices in 5 minutes. {WAIT}" in page
    assert sign_in(stranger("192.0.2.1"), cast.owner.user.name).status_code == 302


def test_the_owners_browser_and_address_are_exempt_from_the_limit_for_each_name(cast):
    sign_in(laptop := stranger("192.0.2.1"), "The GM")
    laptop.post("accounts:sign_out")
    guess_from_many_addresses("The GM")
    laptop.client.defaults["REMOTE_ADDR"] = "192.0.2.2"
    assert sign_in(laptop, "The GM").status_code == 302
    assert sign_in(stranger("192.0.2.1"), "The GM").status_code == 302
    assert WAIT in text(sign_in(stranger("192.0.2.3"), "The GM"))


def test_a_shared_browser_is_exempt_for_each_account_that_signed_in_on_it(cast):
    tablet = stranger("192.0.2.1")
    for name in ("The GM", *[cast.owner.user.name] * MAX_ACCOUNTS_PER_BROWSER):
        assert sign_in(tablet, name).status_code == 302
        tablet.post("accounts:sign_out")
    guess_from_many_addresses("The GM")
    tablet.client.defaults["REMOTE_ADDR"] = "192.0.2.2"
    assert sign_in(tablet, "The GM").status_code == 302


def test_an_owner_on_a_new_device_is_told_to_use_a_reset_link_which_works(cast):
    guess_from_many_addresses("The GM")
    page = text(sign_in(phone := stranger("192.0.2.1"), "The GM"))
    assert "another device that you have used here before, or ask whoever runs this site" in page
    link = phone.client.get(reset_path(cast.gm.user), follow=True).request["PATH_INFO"]
    phone.client.post(link, dict.fromkeys(["new_password1", "new_password2"], "a new password"))
    assert phone.client.session["_auth_user_id"] == str(cast.gm.user.pk)


def test_refused_attempts_do_not_extend_the_owners_wait(cast):
    guess_from_many_addresses("The GM")
    minutes_pass(4)
    for _ in range(AT_ONE_NAME.most):
        assert "from new devices" in text(sign_in(stranger(), "The GM"))
    minutes_pass(1)
    assert sign_in(stranger(), "The GM").status_code == 302


def test_right_passwords_are_not_counted(cast):
    assert all(can_sign_in("The GM") for _ in range(AT_ONE_NAME.most + 1))


def test_one_guess_at_every_name_is_stopped_too(cast):
    guesser = stranger()
    for number in range(AT_ANY_NAME.most):
        sign_in(guesser, f"Player {number}", "a guess")
    assert "100 wrong passwords from one network" in text(sign_in(guesser, "The GM"))


def test_an_ipv6_household_is_one_address(cast):
    guess_away(stranger("2001:db8::1"))
    assert WAIT in text(sign_in(stranger("2001:db8::2"), "The GM"))
    assert sign_in(stranger("2001:db8:0:1::1"), "The GM").status_code == 302


@pytest.mark.django_db(transaction=True)
def test_guesses_sent_all_at_once_get_no_more_tries(cast):
    pages = race(*[lambda: text(sign_in(stranger(), "The GM", "a guess"))] * 15)
    assert sum(WRONG in page for page in pages) == AT_ONE_NAME.most
