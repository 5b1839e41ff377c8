"""What the scripts in static/core do leans on storage, focus and scrolling, which differ."""

from django.urls import reverse
from selenium.webdriver import ActionChains

from tests.characters.books import write


def run(phone, script):
    return phone.driver.execute_script(f"return {script}")


def test_a_draft_comes_back_and_goes_once_it_is_saved(phone, cast):
    phone.sign_in(cast.gm)
    address = reverse("missions:write_recap", args=[cast.campaign.pk])
    phone.open(address)
    phone.fill("What happened?", "We broke the mirrors.")
    phone.open("/")
    phone.open(address)
    phone.shows("Your draft is back.")
    phone.tap("Post to the journal", then="This field is required.")
    phone.fill("Title", "Bad luck")
    phone.tap("Post to the journal", then="Comments")
    assert cast.campaign.recaps.get().text == "We broke the mirrors."
    phone.open(address)
    assert run(phone, "localStorage.length") == 0


def test_a_double_tap_buys_one_level_and_keeps_its_place(phone, cast):
    write(cast.quester, exp=50)
    phone.sign_in(cast.owner)
    phone.open(reverse("characters:advance", args=[cast.quester.pk]))
    buy = "[...document.querySelectorAll('.offer button')].find(b => /Search/.test(b.textContent))"
    run(phone, f"{buy}.scrollIntoView({{block: 'center'}})")
    run(phone, "addEventListener('submit', () => sessionStorage.posts += '!', true)")
    run(phone, "sessionStorage.posts = ''")
    top = run(phone, f"{buy}.getBoundingClientRect().top")
    ActionChains(phone.driver).double_click(run(phone, buy)).perform()
    phone.shows("Raised Search from 4 to 5.")
    assert run(phone, "sessionStorage.posts") == "!"
    assert abs(run(phone, f"{buy}.getBoundingClientRect().top") - top) <= 1
