"""From a sheet in its owner's words to a PC in the game's, with a note of all that does not carry over."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from tsl_sim import limits
from tsl_sim.errors import InputError, listed, unknown
from tsl_sim.files.documents import Document, read_document
from tsl_sim.files.text import fold
from tsl_sim.model import rulebook
from tsl_sim.model.characters import PC
from tsl_sim.model.fields import read_name, read_whole
from tsl_sim.model.glossary import Glossary
from tsl_sim.model.resolving import resolve
from tsl_sim.model.rosters.sheets import Kind, Notes, Sheet, briefly
from tsl_sim.model.scenario import Scenario, ScenarioFile
from tsl_sim.model.terms import CONDITIONS, LEGAL_STATS, STATS, STRING_ADVANCE_AT
from tsl_sim.model.typed import LONGEST_QUOTE, plain, quoted
from tsl_sim.model.validation import validate

_RULES_FOR_ALL = ("string_advance", "end_of_session")  # which sheets list among the moves
_MOVE_NAMES = re.compile(r"(?:\([^()]*\)|[^,;|/\n(]++|\()++")
_COUNTED = (
    re.compile(r"(?P<who>.+?)(?: ?[:=(*] ?| x ?| - | )(?P<count>-?\d+)\)?", re.IGNORECASE),
    re.compile(r"(?P<count>\d+) ?[x*]? (?:strings? )?(?:on )?(?P<who>.+)", re.IGNORECASE),
)


def outline(sheets: Sequence[Sheet]) -> dict[str, Any]:
    """As much of the party as a glossary needs."""
    return {"party": [{"name": sheet.name, "playbook": sheet.playbook} for sheet in sheets]}


def matched(sheet: Sheet, glossary: Glossary, file: ScenarioFile, notes: Notes) -> PC:
    """The PC, with whatever of hers the book or `file` defines."""
    return _Matcher(sheet, glossary, file, notes).pc()


@cache
def _covered() -> dict[str, str]:
    names = read_document(rulebook.FOLDER / "sheet_names.yaml").data
    return {fold(name): move for move in names for name in names[move]}


class _Matcher:
    def __init__(self, sheet: Sheet, glossary: Glossary, file: ScenarioFile, notes: Notes) -> None:
        self.sheet, self.glossary, self.file, self.notes = sheet, glossary, file, notes
        self.others = [name for name in glossary.characters if name != read_name(sheet.name)]

    def pc(self) -> PC:
        sheet = self.sheet
        lists = (sheet.conditions, sheet.locked, sheet.strings, sheet.smitten_with, self._move_names())
        if max(len(each) for each in lists) > limits.SHEET_ENTRIES:
            raise sheet.error(f"a list is over the limit of {limits.SHEET_ENTRIES} entries")
        playbook = self._known("playbook", sheet.playbook) if sheet.playbook else None
        moves = dict(self._moves())
        bare = self._validated(
            {"name": sheet.name, "playbook": playbook, "moves": None if sheet.moves is None else list(moves)}
        )
        alone = resolve(self.file.model_copy(update={"party": (bare,)}), sheet.name)
        written = {
            "name": sheet.name,
            "pronouns": sheet.pronouns,
            "playbook": playbook,
            "stats": self._stats(alone.party[0]),
            "conditions": self._conditions(sheet.conditions),
            "locked": self._conditions(sheet.locked),
            "strings_on": self._strings(),
            "smitten_with": list(
                dict.fromkeys(filter(None, (self._other(n, "being Smitten with") for n in sheet.smitten_with)))
            ),
            "chosen_moves": dict(self._chosen_moves(alone, moves)),
            "tracks": dict(self._tracks(alone)),
        } | {key: self._number(key, typed) for key, typed in sheet.numbers.items() if typed}
        self._note_picks(alone)
        kept = {key: value for key, value in written.items() if value or key in ("conditions", "strings_on")}
        return self._validated(kept | ({} if sheet.moves is None else {"moves": list(moves)}))

    def _note(self, kind: Kind, remark: str) -> None:
        self.notes.add(kind, self.sheet.name, remark)

    def _validated(self, written: dict[str, Any]) -> PC:
        try:
            return validate(PC, Document(written), self.glossary)
        except InputError as error:
            raise self.sheet.error(error.problems[0].message) from None

    def _number(self, what: str, typed: str) -> int:
        if what not in STATS:
            typed = typed.partition("/")[0]  # 2/5, for two boxes of five
        try:
            return read_whole(typed)
        except ValueError as error:
            raise self.sheet.error(f"{error} (under {what[:LONGEST_QUOTE]})") from None

    def _known(self, kind: str, typed: str) -> str | None:
        try:
            return self.glossary.find(kind, typed[:LONGEST_QUOTE])
        except ValueError as error:
            self._note("left_out", briefly(str(error)))
            return None

    def _stats(self, usual: PC) -> dict[str, int]:
        stats = {stat: self._number(stat, typed) for stat, typed in self.sheet.stats.items() if typed}
        if not stats and usual.playbook:
            self._note("warnings", "no stats are filled in, so the playbook's usual ones stand in")
            return usual.stats
        if not any(stats.values()):
            self._note("warnings", "every stat is 0, which looks like an unfilled template; a new PC's add up to +3")
        elif blank := [stat.title() for stat in STATS if stat not in stats]:
            self._note("assumptions", f"0 for {listed(blank)}, which the sheet does not give")
        if odd := [f"{stat.title()} {value:+}" for stat, value in stats.items() if value not in LEGAL_STATS]:
            self._note("warnings", f"stats run from -1 to +3, but the sheet has {listed(odd)}")
        return dict.fromkeys(STATS, 0) | stats

    def _conditions(self, marked: list[str]) -> list[str]:
        for typed in marked:
            if fold(typed) not in CONDITIONS:
                self._note("left_out", unknown("Condition", typed[:LONGEST_QUOTE], CONDITIONS))
        return [condition for condition in CONDITIONS if condition in map(fold, marked)]

    def _move_names(self) -> list[str]:
        names = (
            found[0].strip()[: limits.SHEET_NAME]
            for typed in self.sheet.moves or ()
            for found in _MOVE_NAMES.finditer(typed)
        )
        return list(islice(filter(None, names), limits.SHEET_ENTRIES + 1))

    def _moves(self) -> Iterator[tuple[str, str]]:
        """Each move beyond the basic ones, with what follows it in brackets."""
        names = self._move_names()
        while names:
            # "Ew, Feelings" is one move.
            if len(names) > 1 and self.glossary.look_up("move", f"{names[0]} {names[1].partition('(')[0]}"):
                names[:2] = [f"{names[0]} {names[1]}"]
            typed = names.pop(0)
            name, _, remark = typed.partition("(")
            if fold(name) not in _RULES_FOR_ALL:
                move = (
                    self.glossary.look_up("move", typed)
                    or _covered().get(fold(name))
                    or self._known("move", name.strip() or typed)
                )
                if move and move not in rulebook.basic_moves():
                    yield move, remark

    def _note_picks(self, alone: Scenario) -> None:
        (pc,) = alone.party
        if pc.playbook and (optional := alone.playbooks[pc.playbook].optional):
            picks = [alone.title_of(move) for move in pc.moves if move in optional]
            if self.sheet.moves is None and picks:
                self._note("assumptions", f"the playbook's usual picks, {listed(picks)}, as the sheet lists no moves")
            elif not picks:
                self._note("warnings", "none of the playbook's optional moves is listed; a new PC picks two")

    def _chosen_moves(self, alone: Scenario, remarks: dict[str, str]) -> Iterator[tuple[str, list[str]]]:
        for move, remark in remarks.items():
            if usual := alone.moves[move].chosen_moves:
                # A sheet may shorten "Figure Out a Person".
                chosen = [
                    b for b in rulebook.basic_moves() if f"_{b.removesuffix('_a_person')}_" in f"_{fold(remark)}_"
                ]
                if len(chosen) == len(usual):
                    yield move, chosen
                else:
                    self._note("assumptions", f"{alone.title_of(move)} helps {listed(map(alone.title_of, usual))}")

    def _tracks(self, alone: Scenario) -> Iterator[tuple[str, int]]:
        hers = {name: track for move in alone.party[0].moves for name, track in alone.moves[move].tracks.items()}
        for typed, cell in self.sheet.tracks.items():
            if not cell:
                continue
            value = self._number(typed, cell)
            if (name := fold(typed)) in hers:
                if value > (most := hers[name].max):
                    self._note("warnings", f"{name.title()} ends at {most}, so the sheet's {value} is read as {most}")
                yield name, min(value, most)
            elif value:
                self._note("left_out", f"the track {quoted(typed)}, which none of her moves has")

    def _strings(self) -> dict[str, int]:
        held: dict[str, int] = {}
        for typed, count in (self._counted(*entry) for entry in self.sheet.strings):
            if count < 0:
                raise self.sheet.error(f"expected at least 0 Strings on {quoted(typed)}, found {count}")
            if count and (other := self._other(typed, f"{count} Strings on" if count > 1 else "1 String on")):
                held[other] = held.get(other, 0) + count
        most = STRING_ADVANCE_AT - 1
        for other in (other for other, count in held.items() if count > most):
            self._note("warnings", f"{held[other]} Strings on {other} are due a String Advance, and are read as {most}")
        return {other: min(count, most) for other, count in held.items()}

    def _counted(self, typed: str, count: str | None) -> tuple[str, int]:
        """A name alone is one String, even a name such as "Guard 2"."""
        if count is not None:
            return typed, self._number(f"Strings on {typed}", count)
        text = plain(typed[: limits.SHEET_NAME])
        readings = [(typed, "0" if text == "0" else "1")]
        readings += ((found["who"], found["count"]) for pattern in _COUNTED if (found := pattern.fullmatch(text)))
        known = (reading for reading in readings if fold(reading[0]) in map(fold, self.others))
        who, count = next(known, readings[-1])
        return who, self._number("Strings", count)

    def _other(self, typed: str, what: str) -> str | None:
        for spelling in (str.casefold, fold, lambda name: fold(name).removeprefix("the_")):
            same = [name for name in self.others if spelling(name) == spelling(typed) != ""]
            if len(same) == 1:
                return same[0]
        near = [name for name in self.others if fold(name).partition("_")[0] == fold(typed) != ""]
        if len(near) == 1 and fold(typed) != fold(self.sheet.name).partition("_")[0]:
            self._note("assumptions", f"{quoted(typed)} means {near[0]}")
            return near[0]
        self._note("left_out", f"{what} {quoted(typed)}, which is not the name of another PC or of a foe")
        return None
