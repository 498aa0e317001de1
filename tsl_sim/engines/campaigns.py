"""Sampling whole campaigns: the same blocks of rows go through one scene after another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tsl_sim.engines.blocks import Block, join, play_out
from tsl_sim.engines.drawing import Drawing
from tsl_sim.engines.sampling import in_parallel
from tsl_sim.figures.totals import Totals
from tsl_sim.language import state
from tsl_sim.language.state import Slot
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.between import end_scene, end_session
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.columns import Column, any_of, total
from tsl_sim.rules.metrics import close_scene
from tsl_sim.rules.table import Table
from tsl_sim.scenario.schedule import Schedule

_CHUNK = 2**16  # campaigns for a party of four
_SUMMED = {
    "turns": "turns",
    "conditions_taken": "conditions_taken",
    "strings_spent": "strings_spent",
    "scenes_ended_well": "success",
    "scenes_with_a_defeat": "any_pc_defeated",
}


@dataclass
class CampaignTotals:
    """By session, counted from 1. What is not a state at the session's end is summed from the campaign's start."""

    party: dict[int, Totals] = field(default_factory=lambda: defaultdict(Totals))
    pcs: dict[tuple[int, str], Totals] = field(default_factory=lambda: defaultdict(Totals))
    scenes: dict[tuple[int, int], Totals] = field(default_factory=lambda: defaultdict(Totals))  # each on its own

    def add(self, other: "CampaignTotals") -> None:
        for name, theirs in vars(other).items():
            for key, totals in theirs.items():
                getattr(self, name)[key].add(totals)


def sample_campaign(schedule: Schedule, trials: int, seed: int, workers: int = 1) -> Iterator[CampaignTotals]:
    """The running totals after each chunk."""
    totals, size = CampaignTotals(), _CHUNK * 4 // max(4, len(schedule.advances))
    chunks = -(-trials // size)
    jobs = ((schedule, (trials + chunk) // chunks, seed, chunk) for chunk in range(chunks))
    for chunk in in_parallel(_play_chunk, jobs, min(workers, chunks)):
        totals.add(chunk)
        yield totals


def _play_chunk(schedule: Schedule, rows: int, seed: int, stream: int) -> CampaignTotals:
    casts = [Cast(scene, schedule) for scene in schedule.scenes]
    policies = [Habits(scene) for scene in schedule.scenes]
    engine, totals, block = Drawing(seed, stream), CampaignTotals(), Block({}, rows)
    for session in range(1, schedule.campaign.sessions + 1):
        for position in schedule.campaign.scenes_of(session):
            cast, policy = casts[position], policies[position]
            block = join(list(play_out(cast, engine, policy, [block])), cast)
            table, engine.rows = Table(cast, engine, policy, block.state), rows
            totals.scenes[session, position].count(metrics := close_scene(table), rows)
            for name, metric in _SUMMED.items():
                table[_summed(name)] += metrics[metric]
            table[_summed("conditions_cleared")] += table[state.CLEARED.of()]
            end_scene(table, schedule)
        table, engine.rows = Table(casts[0], engine, policies[0], block.state), rows
        end_session(table, schedule)
        _count_session(table, totals, session, rows)
    return totals


def _summed(metric: str) -> Slot:
    return state.SUM.of(None, None, metric)


def _count_session(table: Table, totals: CampaignTotals, session: int, rows: int) -> None:
    party, everyone = table.cast.party, table.cast.by_name.values()
    lots: list[dict[str, Column]] = []
    for pc in party:
        lots.append(
            {
                "advances": table[state.ADVANCES.of(pc.name)],
                "xp": table.xp(pc) - table[state.EARNED.of(pc.name, None, state.ON_HER_SHEET)],
                **{f"xp_from_{source}": table[state.EARNED.of(pc.name, None, source)] for source in state.XP_SOURCES},
                "conditions": table.conditions(pc),
                "strings_held": total(table.strings(pc, other) for other in everyone),
                "foes_strings": total(table.strings(other, pc) for other in everyone if other.foe),
            }
        )
        totals.pcs[session, pc.name].count(lots[-1], rows)
    metrics = {
        "everyone_advances": ~any_of(lot["advances"].equals(0) for lot in lots),
        "any_pc_defeated": table[_summed("scenes_with_a_defeat")] > 0,
        **{name: total(lot[name] for lot in lots) for name in lots[0]},
        **{name: table[_summed(name)] for name in (*_SUMMED, "conditions_cleared", "acted_out")},
    }
    totals.party[session].count(metrics, rows)
