"""`calibrate`: how many Conditions should my villain have?"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import tsl_sim
from tsl_sim.apps.cli.options import (
    Chart,
    Details,
    Force,
    Form,
    GmStyle,
    Party,
    PlayersStyle,
    Report,
    Seed,
    Settings,
    Trials,
)
from tsl_sim.apps.cli.output import note, show, show_file
from tsl_sim.apps.cli.progress import show_fraction
from tsl_sim.apps.cli.saving import ChartAndReport
from tsl_sim.errors import InputError


def _show_feels(wanted: bool) -> None:
    if wanted:
        from tsl_sim.files.text import read_text
        from tsl_sim.studies.calibrate.feels import SHIPPED

        show_file(read_text(SHIPPED))
        raise Exit


def calibrate(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A YAML file, or the name of a shipped example.")
    ] = None,
    scene: Annotated[
        str | None, Option(metavar="NAME", help="In a session, the scene to tune. Default: the last with a foe.")
    ] = None,
    party_size: Annotated[int | None, Option(help="Instead of a file, a typical new party of this many.")] = None,
    foe: Annotated[
        str | None, Option(metavar="NAME", help="Whose threshold. Default: the foe with the highest.")
    ] = None,
    tune: Annotated[
        str | None, Option(metavar="TRACK", help="Tune this countdown or goal instead, or xp_per_advance.")
    ] = None,
    target: Annotated[
        list[str] | None,
        Option(metavar="METRIC=VALUE", help='Such as turns=8, turns=6-9 or "any_pc_out<=10%". Give as many as needed.'),
    ] = None,
    feel: Annotated[
        str | None, Option(metavar="NAME", help="A named set of targets: skirmish, duel (the default) or climax.")
    ] = None,
    feels: Annotated[Path | None, Option(metavar="FILE", help="A file of your own feels.")] = None,
    show_feels: Annotated[
        bool, Option("--show-feels", help="Print the shipped feels, to copy and edit.", callback=_show_feels)
    ] = False,
    levers: Annotated[bool, Option(help="Search other changes when no threshold will do.")] = True,
    styles: Annotated[bool, Option(help="Check the advice in each shipped style of play.")] = True,
    tables: Annotated[bool, Option(help="Give the range across other kinds of table.")] = True,
    players_style: PlayersStyle = None,
    gm_style: GmStyle = None,
    party: Party = None,
    settings: Settings = None,
    trials: Trials = None,
    seed: Seed = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the advised scene to this YAML file.")
    ] = None,
    chart: Chart = None,
    report: Report = None,
    details: Details = False,
    force: Force = False,
    form: Form = "table",
) -> None:
    """How many Conditions a villain should have."""
    named = [Path(each) for each in (file, feels, *(party or ())) if each]
    files = ChartAndReport("calibrate", chart, report, force, named, output)
    if output:
        _check_output(output, force, file, named)
    result = tsl_sim.calibrate(
        file,
        scene=scene,
        party_size=party_size,
        foe=foe,
        tune=tune,
        targets=target or (),
        feel=feel,
        feels=feels,
        levers=levers,
        styles=styles,
        tables=tables,
        players_style=players_style,
        gm_style=gm_style,
        party=party,
        settings=settings or (),
        trials=trials,
        seed=seed,
        progress=show_fraction,
    )
    show(result, form, details)
    if output:
        result.save(output, force=force)
        note(f"Wrote {output}")
    files.save(result)


def _check_output(output: Path, force: bool, file: str | None, named: list[Path]) -> None:
    from tsl_sim.scenario.loading import load
    from tsl_sim.studies.calibrate.output import scene_output

    inputs = list(named)
    if file and os.path.isfile(file):  # a pipe can be read only once
        with suppress(InputError):  # the run itself reports the file's mistakes
            inputs += load(file).paths
    scene_output(output, force).check(inputs)
