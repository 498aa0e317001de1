from dataclasses import replace
from math import comb

import pytest

from tsl_sim import balance, compare, report, rerun
from tsl_sim.figures.estimates import Estimate
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.playbook_reports import Build, Builds
from tsl_sim.studies.balance.playbooks import judge_playbook

COLUMNS = [{"daring": 1, "grace": 1, "wit": -1}, {"heart": 1, "wit": 1, "daring": -1}]
MOVES = {
    "fuse": {
        "tracks": {"fuse": {"max": 2, "at": {2: ["forward"]}}},
        "reacts": [{"to": "scene_starts", "do": [{"raise": "fuse"}]}],
    },
    "diary": {"reacts": [{"to": "session_ends", "do": [{"mark_xp": 2}]}]},
    "journal": {"reacts": [{"to": "session_ends", "do": ["mark_xp"]}]},
    "moths": {"text": "You can talk to moths."},
    "owls": {"text": "And to owls."},
}


def draft(name="Scribe", **keys):
    playbook = {
        "name": name,
        "columns": COLUMNS,
        "feature": ["fuse"],
        "optional": ["moths", "owls", "diary", "journal"],
    }
    return {"playbooks": {"scribe": playbook | keys}, "moves": MOVES}


@pytest.fixture(scope="module")
def scribe():
    return balance(draft(), quick=True)


def test_each_column_is_played_with_each_pair_of_moves(scribe):
    (builds,) = (each.builds for each in scribe.playbook_reports)
    assert builds.count == 2 * comb(4, 2)
    assert set(builds.best.sheet.picks) == {"diary", "journal"}
    assert builds.best.growth.mean == pytest.approx(3, abs=0.3)
    assert builds.middling.growth.mean == pytest.approx(1.5, abs=0.3)  # each move is in half of the builds
    assert sum(builds.advanced.sheet.stats) == sum(builds.best.sheet.stats) + 2 == 5
    assert len(builds.advanced.sheet.picks) == 4


def test_her_track_stands_beside_the_official_ones(scribe):
    (track,) = scribe.to_dict()["playbooks"][0]["tracks"]
    assert (track["track"], track["fills"]["mean"]) == ("Fuse", 1)  # as the second scene starts
    page = scribe.to_markdown()
    assert all(name in page for name in ("Fuse (Scribe)", "Feral (The Beast)", "Feelings (The Trickster)"))
    assert len(scribe.official_playbooks) == len(rulebook.PLAYBOOK_FILES)
    assert len(scribe.plot().axes[0].get_yticklabels()) == 10


def scoring(score):
    build = Build(None, *[Estimate(score, score - 0.05, score + 0.05)] * 3)
    return Builds("x", "X", (), 1, build, build, build, build, ())


@pytest.mark.parametrize(
    ("score", "verdict", "near"),
    [
        (0.7, "in_line", None),
        (1.2, "in_line", "strong"),
        (1.3, "strong", "in_line"),
        (1.6, "strong", None),
        (2.5, "broken", None),
        (0, "weak", None),
    ],
)
def test_a_playbook_is_set_against_the_official_range(score, verdict, near):
    found = judge_playbook(scoring(score), [scoring(0.5), scoring(1)], [])
    assert (found.verdict, found.near) == (verdict, near)


def test_one_build_or_one_move_can_settle_it(scribe):
    official = [scoring(0.5), scoring(1)]
    assert judge_playbook(replace(scoring(0.7), advanced=scoring(1.6).best), official, []).verdict == "strong"
    broken = replace(scribe.move_reports[0], verdict="broken")
    assert "holds Fuse" in judge_playbook(scoring(0.7), official, [broken]).reason


def test_odd_stats_are_named():
    result = balance(draft(columns=[{"daring": 2, "grace": 2}], optional=[], feature=[]) | {"moves": {}}, quick=True)
    assert "Column 1 holds +2, +2, +0, +0, +0" in result.playbook_reports[0].faults[0]


def test_two_drafts_and_an_official_playbook_are_compared_as_playbooks(tmp_path):
    result = compare(draft(), draft("Poorer", optional=["moths", "owls"]), "beast")
    assert result.versions == ["Scribe", "Poorer", "The Beast"]
    growth = next(row for row in result.rows if row.metric == "growth")
    assert growth.differences()[1].mean == pytest.approx(-1.5, abs=0.3)
    assert "Fuse, Fuse, Feral" in result.to_markdown()
    (page := tmp_path / "page.html").write_text(report(result).to_html(), encoding="utf-8")
    assert rerun(page).status == "identical"
