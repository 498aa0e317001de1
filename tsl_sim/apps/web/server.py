"""Serving the page to one person on this machine, and replying to it in this Python."""

import errno
import json
import secrets
import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from tsl_sim import limits
from tsl_sim.apps.web.catalogue import catalogue
from tsl_sim.apps.web.files import CATALOGUE, KINDS, page_files
from tsl_sim.apps.web.replies import OvertakenError, reply_to
from tsl_sim.errors import InputError
from tsl_sim.files.writing import write_file
from tsl_sim.present.page import Record

HOST = "127.0.0.1"
USUAL_PORT = 8756  # always the same, since a browser keeps her work for one port

_SPARE_PORTS = 10
_REFUSAL = Path(__file__).with_name("refusal.html")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'self'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Lab(ThreadingHTTPServer):
    """Only addresses that start with the token get in. A cookie would also go to this machine's other ports."""

    allow_reuse_address = sys.platform != "win32"  # where it would let two programs share the port

    def __init__(self, port: int, opening: Record | None) -> None:
        super().__init__((HOST, port), _Handler)
        self.token, self.opening, self.files = secrets.token_urlsafe(32), opening, page_files()

    @property
    def link(self) -> str:
        return f"http://{HOST}:{self.server_port}/{self.token}/"

    @cached_property
    def catalogue(self) -> bytes:
        return json.dumps(catalogue() | {"replies": "server", "opening": self.opening}).encode()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):  # as when a tab closes
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Lab
    timeout = 60

    def do_GET(self) -> None:
        if (name := self._name()) is None:
            return
        content = self.server.catalogue if name == CATALOGUE else self.server.files.get(name)
        if content is None:
            self._begin(HTTPStatus.NOT_FOUND)
        else:
            self._begin(HTTPStatus.OK, KINDS[Path(name).suffix])
            self.wfile.write(content)

    def do_POST(self) -> None:
        """A line for each share of the work that is done, and then the reply. Hanging up stops the work."""
        if (name := self._name()) is None:
            return
        length = self.headers.get("Content-Length", "")
        if name != "reply" or not length.isdecimal() or int(length) > limits.MESSAGE_BYTES:
            self._begin(HTTPStatus.BAD_REQUEST)
            return
        message = self.rfile.read(int(length)).decode(errors="replace")
        self._begin(HTTPStatus.OK, "application/x-ndjson")
        with suppress(OvertakenError):
            self._say(reply_to(message, lambda share: self._say(json.dumps(share))))

    def _say(self, line: str) -> None:
        try:
            self.wfile.write(f"{line}\n".encode())
        except OSError as error:
            raise OvertakenError from error

    def _name(self) -> str | None:
        """Of what is asked for. Without the token, the request is refused."""
        token, slash, name = self.path.partition("?")[0].removeprefix("/").partition("/")
        if slash and secrets.compare_digest(token.encode(), self.server.token.encode()):
            return name or "index.html"
        self._begin(HTTPStatus.FORBIDDEN, KINDS[".html"])
        self.wfile.write(_REFUSAL.read_bytes())
        return None

    def _begin(self, status: HTTPStatus, kind: str = "text/plain") -> None:
        self.send_response(status)
        for header, value in (_HEADERS | {"Content-Type": kind}).items():
            self.send_header(header, value)
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Every address holds the token."""


def listening(port: int | None, opening: Record | None) -> Lab:
    """With no `port`, on the usual one or else the next that is free."""
    for each in range(USUAL_PORT, USUAL_PORT + _SPARE_PORTS) if port is None else [port]:
        try:
            return Lab(each, opening)
        except OSError as error:
            reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
    raise InputError(f"cannot listen on port {port or USUAL_PORT}: {reason}; choose another with --port")


def serve(lab: Lab, browser: bool, ready: Callable[[], None]) -> None:
    """Until Ctrl-C."""
    with lab, TemporaryDirectory(prefix="tsl-sim-") as folder, suppress(KeyboardInterrupt):
        if browser:
            _open_browser(lab.link, Path(folder))
        ready()
        lab.serve_forever()


def _open_browser(link: str, folder: Path) -> None:
    """By way of a file that only she can read, since anyone can read a browser's command line."""
    page = folder / "open.html"
    write_file(page, f'<!doctype html><meta http-equiv="refresh" content="0; url={link}"><a href="{link}">Open</a>')
    Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
