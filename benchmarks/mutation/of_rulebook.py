"""Faults in the rulebook: a wrong number, comparison, stat or person, and a limit, test or effect left out."""

import json
import re
from collections.abc import Iterator
from functools import partial, reduce
from operator import getitem
from pathlib import Path

from ruamel.yaml import YAML

from mutation import Mutant

Place = tuple[str | int, ...]

GONE = "left out"
PROSE = ("name", "trigger", "text", "also_called")
CAN_GO = ("once", "if", "use_if", "who", "on", "for", "against", "only", "from", "reset", "target", "repeat", "prefer")
SWAPS = {
    r"(?<![\w.])-?\d+": lambda number: str(int(number) + 1),
    r">=|<=": lambda sign: sign[0],
    r"[<>](?!=)": lambda sign: f"{sign}=",
    r"==": lambda _: "!=",
    r"\b(and|or)\b": {"and": "or", "or": "and"}.get,
    r"\bnot ": lambda _: "",
    r"\b(me|them)\b": {"me": "them", "them": "me"}.get,
    r"^(ally|foe|bystander)$": {"ally": "foe", "foe": "ally", "bystander": "foe"}.get,
    r"^(scene|session)$": {"scene": "session", "session": "scene"}.get,
    r"^(person|person_a_scene)$": lambda _: "scene",
    r"^(daring|grace|heart|wit|spirit)$": lambda stat: "heart" if stat == "wit" else "wit",
}


def mutants(path: Path) -> Iterator[Mutant]:
    written = json.dumps(YAML(typ="safe").load(path))  # JSON is YAML, and has no anchors to share a fault
    for place, right in _parts(json.loads(written), ()):
        for wrong in _faults(place, right):
            where = ".".join(map(str, place[1:]))
            yield Mutant(path, where, f"{right}  ->  {wrong}", partial(_rewritten, written, place, wrong))


def _parts(part: object, place: Place) -> Iterator[tuple[Place, object]]:
    inside = part.items() if isinstance(part, dict) else enumerate(part) if isinstance(part, list) else ()
    for key, value in inside:
        if key not in PROSE:
            yield (*place, key), value
            yield from _parts(value, (*place, key))


def _faults(place: Place, right: object) -> Iterator[object]:
    if isinstance(place[-1], int) or place[-1] in CAN_GO:
        yield GONE
    if isinstance(right, bool):
        yield not right
    elif isinstance(right, int):
        yield right + 1
    elif isinstance(right, str):
        for pattern, swap in SWAPS.items():
            for found in re.finditer(pattern, right):
                yield right[: found.start()] + swap(found[0]) + right[found.end() :]


def _rewritten(written: str, place: Place, wrong: object) -> str:
    whole = json.loads(written)
    holder = reduce(getitem, place[:-1], whole)
    if wrong is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = wrong
    return json.dumps(whole, indent=1, ensure_ascii=False)
