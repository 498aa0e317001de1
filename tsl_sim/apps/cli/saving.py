"""The files that `--chart` and `--report` ask for."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import tsl_sim
from tsl_sim.apps.cli.output import note
from tsl_sim.files.writing import Name, chart_output, check_are_apart, page_output

if TYPE_CHECKING:
    from tsl_sim.studies.result import ChartedResult


class ChartAndReport:
    """Made before the run, so that a name which would be refused wastes none."""

    def __init__(
        self,
        command: str,
        chart: Path | None,
        report: Path | None,
        force: bool,
        inputs: Iterable[Name | None] = (),
        output: Path | None = None,  # the command's own -o
    ) -> None:
        self._chart = chart_output(chart, f"tsl-sim {command}", force) if chart else None
        self._report = page_output(report, f"tsl-sim {command}", force) if report else None
        self._inputs = [each for each in inputs if each]
        check_are_apart([each for each in (output, chart, report) if each])
        for each in (self._chart, self._report):
            if each:
                each.check(self._inputs)

    def save(self, result: "ChartedResult") -> None:
        inputs = [*self._inputs, *result.paths]
        if self._chart:
            self._chart.write(_image(result, self._chart.kind), inputs)
            note(f"Wrote {self._chart.path}")
        if self._report:
            self._report.write(tsl_sim.report(result).to_html(), inputs)
            note(f"Wrote {self._report.path}")


def _image(result: "ChartedResult", kind: str) -> bytes:
    if kind == "svg":
        from tsl_sim.present.charts.svg import to_svg

        return to_svg(result.chart()).encode()
    from tsl_sim.present.charts.figure import to_png

    return to_png(result.plot())
