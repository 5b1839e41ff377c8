"""A real `ssq serve` on loopback, and the lightest possible client for it."""

import asyncio
import gzip
import socket
import subprocess
import sys
import time
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HOST = "127.0.0.1"
CSRF = "a" * 32
PLAIN_FORM = "application/x-www-form-urlencoded"


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def list_worker_pids(self) -> list[int]:
        """Linux only."""
        tasks = Path(f"/proc/{self.pid}/task").iterdir()
        return [int(pid) for task in tasks for pid in (task / "children").read_text().split()]

    def workers_peak_megabytes(self) -> float:
        """The most that its largest worker has held. Linux only."""
        children = self.list_worker_pids()
        lines = (
            line for pid in children for line in Path(f"/proc/{pid}/status").read_text().split("\n")
        )
        return max(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6


@contextmanager
def serving(workers: int = 1) -> Generator[Server]:
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "manage.py", "serve", f"--port={port}", f"--workers={workers}"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    try:
        asyncio.run(_wait_for(port))
        yield Server(port, process.pid)
    finally:
        process.terminate()
        process.wait()


async def _wait_for(port: int) -> None:
    deadline = time.monotonic() + 60
    while True:
        try:
            async with Connection(port) as connection:
                await connection.request("/healthz")
            return
        except OSError, asyncio.IncompleteReadError:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(0.2)


class Connection:
    """One browser's kept-alive connection. A full client would cost more than the server."""

    def __init__(self, port: int, cookie: str = "") -> None:
        self.port = port
        self.headers = (
            f"Host: {HOST}\r\nHX-Request: true\r\nAccept-Encoding: gzip\r\n"
            f"X-CSRFToken: {CSRF}\r\nCookie: csrftoken={CSRF}; {cookie}\r\n"
        )

    async def __aenter__(self) -> Connection:
        self.reader, self.writer = await asyncio.open_connection(HOST, self.port)
        return self

    async def __aexit__(self, *error: object) -> None:
        self.writer.close()

    async def request(
        self, path: str, form: str | bytes = "", content_type: str = PLAIN_FORM
    ) -> tuple[int, dict[str, str]]:
        body = form.encode() if isinstance(form, str) else form
        start = f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\n{self.headers}"
        if form:
            start += f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n"
        self.writer.write(f"{start}\r\n".encode() + body)
        status, *lines = (await self.reader.readuntil(b"\r\n\r\n")).decode().rstrip().split("\r\n")
        headers = {
            name.lower(): value for name, _, value in (each.partition(": ") for each in lines)
        }
        if headers.get("transfer-encoding") == "chunked":
            self.body = await self._chunks()
        else:
            self.body = await self.reader.readexactly(int(headers.get("content-length", 0)))
        self.is_gzipped = headers.get("content-encoding") == "gzip"
        return int(status.split()[1]), headers

    async def _chunks(self) -> bytes:
        chunks = []
        while size := int(await self.reader.readline(), 16):
            chunks.append((await self.reader.readexactly(size + 2))[:-2])
        await self.reader.readline()
        return b"".join(chunks)

    def text(self) -> str:
        """Of the last answer. Few are read, so few are unpacked."""
        return (gzip.decompress(self.body) if self.is_gzipped else self.body).decode()
