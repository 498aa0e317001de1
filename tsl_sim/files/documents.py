"""YAML files as plain data that remembers its line numbers."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.representer import SafeRepresenter

from tsl_sim import limits
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.scanning import BULLET, QUOTES, TypistsScanner
from tsl_sim.files.slips import NO_SPACE, RunOn, mistake_in_brackets, syntax_problem
from tsl_sim.files.text import fold, read_text

Place = tuple[str | int, ...]  # keys and positions, from the top of a document down
BELOW = -1  # ends the place of a text that starts on a line below its key

_CORE_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = {"str", "int", "float", "bool", "null", "timestamp", "map", "seq", "merge", "value", "yaml"}
_STARTS_A_VALUE = re.compile(r"[,:?\[{]|-(?!\S)")
_RUN_OF_BRACKETS = re.compile(rf"(?:[\[{{] *+){{{limits.NESTING + 1}}}")  # the parser is slow to give up on one
_COLON = re.compile(r"\s*:")
_NO_COLON = re.compile(r"(.*\w)(?: *= *| +)([-+−]?\d+)")  # daring +2
_NO_COLON_BEFORE_BRACKETS = re.compile(r"([^\s\[{]+) +([\[{][^\]}]*)")  # 10+ [{gain_string: 2}]
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
# Tabs are as good as spaces anywhere but in the indentation, where nobody knows how wide they were meant to be.
_GAP = re.compile(r"(?<=[-:,\[{])[ \t]++|(?<![ \t])[ \t]++(?=[#\]}]|\r?$)", re.MULTILINE)
_FULL_LINE = 80  # text that reaches this column was wrapped to fit


@dataclass(frozen=True)
class Stray:
    """Stands in for a value that does not belong, so that validation reports it along with every other mistake."""

    complaint: str

    @staticmethod
    def twin(key: object) -> "Stray":
        return Stray(f'duplicate key "{str(key).strip()}"; keep one of the two')


@dataclass(frozen=True)
class Document:
    """Mappings, lists and text. Numbers stay text, so that `007` and `No` reach the model as typed."""

    data: Any
    name: str | None = None
    path: Path | None = None
    lines: dict[Place, int] = field(default_factory=dict)
    size: tuple[int, int] = (0, 0)  # characters and values
    text: str | None = field(default=None, repr=False)  # as typed

    def has_key(self, place: Iterable[str | int]) -> bool:
        return tuple(map(_step, place)) in self.lines

    def problem(self, place: Iterable[str | int], message: str) -> Problem:
        """`message`, placed at the deepest part of `place` that is really in the file."""
        found: Place = ()
        for step in place:
            if (deeper := (*found, _step(step))) in self.lines:
                found = deeper
        return Problem(message, self.name, self.lines.get(found))


def read_document(path: Path, after: Sequence[Document] = ()) -> Document:
    return parse_document(read_text(path), str(path), path, after)


def parse_document(text: str, name: str, path: Path | None = None, after: Sequence[Document] = ()) -> Document:
    """The documents that it is read `after` count toward its limits, so that includes do not multiply them."""
    size = len(text), len(_STARTS_A_VALUE.findall(text))  # judged first, since parsing is slow
    if over := _over_the_limits(size, after):
        raise InputError(Problem(f"{'with its includes, ' if after else ''}the file is {over}", name))
    typed, text = text, with_plain_spaces(text)
    too_deep = Problem(f"nested over the limit of {limits.NESTING} levels", name)
    if _RUN_OF_BRACKETS.search(text):
        raise InputError(too_deep)
    try:
        with warnings.catch_warnings(action="ignore"):
            root = reader().compose(text)
    except MaxDepthExceededError as error:
        raise InputError(too_deep) from error
    except MarkedYAMLError as error:
        raise InputError(syntax_problem(error, text, name)) from error
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        reason = str(error).partition("\n")[0]
        raise InputError(Problem(f"this is not YAML saved as UTF-8 text: {reason}", name)) from error
    walker = _Walker(name, after)
    data = None if root is None else walker.plain(root, ())
    if walker.problems:
        raise InputError(*dict.fromkeys(walker.problems))
    size = max(size[0], walker.characters), max(size[1], walker.values)
    return Document(data, name, path, walker.lines, size, typed)


def reader() -> YAML:
    yaml = YAML(typ="safe", pure=True)
    yaml.Scanner = TypistsScanner
    yaml.max_depth = limits.NESTING
    return yaml


def with_plain_spaces(text: str) -> str:
    """For the spaces of web pages, chats and other keyboards. Every character keeps its position."""
    spaced = _ODD_SPACE.sub(" ", text)
    return _GAP.sub(lambda gap: " " * len(gap[0]), spaced) if "\t" in spaced else spaced


class _Representer(SafeRepresenter):
    def represent_text(self, text: str) -> ScalarNode:
        """In quotes wherever this reader, which is more forgiving than YAML, would take it for something else."""
        misread = text.startswith((":", "?", *"".join(QUOTES))) or BULLET.match(text)
        breaks_the_line = self.default_flow_style and not text.isprintable()
        return self.represent_scalar(f"{_CORE_TAG}str", str(text), style='"' if misread or breaks_the_line else None)

    def represent_sequence(self, tag: Any, sequence: Any, flow_style: Any = None) -> SequenceNode:
        node = super().represent_sequence(tag, sequence, flow_style)
        for item in node.value:
            if _is_bare(item) and (NO_SPACE.fullmatch(item.value) or mistake_in_brackets(item.value)):
                item.style = '"'
        return node


_Representer.add_representer(str, _Representer.represent_text)
_Representer.add_representer(RunOn, _Representer.represent_text)


def to_yaml(data: Any, one_line: bool = False) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = _Representer
    yaml.default_flow_style = True if one_line else None
    yaml.width = limits.FILE_BYTES if one_line else 110
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.representer.ignore_aliases = lambda _: True
    text = io.StringIO()
    yaml.dump(data, text)
    return text.getvalue()


def _over_the_limits(size: tuple[int, int], after: Sequence[Document]) -> str | None:
    characters, values = map(sum, zip(size, *(document.size for document in after), strict=True))
    if characters > limits.FILE_BYTES:
        return f"over the limit of {limits.FILE_BYTES:,} bytes"
    return f"over the limit of {limits.FILE_VALUES:,} values" if values > limits.FILE_VALUES else None


def _step(step: str | int) -> str | int:
    return fold(step) if isinstance(step, str) else step


def _text_of(node: Node) -> str:
    start, end = node.start_mark, node.end_mark
    if not _is_bare(node) or not node.value or start.line == end.line:
        return str(node.value)
    typed = start.buffer[start.pointer - start.column : end.pointer].splitlines()
    text = RunOn(node.value)
    text.lines = tuple(line.strip() for line in (typed[0][start.column :], *typed[1:]) if line.strip())
    is_wrapped = all(len(line) >= _FULL_LINE for line in typed[:-1])
    return str(node.value) if is_wrapped or len(text.lines) < 2 else text


def _is_bare(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style


def _is_alone(key: Node, value: Node) -> bool:
    """Whether no colon follows the key."""
    empty = _is_bare(key) and _is_bare(value) and not value.value
    return empty and not _COLON.match(key.end_mark.buffer, key.end_mark.pointer)


def as_meant(pairs: list[tuple[Node, Node]]) -> Iterator[tuple[Node, Node]]:
    """Between braces, YAML takes `daring:2` for one key, and the decimal comma of `0,5` for the end of an entry."""

    def text(value: str, first: Node, last: Node) -> Node:
        return ScalarNode(f"{_CORE_TAG}str", value, first.start_mark, last.end_mark)

    waiting = pairs[::-1]
    while waiting:
        key, value = waiting.pop()
        if _is_alone(key, value) and (parts := NO_SPACE.fullmatch(key.value)):
            key, value = text(parts[1], key, key), text(parts[2], key, key)
        if waiting and _is_bare(value) and _is_alone(*waiting[-1]):
            rest = waiting[-1][0]
            joined = f"{value.value},{rest.value}"
            if rest.start_mark.index == value.end_mark.index + 1 and re.fullmatch(r"[-+−]?\d+,\d+ ?%?", joined):
                value = text(joined, value, waiting.pop()[0])
        yield key, value


def _mappings_in(node: Node) -> list[Node]:
    """The one or several that a merge key brings in."""
    nodes = node.value if isinstance(node, SequenceNode) else [node]
    return nodes if all(isinstance(each, MappingNode) for each in nodes) else []


def _overridden(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A key overrides one that it inherits in any letter case."""
    typed = {key.casefold().replace(" ", "_"): key for key in own}
    return {typed.get(key.casefold().replace(" ", "_"), key): value for key, value in inherited.items()} | own


class _Walker:
    def __init__(self, name: str, after: Sequence[Document]) -> None:
        self.name, self.after = name, after
        self.lines: dict[Place, int] = {}
        self.problems: list[Problem] = []
        self.characters = self.values = 0

    def plain(self, node: Node, place: Place) -> Any:
        self._count(node, place)
        self.lines.setdefault(place, node.start_mark.line + 1)
        tag = str(node.tag).removeprefix(_CORE_TAG)
        if tag not in _PLAIN_TAGS:
            self.problems.append(self._at(node, f'YAML tags such as "{tag}" are not used; quote the text'))
        if isinstance(node, SequenceNode):
            return [self._item(item, (*place, i), node) for i, item in enumerate(node.value)]
        if isinstance(node, MappingNode):
            return self._mapping(node, place)
        if tag == "null" and node.value != "Null":
            return None
        return _text_of(node)

    def _count(self, node: Node, place: Place) -> None:
        keys = [key for key, _ in node.value] if isinstance(node, MappingNode) else []
        for each in (node, *keys):
            if isinstance(each, ScalarNode):
                self.characters += len(each.value)
                if len(each.value) > limits.TEXT:
                    raise InputError(self._at(each, f"this text is over the limit of {limits.TEXT:,} characters"))
        self.values += 1
        over = _over_the_limits((self.characters, self.values), self.after)
        if over or len(place) > limits.NESTING:
            over = over or f"nested over the limit of {limits.NESTING} levels"
            raise InputError(self._at(node, f"with its aliases written out, the file is {over}"))

    def _item(self, node: Node, place: Place, within: SequenceNode) -> Any:
        item = self.plain(node, place)
        if _is_bare(node) and NO_SPACE.fullmatch(node.value):
            return Stray(f'put a space after the colon in "{item}", or quotes round it if it is a name')
        if isinstance(item, RunOn):
            return Stray(item.complaint)
        if _is_bare(node) and within.flow_style and (mistake := mistake_in_brackets(node.value)):
            return Stray(mistake)
        return item

    def _mapping(self, node: MappingNode, place: Place) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, value in as_meant(node.value) if node.flow_style else node.value:
            if not isinstance(key, ScalarNode):
                self.problems.append(self._at(key, "a key must be a word, not a list or a mapping"))
            elif key.value == "<<" and (merged := _mappings_in(value)):
                for each in merged[::-1]:  # the first has the last word
                    inherited = _overridden(inherited, self.plain(each, (*place, "<<")))
            else:
                self.lines[*place, _step(key.value)] = key.start_mark.line + 1
                if _is_bare(value) and value.value and value.start_mark.line > key.start_mark.line:
                    self.lines[*place, _step(key.value), BELOW] = value.start_mark.line + 1
                if key.value in own:
                    own[f"{key.value} "] = Stray.twin(key.value)
                elif _is_alone(key, value) and (parts := _NO_COLON.fullmatch(key.value)):
                    own[key.value] = Stray(f'"{key.value}" needs a colon, as in "{parts[1]}: {parts[2]}"')
                elif _is_bare(key) and (parts := _NO_COLON_BEFORE_BRACKETS.fullmatch(key.value)):
                    self.problems.append(self._at(key, f'"{parts[1]}" needs a colon after it'))
                else:
                    own[key.value] = self.plain(value, (*place, _step(key.value)))
        return _overridden(inherited, own)

    def _at(self, node: Node, message: str) -> Problem:
        return Problem(message, self.name, node.start_mark.line + 1)
