"""One line of progress for a study that cannot know how many passes it will make."""

from tsl_sim.studies.request import Work

_WHOLE = 1_000_000


class Stages:
    """Hands out what is left of some work a share at a time, so that its progress only moves forward."""

    def __init__(self, work: Work) -> None:
        self._work, self._given = work, 0

    def next(self, share: float) -> Work:
        """For a pass that is about this share of all that remains."""
        start, length = self._given, int((_WHOLE - self._given) * share)
        self._given += length

        def report(done: int, total: int) -> None:
            self._work.report(start + length * done // total, _WHOLE)

        return self._work._replace(progress=report)
