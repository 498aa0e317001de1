"""Spreadsheets with a PC in each row, or in each column."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem, listed, unknown
from tsl_sim.files.tables import UNSAVED, Cell, Grid, column_letter
from tsl_sim.files.text import fold
from tsl_sim.files.typed import LONGEST_QUOTE, quoted
from tsl_sim.language.book import being_read
from tsl_sim.scenario.rosters.asides import Facts, is_aside
from tsl_sim.scenario.rosters.cells import Cells, filled_in, is_error, is_unticked
from tsl_sim.scenario.rosters.headings import LISTS, field_of, fields_of, hint_in, stacked
from tsl_sim.scenario.rosters.notes import Kind, Notes, briefly
from tsl_sim.scenario.rosters.sheets import Sheet

Line = dict[int, str]  # the filled cells of a row or a column, by position
Lines = dict[int, Line]

_UNSAVED = "formulas have no saved values; open the workbook in a spreadsheet program and save it again"


def sheets(path: Path, grids: list[Grid], notes: Notes) -> Iterator[Sheet]:
    layouts = [None if grid.hidden else _layout(path, grid) for grid in grids]
    if not any(layouts):
        raise InputError(Problem(f"cannot find the headings: {_why_no_headings(grids)}", str(path)))
    for grid, layout in zip(grids, layouts, strict=True):
        tab = f"the tab {quoted(grid.tab or '')}"
        if layout:
            yield from layout.sheets(notes)
        elif grid.cells and grid.hidden:
            notes.add("left_out", path.name, f"{tab}, which is hidden", public="a hidden tab")
        elif grid.cells or grid.hidden_rows:
            remark = f"{tab}, which has no headings: {_why_no_headings([grid])}"
            notes.add("left_out", path.name, remark, public="a tab without a roster's headings")


def _why_no_headings(grids: list[Grid]) -> str:
    if any(UNSAVED in grid.cells.values() for grid in grids if not grid.hidden):
        return f"its {_UNSAVED}"
    advice = 'one row or one column must hold "Name", along with "Playbook" or stats such as "Daring"'
    hides = any(grid.hidden or grid.hidden_rows or grid.hidden_columns for grid in grids)
    return f"{advice}, and what is hidden is not read" if hides else advice


def _layout(path: Path, grid: Grid) -> "_Layout | None":
    """The headings are in whichever row or column has the most."""
    rows: Lines = defaultdict(dict)
    columns: Lines = defaultdict(dict)
    for (number, position), cell in grid.cells.items():
        rows[number][position] = columns[position][number] = cell
    found = [
        (len(fields), _Layout(path, grid, lines, number, lines is rows))
        for lines in (rows, dict(sorted(columns.items())))
        for number, line in lines.items()
        if "name" in (fields := set(map(field_of, line.values())) - {None})
        and fields & {"playbook", *being_read().stats}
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
        return self._on_its_tab(self._line_called(number, across))

    def sheets(self, notes: Notes) -> Iterator[Sheet]:
        self._check_formulas()
        self._check_widths()
        self._note_hidden(notes)
        self._note_headings(notes)
        has_moves = "moves" in map(field_of, self._headings.values())
        named = dict(self._named(notes))
        facts: dict[int, Facts] = {
            number: {field_of(heading) or "": cell for heading, cell in cells} for number, cells in named.items()
        }
        # A party is small, so this many lines are enough to know a total by.
        sample = list(facts.values())[: limits.PARTY]
        for number, cells in named.items():
            if is_aside(facts[number], sample):
                self._leave_out(notes, number, facts[number]["name"], "looks like a total or a remark")
            else:
                yield filled_in(Sheet(self.path, self.place(number), moves=[] if has_moves else None), cells)

    def _line_called(self, number: int, across: bool = False) -> str:
        """A line's name, or that of one that runs `across` the lines."""
        return f"row {number}" if self.in_rows != across else f"column {column_letter(number)}"

    def _on_its_tab(self, place: str) -> str:
        return place if self.grid.tab is None else f"{place} of tab {quoted(self.grid.tab)}"

    def _note(self, notes: Notes, kind: Kind, place: str, remark: str, public: str) -> None:
        notes.add(kind, self.path.name, self._on_its_tab(place) + remark, public=place + public)

    def _leave_out(self, notes: Notes, number: int, text: str, reason: str) -> None:
        why = f", which {reason}"
        self._note(notes, "left_out", self._line_called(number), f", {quoted(text)}{why}", public=why)

    def _origin(self, number: int, position: int) -> Cell:
        """The same for all the cells of a merged range."""
        cell = (number, position) if self.in_rows else (position, number)
        return self.grid.merged.get(cell, cell)

    @cached_property
    def _name_at(self) -> int:
        return next(position for position, cell in self.lines[self.top].items() if field_of(cell) == "name")

    @cached_property
    def _heading_lines(self) -> list[int]:
        """Groups of headings take a second line, beside a "Name" that is merged over both or stands in one."""
        name = self._origin(self.top, self._name_at)
        merged = [number for number in self.lines if self._origin(number, self._name_at) == name]
        below = self.lines.get(merged[-1] + 1, {})
        has_more = (
            self._name_at not in below
            and len(set(map(field_of, below.values())) - {None, *being_read().conditions}) > 1
        )
        has_boxes = self._name_at not in below and set(map(field_of, below.values())) >= set(being_read().conditions)
        return [*merged, merged[-1] + 1] if has_more or has_boxes else merged

    @cached_property
    def _headings(self) -> Line:
        headings: Line = {}
        for number in self._heading_lines:
            for position, cell in self.lines[number].items():
                headings[position] = stacked(headings[position], cell) if position in headings else cell
        # A list may run on into the cells after its heading.
        for position in sorted({position for line in self.lines.values() for position in line}):
            if position not in headings and field_of(headings.get(position - 1, "")) in LISTS:
                headings[position] = headings[position - 1]
        return headings

    @cached_property
    def _body(self) -> Lines:
        body = {number: line for number, line in self.lines.items() if number > self._heading_lines[-1]}
        if body or self.in_rows:
            return body
        # The headings stand on the right.
        return {number: line for number, line in self.lines.items() if number < self._heading_lines[0]}

    def _records(self) -> dict[int, Cells]:
        """The cells under known headings, by line. Lines that share a merged name are one."""
        firsts: dict[Cell, int] = {}
        records: dict[int, dict[tuple[Cell, str], str]] = defaultdict(dict)
        for number, line in self._body.items():
            name = self._origin(number, self._name_at)
            record = records[firsts.setdefault(name, number)]
            for position, cell in line.items():
                heading, origin = self._headings.get(position, ""), self._origin(number, position)
                is_banner = origin == name and position != self._name_at
                if field_of(heading) and not is_banner:
                    record[origin, heading] = cell
        return {n: [(heading, cell) for (_, heading), cell in record.items()] for n, record in records.items()}

    def _named(self, notes: Notes) -> Iterator[tuple[int, Cells]]:
        """The records that have a name and something more."""
        titles = {fold(cell) for number in self._heading_lines for cell in self.lines[number].values()}
        for number, cells in self._records().items():
            words = {fold(cell) for _, cell in cells}
            if words <= titles and len(words) != 1:
                continue  # the headings again, or nothing under any
            names = [cell for heading, cell in cells if field_of(heading) == "name"]
            facts = [cell for heading, cell in cells if field_of(heading) != "name"]
            marked = [cell for cell in facts if not is_unticked(cell) and not is_error(cell)]
            if not names and len(marked) > 1:
                advice = "this PC has no name; add one, or check for a cell too many or too few"
                raise Sheet(self.path, self.place(number)).error(advice)
            if names and is_error(names[0]):
                self._leave_out(notes, number, names[0], "has a formula's error for a name")
            elif names and facts:
                yield number, cells
            elif names:
                self._leave_out(notes, number, names[0], "has nothing but a name")
            elif marked:
                self._leave_out(notes, number, marked[0], "has no name")

    def _note_hidden(self, notes: Notes) -> None:
        columns = [column_letter(position) for position in self.grid.hidden_columns]
        for word, hidden in (("row", self.grid.hidden_rows), ("column", columns)):
            if hidden:
                place = f"hidden {word}{'s' if len(hidden) > 1 else ''} {listed(hidden)}"
                self._note(notes, "left_out", place, "", public="")

    def _note_headings(self, notes: Notes) -> None:
        for position in sorted({position for line in self._body.values() for position in line}):
            heading, place = self._headings.get(position, ""), self._line_called(position, across=True)
            word = field_of(heading)
            if not heading:
                self._note(notes, "left_out", place, ": it has no heading", public=", which has no heading")
            elif not word:
                reason = briefly(
                    unknown("heading", heading[:LONGEST_QUOTE], dict.fromkeys(fields_of(being_read()).values()))
                )
                self._note(notes, "left_out", place, f": {reason}", public=", whose heading is not known")
            elif word in LISTS and hint_in(heading).strip("0123456789"):
                remark = f" is read as {quoted(heading.partition('(')[0].strip())}, whatever its brackets say"
                self._note(notes, "assumptions", place, remark, public=" is read without the hint in its heading")

    def _check_formulas(self) -> None:
        for number in (*self._heading_lines, *self._body):
            for position, cell in self.lines[number].items():
                if cell == UNSAVED and (number not in self._body or field_of(self._headings.get(position, ""))):
                    raise Sheet(self.path, self.place(number)).error(f"its {_UNSAVED}")

    def _check_widths(self) -> None:
        """In CSV, a comma outside quotes pushes every later cell under the wrong heading, or to the wrong PC."""
        if not self.grid.widths:
            return
        if self.in_rows:
            width = max(self.grid.widths[number] for number in self._heading_lines)
            rows = [number for number, line in self._body.items() if len(line) > 1]
        else:
            width = self.grid.widths[self._name_at]
            rows = [n for n, heading in self._headings.items() if field_of(heading) and n != self._name_at]
        # A comma at the end of every row shifts nothing.
        is_uneven = len({self.grid.widths[row] for row in rows}) > 1
        for row in rows:
            if self.grid.widths[row] > width and self._may_be_shifted(row, width, is_uneven):
                found = f"{self.grid.widths[row]} cells"
                found += f" under {width} headings" if self.in_rows else f", but the row of names has {width}"
                advice = 'put quotes round a cell that holds a comma, as in "Angry, Guilty"'
                raise Sheet(self.path, f"row {row}").error(f"there are {found}; {advice}")

    def _may_be_shifted(self, row: int, width: int, is_uneven: bool) -> bool:
        filled = [column for column in range(self.grid.widths[row]) if (row, column) in self.grid.cells]
        if filled and filled[-1] >= width:
            return True
        for column in filled:
            heading = self._headings.get(column if self.in_rows else row, "")
            is_list = field_of(heading) in LISTS and (self.in_rows or column > self.top)
            if is_uneven and is_list and (row, column + 1) in self.grid.cells:
                return True
        return False
