"""Every study by its name, for the Python functions, the command line and reports alike.

Each loads on first use, so that a quick command never waits for NumPy or pydantic.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tsl_sim.studies.request import Request, Study, Work

if TYPE_CHECKING:
    from tsl_sim.studies.result import Result

STUDIES: dict[str, Callable[[], Study[Any]]] = {}


def answer(request: Request, work: Work) -> "Result":
    return STUDIES[request.study]().run(request, work)


def _listed(load: Callable[[], Study[Any]]) -> None:
    STUDIES[load.__name__.removeprefix("_")] = load


@_listed
def _balance() -> Study[Any]:
    from tsl_sim.studies.balance.run import STUDY

    return STUDY


@_listed
def _calibrate() -> Study[Any]:
    from tsl_sim.studies.calibrate.run import STUDY

    return STUDY


@_listed
def _campaign() -> Study[Any]:
    from tsl_sim.studies.campaign.run import STUDY

    return STUDY


@_listed
def _check() -> Study[Any]:
    from tsl_sim.studies.check.run import STUDY

    return STUDY


@_listed
def _compare() -> Study[Any]:
    from tsl_sim.studies.compare.run import STUDY

    return STUDY


@_listed
def _examples() -> Study[Any]:
    from tsl_sim.studies.examples.run import STUDY

    return STUDY


@_listed
def _hack() -> Study[Any]:
    from tsl_sim.studies.hack.run import STUDY

    return STUDY


@_listed
def _learn() -> Study[Any]:
    from tsl_sim.studies.learn.run import STUDY

    return STUDY


@_listed
def _moves() -> Study[Any]:
    from tsl_sim.studies.moves.run import STUDY

    return STUDY


@_listed
def _odds() -> Study[Any]:
    from tsl_sim.studies.odds.run import STUDY

    return STUDY


@_listed
def _party() -> Study[Any]:
    from tsl_sim.studies.party.run import STUDY

    return STUDY


@_listed
def _prep() -> Study[Any]:
    from tsl_sim.studies.prep.run import STUDY

    return STUDY


@_listed
def _read() -> Study[Any]:
    from tsl_sim.studies.read.run import STUDY

    return STUDY


@_listed
def _replay() -> Study[Any]:
    from tsl_sim.studies.replay.run import STUDY

    return STUDY


@_listed
def _report() -> Study[Any]:
    from tsl_sim.studies.report.run import STUDY

    return STUDY


@_listed
def _rerun() -> Study[Any]:
    from tsl_sim.studies.rerun.run import STUDY

    return STUDY


@_listed
def _schema() -> Study[Any]:
    from tsl_sim.studies.schema.run import STUDY

    return STUDY


@_listed
def _simulate() -> Study[Any]:
    from tsl_sim.studies.simulate.run import STUDY

    return STUDY


@_listed
def _solve() -> Study[Any]:
    from tsl_sim.studies.solve.run import STUDY

    return STUDY


@_listed
def _sweep() -> Study[Any]:
    from tsl_sim.studies.sweep.run import STUDY

    return STUDY
