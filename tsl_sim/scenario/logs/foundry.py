"""Foundry VTT's chat messages, as records."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from tsl_sim.errors import InputError, Problem
from tsl_sim.files.exports import dig, items_at, text_at
from tsl_sim.scenario.logs.lines import NOT_A_ROLL, OTHER_DICE, Line, in_seconds, is_the_games_roll


def lines(path: Path, records: Sequence[Any]) -> Iterator[Line]:
    records = [each for record in records for each in items_at(record, "messages") or [record]]
    if not any(map(_is_a_message, records)):
        raise InputError(Problem("this holds none of Foundry's chat messages", str(path)))
    # A database keeps each version of a message, and the last one stands.
    latest = {text_at(each, "_id") or number: (number, each) for number, each in enumerate(records, 1)}
    for number, record in latest.values():
        line = Line(number, time=in_seconds(text_at(record, "timestamp")), identifier=text_at(record, "_id"))
        rolls = list(filter(None, map(_roll, items_at(record, "rolls") or [dig(record, "roll")])))
        if not rolls:
            yield line._replace(unusable=NOT_A_ROLL)
        elif not is_the_games_roll(text_at(rolls[0], "formula")):
            yield line._replace(unusable=OTHER_DICE)
        else:
            is_a_sheets = text_at(rolls[0], "class") == "RollPbtA" or bool(text_at(record, "speaker", "actor"))
            title, total = text_at(rolls[0], "options", "title"), text_at(rolls[0], "total")
            who = text_at(record, "speaker", "alias")
            yield line._replace(who=who, move=title, total=total, is_by_a_character=is_a_sheets)


def _is_a_message(record: Any) -> bool:
    return isinstance(record, dict) and "speaker" in record


def _roll(stored: Any) -> dict[str, Any] | None:
    """It is JSON inside a string, unless an exporter has unpacked it."""
    if isinstance(stored, str):
        with suppress(ValueError, RecursionError):
            stored = json.loads(stored)
    return stored if isinstance(stored, dict) else None
