"""The base of every description, and field types that take values as people type them."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, TypeVar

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
from tsl_sim.files.text import fold
from tsl_sim.model.terms import CONDITIONS, STATS

T = TypeVar("T")

_NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d{0,20})?|\.\d{1,20})(e[-+]?\d{1,2})?|\d{1,9}/[1-9]\d{0,8}")
_AS_TYPED = str.maketrans({"−": "-", "–": "-", ",": ".", " ": ""})


@dataclass(frozen=True)
class Stray:
    """Stands in for the value of a key that does not belong, and carries the complaint about it."""

    complaint: str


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
        keys = _keys(cls)
        fields: dict[str, Any] = {}
        for typed, value in written.items():
            key = fold(str(typed))
            if key not in keys:
                fields[str(typed)] = value if isinstance(value, Stray) else Stray(unknown("key", typed, keys))
            elif key in fields:
                fields[f"{typed} "] = Stray(f'duplicate key "{typed}"; keep one of the two')
            elif value is not None:
                fields[key] = value
        return fields

    def written(self) -> Any:
        """Plain data that reads back as this description."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


@cache
def _keys(kind: type[Described]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in kind.model_fields.items())


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    if isinstance(value, Mapping | list | tuple):
        return "a mapping" if isinstance(value, Mapping) else "a list"
    return "nothing" if value is None else f'"{str(value)[:60]}"'


def read_number(value: Any) -> Fraction:
    """Reads 2, +2, −1, 1,0, 0.25, 25% and 1/4."""
    typed = str(value).casefold().strip()
    if re.search(r"^[1-9]\d*,\d{3}$", typed):
        raise ValueError(f"the comma in {shown(value)} could mark thousands or decimals; leave it out")
    digits = typed.removesuffix("%").translate(_AS_TYPED)
    if not _NUMBER.fullmatch(digits) or re.search(r"\d +\d", typed):
        raise ValueError(f"expected a number, found {shown(value)}")
    return Fraction(digits) / (100 if typed.endswith("%") else 1)


def read_whole(value: Any) -> int:
    number = read_number(value)
    if number.denominator != 1:
        raise ValueError(f"expected a whole number, found {shown(value)}")
    return int(number)


def read_text(value: Any) -> str:
    if value is None or isinstance(value, Mapping | list | tuple):
        raise ValueError(f"expected text, found {shown(value)}")
    return unicodedata.normalize("NFC", str(value)).strip()


def read_name(value: Any) -> str:
    if not (name := " ".join(read_text(value).split())):
        raise ValueError("a name cannot be empty")
    return name


def read_id(value: Any) -> str:
    if not (identifier := fold(read_text(value))):
        raise ValueError(f"{shown(value)} needs a letter or a digit in it")
    return identifier


def read_word(kind: str, value: Any, known: Collection[str]) -> str:
    if (word := fold(read_text(value))) not in known:
        raise ValueError(unknown(kind, value, known))
    return word


def one_of(kind: str, known: Collection[str]) -> BeforeValidator:
    return BeforeValidator(lambda value: read_word(kind, value, known))


def as_list(value: Any) -> Any:
    """One item where a list is expected stands for a list of one."""
    if value is None:
        return ()
    return value if isinstance(value, list | tuple) else [value]


def as_words(value: Any) -> Any:
    """A list of words, which may be typed on one line: "daring or grace", "angry, guilty"."""
    return re.split(r"\s*[,;/]\s*|\s+(?:or|and)\s+", value) if isinstance(value, str) else as_list(value)


def _refuse_twin_keys(mapping: Any) -> Any:
    seen: set[str] = set()
    for typed in mapping if isinstance(mapping, Mapping) else ():
        if (key := fold(str(typed)) or str(typed)) in seen:
            raise ValueError(f'duplicate key "{typed}"; keep one of the two')
        seen.add(key)
    return mapping


def _without_repeats(words: tuple[str, ...]) -> tuple[str, ...]:
    if repeated := [word for word in dict.fromkeys(words) if words.count(word) > 1]:
        raise ValueError(f'"{repeated[0]}" is listed twice')
    return words


Text = Annotated[str, BeforeValidator(read_text)]
Name = Annotated[str, BeforeValidator(read_name)]
Id = Annotated[str, BeforeValidator(read_id)]
Flag = Annotated[bool, BeforeValidator(lambda value: value.strip() if isinstance(value, str) else value)]
Whole = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), BeforeValidator(read_whole)]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), BeforeValidator(read_whole)]
Weight = Annotated[float, Field(ge=0), BeforeValidator(lambda value: float(read_number(value)))]
Chance = Annotated[float, Field(ge=0, le=1), BeforeValidator(lambda value: float(read_number(value)))]
Stat = Annotated[str, one_of("stat", STATS), Field(json_schema_extra={"enum": list(STATS)})]
Condition = Annotated[str, one_of("Condition", CONDITIONS), Field(json_schema_extra={"enum": list(CONDITIONS)})]

Many = Annotated[tuple[T, ...], BeforeValidator(as_list)]
Words = Annotated[tuple[T, ...], BeforeValidator(as_words), AfterValidator(_without_repeats)]
Keyed = BeforeValidator(_refuse_twin_keys)
