"""Putting one set of capitalised words in place of another, in sentences that are already written."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from tsl_sim.files.text import fold
from tsl_sim.language.game import Game, as_a_title
from tsl_sim.language.ids import spoken

# What a game may rename besides its stats, Conditions, moves and playbooks.
TERMS = {"string": "String", "condition": "Condition", "advance": "Advance", "xp": "XP", "gm": "GM"}
TERMS |= {f"{word}s": f"{TERMS[word]}s" for word in ("string", "condition", "advance")}
_AS_TERMS = {"stagger": "Stagger", "smitten": "Smitten"}  # moves that also name an effect and a fact

_TAKES_AN = re.compile(r"(?i:[aeiou])|[FHLMNRSX][A-Z]{1,2}\b")  # as "an MC" does


class Rewording:
    def __init__(self, words: Mapping[str, str], kept: Iterable[str] = ()) -> None:
        """Within anything that is `kept`, such as a name, nothing changes."""
        changes = {old: new for old, new in words.items() if old != new}
        plurals = {f"{old}s": _plural(new) for old, new in changes.items()}
        same = {each: each for each in (*changes.values(), *plurals.values(), *kept) if each.strip()}
        self._words = same | plurals | changes if changes else {}

    def __bool__(self) -> bool:
        return bool(self._words)

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._in_its_place, text) if self else text

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted(self._words, key=len, reverse=True)
        words = "|".join(r"\s".join(map(re.escape, each.split(" "))) for each in longest_first)
        return re.compile(rf"(?<!\w)(?:([Aa])n?(\s))?({words})(?!\w)")

    def _in_its_place(self, found: re.Match[str]) -> str:
        article, space, old = found.groups()
        new = self._words.get(re.sub(r"\s", " ", old), old)
        if new.split() == old.split():
            return found[0]
        return f"{article}{'n' * bool(_TAKES_AN.match(new))}{space}{new}" if article else new


def _plural(word: str) -> str:
    if re.search(r"[^s]s$", word):  # as "Cross Blades" is already
        return word
    if re.search(r"(s|x|ch|sh)$", word):
        return f"{word}es"
    return f"{word[:-1]}ies" if re.search(r"[^aeiou]y$", word) else f"{word}s"


def terms_of(game: Game) -> dict[str, str]:
    """Her word for each that she has renamed. She may give the singular, the plural or both."""
    bare = {word: re.sub(r"(?i)^the\s+", "", typed) for word, typed in game.rename.items() if word in TERMS}
    hers = {TERMS[word]: as_a_title(typed) for word, typed in bare.items()}
    singulars = {
        old[:-1]: re.sub(r"(?<=\w\w)ies$", "ys", new).removesuffix("s") for old, new in hers.items() if old[-1] == "s"
    }
    return singulars | hers


def back_to_the_book(game: Game) -> dict[str, str]:
    """The book's term for each of hers."""
    moves = {title: as_a_title(game.rename[move]) for move, title in _AS_TERMS.items() if move in game.rename}
    return {new: old for old, new in (terms_of(game) | moves).items()}


def books_id(identifier: str, game: Game) -> str:
    """As "gain_string" is for "gain_tether"."""
    words = Rewording({spoken(fold(new)): fold(old) for new, old in back_to_the_book(game).items()})
    return fold(words(spoken(identifier))) if words else identifier


def spoken_under(game: Game, identifier: str) -> str:
    """As "gain tether" is for "gain_string"."""
    return Rewording({old.lower(): new.lower() for new, old in back_to_the_book(game).items()})(spoken(identifier))
