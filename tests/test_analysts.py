"""Settings for one run, a file's own metrics, and the rows behind an answer."""

import json

import pandas as pd
import pytest

import tsl_sim
from tsl_sim import InputError
from tsl_sim.files.documents import to_yaml

FEW = {"trials": 300, "seed": 1}
HIT = 21 / 36
# Each hit gives one Condition, and a miss only XP.
POKE = {
    "party": [{"name": "Ash", "moves": ["poke"], "actions": ["poke"]}],
    "foes": [{"name": "Vex", "threshold": 2}],
    "moves": {"poke": {"roll": "daring", "target": "foe", "7+": ["inflict_condition"], "6-": ["mark_xp"]}},
    "players": "balanced",
    "gm": {"style": "standard", "spend_strings": "never"},
    "max_turns": 2,
    "metrics": {"dealt": "Vex.conditions", "untouched": "Vex.conditions == 0", "margin": "Vex.conditions - 2"},
}
SESSION = POKE | {"campaign": {"scenes": [{"name": "=One", "foes": ["Vex"]}, {"name": "Two", "foes": ["Vex"]}]}}


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "poke.yaml").write_text(to_yaml(POKE))
    return "poke.yaml"


def test_own_metrics_are_exact_and_may_be_negative():
    result = tsl_sim.simulate(POKE, exact=True)
    found = [result.metrics[name].mean for name in ("dealt", "untouched", "margin")]
    assert found == pytest.approx([2 * HIT, (1 - HIT) ** 2, 2 * HIT - 2])
    assert result.to_dict()["distributions"]["margin"]["-1"] == pytest.approx(2 * HIT * (1 - HIT))
    assert "Dealt" in [axes.get_xlabel() for axes in result.plot().axes]


def test_an_own_metric_is_a_target_a_goal_and_a_sweeps_measure():
    assert tsl_sim.calibrate(POKE, targets="margin<=-1.1", levers=False, styles=False).recommended == 1
    swept = tsl_sim.sweep(POKE, {"daring": [0, 1]}, metric="untouched", workers=1, **FEW)
    assert list(swept.frame.query("metric == 'untouched'")["mean"]) == pytest.approx([(15 / 36) ** 2, (10 / 36) ** 2])
    assert "untouched" in swept.chart().alt_text.lower()
    assert tsl_sim.solve(POKE, maximize="dealt", listed_moves=True, **FEW).value.mean == pytest.approx(2 * HIT)


@pytest.mark.parametrize(
    ("metrics", "words"),
    [({"turns": "1"}, "already names a result"), ({"hurt": "Nobody.conditions"}, "nobody"), ({"x": "1 +"}, "formula")],
)
def test_a_bad_metric_is_refused(metrics, words):
    with pytest.raises(InputError, match=words):
        tsl_sim.check(POKE | {"metrics": metrics})


def test_a_setting_gives_the_answer_of_the_edited_file(file, cli):
    answer = json.loads(
        cli("simulate", file, "--exact", "--set", "threshold=1", "--set", "Ash.daring=1", "--format", "json").out
    )
    assert answer["metrics"]["won"]["mean"] == pytest.approx(1 - (10 / 36) ** 2)
    assert any("threshold" in each and "Set for this run" in each for each in answer["assumptions"])


@pytest.mark.parametrize(
    "command",
    [
        "replay",
        "campaign --trials 5",
        "calibrate --no-levers --no-styles",
        "solve --minimize turns --trials 5",
        "prep --trials 5",
        "check",
        "sweep --vary daring=0,1 --workers 1",
        "report -o page.html --trials 5",
        "compare poke.yaml --trials 5",
        "balance --quick",
    ],
)
def test_every_command_that_takes_a_scenario_takes_settings(command, file, cli):
    name, *flags = command.split()
    refused = cli(name, file, *flags, "--set", "treshold=1")
    assert refused.code == 2
    assert "treshold" in refused.err
    assert name == "balance" or cli(name, file, *flags, "--set", "threshold=1").code == 0


@pytest.mark.parametrize(("typed", "words"), [(["threshold"], "KEY=VALUE"), (["threshold=1", "threshold=2"], "twice")])
def test_a_bad_setting_is_refused(typed, words):
    with pytest.raises(InputError, match=words):
        tsl_sim.simulate(POKE, settings=typed)


@pytest.mark.parametrize("file", [POKE, "starter"])
def test_the_rows_are_the_scenes_behind_the_summary(file):
    result = tsl_sim.simulate(file, rows=True, **FEW)
    assert list(result.rows.trial) == list(range(1, 301))
    means = result.rows.drop(columns="trial").mean().to_dict()
    assert means == pytest.approx({name: each.mean for name, each in result.metrics.items()})


def test_a_campaign_has_a_row_for_each_scene(file):
    result = tsl_sim.campaign(SESSION, rows="rows.csv", **FEW)
    rows = pd.read_csv("rows.csv")
    assert list(rows.scene[:2]) == ["'=One", "Two"]
    assert rows.groupby("trial").turns.sum().mean() == pytest.approx(result.metrics["turns"].mean)
    assert rows.campaign_xp.mean() == pytest.approx(result.metrics["xp"].mean)


def test_rows_replace_a_file_only_by_force(file, cli, tmp_path):
    (tmp_path / "mine.csv").write_text("my,own\n")
    assert "--force" in cli("simulate", file, "--trials", 5, "--rows", "mine.csv").err
    assert (tmp_path / "mine.csv").read_text() == "my,own\n"
    assert cli("simulate", file, "--trials", 5, "--rows", "mine.csv", "--force").code == 0
    assert len(pd.read_csv("mine.csv")) == 5
    assert "no rows" in cli("simulate", file, "--exact", "--rows", "other.csv").err
