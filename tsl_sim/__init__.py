"""A probability lab for Thirsty Sword Lesbians. The names in `__all__` are the whole public interface."""

# Nothing loads here, not even `typing`, since the command cannot catch Ctrl-C until this file has run.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from tsl_sim.errors import InputError as InputError
    from tsl_sim.studies.balance.run import balance as balance
    from tsl_sim.studies.calibrate.run import calibrate as calibrate
    from tsl_sim.studies.campaign.run import campaign as campaign
    from tsl_sim.studies.check.run import check as check
    from tsl_sim.studies.compare.run import compare as compare
    from tsl_sim.studies.examples.run import examples as examples
    from tsl_sim.studies.hack.run import hack as hack
    from tsl_sim.studies.learn.run import learn as learn
    from tsl_sim.studies.moves.run import moves as moves
    from tsl_sim.studies.odds.run import odds as odds
    from tsl_sim.studies.party.run import party as party
    from tsl_sim.studies.prep.run import prep as prep
    from tsl_sim.studies.read.run import read as read
    from tsl_sim.studies.replay.run import replay as replay
    from tsl_sim.studies.report.run import report as report
    from tsl_sim.studies.rerun.run import rerun as rerun
    from tsl_sim.studies.schema.run import schema as schema
    from tsl_sim.studies.simulate.run import simulate as simulate
    from tsl_sim.studies.solve.run import solve as solve
    from tsl_sim.studies.sweep.run import sweep as sweep
    from tsl_sim.version import __version__ as __version__


__all__ = ["InputError", "__version__"]
__all__ += ["balance", "calibrate", "campaign", "check", "compare", "examples", "moves", "odds", "party", "replay"]
__all__ += ["hack", "learn", "prep", "read", "report", "rerun", "schema", "simulate", "solve", "sweep"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "InputError":
        from tsl_sim.errors import InputError

        return InputError
    if name == "__version__":
        from tsl_sim.version import __version__

        return __version__
    from tsl_sim.studies.arguments import forgiving
    from tsl_sim.studies.registry import STUDIES

    return forgiving(STUDIES[name]().function)


def __dir__() -> list[str]:
    return __all__
