"""`party`: the PCs in a table's own files."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import tsl_sim
from tsl_sim.apps.cli.options import Force, Form, Hack
from tsl_sim.apps.cli.output import note, show


def party(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="CSV or xlsx, or a Foundry or Roll20 export.")],
    game: Hack = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Also write the party to this YAML file.")] = None,
    force: Force = False,
    form: Form = "table",
) -> None:
    """Read PCs from a spreadsheet, Foundry VTT or Roll20."""
    result = tsl_sim.party(*files, game=game, output=output, force=force)
    show(result, form)
    if form == "csv":  # which has no room for them
        for sentence in result.notes:
            note(sentence)
    if output:
        note(f"Wrote {output}")
