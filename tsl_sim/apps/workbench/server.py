"""Serving the workbench with Voilà, to one person on this machine."""

import asyncio
import errno
import json
import secrets
import signal
import socket
import webbrowser
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from platformdirs import user_data_path
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPMessageDelegate, HTTPServerRequest
from tornado.netutil import bind_sockets
from tornado.routing import Router
from tornado.web import Application, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from tsl_sim.apps.workbench.contents import Contents
from tsl_sim.errors import InputError
from tsl_sim.files.writing import Output, write_file

HOST = "127.0.0.1"

_HERE = Path(__file__).parent
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
_SETTINGS = {
    "headers": {"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"},
    "disable_check_xsrf": True,  # the token does its job, and it would keep a closing page from stopping its kernel
    "log_function": lambda _: None,
    "websocket_max_message_size": 2**27,  # so that a file picked by mistake gets a message, not a dropped connection
    "ws_ping_interval": 0,
}
_STOPS = ("SIGINT", "SIGTERM", "SIGHUP")


def serve(
    contents: Contents, port: int, browser: bool, ready: Callable[[str], None], note: Callable[[str], None]
) -> None:
    """Run until Ctrl-C. `ready` gets the link, which is the only way in. With a `port` of 0, any free one will do."""
    sockets, token = _listening(port), secrets.token_urlsafe(32)
    link = f"http://{HOST}:{sockets[0].getsockname()[1]}/{token}/"
    with TemporaryDirectory(prefix="tsl-sim-") as name:  # which only this user can read
        kept = Path(name, "contents.json")
        write_file(kept, contents.model_dump_json())
        voila, stop = _voila(kept, token), _on_a_signal()
        ready(link)
        if browser:
            _open_browser(link, Path(name))
        try:
            asyncio.run(_run(voila, sockets, token, stop))
        finally:
            _rescue(Contents.kept_in(kept), note)


async def _run(voila: Voila, sockets: list[socket.socket], token: str, stop: Event) -> None:
    application = Application(**voila.init_settings() | _SETTINGS)
    application.add_handlers(".*", voila.init_handlers())
    server = HTTPServer(_Gate(application, token))
    server.add_sockets(sockets)
    try:
        while not stop.is_set():
            await asyncio.sleep(0.2)  # on Windows a signal does not wake the loop
    finally:
        server.stop()
        await voila.kernel_manager.shutdown_all(now=True)


class _Refusal(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.finish("Open the workbench with the link that tsl-sim lab printed.")


class _Gate(Router):
    """Lets through only addresses that start with the token. A cookie would also go to this machine's other ports."""

    def __init__(self, inside: Application, token: str) -> None:
        self._inside, self._token = inside, token.encode()
        self._outside = Application(default_handler_class=_Refusal, log_function=lambda _: None)

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> HTTPMessageDelegate | None:
        given = request.path.removeprefix("/").partition("/")[0].encode()
        return (self._inside if secrets.compare_digest(given, self._token) else self._outside).find_handler(request)


class _ThisPython(KernelSpecManager):
    """Another installed kernel may lack tsl-sim."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def _listening(port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, HOST)
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(f"cannot listen on port {port}: {reason}; choose another, or leave out --port") from error


def _voila(kept: Path, token: str) -> Voila:
    """Voilà's root is a folder that holds one notebook. It reads no settings of the user's, which could widen it."""
    notebook = kept.parent / "root" / "lab.ipynb"
    notebook.parent.mkdir()
    write_file(notebook, _notebook(kept))
    config = Config()
    config.KernelManager.transport_encryption = "required"  # else anyone on this machine could listen to the kernel
    config.VoilaConfiguration = Config(
        allow_template_override="NO",
        allow_theme_override="NO",
        file_allowlist=[],
        extension_allowlist=["@voila-dashboards/widgets-manager8", "@jupyter-widgets/jupyterlab-manager"],
        kernel_spec_manager_class=_ThisPython,
        show_tracebacks=True,
    )
    voila = Voila(config=config, config_file_paths=[], log_level="ERROR", base_url=f"/{token}/")
    voila.connection_dir = str(kept.parent)
    voila.initialize([str(notebook)])
    voila.template_paths.insert(0, str(_HERE / "page"))
    return voila


def _notebook(kept: Path) -> str:
    code = (
        f"import sys; sys.path.append({str(_HERE.parent.parent)!r})\n"
        f"from tsl_sim.apps.workbench.tabs import resumed\nresumed({str(kept)!r})"
    )
    cell: dict[str, object] = {
        "id": "lab",
        "cell_type": "code",
        "source": code,
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    metadata = {"title": "tsl-sim lab", "kernelspec": {"name": "python3", "display_name": "Python"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": [cell]})


def _on_a_signal() -> Event:
    """Set by Ctrl-C, by `kill`, or when the terminal closes."""
    stop = Event()
    for number in signal.Signals:
        if number.name in _STOPS:
            signal.signal(number, lambda *_: stop.set())
    return stop


def _open_browser(link: str, folder: Path) -> None:
    """By way of a private file, since anyone can read a browser's command line."""
    page = folder / "open.html"
    write_file(page, f'<!doctype html><meta http-equiv="refresh" content="0; url={link}"><a href="{link}">Open</a>')
    Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


def _rescue(contents: Contents, note: Callable[[str], None]) -> None:
    """The server cannot know whether she saved her text."""
    if contents.draft and contents.draft_is_edited:
        # A new name each time, since she may have gone on working in an earlier one.
        path = user_data_path("tsl-sim", ensure_exists=True) / f"draft-{secrets.token_hex(4)}.yaml"
        Output(path, "yaml", "tsl-sim lab").hand_over(contents.draft)
        note(f"The designer's text is kept in {path}")
