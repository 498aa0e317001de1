"""Roll20's chat archive, saved as a web page: from the data in its source, or else from what it shows."""

import json
import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag
from dateutil.parser import parse

from tsl_sim.errors import InputError, Problem
from tsl_sim.files.exports import items_at, text_at
from tsl_sim.scenario.logs.lines import NOT_A_ROLL, OTHER_DICE, Line, in_seconds, is_the_games_roll

_TEMPLATE = "2d6-roll"  # of the game's character sheet
_DATA = re.compile(r"""msgdata\s*=\s*["']([A-Za-z0-9+/=]+)["']""")
_FIELD = re.compile(r"\{\{(\w+)=([^{}]*)\}\}")


def lines(path: Path, page: str) -> list[Line]:
    data = _DATA.search(page)
    found = list(_from_the_data(data[1])) if data else []
    if not (found := found or list(_as_shown(page))):
        advice = 'this page holds no Roll20 chat messages; open the chat archive, "Show on One Page", and save that'
        raise InputError(Problem(advice, str(path)))
    return found


def _from_the_data(encoded: str) -> Iterator[Line]:
    pages = []
    with suppress(ValueError, RecursionError):
        pages = json.loads(b64decode(encoded))
    messages = (each for page in items_at({"": pages}, "") if isinstance(page, dict) for each in page.items())
    for number, (identifier, message) in enumerate(messages, 1):
        time = in_seconds(text_at(message, ".priority"))
        yield _stored(message, Line(number, text_at(message, "who"), time=time, identifier=identifier))


def _stored(message: Any, line: Line) -> Line:
    content = text_at(message, "content")
    if text_at(message, "rolltemplate") == _TEMPLATE:
        fields = {name: value.strip() for name, value in _FIELD.findall(content)}
        rolls = items_at(message, "inlinerolls")
        total = text_at(rolls[0], "results", "total") if rolls else ""
        return _from_a_sheet(line, fields.get("character", ""), fields.get("title", ""), total)
    if text_at(message, "type").endswith("rollresult"):
        with suppress(ValueError, RecursionError):
            return _typed(line, text_at(message, "origRoll"), text_at(json.loads(content), "total"))
    return line._replace(unusable=NOT_A_ROLL)


def _as_shown(page: str) -> Iterator[Line]:
    """The speaker and the time are left out when one person posts twice running."""
    speaker, moment = "", datetime(2000, 1, 1)
    has_a_time = False
    for number, message in enumerate(BeautifulSoup(page, "html.parser").select("div.message"), 1):
        speaker = _text(message, "span.by").removesuffix(":").strip() or speaker
        with suppress(ValueError, OverflowError):
            moment, has_a_time = parse(_text(message, "span.tstamp"), default=moment, ignoretz=True), True
        time = moment.replace(tzinfo=UTC).timestamp() if has_a_time else None
        line = Line(number, speaker, time=time, identifier=str(message.get("data-messageid", "")))
        if card := message.select_one(f".sheet-rolltemplate-{_TEMPLATE}"):
            yield _from_a_sheet(line, *_character_and_title(card), _text(card, ".inlinerollresult"))
        elif total := _text(message, ".rolled"):
            yield _typed(line, _text(message, ".formula").lower().removeprefix("rolling"), total)
        else:
            yield line._replace(unusable=NOT_A_ROLL)


def _text(part: Tag, selector: str) -> str:
    found = part.select_one(selector)
    return " ".join(found.get_text().split()) if found else ""


def _character_and_title(card: Tag) -> tuple[str, str]:
    topline = card.select_one(".sheet-topline")
    pieces = [piece for each in (topline.stripped_strings if topline else ()) if (piece := each.strip(":*- \t\n"))]
    if len(pieces) > 1:
        return pieces[0], pieces[-1]
    character, _, title = "".join(pieces).rpartition(":")
    return character.strip("* "), title.strip("* ")


def _from_a_sheet(line: Line, character: str, title: str, total: str) -> Line:
    return line._replace(who=character or line.who, move=title, total=total, is_by_a_character=bool(character))


def _typed(line: Line, formula: str, total: str) -> Line:
    return line._replace(
        total=total, is_by_a_character=False, unusable="" if is_the_games_roll(formula) else OTHER_DICE
    )
