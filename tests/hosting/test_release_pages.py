"""On each release's database, every page opens, and every editor saves without changing data."""

import lzma
import re
from io import StringIO

import pytest
from django.apps import apps
from django.contrib.messages import ERROR, get_messages
from django.core.management.base import OutputWrapper
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from battles.arena.models import Dungeoneer
from characters.models import BrawlMove
from ssq_site.campaigns.models import Member
from ssq_site.hosting.backups.startup import prepare_database
from tests.cast import Person
from tests.crawler import crawl, get_page_type, parse_forms
from tests.hosting.releases import RELEASES
from tests.hosting.sites import Site

SAVE_BUTTON = re.compile(r"Save|Send to the GM|Approve$|Set these|Rename it")
# The crawl must reach at least these, so that it cannot pass by finding nothing.
EXPECTED_EDITORS = {
    *("campaigns:edit", "characters:move", "shop:edit", "shop:random_table", "missions:edit"),
    *("ticks:enemy", "ticks:enemy_attack", "arena:edit_dungeoneer", "battles:do"),
    "characters:judge",
}
# Concurrency control and approval change with any save.
IGNORED_COLUMNS = {"version", "state_version", "key", "status"}


def is_editor(form):
    """Return false for a form that adds something or asks for a difference: it starts empty."""
    is_unnamed = [""] in (form.data.get("name"), form.data.get("title"))
    return not is_unnamed and not re.search(r"/add/|\?recipe=|/do/override/", form.action)


def find_changes(old, new, path):
    """Yield each value of `old` that differs in `new`. A key that only `new` has is a default."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key not in IGNORED_COLUMNS:
                yield from find_changes(value, new.get(key), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from find_changes(*pair, f"{path}[{index}]")
    elif old != new:
        yield f"{path}: {old!r:.200} became {new!r:.200}"


def read_table(model):
    """Return rows by primary key. A save adds a version, so versions are compared by content."""
    rows = model._base_manager
    if model is BrawlMove:
        return {move.pk: move.as_asked(move.quester.campaign.options) for move in rows.all()}
    if model is Dungeoneer:
        return {dungeoneer.pk: dungeoneer.latest.sheet for dungeoneer in rows.all()}
    return {row[model._meta.pk.attname]: row for row in rows.values()}


def submit_unchanged(client, form, button):
    """Post `form` and roll back. Return the errors shown, and the stored values that changed."""
    data = form.data | ({button["name"]: button.get("value", "")} if "name" in button else {})
    with transaction.atomic():
        with CaptureQueriesContext(connection) as queries:
            response = client.post(button.get("formaction", form.action), data)
        sql = "\n".join(query["sql"] for query in queries)
        tables = set(re.findall(r'(?m)^(?:UPDATE|DELETE FROM) "(\w+)"', sql))
        models = [
            m for m in apps.get_models(include_auto_created=True) if m._meta.db_table in tables
        ]
        after = {model._meta.label: read_table(model) for model in models}
        transaction.set_rollback(True)
    before = {model._meta.label: read_table(model) for model in models}
    errors = re.findall(r'class="[^"]*\berror[^>]*>\s*([^<\s][^<]*)', response.content.decode())
    errors += (str(each) for each in get_messages(response.wsgi_request) if each.level == ERROR)
    if response.status_code not in (200, 204, 302):
        errors.append(f"status {response.status_code}")
    return [*errors, *find_changes(before, after, "")]


@pytest.mark.slow
@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_every_page_opens_and_every_editor_saves_unchanged(release, db, tmp_path):
    site = Site(tmp_path / "site")
    site.file.write_bytes(lzma.decompress((release / "ssq.sqlite3.xz").read_bytes()))
    failures, saved_editors = [], set()
    with site.here():
        prepare_database(OutputWrapper(StringIO()))
        for member in Member.objects.all():
            client = Person(member.user).client
            for url, response in crawl(client, ["/"]):
                for form in parse_forms(url, response):
                    buttons = [attrs for label, attrs in form.buttons if SAVE_BUTTON.match(label)]
                    if buttons and is_editor(form):
                        saved_editors.add(get_page_type(form.action)[0])
                        problems = submit_unchanged(client, form, buttons[0])
                        failures += (f"{form.action}: {problem}" for problem in problems)
    assert not failures, "\n".join(failures)
    assert saved_editors >= EXPECTED_EDITORS
