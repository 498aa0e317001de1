"""Advice keeps a foe's phases, or says which it loses."""

import pytest

import tsl_sim
from tests.scripted import quiet_scene
from tsl_sim.files.documents import to_yaml
from tsl_sim.scenario.loading import load
from tsl_sim.studies.calibrate.levers import levers_for
from tsl_sim.studies.calibrate.parameter import Threshold

HIT = 21 / 36
DRAGON = {"name": "Dragon", "threshold": 2, "waiting": True}


def scene(*others, **keys):
    return quiet_scene(foes=[{"name": "Witch", "threshold": 4} | keys, *others])


def advice(file, hits):
    return tsl_sim.calibrate(file, targets={"turns": hits / HIT}, levers=False, styles=False, trials=1_000, seed=1)


@pytest.mark.parametrize("threshold", [2, 5])
def test_the_phase_at_her_fall_moves_with_her_threshold(tmp_path, threshold):
    (path := tmp_path / "witch.yaml").write_text("# mine\n" + to_yaml(scene(DRAGON, at={4: [{"reinforce": "Dragon"}]})))
    result = advice(path, threshold + 2)
    assert result.recommended == threshold
    assert [f"change 4 to {threshold}" in warning for warning in result.to_dict()["warnings"]] == [True]
    result.save(tmp_path / "advised.yaml")
    assert "# mine" in (tmp_path / "advised.yaml").read_text()
    assert list(load(tmp_path / "advised.yaml").foes[0].at) == [threshold]


def test_it_joins_a_phase_that_is_already_at_that_count():
    witch = Threshold(load(scene(DRAGON, at={2: ["ask"], 4: ["reinforce"]})), "Witch").at(2).foes[0]
    assert witch.written()["at"] == {"2": ["ask", "reinforce"]}


def test_any_other_phase_that_is_lost_is_named():
    result = advice(scene(DRAGON, at={3: ["reinforce"]}), 2)
    assert result.recommended == 2
    lost = [line for line in result.page().answer if line.startswith("Lost with this advice")]
    assert ("phase at 3" in lost[0], "Dragon never arrives" in lost[1]) == (True, True)


def test_no_lever_takes_a_phase_for_a_minion():
    written = scene(DRAGON, {"name": "Guard", "conditions": 1}, at={4: ["reinforce"]})
    parameter = Threshold(load(written), "Witch")
    (lever,) = (lever for lever in levers_for(parameter) if (lever.kind, lever.setting) == ("minions", 0))
    assert [foe.threshold for foe in lever.patch.apply(parameter.scenario).foes] == [4, 2, 0]


def test_midway_only_thresholds_that_leave_her_standing_are_tried():
    result = advice(scene(conditions=2), 1)
    assert (list(result.candidates), result.recommended, result.warnings) == ([3, 4, 5], 3, [])


def test_the_answer_warns_of_a_way_to_win_that_nobody_tries():
    (warning,) = advice(scene(won_over_by={"entice": 1}), 3).warnings
    assert "Winning Witch over by Entice" in warning


@pytest.mark.parametrize(("key", "thresholds"), [("Witch.threshold", [2, 5]), ("threshold", [1, 3])])
def test_a_sweep_of_her_threshold_keeps_the_phase_at_her_fall(key, thresholds):
    """Nobody is hurt, so each hit that is needed takes 36/21 rolls."""
    result = tsl_sim.sweep(scene(DRAGON, at={4: ["reinforce"]}), {key: thresholds}, trials=2_000, seed=1)
    dragons = [2, 2] if key.startswith("Witch") else thresholds
    hits = [witch + dragon for witch, dragon in zip(thresholds, dragons, strict=True)]
    assert list(result.wide["turns"]) == pytest.approx([each / HIT for each in hits], rel=0.04)
