import pytest
from hypothesis import HealthCheck, settings

from ssq_site.hosting.starting import settle_memory
from tests.cast import Cast
from tests.dice import ScriptedDice

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

collect_ignore = ["other_browsers"]  # scripts/test-browsers asks for them by name

# What can differ between SQLite and PostgreSQL, besides locking: raw SQL, bulk copying, text
# comparison, aggregates and JSON lookups. test_routes.py runs every view's queries once.
DATABASE_SPECIFIC_PATHS = (
    *("core/", "jobs/", "test_routes.py", "battles/live/test_polling.py"),
    *("battles/rooms/test_health.py", "battles/rooms/test_search.py"),
    *("characters/test_history.py", "shop/test_browse.py", "shop/test_import.py"),
    *("hosting/test_backup.py", "hosting/test_database_switch.py", "hosting/test_outages.py"),
    *("transfer/test_export.py", "transfer/test_verify.py", "mission_files/test_import.py"),
)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the long tests")
    parser.addoption(
        "--full-matrix",
        action="store_true",
        help="run a release's largest samples, and axe in every look",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "slow" in item.keywords and not config.getoption("--slow"):
            item.add_marker(pytest.mark.skip(reason="runs with --slow"))
        if "full_matrix" in item.keywords and not config.getoption("--full-matrix"):
            item.add_marker(pytest.mark.skip(reason="runs with --full-matrix"))
        # So that `-m django_db` finds every test that uses the database.
        if "db" in item.fixturenames and not item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.django_db)
        if is_database_specific(item):
            item.add_marker(pytest.mark.database_specific)


def is_database_specific(item):
    """Return whether the test makes a PostgreSQL site, commits, or has a listed path."""
    marker = item.get_closest_marker("django_db")
    if not marker or "browser" in item.keywords:
        return False
    if "site" in item.fixturenames:
        return item.callspec.params["site"] == "postgres"
    commits = marker.kwargs.get("transaction") or "transactional_db" in item.fixturenames
    return commits or item.nodeid.removeprefix("tests/").startswith(DATABASE_SPECIFIC_PATHS)


def pytest_collection_finish():
    settle_memory()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def dice(monkeypatch):
    """The table's dice, scripted: `dice.will_roll(7, 10, 2)`."""
    scripted = ScriptedDice()
    monkeypatch.setattr("ssq_site.core.dice._dice", scripted)
    return scripted


@pytest.fixture(autouse=True)
def fixed_enemy_ids(monkeypatch):
    """A random id could contain a figure that a test expects to be absent from a page."""
    monkeypatch.setattr("battles.ticks.setup.token_hex", lambda byte_count: "key")
