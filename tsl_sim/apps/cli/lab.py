"""`lab`: the workbench in a browser."""

from typing import Annotated

from typer import Argument, Option

from tsl_sim.apps.cli.output import note
from tsl_sim.apps.cli.progress import waiting


def lab(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A scene or homebrew to start from, or a shipped example's name.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="Default: any free one.", show_default=False)] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Open sliders and a move editor in the browser."""
    from tsl_sim.apps.workbench.contents import contents_of
    from tsl_sim.apps.workbench.opening import require

    require("ipywidgets", "ipykernel", "voila")
    contents = contents_of(file)
    from tsl_sim.apps.workbench.server import serve

    def ready(link: str) -> None:
        note("The workbench is at this link, which is its key. Keep this window open; Ctrl-C stops it.")
        print(link, flush=True)

    with waiting():
        serve(contents, port, not no_browser, ready, note)
