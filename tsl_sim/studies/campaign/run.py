"""Over many sessions: who advances, do Conditions spiral, and how do Strings and foes change?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tsl_sim.engines.campaigns import CampaignTotals, sample_campaign
from tsl_sim.engines.exact import work_out
from tsl_sim.figures.estimates import Estimate, as_dicts, chance_of
from tsl_sim.figures.measured import Measured
from tsl_sim.figures.totals import Totals
from tsl_sim.language.ids import spoken
from tsl_sim.scenario.loading import Source, load, with_styles
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import Schedule, schedule_of
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.request import Progress, Request, Study, check_run, checked_seed
from tsl_sim.studies.result import ChartedResult, Record, as_frame
from tsl_sim.version import versions

if TYPE_CHECKING:
    import pandas as pd

CAMPAIGN_TRIALS = 10_000

CAMPAIGN_CHANCES = {
    "everyone_advances": "Every PC takes an Advance",
    "any_pc_defeated": "Someone is Defeated at least once",
}
# For the whole party. The first three stand as the last session ends; the rest are summed over all sessions.
CAMPAIGN_AMOUNTS = {
    "conditions": "Conditions at the end",
    "strings_held": "Strings held at the end",
    "foes_strings": "Recurring foes' Strings at the end",
    "advances": "Advances",
    "xp": "XP gained",
    "xp_from_down_beat": "XP from down beats",
    "xp_from_string_advance": "XP from String Advances",
    "xp_from_move": "XP from moves",
    "xp_from_end_of_session": "XP from End of Session",
    "turns": "Rolls",
    "conditions_taken": "Conditions taken",
    "conditions_cleared": "Conditions cleared by moves",
    "acted_out": "Conditions cleared by acting out",
    "strings_spent": "Strings spent",
    "scenes_ended_well": "Scenes that end well",
    "scenes_with_a_defeat": "Scenes with a Defeat",
}
CAMPAIGN_METRICS = CAMPAIGN_CHANCES | CAMPAIGN_AMOUNTS
SCENE_METRICS = ("success", "turns", "conditions_taken", "any_pc_defeated")

_AFTER_FIVE = {
    "carry_on": "After five Advances a PC takes the last one on the list, and later ones change nothing.",
    "switch": "A PC's sixth Advance switches her playbook, once.",
    "retire": "A PC's sixth Advance retires her, and her player brings a new PC with the same first sheet.",
}


class Milestone(NamedTuple):
    """One PC's nth Advance."""

    pc: str
    number: int
    gain: str
    chance: Estimate  # of reaching it by the last session
    sessions: tuple[int | None, ...]  # by which 10%, half and 90% of campaigns have reached it


class Recovery(NamedTuple):
    """What it takes to undo a fresh party's first session."""

    to_clear: Estimate  # Conditions taken in it, less those cleared in it
    a_roll: float  # net Conditions that an Emotional Support roll clears
    a_guilty_roll: float


@dataclass(frozen=True, repr=False)
class CampaignResult(ChartedResult):
    topic = "campaign"

    _scenario: Scenario
    _schedule: Schedule
    _totals: CampaignTotals
    trials: int
    seed: int

    @property
    def metrics(self) -> dict[str, Estimate]:
        """The whole party's, after the last session."""
        return self._party(self._sessions[-1])

    @property
    def assumptions(self) -> list[str]:
        return list(campaign_assumptions(self._schedule))

    @property
    def sessions(self) -> "pd.DataFrame":
        """The party's metrics as each session ends."""
        return as_frame(self._session_records())

    @property
    def pcs(self) -> "pd.DataFrame":
        """Each PC's Advances, XP by source, Conditions and Strings as each session ends."""
        return as_frame(self._pc_records())

    @property
    def scenes(self) -> "pd.DataFrame":
        """Each scene's length, cost and outcome in each session."""
        return as_frame(self._scene_records())

    @property
    def advances(self) -> "pd.DataFrame":
        """When each PC takes each Advance."""
        return as_frame(self._advance_records())

    def records(self) -> list[Record]:
        return _tidy({"trials": self.trials, "seed": self.seed}, self.metrics)

    def to_dict(self) -> Record:
        recovery = self._recovery
        return {
            "name": self._scenario.name,
            "method": "monte_carlo",
            "trials": self.trials,
            "seed": self.seed,
            "metrics": as_dicts(self.metrics),
            "sessions": self._session_records(),
            "pcs": self._pc_records(),
            "scenes": self._scene_records(),
            "advances": self._advance_records(),
            "recovery": recovery and recovery._asdict() | {"to_clear": recovery.to_clear.to_dict()},
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    @property
    def _sessions(self) -> range:
        return range(1, self._schedule.campaign.sessions + 1)

    def _party(self, session: int) -> dict[str, Estimate]:
        metrics = _measured(self._totals.party[session]).metrics
        so_far = [share for (played_in, _), share in self._cut_offs.items() if played_in <= session]
        return metrics | {"turns": metrics["turns"].cut_short(fmean(so_far or [0]))}

    @cached_property
    def _cut_offs(self) -> dict[tuple[int, int], float]:
        """By session and position."""
        return {key: self._scene(*key).cut_off for key in self._totals.scenes}

    def _pc(self, session: int, name: str) -> Measured:
        return _measured(self._totals.pcs[session, name])

    def _scene(self, session: int, position: int) -> Measured:
        return Measured(
            self._totals.scenes[session, position], "monte_carlo", self._schedule.scenes[position].file.has_an_end
        )

    @cached_property
    def _milestones(self) -> list[Milestone]:
        milestones = []
        for name, plan in self._schedule.advances.items():
            counts = [self._totals.pcs[session, name].histograms["advances"] for session in self._sessions]
            for number, advance in enumerate(plan, 1):
                reached = [sum(n for taken, n in count.items() if taken >= number) for count in counts]
                by = tuple(
                    next((s for s, n in enumerate(reached, 1) if n >= share * self.trials), None)
                    for share in (0.1, 0.5, 0.9)
                )
                gain = advance.kind if advance.kind == "retire" else advance.gain
                milestones.append(Milestone(name, number, gain, chance_of(reached[-1], self.trials), by))
        return milestones

    @cached_property
    def _recovery(self) -> Recovery | None:
        party = self._scenario.party
        if len(party) < 2:
            return None
        at_start = Estimate.exactly(sum(len(pc.conditions) for pc in party))

        def a_roll(guilty: bool) -> float:
            return float(np.mean([_cleared_a_roll(self._scenario, pc.stats, guilty) for pc in party]))

        return Recovery(self._party(1)["conditions"] - at_start, a_roll(guilty=False), a_roll(guilty=True))

    def _session_records(self) -> list[Record]:
        return [record for s in self._sessions for record in _tidy({"session": s}, self._party(s))]

    def _pc_records(self) -> list[Record]:
        return [
            record
            for s in self._sessions
            for pc in self._scenario.party
            for record in _tidy({"session": s, "pc": pc.name, "playbook": pc.playbook}, self._pc(s, pc.name).metrics)
        ]

    def _scene_records(self) -> list[Record]:
        return [
            record
            for session, position in self._totals.scenes
            for record in _tidy(
                {"session": session, "position": position + 1, "scene": self._schedule.scenes[position].name},
                self._scene(session, position).metrics,
            )
            if record["metric"] in SCENE_METRICS
        ]

    def _advance_records(self) -> list[Record]:
        return [
            {"pc": m.pc, "advance": m.number, "gain": m.gain, **m.chance.to_dict()}
            | dict(zip(("early_session", "median_session", "late_session"), m.sessions, strict=True))
            for m in self._milestones
        ]


def _tidy(labels: Record, metrics: Mapping[str, Estimate]) -> list[Record]:
    return [labels | {"metric": name} | estimate.to_dict() for name, estimate in metrics.items()]


def _measured(totals: Totals) -> Measured:
    return Measured(totals, "monte_carlo", amounts=tuple(CAMPAIGN_AMOUNTS))


def _cleared_a_roll(scenario: Scenario, stats: Mapping[str, int], guilty: bool) -> float:
    """One roll of plain Emotional Support, less what its down beats cost under this GM."""
    conditions = ["guilty"] if guilty else []
    party = [
        {"name": "Supporter", "stats": stats, "conditions": conditions, "actions": "emotional_support"},
        {"name": "Friend", "conditions": ["angry"]},
    ]
    gm = {"choices": {"down_beat": scenario.gm.choices["down_beat"]}} if "down_beat" not in scenario.file.moves else {}
    after = Measured(work_out(load({"party": party, "gm": gm, "max_turns": 1}), details=False), "exact")
    return 1 + len(conditions) - after.metrics["conditions"].mean


def campaign_assumptions(schedule: Schedule) -> Iterator[str]:
    campaign = schedule.campaign
    questions = ", ".join(f"{spoken(name)} {chance:.0%}" for name, chance in campaign.end_of_session.items())
    yield f"Every session plays the file's scenes. End of Session is assumed to give XP this often: {questions}."
    yield (
        f"As a scene ends, a PC with a Condition is assumed to act out and clear one {campaign.act_out:.0%} "
        "of the time. Foes start each scene with none."
    )
    yield (
        f"An Advance costs {campaign.advance_cost} XP and is taken as a scene or session ends, by this habit: "
        f"{', '.join(map(spoken, campaign.advances))}. {_AFTER_FIVE[campaign.after_five]}"
    )
    yield "The lines below describe the first scene; another may set its own habits and length."
    yield from assumptions(schedule.scenes[0])


@repeatable
def campaign(
    file: Source,
    *,
    trials: int | None = None,
    seed: int | None = None,
    workers: int = 1,
    players_style: str | None = None,
    gm_style: str | None = None,
    party: Rosters | None = None,
    progress: Progress | None = None,
) -> CampaignResult:
    """Play a campaign many times. A file with no `campaign` key is one session of its one scene."""
    check_run(trials, workers)
    scenario = with_styles(load(file, party), players_style, gm_style)
    schedule, seed, trials = schedule_of(scenario), checked_seed(seed), trials or CAMPAIGN_TRIALS
    for totals in sample_campaign(schedule, trials, seed, workers):
        if progress:
            progress(int(totals.party[1].scenes), trials)
    return CampaignResult(scenario, schedule, totals, trials, seed)


STUDY = Study(Request, lambda request, work: campaign(), campaign)  # type: ignore  # TO CONVERT
