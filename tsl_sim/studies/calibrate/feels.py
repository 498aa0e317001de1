"""Named sets of targets, shipped or the user's own."""

from dataclasses import dataclass
from typing import Annotated, Any

from tsl_sim.errors import InputError
from tsl_sim.files.documents import Document, read_document
from tsl_sim.files.text import fold
from tsl_sim.files.typed import quoted
from tsl_sim.language.game import RULEBOOK
from tsl_sim.language.habits import TYPICAL
from tsl_sim.language.values import Described, Id, Keyed, Text, Weight
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.validation import validate
from tsl_sim.studies.calibrate.targets import Records, Target, read_metric, read_target

SHIPPED = RULEBOOK / "feels.yaml"


class Bands(Described):
    targets: Annotated[dict[Id, Text], Keyed]
    """Bands for a party of one."""
    each_extra_pc: Annotated[dict[Id, Weight], Keyed] = {}
    """How far a band moves up for each PC after the first."""


class WrittenFeel(Bands):
    about: Text = ""
    other_styles: Bands | None = None
    """In place of those, for players with other actions than the typical ones."""


class FeelsFile(Described):
    default: Id | None = None
    feels: Annotated[dict[Id, WrittenFeel], Keyed] = {}


class FeelsContents(dict[str, Any]):
    """A file of feels as plain data. It keeps its document, to place a mistake and to guard the file from output."""

    def __init__(self, document: Document) -> None:
        super().__init__(validate(FeelsFile, document).written())
        self.document = document


@dataclass(frozen=True)
class Feel:
    name: str
    about: str
    targets: tuple[Target, ...]
    is_default: bool


def feel_called(name: str | None, own: Document | None, scene: Scenario, records: Records) -> Feel:
    """The feel for this scene's party; with no name, the default. The user's `own` file adds and replaces feels."""
    feels: dict[str, tuple[WrittenFeel, Document]] = {}
    default = ""
    for document in filter(None, (read_document(SHIPPED), own)):
        file = validate(FeelsFile, document)
        feels |= {key: (feel, document) for key, feel in file.feels.items()}
        default = file.default or default
    if (key := default if name is None else fold(name)) not in feels:
        raise InputError(f"unknown feel {quoted(name or key)}; choose from {', '.join(feels)}")
    written, document = feels[key]
    bands = written if _mix_their_moves(scene) else written.other_styles or written
    try:
        return Feel(key, written.about, _scaled(bands, len(scene.in_play), records), name is None)
    except ValueError as error:
        raise InputError(document.problem(("feels", key), f'in the feel "{key}": {error}')) from error


def _mix_their_moves(scene: Scenario) -> bool:
    typical = rulebook.styles(scene.game).players.get(TYPICAL)
    return typical is not None and any(pc.actions == typical.actions for pc in scene.in_play)


def _scaled(written: Bands, pcs: int, records: Records) -> tuple[Target, ...]:
    targets = [read_target(metric, wanted, records) for metric, wanted in written.targets.items()]
    growth = {read_metric(metric, records): each for metric, each in written.each_extra_pc.items()}
    if not targets:
        raise ValueError("give at least one target")
    if idle := growth.keys() - {target.metric for target in targets}:
        raise ValueError(f'"each_extra_pc" moves {min(idle)}, which has no target')
    return tuple(target.moved(growth.get(target.metric, 0) * (pcs - 1)) for target in targets)
