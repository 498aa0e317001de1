"""A question as plain, typed data, and the record by which a study is found."""

import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar, get_args, get_origin

from tsl_sim import limits
from tsl_sim.errors import InputError

if TYPE_CHECKING:
    from tsl_sim.studies.chapter import Chapter
    from tsl_sim.studies.result import Result

Progress = Callable[[int, int], None]  # work done, and work in all


class ReadFiles(Protocol):
    """The contents of one file or more, such as a `Scenario`."""

    @property
    def paths(self) -> tuple[Path, ...]: ...


Subject = ReadFiles | str


@dataclass(frozen=True, kw_only=True)
class Request:
    """All that decides an answer, with every file read and the seed drawn. So the same request gets the same answer.

    The first field holds what is asked about. The others are flags, named as in the study's function. None of them
    names a file, a machine or a number of processes, since a request may come from a stranger's page.
    """

    study: ClassVar[str]

    @property
    def subjects(self) -> tuple[Subject, ...]:
        """Files, or else rolls and the names of moves."""
        asked = getattr(self, fields(self)[0].name)
        return asked if isinstance(asked, tuple) else () if asked is None else (asked,)

    @property
    def flags(self) -> dict[str, Any]:
        """Those that differ from their defaults."""
        given = ((field, getattr(self, field.name)) for field in fields(self)[1:])
        return {field.name: value for field, value in given if value != field.default}

    @property
    def paths(self) -> tuple[Path, ...]:
        """Every file that was read for it."""
        return tuple(path for each in self.subjects if not isinstance(each, str) for path in each.paths)

    def written_flags(self) -> dict[str, Any]:
        """`flags` as JSON, even those that were given as NumPy's numbers."""
        from pydantic import TypeAdapter

        types: dict[str, Any] = {field.name: field.type for field in fields(self)}
        written = {}
        for name, value in self.flags.items():
            adapter = TypeAdapter(types[name])
            written[name] = adapter.dump_python(adapter.validate_python(value), mode="json")
        return written

    @classmethod
    def of(cls, subjects: Sequence[Subject], flags: Mapping[str, Any]) -> Self:
        """The request with these `subjects` and `flags`. The flags are JSON, and each must be just of its type."""
        first, *others = fields(cls)
        types = {field.name: field.type for field in others}
        checked = {}
        for name, value in flags.items():
            if name not in types:
                raise InputError(f'{cls.study} does not take "{name}"')
            checked[name] = _read_flag(name, value, types[name])
        for each in subjects:
            if not isinstance(each, _kinds_in(first.type)):
                raise InputError(_wrong_subject(cls.study, each))
        if get_origin(first.type) is tuple:
            checked[first.name] = tuple(subjects)
        elif len(subjects) > 1:
            raise InputError(f"{cls.study} takes one file")
        elif subjects:
            checked[first.name] = subjects[0]
        for field in fields(cls):
            if field.name not in checked and field.default is MISSING and field.default_factory is MISSING:
                raise InputError(f'{cls.study} needs "{field.name}"')
        return cls(**checked)


def _read_flag(name: str, value: Any, kind: Any) -> Any:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(kind).validate_json(json.dumps(value), strict=True)
    except ValidationError as error:
        raise InputError(f'{error.errors()[0]["msg"]} (under "{name}")') from None


def _kinds_in(annotation: Any) -> tuple[type, ...]:
    """The classes that a type such as `tuple[Scenario | str, ...]` is made of."""
    if parts := get_args(annotation):
        return tuple(kind for part in parts for kind in _kinds_in(part))
    return (annotation,) if isinstance(annotation, type) else ()


def _wrong_subject(study: str, subject: Subject) -> str:
    if isinstance(subject, str):
        return f'{study} cannot be asked about "{subject}": a request holds its files, and may read none'
    return f"{study} cannot be asked about a file"


class Work(NamedTuple):
    """How an answer is got. It never changes the answer."""

    workers: int = 1
    progress: Progress | None = None

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)

    def part(self, position: int, parts: int) -> "Work":
        """For one of several passes of like size, so that progress moves one way through them all."""
        return self._replace(progress=lambda done, total: self.report(position * total + done, parts * total))


Q = TypeVar("Q", bound=Request)


@dataclass(frozen=True)
class Study(Generic[Q]):
    request: type[Q]
    run: Callable[[Q, Work], "Result"]
    function: Callable[..., "Result"]  # the public one: it reads files, builds the request and runs it
    chapter: "Chapter[Any] | None" = None  # if a report can hold it


def checked_seed(seed: int | None) -> int:
    """The seed to use: the one given, or a new one that is short enough to type."""
    check_run(seed=seed)
    return secrets.randbelow(10**6) if seed is None else int(seed)


def check_run(trials: int | None = None, workers: int = 1, seed: int | None = None) -> None:
    if seed is not None and seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
    for name, number, most in (("trials", trials, limits.TRIALS), ("workers", workers, limits.WORKERS)):
        if number is not None and not (isinstance(number, int) and 1 <= number <= most):
            raise InputError(f"{name} must be a whole number from 1 to {most:,}, not {number}")
