"""Spreading groups of cells over this machine's cores or a Dask cluster."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from math import ceil
from typing import Any

from joblib import cpu_count

from tsl_sim.engines.parallel import in_parallel
from tsl_sim.errors import InputError, how_to_install
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.settings.axes import Settings
from tsl_sim.scenario.settings.grid import Grid
from tsl_sim.studies.request import Work, check_run
from tsl_sim.studies.sweep.cells import Group, measure_group
from tsl_sim.version import versions

CONNECT_SECONDS = 10
LOST_SECONDS = 60  # long enough for a cluster to replace a worker
_LOOK_SECONDS = 0.1
_FEW_CELLS, _FEW_SCENES = 50, 1_000_000  # up to here, starting other processes takes longer than the work
_QUEUED_A_THREAD = 4
_GROUP_CELLS, _GROUP_SCENES = 32, 2**19
_FEWEST_ROWS = 2**15  # in a smaller batch, a step costs nearly as much
_USUAL_PARTY, _USUAL_TURNS = 4, 100

Job = Callable[[Sequence[Settings]], Group]


@dataclass(frozen=True)
class Workers:
    """With neither a count nor a scheduler, every core plays, unless there is little to do."""

    count: int | None = None
    scheduler: object = None  # its address, or a Dask client or cluster

    def __post_init__(self) -> None:
        if self.count is None:
            return
        check_run(workers=self.count)
        if self.scheduler is not None:
            raise InputError("give workers or a scheduler, not both: a cluster uses all its workers")

    @contextmanager
    def measure(
        self, grid: Grid, cells: Sequence[Settings], trials: int, seed: int, report: Callable[[int], None]
    ) -> Iterator[Iterator[Group]]:
        """Groups in the order in which they finish, so that none waits unsaved behind a slower one.

        A group that is played in this process reports its trials as it goes.
        """
        job, weight = partial(measure_group, grid, trials=trials, seed=seed), _weight(grid.base)
        if self.scheduler is not None:
            with _cluster(self.scheduler) as client:
                threads = max(1, sum(client.nthreads().values()))
                yield _on_cluster(client, job, _groups(cells, trials, weight, threads), threads)
            return
        is_little = len(cells) <= _FEW_CELLS and len(cells) * trials * weight <= _FEW_SCENES
        cores = min(self.count or (1 if is_little else cpu_count()), len(cells))
        if cores == 1:
            job = partial(job, work=Work(progress=lambda done, _: report(done)))
        with closing(in_parallel(job, zip(_groups(cells, trials, weight, cores)), cores, in_order=False)) as finished:
            yield finished


def _weight(scenario: Scenario) -> int:
    """Roughly how many ordinary scenes one trial may cost."""
    campaign = scenario.file.campaign
    scenes = campaign.sessions * max(1, len(campaign.scenes)) if campaign else 1
    return scenes * ceil(len(scenario.party) / _USUAL_PARTY) * max(1, scenario.file.max_turns // _USUAL_TURNS)


def _groups(cells: Sequence[Settings], trials: int, weight: int, cores: int) -> Iterator[Sequence[Settings]]:
    """Large enough to play fast, and small enough that every core has one and a stop loses little."""
    rows = max(_GROUP_SCENES // weight, _FEWEST_ROWS)
    most = min(ceil(rows / trials), _GROUP_CELLS)
    rounds = ceil(len(cells) / (most * cores))
    size = ceil(len(cells) / (rounds * cores))
    return (cells[start : start + size] for start in range(0, len(cells), size))


def _on_cluster(client: Any, job: Job, groups: Iterable[Sequence[Settings]], threads: int) -> Iterator[Group]:
    """Through Dask's own futures, which report a lost cluster or a killed worker."""
    submitted = (client.submit(job, group, pure=False) for group in groups)
    queue = set(islice(submitted, _QUEUED_A_THREAD * threads))
    while queue:
        _wait_for_a_worker(client)
        if future := next((each for each in queue if each.done()), None):
            yield future.result(timeout=LOST_SECONDS)  # a result is lost with the worker that holds it
            queue = (queue - {future}) | set(islice(submitted, 1))
        else:
            time.sleep(_LOOK_SECONDS)


def _wait_for_a_worker(client: Any) -> None:
    """Dask itself would wait for ever."""
    try:
        client.wait_for_workers(1, timeout=LOST_SECONDS)
    except TimeoutError as error:
        raise ConnectionError(f"It has had no workers for {LOST_SECONDS} seconds.") from error


@contextmanager
def _cluster(scheduler: Any) -> Iterator[Any]:
    """A client that was handed in is left open."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
    except ImportError as error:
        raise InputError(f"a scheduler needs Dask, which is not installed; {how_to_install('dask')}") from error
    with ExitStack() as stack:
        client = scheduler if isinstance(scheduler, Client) else stack.enter_context(_connected(scheduler))
        if client.scheduler is None:
            raise InputError("this Dask client is closed")
        address = str(client.scheduler.address)
        try:
            _check_workers(client, address)
            yield client
        except (CancelledError, ClosedClientError, KilledWorker, OSError) as error:
            raise InputError(f'the cluster at "{address}" failed; run this again to carry on. {error}') from error


def _connected(scheduler: Any) -> Any:
    from distributed import Client

    if isinstance(scheduler, str) and not scheduler.strip():
        raise InputError("the scheduler's address is empty; it looks like tcp://127.0.0.1:8786")
    try:
        return Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f'cannot reach a Dask scheduler at "{scheduler}": {error}') from error


def _check_workers(client: Any, address: str) -> None:
    # A nested function travels by value, so it also runs on a worker that lacks this package.
    def installed() -> dict[str, str] | None:
        try:
            from tsl_sim.version import versions
        except ImportError:
            return None
        return versions()

    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError as error:
        raise InputError(f'the Dask scheduler at "{address}" has no workers') from error
    ours = versions()
    for worker, theirs in client.run(installed).items():
        if theirs != ours:
            needed = f"tsl-sim {ours['tsl_sim']} and numpy {ours['numpy']}"
            raise InputError(f"the Dask worker at {worker} needs {needed}, as here, to give the same results")
