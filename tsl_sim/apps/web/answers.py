"""Asking the registry, and the changes that an answer offers."""

from collections.abc import Iterator

from tsl_sim.apps.web.messages import Ask
from tsl_sim.apps.web.shown import shown
from tsl_sim.apps.web.texts import names_in, under_its_name
from tsl_sim.errors import InputError
from tsl_sim.present.page import Record
from tsl_sim.present.wording import capitalized
from tsl_sim.scenario.patch import Patch
from tsl_sim.studies.balance.result import Balance
from tsl_sim.studies.balance.rewording import edited_text
from tsl_sim.studies.balance.verdict import EASE, SCORE
from tsl_sim.studies.calibrate.levers import levers_for
from tsl_sim.studies.calibrate.page import across_tables
from tsl_sim.studies.calibrate.parameter import Threshold
from tsl_sim.studies.calibrate.result import Calibration
from tsl_sim.studies.prep.result import PrepSheet
from tsl_sim.studies.registry import STUDIES, answer
from tsl_sim.studies.request import Work
from tsl_sim.studies.result import ChartedResult, Result

_latest: dict[str, Result] = {}  # so that its report need not wait for it again


def shown_for(ask: Ask, work: Work) -> Record:
    result = _result(ask, work)
    names = [name for file in ask.files for name in (file.name, *names_in(under_its_name(file)))]
    chart = result.chart() if isinstance(result, ChartedResult) else None
    reply = shown(result.page(), chart, names, result.in_her_words(_range_of(result)))
    if isinstance(result, Calibration):
        reply["offers"] = [
            {"kind": kind, "label": result.in_her_words(label), "patch": patch.edits}
            for kind, label, patch in _levers(result)
        ]
    elif isinstance(result, Balance):
        reply["offers"] = list(_mends(result))
        reply["more"] += result.in_her_words([EASE, SCORE])
    elif isinstance(result, PrepSheet):
        reply["sheet"] = result.to_html()
    return reply | {"has_report": STUDIES[ask.study]().chapter is not None}


def report_for(ask: Ask, work: Work) -> str:
    from tsl_sim.studies.report.run import report  # it loads most studies

    return report(_result(ask, work)).to_html()


def _result(ask: Ask, work: Work) -> Result:
    key = ask.model_dump_json(exclude={"do"})
    if result := _latest.get(key):
        return result
    if ask.rolls and ask.study != "odds":
        raise InputError(f"{ask.study} takes no rolls")
    result = answer(STUDIES[ask.study]().request.of([*map(under_its_name, ask.files), *ask.rolls], ask.flags), work)
    _latest.clear()
    _latest[key] = result
    return result


def _range_of(result: Result) -> list[str]:
    """Advice is not whole without its range across tables."""
    return list(across_tables(result))[:1] if isinstance(result, Calibration) and result.across.others else []


def _levers(result: Calibration) -> Iterator[tuple[str, str, Patch]]:
    """The advice, unless she has taken it already, and then each other lever."""
    parameter = result.parameter
    if not isinstance(parameter, Threshold):
        return
    threshold, levers = result.levers.plan if result.levers else (result.recommended, ())
    if levers or threshold != parameter.foe.threshold:
        label = "Use this plan" if levers else f"Set the threshold to {threshold}"
        yield "advice", label, sum((each.patch for each in levers), parameter.set_to(threshold))
    for lever in levers_for(parameter):
        yield "harder" if lever.harder else "easier", capitalized(lever.text), lever.patch


def _mends(result: Balance) -> Iterator[Record]:
    for report in result.move_reports:
        for edit in report.edits:
            if text := edited_text(report.id, edit, result.request.subject):
                whose = f"{report.name}: " * (len(result.move_reports) > 1)
                label = result.in_her_words(f"{whose}{edit.change} (in line, scoring {edit.score:z.1f})")
                yield {"kind": "mend", "label": label, "text": text}
