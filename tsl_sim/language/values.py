"""The base of every description, and field types that take values as people type them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from tsl_sim import limits
from tsl_sim.errors import unknown
from tsl_sim.files.documents import Stray as Stray
from tsl_sim.files.scanning import DASHES
from tsl_sim.files.slips import RunOn
from tsl_sim.files.text import fold
from tsl_sim.files.typed import plain, quoted

T = TypeVar("T")

_NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d{0,20})?|\.\d{1,20})(e[-+]?\d{1,2})?|\d{1,9}/[1-9]\d{0,8}")
_NOBODY = ("none", "nobody", "no_one", "noone", "no", "n_a", "nothing", "false", "empty", "0", "no_foe", "no_foes")
# Words that people reach for, and that no spelling check would lead to the right key.
_SYNONYMS = {
    "foes": ("enemies", "enemy", "npcs", "npc", "villains", "villain", "boss", "opponents"),
    "party": ("pcs", "pc", "characters", "heroes"),
    "threshold": ("hp", "health", "hit_points", "conditions"),
    "name": ("title",),
    "about": ("description", "notes"),
}


class Described(BaseModel):
    """Frozen and strict about its keys, which match in any letter case. An empty value is a missing one."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, use_attribute_docstrings=True)

    @classmethod
    def reshape(cls, written: Any) -> Any:
        """Turn a short form into the mapping of fields that it stands for."""
        return written

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, written: Any, info: ValidationInfo) -> Any:
        written = written if isinstance(written, cls) else cls.reshape(written)
        if not isinstance(written, Mapping):
            return written
        keys = keys_of(cls)
        fields: dict[str, Any] = {}
        for typed, value in written.items():
            key = fold(str(typed))
            if key not in keys:
                fields[str(typed)] = (
                    value if isinstance(value, Stray) else Stray(_unknown_key(cls, written, typed, info))
                )
            elif key in fields:
                fields[f"{typed} "] = Stray.twin(typed)
            elif value is not None:
                fields[key] = value
        return fields

    def written(self) -> Any:
        """Plain data that reads back as this description."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


@cache
def keys_of(kind: type[Described]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in kind.model_fields.items())


def _unknown_key(kind: type[Described], written: Mapping[Any, Any], typed: Any, info: ValidationInfo) -> str:
    keys, key, complaint = keys_of(kind), fold(str(typed)), f'unknown key "{typed}"'
    if meant := [name for name in keys if key in _SYNONYMS.get(name, ())]:
        return f'{complaint}; did you mean "{meant[0]}"?'
    if info.context and info.context.game.own(key) in info.context.game.stats and "stats" in keys:
        return f'{complaint}; indent it under "stats"'
    if key in ("trials", "seed", "workers"):
        return f"{complaint}; give it on the command line, as --{key}"
    if "name" in keys and kind.model_fields["name"].is_required() and "name" not in map(fold, map(str, written)):
        if written[typed] is None or isinstance(written[typed], Mapping):
            return f'{complaint}; if it is a name, write "- name: {typed}" and line the other keys up under "name"'
    elif written[typed] is None and "did you mean" not in unknown("key", typed, keys):
        return f"{complaint}, with no value; if it is part of the text before it, put quotes round that text"
    return unknown("key", typed, keys)


def read_number(value: Any) -> Fraction:
    """Reads 2, +2, −1, 1,0, 0.25, 25% and 1/4."""
    typed = plain(str(value)).casefold()
    if re.search(r"^[1-9]\d*,\d{3}$", typed):
        raise ValueError(f"the comma in {quoted(value)} could mark thousands or decimals; leave it out")
    digits = typed.removesuffix("%").replace(",", ".").replace(" ", "")
    if not _NUMBER.fullmatch(digits) or re.search(r"\d +\d", typed):
        raise ValueError(f"expected a number, found {quoted(value)}")
    return Fraction(digits) / (100 if typed.endswith("%") else 1)


def read_whole(value: Any) -> int:
    number = read_number(value)
    if number.denominator != 1:
        raise ValueError(f"expected a whole number, found {quoted(value)}")
    return int(number)


def read_chance(value: Any) -> float:
    if not 0 <= (chance := read_number(value)) <= 1:
        raise ValueError(f"expected a chance from 0 to 1, such as 0.3 or 30%, found {quoted(value)}")
    return float(chance)


def read_text(value: Any) -> str:
    if value is None or isinstance(value, Mapping | list | tuple | Stray):
        raise ValueError(f"expected text, found {quoted(value)}")
    return unicodedata.normalize("NFC", str(value)).strip()


def read_name(value: Any) -> str:
    if isinstance(value, RunOn) and value.has_a_dash:
        raise ValueError(value.complaint)
    if not (name := " ".join(read_text(value).split())):
        raise ValueError("a name cannot be empty")
    return name


def read_id(value: Any) -> str:
    if isinstance(value, RunOn):
        raise ValueError(value.complaint)
    if not (identifier := fold(read_text(value))):
        raise ValueError(f"{quoted(value)} needs a letter or a digit in it")
    return identifier


def read_word(kind: str, value: Any, known: Collection[str]) -> str:
    if (word := fold(read_text(value))) not in known:
        raise ValueError(unknown(kind, value, known))
    return word


def one_of(kind: str, known: Collection[str]) -> BeforeValidator:
    """One of the `known` words, in any letter case. The schema lists them."""
    words: Any = Literal[tuple(known)]
    return BeforeValidator(lambda value: read_word(kind, value, known), json_schema_input_type=words)


def as_list(value: Any) -> Any:
    """One item where a list is expected stands for a list of one."""
    if value is None:
        return ()
    return value if isinstance(value, list | tuple) else [value]


def _as_plain_list(value: Any) -> Any:
    """Refuses to guess whether "Vex, the Bold" is one or two, or whether "4" is a name or a count."""
    if isinstance(value, RunOn):
        raise ValueError(value.complaint)
    if isinstance(value, str) and len(parts := re.split("[,;\uff1b\uff0c、•]", value)) > 1:
        meant = ", ".join(filter(None, map(str.strip, parts)))
        raise ValueError(f'put a list in brackets, as in [{meant}], or write ["{value}"] if that is a single name')
    if isinstance(value, str | int) and re.fullmatch(r"[1-9]\d*", str(value)):
        raise ValueError(f"expected a list in brackets, with an entry for each, found {quoted(value)}")
    return as_list(value)


def says_nobody(value: Any) -> bool:
    """Whether a word such as "none", or a dash, stands in place of a whole list of characters."""
    if isinstance(value, str | int):
        return fold(str(value)) in _NOBODY or not str(value).strip(f"{DASHES} ")
    return isinstance(value, list) and value == [None]


def _as_characters(value: Any) -> Any:
    return () if says_nobody(value) else _as_plain_list(value)


def _as_named_characters(value: Any, info: ValidationInfo) -> Any:
    is_a_name = info.context is not None and isinstance(value, str) and value in info.context.characters
    return _as_plain_list(value) if is_a_name else _as_characters(value)


def as_words(value: Any) -> Any:
    """A list of words, which may be typed on one line: "daring or grace", "angry, guilty", "none"."""
    if not isinstance(value, str):
        return as_list(value)
    if value.strip().casefold() in ("", "none"):
        return ()
    words = re.split(r"(?i)\s*[,;/]\s*(?:(?:or|and)\s+)?|\s+(?:or|and)\s+", " ".join(value.split()))
    return [value] if isinstance(value, RunOn) and len(words) == 1 else words


def as_pairs(value: Any) -> list[tuple[Any, Any]] | None:
    """The entries of a mapping, also when each was typed after a dash. None for anything else."""
    if isinstance(value, list) and value and all(isinstance(item, Mapping) and len(item) == 1 for item in value):
        return [pair for item in value for pair in item.items()]
    return list(value.items()) if isinstance(value, Mapping) else None


def without_twin_keys(written: Any, meaning: Callable[[str], str]) -> Any:
    if (pairs := as_pairs(written)) is None:
        return written
    mapping, seen = {}, set[str]()
    for typed, value in pairs:
        if (key := meaning(str(typed)) or str(typed)) in seen:
            typed, value = f"{typed} ", Stray.twin(typed)
        mapping[typed] = value
        seen.add(key)
    return mapping


def _without_repeats(words: tuple[str, ...]) -> tuple[str, ...]:
    if repeated := [word for word, times in Counter(words).items() if times > 1]:
        raise ValueError(f'"{repeated[0]}" is listed twice')
    return words


Text = Annotated[str, BeforeValidator(read_text)]
Name = Annotated[str, BeforeValidator(read_name)]
Id = Annotated[str, BeforeValidator(read_id)]
Flag = Annotated[bool, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)]
Whole = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), BeforeValidator(read_whole)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), BeforeValidator(read_whole)]
Weight = Annotated[float, Field(ge=0), BeforeValidator(lambda value: float(read_number(value)))]
Chance = Annotated[float, Field(ge=0, le=1), BeforeValidator(read_chance)]

Many = Annotated[tuple[T, ...], BeforeValidator(_as_plain_list)]
Characters = Annotated[tuple[T, ...], BeforeValidator(_as_characters)]
NamedCharacters = Annotated[tuple[T, ...], BeforeValidator(_as_named_characters)]
Words = Annotated[tuple[T, ...], BeforeValidator(as_words), AfterValidator(_without_repeats)]
Keyed = BeforeValidator(lambda written: without_twin_keys(written, fold))
