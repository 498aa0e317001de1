"""The page as a static site, which brings its own Python."""

import gzip
import io
import json
import shutil
import tarfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tsl_sim.apps.web import runtime
from tsl_sim.apps.web.catalogue import catalogue
from tsl_sim.apps.web.files import CATALOGUE, NOTICE, page_files
from tsl_sim.errors import InputError, Problem
from tsl_sim.files.writing import write_file
from tsl_sim.language.game import RULEBOOK
from tsl_sim.studies.balance.ahead import worked_out_ahead
from tsl_sim.studies.request import Work

_PACKAGE = RULEBOOK.parent
_RUNTIME, _OFFLINE = "runtime", "offline.js"
_LIBRARY = "runtime/library.bin"  # a .tar.gz, which under that name some hosts would have the browser unpack
_OF_OTHERS = f"""
tsl-sim's own code is under the MIT licence. This site runs it with {runtime.PYODIDE}, which is under the Mozilla Public
License 2.0 and holds Python, under the PSF licence; their source is at https://github.com/pyodide/pyodide. The licence
of each library is in its .dist-info folder within {_LIBRARY}, which is a .tar.gz archive.
"""
_UNUSED = shutil.ignore_patterns("__pycache__", "page", "cli")


def export(folder: Path, with_playbooks: bool, work: Work, note: Callable[[str], None]) -> None:
    """Nothing is written until all of it is ready."""
    _check_is_ours(folder)
    runtime.check_for_tools()
    with TemporaryDirectory(prefix="tsl-sim-") as name, ThreadPoolExecutor(1) as background:
        scratch = Path(name)
        library = scratch / "library"
        note("Fetching Python and its libraries for the browser.")
        pyodide = runtime.fetch_pyodide(scratch)
        runtime.fetch_libraries(scratch, library)
        shutil.copytree(_PACKAGE, library / _PACKAGE.name, ignore=_UNUSED)
        compiled = background.submit(runtime.compile_with_pyodide, scratch, library)
        note("Playing what verdicts are measured against, so that no visitor waits for it.")
        figures = worked_out_ahead(with_playbooks, work)
        compiled.result()
        files = {path.relative_to(library).as_posix(): path for path in library.rglob("*") if path.is_file()}
        packed = {name: path.read_bytes() for name, path in files.items()}
    site = page_files() | {f"{_RUNTIME}/{name}": content for name, content in pyodide.items()}
    site[_LIBRARY] = _archive(packed | {f"cache/{name}": content for name, content in figures.items()})
    site[CATALOGUE] = json.dumps(catalogue() | {"replies": "worker", "opening": None}).encode()
    site[NOTICE] += _OF_OTHERS.encode()
    site[_OFFLINE] = _with_its_list(site)
    for address, content in site.items():
        (folder / address).parent.mkdir(parents=True, exist_ok=True)
        write_file(folder / address, content)


def _check_is_ours(folder: Path) -> None:
    """A site that was built before may be replaced. Hidden files, such as a repository's, are left alone."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        holds_something = any(not each.name.startswith(".") for each in folder.iterdir())
    except OSError as error:
        raise InputError(Problem(f"cannot use this as a folder: {error.strerror}", str(folder))) from error
    if holds_something and not (folder / _LIBRARY).exists():
        raise InputError(Problem("this folder holds other files; name a new or an empty one", str(folder)))


def _archive(files: dict[str, bytes]) -> bytes:
    """Without dates, so that an unchanged site is not downloaded again."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name in sorted(files, key=lambda name: (Path(name).suffix, name)):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    return gzip.compress(content.getvalue(), mtime=0)


def _with_its_list(site: dict[str, bytes]) -> bytes:
    """The script that keeps the site for offline use. A browser fetches everything anew when it changes."""
    version = sha256(b"".join(site.values())).hexdigest()[:16]
    listed = json.dumps({"version": version, "files": [name for name in site if name != _OFFLINE]})
    return site[_OFFLINE].replace(b'{ version: "", files: [""] }', listed.encode())
