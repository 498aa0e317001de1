"""Fetching Python and its libraries for a browser, with the user's own npm and pip."""

import re
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from tsl_sim.errors import InputError

PYODIDE = "pyodide@314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
WHEELS = Path(__file__).with_name("wheels.txt")

# Some hosts do not serve .mjs as a script.
_OF_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
    "python_stdlib.zip": "python_stdlib.zip",
}
# The second is for MarkupSafe, which has no wheel for the first. It does without its compiled part.
_PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux2014_x86_64")
_UNUSED = re.compile(
    r"/tests/|^numpy/(f2py|fft|polynomial|testing|_pyinstaller|\w+/(include|lib|_examples))/|^pydantic/v1/"
    r"|(\.(pyi|pxd|c)|linux-gnu\.so|_tests\.[^/]*\.so|/RECORD)$"
)
_COMPILE = Path(__file__).with_name("compile.js")
_LAST_LINES = 6
_NEEDS_NODE = "install Node.js 20 or later, which brings npm. `tsl-sim lab` without --export needs neither"
_NEEDS_PACKAGES = "check that it can reach its registry, or set it to a mirror, and try again"


def check_for_tools() -> None:
    for name in ("npm", "node"):
        _program(name)
    _pip()


def fetch_pyodide(folder: Path) -> dict[str, bytes]:
    """Its files, by the names that they have in the site. `folder`/package then holds all of it."""
    _run(
        f"npm could not fetch {PYODIDE}",
        [_program("npm"), "pack", "--loglevel=error", PYODIDE],
        folder,
        _NEEDS_PACKAGES,
    )
    (archive,) = folder.glob("*.tgz")
    if sha256(archive.read_bytes()).hexdigest() != PYODIDE_SHA256:
        raise InputError(
            f"what npm fetched is not the {PYODIDE} that tsl-sim was made for; check which registry it uses"
        )
    with tarfile.open(archive) as package:
        package.extractall(folder, filter="data")
    return {new: (folder / "package" / old).read_bytes() for old, new in _OF_PYODIDE.items()}


def fetch_libraries(folder: Path, library: Path) -> None:
    """Unpacked into `library`."""
    command = [*_pip(), "download", "--quiet", "--require-hashes", "--no-deps", "--only-binary=:all:"]
    command += ["--python-version=3.14", *(f"--platform={each}" for each in _PLATFORMS), "--requirement", str(WHEELS)]
    _run("pip could not fetch the libraries", command, folder, _NEEDS_PACKAGES)
    for wheel in folder.glob("*.whl"):
        with ZipFile(wheel) as contents:
            contents.extractall(library, [name for name in contents.namelist() if not _UNUSED.search(name)])


def compile_with_pyodide(folder: Path, library: Path) -> None:
    """Bytecode starts sooner than source, and must be that of the browser's Python."""
    script = shutil.copy(_COMPILE, folder / "compile.mjs")
    _run("Node.js could not run Pyodide", [_program("node"), str(script), str(library)], folder, _NEEDS_NODE)


def _program(name: str) -> str:
    if (path := shutil.which(name)) is None:
        raise InputError(f"building the site needs {name}; {_NEEDS_NODE}")
    return path


def _pip() -> list[str]:
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if path := shutil.which("pip") or shutil.which("pip3"):
        return [path]
    raise InputError("building the site needs pip; add it with: python -m ensurepip")


def _run(failure: str, command: list[str], folder: Path, advice: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise InputError(f"{failure}; {advice}. It said:", *done.stderr.strip().splitlines()[-_LAST_LINES:])
