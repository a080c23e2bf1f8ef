"""Serves the site, and what has been shown, to this machine alone."""

import functools
import io
import secrets
import threading
import time
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote, urlsplit

from ._subjects import Subject

DEFAULT_PORT = 0

_LOOPBACK = "127.0.0.1"
_SITE = Path(__file__).parent / "site"
#: So that a cell which is run again and again does not fill the kernel's memory.
_MAX_OFFERS = 64


class Server(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        super().__init__((_LOOPBACK, port), functools.partial(_Handler, directory=str(_SITE)))
        self.address = f"http://{_LOOPBACK}:{self.server_port}/"
        self.offers: dict[str, bytes | Path] = {}
        #: When it last got a request or an offer, by `time.monotonic`.
        self.last_use = time.monotonic()
        #: True once a browser has begun to store the whole site, after which it needs no server.
        self.is_stored = False
        self.is_offer_fetched = False
        threading.Thread(target=self.serve_forever, name="irpad", daemon=True).start()

    def offer(self, subject: Subject) -> str:
        """Gives an address, relative to the site's, that nobody could guess."""
        address = f"shown/{secrets.token_urlsafe(24)}/{quote(subject.name, safe='')}"
        content = subject.content
        self.offers["/" + address] = content.encode(errors="replace") if isinstance(content, str) else content
        if len(self.offers) > _MAX_OFFERS:
            del self.offers[next(iter(self.offers))]
        self.last_use, self.is_offer_fetched = time.monotonic(), False
        return address

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in the middle of a download is no news for a notebook."""


class _Handler(SimpleHTTPRequestHandler):
    server: Server
    # The system's own table may lack these, or be wrong about them.
    extensions_map = {  # noqa: RUF012
        ".html": "text/html",
        ".js": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
        ".svg": "image/svg+xml",
    }

    def send_head(self) -> BinaryIO | None:
        path = urlsplit(self.path).path
        offered = self.server.offers.get(path)
        self.server.last_use = time.monotonic()
        self.server.is_stored |= path == "/service-worker.js"
        self.server.is_offer_fetched |= offered is not None
        if offered is None:
            return super().send_head()
        try:
            body: BinaryIO = offered.open("rb") if isinstance(offered, Path) else io.BytesIO(offered)
        except OSError:
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "application/octet-stream")
        self.send_header("Content-Length", str(body.seek(0, io.SEEK_END)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        body.seek(0)
        return body

    def end_headers(self) -> None:
        self.send_header("X-Content-Type-Options", "nosniff")
        super().end_headers()

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: object) -> None:
        """A log would have the secret addresses in it."""


@functools.cache
def server_on(port: int) -> Server:
    """It runs until the process ends."""
    return Server(port)
