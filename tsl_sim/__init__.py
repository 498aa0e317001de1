"""A probability lab for Thirsty Sword Lesbians. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from tsl_sim.errors import InputError
from tsl_sim.version import __version__

if TYPE_CHECKING:
    from tsl_sim.apps.workbench.opening import lab as lab
    from tsl_sim.studies.balance.run import balance as balance
    from tsl_sim.studies.calibrate.run import calibrate as calibrate
    from tsl_sim.studies.campaign.run import campaign as campaign
    from tsl_sim.studies.check.run import check as check
    from tsl_sim.studies.compare.run import compare as compare
    from tsl_sim.studies.examples.run import examples as examples
    from tsl_sim.studies.moves.run import moves as moves
    from tsl_sim.studies.odds.run import odds as odds
    from tsl_sim.studies.party.run import party as party
    from tsl_sim.studies.replay.run import replay as replay
    from tsl_sim.studies.report.run import report as report
    from tsl_sim.studies.rerun.run import rerun as rerun
    from tsl_sim.studies.schema.run import schema as schema
    from tsl_sim.studies.simulate.run import simulate as simulate
    from tsl_sim.studies.solve.run import solve as solve
    from tsl_sim.studies.sweep.run import sweep as sweep

# Each function loads on first use, so that a quick command never waits for NumPy or pandas.
_HOMES = {
    "balance": "studies.balance.run",
    "calibrate": "studies.calibrate.run",
    "campaign": "studies.campaign.run",
    "check": "studies.check.run",
    "compare": "studies.compare.run",
    "examples": "studies.examples.run",
    "lab": "apps.workbench.opening",
    "moves": "studies.moves.run",
    "odds": "studies.odds.run",
    "party": "studies.party.run",
    "replay": "studies.replay.run",
    "report": "studies.report.run",
    "rerun": "studies.rerun.run",
    "schema": "studies.schema.run",
    "simulate": "studies.simulate.run",
    "solve": "studies.solve.run",
    "sweep": "studies.sweep.run",
}

__all__ = ["InputError", "__version__"]
__all__ += _HOMES


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
