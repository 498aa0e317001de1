"""How many deliberate faults do the quick tests of the rules notice? python benchmarks/mutants.py --seed 1

It works on a temporary copy of the tree, on one core, and forks, so it needs Linux or macOS. Whether a survivor can
change an answer is for the reader to judge: many only cost time.
"""

import argparse
import importlib
import os
import random
import resource
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pytest
from mutation import Mutant, of_code, of_rulebook

ROOT = Path(__file__).parent.parent
KINDS = {
    "code": (of_code, ["rules/*.py", "policies/*.py"]),
    "rulebook": (of_rulebook, [f"rulebook/{name}.yaml" for name in ("game", "basic_moves", "truths", "playbooks/*")]),
}
# Each file, with the words that choose its quick tests.
TESTS = {
    "code": {
        "test_rules": "",
        "test_language": "",
        "test_playbooks_moves": "",
        "test_scenes": "not sampling",
        "test_escape_and_xp": "",
        "test_habits": "",
        "test_typical": "",
        "test_midway": "",
        "test_best_play": "",
        "test_columns": "",
        "test_campaign": "not workers and not examples and not reference and not json and not binomial",
        "test_batches": "",
        "test_book_outcomes": "",
        "test_variants": "apart or held or campaigns or (figures and (0 or 4))",
    },
    "rulebook": {
        "test_book_terms": "",
        "test_docs": "current",
        "test_playbooks": "not engine and not duel and not any_party",
        "test_book_outcomes": "",
        "test_playbooks_moves": "",
        "test_rules": "",
    },
}
LIKELIEST = {
    "between": "test_campaign",
    "caution": "test_habits",
    "columns": "test_columns",
    "narrowing": "test_batches",
    "solver": "test_best_play",
    "spotlight": "test_habits",
    "variants": "test_variants",
}
LIBRARIES = ("hypothesis", "jsonschema", "lark", "pandas", "pydantic.main", "rich.console", "scipy.stats", "typer")
SECONDS_A_FILE = 60  # of processor time, past which the fault is taken to be an endless loop
BYTES = 3 * 2**30


def in_a_fork(work: Callable[[], int]) -> int:
    """Its exit code. The fork has the libraries loaded already, and reads the package afresh."""
    child = os.fork()
    if child:
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
        os._exit(work())
    finally:
        os._exit(1)


def first_to_fail(tests: Sequence[tuple[str, str]]) -> int:
    """Its number, from 1."""
    for number, (file, words) in enumerate(tests, 1):
        used = int(resource.getrusage(resource.RUSAGE_SELF).ru_utime)
        resource.setrlimit(resource.RLIMIT_CPU, (used + SECONDS_A_FILE, resource.RLIM_INFINITY))
        code = pytest.main([f"tests/{file}.py", "-k", words, "-x", "--tb=no", "--assert=plain", "-pno:cacheprovider"])
        if code not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            return number
    return 0


def load(path: Path) -> int:
    importlib.import_module("tsl_sim.scenario.loading").load({"party": ["Ash"]} if path.stem == "game" else path)
    return 0


def outcome_of(mutant: Mutant, tests: Sequence[tuple[str, str]]) -> str:
    """The file that noticed it, or else "survived", "hung" or "refused"."""
    right = mutant.path.read_bytes()
    mutant.path.write_text(mutant.text(), encoding="utf-8")
    try:
        failed = in_a_fork(partial(first_to_fail, tests))
        if failed and mutant.path.suffix == ".yaml" and in_a_fork(partial(load, mutant.path)):
            return "refused"  # no credit to the tests for a file that does not even load
        return "hung" if failed < 0 else tests[failed - 1][0] if failed else "survived"
    finally:
        mutant.path.write_bytes(right)


def likeliest_first(tests: Sequence[tuple[str, str]], mutant: Mutant) -> list[tuple[str, str]]:
    subject = mutant.place.partition(".")[0]
    if mutant.path.suffix == ".yaml":
        return [("test_book_outcomes", subject), *tests]
    return sorted(tests, key=lambda test: test[0] != LIKELIEST.get(mutant.path.stem))


def try_a_sample(kind: str, size: int, seed: int, only: Sequence[int]) -> None:
    source, patterns = KINDS[kind]
    paths = sorted(path for pattern in patterns for path in Path("tsl_sim").glob(pattern))
    mutants = [mutant for path in paths for mutant in source.mutants(path)]
    random.Random(seed).shuffle(mutants)
    tests = list(TESTS[kind].items())
    if in_a_fork(partial(first_to_fail, tests)):
        sys.exit("The tests fail with no fault put in.")
    sys.dont_write_bytecode = True  # or a fault could outlive its file
    tried = survived = 0
    for number, mutant in enumerate(mutants):
        if tried == size:
            break
        if only and number not in only:
            continue
        outcome = outcome_of(mutant, likeliest_first(tests, mutant))
        tried += outcome != "refused"
        survived += outcome == "survived"
        print(f"{number:>3} {outcome:<22} {mutant.path.name}:{mutant.place}  {mutant.change}", flush=True)
    print(f"{kind}: {tried - survived} of {tried} caught, drawn from {len(mutants):,}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--size", type=int, default=60, help="mutants of each kind")
    parser.add_argument("--kind", choices=KINDS, help="just this kind")
    parser.add_argument("--only", type=int, nargs="+", default=[], help="just the mutants with these numbers")
    asked = parser.parse_args()
    os.nice(1)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for library in LIBRARIES:
        importlib.import_module(library)
    with tempfile.TemporaryDirectory() as copy:
        for folder in ("tsl_sim", "tests", "docs"):
            shutil.copytree(ROOT / folder, Path(copy, folder), ignore=shutil.ignore_patterns("__pycache__"))
        for file in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / file, copy)
        os.chdir(copy)
        sys.path.insert(0, copy)
        for kind in [asked.kind] if asked.kind else KINDS:
            try_a_sample(kind, asked.size, asked.seed, asked.only)


if __name__ == "__main__":
    main()
