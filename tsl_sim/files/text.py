"""Text as people type and save it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem

# Apostrophes, and the marks that people leave off when they type. In other scripts a mark is a letter's equal.
_LEFT_OFF = re.compile(
    "['’\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff"  # accents
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670"  # Hebrew's and Arabic's vowel points
    "\u20d0-\u20ff\ufe00-\ufe2f\U000e0100-\U000e01ef]"  # what styles an emoji
)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name as an id: "Who's the Monster?" and "whos_the_monster" fold to the same one."""
    letters = _LEFT_OFF.sub("", unicodedata.normalize("NFKD", name).casefold()).replace("\u0131", "i")
    spaced = "".join(c if c.isalnum() or unicodedata.category(c).startswith("M") else " " for c in letters)
    return unicodedata.normalize("NFC", "_".join(spaced.split()))


def name_meant(typed: str, names: Iterable[str]) -> str | None:
    """The nearest in spelling, unless two are as near. So Zoe and Zoë may both be at the table."""
    known = tuple(names)
    for spelling in (str, str.casefold, fold):
        if found := _spelled(known, spelling).get(spelling(typed)):
            return found[0] if len(found) == 1 else None
    return None


@lru_cache(maxsize=32)
def _spelled(names: tuple[str, ...], spelling: Callable[[str], str]) -> dict[str, list[str]]:
    alike: dict[str, list[str]] = {}
    for name in filter(spelling, dict.fromkeys(names)):
        alike.setdefault(spelling(name), []).append(name)
    return alike


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(Problem(f"cannot read this file: {error.strerror}", str(path))) from error
    if len(content) > limit:
        raise InputError(Problem(f"the file is over the limit of {limit:,} bytes", str(path)))
    return content


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    """UTF-8, or else as Windows and Excel save text."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(read_bytes(path, limit), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
