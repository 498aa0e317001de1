"""The `tsl-sim` command. Each subcommand is a thin call of the public function of the same name."""

import io
import os
import sys
from contextlib import suppress
from typing import Annotated, Protocol, TextIO, runtime_checkable

import typer

from tsl_sim.apps.cli import (
    balance,
    calibrate,
    campaign,
    designing,
    evening,
    hack,
    lab,
    odds,
    party,
    report,
    simulate,
    solve,
    sweep,
)
from tsl_sim.apps.cli.output import drop_unwritten, note, prepare_streams
from tsl_sim.apps.cli.progress import progress_shown
from tsl_sim.apps.interrupts import INTERRUPTED
from tsl_sim.errors import InputError
from tsl_sim.version import __version__

FAILED = 1
BAD_INPUT = 2

app = typer.Typer(
    help="A probability lab for Thirsty Sword Lesbians. Start with: tsl-sim simulate boss-fight",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(simulate.simulate)
app.command()(calibrate.calibrate)
app.command()(evening.prep)
app.command()(simulate.replay)
app.command()(solve.solve)
app.command()(balance.balance)
app.command()(balance.compare)
app.command()(hack.hack)
app.command(context_settings=odds.SETTINGS)(odds.odds)
app.command()(campaign.campaign)
app.command()(party.party)
app.command()(evening.learn)
app.command()(sweep.sweep)
app.command()(report.report)
app.command()(lab.lab)
app.command()(simulate.examples)
app.command()(designing.moves)
app.command()(designing.read)
app.command()(designing.check)
app.command()(designing.schema)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tsl-sim {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass


@runtime_checkable
class _UsageError(Protocol):
    """Click's errors, by their shape: some releases of Typer keep their own copy of Click."""

    exit_code: int

    def show(self, file: TextIO) -> None: ...


def main(arguments: list[str] | None = None) -> None:
    # Nothing here gains from BLAS threads, and each one reserves memory that a cap may not allow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # After Ctrl-C, the process that tidies up behind joblib's workers may complain that it is already tidy.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    os.environ.pop("MPLBACKEND", None)  # a notebook sets it for its shell, and charts are drawn without one
    if not os.environ.get("COLUMNS", "").lstrip("0").isdecimal():
        os.environ.pop("COLUMNS", None)
    prepare_streams()
    try:
        with progress_shown():
            status = _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except MemoryError:
        status = _fail("ran out of memory; try a smaller scene, fewer --workers, or a lower --max-states")
    except BrokenPipeError:
        status = FAILED
    except OSError as error:
        status = _fail(f"{error.filename or 'cannot finish'}: {error.strerror or error}")
    drop_unwritten()
    sys.exit(status)


def _run(arguments: list[str] | None) -> int:
    try:
        return app(arguments, prog_name="tsl-sim", standalone_mode=False) or 0
    except InputError as error:
        note(str(error))
        return BAD_INPUT
    except Exception as error:
        if not isinstance(error, _UsageError):
            raise
        error.show(usage := io.StringIO())  # it quotes what was typed, so it must not go straight to the terminal
        note(usage.getvalue().rstrip())
        return error.exit_code


def _fail(message: str) -> int:
    with suppress(OSError):
        note(message)
    return FAILED
