"""A page as it appears in a terminal."""

from collections.abc import Callable, Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column
from rich.table import Table as Grid
from rich.text import Text

from tsl_sim.present.escaping import encodable, printable
from tsl_sim.present.page import Bullets, Listing, Page, Table

WIDTH = 100


def to_terminal(page: Page, like: Console | None = None) -> str:
    """The page as text, with the width and colours of the console that it is `like`."""
    shown = like is not None and like.is_terminal
    console = Console(
        width=min(like.width, WIDTH) if like and shown else WIDTH, force_terminal=shown, force_jupyter=False
    )

    def text(words: str, style: str = "") -> Text:
        # Before the layout, since a sign that is spelled out takes more room.
        return Text(encodable(printable(words), like.encoding if like else "utf-8"), style)

    with console.capture() as capture:
        console.print(text(page.title, "bold"))
        for paragraph in page.answer:
            console.print(text(paragraph))
        for section in page.sections:
            console.print()
            if section.title:
                console.print(text(section.title, "bold"))
            if isinstance(section, Listing):
                console.print(text(section.text.rstrip()), soft_wrap=True)
            else:
                for part in _table(section, text) if isinstance(section, Table) else _bullets(section, text):
                    console.print(part)
    return "".join(line.rstrip() + "\n" for line in capture.get().splitlines())


def _table(table: Table, text: Callable[..., Text]) -> Iterator[RenderableType]:
    columns = [
        Column(text(name), justify="left" if i < table.labels else "right", overflow="fold")
        for i, name in enumerate(table.columns)
    ]
    grid = Grid(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="")
    for row in table.rows:
        grid.add_row(*map(text, row))
    yield grid
    if table.note:
        yield text(table.note, "dim")


def _bullets(bullets: Bullets, text: Callable[..., Text]) -> Iterator[RenderableType]:
    grid = Grid.grid(Column(), Column(overflow="fold"), padding=(0, 1))
    for item in bullets.items:
        grid.add_row("-", text(item))
    yield grid
