"""Whether sampled answers are sound, by the exact ones.

python benchmarks/intervals.py {single,paired,precision} [--runs N]   how often a 95% interval holds the truth
python benchmarks/intervals.py billion [--workers N]                  how far a very long run is from it
"""

import argparse
from collections import defaultdict
from itertools import count
from pathlib import Path

from tsl_sim import simulate
from tsl_sim.language.metrics import AMOUNTS
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.patch import Patch
from tsl_sim.studies.evaluate import evaluate

CASES = Path(__file__).parent.parent / "tests" / "cases"
SCENES = ["duel", *(CASES / f"{name}.yaml" for name in ("death-spiral", "homebrew-lunge", "string-tug"))]
RARE = 0.02  # a chance this near to 0 or 1, or a mean this small
SEEDS = count()


def truths_of(scene):
    """A metric that cannot vary would be covered for nothing, so it is left out."""
    exact = simulate(scene, exact=True).to_dict()
    return {
        name: metric["mean"]
        for name, metric in exact["metrics"].items()
        if (len(exact["distributions"][name]) > 1 if name in AMOUNTS else 1e-9 < metric["mean"] < 1 - 1e-9)
    }


def kind_of(metric, truth):
    if metric in AMOUNTS:
        return "means of rare counts" if truth < RARE else "other means"
    return "rare chances" if min(truth, 1 - truth) < RARE else "other chances"


def covered(truth, estimates):
    return sum(each.low <= truth <= each.high for each in estimates) / len(estimates)


def sampled(variants, trials):
    return [each.metrics for each in evaluate(variants, trials, next(SEEDS), exact_if_cheap=False)]


def single(scene, runs):
    truths = truths_of(scene)
    for trials in (10, 100, 5_000):
        answers = [sampled([scene], trials)[0] for _ in range(runs)]
        for name, truth in truths.items():
            yield f"{kind_of(name, truth)}, {trials:,} trials", covered(truth, [each[name] for each in answers])


def paired(scene, runs):
    """The difference that 1 less Daring makes to the first PC."""
    pc = scene.party[0]
    weaker = Patch.set(("party", pc.name, "stats", "daring"), pc.stats["daring"] - 1).apply(scene)
    truths, weaker_truths = truths_of(scene), truths_of(weaker)
    for trials in (100, 5_000):
        answers = [sampled([scene, weaker], trials) for _ in range(runs)]
        for name in truths.keys() & weaker_truths.keys():
            difference = truths[name] - weaker_truths[name]
            if abs(difference) > 1e-9:
                estimates = [first[name] - second[name] for first, second in answers]
                yield f"{kind_of(name, truths[name])}, {trials:,} trials", covered(difference, estimates)


def precision(scene, runs):
    truths = truths_of(scene)
    first_look = simulate(scene, precision=1, seed=0)
    # Just about what the first look gives, so that chance decides where each run stops.
    wanted = max(each.error for each in first_look.metrics.values())
    answers = [simulate(scene, precision=wanted, seed=next(SEEDS)).metrics for _ in range(runs)]
    for name, truth in truths.items():
        yield kind_of(name, truth), covered(truth, [each[name] for each in answers])


def coverage(method, runs):
    shares = defaultdict(list)
    for scene in map(load, SCENES):
        for kind, share in method(scene, runs):
            shares[kind].append(share)
    print(f"{runs} runs of each scene. The share covered, and in brackets the worst single metric's.")
    for kind, each in sorted(shares.items()):
        print(f"{kind:36}{len(each):3} metrics  {sum(each) / len(each):6.1%} ({min(each):.1%})")


def billion(workers):
    scene = load(CASES / "string-tug.yaml")
    metrics = simulate(scene, trials=10**9, seed=1, workers=workers).metrics
    for name, truth in truths_of(scene).items():
        found = metrics[name]
        errors = 1.96 * (found.mean - truth) / found.error
        print(f"{name:20} exact {truth:12.8f}  sampled {found.mean:12.8f}  {errors:+.2f} standard errors")


if __name__ == "__main__":
    methods = {"single": single, "paired": paired, "precision": precision}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=[*methods, "billion"])
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--workers", type=int, default=1)
    flags = parser.parse_args()
    billion(flags.workers) if flags.what == "billion" else coverage(methods[flags.what], flags.runs)
