"""The official moves, judged as homebrew is, and kept between runs."""

from collections.abc import Iterable

from tsl_sim.studies.balance import cache
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.judging import judge
from tsl_sim.studies.balance.method import Method
from tsl_sim.studies.balance.reports import MoveReport
from tsl_sim.studies.request import Work

_AT_ONCE = 12  # each move in a batch slows every row of it a little


def official_reports(names: Iterable[str], method: Method, work: Work) -> dict[str, MoveReport]:
    settings = {name: f"move {name} {method.settings}" for name in names}
    found = {name: report for name in settings if (report := cache.read(MoveReport, settings[name]))}
    missing = [Judged.called(name, method.house) for name in settings if name not in found]
    batches = [missing[first : first + _AT_ONCE] for first in range(0, len(missing), _AT_ONCE)]
    for position, batch in enumerate(batches):
        for judged, (report, _) in judge(batch, method, work.part(position, len(batches))).items():
            found[judged.name] = cache.write(MoveReport, settings[judged.name], report)
    return {name: found[name] for name in settings}
