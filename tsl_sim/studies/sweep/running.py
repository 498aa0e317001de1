"""Spreading cells over this machine's cores or a Dask cluster."""

import warnings
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import numpy as np
from joblib import Parallel, cpu_count, delayed, parallel_config

from tsl_sim.errors import InputError
from tsl_sim.studies.sweep.axes import Settings
from tsl_sim.studies.sweep.cells import Cell, measure_cell
from tsl_sim.studies.sweep.grid import Grid
from tsl_sim.version import __version__

CONNECT_SECONDS = 10
_FEW_CELLS, _FEW_SCENES = 20, 400_000  # up to here, starting other processes takes longer than the work


def versions() -> dict[str, str]:
    """The software on which the numbers depend."""
    return {"tsl_sim": __version__, "numpy": np.__version__}


def measured(grid: Grid, cells: Sequence[Settings], trials: int, seed: int, jobs: int) -> Generator[Cell, None, None]:
    """Cells as they finish, so that none waits unsaved behind a slower one."""
    calls = (delayed(measure_cell)(grid, settings, trials, seed) for settings in cells)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*tasks .*(cancelled|not used)")  # on being stopped
        yield from Parallel(jobs, return_as="generator_unordered", batch_size=1)(calls)


@contextmanager
def pool(workers: int | None, scheduler: str | None, cells: int, scenes: int) -> Iterator[int]:
    """Get ready to run this many cells of this many scenes. Yields the number of jobs to ask joblib for."""
    if scheduler is not None:
        with _cluster(scheduler), parallel_config(backend="dask"):
            yield -1
    elif workers is None and cells <= _FEW_CELLS and cells * scenes <= _FEW_SCENES:
        yield 1
    else:
        yield min(workers or cpu_count(), cells)


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError('a scheduler needs Dask, which is not installed: pip install "tsl-sim[dask]"') from error
    if not address.strip():  # Dask would start a cluster of its own
        raise InputError("the scheduler's address is empty; it looks like tcp://127.0.0.1:8786")
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f'cannot reach a Dask scheduler at "{address}": {error}') from error
    with client:
        _check_workers(client, address)
        try:
            yield
        except (CancelledError, KilledWorker, OSError) as error:
            raise InputError(f'the cluster at "{address}" failed ({error}); run this again to carry on') from error


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        theirs = client.run(_installed())
    except TimeoutError as error:
        raise InputError(f'the Dask scheduler at "{address}" has no workers') from error
    for worker, installed in theirs.items():
        if installed != versions():
            needed = f"tsl-sim {__version__} and numpy {np.__version__}"
            raise InputError(f"the Dask worker at {worker} needs {needed}, as here, to give the same results")


def _installed() -> Any:
    # A nested function travels by value, so it also runs on a worker that lacks this package.
    def installed() -> dict[str, str] | None:
        try:
            from tsl_sim.studies.sweep.running import versions
        except ImportError:
            return None
        return versions()

    return installed
