"""Replying under Pyodide, where the worker hears nothing unless Python gives way."""

from collections.abc import Awaitable, Callable

from pyodide.ffi import can_run_sync, run_sync

from tsl_sim.apps.web.replies import OvertakenError, reply_to


def reply(message: str, tell: Callable[[float], None], is_overtaken: Callable[[], Awaitable[bool]]) -> str | None:
    def give_way(share: float) -> None:
        tell(share)
        if can_run_sync() and run_sync(is_overtaken()):
            raise OvertakenError

    try:
        return reply_to(message, give_way)
    except OvertakenError:
        return None
