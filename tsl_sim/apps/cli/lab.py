"""`lab`: the web page, served from this machine or built as a static site."""

import os
import signal
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tsl_sim.apps.cli.output import note
from tsl_sim.apps.cli.progress import show_fraction, waiting
from tsl_sim.errors import InputError

_MOST_WORKERS = 5


def lab(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A scene or homebrew to start from, or a shipped example's name.")
    ] = None,
    port: Annotated[
        int | None, Option(min=0, max=65535, help="Default: 8756. A browser keeps your work for one port.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
    export: Annotated[
        Path | None, Option(metavar="DIR", help="Build the page as a static site in this folder instead.")
    ] = None,
    quick: Annotated[
        bool, Option("--quick", help="With --export, leave the official playbooks for each browser to play.")
    ] = False,
) -> None:
    """Open the web page, or build it as a static site."""
    if export is None and quick:
        raise InputError("--quick goes with --export")
    if export is None:
        _serve(file, port, not no_browser)
    elif file is not None or port is not None:
        raise InputError("--export builds a site for anyone, so it takes no file and no port")
    else:
        _export(export, not quick)


def _serve(file: str | None, port: int | None, browser: bool) -> None:
    from tsl_sim.apps.web.catalogue import work_of
    from tsl_sim.apps.web.server import USUAL_PORT, listening, serve
    from tsl_sim.scenario.loading import load

    server = listening(port, None if file is None else work_of(load(file)))

    def ready() -> None:
        if port is None and server.server_port != USUAL_PORT:
            note(
                f"Port {USUAL_PORT} is in use, perhaps by another lab. What you saved there stays there. "
                f"To come back to what you save now, add --port {server.server_port}."
            )
        note("The page is at this link, which is its key. Keep this window open; Ctrl-C stops it.")
        print(server.link, flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up then too
    with waiting():
        serve(server, browser, ready)


def _export(folder: Path, with_playbooks: bool) -> None:
    from tsl_sim.apps.web.site import export
    from tsl_sim.studies.request import Work

    export(folder, with_playbooks, Work(min(os.cpu_count() or 1, _MOST_WORKERS), show_fraction), note)
    note(f"Wrote {folder / 'index.html'} and all that it needs. Put the folder on any static host.")
