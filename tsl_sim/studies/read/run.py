"""Reading a move, a page of moves or a playbook from English."""

import os
from pathlib import Path

from tsl_sim.errors import InputError
from tsl_sim.files.text import read_text
from tsl_sim.files.writing import Name, Output
from tsl_sim.scenario.english import english, reading_of
from tsl_sim.scenario.loading import Source, load
from tsl_sim.studies.read.request import ReadRequest
from tsl_sim.studies.read.result import Read
from tsl_sim.studies.request import Study, Work


def read(
    file: Name | None = None,
    *,
    text: str | None = None,
    name: str | None = None,
    game: Source | None = None,
    output: Name | None = None,
    force: bool = False,
) -> Read:
    """Turn English into the move language: the words in `file`, or `text` itself.

    A move with no title is called `name`, or else after its file. `game` is the file of the hack whose words it uses.
    `output` saves the YAML.
    """
    if text is None and isinstance(file, str) and " " in file and not os.path.lexists(file) and not _is_a_name(file):
        file, text = None, file
    if (file is None) == (text is None):
        raise InputError('give a file of English, or the words themselves as "text", but not both')
    words = text if text is not None else read_text(Path(file or ""))
    name = name or (None if file is None else Path(file).stem)
    request = ReadRequest(text=words, name=name, game=None if game is None else load(game))
    result = run(request, Work())
    if output is not None:
        if Path(output).suffix.lower() not in (".yaml", ".yml"):
            raise InputError(f"{output}: the name to save under must end in .yaml")
        Output(Path(output), "yaml", "tsl-sim read", force).write(result.yaml, [*filter(None, [file]), *request.paths])
    return result


def _is_a_name(words: str) -> bool:
    return "\n" not in words and Path(words).suffix[1:].isalpha()


def run(request: ReadRequest, work: Work) -> Read:
    document = english(request.text, request.name)
    return Read(
        request=request, reading=reading_of(document, request.game), scenario=load(document, under=request.game)
    )


STUDY = Study(ReadRequest, run, read)
