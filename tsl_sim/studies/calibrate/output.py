"""The advised scene as a file of her own."""

import os
from pathlib import Path

from tsl_sim.errors import InputError
from tsl_sim.files.documents import to_yaml
from tsl_sim.files.writing import Output
from tsl_sim.scenario.loading import EXAMPLES
from tsl_sim.scenario.rewriting import moved, rewritten
from tsl_sim.scenario.scenario import Scenario


def scene_output(path: str | os.PathLike[str], force: bool) -> Output:
    return Output(Path(path), "yaml", "tsl-sim calibrate", force)


def scene_text(advised: Scenario, destination: Path) -> str:
    """Her own text with the advice in it, where she has one."""
    source = advised.source
    if advised.text is None or source is None or source in EXAMPLES.values():
        return to_yaml(advised.written())
    try:
        return moved(rewritten(advised.text, source, advised), source, destination)
    except InputError:  # her text cannot say it alone, as when the advice drops a habit that an include gives
        return to_yaml(advised.written())
