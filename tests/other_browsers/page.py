"""What a person does on a page. Each step waits until it can be done."""

import time

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.factories import PASSWORD

PATIENCE = 60
BETWEEN_TAPS = 0.6  # any quicker, and the site takes two taps on one spot for one
_WHILE_THE_PAGE_CHANGES = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
)
_FIND = """
const [selector, words] = arguments;
if (document.readyState !== "complete") return null;
const found = [...document.querySelectorAll(selector)].find((element) => {
  const texts = [element, ...(element.labels ?? [])].map((each) => each.textContent);
  const names = [element.getAttribute("aria-label") ?? "", ...texts];
  const isUsable = !element.disabled && element.getClientRects().length;
  return isUsable && names.some((name) => name.trim().startsWith(words));
});
found?.scrollIntoView({block: "center", behavior: "instant"});
return found;
"""
_SQUARE = """
const stage = document.querySelector("#stage > svg");
stage.scrollIntoView({block: "center", behavior: "instant"});
const {x, y} = new DOMPoint(...arguments).matrixTransform(stage.getScreenCTM());
return [Math.round(x), Math.round(y)];
"""


class Page:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.get(self.site + path)

    def sign_in(self, person):
        self.fill("Name", person.user.name)
        self.fill("Password", PASSWORD)
        self.tap("Sign in", then=person.member.campaign.name)

    def fill(self, label, value):
        def type_in(field):
            self.driver.execute_script("arguments[0].focus(); arguments[0].select()", field)
            field.send_keys(value)

        self._with("input, textarea", label, type_in)

    def tap(self, name, *, then):
        time.sleep(BETWEEN_TAPS)
        self._with("main :is(a, button)", name, lambda element: element.click())
        self.shows(then)

    def tick(self, label):
        time.sleep(BETWEEN_TAPS)
        self._with("[type=checkbox]", label, lambda box: box.click())
        self._with(":checked", label, lambda box: None)

    def tap_square(self, square, *, then):
        time.sleep(BETWEEN_TAPS)
        finger = ActionChains(self.driver, duration=0)
        x, y = self.driver.execute_script(_SQUARE, *square)
        finger.w3c_actions.pointer_action.move_to_location(x, y).click()
        finger.perform()
        self.shows(then)

    def shows(self, words, where="body"):
        self._until(lambda: words in self._text(where), f"{where} never showed {words!r}")

    def is_too_wide(self):
        return self.driver.execute_script(
            "return document.documentElement.scrollWidth > innerWidth"
        )

    def _text(self, where):
        script = "return document.querySelector(arguments[0]).textContent"
        # Firefox answers None if the page is left while the script runs.
        return " ".join((self.driver.execute_script(script, where) or "").split())

    def _with(self, selector, name, act):
        def attempt():
            if element := self.driver.execute_script(_FIND, selector, name):
                act(element)
            return element

        self._until(attempt, f"Nothing called {name!r} could be used")

    def _until(self, is_done, otherwise):
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, _WHILE_THE_PAGE_CHANGES)
        try:
            wait.until(lambda _: is_done())
        except TimeoutException:
            raise AssertionError(f"{otherwise}. The page says: {self._text('body')}") from None
