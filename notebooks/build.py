"""Run the notebooks and rebuild reports/ from their outputs."""

import argparse
import os
import re
import sys
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

NOTEBOOKS = Path(__file__).resolve().parent
ROOT = NOTEBOOKS.parent
REPORTS = ROOT / "reports"

_INDEX = """# Reports

Each article answers one question about Thirsty Sword Lesbians. The figures come from the rules and from assumed habits
of play, and each article says how much those matter. A ± is a 95% interval for the luck of the sample; a figure without
one is exact. There is also [one page for the GM's screen](gm-screen.md)."""
_REBUILD = "`python notebooks/build.py` [rebuilds](../docs/notebooks.md) this page; do not edit it by hand."


def notebooks() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def executed(path: Path) -> NotebookNode:
    """The notebook with fresh outputs from this checkout, and nothing that tells when or where it ran."""
    notebook = read(path)
    client = NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": NOTEBOOKS}})
    client.execute(env=os.environ | {"PYTHONPATH": str(ROOT)})
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        cell.metadata = {"tags": tags} if (tags := cell.metadata.get("tags")) else {}
    return notebook


def published(by_name: dict[str, NotebookNode]) -> dict[str, bytes]:
    """Every file of reports/, by its path there."""
    files, index = {}, [_INDEX]
    for name, notebook in by_name.items():
        figures: dict[str, bytes] = {}
        article = list(_blocks(notebook.cells, name, figures))
        source = f"The code is in [this notebook](../notebooks/{name}.ipynb). {_REBUILD}"
        files[f"{name}.md"] = _page(*article, "---", source)
        if screen := list(_blocks(_tagged(notebook, "gm-screen"), f"{name}-screen", figures)):
            heading = screen[0].removeprefix("#")
            files["gm-screen.md"] = _page(heading, *screen[1:], f"From [this article]({name}.md). {_REBUILD}")
        question = article[0].splitlines()[0].removeprefix("# ")
        index += [f"## [{question}]({name}.md)", *_blocks(_tagged(notebook, "answer"), name, figures)]
        files |= figures
    return files | {"README.md": _page(*index, "---", _REBUILD)}


def _tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", ())]


def _blocks(cells: list[NotebookNode], name: str, figures: dict[str, bytes]) -> Iterator[str]:
    """The prose and outputs of `cells` as Markdown. Their charts are added to `figures`."""
    for cell in cells:
        if cell.cell_type == "markdown":
            yield cell.source
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if "image/png" in data:
                path = f"figures/{name}-{len(figures) + 1}.png"
                figures[path] = b64decode(data["image/png"])
                alt = re.sub(r"[\[\]]", "", output.metadata["image/png"]["alt"])
                yield f"![{alt}]({path})"
            elif "text/markdown" in data:
                yield data["text/markdown"]
            else:
                raise ValueError(f"{name}: an article holds only prose, tables and charts, not {output}")


def _page(*blocks: str) -> bytes:
    return ("\n\n".join(block.strip() for block in blocks) + "\n").encode()


def main() -> None:
    by_number = {path.name.partition("-")[0]: path for path in notebooks()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", metavar="NUMBER", help="the notebooks to run; all by default")
    numbers = parser.parse_args().numbers or list(by_number)
    if missing := [number for number in numbers if number not in by_number]:
        parser.error(f"there is no notebook {missing[0]}; choose from {', '.join(by_number)}")
    os.environ.pop("TSL_SIM_TRIALS_SHARE", None)
    for number in numbers:
        print(f"Running {by_number[number].name}", file=sys.stderr)
        nbformat.write(executed(by_number[number]), by_number[number])
    files = published({path.stem: read(path) for path in notebooks()})
    (REPORTS / "figures").mkdir(parents=True, exist_ok=True)
    for old in REPORTS.glob("figures/[0-9]*.png"):
        old.unlink()
    for path, content in files.items():
        (REPORTS / path).write_bytes(content)


if __name__ == "__main__":
    main()
