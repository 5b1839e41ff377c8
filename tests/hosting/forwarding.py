"""Proxies on loopback, each in front of one site."""

import ssl
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

import trustme

TUNNEL_NAME = "brave-purple-otter.tunnel.test"


class Forwarder(BaseHTTPRequestHandler):
    added = {}

    def do_GET(self):
        self.forward()

    def do_POST(self):
        self.forward()

    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection(self.server.site)) as site:
            site.request(self.command, self.path, body, dict(self.headers) | self.added)
            response = site.getresponse()
            self.answer(response.status, response.getheaders(), response.read())

    def answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("connection", "content-length", "transfer-encoding"):
                self.send_header(name, value)
        self.send_header("Content-Length", len(body))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@contextmanager
def forwarding_to(url, server):
    with server:
        server.site = urlsplit(url).netloc
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


class _Tunnel(Forwarder):
    # cloudflared, ngrok and Tailscale Funnel all keep the Host header, and add these.
    added = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "https"}


@contextmanager
def tunnel_to(url):
    """Gives its https address. Whoever opens that must look TUNNEL_NAME up as 127.0.0.1."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(TUNNEL_NAME).configure_cert(context)
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Tunnel)
    server.socket = context.wrap_socket(
        server.socket, server_side=True, do_handshake_on_connect=False
    )
    with forwarding_to(url, server) as port:
        yield f"https://{TUNNEL_NAME}:{port}"
