"""`moves`, `check` and `schema`: the commands for writing homebrew."""

import sys
from typing import Annotated

from typer import Argument

import tsl_sim
from tsl_sim.apps.cli.options import File, Form
from tsl_sim.apps.cli.output import show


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
        sys.stdout.write(result.to_markdown())
    else:
        show(result, form)


def check(file: File, form: Form = "table") -> None:
    """Find a file's mistakes, and say its moves back in English."""
    show(tsl_sim.check(file), form)


def schema(form: Form = "json") -> None:
    """Print a JSON Schema, for an editor to complete these files."""
    show(tsl_sim.schema(), form)
