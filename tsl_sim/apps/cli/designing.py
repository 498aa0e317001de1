"""`moves`, `read`, `check` and `schema`: the commands for writing homebrew."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tsl_sim
from tsl_sim.apps.cli.options import File, Force, Form, Hack, Settings
from tsl_sim.apps.cli.output import note, show, show_file


def moves(
    words: Annotated[
        list[str] | None,
        Argument(metavar="[FILE] [NAME]", help="A homebrew file; and a move, a playbook or words to look for."),
    ] = None,
    form: Form = "table",
) -> None:
    """List and search moves, or read one with its YAML. Markdown is a handout for the table."""
    from tsl_sim.studies.moves.run import is_a_file

    words = list(words or ())
    file = words.pop(0) if words and is_a_file(words[0]) else None
    result = tsl_sim.moves(" ".join(words) or None, file)
    if form == "markdown":
        show_file(result.to_markdown())
    else:
        show(result, form)


def read(
    file: Annotated[Path, Argument(metavar="FILE", help="A move, a page of moves or a playbook, in English.")],
    game: Hack = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Also save the YAML to this file.")] = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """Turn a move's English into YAML."""
    show(tsl_sim.read(file, game=game, output=output, force=force), form)
    if output:
        note(f"Wrote {output}")


def check(file: File, settings: Settings = None, form: Form = "table") -> None:
    """Find a file's mistakes, and say its moves back in English."""
    show(tsl_sim.check(file, settings=settings or ()), form)


def schema(form: Form = "json") -> None:
    """Print a JSON Schema, for an editor to complete these files."""
    show(tsl_sim.schema(), form)
