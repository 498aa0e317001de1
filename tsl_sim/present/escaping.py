"""Keeping users' text inert in each place where it is shown."""

import re

# Control codes, and the marks that reorder text; a line break is harmless.
_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?=[-=\s])|(?<=^\d)[.)](?=\s)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " "})
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def printable(text: str) -> str:
    """`text` with whatever a terminal would obey spelled out instead."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def for_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text)).translate(_ENTITIES)


def for_spreadsheet(cell: object) -> object:
    """Numbers stay numbers; text that would run as a formula gets the quote that marks it as text."""
    if not isinstance(cell, str):
        return cell
    return "'" * cell.lstrip().startswith(_FORMULA_STARTS) + printable(cell)
