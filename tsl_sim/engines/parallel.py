"""Running jobs on several cores."""

import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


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
