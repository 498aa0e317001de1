"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tsl_sim.errors import InputError, Problem


def write_file(path: Path, content: str | bytes, *, inputs: Iterable[Path] = ()) -> None:
    """Put `content` at `path`, unless that is one of the `inputs` that it was made from."""
    target = Path(os.path.realpath(writable(path)))  # through a link, which stays a link
    draft = target.with_name(f".tsl-sim-{secrets.token_hex(8)}.part")
    try:
        if target.exists() and any(source.exists() and target.samefile(source) for source in inputs):
            raise InputError(Problem("this is an input file; choose another name to write to", str(path)))
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(path, error.strerror) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def check_is_new(path: str | os.PathLike[str]) -> None:
    if os.path.lexists(path):
        raise InputError(Problem("this file already exists; choose another name", str(path)))


def writable(path: Path) -> Path:
    """Refuses what is sure to fail, so that a command can ask before it runs."""
    folder = Path(os.path.realpath(path)).parent
    try:
        if not folder.is_dir():
            raise _cannot_write(path, f'there is no folder "{folder}"')
        if path.exists() and not path.is_file():
            raise _cannot_write(path, "it is a folder, a device or a pipe")
        if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise _cannot_write(path, "it is read-only, or its folder is")
    except OSError as error:
        raise _cannot_write(path, error.strerror) from error
    return path


def page_path(output: str | os.PathLike[str]) -> Path:
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(Problem("a report's name must end in .html", str(output)))
    return writable(Path(output))


def chart_path(path: Path) -> Path:
    if path.suffix.lower() not in (".png", ".svg"):
        raise InputError(Problem("a chart's name must end in .png or .svg", str(path)))
    return writable(path)


def _cannot_write(path: Path, reason: str | None) -> InputError:
    return InputError(Problem(f"cannot write this file: {reason}", str(path)))
