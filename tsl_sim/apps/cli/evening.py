"""`prep` and `learn`: the commands for before and after an evening's play."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tsl_sim
from tsl_sim.apps.cli.options import File, Force, Form, GmStyle, Hack, Party, PlayersStyle, Seed, Settings, Trials
from tsl_sim.apps.cli.output import note, show
from tsl_sim.apps.cli.progress import show_fraction


def prep(
    file: File,
    output: Annotated[Path | None, Option("--output", "-o", metavar="OUT.html", help="The sheet to write.")] = None,
    pace: Annotated[
        float | None, Option(metavar="MINUTES", help="For each roll, talk included. Default: the file's, or 5.")
    ] = None,
    players_style: PlayersStyle = None,
    gm_style: GmStyle = None,
    party: Party = None,
    settings: Settings = None,
    trials: Trials = None,
    seed: Seed = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """The sheet that a GM takes to the table."""
    result = tsl_sim.prep(
        file,
        output=output,
        force=force,
        pace=pace,
        players_style=players_style,
        gm_style=gm_style,
        party=party,
        settings=settings or (),
        trials=trials,
        seed=seed,
        progress=show_fraction,
    )
    show(result, form)
    note(f"Wrote {output}" if output else "Add -o prep.html for a sheet to print, or to open on a phone.")


def learn(
    logs: Annotated[
        list[Path], Argument(metavar="LOG...", help="A CSV file, a Roll20 chat archive, or Foundry's messages as JSON.")
    ],
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT.yaml", help="The habits, as a file to include.")
    ] = None,
    party: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="The PCs who played, so that their stats and homebrew are allowed for."),
    ] = None,
    game: Hack = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """Fit habits to the logs of your own table."""
    show(tsl_sim.learn(*logs, output=output, party=party, game=game, force=force), form)
    if output:
        note(f'Wrote {output}; to use it, add "include: {output.name}" to a scenario beside it.')
