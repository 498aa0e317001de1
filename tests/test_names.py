"""Names that differ only in their marks are different people."""

import pytest

from tsl_sim import InputError, learn, party
from tsl_sim.files.text import fold
from tsl_sim.scenario.loading import load

PAIRS = [("Zoe", "Zoë"), ("रीना", "रानी"), ("カイ", "ガイ"), ("มาลี", "มาลิ"), ("Май", "Маи")]


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_each_keeps_her_own_strings(one, other, tmp_path):
    scenario = load({"party": [one, other, {"name": "Ash", "strings_on": {one: 1, other: 2}}]})
    assert scenario.party[2].strings_on == {one: 1, other: 2}

    roster = tmp_path / "roster.csv"
    roster.write_text(f"Name;Playbook;Strings\n{one};Beast;\n{other};Seeker;\nAsh;Chosen;{one} 1, {other} 2", "utf-8")
    assert party(roster).party[2]["strings_on"] == {one: 1, other: 2}
    assert load({"party": party(roster).party}).party[2].strings_on == {one: 1, other: 2}


def test_each_keeps_her_own_rolls(tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("who,move,total\n" + "Zoe,fight,7\n" * 5 + "Zoë,fight,7\n" * 45, "utf-8")
    learn(log, party=["Zoe", "Zoë"], output=tmp_path / "table.yaml")
    shares = load(tmp_path / "table.yaml").file.learned.weights_of(["Zoe", "Zoë"])
    assert shares["Zoë"] > 1 > shares["Zoe"]


def test_a_spelling_that_could_be_either_is_refused():
    with pytest.raises(InputError, match='unknown character "Zoé"'):
        load({"party": ["Zoe", "Zoë", {"name": "Ash", "strings_on": {"Zoé": 1}}]})
    with pytest.raises(InputError, match="cannot tell Zoe and Zoë apart"):
        load({"party": ["Zoe", "Zoë"], "endings": {"down": {"if": "zoe.conditions > 1"}}})


def test_two_spellings_of_one_person_are_refused():
    with pytest.raises(InputError, match="duplicate key"):
        load({"party": ["Zoë", {"name": "Ash", "strings_on": {"zoe": 1, "Zoë": 2}}]})


def test_a_formula_can_name_her_in_her_own_script():
    scenario = load({"party": ["रीना", "रानी"], "endings": {"down": {"if": "रानी.conditions > 1"}}})
    assert [read.subject for read in scenario.file.endings["down"].if_.reads()] == [fold("रानी")]
