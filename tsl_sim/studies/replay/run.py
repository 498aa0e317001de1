"""What does one such scene look like, roll by roll?"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from tsl_sim.engines.replay import Metrics, Told, tell
from tsl_sim.errors import InputError, unknown
from tsl_sim.scenario.loading import Source, load_scene
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.request import Request, Study, checked_seed
from tsl_sim.studies.result import ChartedResult, Record

AMONG = 1_000
# Where each kind stands when the scenes are ranked from best to worst for the party.
RANKS = {"typical": 0.5, "lucky": 0.02, "disastrous": 0.99, "random": None}


@dataclass(frozen=True, repr=False)
class Replay(ChartedResult):
    topic = "replay"

    _scenario: Scenario
    _told: Told
    kind: str
    seed: int

    @property
    def metrics(self) -> dict[str, int]:
        return self._told.metrics

    def records(self) -> list[Record]:
        records, turn = [], 0
        for event, amount in self._told.log:
            turn += event.kind == "turn"
            if not event.kind.startswith("final_"):
                fields = {"who": event.who, "other": event.other, "move": event.move, "detail": event.detail}
                records.append({"turn": turn, "event": event.kind, **fields, "amount": amount})
        return records

    def to_dict(self) -> Record:
        return {
            "name": self._scenario.name,
            "kind": self.kind,
            "seed": self.seed,
            "metrics": self.metrics,
            "events": self.records(),
            "assumptions": assumptions(self._scenario),
        }


@repeatable
def replay(
    file: Source,
    *,
    kind: str = "typical",
    seed: int | None = None,
    players_style: str | None = None,
    gm_style: str | None = None,
    party: Rosters | None = None,
) -> Replay:
    """Tell one scene: a typical, lucky or disastrous one out of a thousand, or a random one."""
    if (kind := kind.strip().lower()) not in RANKS:
        raise InputError(unknown("kind of scene", kind, RANKS))
    scenario, seed = load_scene(file, players_style, gm_style, party), checked_seed(seed)
    return Replay(scenario, tell(scenario, seed, AMONG, partial(_choose, kind)), kind, seed)


def _choose(kind: str, metrics: Metrics) -> int:
    if (rank := RANKS[kind]) is None:
        return 0
    ranked = np.lexsort((metrics["turns"], metrics["conditions_taken"], metrics["pcs_out"], -metrics["success"]))
    if kind != "typical":
        return int(ranked[int(rank * AMONG)])
    # The middle of that ranking may be long or short, so go by nearness to every median instead.
    counts = (metrics[name] for name in ("success", "pcs_out", "conditions_taken", "turns"))
    return int(np.argmin(np.sum([abs(count - np.median(count)) / (count.std() or 1) for count in counts], axis=0)))


STUDY = Study(Request, lambda request, work: replay(), replay)  # type: ignore  # TO CONVERT
