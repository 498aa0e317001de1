"""The `tsl-sim` command. Each subcommand is a thin call of the public function of the same name."""

import io
import sys
from typing import Annotated

import typer

from tsl_sim.cli import balance, calibrate, campaign, designing, lab, odds, party, report, simulate, solve, sweep
from tsl_sim.cli.output import note
from tsl_sim.errors import InputError
from tsl_sim.version import __version__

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
app.command()(simulate.replay)
app.command()(solve.solve)
app.command()(balance.balance)
app.command()(balance.compare)
app.command(context_settings=odds.SETTINGS)(odds.odds)
app.command()(campaign.campaign)
app.command()(party.party)
app.command()(sweep.sweep)
app.command()(report.report)
app.command()(lab.lab)
app.command()(simulate.examples)
app.command()(designing.moves)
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


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(arguments, prog_name="tsl-sim")
    except InputError as error:
        note(str(error))
        sys.exit(BAD_INPUT)
