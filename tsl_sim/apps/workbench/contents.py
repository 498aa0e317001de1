"""What the workbench holds, and reading YAML into it."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.documents import Document, parse_document, to_yaml
from tsl_sim.files.text import read_text
from tsl_sim.scenario.includes import sealed
from tsl_sim.scenario.loading import Source, load
from tsl_sim.scenario.scenario import Scenario

_ONE_FILE = "the workbench reads none by itself; start it with `tsl-sim lab FILE` to have them merged in"


class Contents(BaseModel):
    """Enough to open the workbench as it was. What is None starts from the usual."""

    scene: str | None = None
    feel: str | None = None
    foe: str | None = None
    players: str | None = None
    gm: str | None = None
    draft: str | None = None
    draft_is_edited: bool = False
    notes: tuple[str, ...] = ()  # what reading a roster left out or assumed
    tab: int = 0

    @classmethod
    def kept_in(cls, path: Path) -> Self:
        return cls.model_validate_json(path.read_bytes())


def contents_of(file: Source | None) -> Contents:
    """The user named this file herself, so its includes and rosters are read, once, and merged in."""
    if file is None:
        return Contents()
    scenario = load(file)
    is_whole = len(scenario.paths) == 1 and not isinstance(file, Scenario | Document | dict)
    text = read_text(scenario.paths[0]) if is_whole else to_yaml(scenario.written())
    is_scene = bool(scenario.party or scenario.foes)
    is_homebrew = bool(scenario.file.moves or scenario.file.playbooks) or not is_scene
    return Contents(
        scene=to_yaml(scenario.written()) if is_scene else None,
        draft=text if is_homebrew else None,
        notes=scenario.notes,
        tab=0 if is_scene else 1,
    )


def uploaded(content: bytes, name: str) -> str:
    _check_size(content, name)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(Problem("this is not YAML saved as UTF-8 text", name)) from error


def read(text: str, name: str) -> tuple[Document, Scenario]:
    """Text that was typed or uploaded. It may have come from anyone, so it can name no other file."""
    _check_size(text.encode(errors="replace"), name)
    document = parse_document(text, name)
    with sealed(_ONE_FILE):
        return document, load(document)


def _check_size(content: bytes, name: str) -> None:
    if len(content) > limits.FILE_BYTES:
        raise InputError(Problem(f"the file is over the limit of {limits.FILE_BYTES:,} bytes", name))
