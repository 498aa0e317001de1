"""How a report was made, in words."""

from collections.abc import Mapping
from typing import Any

from tsl_sim.present.page import Table
from tsl_sim.studies.report.record import Embedded, Input


def runs_table(record: Embedded) -> Table:
    rows = [
        (
            run.study,
            ", ".join(each if isinstance(each, str) else name_of(record.inputs[each]) for each in run.subjects),
            "; ".join(f"{flag.replace('_', ' ')}: {_setting(value)}" for flag, value in run.flags.items()),
        )
        for run in record.runs
    ]
    return Table("What was run", ("Study", "On", "Settings"), rows, "Any other setting had its default.", labels=3)


def name_of(entry: Input) -> str:
    return entry.file or str(entry.data.get("name"))


def software(versions: Mapping[str, str]) -> str:
    return f"tsl-sim {versions.get('tsl_sim')} and NumPy {versions.get('numpy')}"


def _setting(value: Any) -> str:
    if isinstance(value, Mapping):
        return "(" + "; ".join(f"{key}: {_setting(each)}" for key, each in value.items()) + ")"
    if isinstance(value, list):
        return ", ".join(map(_setting, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
