"""Any result in any of the output formats."""

import csv
import io
import json
from typing import Literal

from rich.console import Console

from tsl_sim.present.escaping import for_spreadsheet
from tsl_sim.present.markdown import to_markdown
from tsl_sim.present.page import Record, Shown
from tsl_sim.present.terminal import to_terminal

Format = Literal["table", "json", "csv", "markdown"]


def render(result: Shown, form: Format, console: Console | None = None, details: bool = False) -> str:
    match form:
        case "table":
            page = result.page()
            return to_terminal(page if details else page.brief or page, console)
        case "markdown":
            return to_markdown(result.page())
        case "json":
            return json.dumps(result.to_dict(), indent=2, allow_nan=False) + "\n"
        case "csv":
            return _to_csv(result.records())


def _to_csv(records: list[Record]) -> str:
    columns = list(dict.fromkeys(column for record in records for column in record))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(for_spreadsheet, columns))
    writer.writerows([for_spreadsheet(record.get(column)) for column in columns] for record in records)
    return text.getvalue()
