"""Keeping the yardsticks and the official figures between runs. Losing the cache only costs time."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path
from pydantic import TypeAdapter

from tsl_sim.errors import InputError
from tsl_sim.files.writing import write_file
from tsl_sim.language.game import RULEBOOK
from tsl_sim.scenario import rulebook

T = TypeVar("T")

FOLDER_VARIABLE = "TSL_SIM_CACHE"


_recorded = ContextVar[dict[str, bytes] | None]("recorded", default=None)


@contextmanager
def recording() -> Iterator[dict[str, bytes]]:
    """The files that `cached` reads or writes meanwhile, by name."""
    files: dict[str, bytes] = {}
    token = _recorded.set(files)
    try:
        yield files
    finally:
        _recorded.reset(token)


def cached(kind: type[T], settings: str, work_out: Callable[[], T]) -> T:
    found = read(kind, settings) or write(kind, settings, work_out())
    if (files := _recorded.get()) is not None:
        files[_path(settings).name] = _sealed(TypeAdapter(kind).dump_json(found))
    return found


def read(kind: type[T], settings: str) -> T | None:
    try:
        content = _path(settings).read_bytes()
        figures = content.partition(b",")[2].removesuffix(b"]")
        return TypeAdapter(kind).validate_json(figures) if _sealed(figures) == content else None
    except (OSError, ValueError):
        return None


def write(kind: type[T], settings: str, found: T) -> T:
    path = _path(settings)
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, _sealed(TypeAdapter(kind).dump_json(found)))
    return found


def _sealed(figures: bytes) -> bytes:
    """After their checksum, since figures with some left out or changed would still be read."""
    return b'["%s",%s]' % (sha256(figures).hexdigest().encode(), figures)


def _path(settings: str) -> Path:
    styles = rulebook.styles().written()  # a report that is rerun brings its own
    key = sha256(f"{_fingerprint()} {styles} {settings}".encode()).hexdigest()[:24]
    return Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("tsl-sim")) / f"{settings.split()[0]}-{key}.json"


@cache
def _fingerprint() -> str:
    """Of the rulebook, the version and all the code that plays a move and measures it."""
    package = RULEBOOK.parent
    code = ("dice", "language", "scenario", "rules", "figures", "policies", "engines", "studies/balance")
    sources = ("version.py", "rulebook/**/*.yaml", *(f"{folder}/**/*.py" for folder in code))
    paths = [path for pattern in sources for path in sorted(package.glob(pattern))]
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
