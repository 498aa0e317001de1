"""From the lines of some logs to the rolls of one table, in sessions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tsl_sim import limits
from tsl_sim.dice.tiers import read_tier
from tsl_sim.errors import InputError, listed
from tsl_sim.files.text import fold, name_meant
from tsl_sim.files.typed import plain
from tsl_sim.language.book import BOOK, reading_under
from tsl_sim.language.game import Game
from tsl_sim.language.values import read_whole
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.glossary import glossary_of
from tsl_sim.scenario.logs import read_log
from tsl_sim.scenario.logs.lines import Line
from tsl_sim.scenario.rosters import tidy
from tsl_sim.scenario.scenario import Scenario

SESSION_GAP_HOURS = 4

_BONUS = range(-12, 19)  # that a roll could have
_THE_GM = re.compile(r"(the_)?(gm|mc|dm|game_?master|npc)|.*_gm")
_LONGEST_TITLE = 5  # words; more is a note, and is not repeated
_NO_TOTAL = ("", "-")


class Roll(NamedTuple):
    who: str
    move: str | None  # the basic move that it is a roll of, or else its own id; None if that is not known
    time: float | None


class Remark(NamedTuple):
    """On some lines of one file."""

    file: str
    unit: str  # "row" or "message"
    numbers: tuple[int, ...]
    reason: str
    is_skipped: bool  # else they count as rolls, but not toward the mix of moves


@dataclass(frozen=True)
class PlayLog:
    sessions: tuple[tuple[Roll, ...], ...]
    remarks: tuple[Remark, ...]
    scenario: Scenario | None  # who played and under which game, as far as that was said
    logs: tuple[Path, ...]

    @property
    def paths(self) -> tuple[Path, ...]:
        return (*self.logs, *(self.scenario.paths if self.scenario else ()))

    @property
    def rolls(self) -> list[Roll]:
        return [roll for session in self.sessions for roll in session]


def read_logs(paths: Sequence[Path], party: Scenario | None) -> PlayLog:
    with reading_under(party.game if party else BOOK):
        files = {path: read_log(path) for path in {path.resolve(): path for path in paths}.values()}
    reader = _Reader([line for _, lines in files.values() for line in lines], party)
    sessions, timed, remarks = defaultdict[object, list[Roll]](list), list[Roll](), list[Remark]()
    for path, (unit, lines) in files.items():
        noted = defaultdict[tuple[str, bool], list[int]](list)
        for line in lines:
            roll, reason = reader.read(line)
            if reason:
                noted[reason, roll is None].append(line.number)
            if roll:
                (sessions[path, line.session] if roll.time is None else timed).append(roll)
        remarks += (Remark(path.name, unit, tuple(sorted(numbers)), *key) for key, numbers in noted.items())
    if not sessions and not timed:
        reasons = (f"{each.file}: {len(each.numbers):,} skipped: {each.reason}" for each in remarks)
        raise InputError(f"there is no roll by a PC in {listed(paths)}", *reasons)
    log = PlayLog((*map(tuple, sessions.values()), *_cut_at_gaps(timed)), tuple(remarks), party, tuple(paths))
    if len({roll.who for roll in log.rolls}) > limits.PARTY:
        raise InputError(f'the logs name over the limit of {limits.PARTY} PCs; is "who" the right column?')
    return log


def _cut_at_gaps(rolls: Iterable[Roll]) -> Iterator[tuple[Roll, ...]]:
    session: list[Roll] = []
    for roll in sorted(rolls, key=lambda each: each.time or 0):
        if session and (roll.time or 0) - (session[-1].time or 0) > SESSION_GAP_HOURS * 3600:
            yield tuple(session)
            session = []
        session.append(roll)
    if session:
        yield tuple(session)


class _Reader:
    def __init__(self, lines: Sequence[Line], table: Scenario | None) -> None:
        self._glossary = glossary_of(table)
        self._homebrew = table.file.moves if table else {}
        party = table if table and table.party else None
        self._party, self._seen = party, set[str]()
        rolled = [line for line in lines if not line.unusable]
        spellings = Counter(tidy(line.who) for line in [each for each in rolled if each.is_by_a_character] or rolled)
        names = [pc.name for pc in party.party] if party else [name for name, _ in spellings.most_common()]
        usual = {_key(name): name for name in reversed(names) if not _THE_GM.fullmatch(fold(name))}
        self._names = tuple(names if party else usual.values())

    def read(self, line: Line) -> tuple[Roll | None, str]:
        """The roll if it counts, and what is wrong with the line if anything is."""
        if line.identifier in self._seen:
            return None, "already read from another log"
        if line.identifier:
            self._seen.add(line.identifier)
        if line.unusable:
            return None, line.unusable
        who = tidy(line.who)
        if not who or len(line.who) > limits.SHEET_NAME:
            return None, "nobody is named"
        pc = name_meant(who, self._names)
        if not pc:
            return None, "not by anyone in the party" if self._party else "by the GM, or by nobody known to be a PC"
        name = self._move_called(line.move)
        move = name and rulebook.move_called(name, self._homebrew)
        if move and not move.roll and plain(line.total) in _NO_TOTAL:
            return None, "a move with no roll"
        if not _is_a_total(line.total, self._glossary.game):
            return None, "the total is not one that the dice can give"
        if not name and not line.total:
            return None, "no known move and no total"
        roll = Roll(pc, name and self._rolled_as(name), line.time)
        return roll, "" if name else _why_unknown(line.move)

    def _move_called(self, typed: str) -> str | None:
        """Sheets and people add the stat, as in "Fight (Daring)" or "Fight +Grace"."""
        title = plain(typed)[: limits.SHEET_NAME]
        bare = re.split(r"[(+\[]", title)[0]
        found = self._glossary.look_up("move", title) or self._glossary.look_up("move", bare)
        short = [name for name in rulebook.basic_moves() if fold(bare) and f"_{fold(bare)}_" in f"_{name}_"]
        return found or (short[0] if len(short) == 1 and len(fold(bare)) > 3 else None)

    def _rolled_as(self, name: str) -> str:
        """A sheet rolls a move that only changes a basic one under its own name."""
        move = rulebook.move_called(name, self._homebrew)
        changed = {each for rider in move.modifies for each in rider.move}
        return changed.pop() if not move.roll and len(changed) == 1 else name


def _key(name: str) -> str:
    return fold(name) or tidy(name)


def _is_a_total(typed: str, game: Game) -> bool:
    """Or a tier, or left blank."""
    if plain(typed) in _NO_TOTAL:
        return True
    with suppress(ValueError):
        totals = game.dice.usual.totals
        return totals[0] + _BONUS[0] <= read_whole(typed) <= totals[-1] + _BONUS[-1]
    with suppress(ValueError):
        return bool(read_tier(typed))
    return False


def _why_unknown(typed: str) -> str:
    title = tidy(typed)
    if not title:
        return "no move is named"
    is_a_title = len(title.split()) <= _LONGEST_TITLE and len(title) <= 10 * _LONGEST_TITLE
    return f'"{title}" is no known move' if is_a_title else "no known move is named"
