"""Excel workbooks as rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.tables import UNSAVED, Cell, Grid
from tsl_sim.files.text import read_bytes

_LEAST_PART = 1_000  # bytes charged for each part of a workbook, so that their number is bounded too
_EMPTY_CELL = re.compile(rb'<c r="[A-Z]+\d+"(?: [st]="\w+")* ?(?:/>|></c>)')  # colouring a tab makes thousands


def read_workbook(path: Path) -> list[Grid]:
    """Every tab as it is seen, with each formula's last saved value."""
    content = read_bytes(path, limits.ROSTER_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_tabs(_unpacked(content)))
    except _TooLargeError:
        limit = (
            f"{limits.WORKBOOK_BYTES:,} bytes unpacked, {limits.WORKBOOK_TABS} tabs or {limits.WORKBOOK_CELLS:,} cells"
        )
        advice = "save the roster's tab alone as CSV"
        raise InputError(Problem(f"the workbook is over the limit of {limit}; {advice}", str(path))) from None
    except ImportError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file causes inside it
        advice = "cannot read this as an Excel workbook; save it again as .xlsx with no password, or as CSV"
        raise InputError(Problem(advice, str(path))) from error


class _TooLargeError(Exception):
    pass


class _Allowance:
    """The cells that a workbook may still ask for. A few bytes can stand for millions."""

    def __init__(self) -> None:
        self.left = limits.WORKBOOK_CELLS

    def spend(self, cells: int) -> None:
        self.left -= cells
        if self.left < 0:
            raise _TooLargeError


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
                xml = _EMPTY_CELL.sub(b"", file.read(part.file_size))  # no more than it declares
            tags += xml.count(b"<")
            if tags > limits.WORKBOOK_CELLS or xml.count(b"sheetId") > limits.WORKBOOK_TABS:
                raise _TooLargeError
            plain.writestr(part.filename, xml)
    return copy


def _tabs(workbook: io.BytesIO) -> Iterator[Grid]:
    from openpyxl import load_workbook

    allowance = _Allowance()
    for tab in load_workbook(workbook, read_only=True, data_only=True, keep_links=False).worksheets:
        cells = _values(tab, allowance)
        xml = _xml_of(tab)
        cells |= dict.fromkeys(_unsaved_formulas(xml), UNSAVED)
        merged = _merged(xml, cells, allowance)
        cells |= {cell: cells[first] for cell, first in merged.items()}
        hidden_rows = {number for number, row in _rows(xml) if _is_hidden(row, "ht")} & {row for row, _ in cells}
        hidden_columns = _hidden_columns(xml, {column for _, column in cells}, allowance)
        yield Grid(
            {at: cells[at] for at in sorted(cells) if at[0] not in hidden_rows and at[1] not in hidden_columns},
            tab=tab.title,
            hidden=tab.sheet_state != "visible",
            hidden_rows=sorted(hidden_rows),
            hidden_columns=sorted(hidden_columns),
            merged=merged,
        )


def _values(tab: Any, allowance: _Allowance) -> dict[Cell, str]:
    from openpyxl.utils.escape import unescape

    tab.reset_dimensions()  # the size that a file declares is often wrong
    cells = {}
    for number, row in enumerate(tab.iter_rows(values_only=True), 1):
        allowance.spend(len(row) or 1)
        for position, value in enumerate(row):
            if value is not None and (text := unescape(str(value)).replace(UNSAVED, "").strip()):
                cells[number, position] = text
    return cells


def _xml_of(tab: Any) -> Element:
    """openpyxl tells what is hidden or merged only after making a cell for every one in a range, however large."""
    from defusedxml.ElementTree import fromstring

    with tab._get_source() as source:  # noqa: SLF001
        xml: Element = fromstring(source.read())
    return xml


def _rows(xml: Element) -> Iterator[tuple[int, Element]]:
    number = 0
    for row in xml.iterfind("{*}sheetData/{*}row"):
        number = int(float(row.get("r", number + 1)))
        yield number, row


def _unsaved_formulas(xml: Element) -> Iterator[Cell]:
    from openpyxl.utils import coordinate_to_tuple

    for number, row in _rows(xml):
        column = 0
        for cell in row:
            column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            value = cell.findtext("{*}v")
            is_empty_text = value == "" and cell.get("t") == "str"
            if cell.find("{*}f") is not None and not value and not is_empty_text:
                yield number, column - 1


def _merged(xml: Element, filled: dict[Cell, str], allowance: _Allowance) -> dict[Cell, Cell]:
    from openpyxl.worksheet.cell_range import CellRange

    merged: dict[Cell, Cell] = {}
    for merge in xml.iterfind("{*}mergeCells/{*}mergeCell"):
        area = CellRange(merge.attrib["ref"])
        rows, columns = range(area.min_row, area.max_row + 1), range(area.min_col - 1, area.max_col)
        if (rows[0], columns[0]) in filled:
            allowance.spend(len(rows) * len(columns))
            merged |= dict.fromkeys(product(rows, columns), (rows[0], columns[0]))
    return merged


def _hidden_columns(xml: Element, filled: set[int], allowance: _Allowance) -> set[int]:
    hidden: set[int] = set()
    for columns in xml.iterfind("{*}cols/{*}col"):
        if _is_hidden(columns, "width"):
            span = range(int(columns.attrib["min"]) - 1, int(columns.attrib["max"]))
            allowance.spend(len(filled))
            hidden.update(position for position in filled if position in span)
    return hidden


def _is_hidden(line: Element, size: str) -> bool:
    """A filter and a closed group set the same flag. A line can also be dragged shut."""
    return line.get("hidden") in ("1", "true") or float(line.get(size, 1)) == 0
