import gc
import os
import signal
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from tsl_sim.apps.cli import main
from tsl_sim.scenario import rulebook

pytest_plugins = ["tests.browser", "tests.sessions"]

# A job in the background ignores Ctrl-C, and so would the commands that tests start and then interrupt.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Else the collector keeps going through thousands of tests and every library."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _cache_apart_from_the_users(tmp_path_factory):
    """Workers share it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TSL_SIM_CACHE", str(folder))
        yield


@pytest.fixture
def _one_other_table():
    """A short panel, for tests that need a range but not its ends."""
    styles = rulebook.styles()
    with rulebook.using(styles.model_copy(update={"tables": {"brawlers": styles.tables["brawlers"]}})):
        yield


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs `tsl-sim` with these arguments."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code, *capsys.readouterr())

    return run
