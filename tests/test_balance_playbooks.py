import pytest

from tsl_sim import balance
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance.bench import Bench
from tsl_sim.studies.balance.official import Yardstick
from tsl_sim.studies.balance.playbooks import builds_of, judge_playbook
from tsl_sim.studies.balance.reports import Build, Builds
from tsl_sim.studies.balance.standard import exchange_rates

COLUMNS = [{"daring": 1, "heart": 1, "wit": -1}, {"grace": 1, "wit": 1, "spirit": -1}]
MOVES = {
    "tale": {"text": "Only story."},
    "yarn": {"text": "Only story."},
    "keen": {"modifies": [{"move": "fight", "bonus": 1}]},
    "idle": {"do": ["mark_xp"]},
}


@pytest.fixture(autouse=True, scope="module")
def _against_one_official_playbook():
    """All nine would take most of this file's time."""
    yardstick = Yardstick.measured(Bench(exchange_rates()))
    official = [builds_of("infamous", rulebook.playbook("infamous"), yardstick.bench, yardstick)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tsl_sim.studies.balance.run.official_playbooks", lambda *_: official)
        yield


def judged(**keys):
    playbook = {"columns": COLUMNS, "optional": ["tale", "yarn", "keen"]} | keys
    return balance({"playbooks": {"bard": playbook}, "moves": MOVES}, quick=True)


def test_every_legal_build_is_weighed():
    bard = (result := judged()).to_dict()["playbooks"][0]
    assert len(bard["builds"]) == 2 * 10 * 3  # columns, pairs of stats, pairs of moves
    assert {sum(build["stats"].values()) for build in bard["builds"]} == {3}
    assert "keen" in bard["builds"][0]["picks"]
    assert set(bard["builds"][-1]["picks"]) == {"tale", "yarn"}
    advanced = bard["advanced_build"]
    assert (sum(advanced["stats"].values()), max(advanced["stats"].values()), len(advanced["picks"])) == (5, 3, 5)
    assert bard["faults"] == bard["loops"] == []
    assert "The Infamous" in result.to_markdown()
    assert result.plot().axes


def test_a_loop_breaks_a_playbook_and_a_fat_column_is_a_fault():
    bard = judged(starting=["idle"], columns=[{"daring": 2, "grace": 1}]).to_dict()["playbooks"][0]
    assert bard["verdict"] == "broken"
    assert bard["loops"][0].startswith("Idle")
    assert "Column 1 holds +2, +1" in bard["faults"][0]


@pytest.mark.parametrize(("value", "verdict"), [(0.9, "weak"), (1.5, "in_line"), (2.5, "strong"), (3.1, "broken")])
def test_the_official_range_sets_the_verdict(value, verdict):
    def worth(value):
        return Builds("", "", (Build({}, (), value),), Build({}, (), value), ())

    assert judge_playbook(worth(value), [worth(1), worth(2)], [])[0] == verdict
