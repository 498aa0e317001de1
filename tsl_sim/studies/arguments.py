"""What the public functions take from Python: NumPy's numbers, frames and lists, or else an `InputError`."""

import inspect
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, lru_cache, wraps
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from tsl_sim import limits
from tsl_sim.errors import InputError, listed, unknown
from tsl_sim.studies.request import Progress

R = TypeVar("R")

_SEEDS = 10**9
_IN_WORDS = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "text",
    os.PathLike: "a path",
    Mapping: "a dict",
    Iterable: "a list",
    Sequence: "a list",
    Callable: "a function",
}


@cache
def forgiving(function: Callable[..., R]) -> Callable[..., R]:
    """`function`, with each argument made what its annotation asks for."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> R:
        bound = signature.bind(*arguments, **named)
        with ExitStack() as stack:
            for name, given in bound.arguments.items():
                parameter = signature.parameters[name]
                if parameter.kind is parameter.VAR_POSITIONAL:
                    bound.arguments[name] = tuple(_taken(each, parameter, stack) for each in _spread(given))
                elif given is None and parameter.default is not parameter.empty:
                    bound.arguments[name] = parameter.default
                else:
                    bound.arguments[name] = _taken(given, parameter, stack)
            return function(*bound.args, **bound.kwargs)

    return call


def _spread(given: tuple[Any, ...]) -> Iterable[Any]:
    """compare([a, b]) is compare(a, b)."""
    if len(given) == 1 and isinstance(only := _read_out(given[0]), list | tuple):
        return only
    return given


def _taken(given: Any, parameter: inspect.Parameter, stack: ExitStack) -> Any:
    name, kinds = parameter.name, _kinds(parameter.annotation)
    value = _read_out(given)
    if name == "seed" and type(value).__module__.startswith("numpy.random"):
        value = _drawn_from(value)
    elif name == "progress" and isinstance(value, bool):
        value = stack.enter_context(_percentage()) if value else None
    elif name in ("party", "files") and _is_a_frame(value):
        value = stack.enter_context(_on_disk("frame.csv", value.to_csv(index=value.index.name is not None)))
    elif name == "party" and (pcs := _pcs_in(value)):
        value = stack.enter_context(_on_disk("party.yaml", json.dumps({"party": pcs}, default=str, indent=1)))
    elif int in kinds and isinstance(value, float) and value.is_integer():
        value = int(value)
    if any(_is_a(value, kind) for kind in kinds):
        return value
    if choices := [choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]:
        raise InputError(unknown(name, value, choices))
    wanted = dict.fromkeys(filter(None, (_IN_WORDS.get(get_origin(kind) or kind) for kind in kinds)))
    raise InputError(f"{name} must be {listed(wanted, 'or')}, not {_said(value)}")


def _plain(value: Any, levels: int = limits.NESTING) -> Any:
    """With Python's own numbers and lists for NumPy's and pandas's."""
    if hasattr(value, "tolist") and not isinstance(value, type):
        return value.tolist()
    if type(value) is dict and levels:
        return {key: _plain(each, levels - 1) for key, each in value.items()}
    if type(value) in (list, tuple) and levels:
        return type(value)(_plain(each, levels - 1) for each in value)
    return value


def _read_out(value: Any) -> Any:
    """Plain, and with a list for a generator, which can be read only once."""
    return _plain(list(islice(value, limits.FILE_VALUES)) if isinstance(value, Iterator) else value)


def _kinds(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _is_a(value: Any, kind: Any) -> bool:
    origin = get_origin(kind) or kind
    if origin is Literal:
        return isinstance(value, str) and value in get_args(kind)
    if origin in (Iterable, Sequence):
        kinds = _kinds(get_args(kind)[0])
        is_a_list = isinstance(value, Iterable) and not isinstance(value, Mapping | bytes) and not _is_a_frame(value)
        return is_a_list and all(any(_is_a(each, one) for one in kinds) for each in value)
    if origin is Mapping:
        return isinstance(value, Mapping) and all(isinstance(key, str) for key in value)
    if origin is bool:
        return isinstance(value, int) and value in (0, 1)
    if origin in (int, float):
        return isinstance(value, int | origin) and not isinstance(value, bool)
    return isinstance(value, NoneType if origin is None else origin)


def _said(value: Any) -> str:
    is_short = isinstance(value, str | int | float | list | tuple | None) and len(repr(value)) < 40
    return repr(value) if is_short else f"this {type(value).__name__}"


def _drawn_from(source: Any) -> int:
    """The answer states the seed that was drawn, so it can be had again without the generator."""
    import numpy as np

    if isinstance(source, np.random.RandomState):
        return int(source.randint(_SEEDS))
    return int(np.random.default_rng(source).integers(_SEEDS))


@contextmanager
def _percentage() -> Iterator[Progress]:
    """In plain text, which a terminal and a notebook both redraw in place."""

    @lru_cache(maxsize=1)
    def show(text: str) -> None:
        print(f"\r{text:4}\r", end="", file=sys.stderr, flush=True)

    try:
        yield lambda done, total: show(f"{done / max(total, 1):.0%}")
    finally:
        show("")


def _is_a_frame(value: Any) -> bool:
    return hasattr(value, "to_csv") and hasattr(value, "columns")


def _pcs_in(value: Any) -> Sequence[Any]:
    """Of a party that was read, or a list of PCs as a scenario holds them. A list of files has none."""
    from tsl_sim.scenario.rosters import names_a_file
    from tsl_sim.studies.party.result import Party

    pcs = value.party if isinstance(value, Party) else value
    are_pcs = isinstance(pcs, list | tuple) and all(isinstance(pc, str | dict) and not names_a_file(pc) for pc in pcs)
    return pcs if are_pcs else ()


@contextmanager
def _on_disk(name: str, text: str) -> Iterator[Path]:
    """For as long as the call lasts, so that it is read just as a file is."""
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text, encoding="utf-8", errors="replace", newline="")
        try:
            yield path
        except InputError as error:
            problems = [
                replace(each, file=f"the {path.stem}", line=None) if each.file == str(path) else each
                for each in error.problems
            ]
            raise InputError(*problems) from None
