"""Serving the page from this machine. The server keeps no game, and reads no file of the user's."""

import ipaddress
import socket
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from .requests import Table
from .site import page_files

MOST_BYTES = 8_000_000
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def _outward(name: str) -> str:
    """What a phone on the same network can call this machine."""
    with suppress(OSError, StopIteration):
        return next(x for x in socket.gethostbyname_ex(name)[2] if not x.startswith("127."))
    return f"{name}.local"


class Server(ThreadingHTTPServer):
    def __init__(self, host: str, port: int) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.answer, self.files = Table().answer, page_files()
        own = socket.gethostname().lower().removesuffix(".local")
        self.names = {"localhost", host.lower(), own, f"{own}.local"}
        super().__init__((host, port), _Handler)
        if host in ("0.0.0.0", "::", ""):
            host = _outward(own)
        self.address = f"http://{f'[{host}]' if ':' in host else host}:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def parse_request(self) -> bool:
        """Only the table's own page gets further."""
        if not super().parse_request():
            return False
        host = self.headers.get("Host", "")
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            # Any other name may be another site's, pointed at this machine to pass for it.
            is_ours = name in self.server.names or ipaddress.ip_address(name)
            if is_ours and self.headers.get("Origin", f"http://{host}") == f"http://{host}":
                return True
        self.send_error(HTTPStatus.FORBIDDEN)
        return False

    def _send(self, body: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if name in self.server.files:
            self._send(self.server.files[name], _TYPES[name.rpartition(".")[2]])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        size = self.headers.get("Content-Length", "")
        if self.path != "/answer" or self.headers.get_content_type() != "application/json":
            self.send_error(HTTPStatus.BAD_REQUEST)
        elif not (size.isdecimal() and len(size) < 10 and int(size) <= MOST_BYTES):
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            self._send(self.server.answer(self.rfile.read(int(size))).encode(), "application/json")

    def handle(self) -> None:
        # A page that is closed while it waits is no fault.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Nothing is kept, not even a log."""
