"""What the words in a blank stand for: an amount, a tier, a move or a track."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tsl_sim.dice.tiers import Tier, read_tier
from tsl_sim.errors import InputError
from tsl_sim.files.text import fold
from tsl_sim.reading.blanks import NUMBERS
from tsl_sim.reading.own_words import beats, stat_called
from tsl_sim.reading.patterns import Found
from tsl_sim.reading.text import UnreadableError
from tsl_sim.reading.vocabulary import HOLD, Vocabulary

_BEATS = {"up|strong|full": "up", "mixed|weak|partial": "mixed", "down|miss|fail": "miss", "": "hit"}
_BOUNDED: dict[str, Callable[[int], Tier]] = {
    **dict.fromkeys(("below", "under", "less than"), lambda total: Tier(None, total - 1)),
    **dict.fromkeys(("above", "over", "more than"), lambda total: Tier(total + 1, None)),
    "at least": lambda total: Tier(total, None),
    "at most": lambda total: Tier(None, total),
}
_IN_WORDS = re.compile(rf"\b({'|'.join(NUMBERS)})\b")


def in_digits(words: str) -> str:
    return _IN_WORDS.sub(lambda found: str(NUMBERS[found[0]]), words.lower())


def amount(words: str) -> int:
    """One, unless the words say otherwise."""
    found = re.search(r"(-|minus)? ?(\d+)", in_digits(words))
    return 1 if found is None else -int(found[2]) if found[1] else int(found[2])


def tier(words: str) -> Tier:
    digits = in_digits(words)
    if not re.search(r"\d", digits):
        named: dict[str, Tier] = beats()._asdict()
        return next(named[beat] for signs, beat in _BEATS.items() if re.match(signs, digits))
    if found := re.fullmatch(r"(below|under|less than|above|over|more than|at least|at most) (\d+)", digits):
        return _BOUNDED[found[1]](int(found[2]))
    try:
        return read_tier(digits)
    except InputError as error:
        raise UnreadableError(error) from None


def quoted(found: Found, blank: str) -> list[str]:
    return [fold(name) for name in re.findall(r'"([^"]*)"', found.get(blank))]


@dataclass(frozen=True)
class Names:
    """Those that one move may use."""

    vocabulary: Vocabulary
    counters: frozenset[str]  # the tracks that its page speaks of
    hold: str = HOLD  # what its own hold is called

    def moves(self, found: Found) -> list[str]:
        named = [self.vocabulary.move(words) for words in found.each("move") + found.each("inflected_move")]
        if None in named:
            raise UnreadableError("no such move is known")
        return list(dict.fromkeys(filter(None, named)))

    def titles(self, words: str) -> list[str]:
        """The ids of a list of moves, options, tracks or Conditions."""
        each = re.finditer(r"(.+?)(?:, | or | and |$)", self.vocabulary.masked(words))
        titles = (words[found.start(1) : found.end(1)] for found in each)
        return [self.vocabulary.move(title) or fold(title) for title in titles]

    def track(self, words: str, is_certain: bool = False) -> str:
        """Unless it `is_certain` that a track is meant, it must be known for one."""
        name = re.sub(r"_(points?|tokens?|track|score)$|^points?_of_", "", fold(words))
        known = {*self.counters, *self.vocabulary.tracks}
        if name == HOLD:
            return self.hold
        if spelled := next((each for each in (name, name.removesuffix("s"), f"{name}s") if each in known), None):
            return spelled
        if stat_called(name) or (is_certain and words[0].isupper()):
            return name
        raise UnreadableError(f'nothing says that "{words}" is a track')
