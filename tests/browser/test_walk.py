"""axe on each distinct page. With --full-matrix: in every role, viewport and colour scheme."""

from zlib import crc32

import pytest
from django.urls import reverse

from ssq_site.hosting import demo
from tests.browser import IN_A_BROWSER
from tests.browser.access import LOOKS, faults_in_every_look
from tests.cast import Person
from tests.crawler import crawl, get_page_type
from tests.route_table import ROUTES

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]
ROLES = ("gm", "player", "new", "spectator")


def is_page(response):
    return response.status_code == 200 and response.getvalue().startswith(b"<!DOCTYPE")


def find_layouts(person):
    """Return a URL for each page type and set of templates that links lead to."""
    layouts, start_urls = {}, [reverse("hosting:demo"), reverse("home:front")]
    for url, response in crawl(person.client, start_urls, max_per_type=6):
        if is_page(response):
            template_names = frozenset(template.name for template in response.templates)
            layouts.setdefault((get_page_type(url), template_names), url)
    return layouts


def find_faults(page, url, is_full_matrix):
    errors = []

    def record_error(message):
        if message.type == "error":
            errors.append(message.text)

    page.on("console", record_error)
    page.goto(url)
    page.evaluate("document.querySelectorAll('details:not(.menu)').forEach(d => d.open = true)")
    # The looks are spread over the pages, and a page gets the same one on every run.
    look_index = crc32(repr(get_page_type(url)).encode()) % len(LOOKS)
    found = faults_in_every_look(page, LOOKS if is_full_matrix else [LOOKS[look_index]])
    page.remove_listener("console", record_error)
    return [f"{url}: {fault}" for fault in found + errors]


@pytest.mark.timeout(7200)
def test_every_page(transactional_db, request, visit, settings):
    is_full_matrix = request.config.getoption("--full-matrix")
    settings.DEMO = True
    campaign, checked_layouts, found = demo.set_up(), set(), []
    for role in ROLES:
        person = Person(None if role == "spectator" else demo.visitor(campaign, role))
        layouts = find_layouts(person)
        assert {"battles:live", "watch:live"} & {page_type[0] for page_type, _ in layouts}
        page = visit(person, "hosting:demo")
        for layout, url in layouts.items():
            if is_full_matrix or layout not in checked_layouts:
                found += find_faults(page, url, is_full_matrix)
        checked_layouts.update(layouts)
        page.close()

    # The route table supplies the pages that the demo has no link to.
    settings.DEMO, cast = False, request.getfixturevalue("cast")
    checked_routes = {page_type[0] for page_type, _ in checked_layouts}
    for route in ROUTES:
        if route.post is None and route.name not in checked_routes:
            url = reverse(route.name, args=route.args(cast))
            for role in {route.allowed[0], route.allowed[-1]}:
                if is_page(getattr(cast, role).client.get(url)):
                    page = visit(getattr(cast, role), "hosting:healthz")
                    found += find_faults(page, url, is_full_matrix)
                    page.close()
    assert not found, "\n".join(found)


@pytest.mark.parametrize("status", [403, 404])
def test_an_error_page_is_the_sites_own_and_offers_a_way_back(cast, visit, status):
    forbidden = reverse("ticks:new", args=[cast.campaign.pk])
    page = visit(cast.owner, forbidden if status == 403 else "/nowhere/")
    assert not faults_in_every_look(page)
    page.locator("main").get_by_role("link").first.click()
    assert page.get_by_text("Subspace").first.is_visible()
