"""Working in the background, so that the controls never wait for an answer."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event, Lock

from tsl_sim.apps.workbench.answers import Answer
from tsl_sim.errors import InputError
from tsl_sim.studies.request import Progress

Job = Callable[[Progress], Iterable[Answer]]  # yields ever better answers

# One thread for every tab, since matplotlib's settings belong to the whole process.
_THREAD = ThreadPoolExecutor(1, "tsl-sim-lab")


class _OvertakenError(Exception):
    """A newer job has been asked for."""


class Worker:
    """Shows the answers of the latest job alone. An older job stops when it next reports progress."""

    def __init__(self, show: Callable[[Answer], None]) -> None:
        self._show = show
        self._overtaken = Event()
        self._showing = Lock()
        self.job: Future[None] | None = None

    def cancel(self) -> None:
        """Once this returns, no earlier job shows anything."""
        with self._showing:
            self._overtaken.set()

    def start(self, job: Job, pause: float = 0) -> None:
        """`pause` gives a hand that is still typing or dragging the time to overtake this job."""
        self.cancel()
        self._overtaken = Event()
        self.job = _THREAD.submit(self._run, job, pause, self._overtaken)

    def _run(self, job: Job, pause: float, overtaken: Event) -> None:
        def progress(done: int, total: int) -> None:
            if overtaken.is_set():
                raise _OvertakenError

        def show(answer: Answer) -> None:
            with self._showing:
                if not overtaken.is_set():
                    self._show(answer)

        try:
            for answer in () if overtaken.wait(pause) else job(progress):
                show(answer)
                progress(0, 0)
        except _OvertakenError:
            pass
        except InputError as error:
            show(Answer(mistakes=error.problems))
        except Exception as error:  # else the page would say for ever that it is working
            logging.getLogger(__name__).exception("The workbench could not answer")
            show(Answer(mistakes=InputError(f"tsl-sim failed, through no fault of yours: {error!r}").problems))
