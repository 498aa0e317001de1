import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import psutil
import pytest

import tsl_sim
from tsl_sim import InputError, replay
from tsl_sim.files.writing import write_file
from tsl_sim.present import formats
from tsl_sim.present.charts.figure import to_png
from tsl_sim.present.charts.fonts import legible

NASTY = "=1+1\x1b[2J\x07\r\n# <b>|[x](y)\u202e"
OBEYED = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
SCENE = {
    "name": NASTY,
    "party": [{"name": NASTY, "pronouns": NASTY, "moves": ["jab"], "actions": ["jab"]}],
    "foes": [{"name": f"@{NASTY}", "threshold": 1}],
    "moves": {"jab": {"name": NASTY, "text": NASTY, "trigger": NASTY, "roll": "wit", "7+": ["inflict_condition"]}},
    "endings": {"fled": {"if": "scene.turns > 1", "text": NASTY}},
}
COMMANDS = [
    "simulate scene.yaml --trials 50 --sheets",
    "replay scene.yaml --kind random",
    "campaign scene.yaml --trials 50",
    "calibrate scene.yaml --trials 50 --no-levers --no-styles",
    "solve scene.yaml --maximize won --trials 50 --listed-moves",
    "balance scene.yaml --quick",
    "compare scene.yaml duel --trials 50",
    "sweep scene.yaml --vary threshold=1,2 --trials 50",
    "report scene.yaml -o page.html --trials 50",
    "check scene.yaml",
    "moves scene.yaml jab",
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, links and devices")


def start(*arguments, env=None, **streams):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])} | (env or {})
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    command = [sys.executable, "-m", "tsl_sim", *map(str, arguments)]
    return subprocess.Popen(command, env=env, start_new_session=True, **streams)


@pytest.mark.parametrize("command", COMMANDS)
def test_names_stay_text(command, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scene.yaml").write_text(json.dumps(SCENE))
    results, render = [], formats.render
    monkeypatch.setattr(formats, "render", lambda *given: results.append(given[0]) or render(*given))
    outcome = cli(*command.split())
    assert outcome.code == 0, outcome.err
    markdown, table = results[0].to_markdown(), render(results[0], "csv")
    assert not OBEYED.search(outcome.out + outcome.err + markdown + table + render(results[0], "json"))
    assert not re.search(r"<b>|\[x\]\(", re.sub(r"(?s)```yaml.*?```", "", markdown))
    assert not [cell for row in csv.reader(io.StringIO(table)) for cell in row if cell.startswith(("=", "@"))]


@pytest.mark.parametrize("arguments", [["check", NASTY], ["check", "duel", NASTY], [NASTY], ["odds", NASTY]])
def test_errors_do_not_pass_on_control_codes(arguments, cli):
    outcome = cli(*arguments)
    assert outcome.code == 2
    assert "=1+1" in outcome.err
    assert not OBEYED.search(outcome.err)


def test_a_mistake_takes_one_line_whatever_it_quotes():
    with pytest.raises(InputError) as refusal:
        tsl_sim.check({"one\nother.yaml:3: two": 1})
    assert len(str(refusal.value).splitlines()) == 1


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("simulate duel --chart chart.jpg", "must end in .png or .svg"),
        ("simulate duel --chart nowhere/chart.png", "there is no folder"),
        ("simulate duel --report nowhere/page.html", "there is no folder"),
        ("calibrate duel -o nowhere/scene.yaml", "there is no folder"),
        ("report duel -o nowhere/page.html", "there is no folder"),
    ],
)
def test_a_bad_name_is_refused_before_the_run(words, complaint, cli):
    outcome = cli(*words.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert complaint in outcome.err


@posix_only
@pytest.mark.parametrize("victim", ["scene.yaml", "rules.yaml", "roster.csv", "link.yaml"])
def test_no_input_is_overwritten(victim, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("scene.yaml").write_text("include: rules.yaml\nparty: roster.csv\nfoes: Vex")
    Path("rules.yaml").write_text("max_turns: 3")
    Path("roster.csv").write_text("Name,Daring,Grace,Heart,Wit,Spirit\nAsh,2,1,0,0,-1")
    Path("link.yaml").symlink_to("rules.yaml")
    before = Path(victim).read_text()
    outcome = cli("calibrate", "scene.yaml", "--trials", 50, "--no-levers", "--no-styles", "-o", victim)
    assert "this is an input file" in outcome.err
    assert Path(victim).read_text() == before


@posix_only
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    write_file(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(InputError, match="a device or a pipe"):
        write_file(pipe, "new")
    assert pipe.is_fifo()


@posix_only
def test_a_write_that_fails_halfway_leaves_the_old_file(tmp_path):
    import resource

    (file := tmp_path / "scene.yaml").write_text("old")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, usual[1]))
    try:
        with pytest.raises(InputError, match="cannot write"):
            write_file(file, "new" * 1_000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["odds 2d6", "--version", "--help"])
def test_a_full_disk(words):
    with Path("/dev/full").open("w") as full:
        process = start(*words.split(), stdout=full, env={"PYTHONUNBUFFERED": ""})
    assert (process.communicate()[1], process.returncode) == (b"cannot finish: No space left on device\n", 1)


@posix_only
@pytest.mark.parametrize("words", ["odds 2d6", "--version"])
def test_a_closed_pipe(words):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*words.split(), stdout=writer, env={"PYTHONUNBUFFERED": ""})
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == (b"", 1)


@pytest.mark.parametrize(
    "env", [{"PYTHONIOENCODING": "ascii"}, {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}]
)
def test_a_terminal_without_unicode(env):
    out, err = start("simulate", "playbook-party", "--trials", 50, "--details", env=env).communicate()
    assert err == b""
    assert "+/-" in out.decode("ascii")
    assert b"-----" in out
    assert b"\\" not in out


@posix_only
@pytest.mark.parametrize("words", ["simulate duel", "sweep duel --vary threshold=2..5"])
def test_ctrl_c_stops_the_workers_quietly(words, tmp_path):
    process = start(*words.split(), "--trials", 10**10, "--workers", 2, cwd=tmp_path)
    parent = psutil.Process(process.pid)
    while sum(child.cpu_times().user > 0.3 for child in parent.children()) < 2:
        assert process.poll() is None
        time.sleep(0.1)
    os.killpg(process.pid, signal.SIGINT)
    _, err = process.communicate()  # returns once every worker has let go of the pipes
    assert process.returncode == 130
    assert re.fullmatch(rb"(Stopped\..*\n)?", err), err.decode()


def test_running_out_of_memory(cli, monkeypatch):
    monkeypatch.setattr("tsl_sim.studies.simulate.run.run", lambda *_: bytearray(sys.maxsize))
    outcome = cli("simulate", "duel")
    assert outcome.code == 1
    assert outcome.err.startswith("ran out of memory")


def test_a_chart_has_no_empty_boxes(tmp_path):
    names = ["\U0001f5e1\ufe0f Ash", "剣", "\U0001fa77"]
    with warnings.catch_warnings(
        action="error", category=UserWarning
    ):  # Matplotlib warns of each sign that it cannot draw
        assert to_png(replay({"party": names, "foes": ["Vex"]}, seed=1).plot()).startswith(b"\x89PNG")
    assert len(set(map(legible, names))) == 3


def test_a_notebooks_shell_still_gets_an_answer_and_a_chart(tmp_path):
    command = [sys.executable, "-m", "tsl_sim", "odds", "2d6", "--chart", tmp_path / "odds.png"]
    shell = os.environ | {"MPLBACKEND": "no_such_backend", "COLUMNS": "0"}
    assert "41.7%" in subprocess.check_output(command, env=shell, text=True)
    assert (tmp_path / "odds.png").exists()
