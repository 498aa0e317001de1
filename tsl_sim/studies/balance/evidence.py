"""Gathering what stands behind a move's verdict."""

from collections.abc import Iterator
from dataclasses import replace

from tsl_sim.language.game import BOOK
from tsl_sim.present.english import describe
from tsl_sim.studies.balance.bench import Grid, penalties_on
from tsl_sim.studies.balance.caveats import caveats
from tsl_sim.studies.balance.faults import false_choices, sure_rolls
from tsl_sim.studies.balance.official import Yardstick
from tsl_sim.studies.balance.reports import MoveReport
from tsl_sim.studies.balance.standard import TINY, standard
from tsl_sim.studies.balance.verdict import Figures, judge
from tsl_sim.studies.balance.worth import Scales, rounded
from tsl_sim.studies.result import Record


def placed(figures: Figures, yardstick: Yardstick) -> MoveReport:
    """The verdict and the standing, which need nothing but the figures."""
    bonus = figures.score / yardstick.stat_step if yardstick.stat_step > TINY else None
    verdict, reason = judge(figures, yardstick.bands)
    return MoveReport(figures, verdict, reason, yardstick.rank(figures), bonus, yardstick.relatives(figures))


def examined(scales: Scales, figures: Figures, yardstick: Yardstick) -> MoveReport:
    like, occasion = scales.displaces or scales.move.counts_as, scales.main_occasion
    measured_on = None
    if occasion and not scales.action:
        measured_on = occasion.event or scales.in_words(occasion)
    return replace(
        placed(figures, yardstick),
        beside=next((each for each in yardstick.moves if each.id == like), None),
        english=describe(scales.move, scales.bench.cast(scales.held(scales.name)).scenario),
        measured_on=measured_on,
        ledger=list(_ledger_by_stat(scales)),
        caveats=caveats(scales, figures, yardstick),
        faults=[*false_choices(scales), *sure_rolls(scales)],
    )


def _ledger_by_stat(scales: Scales) -> Iterator[Record]:
    if (occasion := scales.main_occasion) is None:
        return
    cast = scales.bench.cast(scales.held(scales.name, occasion.move))
    swapped = [value - min(scales.grid.lines[0]) for value in scales.grid.lines[0]]
    lines = tuple(tuple(stat + more for more in swapped) for stat in BOOK.legal_stats)
    for condition in (None, *([] if occasion.by_friend else penalties_on(occasion.move, cast)[:1])):
        situations = (each.model_copy(update={"penalised": bool(condition)}) for each in standard().situations)
        ledger = replace(scales, grid=Grid(lines, tuple(situations))).ledger(occasion)
        for i, stat in enumerate(BOOK.legal_stats):
            yield {"stat": stat, "condition": condition} | {
                item: rounded(amounts[i]) for item, amounts in ledger.items()
            }
