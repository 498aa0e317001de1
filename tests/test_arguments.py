"""The public functions take what their neighbours in Python's ecosystem hand them, or raise InputError."""

import inspect

import numpy as np
import pandas as pd
import pytest

import tsl_sim
from tsl_sim import InputError, compare, odds, party, simulate
from tsl_sim.studies.registry import STUDIES

SCENE = {"party": ["Ash"], "foes": [{"name": "Vex", "threshold": 2}]}
FRAME = pd.DataFrame({"Name": ["Bree", "Cass"], "Playbook": ["Beast", "Seeker"], "XP": [2, None]})


def test_numpy_numbers_are_numbers():
    scene = SCENE | {"foes": [{"name": "Vex", "threshold": np.int64(2)}]}
    expected = simulate(SCENE, trials=50, seed=1).to_dict()
    assert simulate(scene, trials=np.int64(50), seed=np.uint8(1), exact=np.False_).to_dict() == expected
    assert simulate(SCENE, trials=5e1, seed=1, settings=None).to_dict() == expected


@pytest.mark.parametrize("source", [np.random.default_rng, np.random.RandomState, np.random.SeedSequence])
def test_a_generator_gives_a_seed_that_is_stated(source):
    first, again, other = (simulate(SCENE, trials=20, seed=source(seed)) for seed in (1, 1, 2))
    assert first.seed == again.seed != other.seed
    assert simulate(SCENE, trials=20, seed=first.seed).to_dict() == first.to_dict()


def test_progress_can_be_switched_on(capsys):
    simulate(SCENE, trials=20, progress=False)
    assert capsys.readouterr().err == ""
    simulate(SCENE, trials=20, progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("many", [list, iter, np.array, pd.Series])
def test_one_list_stands_for_several_arguments(many):
    assert odds(many(["2d6", "d12"])).to_dict() == odds("2d6", "d12").to_dict()


def test_compare_takes_a_list():
    other = SCENE | {"party": ["Ash", "Bree"]}
    assert compare([SCENE, other], trials=50, seed=1).to_dict() == compare(SCENE, other, trials=50, seed=1).to_dict()


@pytest.mark.parametrize(
    "made",
    [lambda: FRAME, lambda: FRAME.set_index("Name"), lambda: party(FRAME), lambda: party(FRAME).party],
    ids=["frame", "indexed", "read", "list"],
)
def test_a_party_need_not_be_a_file(made, tmp_path):
    result = simulate(SCENE, party=made(), trials=20, seed=1)
    seated = [(pc.name, pc.playbook, pc.xp) for pc in result.request.scenario.party]
    assert seated == [
        ("Bree", "beast", 2),
        ("Cass", "seeker", 0),
    ]
    tsl_sim.report(result, output=tmp_path / "report.html")
    assert "Cass" in (tmp_path / "report.html").read_text("utf-8")


def test_a_mistake_in_a_frame_names_no_file():
    with pytest.raises(InputError, match=r"^the frame: .*row 3"):
        simulate(SCENE, party=FRAME.assign(Daring=[1, "lots"]))


@pytest.mark.parametrize("name", sorted(STUDIES.keys() - {"schema"}))
def test_any_argument_of_the_wrong_type_is_named(name):
    function = getattr(tsl_sim, name)
    parameters = inspect.signature(function).parameters.values()
    needed = {
        each.name: "duel" for each in parameters if each.default is each.empty and each.kind != each.VAR_POSITIONAL
    }
    for each in parameters:
        if each.annotation is object:
            continue
        arguments, named = ([1j], needed) if each.kind == each.VAR_POSITIONAL else ([], needed | {each.name: 1j})
        with pytest.raises(InputError, match=each.name):
            function(*arguments, **named)
