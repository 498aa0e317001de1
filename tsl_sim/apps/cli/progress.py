"""The line that moves on a terminal while any command works: a spinner, with a bar once a study reports a fraction.

It is drawn with nothing but spaces and carriage returns, so it works on any terminal, waits for no library to load,
and leaves nothing to restore if the command is killed.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from itertools import cycle
from threading import Event, RLock, Thread
from typing import Any, NamedTuple, TextIO, cast

QUIET_SECONDS = 1.0  # since the start, or since anything was printed
FRAME_SECONDS = 0.125
_BAR = 20
_USUAL_WIDTH = 80


class _Report(NamedTuple):
    done: int
    total: int
    at: float


class _Line:
    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self._lock = RLock()
        self._spinner = cycle("|/-\\")
        self._drawn = 0  # columns
        self._pauses = 0
        self.restart()

    def restart(self) -> None:
        self._began = self._last_printed = time.monotonic()
        self._reports: tuple[_Report, _Report] | None = None  # the first and the latest of this stretch of work

    def report(self, done: int, total: int) -> None:
        latest = _Report(done, total, time.monotonic())
        if done >= total:
            self._reports = None  # whatever follows is of unknown length
        elif self._reports and self._reports[1].done <= done:
            self._reports = self._reports[0], latest
        else:
            self._reports = latest, latest

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Erased, and not drawn again until a quiet while after."""
        with self._lock:
            self._pauses += 1
            self._overwrite("")
        try:
            yield
        finally:
            with self._lock:
                self._last_printed = time.monotonic()
                self._pauses -= 1

    def keep_moving(self, until: Event) -> None:
        while not until.wait(FRAME_SECONDS):
            with self._lock:
                if not (self._pauses or until.is_set()) and time.monotonic() - self._last_printed > QUIET_SECONDS:
                    self._overwrite(self._text())

    def erase(self) -> None:
        with self._lock:
            self._overwrite("")

    def _text(self) -> str:
        text = f"{next(self._spinner)} Working {_clock(time.monotonic() - self._began)}"
        reports = self._reports
        if reports is None:
            return text
        first, latest = reports
        share = latest.done / latest.total
        text += f" [{'#' * int(share * _BAR):{_BAR}}] {int(share * 100)}%"
        if latest.done > first.done:
            seconds_each = (latest.at - first.at) / (latest.done - first.done)
            text += f", about {_clock(seconds_each * (latest.total - latest.done))} left"
        return text

    def _overwrite(self, text: str) -> None:
        if not (text or self._drawn):
            return
        with suppress(OSError):  # a terminal that has gone must not stop the work
            # A line that wrapped could not be erased.
            room = (os.get_terminal_size(self._terminal.fileno()).columns or _USUAL_WIDTH) - 1
            # The cursor waits at the start, so that what a terminal echoes, such as ^C, is erased too.
            self._terminal.write(f"\r{text.ljust(self._drawn)[:room]}\r")
            self._terminal.flush()
            self._drawn = len(text)


class _ClearOfTheLine:
    """A stream that erases the line before it writes, so that no command has to."""

    def __init__(self, stream: TextIO, line: _Line) -> None:
        self._stream, self._line = stream, line

    def write(self, text: str) -> int:
        with self._line.paused():
            written = self._stream.write(text)
            self._stream.flush()
            return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


_line: _Line | None = None


@contextmanager
def progress_shown() -> Iterator[None]:
    """Round a whole command. It does nothing unless standard error is a terminal."""
    global _line
    if not sys.stderr.isatty():
        yield
        return
    _line, finished = _Line(sys.stderr), Event()
    stdout, stderr = (cast(TextIO, _ClearOfTheLine(stream, _line)) for stream in (sys.stdout, sys.stderr))
    try:
        Thread(target=_line.keep_moving, args=[finished], daemon=True).start()
        with redirect_stdout(stdout), redirect_stderr(stderr):
            yield
    finally:
        finished.set()
        _line.erase()
        _line = None


def show_fraction(done: int, total: int) -> None:
    """The `progress` to give a study."""
    if _line:
        _line.report(done, total)


@contextmanager
def waiting() -> Iterator[None]:
    """For a command that waits on its user, which is not work."""
    line = _line
    if line is None:
        yield
        return
    with line.paused():
        yield
        line.restart()


def _clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
