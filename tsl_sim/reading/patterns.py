"""The notation that wordings are written in.

    <gain|take>    one of these, tried in order
    [on them]      optional; it may hold alternatives too
    mark~          any form of the word
    {strings}      a blank, which `blanks.py` defines

Case and spacing do not matter. Whatever the product says is a wording too, as it stands.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import count, islice
from typing import Generic, TypeVar

from tsl_sim.language.book import being_read
from tsl_sim.language.game import Game
from tsl_sim.reading.blanks import BLANKS, PRIMITIVES, of_the_game
from tsl_sim.reading.own_words import conditions, stats

T = TypeVar("T")

_PART = re.compile(r"\{\w+\}|[\w']+(?:-\w+)*(?:~|\{s\})?|\S")
_BRACKETS = {"<": "(?:", ">": ")", "[": "(?:", "]": ")?", "|": "|"}
_IRREGULAR = {
    "are": "are|is|being|be|'re|'s",
    "have": "have|has|having|'ve",
    "do": "does|doing|do",
    "go": "goes|going|go",
    "defy": "defy|defies|defying",
}
END_OF_WORD = r"(?!\w|-\w)"


def forms_of(word: str) -> str:
    if word in _IRREGULAR:
        return f"(?:{_IRREGULAR[word]})"
    if word.endswith("e"):
        return f"{word[:-1]}(?:es|ing|e)"
    return f"{word}(?:e?s|{word[-1]}?ing)?"


def inflected(said: str) -> str:
    """A phrase that the product says after "you", as it might follow anyone."""
    return re.sub(r"^\w+", r"\g<0>~", said)


@lru_cache(maxsize=8)
def _primitives(game: Game) -> dict[str, str]:
    return PRIMITIVES | of_the_game(stats(), conditions())


def _expression(wording: str, serial: Iterator[int]) -> str:
    pieces = []
    for part in _PART.findall(wording):
        if part in _BRACKETS:
            pieces.append(_BRACKETS[part])
        elif part.startswith("{"):
            name = part[1:-1]
            group = f"{name}__{next(serial)}"
            inner = _primitives(being_read()).get(name) or _expression(BLANKS[name], serial)
            pieces.append(f"(?P<{group}>{inner}) ?")
        elif part.endswith(("~", "{s}")):
            pieces.append(f"{forms_of(part.removesuffix('{s}').removesuffix('~'))}{END_OF_WORD} ?")
        else:
            pieces.append(f"{re.escape(part)}{END_OF_WORD if part[-1].isalnum() else ''} ?")
    return "".join(pieces)


class Found:
    """Where a wording matched, and the words in each blank that was filled."""

    def __init__(self, match: re.Match[str], text: str) -> None:
        self.start, self.end = match.span()
        self.text = text[self.start : self.end].strip()
        self._words: dict[str, list[str]] = {}
        for group in (group for group, words in match.groupdict().items() if words):
            words = text[match.start(group) : match.end(group)].strip()
            self._words.setdefault(group.partition("__")[0], []).append(words)

    def each(self, blank: str) -> list[str]:
        return self._words.get(blank, [])

    def get(self, *blanks: str) -> str:
        """The words in the first of these that was filled."""
        return next((self._words[blank][0] for blank in blanks if blank in self._words), "")

    def __contains__(self, blank: str) -> bool:
        return blank in self._words


class Wording:
    def __init__(self, notation: str) -> None:
        self.notation = notation
        self._compiled = lru_cache(maxsize=4)(self._compile)

    def _compile(self, game: Game) -> re.Pattern[str]:
        return re.compile(_expression(self.notation, count()), re.IGNORECASE)

    @property
    def _pattern(self) -> re.Pattern[str]:
        return self._compiled(being_read())

    @cached_property
    def _likely(self) -> re.Pattern[str]:
        """A quick test of its own plain words, so that most wordings are never compiled, which is the slow part."""
        plain = (
            f"(?={'.*?' * bool(position)}{_expression(part, count())})"
            for position, part in enumerate(_outermost(self.notation))
            if "{" not in part and not part.startswith("[")
        )
        return re.compile("".join(islice(plain, 2)), re.IGNORECASE)

    def at(self, masked: str, position: int = 0, text: str | None = None) -> Found | None:
        """It matches against `masked`, and its blanks hold the same stretch of `text`."""
        match = self._likely.match(masked, position) and self._pattern.match(masked, position)
        return Found(match, text or masked) if match else None

    def fits(self, masked: str, text: str | None = None) -> Found | None:
        match = self._likely.match(masked) and self._pattern.fullmatch(masked)
        return Found(match, text or masked) if match else None


def _outermost(notation: str) -> list[str]:
    """Its parts in order, with each pair of brackets as one. A bare list of alternatives has none."""
    parts, depth = list[str](), 0
    for part in _PART.findall(notation):
        if depth:
            parts[-1] += f" {part}"
        else:
            parts.append(part)
        depth += (part in "<[") - (part in ">]")
    return [] if "|" in parts else parts


class Phrasebook(Generic[T]):
    """Wordings, each with what it means."""

    def __init__(self, entries: Iterable[tuple[str, T]] | Mapping[str, T] = ()) -> None:
        pairs = entries.items() if isinstance(entries, Mapping) else entries
        self.entries = [(Wording(notation), meaning) for notation, meaning in pairs]

    def reads(self, *notations: str) -> Callable[[T], T]:
        def listed(meaning: T) -> T:
            self.entries += [(Wording(notation), meaning) for notation in notations]
            return meaning

        return listed

    def at(self, masked: str, position: int, text: str) -> list[tuple[Found, T]]:
        """Every match, the longest first."""
        matches = ((wording.at(masked, position, text), meaning) for wording, meaning in self.entries)
        return sorted(((found, meaning) for found, meaning in matches if found), key=lambda each: -each[0].end)

    def meaning_of(self, masked: str, text: str | None = None) -> tuple[Found, T] | None:
        matches = ((wording.fits(masked, text), meaning) for wording, meaning in self.entries)
        return next(((found, meaning) for found, meaning in matches if found), None)
