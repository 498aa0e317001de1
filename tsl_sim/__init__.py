"""A probability lab for Thirsty Sword Lesbians. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

from tsl_sim.errors import InputError
from tsl_sim.version import __version__

if TYPE_CHECKING:
    from tsl_sim.studies.balance.study import balance as balance
    from tsl_sim.studies.calibrate import calibrate as calibrate
    from tsl_sim.studies.campaign import campaign as campaign
    from tsl_sim.studies.check import check as check
    from tsl_sim.studies.compare import compare as compare
    from tsl_sim.studies.examples import examples as examples
    from tsl_sim.studies.moves import moves as moves
    from tsl_sim.studies.odds import odds as odds
    from tsl_sim.studies.party import party as party
    from tsl_sim.studies.replay import replay as replay
    from tsl_sim.studies.reporting.rerun import rerun as rerun
    from tsl_sim.studies.reporting.study import report as report
    from tsl_sim.studies.schema import schema as schema
    from tsl_sim.studies.simulate import simulate as simulate
    from tsl_sim.studies.solve import solve as solve
    from tsl_sim.studies.sweep.study import sweep as sweep
    from tsl_sim.workbench.opening import lab as lab

# Each function loads on first use, so that a quick command never waits for NumPy or pandas.
_HOMES = {
    "balance": "studies.balance.study",
    "calibrate": "studies.calibrate",
    "campaign": "studies.campaign",
    "check": "studies.check",
    "compare": "studies.compare",
    "examples": "studies.examples",
    "lab": "workbench.opening",
    "moves": "studies.moves",
    "odds": "studies.odds",
    "party": "studies.party",
    "replay": "studies.replay",
    "report": "studies.reporting.study",
    "rerun": "studies.reporting.rerun",
    "schema": "studies.schema",
    "simulate": "studies.simulate",
    "solve": "studies.solve",
    "sweep": "studies.sweep.study",
}

__all__ = ["InputError", "__version__"]
__all__ += _HOMES


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
