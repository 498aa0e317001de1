"""Every study is a request that is plain data, and a result that is finished."""

import json
import pickle
import sys
from dataclasses import fields
from inspect import signature
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import numpy as np
import pytest

import tsl_sim
from tsl_sim import InputError
from tsl_sim.present.charts.figure import to_png
from tsl_sim.present.charts.svg import to_svg
from tsl_sim.present.formats import Format, render
from tsl_sim.studies.registry import STUDIES, answer
from tsl_sim.studies.request import Work
from tsl_sim.studies.result import ChartedResult
from tsl_sim.studies.simulate.request import SimulateRequest

TESTS = Path(__file__).parent
DUEL = TESTS / "cases" / "plain-duel.yaml"
FEW = {"trials": 50, "seed": 1}
ASKED = {
    "balance": lambda: tsl_sim.balance("draft-move", quick=True, **FEW),
    "calibrate": lambda: tsl_sim.calibrate(DUEL, targets=["turns=2-4"], levers=False, styles=False, **FEW),
    "campaign": lambda: tsl_sim.campaign("one-shot", players_style="balanced", gm_style="harsh", **FEW),
    "check": lambda: tsl_sim.check("draft-move"),
    "compare": lambda: tsl_sim.compare(DUEL, "duel", **FEW),
    "examples": lambda: tsl_sim.examples("duel"),
    "hack": lambda: tsl_sim.hack("hack", **FEW),
    "learn": lambda: tsl_sim.learn(TESTS / "fixtures" / "log.csv"),
    "moves": lambda: tsl_sim.moves("fight"),
    "odds": lambda: tsl_sim.odds("2d6", "3d6kh2", tiers=["5-", "6-9", "10+"]),
    "party": lambda: tsl_sim.party(TESTS / "fixtures" / "roster.csv"),
    "prep": lambda: tsl_sim.prep(DUEL, pace=3, **FEW),
    "read": lambda: tsl_sim.read(text="When you wink, mark XP and swap your stats."),
    "replay": lambda: tsl_sim.replay(DUEL, kind="random", seed=1),
    "report": lambda: tsl_sim.report("recovery", **FEW),
    "rerun": lambda: tsl_sim.rerun(a_page()),
    "schema": tsl_sim.schema,
    "simulate": lambda: tsl_sim.simulate(DUEL, precision=np.float32(0.5), sheets=True, **FEW),
    "solve": lambda: tsl_sim.solve(DUEL, minimize="turns", listed_moves=True, **FEW),
    "sweep": lambda: tsl_sim.sweep(DUEL, {"threshold": [1, 2], "gm": "gentle,harsh"}, workers=1, **FEW),
}
# What a function takes that says where an answer goes, how it is got, or what is read into its subject.
NOT_FLAGS = {"file", "files", "page", "party", "output", "inputs", "force", "workers", "scheduler", "progress"}
NOT_FLAGS |= {"settings", "rows"}


def a_page():
    tsl_sim.report(tsl_sim.simulate(DUEL, **FEW), output="page.html")
    return "page.html"


def refuse_to_simulate(frame, event, _):
    module = frame.f_globals.get("__name__", "")
    assert event != "call" or not module.startswith(("tsl_sim.engines", "tsl_sim.policies")), module


@pytest.fixture
def without_engines():
    """Runs a function, during which any call into an engine raises, however the engine was imported."""

    def run(function, *arguments):
        before = sys.getprofile()
        sys.setprofile(refuse_to_simulate)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(before)

    return run


def shown(result):
    return [*(render(result, form) for form in get_args(Format)), repr(result), result._repr_html_()]


@pytest.mark.parametrize("name", STUDIES)
def test_a_request_travels_and_its_result_is_finished(name, tmp_path, monkeypatch, without_engines):
    monkeypatch.chdir(tmp_path)
    result = ASKED[name]()
    request = result.request
    again = STUDIES[name]().request.of(request.subjects, json.loads(json.dumps(request.written_flags())))
    assert again == request
    if "seed" in request.flags:
        with pytest.raises(InputError, match="seed must be 0 or more"):
            request.of(request.subjects, request.written_flags() | {"seed": -1})
    copy = pickle.loads(pickle.dumps(answer(again, Work())))
    assert without_engines(shown, copy) == shown(result)
    if isinstance(copy, ChartedResult):
        assert to_png(without_engines(copy.plot)).startswith(b"\x89PNG")
        assert ElementTree.fromstring(to_svg(copy.chart(), 320)).get("aria-label") == copy.chart().alt_text


def test_the_engines_do_raise(without_engines):
    with pytest.raises(AssertionError, match="engines"):
        without_engines(ASKED["simulate"])


@pytest.mark.parametrize("name", STUDIES)
def test_a_request_holds_every_flag_of_its_function_and_names_no_file_or_machine(name):
    study = STUDIES[name]()
    subject, *flags = (field.name for field in fields(study.request))
    by_name = [each for each in signature(study.function).parameters.values() if each.kind != each.VAR_POSITIONAL]
    assert set(flags) == {each.name for each in by_name} - NOT_FLAGS - {subject} - ({"game"} - set(flags))


@pytest.mark.parametrize(
    "flags", [{"trials": "10"}, {"trials": 10.5}, {"trials": True}, {"exact": 1}, {"exact": "yes"}, {"gm_style": 3}]
)
def test_a_flag_must_be_just_of_its_type(flags):
    subjects = tsl_sim.simulate(DUEL, trials=1).request.subjects
    with pytest.raises(InputError, match=f'under "{next(iter(flags))}"'):
        SimulateRequest.of(subjects, {"seed": 1} | flags)
