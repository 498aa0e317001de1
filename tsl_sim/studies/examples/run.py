"""The files that ship with the package, to run as they are or to copy and edit."""

import os
from dataclasses import dataclass
from pathlib import Path

from tsl_sim.errors import InputError, unknown
from tsl_sim.files.documents import read_document
from tsl_sim.files.text import read_bytes, read_text
from tsl_sim.files.writing import Output
from tsl_sim.scenario.loading import EXAMPLES, example_called
from tsl_sim.studies.request import Request, Study
from tsl_sim.studies.result import Record, Result


@dataclass(frozen=True, repr=False)
class Examples(Result):
    topic = "examples"

    about: dict[str, str]
    text: str | None = None  # the file itself, when one example was asked for

    def records(self) -> list[Record]:
        return [{"name": name, "about": about} for name, about in self.about.items()]

    def to_dict(self) -> Record:
        return {"examples": self.records(), "text": self.text}


def examples(name: str | None = None, *, output: str | os.PathLike[str] | None = None, force: bool = False) -> Examples:
    """List the examples; or give one's text, and copy it to `output`."""
    if name is None:
        if output is not None:
            raise InputError(f"say which example to copy: {', '.join(EXAMPLES)}")
        return Examples({name: _about(path) for name, path in EXAMPLES.items()})
    if (path := example_called(name)) is None:
        raise InputError(unknown("example", name, EXAMPLES))
    text = read_text(path)
    if output is not None:
        Output(Path(output), "yaml", "tsl-sim examples", force).hand_over(read_bytes(path), [path])
    return Examples({path.stem: _about(path)}, text)


def _about(path: Path) -> str:
    return str(read_document(path).data["about"])


STUDY = Study(Request, lambda request, work: examples(), examples)  # TO CONVERT
