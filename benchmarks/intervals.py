"""How often the 95% intervals of `simulate` hold the exact answer.

python benchmarks/intervals.py [RUNS]
"""

import sys
from collections import defaultdict
from itertools import count
from pathlib import Path

from tsl_sim import simulate
from tsl_sim.language.metrics import AMOUNTS
from tsl_sim.scenario.loading import load
from tsl_sim.studies.evaluate import sampled

CASES = Path(__file__).parent.parent / "tests" / "cases"
SCENES = ["duel", *(CASES / f"{name}.yaml" for name in ("death-spiral", "homebrew-lunge", "string-tug"))]
TRIALS = (10, 100, 5_000)
RARE = 0.02  # a chance this near to 0 or 1, or a mean this small


def kind_of(metric: str, truth: float) -> str:
    if metric in AMOUNTS:
        return "means of rare counts" if truth < RARE else "other means"
    return "rare chances" if min(truth, 1 - truth) < RARE else "other chances"


def main(runs: int = 300) -> None:
    shares: dict[tuple[str, int], list[float]] = defaultdict(list)
    seeds = count()
    for scenario in map(load, SCENES):
        exact = simulate(scenario, exact=True).to_dict()
        # A metric that cannot vary is covered for nothing.
        truths = {
            name: metric["mean"]
            for name, metric in exact["metrics"].items()
            if (len(exact["distributions"][name]) > 1 if name in AMOUNTS else 1e-9 < metric["mean"] < 1 - 1e-9)
        }
        for trials in TRIALS:
            answers = [sampled(scenario, trials, next(seeds)).metrics for _ in range(runs)]
            for name, truth in truths.items():
                covered = sum(answer[name].low <= truth <= answer[name].high for answer in answers)
                shares[kind_of(name, truth), trials].append(covered / runs)
    print(f"{runs} runs of each scene and size. The share covered, and in brackets the worst single metric's.")
    for (kind, trials), each in sorted(shares.items()):
        print(f"{kind:22}{len(each):3} metrics {trials:6,} trials  {sum(each) / len(each):6.1%} ({min(each):.1%})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
