"""What a page embeds: its inputs, its requests and their numbers. A page may come from anyone, so reading is strict."""

import json
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.text import read_text
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.result import Record, Result
from tsl_sim.version import versions

FORMAT = 1
ELEMENT = "tsl-sim-record"  # the id of the element that holds it


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class Input(_Strict):
    """One file, with its includes and rosters merged in."""

    file: str | None  # its name without any folder, where the answer tells files apart by it
    data: dict[str, Any]
    notes: list[str]


class Run(_Strict):
    study: str
    subjects: list[int | str]  # a position among the inputs, or words such as a roll
    flags: dict[str, Any]  # a rerun checks them against the study's request
    numbers: dict[str, Any]  # as `--format json` prints them


class _Header(BaseModel):
    format: int


class Digests(_Strict):
    """They show an edit even to a version that words or computes things differently. Anyone can forge them."""

    face: str
    numbers: str


class Embedded(_Strict):
    format: int
    versions: dict[str, str]
    inputs: list[Input]
    styles: dict[str, Any] | None
    runs: Annotated[list[Run], Field(min_length=1)]
    digests: Digests | None = None  # the first release wrote none


def digests_of(face: str, record: Embedded) -> Digests:
    numbers = json.dumps([[run.study, run.numbers] for run in record.runs], sort_keys=True)
    face, numbers = (sha256(text.encode(errors="backslashreplace")).hexdigest() for text in (face, numbers))
    return Digests(face=face, numbers=numbers)


def split_page(html: str) -> tuple[str, str | None]:
    """The page without its record, and the record. Line endings and a stamp on the last line are no part of either."""
    html = re.sub(r"\r+\n?", "\n", html).rstrip()
    rest, _, last = html.rpartition("\n")
    if re.fullmatch(r"<!--[^<>]*-->", last):
        html = rest.rstrip()
    before, found, after = html.rpartition(f'id="{ELEMENT}"')
    attributes, _, after = after.partition(">")
    record, bracket, after = after.partition("<")
    return f"{before}{found}{attributes}>{bracket}{after}", record if found else None


def numbers_of(result: Result) -> Record:
    numbers: Record = json.loads(json.dumps(result.to_dict()))
    return {key: value for key, value in numbers.items() if key not in ("versions", "assumptions")}


def record_of(results: Sequence[Result], uses_styles: bool) -> Embedded:
    inputs: list[Input] = []

    def position(scenario: Scenario) -> int:
        name = scenario.source.name if scenario.source else None
        if (entry := Input(file=name, data=scenario.written(), notes=list(scenario.notes))) not in inputs:
            inputs.append(entry)
        return inputs.index(entry)

    runs = [
        Run(
            study=result.request.study,
            subjects=[position(each) if isinstance(each, Scenario) else str(each) for each in result.request.subjects],
            flags=result.request.written_flags(),
            numbers=numbers_of(result),
        )
        for result in results
    ]
    styles = rulebook.styles().written() if uses_styles else None
    software = results[0].to_dict().get("versions") or versions()  # a saved sweep keeps those that played it
    return Embedded(format=FORMAT, versions=software, inputs=inputs, styles=styles, runs=runs)


def read_page(path: Path) -> tuple[str, Embedded]:
    """What it shows, and what it embeds."""
    face, text = split_page(read_text(path, limits.REPORT_BYTES))
    if text is None:
        raise InputError(Problem("this is not a tsl-sim report, or its end has been cut off", str(path)))
    try:
        if (written := _Header.model_validate_json(text).format) == FORMAT:
            return face, Embedded.model_validate_json(text)
    except ValidationError as error:
        raise InputError(Problem(f"this report is damaged: {_fault(error)}", str(path))) from None
    advice = f"this tsl-sim reads reports of format {FORMAT}, not {written}; a newer one may read it"
    raise InputError(Problem(advice, str(path)))


def _fault(error: ValidationError) -> str:
    first = error.errors()[0]
    place = " > ".join(map(str, first["loc"]))
    if not place:
        return "its embedded data is cut off or garbled"
    return (
        f'a report may not set "{place}"' if first["type"] == "extra_forbidden" else f"{first['msg']} (under {place})"
    )
