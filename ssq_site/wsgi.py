"""`application` is the whole site for `runserver` or any other WSGI server."""

import logging
import os
from collections.abc import Iterable
from functools import cache
from threading import Lock
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ssq_site.settings")
pages = get_wsgi_application()
_beginning = Lock()


def application(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    # Not on import: a server may load this and then fork, which no thread or lock survives.
    try:
        with _beginning:
            _begin_serving()
    except CommandError as error:
        logging.getLogger(__name__).error("The site cannot start. %s", error)
        start("503 Service Unavailable", [("Content-Type", "text/plain; charset=utf-8")])
        return [b"The site cannot use its database. The server's log tells its host why.\n"]
    return pages(environ, start)


@cache
def _begin_serving() -> object:
    """Succeeds once in each process. The cache keeps the data folder's lock."""
    from ssq_site.hosting import folder_lock
    from ssq_site.hosting.backups.startup import require_prepared_database
    from ssq_site.jobs import runner

    lock = folder_lock.wait_to_serve()
    try:
        require_prepared_database()
    except BaseException:
        lock.close()  # so that ssq restore can repair the site
        raise
    runner.start()
    return lock
