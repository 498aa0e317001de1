"""A cut-off is never given as a scene's length."""

from pathlib import Path

import pytest

from tsl_sim import calibrate, campaign, compare, simulate, solve, sweep

# Only a hit, 21 rolls in 36, inflicts a Condition, and nothing ever hurts Ash.
DUEL = {
    "party": ["Ash"],
    "foes": [{"name": "Baron", "threshold": 1}],
    "players": {"actions": ["fight"], "spend_strings": "never", "choices": {"fight": ["inflict_condition"]}},
    "gm": {"spend_strings": "never", "choices": {"fight": ["seize"], "down_beat": ["narrative"]}},
    "max_turns": 2,
}
ENDLESS = DUEL | {"foes": [{"name": "Baron", "threshold": 5}]}
MISS = 15 / 36

STUDIES = {
    "simulate": lambda: simulate(ENDLESS, trials=100, seed=1),
    "campaign": lambda: campaign(ENDLESS | {"campaign": {"sessions": 2}}, trials=100, seed=1),
    "sweep": lambda: sweep(ENDLESS, "threshold=4,5", metric="turns", seed=1),
    "sweep of campaigns": lambda: sweep(
        ENDLESS | {"campaign": {"sessions": 1}}, ["threshold=4,5", "wit=0,1"], metric="turns", trials=100, seed=1
    ),
    "compare": lambda: compare(ENDLESS, ENDLESS, seed=1),
    "calibrate": lambda: calibrate(ENDLESS, targets="turns=2", levers=False, styles=False, seed=1),
    "solve": lambda: solve(ENDLESS, minimize="turns", listed_moves=True, trials=100, seed=1),
}


@pytest.mark.parametrize("study", STUDIES)
def test_every_answer_says_at_least(study):
    result = STUDIES[study]()
    page = result.to_markdown()
    assert "at least 2.0" in page
    assert "Raise max_turns" in page.replace("\\", "")
    assert "clear difference" not in page
    assert any(row.get("at_least") and row["cut_off"] == 1 for row in result.records())
    assert "max_turns" in result.plot().get_supxlabel()


def test_the_share_matches_the_closed_form():
    turns = simulate(DUEL, exact=True).to_dict()["metrics"]["turns"]
    assert (turns["mean"], turns["cut_off"]) == pytest.approx((1 + MISS, MISS**2))


@pytest.mark.parametrize("scene", [DUEL | {"max_turns": 20}, DUEL | {"foes": []}], ids=["seldom", "meant to last"])
def test_other_lengths_are_given_plainly(scene):
    assert list(simulate(scene, exact=True).to_dict()["metrics"]["turns"]) == ["mean", "low", "high"]
    scenes = {"scenes": [{key: scene[key] for key in ("foes", "max_turns")}]}
    result = campaign(scene | {"campaign": scenes}, trials=100, seed=1)
    assert not result.metrics["turns"].at_least
    assert "lower bound" not in result.to_markdown()


def test_lengths_that_are_cut_off_never_tie():
    assert [row["tie"] for row in STUDIES["compare"]().records() if row["metric"] == "turns"] == [None, None]


def test_the_cut_off_does_not_meet_a_target():
    """A threshold takes 12/7 rolls a Condition, so 5 takes 8.6 and only seems to fit."""
    result = calibrate(DUEL | {"max_turns": 6}, targets="turns=5.5-7", levers=False, styles=False, seed=1)
    assert not result.to_dict()["candidates"][4]["meets"]
    assert result.recommended != 5


def test_a_saved_sweep_keeps_its_marks_and_one_of_the_first_release_gains_them(tmp_path):
    assert sweep(sweep(DUEL, "threshold=1", output=tmp_path).path).cells[0].cut_off == pytest.approx(MISS**2)
    first_release = sweep(Path(__file__).parent / "fixtures" / "format-1.sweep.jsonl")
    assert first_release.cells[0].cut_off == pytest.approx(MISS)
