"""Answers go to standard output; notes go to standard error."""

import codecs
import io
import os
import sys
from typing import TYPE_CHECKING

from tsl_sim.present.escaping import encodable, printable

if TYPE_CHECKING:
    from tsl_sim.present.formats import Format
    from tsl_sim.studies.result import Result


def prepare_streams() -> None:
    """Let each stream take any text, even if it has no Unicode or was closed before the start."""
    codecs.register_error("tsl_sim", _spell_out)
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tsl_sim")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return encodable(error.object[error.start : error.end], "ascii"), error.end


def drop_unwritten() -> None:
    """Python would try a failed stream again as it exits, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _in_utf_8() -> None:
    """Windows redirects output in its old code page, which has no room for most names."""
    if not sys.stdout.isatty() and hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="tsl_sim")


def show(result: "Result", form: "Format", details: bool = False) -> None:
    from rich.console import Console

    from tsl_sim.present.formats import render

    if form != "table":
        _in_utf_8()
    sys.stdout.write(render(result, form, Console(), details))
    sys.stdout.flush()


def show_file(text: str) -> None:
    """Bare, so that it can be redirected."""
    _in_utf_8()
    sys.stdout.write(text)


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)
