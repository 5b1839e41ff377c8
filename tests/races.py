from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def race(*calls):
    """Run the calls at once, each on its own connection. Needs `django_db(transaction=True)`."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            barrier.wait(timeout=20)
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
