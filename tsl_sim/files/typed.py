"""Short text as people type it or paste it from a book or a chat."""

import unicodedata
from collections.abc import Mapping

LONGEST_QUOTE = 60

_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–\u2014−", "-")
    | dict.fromkeys("\u200b\ufeff", "")
    | {"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "“": '"', "”": '"'}
    # Patterns that ignore case take a Turkish keyboard's letters for i, but str.lower does not.
    | {"\u0131": "i", "\u0130": "I"}
)


def plain(text: str) -> str:
    """`text` with keyboard signs for typographic ones, and single spaces."""
    # Superscripts and fractions are not the digits that they decompose into.
    narrow = (c if unicodedata.category(c) == "No" else unicodedata.normalize("NFKC", c) for c in text)
    return " ".join("".join(narrow).translate(_SIGNS).split())


def quoted(value: object) -> str:
    """A value as a message names it."""
    if isinstance(value, Mapping | list | tuple):
        return "keys and values" if isinstance(value, Mapping) else "a list"
    if value is None:
        return "nothing"
    text = f"{value:g}" if isinstance(value, float) else str(value)
    return f'"{text}"' if len(text) <= LONGEST_QUOTE else f'"{text[:LONGEST_QUOTE]}..."'
