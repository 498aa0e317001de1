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
from tsl_sim.files.typed import LONGEST_QUOTE, quoted
from tsl_sim.language.game import RULEBOOK, Game
from tsl_sim.language.values import read_name, read_whole
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.characters import PC
from tsl_sim.scenario.glossary import Glossary
from tsl_sim.scenario.resolving import resolve
from tsl_sim.scenario.rosters.names import People, is_nothing
from tsl_sim.scenario.rosters.notes import Kind, Notes, briefly
from tsl_sim.scenario.rosters.sheets import Sheet, Strings
from tsl_sim.scenario.scenario import Scenario, ScenarioFile
from tsl_sim.scenario.validation import validate

_RULES_FOR_ALL = ("string_advance", "end_of_session")  # which sheets list among the moves
_MOVE_NAMES = re.compile(r"(?:\([^()]*\)|[^,;|/\n(]++|\()++")


def outline(sheets: Sequence[Sheet]) -> dict[str, Any]:
    """As much of the party as a glossary needs."""
    return {"party": [{"name": sheet.name, "playbook": sheet.playbook} for sheet in sheets]}


def matched(sheet: Sheet, glossary: Glossary, file: ScenarioFile, notes: Notes) -> PC:
    """The PC, with whatever of hers the book or `file` defines."""
    return _Matcher(sheet, glossary, file, notes).pc()


def ties_to(sheet: Sheet, glossary: Glossary, notes: Notes) -> tuple[dict[str, int], list[str]]:
    """The Strings that her sheet says others hold on her, and those who are Smitten with her."""
    matcher = _Matcher(sheet, glossary, ScenarioFile(), notes)
    held = matcher.strings(sheet.strings_on_her, "held by")
    return held, matcher.people(sheet.smitten_with_her, "the Smitten feelings of")


def short_of_an_advance(holder: str, held: dict[str, int], notes: Notes, game: Game) -> dict[str, int]:
    most = game.most_strings
    for other, count in held.items():
        if count > most:
            remark = f"{count} Strings on {other} are due a String Advance, and are read as {most}"
            notes.add_public("warnings", holder, remark)
    return {other: min(count, most) for other, count in held.items()}


@cache
def _covered() -> dict[str, str]:
    names = read_document(RULEBOOK / "sheet_names.yaml").data
    return {fold(name): move for move in names for name in names[move]}


class _Matcher:
    def __init__(self, sheet: Sheet, glossary: Glossary, file: ScenarioFile, notes: Notes) -> None:
        self.sheet, self.glossary, self.file, self.notes = sheet, glossary, file, notes
        self.game = glossary.game
        self.others = [name for name in glossary.characters if name != read_name(sheet.name)]
        self.lists = People(self.others)

    def pc(self) -> PC:
        sheet = self.sheet
        for entries in (sheet.conditions, sheet.locked, self._move_names(), list(sheet.rolled_with)):
            self._check_length(entries)
        playbook = self._known("playbook", sheet.playbook) if sheet.playbook else None
        moves = dict(self._moves())
        bare = self._validated(
            {"name": sheet.name, "playbook": playbook, "moves": None if sheet.moves is None else list(moves)}
        )
        alone = resolve(self.file.model_copy(update={"party": (bare,)}), sheet.name)
        written = {
            "name": sheet.name,
            "pronouns": "" if is_nothing(sheet.pronouns) else sheet.pronouns,
            "playbook": playbook,
            "stats": self._stats(alone.party[0]),
            "conditions": self._conditions(sheet.conditions),
            "locked": self._conditions(sheet.locked),
            "out": sheet.out,
            "strings_on": short_of_an_advance(sheet.name, self.strings(sheet.strings, "on"), self.notes, self.game),
            "smitten_with": self.people(sheet.smitten_with, "being Smitten with"),
            "chosen_moves": dict(self._chosen_moves(alone, moves)),
            "tracks": dict(self._tracks(alone)),
        } | {key: self._number(key, typed) for key, typed in sheet.numbers.items() if typed}
        self._note_picks(alone)
        self._note_rolls(alone)
        kept = {key: value for key, value in written.items() if value or key in ("conditions", "strings_on")}
        return self._validated(kept | ({} if sheet.moves is None else {"moves": list(moves)}))

    def _note(self, kind: Kind, remark: str, public: str) -> None:
        self.notes.add(kind, self.sheet, remark, public=public)

    def _note_in_public(self, kind: Kind, remark: str) -> None:
        self.notes.add_public(kind, self.sheet.name, remark)

    def _check_length(self, entries: Sequence[object]) -> None:
        if len(entries) > limits.SHEET_ENTRIES:
            raise self.sheet.error(f"a list is over the limit of {limits.SHEET_ENTRIES} entries")

    def _validated(self, written: dict[str, Any]) -> PC:
        try:
            return validate(PC, Document(written), self.glossary)
        except InputError as error:
            raise self.sheet.error(error.problems[0].message) from None

    def _number(self, what: str, typed: str) -> int:
        if what not in self.game.stats:
            typed = typed.partition("/")[0]  # 2/5, for two boxes of five
        try:
            return read_whole(typed)
        except ValueError as error:
            raise self.sheet.error(f"{error} (under {what[:LONGEST_QUOTE]})") from None

    def _known(self, kind: str, typed: str) -> str | None:
        try:
            return self.glossary.find(kind, typed[:LONGEST_QUOTE])
        except ValueError as error:
            self._note("left_out", briefly(str(error)), public=f"an unknown {kind}")
            return None

    def _stats(self, usual: PC) -> dict[str, int]:
        stats = {stat: self._number(stat, typed) for stat, typed in self.sheet.stats.items() if typed}
        if not stats and usual.playbook:
            self._note_in_public("warnings", "no stats are filled in, so the playbook's usual ones stand in")
            return usual.stats
        if not any(stats.values()):
            self._note_in_public(
                "warnings", "every stat is 0, which looks like an unfilled template; a new PC's add up to +3"
            )
        elif blank := [stat.title() for stat in self.game.stats if stat not in stats]:
            self._note_in_public("assumptions", f"0 for {listed(blank)}, which the sheet does not give")
        if odd := [f"{stat.title()} {value:+}" for stat, value in stats.items() if value not in self.game.legal_stats]:
            span = f"stats run from {self.game.lowest_stat:+} to {self.game.highest_stat:+}"
            self._note_in_public("warnings", f"{span}, but the sheet has {listed(odd)}")
        return dict.fromkeys(self.game.stats, 0) | stats

    def _conditions(self, marked: list[str]) -> list[str]:
        for typed in marked:
            if self.game.own(fold(typed)) not in self.game.conditions:
                remark = unknown("Condition", typed[:LONGEST_QUOTE], self.game.conditions)
                self._note("left_out", remark, public="an unknown Condition")
        return [condition for condition in self.game.conditions if condition in map(self.game.own, map(fold, marked))]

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
                self._note_in_public(
                    "assumptions", f"the playbook's usual picks, {listed(picks)}, as the sheet lists no moves"
                )
            elif not picks:
                self._note_in_public("warnings", "none of the playbook's optional moves is listed; a new PC picks two")

    def _note_rolls(self, alone: Scenario) -> None:
        for typed, word in self.sheet.rolled_with.items():
            stat = self.game.own(word)
            move = self.glossary.look_up("move", typed[:LONGEST_QUOTE]) if stat in self.game.stats else None
            if move is None or move not in alone.moves:
                continue
            usual = [fold(roll.text) for roll in alone.moves[move].roll]
            if usual and stat not in usual:
                self._note_in_public("left_out", f"rolling {alone.title_of(move)} with {stat.title()}")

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
                    self._note_in_public(
                        "assumptions", f"{alone.title_of(move)} helps {listed(map(alone.title_of, usual))}"
                    )

    def _tracks(self, alone: Scenario) -> Iterator[tuple[str, int]]:
        hers = {name: track for move in alone.party[0].moves for name, track in alone.moves[move].tracks.items()}
        for typed, cell in self.sheet.tracks.items():
            if not cell:
                continue
            value = self._number(typed, cell)
            if (name := fold(typed)) in hers:
                if value > (most := hers[name].max):
                    self._note_in_public(
                        "warnings", f"{name.title()} ends at {most}, so the sheet's {value} is read as {most}"
                    )
                yield name, min(value, most)
            elif value:
                remark = f"the track {quoted(typed)}, which none of her moves has"
                self._note("left_out", remark, public="a track that none of her moves has")

    def people(self, cells: list[str], what: str) -> list[str]:
        typed = [name for cell in cells for name in self.lists.named_in(cell)]
        self._check_length(typed)
        return list(dict.fromkeys(filter(None, (self._other(name, what) for name in typed))))

    def strings(self, written: Strings, relation: str) -> dict[str, int]:
        entries = []
        for text, number in written:
            entries += self.lists.counted_in(text) if number is None else [(text, number)]
            self._check_length(entries)
        held: dict[str, int] = {}
        for typed, number in entries:
            count = self._number(f"Strings {relation} {typed}", number)
            if count < 0:
                raise self.sheet.error(f"expected at least 0 Strings {relation} {quoted(typed)}, found {count}")
            what = f"{count} Strings {relation}" if count > 1 else f"1 String {relation}"
            if count and (other := self._other(typed, what, public=f"Strings {relation}")):
                held[other] = held.get(other, 0) + count
        return held

    def _other(self, typed: str, what: str, public: str = "") -> str | None:
        for spelling in (str.casefold, fold, lambda name: fold(name).removeprefix("the_")):
            same = [name for name in self.others if spelling(name) == spelling(typed) != ""]
            if len(same) == 1:
                return same[0]
        near = [name for name in self.others if fold(name).partition("_")[0] == fold(typed) != ""]
        if len(near) == 1 and fold(typed) != fold(self.sheet.name).partition("_")[0]:
            self._note("assumptions", f"{quoted(typed)} means {near[0]}", public=f"a first name means {near[0]}")
            return near[0]
        remark = f"{what} {quoted(typed)}, which is not the name of another PC or of a foe"
        self._note("left_out", remark, public=f"{public or what} someone who is neither another PC nor a foe")
        return None
