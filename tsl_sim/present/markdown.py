"""A page as Markdown."""

import re
from collections.abc import Iterable

from tsl_sim.present.escaping import for_markdown, printable
from tsl_sim.present.page import Bullets, Listing, Page, Section, Table


def to_markdown(page: Page) -> str:
    blocks = [f"# {for_markdown(page.title)}", *map(for_markdown, page.answer)]
    for section in page.sections:
        if section.title:
            blocks.append(f"## {for_markdown(section.title)}")
        blocks.append(section_markdown(section))
    return "\n\n".join(blocks) + "\n"


def section_markdown(section: Section) -> str:
    match section:
        case Bullets():
            return "\n".join(f"- {for_markdown(item)}" for item in section.items)
        case Listing():
            fence = "`" + max(["``", *re.findall("`+", section.text)], key=len)
            return f"{fence}yaml\n{printable(section.text).rstrip()}\n{fence}"
        case Table():
            rule = ["---" if i < section.labels else "--:" for i in range(len(section.columns))]
            lines = [_row(section.columns), f"|{'|'.join(rule)}|", *map(_row, section.rows)]
            if section.note:
                lines += ["", for_markdown(section.note)]
            return "\n".join(lines)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(for_markdown, cells))} |"
