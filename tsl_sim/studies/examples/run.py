"""Listing the examples, or copying one out."""

import os
from pathlib import Path

from tsl_sim.errors import InputError
from tsl_sim.files.documents import read_document
from tsl_sim.files.text import read_bytes, read_text
from tsl_sim.files.writing import Output
from tsl_sim.scenario.loading import EXAMPLES, example_called
from tsl_sim.studies.examples.request import ExamplesRequest
from tsl_sim.studies.examples.result import Examples
from tsl_sim.studies.request import Study, Work


def examples(name: str | None = None, *, output: str | os.PathLike[str] | None = None, force: bool = False) -> Examples:
    """List the examples; or give one's text, and copy it to `output`."""
    request = ExamplesRequest(name=name)
    if output is not None:
        path = _asked_for(request)
        if path is None:
            raise InputError(f"say which example to copy: {', '.join(EXAMPLES)}")
        Output(Path(output), "yaml", "tsl-sim examples", force).hand_over(read_bytes(path), [path])
    return run(request, Work())


def run(request: ExamplesRequest, work: Work) -> Examples:
    path = _asked_for(request)
    if path is None:
        return Examples(request=request, about={name: _about(each) for name, each in EXAMPLES.items()})
    return Examples(request=request, about={path.stem: _about(path)}, text=read_text(path))


def _asked_for(request: ExamplesRequest) -> Path | None:
    return None if request.name is None else example_called(request.name)


def _about(path: Path) -> str:
    return str(read_document(path).data["about"])


STUDY = Study(ExamplesRequest, run, examples)
