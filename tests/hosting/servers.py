"""The real `ssq` command, in processes of its own, on loopback."""

import os
import socket
import subprocess
import sys
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4

import httpx
import psutil

# scripts/test-install points this at a copy that is installed outside the checkout.
SSQ = os.environ.get("SSQ_TEST_COMMAND") or str(Path(sys.executable).with_name("ssq"))
PATIENCE = 120


def environment(folder, settings):
    own = ("SSQ_", "DJANGO_", "DATABASE_URL", "PYTHONPATH")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return inherited | {"SSQ_DATA_DIR": str(folder)} | settings


def started_by(method):
    """`ssq`, on a computer whose Python starts its workers in that way."""
    program = (
        f"import multiprocessing; multiprocessing.set_start_method({method!r}); "
        "from ssq_site.cli import main; main()"
    )
    return [str(Path(SSQ).with_name("python")), "-c", program]


def run(folder, *arguments, **settings):
    options = {"capture_output": True, "text": True, "timeout": PATIENCE}
    return subprocess.run([SSQ, *arguments], env=environment(folder, settings), **options)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def family_of(process):
    """It, and all that it has started."""
    if process.poll() is not None:
        return []
    try:
        parent = psutil.Process(process.pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    assert have_ended(processes)


def have_ended(processes):
    return eventually(lambda: not any(map(_is_at_work, processes)))


def _is_at_work(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Browser(httpx.Client):
    def __init__(self, url, **options):
        options = {"follow_redirects": True, "trust_env": False, "timeout": 30} | options
        super().__init__(base_url=url, **options)

    def submit(self, path, /, headers=None, **data):
        if "csrftoken" not in self.cookies:
            self.get("/sign-in/")
        sent = {"csrfmiddlewaretoken": self.cookies["csrftoken"], "key": str(uuid4()), **data}
        return self.post(path, data=sent, headers=headers)


class Server(AbstractContextManager):
    def __init__(self, folder, *flags, command=(SSQ,), port=None, **settings):
        self.port = port = port or free_port()
        self.url, self.browsers = f"http://127.0.0.1:{port}", []
        self.log = TemporaryFile("a+", errors="replace")  # noqa: SIM115 (closed on exit)
        self.process = subprocess.Popen(
            [*command, "serve", "--port", str(port), *flags],
            env=environment(folder, settings),
            cwd=folder.parent,
            stdout=self.log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    @property
    def output(self):
        self.log.seek(0)
        return self.log.read()

    def browser(self, **options):
        """A new visitor, once the server is up."""
        self.browsers.append(browser := Browser(self.url, **options))
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                browser.get("/healthz").raise_for_status()
                return browser
            time.sleep(0.1)
        raise AssertionError(f"The server did not start:\n{self.output}")

    def __exit__(self, *error):
        for browser in self.browsers:
            browser.close()
        family = family_of(self.process)
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            kill(family)
            self.log.close()
