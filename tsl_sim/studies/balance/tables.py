"""A move's verdict at each table of the panel."""

from collections.abc import Mapping
from dataclasses import replace

from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.judged import Judged
from tsl_sim.studies.balance.measuring import Best, best_of, outcomes
from tsl_sim.studies.balance.method import Method
from tsl_sim.studies.balance.reports import Standing
from tsl_sim.studies.balance.verdict import Lines, placing
from tsl_sim.studies.balance.yardsticks import marks_across_tables
from tsl_sim.studies.request import Work

_TRIALS = 600


def across_tables(bests: Mapping[Judged, Best], method: Method, work: Work) -> dict[Judged, list[Standing]]:
    """She uses it as suits the typical table. It is set against the yardsticks as they play at her own."""
    tables = rulebook.styles().tables
    wanted = {
        judged: [replace(way, table=table) for table in tables for way in best.ways] for judged, best in bests.items()
    }
    played = outcomes(wanted, replace(method, trials=min(method.trials, _TRIALS)), work.part(0, 2))

    def at(table: str, judged: Judged) -> Standing:
        lines = Lines.set_by(marks_across_tables(method.house, judged.is_everyones, work.part(1, 2))[table])
        strength = best_of([each for way, each in played[judged].items() if way.table == table], judged, lines).strength
        usual, here = placing(bests[judged].strength, bests[judged].lines).verdict, placing(strength, lines)
        verdict = usual if here.near == usual else here.verdict  # so few trials cannot tell the two apart
        figures = strength.ease.mean, strength.growth.mean, lines.score(strength).mean
        return Standing(table, tables[table].about, verdict, *figures)

    return {judged: [at(table, judged) for table in tables] for judged in bests}
