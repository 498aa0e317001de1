"""What a terminal shows while a command works, and how Ctrl-C ends it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import tsl_sim
from tsl_sim.studies.registry import STUDIES

pty = pytest.importorskip("pty")

LONG = "party: [Ash, Bree, Cleo]\nplayers: {actions: [emotional_support]}\ngm: {choices: {down_beat: [narrative]}}\n"
FRAME = r"\r[-|/\\] Working \d+:\d\d:\d\d"
EAGER = "from tsl_sim.apps.cli import progress; progress.QUIET_SECONDS = 0; progress.FRAME_SECONDS = 0.001"


class Terminal:
    """Runs the command on a pseudo-terminal, after the Python in `first`."""

    def __init__(self, folder):
        self.folder, self.heard, self.process = folder, "", None

    def start(self, words, first="", **streams):
        self._ours, theirs = pty.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"{first}\nfrom tsl_sim.__main__ import main; main()", *words.split()],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(Path(tsl_sim.__file__).parent.parent)},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
            **{"stdout": theirs, "stderr": theirs} | streams,
        )
        os.close(theirs)

    def _listen(self):
        with suppress(OSError):  # how Linux says that the other end has closed
            more = os.read(self._ours, 2**16)
            self.heard += more.decode("latin-1")
            return bool(more)

    def wait_for(self, pattern):
        while not re.search(pattern, self.heard, re.DOTALL):
            assert self._listen(), self.heard

    def finish(self):
        while self._listen():
            pass
        os.close(self._ours)
        return self.process.wait()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.finish()

    @property
    def screen(self):
        """What is left to see."""
        lines = []
        for line in self.heard.split("\n"):
            seen = ""
            for stroke in line.split("\r"):
                seen = stroke + seen[len(stroke) :]
            lines.append(seen.rstrip())
        return "\n".join(lines)


@pytest.fixture
def terminal(tmp_path):
    (tmp_path / "long.yaml").write_text(f"{LONG}max_turns: 10000")
    yield (terminal := Terminal(tmp_path))
    if terminal.process:
        terminal.process.kill()
        terminal.process.wait()


@pytest.mark.parametrize("words", ["simulate long.yaml", "replay long.yaml", "check long.yaml"])
def test_long_work_shows_a_moving_line_that_ctrl_c_erases(terminal, words):
    terminal.start(words)
    terminal.wait_for(r"\r\| Working.*\r/ Working")
    assert terminal.interrupt() == 130
    assert terminal.screen == ""


def test_a_fraction_becomes_a_bar(terminal):
    terminal.start(f"simulate duel --trials {10**10}")
    terminal.wait_for(rf"{FRAME} \[[# ]+\] \d+%, about \d+:\d\d:\d\d left")
    assert terminal.interrupt() == 130


@pytest.mark.parametrize("words", ["examples duel", "check draft-move --format json", "moves ferocius"])
def test_the_line_leaves_only_what_was_printed(terminal, cli, words):
    terminal.start(words, EAGER)
    plain = cli(*words.split())
    assert terminal.finish() == plain.code
    assert re.search(FRAME, terminal.heard)
    assert terminal.screen == (plain.out + plain.err).encode().decode("latin-1")


def test_nothing_is_drawn_into_a_pipe(terminal):
    terminal.start("examples duel", EAGER, stderr=subprocess.PIPE)
    assert terminal.finish() == 0
    assert terminal.process.communicate()[1] == b""
    assert "Working" not in terminal.heard


def test_watching_is_not_work(terminal):
    (terminal.folder / "mine.yaml").write_text("moves: {mine: {do: [mark_xpp]}}")
    idle = "import time; sleep = time.sleep; time.sleep = lambda _: (print('idle'), sleep(0.05))"
    terminal.start("balance mine.yaml --watch", f"{EAGER}\n{idle}")
    terminal.wait_for("(idle.*){4}")
    assert terminal.interrupt() == 0
    assert "Working" not in terminal.heard.partition("idle")[2].rpartition("idle")[0]
    assert "Working" not in terminal.screen


PRESS = "signal.raise_signal(signal.SIGINT)"
MISHAPS = {
    "plainly": PRESS,
    "in generated code": f"exec({PRESS!r})",
    "as another error": f"try: {PRESS}\n        except KeyboardInterrupt: raise ImportError('broken') from None",
    "in a finaliser": f"weakref.finalize(set(), lambda: {PRESS}); [time.sleep(0.01) for _ in iter(int, 1)]",
}


@pytest.mark.parametrize(
    ("module", "mishap"),
    [("tsl_sim.apps", "plainly"), ("tsl_sim.errors", "plainly"), *(("typer", mishap) for mishap in MISHAPS)],
)
def test_ctrl_c_during_an_import(terminal, module, mishap):
    hook = f"""
import signal, sys, time, weakref
def hook(event, details):
    if event == "import" and details[0] == {module!r}:
        {MISHAPS[mishap]}
sys.addaudithook(hook)
"""
    terminal.start("simulate duel", hook)
    assert (terminal.finish(), terminal.screen) == (130, "")


def test_every_study_is_public():
    assert set(tsl_sim.__all__) == {"InputError", "__version__", *STUDIES}
