"""No command destroys work."""

import os
from codecs import BOM_UTF8
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

import tsl_sim
from tsl_sim import InputError
from tsl_sim.files.writing import Output
from tsl_sim.scenario.loading import EXAMPLES

MINE = b"# Bree hates this villain\nparty: [{name: Bree, style: careful}]\n"
FEW = "--trials 20"
CALIBRATE = f"calibrate scene.yaml {FEW} --no-levers --no-styles"
STUDIES = [
    "odds 2d6",
    f"simulate scene.yaml {FEW}",
    "replay scene.yaml --kind random",
    CALIBRATE,
    f"solve scene.yaml --maximize won --listed-moves {FEW}",
    "balance draft-move --quick",
    f"compare scene.yaml duel {FEW}",
    f"campaign scene.yaml {FEW}",
    f"sweep scene.yaml --vary threshold=1,2 --workers 1 {FEW}",
]
# Two runs of one command that write different things, and a name for their file.
WRITERS = [
    ("party ash.csv -o", "party eve.csv -o", "out.yaml"),
    (f"{CALIBRATE} -o", f"{CALIBRATE} --party eve.csv -o", "out.yaml"),
    (f"report alone.yaml {FEW} --seed 1 -o", f"report alone.yaml {FEW} --seed 2 -o", "out.html"),
    ("report --rerun scene.html --inputs", "report --rerun alone.html --inputs", "out.yaml"),
    ("odds 2d6 --report", "odds 3d6 --report", "out.html"),
    ("odds 2d6 --chart", "odds 3d6 --chart", "out.svg"),
    ("odds 2d6 --chart", "odds 3d6 --chart", "out.png"),
]


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scene.yaml").write_text("party: Ash\nfoes: Vex\nmax_turns: 2")
    Path("alone.yaml").write_text("party: Ash\nmax_turns: 2")
    for name in ("Ash", "Eve"):
        Path(f"{name.lower()}.csv").write_text(f"Name,Daring,Grace,Heart,Wit,Spirit\n{name},2,1,0,0,-1")


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(("first", "second", "name"), WRITERS)
def test_a_command_replaces_only_its_own_unedited_file(first, second, name, cli):
    if "--rerun" in first:
        for stem in ("scene", "alone"):
            tsl_sim.report(tsl_sim.replay(f"{stem}.yaml", kind="random", seed=1), output=f"{stem}.html")
    out = Path(name)
    assert cli(*first.split(), out).code == 0
    earlier = out.read_bytes()
    assert cli(*second.split(), out).code == 0
    assert out.read_bytes() != earlier
    for work in (MINE, earlier + b"# mine\n", earlier[:40] + b"!" + earlier[41:]):
        out.write_bytes(work)
        refusal = cli(*second.split(), out)
        assert (refusal.code, refusal.out, out.read_bytes()) == (2, "", work)
        assert "--force" in refusal.err
        assert ("has changed since" in refusal.err) == (work != MINE)
    assert cli(*second.split(), out, "--force").code == 0
    assert out.read_bytes() != work


@pytest.mark.parametrize("study", STUDIES)
def test_every_chart_and_report_is_refused_before_the_run(study, cli):
    for flag, name in (("--chart", "mine.svg"), ("--report", "mine.html")):
        Path(name).write_bytes(MINE)
        before, refusal = files(), cli(*study.split(), flag, name)
        assert (refusal.code, refusal.out, files()) == (2, "", before)
        assert "already exists" in refusal.err
    assert cli(*study.split(), "--chart", "mine.svg", "--force").code == 0
    assert ElementTree.parse("mine.svg").getroot().tag.endswith("svg")


def test_another_commands_file_is_kept(cli):
    cli("party", "eve.csv", "-o", "party.yaml")
    cli("odds", "2d6", "--report", "page.html", "--chart", "chart.png")
    before = files()
    assert cli(*CALIBRATE.split(), "-o", "party.yaml").code == 2
    assert cli("report", "scene.yaml", "-o", "page.html").code == 2
    assert cli("simulate", "scene.yaml", "--chart", "chart.png").code == 2
    assert files() == before


@pytest.mark.parametrize("kind", ["yaml", "html", "svg"])
@pytest.mark.parametrize(
    "resave",
    [lambda text: text.replace(b"\n", b"\r\n"), lambda text: BOM_UTF8 + text, bytes.rstrip],
    ids=["crlf", "bom", "no final newline"],
)
def test_saving_again_is_no_edit(kind, resave):
    output = Output(Path("out"), kind, "tsl-sim party")
    output.write("one\r\ntwo\n\n")
    output.path.write_bytes(resave(output.path.read_bytes()))
    output.write("three")
    assert output.path.read_text().startswith("three\n")


def test_a_stamped_png_is_sound(cli):
    cli("odds", "2d6", "--chart", "chart.png")
    with Image.open("chart.png") as picture:
        picture.verify()  # each chunk's checksum
    with Image.open("chart.png") as picture:
        assert "tsl-sim odds" in picture.text["Comment"]


def test_an_example_is_hers_from_the_start(cli):
    for _ in range(2):
        assert cli("examples", "duel", "-o", "mine.yaml").code == 0
    assert cli("examples", "boss-fight", "-o", "mine.yaml").code == 2
    assert Path("mine.yaml").read_bytes() == EXAMPLES["duel"].read_bytes()
    assert cli("examples", "boss-fight", "-o", "mine.yaml", "--force").code == 0
    assert Path("mine.yaml").read_bytes() == EXAMPLES["boss-fight"].read_bytes()


@pytest.mark.parametrize(
    "words",
    [
        "party ash.csv -o ash.csv",
        f"{CALIBRATE} -o scene.yaml",
        f"{CALIBRATE} --party ash.csv -o linked.csv",
        "calibrate including.yaml -o scene.yaml",
        "report --rerun page.html --inputs page.html",
        "report scene.html -o scene.html",
        "simulate scene.html --report scene.html",
    ],
)
def test_force_never_replaces_an_input(words, cli):
    os.link("ash.csv", "linked.csv")
    Path("including.yaml").write_text("include: scene.yaml")
    Path("scene.html").write_text("party: Ash\nfoes: Vex")
    tsl_sim.report(tsl_sim.replay("scene.yaml", kind="random", seed=1), output="page.html")
    before, refusal = files(), cli(*words.split(), "--force")
    assert (refusal.code, refusal.out, files()) == (2, "", before)
    assert "this is an input file" in refusal.err


@pytest.mark.parametrize(
    "words", [f"{CALIBRATE} -o x.html --report sub/../x.html", f"{STUDIES[-1]} -o x.png --chart x.png"]
)
def test_two_outputs_may_not_share_a_file(words, cli):
    Path("sub").mkdir()
    refusal = cli(*words.split(), "--force")
    assert (refusal.code, list(Path().glob("x.*"))) == (2, [])
    assert "two outputs" in refusal.err


def test_work_saved_during_the_run_is_kept():
    page = Path("page.html")
    with pytest.raises(InputError, match="already exists"):
        tsl_sim.report("alone.yaml", output=page, trials=20, progress=lambda *_: page.write_bytes(MINE))
    assert page.read_bytes() == MINE


def test_save_follows_the_rule():
    result = tsl_sim.calibrate("scene.yaml", trials=20, seed=1, levers=False, styles=False)
    with pytest.raises(InputError, match="force=True"):
        result.save("alone.yaml")
    with pytest.raises(InputError, match="input file"):
        result.save("scene.yaml", force=True)
    result.save("alone.yaml", force=True)
    assert "Vex" in Path("alone.yaml").read_text()


def test_watch_keeps_rewriting_its_own_files(cli, monkeypatch):
    Path("mine.yaml").write_text("moves: {first: {do: [mark_xp]}}")

    def sleep(_):
        if "Second" in Path("page.html").read_text(encoding="utf-8"):
            raise KeyboardInterrupt
        assert next(waits, None), "the page was not rewritten"
        Path("mine.yaml").write_text("moves: {second: {do: [mark_xp]}}")

    waits = iter(range(1, 3))
    monkeypatch.setattr("tsl_sim.apps.cli.balance.time.sleep", sleep)
    outcome = cli("balance", "mine.yaml", "--watch", "--quick", "--chart", "chart.png", "--report", "page.html")
    assert (outcome.err.count("Wrote chart.png"), outcome.err.count("Wrote page.html")) == (2, 2)
