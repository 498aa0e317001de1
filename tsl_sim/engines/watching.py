"""A look in between turns, for a caller who cannot be interrupted, as in a browser."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_watcher = ContextVar[Callable[[], None] | None]("watcher", default=None)


@contextmanager
def watched(watcher: Callable[[], None]) -> Iterator[None]:
    """It may raise, to give up the run."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def between_turns() -> None:
    if watcher := _watcher.get():
        watcher()
