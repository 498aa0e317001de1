"""`hack`."""

import tsl_sim
from tsl_sim.apps.cli.options import Chart, Details, File, Force, Form, GmStyle, Report, Settings, Trials, UsualSeed
from tsl_sim.apps.cli.output import show
from tsl_sim.apps.cli.progress import show_fraction
from tsl_sim.apps.cli.saving import ChartAndReport


def hack(
    file: File,
    settings: Settings = None,
    gm_style: GmStyle = None,
    trials: Trials = None,
    seed: UsualSeed = None,
    details: Details = False,
    chart: Chart = None,
    report: Report = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """What your changes to the game do, beside the book."""
    files = ChartAndReport("hack", chart, report, force, [file])
    result = tsl_sim.hack(
        file, settings=settings or (), gm_style=gm_style, trials=trials, seed=seed, progress=show_fraction
    )
    show(result, form, details)
    files.save(result)
