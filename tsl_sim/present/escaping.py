"""Keeping users' text inert in each place where it is shown."""

import re

# Control codes, and the marks that reorder text; a line break is harmless.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_MARKUP = re.compile(r"[\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?=[-=\s])|(?<=^\d)[.)](?=\s)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " "})
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_IN_ASCII = {"±": "+/-", "…": "...", "×": "x", "≤": "<=", "≥": ">=", "≠": "!=", "’": "'", "“": '"', "”": '"'}
_IN_ASCII |= dict.fromkeys("−–\u2014\u2500", "-")


def printable(text: str) -> str:
    """`text` with whatever a terminal would obey spelled out instead."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def encodable(text: str, encoding: str) -> str:
    """`text` with keyboard signs for those that `encoding` lacks. Letters are escaped, so that names stay apart."""
    for sign, spelled in _IN_ASCII.items():
        if sign in text and not sign.encode(encoding, "ignore"):
            text = text.replace(sign, spelled)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def for_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def for_spreadsheet(cell: object) -> object:
    """Numbers stay numbers; text that would run as a formula gets the quote that marks it as text."""
    if not isinstance(cell, str):
        return cell
    return f"'{printable(cell)}" if cell.lstrip().startswith(_FORMULA_STARTS) else printable(cell)
