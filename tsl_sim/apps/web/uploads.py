"""Files that she picks. Each is read as the command line would read it, from a folder that lasts only so long."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tsl_sim.apps.web.messages import Text, Upload
from tsl_sim.apps.web.shown import shown
from tsl_sim.apps.web.texts import kind_of, scenario_in
from tsl_sim.errors import InputError, listed
from tsl_sim.files.text import read_text
from tsl_sim.files.writing import write_file
from tsl_sim.present.page import Bullets, Page, Record
from tsl_sim.scenario.english import SUFFIXES
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.rewriting import rewritten
from tsl_sim.scenario.rosters import YAML

_LONGEST_NAME = 60


def opened(upload: Upload) -> Record:
    """One with mistakes opens too, so that she can mend them."""
    with _saved([upload]) as (path,):
        if path.suffix.lower() not in (*YAML, *SUFFIXES):
            raise InputError(
                f"{path.name} is neither a scene nor homebrew, which end in .yaml, .txt or .md. "
                "A party or a log is brought in from a scene's own form"
            )
        return work_in(path.stem, read_text(path), is_english=path.suffix.lower() in SUFFIXES)


def work_in(name: str, text: str, is_english: bool) -> Record:
    file = Text(name=name, text=text, is_english=is_english)
    try:
        scenario = scenario_in(file)
    except InputError:
        keys = set(re.findall(r"(?mi)^(\w+) *:", text.lower()))
        kind = "scene" if keys & {"party", "foes", "campaign"} else "hack" if "game" in keys else "move"
        return file.model_dump() | {"kind": kind, "is_english": is_english and kind == "move"}
    return file.model_dump() | {
        "kind": kind_of(scenario),
        "name": scenario.file.name or name,
        "is_english": scenario.is_english,
    }


def with_party(file: Text, uploads: Sequence[Upload]) -> Record:
    with _saved(uploads) as paths:
        scenario = load(scenario_in(file), party=paths)
    page = Page(
        "", [f"The party is now {listed(pc.name for pc in scenario.party)}."], [Bullets("", scenario.notes[1:])]
    )
    return {"text": rewritten(file.text, None, scenario), "shown": shown(page)}


def with_habits(file: Text, uploads: Sequence[Upload]) -> Record:
    from tsl_sim.studies.learn.run import learn  # the readers of logs are slow to load

    scenario, party = scenario_in(file), Upload.model_construct(name="party.yaml", content=file.text.encode())
    with _saved([party, *uploads]) as (scene, *logs):
        result = learn(*logs, party=scene if scenario.party else None, game=scenario)
    habits = result.habits
    patch = Patch.update(("players",), habits.pop("players", {})) + Patch.update((), habits)
    return {"text": rewritten(file.text, None, patch.apply(scenario)), "shown": shown(result.page())}


@contextmanager
def _saved(uploads: Sequence[Upload]) -> Iterator[list[Path]]:
    with TemporaryDirectory(prefix="tsl-sim-") as folder:
        paths = [Path(folder, str(number), _plain(each.name)) for number, each in enumerate(uploads)]
        for path, upload in zip(paths, uploads, strict=True):
            path.parent.mkdir()
            write_file(path, upload.content)
        try:
            yield paths
        except InputError as error:
            in_the_folder = re.compile(rf"{re.escape(folder)}.\d+.")
            raise InputError(*(in_the_folder.sub("", str(each)) for each in error.problems)) from error


def _plain(name: str) -> str:
    """Safe as a file's name on any system."""
    return re.sub(r"[^\w .,'()-]", "_", name)[-_LONGEST_NAME:].strip(" .") or "file"
