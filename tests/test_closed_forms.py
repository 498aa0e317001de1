"""Scenes that are plain enough to work out by hand. The duel is the one in the analyst's guide."""

from math import comb

import pytest

import tsl_sim
from tests.test_docs import files_in
from tsl_sim.files.documents import parse_document

HIT_AT_PLUS_ONE, HIT_AT_MINUS_ONE = 26 / 36, 15 / 36


BOSS = """
party:
  - {name: Ash, stats: {daring: 1}}
  - {name: Bree, stats: {daring: 1}}
  - {name: Cass, stats: {daring: 1}}
  - {name: Dru, stats: {daring: 1}}
players:
  style: balanced
  actions: [fight]
  spend_strings: never
  choices: {fight: [inflict_condition], mark: [angry, guilty, hopeless, insecure]}
gm: {style: standard, spend_strings: never}
"""
COMFORT = """
party: [{name: Bree, stats: {heart: 1}}, {name: Ash, conditions: [angry]}]
players: {style: balanced, actions: [{move: emotional_support, if: them.angry}]}
gm: {style: standard, choices: {down_beat: [narrative]}}
endings: {recovered: {if: not Ash.angry, success: true}}
"""
DUEL = files_in("analyst.md")["rival.yaml"]


def against(threshold, text):
    return parse_document(text, "scene").data | {"foes": [{"name": "Foe", "threshold": threshold}]}


@pytest.mark.parametrize("threshold", range(1, 6))
def test_the_boss_lasts_until_that_many_hits(threshold):
    answer = tsl_sim.simulate(against(threshold, BOSS), trials=40_000, seed=1).to_dict()
    hit, lengths = HIT_AT_PLUS_ONE, answer["distributions"]["turns"]
    within_four = sum(comb(4, hits) * hit**hits * (1 - hit) ** (4 - hits) for hits in range(threshold, 5))
    assert answer["metrics"]["turns"]["mean"] == pytest.approx(threshold / hit, abs=0.03)
    assert sum(share for rolls, share in lengths.items() if int(rolls) <= 4) == pytest.approx(within_four, abs=0.01)


@pytest.mark.parametrize(("threshold", "endings"), [(5, [0.196, 0.157, 0.646]), (3, [0.865, 0.047, 0.088])])
def test_the_duel_ends_in_three_ways(threshold, endings):
    metrics = tsl_sim.simulate(against(threshold, DUEL), exact=True).metrics
    assert [metrics[name].mean for name in ("won", "mutual", "lost")] == pytest.approx(endings, abs=5e-4)


@pytest.mark.parametrize(("conditions", "hit"), [([], HIT_AT_PLUS_ONE), (["guilty"], HIT_AT_MINUS_ONE)])
def test_comfort_lasts_until_the_first_hit(conditions, hit):
    file = parse_document(COMFORT, "scene").data
    file["party"][0]["conditions"] = conditions
    moves = tsl_sim.simulate(file, exact=True).to_dict()["moves"]
    made = [row["mean"] for row in moves if (row["move"], row["counts"]) == ("emotional_support", "move")]
    assert made == pytest.approx([1 / hit])
