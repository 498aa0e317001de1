"""Gathering the warnings about a file, and finding the line of each."""

from collections.abc import Sequence
from contextlib import suppress

from tsl_sim.errors import InputError
from tsl_sim.files.documents import Document, Place
from tsl_sim.scenario.english import with_english_read
from tsl_sim.scenario.loading import Source, open_document
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.schedule import scenes_of, skipped_moves
from tsl_sim.scenario.settings.given import Given, load_with
from tsl_sim.studies.check.game_warnings import in_the_game
from tsl_sim.studies.check.move_warnings import in_moves
from tsl_sim.studies.check.playbook_norms import in_playbooks
from tsl_sim.studies.check.request import CheckedFile, CheckRequest
from tsl_sim.studies.check.result import Caution, Check
from tsl_sim.studies.check.scene_warnings import in_scenes
from tsl_sim.studies.check.trial_run import in_play
from tsl_sim.studies.findings import Finding
from tsl_sim.studies.request import Study, Work
from tsl_sim.studies.unseen import FIRST_LOOK

_NEVER = ("never_fires", "not_held", "unreachable_ending")


def check(file: Source, *, settings: Given = ()) -> Check:
    """Warnings about a file that loads. One that does not raises `InputError`, whose `problems` are its mistakes."""
    main = None if isinstance(file, Scenario) else open_document(file)
    scenario = load_with(main or file, settings=settings)
    return run(CheckRequest(file=CheckedFile(scenario, _documents(scenario, main))), Work())


def run(request: CheckRequest, work: Work) -> Check:
    scenario, documents = request.file.scenario, request.file.documents or (Document(None),)
    scenes = scenes_of(scenario)
    findings = [*in_the_game(scenario), *in_moves(scenario), *in_playbooks(scenario), *in_scenes(scenario, scenes)]
    findings += [Finding("skipped_advance", place, message) for place, message in skipped_moves(scenario).items()]
    findings += in_play(scenario, scenes, _explained(findings))
    warnings = [_with_its_line(finding, documents) for finding in findings if not _is_spare(finding, documents)]
    warnings.sort(key=lambda warning: (warning.file or "", warning.line or 0))
    return Check(request=request, warnings=tuple(warnings), has_a_scene=bool(scenes), trials=FIRST_LOOK)


def _explained(findings: Sequence[Finding]) -> set[Place]:
    """What reading has already shown never to come up, so that a trial run need not say it again."""
    whole = {each.place[:2] for each in findings if each.kind in _NEVER and each.place[0] in ("moves", "endings")}
    return whole | {finding.place for finding in findings if finding.kind == "unoffered_option"}


def _documents(scenario: Scenario, main: Document | None) -> tuple[Document, ...]:
    documents = [main] if main else []
    for path in reversed(scenario.paths):
        if not main or path != main.path:
            with suppress(InputError):  # a roster need not be YAML
                documents.append(open_document(path))
    return tuple(with_english_read(documents))


def _home(finding: Finding, documents: Sequence[Document]) -> Document:
    return next((each for each in documents if finding.place[:2] in each.lines), documents[0])


def _is_spare(finding: Finding, documents: Sequence[Document]) -> bool:
    """House rules serve many scenes, so no one scene has to use all their moves."""
    return finding.kind == "not_held" and _home(finding, documents) is not documents[0]


def _with_its_line(finding: Finding, documents: Sequence[Document]) -> Caution:
    problem = _home(finding, documents).problem(finding.place, finding.message)
    return Caution(finding.kind, finding.message, finding.evidence, problem.file, problem.line)


STUDY = Study(CheckRequest, run, check)
