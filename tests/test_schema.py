import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

import tsl_sim
from tsl_sim.errors import InputError
from tsl_sim.files.documents import parse_document
from tsl_sim.language.game import RULEBOOK
from tsl_sim.scenario.loading import load

FILES = [*RULEBOOK.rglob("*.yaml"), *Path(__file__).parent.glob("cases/*.yaml")]
FILES = [path for path in FILES if path.name not in ("balance.yaml", "feels.yaml", "game.yaml", "sheet_names.yaml")]


@pytest.fixture(scope="module")
def validator():
    return Draft202012Validator(tsl_sim.schema().to_dict())


def as_an_editor_reads(text):
    return json.loads(json.dumps(YAML(typ="safe", pure=True).load(text)))


def test_the_command_prints_a_bare_valid_schema(cli):
    schema = json.loads(cli("schema").out)
    Draft202012Validator.check_schema(schema)
    assert "cut off" in schema["properties"]["max_turns"]["description"]
    assert "max_turns" in cli("schema", "--format", "table").out


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_every_shipped_file_is_valid(validator, path):
    data = as_an_editor_reads(path.read_text(encoding="utf-8"))
    if path.name == "styles.yaml":
        for side in ("players", "gm"):
            for style in data[side].values():
                validator.validate({side: style})
    else:
        validator.validate(data)


@pytest.mark.parametrize(
    "text",
    [
        "{party: Ash, foes: [Vex, {name: Guard, on_condition: gm_move}], players: careful, gm: {style: harsh}}",
        "{party: Ash, each_turn: {mark_xp: 1, chance: 1/4}}",
        "players: {actions: [fight, {move: entice, if: me.angry}], choices: {fight: seize, mark: {angry: 1}}}",
        "moves: {a: {roll: 0, 12: [], 7+: {forward: 2, for: fight}, 6-: {mark_condition: angry}, chance: 30%}}",
        "moves: {a: {do: {choose: {count: 1, from: b}}, options: {b: , c: mark_xp, d: {if: me.angry, do: []}}}}",
        "moves: {a: {do: [{may: mark_xp, pay: spend_string}, {if: me.angry, then: stagger}, {each: foes, do: ask}]}}",
    ],
)
def test_short_forms_pass_both_the_schema_and_the_loader(validator, text):
    load(parse_document(text, "file"))
    validator.validate(as_an_editor_reads(text))


@pytest.mark.parametrize(
    "text",
    [
        "parti: [Ash]",
        "party: [{name: Ash, stats: {dareing: 1}}]",
        "party: [{name: Ash, conditions: [sad]}]",
        "party: [{stats: {wit: 1}}]",
        "foes: [{name: Vex, threshold: many}]",
        "players: reckless",
        "moves: {a: {do: [inflict_conditon]}}",
        "moves: {a: {do: [raise]}}",
        "moves: {a: {do: [{mark_xp: 1, forward: 1}]}}",
        "moves: {a: {do: [{mark_xp: 1, against: them}]}}",
        "moves: {a: {do: [{mark_xp: 1, who: someone}]}}",
        "moves: {a: {do: [{if: me.angry, else: [ask]}]}}",
        "moves: {a: {do: [ask], chance: 30}}",
        "moves: {a: {roll: wit, hit: [ask]}}",
        "moves: {a: {reacts: {to: i_win, do: ask}}}",
    ],
)
def test_typical_mistakes_fail_both(validator, text):
    with pytest.raises(InputError):
        load(parse_document(text, "file"))
    assert not validator.is_valid(as_an_editor_reads(text))


@pytest.mark.parametrize("party", ["roster.csv", ["ash.json", {"name": "Bree"}]])
def test_a_party_may_be_the_name_of_a_roster(validator, party):
    validator.validate({"party": party})


def test_every_key_is_described():
    assert [(key["under"], key["key"]) for key in tsl_sim.schema().records() if not key["about"]] == []


def test_a_bound_on_a_weight_is_in_the_schemas_own_words(validator):
    assert validator.is_valid({"party": ["Ash"], "spotlight_weights": {"Ash": 0.5}})
    assert not validator.is_valid({"party": ["Ash"], "spotlight_weights": {"Ash": 0}})
