"""Fonts for names that Matplotlib's own cannot draw."""

import unicodedata
from functools import cache

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

from tsl_sim.present.escaping import printable

USUAL = "DejaVu Sans"
_AS_A_PICTURE = "\ufe0f"  # follows an emoji, and is drawn as a ring if that is left out


def families_for(text: str) -> list[str]:
    """The usual font, and those of this machine that the rest of `text` needs."""
    return list(dict.fromkeys([USUAL, *filter(None, map(_family_with, sorted(set(text))))]))


def legible(text: str) -> str:
    """With no empty boxes. Where no font has a sign it is left out, and a letter is given by its number."""
    shown = "".join(map(_stand_in, printable(text).replace(_AS_A_PICTURE, "")))
    return shown if shown.strip() else "".join(sign if sign.isspace() else _numbered(sign) for sign in text)


def _stand_in(sign: str) -> str:
    if sign.isspace() or _family_with(sign):
        return sign
    return _numbered(sign) if unicodedata.category(sign)[0] in "LN" else ""


def _numbered(sign: str) -> str:
    return f"[{ord(sign):X}]"


@cache
def _family_with(sign: str) -> str | None:
    if sign.isascii() or ord(sign) in _signs_in(findfont(FontProperties(family=[USUAL]))):
        return USUAL
    # Matplotlib's fonts for mathematics hold signs under other signs' numbers, and its last resort holds only boxes.
    fonts = (font for font in fontManager.ttflist if "mpl-data" not in font.fname and font.style == "normal")
    return min((font.name for font in fonts if ord(sign) in _signs_in(font.fname)), default=None)


@cache
def _signs_in(font: str) -> frozenset[int]:
    try:
        return frozenset(get_font(font).get_charmap())
    except (OSError, RuntimeError):  # removed since Matplotlib listed it
        return frozenset()
