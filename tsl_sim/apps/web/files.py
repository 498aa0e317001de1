"""The page's own files, which are the same however it is served."""

from pathlib import Path

from tsl_sim.language.game import RULEBOOK

PAGE = Path(__file__).with_name("page")
CATALOGUE, NOTICE = "catalogue.json", "notice.txt"
KINDS = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".txt": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
}


def page_files() -> dict[str, bytes]:
    """By their addresses within the site."""
    paths = sorted(path for path in PAGE.rglob("*") if path.suffix in KINDS)
    files = {path.relative_to(PAGE).as_posix(): path.read_bytes() for path in paths}
    return files | {NOTICE: (RULEBOOK / "NOTICE.md").read_bytes()}
