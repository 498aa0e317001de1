"""`campaign`."""

import tsl_sim
from tsl_sim.cli.options import Chart, File, Form, GmStyle, Party, PlayersStyle, Report, Seed, Trials, Workers
from tsl_sim.cli.output import progress_bar, save_chart, save_report, show


def campaign(
    file: File,
    trials: Trials = None,
    seed: Seed = None,
    workers: Workers = 1,
    players_style: PlayersStyle = None,
    gm_style: GmStyle = None,
    party: Party = None,
    chart: Chart = None,
    report: Report = None,
    form: Form = "table",
) -> None:
    """Advances, Conditions and Strings over one or many sessions."""
    with progress_bar("Playing") as progress:
        result = tsl_sim.campaign(
            file,
            trials=trials,
            seed=seed,
            workers=workers,
            players_style=players_style,
            gm_style=gm_style,
            party=party,
            progress=progress,
        )
    show(result, form)
    save_chart(result, chart, result._scenario.paths)
    save_report(result, report)
