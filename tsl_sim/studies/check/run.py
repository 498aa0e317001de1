"""Checking a file: its mistakes, and what in it is legal but probably not meant."""

from contextlib import suppress
from dataclasses import asdict, dataclass

from tsl_sim.errors import InputError
from tsl_sim.files.documents import Document, read_document
from tsl_sim.scenario.loading import Source, load, open_document
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.check.findings import Evidence, Finding
from tsl_sim.studies.check.moves import in_moves
from tsl_sim.studies.check.playbooks import in_playbooks
from tsl_sim.studies.check.scene import in_play, in_scenes, scenes_of
from tsl_sim.studies.moves.run import said
from tsl_sim.studies.request import Request, Study
from tsl_sim.studies.result import Record, Result

_NEVER = ("never_fires", "not_held", "unreachable_ending")


@dataclass(frozen=True)
class Caution:
    """One warning."""

    kind: str
    message: str
    evidence: Evidence
    file: str | None
    line: int | None


@dataclass(frozen=True, repr=False)
class Check(Result):
    topic = "check"

    name: str
    warnings: tuple[Caution, ...]
    _scenario: Scenario
    _playable: bool

    def records(self) -> list[Record]:
        return [asdict(warning) for warning in self.warnings]

    def to_dict(self) -> Record:
        moves = [said(name, self._scenario) for name in self._scenario.file.moves]
        return {"name": self.name, "warnings": self.records(), "moves": moves}


def check(file: Source) -> Check:
    """Warnings about a file that loads. One that does not raises `InputError`, whose `problems` are its mistakes."""
    main = None if isinstance(file, Scenario) else open_document(file)
    scenario = load(main or file)
    scenes = scenes_of(scenario)
    findings = [*in_moves(scenario), *in_playbooks(scenario), *in_scenes(scenario, scenes)]
    findings += in_play(scenario, scenes, {finding.place[:2] for finding in findings if finding.kind in _NEVER})
    documents = _documents(scenario, main)
    warnings = [_placed(finding, documents) for finding in findings if not _is_spare(finding, documents)]
    warnings.sort(key=lambda warning: (warning.file or "", warning.line or 0))
    return Check(scenario.name, tuple(warnings), scenario, bool(scenes))


def _documents(scenario: Scenario, main: Document | None) -> list[Document]:
    """The file and its includes, the one that wins first."""
    documents = [main] if main else []
    for path in reversed(scenario.paths):
        if not main or path != main.path:
            with suppress(InputError):  # a roster need not be YAML
                documents.append(read_document(path))
    return documents or [Document(None)]


def _home(finding: Finding, documents: list[Document]) -> Document:
    return next((each for each in documents if finding.place[:2] in each.lines), documents[0])


def _is_spare(finding: Finding, documents: list[Document]) -> bool:
    """House rules serve many scenes, so no one scene has to use all their moves."""
    return finding.kind == "not_held" and _home(finding, documents) is not documents[0]


def _placed(finding: Finding, documents: list[Document]) -> Caution:
    problem = _home(finding, documents).problem(finding.place, finding.message)
    return Caution(finding.kind, finding.message, finding.evidence, problem.file, problem.line)


STUDY = Study(Request, lambda request, work: check(), check)  # type: ignore  # TO CONVERT
