from concurrent.futures import ThreadPoolExecutor

import pytest

from ssq_site.hosting import thread_pools
from tests.hosting.asgi_client import BlockingApplication, open_client
from tests.hosting.sites import POSTGRES, Site, ssq
from tests.transfer.files import live_in


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def site(request, tmp_path, db):
    """An empty one. Under scripts/test-postgres, one of each kind."""
    site = Site(tmp_path / "site", postgres=request.param == "postgres")
    yield site
    site.remove()


@pytest.fixture
def table(cast):
    return live_in(cast)


@pytest.fixture
def backup(table, tmp_path):
    """Of the cast's campaign, with something in every table."""
    ssq("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.fixture
def asgi_client(monkeypatch):
    # New threads for each test, since a pool's threads keep their database connections.
    for pool in vars(thread_pools).values():
        if isinstance(pool, thread_pools.ThreadPool):
            monkeypatch.setattr(pool, "_executor", ThreadPoolExecutor(pool._executor._max_workers))
    with open_client() as client:
        yield client


@pytest.fixture
def blocking_application(asgi_client):
    application = BlockingApplication()
    yield application
    application.release.set()
