"""Ctrl-C ends the process quietly, whichever library it lands in."""

import _thread
import atexit
import os
import signal
import sys
from collections.abc import Callable
from threading import Timer
from typing import Any

INTERRUPTED = 130
_AGAIN_SECONDS = 0.01


class CtrlC:
    """It takes over the whole process, so only the program's entry point makes one."""

    def __init__(self) -> None:
        self._was_pressed = self._is_over = self._succeeded = False
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a job in the background
            signal.signal(signal.SIGINT, self._press)
        sys.unraisablehook = self._lost
        atexit.register(self._leave)  # the first to be registered is the last to run

    def guard(self, program: Callable[[], None]) -> None:
        try:
            program()
        except BaseException as error:
            self._is_over = True
            self._succeeded = isinstance(error, SystemExit) and not error.code
            # A library that is interrupted, above all while it loads, may raise an error of its own instead.
            if self._succeeded or not self._was_pressed:
                raise
            sys.exit(INTERRUPTED)

    def _press(self, *_: object) -> None:
        self._was_pressed = True
        if not self._is_over:  # after that, only tidying up is left, and it must finish
            raise KeyboardInterrupt

    def _lost(self, unraisable: Any) -> None:
        """Python prints and drops what is raised in a finaliser, so the interrupt is sent again."""
        if isinstance(unraisable.exc_value, KeyboardInterrupt):
            Timer(_AGAIN_SECONDS, _thread.interrupt_main).start()
        elif not self._was_pressed:
            sys.__unraisablehook__(unraisable)

    def _leave(self) -> None:
        """Left to itself, Python may end by the signal and not with the status."""
        if self._was_pressed and not self._succeeded:
            os._exit(INTERRUPTED)
