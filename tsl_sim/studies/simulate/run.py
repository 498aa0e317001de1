"""How long does this scene last, what does it cost, and how can it go wrong?"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from tsl_sim import limits
from tsl_sim.engines.exact import work_out
from tsl_sim.engines.sampling import sample
from tsl_sim.errors import InputError
from tsl_sim.figures.estimates import TRIALS, Estimate, Measured, Method, Progress, as_dicts, check_run, checked_seed
from tsl_sim.language.habits import OWN_MOVES
from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import AMOUNTS, ENDINGS
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import Source, load_scene
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.sheets import party_of
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.version import versions

if TYPE_CHECKING:
    import pandas as pd

_FINEST = 1e-5
_STEPS = ("move", "tier", "pick")


@dataclass(frozen=True, repr=False)
class Simulation(ChartedResult):
    topic = "simulate"

    _scenario: Scenario
    _measured: Measured
    seed: int | None
    _precision: float | None = None
    _with_sheets: bool = False

    @property
    def method(self) -> Method:
        return self._measured.method

    @property
    def trials(self) -> int | None:
        return self._measured.trials

    @property
    def metrics(self) -> dict[str, Estimate]:
        return self._measured.metrics

    @property
    def assumptions(self) -> list[str]:
        return assumptions(self._scenario)

    @property
    def distributions(self) -> "pd.DataFrame":
        """The probability of each value of each count."""
        chances = ((name, self._measured.distribution(name)) for name in AMOUNTS)
        return as_frame(
            [{"metric": name, "value": v, "probability": p} for name, each in chances for v, p in each.items()]
        )

    @property
    def pcs(self) -> "pd.DataFrame":
        """What the scene brings each PC."""
        by_pc = self._pcs().items()
        return as_frame([{"pc": pc, "metric": m, **e.to_dict()} for pc, each in by_pc for m, e in each.items()])

    @property
    def moves(self) -> "pd.DataFrame":
        """How many times a scene each move, tier and option comes up."""
        return as_frame(self._move_records())

    def records(self) -> list[Record]:
        run = {"method": self.method, "trials": self.trials, "seed": self.seed}
        return [{"metric": name, **estimate.to_dict(), **run} for name, estimate in self.metrics.items()]

    def to_dict(self) -> Record:
        measured = self._measured
        return {
            "name": self._scenario.name,
            "method": self.method,
            "trials": self.trials,
            "seed": self.seed,
            "party": party_of(self._scenario),
            "metrics": as_dicts(self.metrics),
            "distributions": {name: {str(v): p for v, p in measured.distribution(name).items()} for name in AMOUNTS},
            "dropped_probability": measured.totals.dropped,
            "detail_trials": self.trials and int(measured.totals.tallied_scenes),
            "endings": {name: as_dicts(costs) for name, costs in self._endings().items()},
            "pcs": {name: as_dicts(lot) for name, lot in self._pcs().items()},
            "moves": self._move_records(),
            "unused_moves": self._unused(),
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def _pcs(self) -> dict[str, dict[str, Estimate]]:
        count, chance = self._measured.tally, self._measured.tallied_chance
        return {
            pc.name: {
                "turns": count(Tally("turn", pc.name)).cut_short(self._measured.cut_off),
                "conditions": count(Tally("final_conditions", pc.name)),
                "conditions_taken": count(Tally("mark", pc.name)),
                "xp": count(Tally("xp", pc.name)),
                "strings_gained": count(Tally("gain_string", pc.name)),
                "strings_spent": count(Tally("spend_string", pc.name)),
                "out": chance(Tally("final_out", pc.name)),
                "defeated": chance(Tally("final_defeated", pc.name)),
            }
            for pc in self._scenario.party
        }

    def _endings(self) -> dict[str, dict[str, Estimate]]:
        """Each ending's chance, and its length and cost if it came up."""
        endings = {}
        for name in (*self._scenario.file.endings, *ENDINGS):
            costs = {
                metric: self._measured.tally_given(
                    Tally(f"final_{metric}", detail=name), Tally("final_ending", detail=name)
                )
                for metric in ("turns", "conditions_taken")
            }
            endings[name] = {"chance": self.metrics[name]} | {m: cost for m, cost in costs.items() if cost}
        if self._measured.cut_off and "turns" in endings["unresolved"]:
            endings["unresolved"]["turns"] = endings["unresolved"]["turns"].cut_short(1.0)
        return endings

    def _uses(self) -> dict[Tally, Estimate]:
        moves, sums = self._scenario.moves, self._measured.totals.sums

        def as_played(tally: Tally) -> tuple[int, int, bool, float]:
            """The move, then its tiers from the top, then each side's picks from the commonest."""
            floors = {tier.label: tier.floor for tier in moves[tally.move].tiers if tier.floor is not None}
            size = floors.get(tally.detail, -inf) if tally.kind == "tier" else sums[tally]
            return list(moves).index(tally.move), _STEPS.index(tally.kind), tally.who != "players", -size

        tallies = sorted((tally for tally in sums if tally.move in moves), key=as_played)
        return {tally: self._measured.tally(tally) for tally in tallies}

    def _move_records(self) -> list[Record]:
        return [
            {"move": t.move, "counts": t.kind, "side": t.who, "detail": t.detail, **estimate.to_dict()}
            for t, estimate in self._uses().items()
        ]

    def _unused(self) -> list[str]:
        """Homebrew, held and listed moves that never came up."""
        file, seen = self._scenario.file, {tally.move for tally in self._measured.totals.sums}
        habits = filter(None, (file.players, *file.party))
        listed = [action.move for each in habits for action in each.actions if action.move != OWN_MOVES]
        held = [name for pc in self._scenario.party for name in pc.moves]
        homebrew = [name for name in file.moves if name not in rulebook.basic_moves()]
        moves = {name: self._scenario.moves[name] for name in (*listed, *held, *homebrew) if name not in seen}
        return [name for name, move in moves.items() if move.is_action or move.modifies or move.reacts]


@repeatable
def simulate(
    file: Source,
    *,
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    workers: int = 1,
    exact: bool = False,
    max_states: int = limits.STATES,
    players_style: str | None = None,
    gm_style: str | None = None,
    party: Rosters | None = None,
    sheets: bool = False,
    progress: Progress | None = None,
) -> Simulation:
    """Play a scene many times, or with `exact` work out every way that it can go.

    `file` is a path, a shipped example's name, or a dict shaped like the file. With `precision` the run goes
    on until every interval is within that much of its mean, and `trials` is then a ceiling. `sheets` adds each
    PC's sheet to the readable answer.
    """
    check_run(trials, workers)
    if precision is not None and not _FINEST <= precision < inf:
        raise InputError(f"precision must be at least {_FINEST:.5f}, not {precision}; try 0.01")
    scenario, seed = load_scene(file, players_style, gm_style, party), checked_seed(seed)
    if exact:
        measured = Measured(work_out(scenario, max_states), "exact", scenario)
        return Simulation(scenario, measured, None, _with_sheets=sheets)
    ceiling = trials or (limits.TRIALS if precision else TRIALS)
    for measured, needed in _until_precise(scenario, ceiling, precision, seed, workers):
        if progress:
            progress(measured.trials or 0, needed)
    return Simulation(scenario, measured, seed, precision, sheets)


def _until_precise(
    scenario: Scenario, trials: int, precision: float | None, seed: int, workers: int
) -> Iterator[tuple[Measured, int]]:
    """The answer so far, with the number of trials that it looks like needing."""
    for totals in sample(scenario, trials, seed, workers):
        measured = Measured(totals, "monte_carlo", scenario)
        if precision is None:
            yield measured, trials
            continue
        too_wide = max(estimate.error for estimate in measured.metrics.values()) / precision
        yield measured, min(trials, int(totals.scenes * too_wide**2))
        if too_wide <= 1:
            return
