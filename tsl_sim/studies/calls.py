"""Remembering the call that made a result, so that a report can carry all that is needed to make it again."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import wraps
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, cast

if TYPE_CHECKING:
    from tsl_sim.scenario.scenario import Scenario
    from tsl_sim.studies.result import Result

P = ParamSpec("P")
R = TypeVar("R", bound="Result")

FILES = ("file", "versions")  # the parameters that take tsl-sim files
SUBJECTS = (*FILES, "rolls")
UNRECORDED = ("party", "workers", "progress")  # a party is merged into its file; the others change no answer


@dataclass(frozen=True)
class Call:
    """A public study and its arguments. None of them is a path: each file has been read."""

    study: str
    subjects: "tuple[Scenario | str, ...]"  # files, or else rolls and the names of moves
    flags: Mapping[str, Any]  # plain data, for those that differ from their defaults
    paths: tuple[Path, ...] = ()  # every file that was read


def remember(result: R, call: Call) -> R:
    object.__setattr__(result, "_call", call)  # results are frozen
    return result


def repeatable(study: Callable[P, R]) -> Callable[P, R]:
    """Read the study's files and draw its seed beforehand, so that what is remembered is what it was given."""
    parameters = signature(study)

    @wraps(study)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> R:
        bound = parameters.bind(*args, **kwargs)
        bound.apply_defaults()
        given = bound.arguments
        given |= {name: tuple(value) for name, value in given.items() if isinstance(value, Iterator)}
        paths = _settle(given) if given.keys() & FILES else ()
        subjects = next(given[name] for name in SUBJECTS if name in given) or ()
        plain = {name: _plain(value) for name, value in given.items() if name not in (*SUBJECTS, *UNRECORDED)}
        flags = {name: value for name, value in plain.items() if value != _plain(parameters.parameters[name].default)}
        result: Any = study(*bound.args, **bound.kwargs)
        if given.get("party"):  # with no file to merge it into, the study has built a scene round it
            subjects, paths = result.request.scenario, result.request.paths
        call = Call(study.__name__, subjects if isinstance(subjects, tuple) else (subjects,), flags, paths)
        return remember(cast(R, result), call)

    return remembering


def _settle(given: dict[str, Any]) -> tuple[Path, ...]:
    """Replace each file among the arguments by its contents, and return where those came from."""
    from tsl_sim.files.documents import read_document
    from tsl_sim.scenario.loading import is_a_file, load
    from tsl_sim.studies.request import checked_seed

    paths: list[Path] = []

    def read(source: Any) -> Any:
        if source is None or not is_a_file(source):
            return source
        scenario = load(source, given.pop("party", None))
        paths.extend(scenario.paths)
        return scenario

    given["seed"] = checked_seed(_plain(given["seed"]))
    if "file" in given:
        given["file"] = read(given["file"])
    else:
        given["versions"] = tuple(map(read, given["versions"]))
    if isinstance(feels := given.get("feels"), str | PathLike):
        given["feels"] = read_document(Path(feels))
        paths.append(Path(feels))
    return tuple(paths)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, Iterable):
        return [_plain(each) for each in value]
    if hasattr(value, "item"):  # NumPy's numbers
        return value.item()
    return _plain(value.data) if hasattr(value, "data") else str(value)  # a document, or such as a Fraction
