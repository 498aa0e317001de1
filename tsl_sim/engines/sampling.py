"""Monte Carlo. Trials come in fixed chunks, each with its own random stream, so workers never change a result."""

import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import numpy as np

from tsl_sim.engines.blocks import Block, fresh, play_out
from tsl_sim.engines.drawing import Drawing
from tsl_sim.figures.totals import Totals
from tsl_sim.language import state
from tsl_sim.language.log import Tally
from tsl_sim.policies.habits import Habits
from tsl_sim.rules.cast import Cast
from tsl_sim.rules.metrics import close_scene, is_measured
from tsl_sim.rules.table import Table
from tsl_sim.scenario.scenario import Scenario

T = TypeVar("T")

_CHUNK = 2**21
_CHUNK_BYTES = 2**27
_DETAILED = 2**17  # moves, options and each PC's lot are tallied in the first chunk only; it doubles the cost


def chunk_sizes(scenario: Scenario, trials: int) -> Iterator[int]:
    pcs, foes = len(scenario.party), len(scenario.foes)
    columns = 16 * pcs + 2 * pcs * foes + 4 * foes
    size = max(2**12, min(_CHUNK, _CHUNK_BYTES // columns))
    next_size = min(size, _DETAILED)
    while trials > 0:
        yield min(next_size, trials)
        trials, next_size = trials - next_size, min(size, 2 * next_size)


def sample(scenario: Scenario, trials: int, seed: int, workers: int = 1, details: bool = True) -> Iterator[Totals]:
    """The running totals after each chunk. Stop early and the answer still depends on the seed alone."""
    totals = Totals()
    sizes = enumerate(chunk_sizes(scenario, trials))
    jobs = ((scenario, size, seed, stream, details and stream == 0) for stream, size in sizes)
    for chunk in in_parallel(sample_chunk, jobs, workers if trials > _CHUNK else 1):
        totals.add(chunk)
        yield totals


def in_parallel(
    function: Callable[..., T], jobs: Iterable[tuple[Any, ...]], workers: int, in_order: bool = True
) -> Generator[T, None, None]:
    """Results in the order of the jobs, or else as they finish."""
    if workers == 1:
        yield from (function(*job) for job in jobs)
        return
    import warnings

    from joblib import Parallel, delayed

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*tasks .*(cancelled|not used)")  # stopping early is on purpose
        pool = Parallel(workers, return_as="generator" if in_order else "generator_unordered", batch_size=1)
        with _deaf_to_ctrl_c():
            results = pool(delayed(function)(*job) for job in jobs)
        yield from results


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers started in here inherit this. The parent stops them, so none prints a traceback of its own."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def sample_chunk(scenario: Scenario, trials: int, seed: int, stream: int, details: bool) -> Totals:
    return sample_with(Drawing(seed, stream, details), scenario, trials)


def sample_with(engine: Drawing, scenario: Scenario, trials: int) -> Totals:
    cast, policy, totals = Cast(scenario), Habits(scenario), Totals()
    for block in play_out(cast, engine, policy, fresh(trials), lambda key: is_measured(key, cast)):
        table, engine.rows = Table(cast, engine, policy, block.state), block.rows
        totals.count(close_scene(table), block.rows)
        if engine.listening:
            _add_tallies(totals, block)
    return totals


def _add_tallies(totals: Totals, block: Block) -> None:
    totals.tallied_scenes += block.rows
    for key, column in block.state.items():
        if key.field is state.TALLY and isinstance(key.detail, Tally):
            values = column.array(block.rows).astype(np.float64)
            totals.sums.update({key.detail: values.sum()})
            totals.squares.update({key.detail: np.square(values).sum()})
