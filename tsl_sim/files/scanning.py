"""YAML's scanner, taught the bullets and quotes that a word processor puts in place of the keyboard's."""

import re
from typing import Any

from ruamel.yaml.scanner import Scanner
from ruamel.yaml.tokens import ScalarToken

from tsl_sim import limits
from tsl_sim.files.text import fold

DASHES = "-\u2010\u2011\u2012–\u2014\u2015−"
_DOTS = "•◦▪▫‣\u2043∙·●○■□◆►➢➤→\uf0a7\uf0b7"
BULLET = re.compile(
    rf"""[{_DOTS}][ \t]*
    | (?:[{DASHES}*] | --) [ \t]+
    | (?:\d{{1,3}}[.)] | \(\d{{1,3}}\) | [a-z]\)) (?:[ \t]+ | (?=[^\W\d]{{2}}))
    | \+[ \t]+ (?=[^\W\d])
    | [{DASHES}] (?=[^\W\d]\w*+(?![.(]\w) | [{{\["“„«‘])  # with no space, but not the minus of a formula
    """,
    re.VERBOSE,
)
SINGLE_QUOTES = "‘’‚‛'"
DOUBLE_QUOTES = '“”„‟"\uff02'
# Languages pair the marks differently, so any of a family may open or close.
QUOTES = (SINGLE_QUOTES, DOUBLE_QUOTES, "«»", "‹›", "「」", "『』")

_PROSE = ("about", "text", "trigger")  # under these keys a bullet is part of the text
_LONE_DASH = re.compile(r"- *(?:[\r\n\0,}]| #)")
_ENDS_A_KEY = re.compile(r" *:[\s\0]")
_ENDS_A_LINE = re.compile(r" *[\r\n\0]| +#")
_ENDS_AN_ENTRY = re.compile(r"\s*[,:\]}]| +#")
_NEXT_LINE = re.compile(r" *\r?\n(?: *\r?\n)*( *)[^\s#\0]")
_DEEPEST_QUOTE = 3


class TypistsScanner(Scanner):
    """It changes no text, so every mark still points into the file as it was typed."""

    _last_word = ""

    def fetch_more_tokens(self) -> Any:
        self.scan_to_next_token()
        text, start = self.reader.buffer, self.reader.pointer
        if not (bullet := BULLET.match(text, start)) or not self._may_start_an_entry():
            return super().fetch_more_tokens()
        self.stale_possible_simple_keys()
        self.unwind_indent(self.reader.column)
        self.fetch_block_entry()
        self.reader.forward(bullet.end() - self.reader.pointer)
        return None

    def check_block_entry(self) -> Any:
        return super().check_block_entry() and not self._is_a_dash_for_nothing()

    def check_plain(self) -> Any:
        return super().check_plain() or self._is_a_dash_for_nothing()

    def scan_plain(self) -> Any:
        token = self._scan_quoted() or super().scan_plain()
        self._last_word = token.value
        return token

    def scan_flow_scalar(self, style: Any) -> Any:
        """JSON escapes an emoji as two halves."""
        token = super().scan_flow_scalar(style)
        token.value = token.value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        return token

    def _may_start_an_entry(self) -> bool:
        start, column = self.reader.pointer, self.reader.column
        if self.flow_level or self.reader.buffer[start - column : start].strip():
            return False
        return column <= self.indent or fold(self._last_word) not in _PROSE

    def _is_a_dash_for_nothing(self) -> bool:
        """As in `key: -`, where no list can start."""
        return not self.allow_simple_key and _LONE_DASH.match(self.reader.buffer, self.reader.pointer) is not None

    def _scan_quoted(self) -> ScalarToken | None:
        """A whole key or value in quotes. Quotes round only a part of it are text."""
        text, start = self.reader.buffer, self.reader.pointer
        end = _end_of_quote(text, start)
        if end is None or not self._stays_inside(text[start:end]) or not self._ends_at(end):
            return None
        start_mark = self.reader.get_mark()
        self.reader.forward(end - start)
        value = re.sub(r" *\r?\n\s*", " ", text[start + 1 : end - 1]).strip()
        return ScalarToken(value, False, start_mark, self.reader.get_mark(), '"')

    def _stays_inside(self, quote: str) -> bool:
        return all(len(indent) > self.indent for indent in re.findall(r"\n( *)\S", quote))

    def _ends_at(self, end: int) -> bool:
        text = self.reader.buffer
        if self.flow_level:
            return _ENDS_AN_ENTRY.match(text, end) is not None
        if (following := _NEXT_LINE.match(text, end)) and len(following[1]) > self.indent:
            return False
        return bool(_ENDS_A_KEY.match(text, end) or _ENDS_A_LINE.match(text, end))


def _end_of_quote(text: str, start: int) -> int | None:
    """Just past the mark that closes the one at `start`."""
    family = next((marks for marks in QUOTES if text[start] in marks), None)
    if family is None:
        return None
    depth = 1
    for mark in re.compile(f"[{family}]").finditer(text, start + 1, start + limits.TEXT):
        before, after = text[mark.start() - 1], text[mark.end() : mark.end() + 2]
        ends_a_plural = family == SINGLE_QUOTES and depth == 1 and before == "s" and re.match(r" \w", after)
        if ends_a_plural or (before.isalnum() and after[0].isalnum()):
            continue  # an apostrophe
        depth += 1 if after[0].isalnum() else -1
        if depth == 0:
            return mark.end()
        if depth > _DEEPEST_QUOTE:
            break
    return None
