"""Keeping the official figures between runs. A cache that is missing, corrupt or unwritable only costs time."""

import os
from collections.abc import Callable
from contextlib import suppress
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


def cached(kind: type[T], settings: str, work_out: Callable[[], list[T]]) -> list[T]:
    adapter = TypeAdapter(list[kind])  # type: ignore[valid-type]
    styles = rulebook.styles().written()  # a report that is rerun brings its own
    key = sha256(f"{_fingerprint()} {styles} {settings}".encode()).hexdigest()[:24]
    path = Path(os.environ.get(FOLDER_VARIABLE) or user_cache_path("tsl-sim")) / f"{kind.__name__.lower()}-{key}.json"
    with suppress(OSError, ValueError):
        if kept := adapter.validate_json(path.read_bytes()):
            return kept
    figures = work_out()
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, adapter.dump_json(figures))
    return figures


@cache
def _fingerprint() -> str:
    """Of the rulebook, the version and all the code that plays and weighs a move."""
    package = RULEBOOK.parent
    code = ("dice", "language", "scenario", "rules", "policies", "engines", "studies/balance")
    sources = ("version.py", "rulebook/**/*.yaml", *(f"{folder}/**/*.py" for folder in code))
    paths = [path for pattern in sources for path in sorted(package.glob(pattern))]
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
