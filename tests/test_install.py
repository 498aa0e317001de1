"""What every release promises: its public surface, and opening the files of earlier ones."""

import inspect
from functools import cache
from pathlib import Path

import pytest
from typer.main import get_command

import tsl_sim
from tsl_sim.apps.cli import app
from tsl_sim.files.documents import read_document
from tsl_sim.language.values import Described
from tsl_sim.language.walk import found_in
from tsl_sim.scenario.loading import load

FIXTURES = Path(__file__).parent / "fixtures"
FILES = [FIXTURES / f"format-1.{kind}.yaml" for kind in ("scenario", "homebrew", "campaign", "later-keys")]
SCENARIO, HOMEBREW, CAMPAIGN, _ = FILES
FEW = {"trials": 50, "seed": 1}
RUNS = {
    "balance": lambda: tsl_sim.balance("draft-move", quick=True),
    "calibrate": lambda: tsl_sim.calibrate("duel", levers=False, styles=False, **FEW),
    "campaign": lambda: tsl_sim.campaign(CAMPAIGN, **FEW),
    "check": lambda: tsl_sim.check(HOMEBREW),
    "compare": lambda: tsl_sim.compare("duel", SCENARIO, **FEW),
    "examples": lambda: tsl_sim.examples(),
    "hack": lambda: tsl_sim.hack(FIXTURES / "format-1.hack.yaml", **FEW),
    "learn": lambda: tsl_sim.learn(FIXTURES / "log.csv"),
    "moves": lambda: tsl_sim.moves("flourish", HOMEBREW),
    "odds": lambda: tsl_sim.odds("2d6"),
    "party": lambda: tsl_sim.party(FIXTURES / "roster.csv"),
    "prep": lambda: tsl_sim.prep(SCENARIO, **FEW),
    "read": lambda: tsl_sim.read(FIXTURES / "english" / "01.txt"),
    "replay": lambda: tsl_sim.replay(SCENARIO, kind="random", seed=1),
    "report": lambda: tsl_sim.report(tsl_sim.odds("2d6")),
    "rerun": lambda: tsl_sim.rerun(FIXTURES / "report-format-1.html"),
    "schema": lambda: tsl_sim.schema(),
    "simulate": lambda: tsl_sim.simulate(SCENARIO, **FEW),
    "solve": lambda: tsl_sim.solve(
        {"party": ["Ash"], "foes": ["Vex"], "max_turns": 1}, maximize="xp", listed_moves=True, **FEW
    ),
    "sweep": lambda: tsl_sim.sweep(FIXTURES / "format-1.sweep.jsonl"),
}


@cache
def promised():
    return read_document(FIXTURES / "surface.yaml").data


def arguments(function):
    """As a caller sees them: `=` marks an optional one, and those after `*` go by name."""
    parameters = inspect.signature(function).parameters.values()
    bare = [
        each.replace(annotation=each.empty, default=each.default is each.empty and each.empty) for each in parameters
    ]
    return str(inspect.Signature(bare)).replace("False", "").strip("()").replace(",", "").split()


def flags(command):
    return [word for each in command.params for word in (*each.opts, *each.secondary_opts)]


def test_the_functions_and_their_arguments():
    functions = {name: getattr(tsl_sim, name) for name in set(tsl_sim.__all__) - {"InputError", "__version__"}}
    assert {name: arguments(function) for name, function in functions.items()} == {
        name: words.split() for name, words in promised()["functions"].items()
    }
    assert promised()["json"].keys() == functions.keys()


def test_the_commands_and_their_flags():
    assert {name: set(flags(command)) for name, command in get_command(app).commands.items()} == {
        name: set(words.split()) for name, words in promised()["commands"].items()
    }


@pytest.mark.parametrize("name", RUNS)
def test_the_keys_of_each_answer(name):
    assert set(RUNS[name]().to_dict()) == set(promised()["json"][name].split())


def test_the_saved_files_use_every_key_between_them():
    parts = found_in(Described, *(load(file).file for file in (*FILES, FIXTURES / "format-1.hack.yaml")))

    def keys(kind, names):
        """Each with the class that first declares it, since a key means the same in every heir."""
        return {(next(c for c in kind.__mro__[::-1] if n in getattr(c, "__pydantic_fields__", ())), n) for n in names}

    used = set().union(*(keys(type(part), part.model_fields_set) for part in parts))
    known = set().union(*(keys(type(part), type(part).model_fields) for part in parts))
    assert {name for _, name in known - used} == {"include", "playbooks"}  # loading takes a scene's away


def test_the_saved_scenario_gives_an_exact_answer_of_the_recorded_shape():
    answer = tsl_sim.simulate(SCENARIO, exact=True).to_dict()
    assert set(answer["metrics"]) == set(promised()["metrics"].split())
    assert all(metric.keys() >= {"mean", "low", "high"} for metric in answer["metrics"].values())
    assert all(sum(chances.values()) == pytest.approx(1) for chances in answer["distributions"].values())
