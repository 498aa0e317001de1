"""The names that a text may use: moves, and tracks."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from tsl_sim.files.text import fold
from tsl_sim.language.book import being_read
from tsl_sim.language.game import Game
from tsl_sim.reading.blanks import MASK, NUMBERS
from tsl_sim.reading.game_words import game_word_in
from tsl_sim.reading.patterns import forms_of

HOLD = "hold"

_SPLIT_BY = r"(?: (?:them|her|him|you|someone|somebody|people|(?:an?|another|the|your) \w+))?"
_AMOUNT = rf"(?:\+?\d+|an?|your|all your|{'|'.join(NUMBERS)})"
_RAISED = re.compile(rf"\b(?:gain|mark|increase|raise|add|take|get|earn)s? {_AMOUNT} (\w+)", re.IGNORECASE)
_LOWERED = re.compile(rf"\b(?:spend|reduce|lower|decrease|erase)s? {_AMOUNT} (\w+)", re.IGNORECASE)
_MOVED = re.compile(r"\b(?i:(?:increase|raise|reduce|lower|decrease)s? your|(?:spend|gain)s? \d+) ([A-Z][a-z]+)")
_WATCHED = re.compile(r"\b([A-Z]\w+) (?:track|runs from|starts at \d|reaches|hits \d|is (?:at )?\d)")


@dataclass(frozen=True)
class Vocabulary:
    basic: Mapping[str, str]  # each basic move's id, by every name that it has
    others: Mapping[str, str] = field(default_factory=dict)
    tracks: Mapping[str, str] = field(default_factory=dict)  # the move that keeps each
    for_friends: frozenset[str] = frozenset()  # moves that are aimed at a fellow PC

    def with_moves(self, titles: Mapping[str, str]) -> "Vocabulary":
        return replace(self, others={**self.others, **titles})

    def with_tracks(self, homes: Mapping[str, str]) -> "Vocabulary":
        return replace(self, tracks={**self.tracks, **homes})

    def masked(self, text: str) -> str:
        """Each name as one word of the same length, so that its own words and stops mean nothing."""
        for pattern in (self._titles, self._basic[0]):
            text = pattern.sub(lambda found: MASK.ljust(len(found[0]), "_"), text)
        return text

    def move(self, words: str) -> str | None:
        if words in self.others:
            return self.others[words]
        patterns = self._basic[1]
        return next((name for name in patterns if patterns[name].fullmatch(words)), self.basic.get(words))

    def basic_move_in(self, words: str) -> str | None:
        """A name that its capitals show to be meant as one."""
        named = (found for found in self._basic[0].finditer(words) if found[0][0].isupper())
        return next((found[0] for found in named if found.start() or " " in found[0]), None)

    @cached_property
    def _titles(self) -> re.Pattern[str]:
        return _titles(tuple(self.others), being_read())

    @cached_property
    def _basic(self) -> tuple[re.Pattern[str], dict[str, re.Pattern[str]]]:
        return _inflected(tuple(self.basic.items()))


@lru_cache(maxsize=8)
def _titles(names: tuple[str, ...], game: Game) -> re.Pattern[str]:
    taken = (*game.stats, *game.conditions, HOLD, "mark", "you", "it", "the", "when", "if")
    usable = [name for name in names if " " in name or not (game_word_in(name) or name.lower() in taken)]
    longest_first = sorted(map(re.escape, usable), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(longest_first) or MASK})(?!\w)")


@lru_cache(maxsize=8)
def _inflected(names: tuple[tuple[str, str], ...]) -> tuple[re.Pattern[str], dict[str, re.Pattern[str]]]:
    """A name takes any tense, and splits round a person: "Figuring them Out". Those that are effects are left."""
    forms: dict[str, list[str]] = {}
    for name, identifier in sorted(names, key=lambda each: -len(each[0])):
        if " " in name or not game_word_in(name):
            words = [
                f"(?:{forms_of(word)}|{word.removesuffix('e')}ed)" for word in map(re.escape, name.lower().split()[:2])
            ]
            rest = "".join(f" {re.escape(word)}" for word in name.split()[2:])
            forms.setdefault(identifier, []).append(f"{_SPLIT_BY} ".join(words) + rest)
    each = {identifier: re.compile("|".join(ways), re.IGNORECASE) for identifier, ways in forms.items()}
    return re.compile(rf"\b(?:{'|'.join(one.pattern for one in each.values())})\b", re.IGNORECASE), each


def counters_in(texts: Iterable[str]) -> frozenset[str]:
    """What a page treats as a track: "spend a night" is story, unless nights are gained too."""
    text = " ".join(texts)
    both = {fold(word) for word in _RAISED.findall(text)} & {fold(word) for word in _LOWERED.findall(text)}
    named = both | {fold(word) for word in (*_WATCHED.findall(text), *_MOVED.findall(text))}
    return frozenset({HOLD} | {name for name in named if not game_word_in(name) and name not in ("your", "the", "it")})
