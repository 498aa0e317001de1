"""A sweep's file: JSON lines, first the run's inputs and then a line for each cell as it finishes."""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem, listed
from tsl_sim.files.text import fold, read_text
from tsl_sim.files.writing import write_file
from tsl_sim.studies.sweep.axes import Axes, Value
from tsl_sim.studies.sweep.cells import Cell, digest

FORMAT = 1
_KIND = "tsl-sim sweep"
_INPUTS = {
    "scenario": "scenario",
    "vary": "grid",
    "trials": "number of trials",
    "seed": "seed",
    "versions": "version of tsl-sim or numpy",
}

Finished = dict[tuple[Value, ...], Cell]  # by each cell's values


@dataclass(frozen=True)
class Run:
    """All that is needed to show a sweep, so that opening one never depends on loading its scenario."""

    name: str
    scenario: dict[str, Any]
    vary: Axes
    trials: int
    seed: int
    versions: dict[str, str]
    assumptions: list[str]


def file_name(run: Run, seed_was_given: bool) -> str:
    """The same for the same command, and different for any other."""
    inputs = [getattr(run, key) for key in _INPUTS if seed_was_given or key != "seed"]
    return f"{fold(run.name).replace('_', '-')[:40] or 'scene'}-{digest(inputs)[:8]}.sweep.jsonl"


def is_sweep(path: Path) -> bool:
    with suppress(OSError):
        if os.path.isfile(path):
            with path.open("rb") as file:
                return f'"kind": "{_KIND}"'.encode() in file.readline(100)
    return False


def read(path: Path) -> tuple[Run, Finished]:
    first, *lines = read_text(path, limits.SWEEP_BYTES).split("\n")
    run, cells, reader = _read_run(first, path), Finished(), TypeAdapter(Cell)
    for number, line in enumerate(lines, 2):
        try:
            cell = reader.validate_json(line)
            if list(cell.settings) != list(run.vary) or any(v not in run.vary[k] for k, v in cell.settings.items()):
                raise ValueError("not a cell of this grid")
            cells[tuple(cell.settings.values())] = cell
        except ValueError as error:
            if line.strip() and number <= len(lines):  # a last line with no end was being written when the run died
                advice = "this line is damaged; delete it, and the sweep's command will fill the gap"
                raise InputError(Problem(advice, str(path), number)) from error
    return run, cells


def _read_run(line: str, path: Path) -> Run:
    try:
        header = json.loads(line)
        if (version := header["format"]) == FORMAT:
            return TypeAdapter(Run).validate_python(header)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(Problem("this line, which holds the sweep's inputs, is damaged", str(path), 1)) from error
    raise InputError(
        Problem(f"this tsl-sim reads sweeps of format {FORMAT}, not {version}; a newer one may", str(path))
    )


def so_far(path: Path, run: Run, seed_was_given: bool) -> tuple[Run, Finished]:
    """The run to carry on, with its finished cells. Any other file at `path` is refused."""
    if not os.path.lexists(path) or (os.path.isfile(path) and not path.stat().st_size):
        return run, {}
    if not is_sweep(path):
        raise InputError(Problem("this is not a saved sweep, so it is left alone; choose another output", str(path)))
    earlier, cells = read(path)
    differing = [
        words
        for key, words in _INPUTS.items()
        if (seed_was_given or key != "seed") and digest(getattr(run, key)) != digest(getattr(earlier, key))
    ]
    if differing:
        complaint = f"this holds a sweep with a different {listed(differing)}, so it is left alone"
        raise InputError(Problem(f"{complaint}; choose another output", str(path)))
    return earlier, cells


def begin(path: Path, run: Run, finished: Iterable[Cell]) -> None:
    """Write the file afresh, whole or not at all. This is what drops a torn last line."""
    header = {"kind": _KIND, "format": FORMAT} | asdict(run)
    write_file(path, "".join(map(_line, [header, *map(asdict, finished)])))


def add(path: Path, cell: Cell) -> None:
    try:
        with path.open("ab") as file:
            file.write(_line(asdict(cell)).encode())
    except OSError as error:
        raise InputError(Problem(f"cannot write this file: {error.strerror}", str(path))) from error


def _line(data: object) -> str:
    return json.dumps(data, allow_nan=False) + "\n"
