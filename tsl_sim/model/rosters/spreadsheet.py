"""Spreadsheets with a PC in each row, or in each column."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tsl_sim.errors import InputError, Problem, listed, unknown
from tsl_sim.files.tables import Grid, column_letter
from tsl_sim.files.text import fold
from tsl_sim.model.fields import as_words
from tsl_sim.model.rosters.sheets import Notes, Sheet, briefly
from tsl_sim.model.terms import CONDITIONS, STATS
from tsl_sim.model.typed import LONGEST_QUOTE, plain, quoted

Line = dict[int, str]  # the filled cells of a row or a column, by position
Lines = dict[int, Line]

_TRACKS = ("feral", "tradition", "feelings")
_NUMBERS = ("xp", "forward", "ongoing")
_LISTS = ("conditions", "locked", "moves", "strings", "smitten_with")
_SPELLINGS = {
    "name": ("names", "character", "characters", "character_name", "pc", "pcs", "pc_name"),
    "pronouns": ("pronoun",),
    "playbook": ("playbooks", "play_book"),
    "xp": ("experience", "exp"),
    "conditions": ("condition", "marked_conditions", "conditions_marked"),
    "locked": ("locked_conditions",),
    "moves": ("move", "playbook_moves", "playbook_move"),
    "strings": ("string", "strings_on", "strings_held"),
    "smitten_with": ("smitten",),
}
_FIELDS = {word: word for word in (*_SPELLINGS, *STATS, *CONDITIONS, *_TRACKS, *_NUMBERS)}
_FIELDS |= {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings}
_STRINGS_ON = re.compile(r"strings?(?:[ _]on[ _:]|\s?:)\s*(.+)", re.IGNORECASE)

_NOTHING = {"", "-", "--", "none", "n/a", "na", "null"}
_UNTICKED = {*_NOTHING, "false", "no", "n", "f", "0", "0.0", "0,0", "off", "☐", "[ ]", "[]"}
_TICKED = {"true", "yes", "y", "t", "x", "*", "1", "1.0", "1,0", "on", "marked", "[x]", *"✓✔☑☒✅"}
_SUMMARIES = ("total", "totals", "sum", "average", "mean")
_REMARKS = ("notes", "remarks", "comments")
_LONGEST_HEADING = 100


@lru_cache(maxsize=4096)
def field_of(heading: str) -> str | None:
    """What stands under a heading. A hint in brackets, or the 2 of "Move 2", changes nothing."""
    if len(heading) > _LONGEST_HEADING:
        return None
    word = fold(heading.partition("(")[0])
    if (numbered := _FIELDS.get(word.rstrip("0123456789_"))) in _LISTS and not _STRINGS_ON.match(heading):
        return numbered
    return _FIELDS.get(word) or ("strings_on" if _STRINGS_ON.match(heading) else None)


def sheets(path: Path, grids: list[Grid], notes: Notes) -> Iterator[Sheet]:
    layouts = [None if grid.hidden else _layout(path, grid) for grid in grids]
    if not any(layouts):
        advice = 'one row or one column must hold "Name", along with "Playbook" or stats such as "Daring"'
        raise InputError(Problem(f"cannot find the headings: {advice}", str(path)))
    for grid, layout in zip(grids, layouts, strict=True):
        if layout:
            yield from layout.sheets(notes)
        elif grid.rows:
            reason = "is hidden" if grid.hidden else 'has no "Name" heading beside "Playbook" or a stat'
            notes.add("left_out", path.name, f"the tab {quoted(grid.tab or '')}, which {reason}")


def _layout(path: Path, grid: Grid) -> "_Layout | None":
    """The headings are in whichever row or column has the most."""
    rows: Lines = {n: {i: cell for i, cell in enumerate(row) if cell} for n, row in grid.rows.items()}
    columns: Lines = defaultdict(dict)
    for number, row in rows.items():
        for position, cell in row.items():
            columns[position][number] = cell
    found = [
        (len(fields), _Layout(path, grid, lines, number, lines is rows))
        for lines in (rows, dict(sorted(columns.items())))
        for number, line in lines.items()
        if "name" in (fields := set(map(field_of, line.values())) - {None}) and fields & {"playbook", *STATS}
    ]
    most = max((count for count, _ in found), default=0)
    best = [layout for count, layout in found if count == most]
    if best and best[0].in_rows != best[-1].in_rows:
        places = " and ".join(layout.place(layout.top) for layout in (best[0], best[-1]))
        raise InputError(Problem(f"both {places} look like the headings; keep one", str(path)))
    return best[0] if best else None


@dataclass(frozen=True)
class _Layout:
    path: Path
    grid: Grid
    lines: Lines
    top: int  # the line of headings
    in_rows: bool

    def place(self, number: int, across: bool = False) -> str:
        """A line's name, or that of one that runs `across` the lines."""
        line = f"row {number}" if self.in_rows != across else f"column {column_letter(number)}"
        return line if self.grid.tab is None else f"{line} of tab {quoted(self.grid.tab)}"

    def sheets(self, notes: Notes) -> Iterator[Sheet]:
        headings = self._headings()
        body = {number: line for number, line in self.lines.items() if number > self.top}
        if not body and not self.in_rows:  # the headings stand on the right
            body = {number: line for number, line in self.lines.items() if number < self.top}
        for position in sorted({position for line in body.values() for position in line}):
            if not field_of(heading := headings.get(position, "")):
                reason = (
                    briefly(unknown("heading", heading[:LONGEST_QUOTE], _FIELDS.values()))
                    if heading
                    else "it has no heading"
                )
                notes.add("left_out", self.path.name, f"{self.place(position, across=True)}: {reason}")
        fields = {field_of(heading) for heading in headings.values()}
        for number, line in body.items():
            cells = [(headings[at], cell) for at, cell in line.items() if field_of(headings.get(at, ""))]
            sheet = Sheet(self.path, self.place(number), moves=[] if "moves" in fields else None)
            if self._is_a_pc(sheet, cells, notes):
                self._check_width(sheet, number)
                yield _filled_in(sheet, cells)

    def _headings(self) -> Line:
        """A list may run on into the cells after its heading, as under a merged cell."""
        headings = dict(self.lines[self.top])
        for position in sorted({position for line in self.lines.values() for position in line}):
            if position not in headings and field_of(headings.get(position - 1, "")) in _LISTS:
                headings[position] = headings[position - 1]
        return headings

    def _is_a_pc(self, sheet: Sheet, cells: list[tuple[str, str]], notes: Notes) -> bool:
        if all(fold(heading) == fold(cell) for heading, cell in cells):
            return False  # the headings again, or nothing under any
        names = [cell for heading, cell in cells if field_of(heading) == "name"]
        facts = [(field_of(heading), cell) for heading, cell in cells if field_of(heading) != "name"]
        marked = [cell for _, cell in facts if plain(cell).casefold() not in _UNTICKED]
        if not names and len(marked) > 1:
            raise sheet.error("this PC has no name; add one, or check for a cell too many or too few")
        title = fold(names[0]) if names else ""
        is_aside = title in _REMARKS or (title in _SUMMARIES and "playbook" not in dict(facts))
        if names and facts and not is_aside:
            return True
        if words := names or marked:
            lack = "has nothing but a name" if names else "has no name"
            reason = "does not look like a PC" if is_aside else lack
            notes.add("left_out", self.path.name, f"{sheet.place}, {quoted(words[0])}, which {reason}")
        return False

    def _check_width(self, sheet: Sheet, number: int) -> None:
        """In CSV, a comma outside quotes pushes every later cell under the wrong heading."""
        if self.in_rows and self.grid.tab is None:
            width = len(self.grid.rows[self.top])
            if any(self.grid.rows[number][width:]):
                advice = 'put quotes round a cell that holds a comma, as in "Angry, Guilty"'
                raise sheet.error(f"there are {len(self.grid.rows[number])} cells under {width} headings; {advice}")


def _filled_in(sheet: Sheet, cells: list[tuple[str, str]]) -> Sheet:
    single: dict[str, tuple[str, str]] = {}
    for heading, typed in cells:
        word, cell = field_of(heading) or "", re.sub("^'(?=[-+=@])", "", typed)
        if word != "name" and plain(cell).casefold() in _NOTHING:
            continue
        key = fold(heading) if word == "strings_on" else word
        if word not in _LISTS and key in single:
            if plain(single[key][1]).casefold() != plain(cell).casefold():
                both = listed(
                    f"{quoted(value)} under {quoted(title)}" for title, value in (single[key], (heading, cell))
                )
                raise sheet.error(f"two headings mean the same but disagree, with {both}; keep one")
            continue
        single[key] = heading, cell
        _enter(sheet, word, heading, cell)
    return sheet


def _enter(sheet: Sheet, word: str, heading: str, cell: str) -> None:
    unticked = plain(cell).casefold() in _UNTICKED
    if word in ("name", "pronouns", "playbook"):
        setattr(sheet, word, cell)
    elif word in STATS:
        sheet.stats[word] = cell
    elif word in _NUMBERS:
        sheet.numbers[word] = cell
    elif word in _TRACKS:
        sheet.tracks[word] = cell
    elif word in CONDITIONS:
        if not unticked and plain(cell).casefold().removesuffix("\ufe0f") not in {*_TICKED, word}:
            raise sheet.error(f"expected TRUE, FALSE, x or nothing, found {quoted(cell)} (under {heading})")
        if not unticked:
            sheet.conditions.append(word)
    elif found := _STRINGS_ON.match(heading):
        sheet.strings.append((found[1], cell))
    elif word == "moves":
        sheet.moves = [*(sheet.moves or ()), cell]
    elif word == "strings":
        sheet.strings += ((entry, None) for entry in _entries(cell))
    elif word == "smitten_with":
        sheet.smitten_with += _entries(cell)
    elif not unticked:
        getattr(sheet, word).extend(_conditions(sheet, heading, cell))


def _entries(cell: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[,;|\n]", cell) if entry.strip()]


def _conditions(sheet: Sheet, heading: str, cell: str) -> Iterator[str]:
    for entry in (word for part in _entries(cell) for word in as_words(plain(part).replace("&", ","))):
        if entry.isdigit():
            raise sheet.error(f'name the Conditions, as in "Angry, Guilty"; found {quoted(cell)} (under {heading})')
        words = [word for word in fold(entry).split("_") if word not in ("", "and")]
        yield from words if set(words) <= set(CONDITIONS) else [entry]
