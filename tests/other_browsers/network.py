"""An origin that browsers do not trust as they do 127.0.0.1, like the host's on a home network.

It is an HTTP proxy on loopback that knows one name.
"""

from contextlib import contextmanager
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from types import SimpleNamespace

from tests.hosting.forwarding import Forwarder, forwarding_to

SITE = "http://table.test:8000"
# These browsers' drivers cannot read the console, so each page is given this first.
_WATCH = b"""
const keep = (trouble) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${trouble}\\n`);
addEventListener("error", (event) => keep(event.message));
addEventListener("securitypolicyviolation", (event) => keep(event.violatedDirective));
"""


class _Router(Forwarder):
    def forward(self):
        if not self.path.startswith(f"{SITE}/"):
            self.send_error(HTTPStatus.BAD_GATEWAY)
        elif self.path == f"{SITE}/watch.js":
            self.answer(HTTPStatus.OK, [("Content-Type", "text/javascript")], b"{%s}" % _WATCH)
        else:
            self.path = self.path.removeprefix(SITE)
            del self.headers["Accept-Encoding"]
            super().forward()

    def answer(self, status, headers, body):
        watched = body.replace(b"<head>", b'<head><script src="/watch.js"></script>', 1)
        super().answer(status, headers, watched)


@contextmanager
def home_network(url):
    with forwarding_to(url, ThreadingHTTPServer(("127.0.0.1", 0), _Router)) as port:
        yield SimpleNamespace(address=f"127.0.0.1:{port}", site=SITE)
