"""What each process of `ssq serve` loads: the site, and the runner of its jobs."""

import os
import sys
from multiprocessing import parent_process
from threading import Thread

# First, as it sets Django up: a worker that is spawned, not forked, starts with nothing loaded.
from ssq_site import wsgi

# isort: split
from ssq_site.hosting.asgi.front import create_application
from ssq_site.hosting.starting import settle_memory
from ssq_site.jobs import runner
from ssq_site.live.polling import with_quiet_polls


def _end_with_the_server() -> None:
    """If it is killed outright, a worker left behind would hold the port against the next start."""
    if server := parent_process():
        server.join()
        os._exit(1)


application = create_application(with_quiet_polls(wsgi.pages))

# A poll lets go of the GIL for each row that it reads, and a slow request then keeps it this long.
sys.setswitchinterval(0.001)
settle_memory()
runner.start()
Thread(target=_end_with_the_server, daemon=True).start()
