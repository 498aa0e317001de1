"""The shipped examples, and copying them out."""

import pytest

from tsl_sim import examples, simulate
from tsl_sim.files.documents import to_yaml
from tsl_sim.scenario.loading import EXAMPLES, load


def answer(file):
    return simulate(file, trials=200, seed=1).to_dict()


def test_the_list_says_what_each_one_is(cli):
    about = examples().about
    assert {"boss-fight", "duel", "mob"} <= set(about)
    assert all(about.values())
    assert all(name in cli("examples").out for name in about)


@pytest.mark.usefixtures("_one_other_table")
@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_written_out_loads_back_to_the_same_answer(name, tmp_path):
    (file := tmp_path / "again.yaml").write_text(to_yaml((first := load(name)).written()), encoding="utf-8")
    again = load(file)
    assert again.written() == first.written()
    assert (again.moves.keys(), again.tracks, again.fiction) == (first.moves.keys(), first.tracks, first.fiction)
    if first.file.campaign:
        assert again.file.campaign == first.file.campaign
    elif first.party:
        assert simulate(again, trials=20, seed=1).records() == simulate(first, trials=20, seed=1).records()


def test_a_copy_keeps_its_comments_and_runs(cli, tmp_path):
    copy = tmp_path / "mine.yaml"
    assert cli("examples", "Boss Fight", "-o", copy).code == 0
    assert copy.read_text(encoding="utf-8") == cli("examples", "boss-fight").out
    assert "# " in copy.read_text(encoding="utf-8")
    assert answer(copy) == answer("boss-fight")


def test_a_copy_never_overwrites(cli, tmp_path):
    (mine := tmp_path / "mine.yaml").write_text("my work")
    outcome = cli("examples", "duel", "-o", mine)
    assert (outcome.code, mine.read_text()) == (2, "my work")
    assert "already exists" in outcome.err


def test_her_own_file_comes_before_an_example_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel").write_text("{name: Mine, party: Ash, foes: Guard}")
    assert answer("duel")["name"] == "Mine"


def test_the_chase_keeps_the_gms_move_and_is_read_so(cli):
    said = " ".join(cli("check", "chase").out.split())
    assert "On 6- (you still mark XP): Lead falls by 1. The GM makes a move." in said
    assert "No mistakes and no warnings." in said
