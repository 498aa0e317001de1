"""Changing values in YAML text, and leaving every other byte as it was typed.

A place is in the document's data, with each key spelled as the text spells it.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ruamel.yaml.composer import Composer
from ruamel.yaml.events import AliasEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.tokens import BlockEntryToken

from tsl_sim.files.documents import Place, as_meant, parse_document, reader, to_yaml, with_plain_spaces

_MERGE = "<<"
_LONGEST_INLINE = 80
_INDENT = 2
_COLON = re.compile(r"\s*:")
_COMMA = re.compile(r"\s*, *")
_ANCHOR = re.compile(r"(?:&\S+\s+)?")
_REST_OF_LINE = re.compile(r"[^\r\n]*")


class _Alias(Node):
    """Its value is the node that it stands for."""


class _KeepingAliases(Composer):
    def compose_node(self, parent: Any, index: Any) -> Any:
        event = self.parser.peek_event()
        node = super().compose_node(parent, index)
        return _Alias(node.tag, node, event.start_mark, event.end_mark) if isinstance(event, AliasEvent) else node


class _Entry(NamedTuple):
    """A key and its value, or an item of a list."""

    holder: Any
    key: Any  # None in a list
    node: Any


class Draft:
    """A text that is being changed, and its `data` so far."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._read(text)

    def at(self, place: Place) -> Any:
        value = self.data
        for step in place:
            value = value[step]
        return value

    def replace(self, place: Place, value: Any) -> None:
        self._overwrite(self._own(place), value)

    def insert(self, place: Place, value: Any) -> None:
        """A new key goes last in its mapping. An item goes before the one that is now at its position."""
        holder, step = self._own(place[:-1], whole=False).node, place[-1]
        if isinstance(holder, MappingNode) and holder.flow_style and not self._has_braces(holder):
            self._splice(_start(holder), self._end(holder), f"{{{self._typed(holder)}}}")
            holder = self._own(place[:-1], whole=False).node
        self._add(holder, step, value)

    def remove(self, place: Place) -> None:
        entry = self._own(place)
        others = self.at(place[:-1]).copy()
        del others[place[-1]]
        if not others:
            self.replace(place[:-1], others)
            return
        if entry.holder.flow_style:
            self._remove_from_brackets(entry)
        else:
            self._remove_lines(entry)
        if isinstance(others, dict) and place[-1] in self.at(place[:-1]):  # it comes back through a merge
            self.replace(place[:-1], others)

    def wrap(self, place: Place, key: str | None = None) -> None:
        """Make the value the one item of a list, or with `key` the one value of a mapping."""
        entry, value = self._own(place), self.at(place)
        node, typed = entry.node, self._typed(entry.node)
        if key is None and isinstance(node, MappingNode) and not node.flow_style and not typed.startswith("&"):
            self._splice(_start(node), self._end(node), "- " + re.sub(r"\n(?=[^\r\n])", "\n  ", typed))
        elif _is_block(node) or (isinstance(node, ScalarNode) and not node.style and _inline(value) != typed):
            self._overwrite(entry, [value] if key is None else {key: value})
        else:
            self._splice(_start(node), self._end(node), f"[{typed}]" if key is None else f"{{{key}: {typed}}}")

    def _read(self, text: str) -> None:
        self.text, self.data = text, parse_document(text, self.name).data
        self._spaced = with_plain_spaces(text)
        yaml = reader()
        yaml.Composer = _KeepingAliases
        self._root = _Entry(None, None, yaml.compose(self._spaced))

    def _splice(self, start: int, end: int, new: str) -> None:
        self._read(self.text[:start] + re.sub(r"\r?\n", self._newline, new) + self.text[end:])

    def _own(self, place: Place, whole: bool = True) -> _Entry:
        """The entry at `place`, once no other place shares it through an alias or a merge.

        With `whole`, that goes for everything inside it too.
        """
        path = [self._root]
        for depth, step in enumerate(place, 1):
            holder = path[-1].node
            if (entry := _entry_at(holder, step)) is None:
                self._add(holder, step, self.at(place[:depth]))
                return self._own(place, whole)
            if isinstance(entry.node, _Alias):
                self._write_out(entry)
                return self._own(place, whole)
            path.append(entry)
        changing = {id(entry.node) for entry in (*path, *(_within(path[-1].node) if whole else ()))}
        for entry in _within(self._root.node):
            if isinstance(entry.node, _Alias) and id(entry.node.value) in changing:
                self._write_out(entry)
                return self._own(place, whole)
        return path[-1]

    def _write_out(self, alias: _Entry) -> None:
        self._splice(_start(alias.node), self._end(alias.node), _inline_node(alias.node.value))

    def _overwrite(self, entry: _Entry, value: Any) -> None:
        holder, key, node = entry
        if key is not None and (_is_empty(node) or _start(node) == _start(key)):  # `key:`, or `key:2` in braces
            end = self._end_of_entry(entry)
            colon = self.text.rfind(":", _start(key), end)
            self._splice(end if colon < 0 else colon, end, f": {_inline(value)}")
        elif key is not None and _is_block(node) and not isinstance(node, ScalarNode):
            self._overwrite_block(entry, value)
        elif isinstance(node, ScalarNode):
            start = _end_of(_ANCHOR, self._spaced, _start(node))
            gap = " " if _is_empty(node) else ""
            self._splice(start, self._end(node), gap + _quoted_like(self.text[start : start + 1], value))
        else:
            self._splice(_start(node), self._end(node), to_yaml(value).rstrip() if holder is None else _inline(value))

    def _overwrite_block(self, entry: _Entry, value: Any) -> None:
        colon = _end_of(_COLON, self._spaced, self._end(entry.key))
        comment = re.search(r" +#.*", self.text[colon : self._line_end(colon)])
        note, column = comment[0] if comment else "", entry.key.start_mark.column + _INDENT
        if value and isinstance(value, dict | list):
            new = f"{note}\n{' ' * column}{_block(value, column)}"
        else:
            new = f" {_inline(value)}{note}"
        self._splice(colon, self._end(entry.node), new)

    def _add(self, holder: Any, step: str | int, value: Any) -> None:
        entries = _entries(holder)
        position = step if isinstance(step, int) else len(entries)
        if holder.flow_style:
            new = _inline(value) if isinstance(step, int) else _inline({step: value})[1:-1]
            if position < len(entries):
                at, new = _start(entries[position].node), f"{new}, "
            elif entries:
                at, new = self._end_of_entry(entries[-1]), f", {new}"
            else:
                at = self._end(holder) - 1
            self._splice(at, at, new)
            return
        neighbour = entries[max(0, position - 1)]
        start = self._start_of_entry(neighbour)
        column = start - self._line_start(start)
        new = _new_item(value, neighbour.node, column) if isinstance(step, int) else _new_key(step, value, column)
        if position:
            at, new = self._line_end(self._end_of_entry(neighbour)), f"\n{' ' * column}{new}"
        else:
            at, new = self._above_its_comments(start), f"{new}\n{' ' * column}"
        self._splice(at, at, new)

    def _remove_from_brackets(self, entry: _Entry) -> None:
        start, end = self._start_of_entry(entry), self._end_of_entry(entry)
        if comma := _COMMA.match(self._spaced, end):
            end = comma.end()
        elif before := re.search(r", *\Z", self._spaced[:start]):
            start = before.start()
        if self._starts_its_line(start) and end == self._line_end(end):
            start = self._end_of_line_above(start)
        self._splice(start, end, "")

    def _remove_lines(self, entry: _Entry) -> None:
        start, end = self._start_of_entry(entry), self._line_end(self._end_of_entry(entry))
        if self._starts_its_line(start) and self._line_start(start) > self.text.startswith("\ufeff"):
            start = self._end_of_line_above(start)
        elif following := re.compile(r"\r?\n *+(?=[^\s#])" if self._line_start(start) else r"\r?\n *").match(
            self._spaced, end
        ):
            end = following.end()  # the next key moves up behind the dash
        self._splice(start, end, "")

    def _start_of_entry(self, entry: _Entry) -> int:
        if entry.key is not None:
            return _start(entry.key)
        if entry.holder.flow_style:
            return _start(entry.node)
        dashes = (_start(token) for token in reader().scan(self._spaced) if isinstance(token, BlockEntryToken))
        return max(dash for dash in dashes if dash < _start(entry.node))

    def _end_of_entry(self, entry: _Entry) -> int:
        if entry.key is not None and _is_empty(entry.node):
            return _end_of(_COLON, self._spaced, self._end(entry.key))
        return self._end(entry.node)

    def _end(self, node: Any) -> int:
        """The parser ends a block where the next thing starts, after any comments and empty lines."""
        if isinstance(node, MappingNode) and not self._has_braces(node):
            return self._end_of_entry(_entries(node)[-1])
        if isinstance(node, SequenceNode) and not node.flow_style:
            return self._end(node.value[-1])
        return _start(node) + len(self._spaced[_start(node) : node.end_mark.pointer].rstrip())

    def _has_braces(self, node: MappingNode) -> bool:
        return bool(node.flow_style) and self.text[_end_of(_ANCHOR, self._spaced, _start(node))] == "{"

    def _typed(self, node: Node) -> str:
        return self.text[_start(node) : self._end(node)]

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1 or int(self.text.startswith("\ufeff"))

    def _line_end(self, at: int) -> int:
        return _end_of(_REST_OF_LINE, self.text, at)

    def _end_of_line_above(self, at: int) -> int:
        return len(self.text[: self._line_start(at)].removesuffix("\n").removesuffix("\r"))

    def _starts_its_line(self, at: int) -> bool:
        return not self.text[self._line_start(at) : at].strip()

    def _above_its_comments(self, start: int) -> int:
        """Comments that stand right above an item, in line with it, are about it."""
        column = start - self._line_start(start)
        while self._starts_its_line(start):
            above = self._line_start(self._end_of_line_above(start))
            if above + column >= start or not self._spaced.startswith(f"{' ' * column}#", above):
                break
            start = above + column
        return start


def _entries(node: Any) -> list[_Entry]:
    if isinstance(node, MappingNode):
        return [_Entry(node, *pair) for pair in (as_meant(node.value) if node.flow_style else node.value)]
    return [_Entry(node, None, item) for item in node.value] if isinstance(node, SequenceNode) else []


def _entry_at(node: Node, step: str | int) -> _Entry | None:
    """None for a key that the mapping has only through a merge."""
    if isinstance(step, int):
        return _entries(node)[step]
    return next((entry for entry in _entries(node) if entry.key.value == step), None)


def _within(node: Node) -> Iterator[_Entry]:
    for entry in _entries(node):
        yield entry
        yield from _within(entry.node)


def _start(part: Any) -> int:
    return int(part.start_mark.pointer)


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and not node.value


def _is_block(node: Any) -> bool:
    return node.style in ("|", ">") if isinstance(node, ScalarNode) else not node.flow_style


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_inline(key)}: {_inline(each)}' for key, each in value.items())}}}"
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d[\d.]*|true|false", value):
        return value  # it needs no quotes, since every value is read as text
    return to_yaml([value], one_line=True).strip()[1:-1]


def _inline_node(node: Node) -> str:
    """A copy on one line, with its spellings but without its anchors."""
    if isinstance(node, _Alias):
        return _inline_node(node.value)
    if isinstance(node, SequenceNode):
        return f"[{', '.join(map(_inline_node, node.value))}]"
    if isinstance(node, MappingNode):
        return f"{{{', '.join(f'{_inline_node(key)}: {_inline_node(value)}' for _, key, value in _entries(node))}}}"
    if node.value == _MERGE or str(node.tag).endswith(":null"):
        return str(node.value or "null")
    return _inline(node.value)


def _quoted_like(mark: str, value: Any) -> str:
    keeps_them = mark in ("'", '"') and isinstance(value, str) and value.isprintable() and not {mark, "\\"} & set(value)
    return f"{mark}{value}{mark}" if keeps_them else _inline(value)


def _block(value: Any, column: int) -> str:
    """On lines of its own, of which the first is indented already."""
    if isinstance(value, dict):
        lines = [_new_key(key, each, column) for key, each in value.items()]
    else:
        lines = [_new_item(each, None, column) for each in value]
    return f"\n{' ' * column}".join(lines)


def _new_key(key: str, value: Any, column: int) -> str:
    if _fits(value):
        return f"{_inline(key)}: {_inline(value)}"
    return f"{_inline(key)}:\n{' ' * (column + _INDENT)}{_block(value, column + _INDENT)}"


def _new_item(value: Any, like: Node | None, column: int) -> str:
    as_a_block = isinstance(like, MappingNode) and not like.flow_style and isinstance(value, dict) and value
    return f"- {_block(value, column + _INDENT) if as_a_block or not _fits(value) else _inline(value)}"


def _fits(value: Any) -> bool:
    return not isinstance(value, dict | list) or len(_inline(value)) <= _LONGEST_INLINE
