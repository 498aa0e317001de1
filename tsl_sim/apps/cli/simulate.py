"""`simulate`, `replay` and `examples`: the commands about one scene."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tsl_sim
from tsl_sim.apps.cli.options import (
    Chart,
    Details,
    File,
    Force,
    Form,
    GmStyle,
    MaxStates,
    Party,
    PlayersStyle,
    Report,
    Rows,
    Seed,
    Settings,
    Sheets,
    Trials,
    Workers,
)
from tsl_sim.apps.cli.output import note, show, show_file
from tsl_sim.apps.cli.progress import show_fraction
from tsl_sim.apps.cli.saving import ChartAndReport
from tsl_sim.limits import STATES


def simulate(
    file: File,
    trials: Trials = None,
    precision: Annotated[
        float | None,
        Option(help="Run until every 95% interval is within this much of its mean, such as 0.01."),
    ] = None,
    seed: Seed = None,
    workers: Workers = 1,
    exact: Annotated[bool, Option("--exact", help="Work out every outcome instead of sampling.")] = False,
    max_states: MaxStates = STATES,
    players_style: PlayersStyle = None,
    gm_style: GmStyle = None,
    party: Party = None,
    settings: Settings = None,
    sheets: Sheets = False,
    rows: Rows = None,
    details: Details = False,
    chart: Chart = None,
    report: Report = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """How long a scene or a session lasts, and what it costs."""
    files = ChartAndReport("simulate", chart, report, force, [file, *(party or ())], rows)
    result = tsl_sim.simulate(
        file,
        trials=trials,
        precision=precision,
        seed=seed,
        workers=workers,
        exact=exact,
        max_states=max_states,
        players_style=players_style,
        gm_style=gm_style,
        party=party,
        settings=settings or (),
        sheets=sheets,
        rows=rows,
        force=force,
        progress=show_fraction,
    )
    show(result, form, details)
    if rows:
        note(f"Wrote {rows}")
    files.save(result)


def replay(
    file: File,
    kind: Annotated[str, Option(help="typical, lucky, disastrous or random.")] = "typical",
    seed: Seed = None,
    players_style: PlayersStyle = None,
    gm_style: GmStyle = None,
    party: Party = None,
    settings: Settings = None,
    chart: Chart = None,
    report: Report = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """One scene or one session, told roll by roll."""
    files = ChartAndReport("replay", chart, report, force, [file, *(party or ())])
    result = tsl_sim.replay(
        file, kind=kind, seed=seed, players_style=players_style, gm_style=gm_style, party=party, settings=settings or ()
    )
    show(result, form)
    files.save(result)


def examples(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="The example to print or copy.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Copy it to this file.")] = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """List the shipped examples, or copy one out to edit."""
    result = tsl_sim.examples(name, output=output, force=force)
    if output:
        note(f"Wrote {output}")
    elif result.text and form == "table":
        show_file(result.text)
    else:
        show(result, form)
