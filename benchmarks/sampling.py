"""Scenes a second on one core: the general engine beside hard-wired loops. Needs the `bench` extra.

python benchmarks/sampling.py [--c boss_loop.c] [--scaling]
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from boss_loop import mean_turns

import tsl_sim

REPEATS = 3


def best_rate(play, trials):
    """Scenes a second in the fastest of a few runs, and the mean length, which shows that it is the same scene."""
    play(1000)
    runs = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        turns = play(trials)
        runs.append((trials / (time.perf_counter() - began), turns))
    return max(runs)


def engine(trials):
    return tsl_sim.simulate("boss-fight", trials=trials, seed=1).metrics["turns"].mean


def compiled(source, folder):
    program = Path(folder) / "boss_loop"
    subprocess.run(["gcc", "-O3", "-march=native", source, "-o", program], check=True)

    def play(trials):
        printed = subprocess.run([program, str(trials)], check=True, capture_output=True, text=True).stdout
        return float(printed.split("turns=")[1].split()[0])

    return play


def compare(c_source):
    import numba  # here, so that its memory is not counted in `scaling`

    with tempfile.TemporaryDirectory() as folder:
        rates = {"C loop": best_rate(compiled(c_source, folder), 20_000_000)} if c_source else {}
    rates["numba loop"] = best_rate(numba.njit(mean_turns), 5_000_000)
    rates["Python loop"] = best_rate(mean_turns, 200_000)
    rates["tsl-sim"] = ours, _ = best_rate(engine, 20_000_000)
    print(f"{'boss-fight':14}{'scenes/s':>12}{'mean rolls':>12}{'tsl-sim / this':>16}")
    for name, (rate, turns) in rates.items():
        print(f"{name:14}{rate:12,.0f}{turns:12.3f}{ours / rate:16.2f}")


def seconds_for(*arguments):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "tsl_sim", *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - began


def scaling():
    """Whole commands, start-up included."""
    for command in ("--help", "odds 2d6+1", "simulate boss-fight"):
        print(f"tsl-sim {command}: {min(seconds_for(*command.split()) for _ in range(5)):.2f} s")
    for trials in (50_000_000, 100_000_000, 200_000_000):
        one = seconds_for("simulate", "boss-fight", "--trials", trials)
        print(f"{trials:,} trials: {one:.1f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")
    two = seconds_for("simulate", "boss-fight", "--trials", trials, "--workers", 2)
    print(f"two workers: {two:.1f} s, {one / two:.2f} times one")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--c", type=Path, help="a C loop for the same scene that takes a trial count and prints turns=")
    parser.add_argument("--scaling", action="store_true", help="time whole commands, long runs and two workers instead")
    flags = parser.parse_args()
    scaling() if flags.scaling else compare(flags.c)
