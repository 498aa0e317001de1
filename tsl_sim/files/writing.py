"""Writing a file whole or not at all."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tsl_sim.errors import InputError, Problem


def write_file(path: Path, content: str | bytes, *, inputs: Iterable[Path] = ()) -> None:
    """Put `content` at `path`, unless that is one of the `inputs` that it was made from."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
            raise InputError(Problem("this is an input file; choose another name to write to", str(path)))
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        raise InputError(Problem(f"cannot write this file: {error.strerror}", str(path))) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_is_new(path: str | os.PathLike[str]) -> None:
    if os.path.lexists(path):
        raise InputError(Problem("this file already exists; choose another name", str(path)))


def page_path(output: str | os.PathLike[str]) -> Path:
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(Problem("a report's name must end in .html", str(output)))
    return Path(output)
