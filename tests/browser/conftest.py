"""A real Chromium, with one context for each person."""

import os
import shutil

import pytest
from django.conf import settings
from django.urls import reverse

from tests.browser import PHONE
from tests.browser.fingers import AIMING_TAKES_TIME

HOW_TO_GET_IT = (
    "The browser tests need Chromium. Install it (on Debian: apt install chromium-headless-shell),"
    " or set SSQ_CHROMIUM to its path."
)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, pytestconfig):
    # The whole browser draws its own toolbar for each person, at more cost than the page.
    lightest = "" if pytestconfig.getoption("--headed") else "chromium-headless-shell"
    chosen = os.environ.get("SSQ_CHROMIUM", "")
    names = (chosen, lightest, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(HOW_TO_GET_IT)
    return {**browser_type_launch_args, "executable_path": path}


@pytest.fixture
def visit(browser, live_server, transactional_db):
    """`visit(cast.gm, "home:campaign", pk)` opens a page. A script error fails the test."""
    contexts, errors = [], []

    def open_page(person, route, *args, size=PHONE, **options):
        context = browser.new_context(viewport=size, base_url=live_server.url, **options)
        context.set_default_timeout(15_000)
        context.add_init_script(AIMING_TAKES_TIME)
        contexts.append(context)
        if cookie := person and person.client.cookies.get(settings.SESSION_COOKIE_NAME):
            context.add_cookies(
                [{"name": cookie.key, "value": cookie.value, "url": live_server.url}]
            )
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda m: "Content Security" in m.text and errors.append(m.text))
        page = context.new_page()
        page.goto(route if route.startswith(("/", "http")) else reverse(route, args=args))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
