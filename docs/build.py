"""Rewrites what stands between marker comments in these pages, from the program itself: python -m docs.build"""

import re
from collections.abc import Callable
from pathlib import Path

from docs.tables import assumptions, commands, keys, language, limits

PAGES = sorted(Path(__file__).parent.rglob("*.md"))
SECTIONS: dict[str, Callable[[], str]] = {
    name: section
    for module in (assumptions, commands, keys, language, limits)
    for name, section in module.SECTIONS.items()
}
MARKED = re.compile(r"(<!-- ([\w ]+): written by docs/build\.py -->\n).*?(<!-- end -->)", re.DOTALL)


def rebuilt(page: str) -> str:
    return MARKED.sub(lambda found: f"{found[1]}\n{SECTIONS[found[2]]()}\n\n{found[3]}", page)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(rebuilt(path.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
