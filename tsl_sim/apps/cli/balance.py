"""`balance` and `compare`: the commands for a designer."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tsl_sim
from tsl_sim.apps.cli.options import Chart, Details, Force, Form, GmStyle, Report, Seed, Settings, Trials, UsualSeed
from tsl_sim.apps.cli.output import note, show
from tsl_sim.apps.cli.progress import show_fraction, waiting
from tsl_sim.apps.cli.saving import ChartAndReport
from tsl_sim.errors import InputError

POLL_SECONDS = 0.3

Quick = Annotated[
    bool, Option("--quick", help="Give the same verdicts sooner: no edits, pairs, other tables or scene of your own.")
]


def balance(
    file: Annotated[
        str | None,
        Argument(metavar="[FILE]", help="A YAML file, an example, or an official move or playbook. Default: them all."),
    ] = None,
    move: Annotated[list[str] | None, Option(help="Judge only this move, from the file or an official one.")] = None,
    displaces: Annotated[
        str | None, Option(help="For a hazard: the basic move that everyone would otherwise roll.")
    ] = None,
    gm_style: GmStyle = None,
    settings: Settings = None,
    quick: Quick = False,
    edits: Annotated[bool, Option("--edits", help="With --quick, look for edits all the same.")] = False,
    trials: Trials = None,
    seed: UsualSeed = None,
    watch: Annotated[bool, Option("--watch", help="Run again each time that the file is saved.")] = False,
    chart: Chart = None,
    report: Report = None,
    force: Force = False,
    details: Details = False,
    form: Form = "table",
) -> None:
    """Whether a move or playbook is fair, and how to mend it."""
    files = ChartAndReport("balance", chart, report, force, [file])

    def run() -> Iterable[Path]:
        result = tsl_sim.balance(
            file,
            moves=move or (),
            displaces=displaces,
            gm_style=gm_style,
            settings=settings or (),
            quick=quick,
            edits=edits,
            trials=trials,
            seed=seed,
            progress=show_fraction,
        )
        show(result, form, details)
        files.save(result)
        return result.request.paths

    if not watch:
        run()
    elif file and Path(file).exists():
        _watch(Path(file), run)
    else:
        raise InputError("--watch needs a file of your own; `tsl-sim examples draft-move -o mine.yaml` makes one")


def compare(
    versions: Annotated[
        list[str],
        Argument(
            metavar="A B...",
            help="Scenes, campaigns, playbooks, files of moves, official moves, or a file and then ids in it.",
        ),
    ],
    gm_style: GmStyle = None,
    settings: Settings = None,
    quick: Quick = False,
    trials: Trials = None,
    seed: Seed = None,
    chart: Chart = None,
    report: Report = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """Moves, playbooks, scenes or campaigns, side by side."""
    files = ChartAndReport("compare", chart, report, force, versions)
    result = tsl_sim.compare(
        *versions,
        gm_style=gm_style,
        settings=settings or (),
        quick=quick,
        trials=trials,
        seed=seed,
        progress=show_fraction,
    )
    show(result, form)
    files.save(result)


def _watch(file: Path, run: Callable[[], Iterable[Path]]) -> None:
    paths = {file}
    while True:
        seen = {path: _saved_at(path) for path in paths}  # taken first, so that a save during the run counts
        try:
            paths |= set(run())
        except InputError as error:
            note(str(error))
        seen = {path: _saved_at(path) for path in paths} | seen
        try:
            note(f"Watching {file}; press Ctrl+C to stop.")
            _wait_for_a_save(seen)
        except KeyboardInterrupt:
            return  # no work was cut short


def _wait_for_a_save(seen: dict[Path, tuple[int, int] | None]) -> None:
    with waiting():
        while all(_saved_at(path) == stamp for path, stamp in seen.items()):
            time.sleep(POLL_SECONDS)
        time.sleep(POLL_SECONDS)  # an editor may save in several steps


def _saved_at(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return None
