"""A page as it appears in a terminal."""

from collections.abc import Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from tsl_sim.present.escaping import printable
from tsl_sim.present.page import Bullets, Listing, Page, Table

WIDTH = 100


def to_terminal(page: Page, like: Console | None = None) -> str:
    """The page as text, with the width and colours of the console that it is `like`."""
    shown = like is not None and like.is_terminal
    console = Console(
        width=min(like.width, WIDTH) if like and shown else WIDTH, force_terminal=shown, force_jupyter=False
    )
    with console.capture() as capture:
        console.print(_text(page.title, "bold"))
        for paragraph in page.answer:
            console.print(_text(paragraph))
        for section in page.sections:
            console.print()
            if section.title:
                console.print(_text(section.title, "bold"))
            if isinstance(section, Listing):
                console.print(_text(section.text.rstrip()), soft_wrap=True)
            else:
                for part in _table(section) if isinstance(section, Table) else _bullets(section):
                    console.print(part)
    return "".join(line.rstrip() + "\n" for line in capture.get().splitlines())


def _text(words: str, style: str = "") -> Text:
    return Text(printable(words), style)


def _table(table: Table) -> Iterator[RenderableType]:
    columns = [
        Column(_text(name), justify="left" if i < table.labels else "right", overflow="fold")
        for i, name in enumerate(table.columns)
    ]
    grid = Grid(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="")
    for row in table.rows:
        grid.add_row(*map(_text, row))
    yield grid
    if table.note:
        yield _text(table.note, "dim")


def _bullets(bullets: Bullets) -> Iterator[RenderableType]:
    grid = Grid.grid(Column(), Column(overflow="fold"), padding=(0, 1))
    for item in bullets.items:
        grid.add_row("-", _text(item))
    yield grid
