"""CSV files and Excel workbooks as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.text import read_bytes, read_text

_DELIMITERS = ",;\t|"
_ROWS_TO_JUDGE_BY = 200
_LAST_LINE = "end of file"
_LEAST_PART = 1_000  # bytes charged for each part of a workbook, so that their number is bounded too


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything, by their number in a spreadsheet. Rows may differ in length."""

    rows: dict[int, list[str]]
    tab: str | None = None
    hidden: bool = False


def read_csv(path: Path, is_heading: Callable[[str], object]) -> Grid:
    """The file, cut at whichever delimiter shows the most headings."""
    text = read_text(path)

    def headings(delimiter: str) -> int:
        rows = islice(filter(any, _cut(text, delimiter)), _ROWS_TO_JUDGE_BY)
        return sum(bool(is_heading(cell.strip())) for row in rows for cell in row[:_ROWS_TO_JUDGE_BY])

    try:
        # An unclosed quote swallows all that follows it, which shows as the loss of this last line.
        *rows, last = _cut(f"{text}\n{_LAST_LINE}", max(_DELIMITERS, key=headings))
    except csv.Error as error:
        raise InputError(Problem(f"cannot read this as CSV ({error}); is a quote left open?", str(path))) from error
    if last != [_LAST_LINE]:
        raise InputError(Problem(f'row {len(rows) + 1} opens a quote (") that is never closed', str(path)))
    return Grid(_filled(rows))


def read_workbook(path: Path) -> list[Grid]:
    """Every tab, with each formula's last saved value."""
    content = read_bytes(path, limits.ROSTER_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_tabs(_unpacked(content)))
    except _TooLargeError:
        limit = (
            f"{limits.WORKBOOK_BYTES:,} bytes unpacked, {limits.WORKBOOK_TABS} tabs or {limits.WORKBOOK_CELLS:,} cells"
        )
        advice = "empty cells count too, so save the roster's tab alone as CSV"
        raise InputError(Problem(f"the workbook is over the limit of {limit}; {advice}", str(path))) from None
    except ImportError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file causes inside it
        advice = "cannot read this as an Excel workbook; save it again as .xlsx with no password, or as CSV"
        raise InputError(Problem(advice, str(path))) from error


def column_letter(position: int) -> str:
    """A for 0, AA for 26."""
    before, last = divmod(position, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


class _TooLargeError(Exception):
    pass


def _cut(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)


def _filled(rows: list[list[str]]) -> dict[int, list[str]]:
    return {number: [cell.strip() for cell in row] for number, row in enumerate(rows, 1) if "".join(row).strip()}


def _unpacked(content: bytes) -> io.BytesIO:
    """The workbook without its pictures, which may be large and are never read."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = [part for part in packed.infolist() if not part.filename.startswith("xl/media/")]
        if sum(max(part.file_size, _LEAST_PART) for part in parts) > limits.WORKBOOK_BYTES:
            raise _TooLargeError
        tags = 0
        for part in parts:
            with packed.open(part) as file:
                xml = file.read(part.file_size)  # no more than it declares
            tags += xml.count(b"<")
            if tags > limits.WORKBOOK_CELLS or xml.count(b"sheetId") > limits.WORKBOOK_TABS:
                raise _TooLargeError
            plain.writestr(part.filename, xml)
    return copy


def _tabs(workbook: io.BytesIO) -> Iterator[Grid]:
    from openpyxl import load_workbook

    cells = 0
    for tab in load_workbook(workbook, read_only=True, data_only=True, keep_links=False).worksheets:
        tab.reset_dimensions()  # the size that a file declares is often wrong
        rows = []
        for row in tab.iter_rows(values_only=True):
            if (cells := cells + (len(row) or 1)) > limits.WORKBOOK_CELLS:
                raise _TooLargeError
            rows.append(["" if value is None else str(value) for value in row])
        yield Grid(_filled(rows), tab.title, hidden=tab.sheet_state != "visible")
