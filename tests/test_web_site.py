"""The static site, with Python in the browser."""

import gzip
import os
import shutil
import tarfile
from pathlib import Path

import pytest

import tsl_sim
from tests.browser import PHONE, missing
from tests.test_learn import as_shown
from tests.web import DUEL, ENDLESS, Person, fragment, static_host
from tsl_sim import InputError
from tsl_sim.apps.web import runtime
from tsl_sim.apps.web.files import page_files
from tsl_sim.apps.web.site import export
from tsl_sim.files.documents import parse_document
from tsl_sim.studies.request import Work

pytestmark = [pytest.mark.xdist_group("site"), pytest.mark.usefixtures("whole_sessions")]


@pytest.fixture(scope="module")
def site(tmp_path_factory, whole_sessions):
    if not shutil.which("npm"):
        missing("building the site needs Node.js and npm")
    folder = tmp_path_factory.mktemp("host") / "some" / "path"
    export(folder, False, Work(), print)
    return folder


@pytest.fixture(scope="module")
def address(site):
    with static_host(site.parent.parent) as host:
        yield f"http://127.0.0.1:{host.server_port}/some/path/"


def test_it_is_the_same_page_and_within_its_size(site):
    files = {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    assert sum(len(gzip.compress(content, 6)) for content in files.values()) <= 16_000_000
    assert {name for name, content in page_files().items() if files[name] != content} == {"offline.js", "notice.txt"}
    with tarfile.open(site / "runtime" / "library.bin") as library:
        tops = {name.partition("/")[0] for name in library.getnames()}
    assert {"cache", "numpy", "tsl_sim"} <= tops
    assert tops.isdisjoint({"scipy", "pandas", "matplotlib"})


def test_every_kind_of_answer_comes_in_the_browser_with_the_same_figures(visit, address, tmp_path):
    """All in one visit, since Python takes a while to start."""
    gm = Person(visit(address, width=PHONE))
    gm.field("Angry").check()  # while it does
    assert "You can edit meanwhile" in gm.page.inner_text("#verdict")
    gm.presses("As it stands")
    scene = parse_document(gm.downloads("Download YAML"), "scene.yaml")
    native = tsl_sim.simulate(scene, seed=1)
    assert native.scene.party[0].conditions == ("angry",)
    gm.reads("final")
    (tmp_path / "report.html").write_text(gm.downloads("Download the report"), encoding="utf-8")
    rerun = tsl_sim.rerun(tmp_path / "report.html")
    assert (rerun.status, rerun.parts[0].metrics) == ("identical", native.metrics)

    gm.page.goto(address + fragment(ENDLESS, options={"question": "stands"}))
    gm.sees("Playing", "#verdict")
    gm.page.goto(address + fragment())  # which overtakes it
    gm.sees("Give Vex a threshold of 3 Conditions.", "#verdict")
    for question, words in (("Told example", "A typical scene"), ("Prep sheet", "The session takes")):
        gm.presses(question)
        gm.sees(words, "#verdict")
    gm.picks("Load a log", "chat.html", as_shown([("Ash", "Smitten", 9)]).encode())
    gm.sees("Read 1 roll", ".notices")
    gm.presses("Dismiss")
    gm.picks("Import a party", "ours.xlsx", _workbook(tmp_path))
    gm.sees("The party is now Zoë.", ".notices")

    gm.goes_to("Move")
    move = tsl_sim.read(text=gm.page.input_value("#source")).scenario
    gm.sees(tsl_sim.balance(move, quick=True, trials=200).move_reports[0].reason, "#verdict")
    gm.goes_to("Game")
    gm.sees("more String Advances", "#verdict")
    assert gm.fits()
    assert gm.seen.errors + gm.seen.blocked == []


def _workbook(folder):
    from openpyxl import Workbook

    book = Workbook()
    for row in (("Name", "Daring"), ("Zoë", 2)):
        book.active.append(row)
    book.save(folder / "ours.xlsx")
    return (folder / "ours.xlsx").read_bytes()


def test_it_works_offline_after_one_visit_in_two_tabs(visit, site):
    with static_host(site) as host:
        address = f"http://127.0.0.1:{host.server_port}/"
        first = Person(visit(address + fragment()))
        first.field("Foe's name").fill("Nyx")
        first.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    second = Person(visit(address, beside=first.seen))
    first.page.close()
    assert "Give Nyx a threshold of 3" in second.reads()
    assert second.downloads("Download YAML") == DUEL.replace("Vex", "Nyx")


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        export(tmp_path, False, Work(), print)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("npm", "said"),
    [
        (None, "needs npm; install Node.js"),
        ("echo no such registry >&2; exit 1", r"could not fetch pyodide@.*\nno such registry"),
        ("echo other > pyodide.tgz", "is not the pyodide@"),
    ],
)
def test_it_says_what_to_do_when_it_cannot_get_the_runtime(npm, said, tmp_path, monkeypatch):
    for name in ("npm", "node") if npm else ():
        (tmp_path / name).write_text(f"#!/bin/sh\n{npm}\n")
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=said):
        export(tmp_path / "site", False, Work(), print)
    assert os.listdir(tmp_path / "site") == []  # noqa: PTH208


def test_every_library_is_pinned_by_version_and_hash():
    pins = [line.split() for line in Path(runtime.WHEELS).read_text().splitlines() if not line.startswith("#")]
    assert pins
    assert all("==" in name and digest.startswith("--hash=sha256:") for name, digest in pins)
