"""A description gives back what was written."""

import subprocess
import sys
from pathlib import Path

import tsl_sim

SMALLEST_FIRST = """
from tsl_sim.language.effects import Effect
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import Option
from tsl_sim.scenario.scenario import ScenarioFile

effects = ["mark_xp", {"forward": 2, "who": "them"}, {"if": "me.angry", "then": ["stagger"]}]
move = {"do": ["choose"], "options": {"plain": effects, "gated": {"if": "me.angry", "do": effects}, "story": []}}
for kind, written in (Effect, effects[1]), (Option, effects), (Move, move), (ScenarioFile, {"moves": {"m": move}}):
    assert kind.model_validate(written).written() == written, kind
"""


def test_a_part_may_be_used_alone_before_the_whole():
    # In a new process, since each model is built once, on its first use.
    run = [sys.executable, "-W", "error", "-c", SMALLEST_FIRST]
    done = subprocess.run(run, capture_output=True, text=True, check=False, cwd=Path(tsl_sim.__file__).parent.parent)
    assert (done.returncode, done.stderr) == (0, "")
