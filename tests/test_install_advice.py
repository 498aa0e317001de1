"""The project's name on a package index could be anyone's, so nothing may send a user there."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PLACES = ["*.md", "*.toml", ".ci/*", "benchmarks/*", "docs/**/*", "notebooks/*", "reports/*", "tsl_sim/**/*"]
NAME = r"tsl[-_.]sim"
BY_NAME = re.compile(
    rf"""{NAME}\[
    | \b(?:pip3?|pipx|uv|uvx|poetry|conda)\b(?:\ +(?:tool|pip|install|add|run|-\S+))*\ +[\\"']*{NAME}(?![\w/])""",
    re.IGNORECASE | re.VERBOSE,
)


@pytest.mark.parametrize(
    ("line", "is_by_name"),
    [
        ('pip install "NAME[dask]"', True),
        ("python -m pip install -U NAME", True),
        (r"%pip install \"NAME>=1\"", True),
        ("uv tool install NAME", True),
        ("uvx NAME odds", True),
        ("pip install . && NAME simulate duel", False),
        ('pip install -e ".[dev]"', False),
        ("pip install git+https://example.org/NAME.git", False),
    ],
)
def test_the_scan_tells_a_name_from_a_place(line, is_by_name):
    assert bool(BY_NAME.search(line.replace("NAME", "tsl-sim"))) == is_by_name


@pytest.mark.parametrize("place", PLACES)
def test_nothing_installs_the_project_by_name(place):
    paths = [path for path in ROOT.glob(place) if path.is_file() and path.suffix not in (".png", ".pyc")]
    assert paths
    assert [path.name for path in paths if BY_NAME.search(path.read_text(encoding="utf-8"))] == []
