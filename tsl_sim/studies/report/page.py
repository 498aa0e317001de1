"""A report's verdict: the answer of its main study, and the gist of the others."""

from collections.abc import Iterator, Sequence

from tsl_sim.errors import listed
from tsl_sim.language.ids import spoken
from tsl_sim.present.page import Page
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.calibrate.result import Calibration
from tsl_sim.studies.report.run import Report
from tsl_sim.studies.result import Result


def page(result: Report) -> Page:
    return verdict(result.parts)


def verdict(parts: Sequence[Result]) -> Page:
    main = parts[0].page()
    return Page(main.title, [*main.answer, *(paragraph for part in parts[1:] for paragraph in _gist(part))])


def _gist(result: Result) -> Iterator[str]:
    if isinstance(result, Calibration) and result.feel:
        yield f'Aiming for a "{result.feel.name}", {result.feel.about}: {result.page().answer[0]}'
    if isinstance(result, Balance):
        judged = [(each.builds.name, each.verdict) for each in result.playbook_reports]
        judged += [(each.figures.name, each.verdict) for each in result.move_reports]
        yield f"Beside the official ones, {listed(f'{name} is {spoken(word)}' for name, word in judged)}."
