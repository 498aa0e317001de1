import json

import pytest

import tsl_sim
from tsl_sim.files.documents import parse_document
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load
from tsl_sim.studies.moves.run import _as_homebrew

HOMEBREW = """
name: House <moves>
tracks: {clock: {max: 6}}
moves:
  stall:
    name: Stall *for* Time
    trigger: You keep them talking.
    text: Nothing is decided yet.
    roll: wit
    chance: 30%
    options: {delay: [{lower: clock}], needle: [gain_string]}
    prefer: [needle]
    7+: [choose]
  brace: {do: forward}
"""


@pytest.fixture
def homebrew(tmp_path):
    path = tmp_path / "house.yaml"
    path.write_text(HOMEBREW)
    return path


def test_it_lists_every_official_move(cli):
    listed = json.loads(cli("moves", "--format", "json").out)["moves"]
    assert [move["id"] for move in listed] == [*rulebook.basic_moves(), *rulebook.playbook_moves()]
    assert "Lay on Hands" in cli("moves").out


@pytest.mark.parametrize("typed", [["Who's the Monster?"], ["whos_the_monster"], ["who’s", "the", "MONSTER"]])
def test_a_move_is_found_by_its_printed_name_or_id(cli, typed):
    out = cli("moves", *typed).out
    assert "Roll +Daring." in out
    assert "  whos_the_monster:" in out


def test_a_playbook_gives_its_moves_and_columns(cli):
    assert set(tsl_sim.moves("The Beast").ids) >= {"feral", "transform", "ferocious", "tracker"}
    assert "truths_of_heart_and_blade" in tsl_sim.moves("beast").ids
    assert tsl_sim.moves("basic").ids == tuple(rulebook.basic_moves())
    assert "fight" not in tsl_sim.moves("beast").ids
    assert "Daring +1, Grace +0, Heart +1, Wit -1" in cli("moves", "beast").out


def test_words_are_looked_for_in_what_a_move_does():
    found = tsl_sim.moves("roll spirit instead").ids
    assert "witchfire" in found
    assert "fight" not in found


def test_an_unknown_name_gets_a_suggestion(cli):
    outcome = cli("moves", "ferocius")
    assert outcome.code == 2
    assert 'did you mean "Ferocious"' in outcome.err


def test_the_yaml_of_every_official_move_loads_alone_as_the_same_move():
    everything = tsl_sim.moves().found
    for name in everything.ids:
        document = parse_document(_as_homebrew(name, everything.scenario), name)
        assert list(document.data) == ["moves"]
        assert load(document).file.moves[name].written() == everything.scenario.moves[name].written()


def test_a_homebrew_move_brings_what_it_leans_on(homebrew):
    assert list(parse_document(tsl_sim.moves("brace", homebrew).yaml, "").data["moves"]) == ["brace"]
    assert "clock" in load(parse_document(tsl_sim.moves("stall for time", homebrew).yaml, "")).tracks


def test_a_file_gives_its_own_moves(cli, homebrew):
    assert tsl_sim.moves(homebrew).ids == ("stall", "brace")
    assert "30%" in cli("moves", homebrew).out
    assert "Stall" not in cli("moves", homebrew, "brace").out
    assert 'no "moves" of its own' in cli("moves", "duel").err


def test_the_handout_has_the_rules_and_nothing_assumed(cli, homebrew):
    out = cli("moves", homebrew, "--format", "markdown").out
    for wanted in ("# House &lt;moves&gt;", r"## Stall \*for\* Time", "keep them talking", "decided", "On 7+", "delay"):
        assert wanted in out
    for unwanted in ("30%", "Habit", "yaml"):
        assert unwanted not in out
    assert out == tsl_sim.moves(homebrew).to_markdown()
