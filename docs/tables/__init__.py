"""The generated parts of the manual. Each module lists its own as SECTIONS, by the name in the marker."""

from collections.abc import Callable, Iterable, Iterator

Rows = Iterator[tuple[str, ...]]  # the headings come first


def code(words: Iterable[object]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())


def table(rows: Rows) -> str:
    headings, *others = rows
    lines = [f"| {' | '.join(map(one_line, row))} |" for row in (headings, *others)]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def tables(makers: dict[str, Callable[[], Rows]]) -> dict[str, Callable[[], str]]:
    return {name: lambda rows=rows: table(rows()) for name, rows in makers.items()}
