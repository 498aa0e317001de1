"""Counting the signs that a move came up: its uses, each of its parts, and the levels that her tracks reach."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tsl_sim.language import log, state
from tsl_sim.language.log import Entry
from tsl_sim.language.state import Slot
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import Column
from tsl_sim.rules.table import Table
from tsl_sim.studies.balance.cases import Library

MADE, APPLIED, PICKED, HER_TURNS = "made", "applied", "picked", "her turns"
HITS, MISSES, STRINGS_GAINED, STRING_ADVANCES = "hits", "misses", "Strings gained", "String Advances"  # of the party


def part(place: str) -> Hashable:
    """Counts the times that a rider or reaction, such as "modifies 0", did something."""
    return "part", place


def reaches(track: str, level: int) -> Hashable:
    return "reaches", track, level


def turns_before_filling(track: str) -> Hashable:
    return "turns before filling", track


def uses_in(figures: Mapping[Hashable, NDArray[Any]], trials: int) -> NDArray[Any]:
    """The times that she made it, or else that its busiest part acted, or else that she picked from it."""
    parts = [key for key in figures if isinstance(key, tuple) and key[0] == "part"]
    for signs in ([MADE], [APPLIED, *parts], [PICKED]):
        if counts := [figures[sign] for sign in signs if sign in figures and figures[sign].any()]:
            return max(counts, key=np.sum)
    return np.zeros(trials)


def _slot(sign: Hashable) -> Slot:
    return state.SUM.of(None, None, sign)


def signs_at(table: Table) -> dict[Hashable, Column]:
    return {slot.detail: column for slot, column in table.state.items() if slot.field is state.SUM}


class Signs:
    """No row holds two stand-ins, so one count serves them all."""

    def __init__(self, library: Library, cast: Cast) -> None:
        self._her, self._tracks = cast.party[0].name, cast.track_rules
        replaced = {name for name, move in cast.moves.items() if move in library.stand_ins.values()}
        self._watched = library.stand_ins.keys() | replaced
        riders = (rider for move in library.stand_ins.values() for rider in move.modifies)
        self._added = {option for rider in riders for option in rider.options}
        self._meters = [name for name in cast.party[0].moves for name in cast.moves[name].tracks]

    def hear(self, table: Table, entry: Entry, rows: Column, amount: Column) -> None:
        line, is_watched = entry.line, entry.move in self._watched
        if line is log.MOVE and is_watched:
            table[_slot(APPLIED if entry.detail else MADE)] += rows
        elif line is log.PICK and (is_watched or entry.detail in self._added):
            table[_slot(PICKED)] += rows
        elif line is log.COMES_UP and is_watched:
            table[_slot(part(entry.detail.removeprefix(f"{entry.move} ")))] += rows
        elif line is log.TRACK and entry.who == self._her:
            self._track_moved(entry.detail, table, rows, amount)
        elif line is log.TURN and entry.who == self._her:
            self._turn_taken(table, rows)
        elif line is log.TIER:
            table[_slot(MISSES if entry.detail.endswith("-") else HITS)] += rows
        elif line is log.GAIN_STRING and entry.side == "players":
            table[_slot(STRINGS_GAINED)] += rows
        elif line is log.STRING_ADVANCE:
            table[_slot(STRING_ADVANCES)] += rows

    def _track_moved(self, name: str, table: Table, rows: Column, value: Column) -> None:
        track = self._tracks[name]
        for level in {track.max, *track.at}:
            table[_slot(reaches(name, level))] += rows & (value >= level if level else value.equals(0))

    def _turn_taken(self, table: Table, rows: Column) -> None:
        table[_slot(HER_TURNS)] += rows
        for name in dict.fromkeys(self._meters):
            if (top := self._tracks[name].max) > 1:
                table[_slot(turns_before_filling(name))] += rows & table[_slot(reaches(name, top))].equals(0)
