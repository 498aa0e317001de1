"""Do the numbers on this page still hold?"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from inspect import signature
from pathlib import Path

import tsl_sim
from tsl_sim.errors import InputError, Problem
from tsl_sim.figures.estimates import Estimate
from tsl_sim.files.documents import Document, to_yaml
from tsl_sim.files.writing import Output, check_are_apart
from tsl_sim.language.habits import Styles
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.glossary import Glossary
from tsl_sim.scenario.includes import sealed
from tsl_sim.scenario.loading import is_a_file, load
from tsl_sim.scenario.resolving import with_styles_spelled_out
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.validation import validate
from tsl_sim.studies.report.record import Embedded, Input, Run, digests_of, numbers_of, read_page
from tsl_sim.studies.request import Progress, Request, Study
from tsl_sim.studies.rerun.agreement import Difference, Figure, Status, compared
from tsl_sim.studies.rerun.face import Findings, figure_for_figure, word_for_word
from tsl_sim.studies.rerun.passages import read_face
from tsl_sim.studies.result import Record, Result
from tsl_sim.version import versions


@dataclass(frozen=True, repr=False)
class Rerun(Result):
    topic = "rerun"

    parts: tuple[Result, ...]
    """Each study's result, as recomputed."""
    inputs: tuple[str, ...]
    """Each input file, as YAML that needs no other."""
    styles_changed: bool
    """Whether the shipped styles now differ from the page's own, which the rerun used."""
    not_checked: tuple[str, ...]
    """What the rerun cannot vouch for, a sentence each."""
    _record: Embedded
    _styles: Styles
    _figures: Sequence[Difference]
    _edits: Sequence[Difference]  # found on the page's face, or by its digests
    _written: Sequence[Path]

    @property
    def status(self) -> Status:
        """The worst of any figure: identical, within_intervals or changed."""
        found = {figure.status for figure in self._differences}
        if "changed" in found:
            return "changed"
        return "within_intervals" if "within_intervals" in found else "identical"

    @property
    def _differences(self) -> list[Difference]:
        return [*self._figures, *self._edits]

    def records(self) -> list[Record]:
        return [
            {"study": each.name[0], "figure": " > ".join(each.name[1:]), "status": each.status}
            | {"was": _value(each.was), "now": _value(each.now)}
            for each in self._differences
        ]

    def to_dict(self) -> Record:
        return {
            "status": self.status,
            "figures": len(self._figures),
            "changed": [record for record in self.records() if record["status"] == "changed"],
            "not_checked": list(self.not_checked),
            "styles_changed": self.styles_changed,
            "studies": [{"study": run.study, "flags": run.flags.given()} for run in self._record.runs],
            "inputs": list(self.inputs),
            "page_versions": self._record.versions,
            "versions": versions(),
        }


def _value(figure: Figure | None) -> object:
    return figure.mean if isinstance(figure, Estimate) else figure


def rerun(
    page: str | os.PathLike[str],
    *,
    inputs: str | os.PathLike[str] | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Rerun:
    """Recompute a report from the page alone, and say whether its numbers still hold.

    `inputs` names a YAML file to hand the page's input back in. Several are numbered: in-1.yaml, in-2.yaml.
    """
    (face, record), shipped = read_page(Path(page)), rulebook.styles()
    if len({run.study for run in record.runs}) < len(record.runs):
        raise InputError(Problem("this report is damaged: it holds one study twice", str(page)))
    with _blamed_on(page):
        styles = shipped if record.styles is None else validate(Styles, Document(record.styles), Glossary([]))
    changed = to_yaml(styles.written()) != to_yaml(shipped.written())
    with sealed(), rulebook.using(styles):
        with _blamed_on(page):
            scenarios = [_loaded(each) for each in record.inputs]
        texts = [to_yaml(with_styles_spelled_out(each) if changed else each.written()) for each in scenarios]
        written = [] if inputs is None else _hand_back(texts, Path(inputs), Path(page), force)
        with _blamed_on(page):
            parts = [_run(run, scenarios, progress) for run in record.runs]
            new = [(run.study, numbers_of(part)) for run, part in zip(record.runs, parts, strict=True)]
            figures = compared([(run.study, run.numbers) for run in record.runs], new, record.versions == versions())
        edits, not_checked = _on_the_face(face, record, parts, figures)
    if {each.name[0] for each in figures if each.was is not None} != {run.study for run in record.runs}:
        raise InputError(Problem("this report is damaged: its numbers are missing", str(page)))
    figures = [each for each in figures if each.status != "added"]
    return Rerun(tuple(parts), tuple(texts), changed, not_checked, record, styles, figures, edits, written)


def _on_the_face(
    html: str, record: Embedded, parts: Sequence[Result], figures: Sequence[Difference]
) -> tuple[list[Difference], tuple[str, ...]]:
    """The edits to what the page shows, and what could not be checked."""
    old, found = read_face(html), Findings()
    if any(each.status == "changed" for each in figures):
        not_checked = ["The page's words, tables and charts were not compared with the rerun, since its data differs."]
    elif not (old.passages or old.charts):
        not_checked = ["The page shows nothing, so only its embedded data was checked."]
    else:
        fresh = read_face(import_module("tsl_sim.studies.report.document").face_of(parts, record))
        if record.versions == versions():
            found = word_for_word(old, fresh)
        else:
            found = figure_for_figure(old, fresh, figures, record)
        not_checked = list(_limits(record, found, figures))
    if record.digests:
        names = {"face": "what it shows", "numbers": "its embedded figures"}
        for key, digest in digests_of(html, record):
            if digest != getattr(record.digests, key):
                found.differ(names[key], "edited since it was made", "as made")
    return found.changed, tuple(not_checked)


def _limits(record: Embedded, found: Findings, figures: Sequence[Difference]) -> Iterator[str]:
    is_intact = " The page's own digest, which anyone could forge, is all that vouches for that." * bool(record.digests)
    if record.versions != versions():
        yield (
            "Versions word things differently, so the figures that the page shows were checked against its data, "
            f"but its wording was not.{is_intact}"
        )
    if any(each.status == "within_intervals" for each in figures):
        yield "With other dice, a figure that has no interval, such as a told scene, cannot be confirmed."
    if found.unchecked:
        yield f"Sentences or rows with a figure that could not be traced to the page's data: {found.unchecked}."
    if found.redrawn:
        yield f"Charts come out differently here, so their captions were checked, but their drawing was not.{is_intact}"


@contextmanager
def _blamed_on(page: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problems = (Problem(f"cannot rerun this report: {each.message}", str(page)) for each in error.problems)
        raise InputError(*problems) from error


def _loaded(entry: Input) -> Scenario:
    source = Path(entry.file) if entry.file else None
    return replace(load(entry.data), notes=tuple(entry.notes), paths=(source,) if source else (), source=source)


def _hand_back(texts: Sequence[str], path: Path, page: Path, force: bool) -> list[Path]:
    if not texts:
        raise InputError("this report was made from no file, so it has no inputs to hand back")
    paths = [path.parent / f"{path.stem}-{n}{path.suffix}" for n in range(1, len(texts) + 1)] if texts[1:] else [path]
    check_are_apart(paths)
    outputs = [Output(each, "yaml", "tsl-sim report --rerun", force) for each in paths]
    for output in outputs:
        output.check([page])
    for output, text in zip(outputs, texts, strict=True):
        output.write(text, [page])
    return paths


def _run(run: Run, scenarios: Sequence[Scenario], progress: Progress | None) -> Result:
    study: Callable[..., Result] = getattr(tsl_sim, run.study)
    parameters = signature(study)
    subjects = [_subject(each, run, scenarios) for each in run.subjects]
    # Other processes would know neither the page's styles nor that it may read no file.
    ours = {
        name: value for name, value in {"workers": 1, "progress": progress}.items() if name in parameters.parameters
    }
    try:
        parameters.bind(*subjects, **run.flags.given())
    except TypeError as error:
        raise InputError(f"its call of {run.study} is wrong ({error})") from error
    return study(*subjects, **run.flags.given(), **ours)


def _subject(subject: int | str, run: Run, scenarios: Sequence[Scenario]) -> Scenario | str:
    if isinstance(subject, int):
        if subject not in range(len(scenarios)):
            raise InputError("one of its inputs is missing")
        return scenarios[subject]
    if run.study != "odds" and is_a_file(subject):
        raise InputError(f'"{subject}" names a file here, and a report may read none')
    return subject


STUDY = Study(Request, lambda request, work: rerun(), rerun)  # type: ignore  # TO CONVERT
