"""Running jobs on several cores."""

import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

T = TypeVar("T")

_WATCH_SECONDS = 0.5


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
        pool = Parallel(
            workers,
            backend="loky",  # whichever the caller has set for her own jobs
            return_as="generator" if in_order else "generator_unordered",
            batch_size=1,
            initializer=_end_with,
            initargs=(os.getpid(),),
        )
        try:
            with _deaf_to_ctrl_c():
                results = pool(delayed(function)(*job) for job in jobs)
            yield from results
        except BrokenExecutor as error:
            advice = "a worker was killed, perhaps for lack of memory; run this again with fewer --workers"
            raise ChildProcessError(advice) from error


def _end_with(parent: int) -> None:
    """A parent that is killed outright cannot stop its workers."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    if os.name == "posix":  # elsewhere an orphan is not told
        threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers started in here inherit this. The parent stops them, so none prints a traceback of its own."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield
