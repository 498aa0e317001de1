"""Lists of people in one cell. A name may hold anything, and in double quotes it is taken letter for letter."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from tsl_sim import limits
from tsl_sim.files.text import fold
from tsl_sim.files.typed import plain

_NOTHING = {"", "-", "--", "none", "n/a", "na", "null"}
_QUOTED = r'"(?P<who>(?:[^"]|"")++)"'
_ENTRY = re.compile(rf"(?:{_QUOTED}|[^,;|\s])[^,;|\r\n]*")
_LITERAL = re.compile(rf"{_QUOTED}(?:: (?P<count>\d+))?")
_COUNTED = (
    re.compile(r"(?P<who>.+?)(?: ?[:=(*] ?| x ?| - | )(?P<count>-?\d+)\)?", re.IGNORECASE),
    re.compile(r"(?P<count>\d+) ?[x*]? (?:strings? )?(?:on )?(?P<who>.+)", re.IGNORECASE),
)
_MOST_PARTS = 5  # of a name that holds commas and has no quotes round it


def is_nothing(cell: str) -> bool:
    return plain(cell).casefold() in _NOTHING


def literal(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def unquoted(cell: str) -> str:
    found = re.fullmatch(_QUOTED, cell)
    return found["who"].replace('""', '"') if found else cell


def for_lists(names: Sequence[str]) -> dict[str, str]:
    """Each name as a list must hold it to read back. One odd name, such as "Ash: 2", makes the others unclear too."""
    are_simple = all(name.replace(" ", "").isalpha() and plain(name) == name and not is_nothing(name) for name in names)
    return {name: name if are_simple else literal(name) for name in names}


class People:
    """Reads lists by the names that they may hold."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = {name.casefold() for name in names}
        self._folded = set(map(fold, names)) - {""}
        self._with_commas = {fold(name) for name in names if re.search("[,;|]", name)}

    def named_in(self, cell: str) -> list[str]:
        return [unquoted(entry) for entry in self._entries(cell)]

    def counted_in(self, cell: str) -> list[tuple[str, str]]:
        """Each person, with her number of Strings."""
        return [self._counted(entry) for entry in self._entries(cell)]

    def _entries(self, cell: str) -> Iterator[str]:
        parts = list(islice(_ENTRY.finditer(cell), limits.SHEET_ENTRIES + 1))
        while parts:
            runs = [cell[parts[0].start() : last.end()].strip() for last in parts[:_MOST_PARTS]]
            length = max(n for n, run in enumerate(runs, 1) if n == 1 or self._is_one_name(run))
            del parts[:length]
            entry = runs[length - 1]
            if not is_nothing(entry) or entry.casefold() in self._names:
                yield entry

    def _is_one_name(self, run: str) -> bool:
        if not self._with_commas or re.search(r'["\r\n]', run):
            return False
        who, _ = self._counted(run)
        return fold(who) in self._with_commas

    def _counted(self, entry: str) -> tuple[str, str]:
        """A name alone is one String, even a name such as "Guard 2"."""
        if found := _LITERAL.fullmatch(entry):
            return found["who"].replace('""', '"'), found["count"] or "1"
        text = plain(entry[: limits.SHEET_NAME + 10])
        readings = [(entry, "0" if text == "0" else "1")]
        for pattern in _COUNTED:
            if found := pattern.fullmatch(text):
                readings.append((unquoted(found["who"]), found["count"]))
        exact = (reading for reading in readings if reading[0].casefold() in self._names)
        near = (reading for reading in readings if fold(reading[0]) in self._folded)
        return next(exact, None) or next(near, readings[-1])
