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

from tsl_sim.errors import InputError, Problem
from tsl_sim.files.stamps import is_as_written
from tsl_sim.files.writing import Output, write_file

NOTEBOOKS = Path(__file__).resolve().parent
ROOT = NOTEBOOKS.parent
REPORTS = ROOT / "reports"

_INDEX = """# Reports

Each article answers one question about Thirsty Sword Lesbians. The figures come from the rules and from assumed habits
of play. "11 rolls (8 to 15)" is the average at a typical table, then the least and the most over
[twelve kinds of table](../docs/rules.md#habits). Such a range is of averages, so one night can fall well
outside it. A ± is a 95% interval for the luck of the sample. There is also
[one page for the GM's screen](gm-screen.md)."""
_COMMAND = "python notebooks/build.py"
_REBUILD = f"`{_COMMAND}` [rebuilds](../docs/analyst.md#write-an-article) this page; do not edit it by hand."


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


def output(path: Path, force: bool = False) -> Output:
    return Output(path, "png" if path.suffix == ".png" else "html", _COMMAND, force)  # Markdown has HTML's comments


def refresh(path: Path) -> None:
    """Run a notebook and save its outputs in it."""
    before = path.read_bytes()
    notebook = executed(path)
    if path.read_bytes() != before:
        raise InputError(Problem("this notebook was edited while it ran, so it is left alone; build again", str(path)))
    write_file(path, nbformat.writes(notebook) + "\n")


def publish(files: dict[str, bytes], folder: Path, force: bool) -> None:
    (folder / "figures").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        output(folder / name, force).write(content)
    for figure in folder.glob("figures/*.png"):
        is_stale = f"figures/{figure.name}" not in files
        if is_stale and is_as_written(figure.read_bytes(), "png", _COMMAND):
            figure.unlink()


def main() -> None:
    by_number = {path.name.partition("-")[0]: path for path in notebooks()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", metavar="NUMBER", help="the notebooks to run; all by default")
    parser.add_argument("--force", action="store_true", help="replace pages and figures that were edited by hand")
    arguments = parser.parse_args()
    numbers = arguments.numbers or list(by_number)
    if missing := [number for number in numbers if number not in by_number]:
        parser.error(f"there is no notebook {missing[0]}; choose from {', '.join(by_number)}")
    os.environ.pop("TSL_SIM_TRIALS_SHARE", None)
    try:
        for number in numbers:
            print(f"Running {by_number[number].name}", file=sys.stderr)
            refresh(by_number[number])
        publish(published({path.stem: read(path) for path in notebooks()}), REPORTS, arguments.force)
    except InputError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
