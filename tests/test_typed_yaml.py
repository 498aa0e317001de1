"""A file from a word processor or a chat is read as its writer meant it, or refused with the line and the cause."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tsl_sim import InputError
from tsl_sim.files.documents import parse_document, to_yaml
from tsl_sim.scenario.loading import load

LISTS = """\
party:
  - Ash  # the first
  - name: Bree
    conditions:
      - angry
      - guilty
    moves:
    - leap
  - {name: Cass}
foes:
- Countess
- Vex
players:
  actions:
    - leap
    - fight
moves:
  leap:
    do:
      - forward
      - gain_string: 2
campaign:
  scenes:
    - name: Ball
    - name: Duel
"""
QUOTES = ["“”", "‘’", "„“", "„”", "‚‘", "«»", "»«", "‹›", "””", "「」", '“"', ("« ", " »")]


def data(text):
    return parse_document(text, "scene.yaml").data


def loaded(text):
    return load(parse_document(text, "scene.yaml"))


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("bullet", ["– ", "\u2014 ", "• ", "* ", "◦ ", "\uf0b7 ", "•\t", "-\t"])
def test_a_bullet_is_a_dash_in_every_list(bullet, ending):
    assert data(LISTS.replace("- ", bullet).replace("\n", ending)) == data(LISTS)


@pytest.mark.parametrize("bullet", ["{}. ", "{}) ", "({}) ", "{}.\t", "{}.", "-", "–", "•", "-- ", "+ "])
@pytest.mark.parametrize("indent", ["", "  "])
def test_a_numbered_or_cramped_list_has_all_its_entries(bullet, indent):
    names = ["Ash", "Bree", "Cass"]
    lines = [f"{indent}{bullet.format(number)}{name}\n" for number, name in enumerate(names, 1)]
    assert [pc.name for pc in loaded(f"party:\n{''.join(lines)}foes: Vex").party] == names


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("party: [Ash; Bree]", 1, "put commas"),
        ("party: Ash; Bree", 1, "as in [Ash, Bree]"),
        ("party: • Ash • Bree", 1, "as in [Ash, Bree]"),
        ("party: [{name: Ash; xp: 2}]", 1, "put commas"),
        ("party: [{name: Ash, conditions: [angry; guilty]}]", 1, "put commas"),
        ("party: [Ash\n  Bree]", 1, "put a comma after it"),
        ("party:\n  - Ash\n    - Bree", 2, "line its dash up"),
        ("party:\n  - Ash\n   – Bree", 2, "line its dash up"),
        ("party:\n  - name: Ash\n      - Bree", 2, "line its dash up"),
        ("party:\n  - name: Ash\n      - name: Bree", 3, "line this dash up"),
        ("party:\n  - name: Ash\n    - name: Bree", 3, "line this dash up"),
        ("foes:\n  - name: Vex\n    threshold: 2\n      - Morg", 3, "line its dash up"),
        ("party:\n  - Ash\n    Bree", 2, 'with "- "'),
        ("party:\n  Ash\n  Bree", 1, 'with "- "'),
        ("party:\n  “Ash”\n  “Bree”", 1, 'with "- "'),
        ("foes: Vex\n  Morg", 1, 'with "- "'),
        ("party:\n  *Ash\n  *Bree", 2, "a plain dash and a space"),
        ("party:\n  -name: Ash\n    xp: 2", 3, "a plain dash and a space"),
        ("party:\n  - name: Ash\n    conditions:\n      angry\n      guilty", 3, 'with "- "'),
        ("each_turn:\n  forward\n  gain_string", 1, 'with "- "'),
        ("players:\n  actions:\n    fight\n    entice", 2, 'with "- "'),
        ("foes: [“Vex, the Bold]", 1, "still open"),
        ("foes: [Vex “the Bold, the Brave”]", 1, "still open"),
    ],
)
def test_entries_that_run_together_are_refused(text, line, cause):
    with pytest.raises(InputError) as refusal:
        loaded(text)
    assert any(problem.line == line and cause in problem.message for problem in refusal.value.problems)


@pytest.mark.parametrize(("left", "right"), QUOTES)
@pytest.mark.parametrize(
    "name", ["Vex, the Bold", "Vex: Reborn", "Vex #2", "Vex’s Bane, Jr.", "The Sisters’ Blade, II"]
)
def test_any_quotes_hold_a_key_or_a_value_together(left, right, name):
    text = "a: [<>, <>]\nb: <>  # note\nc: {<>: <>}\nd:\n  - <>\n<>: 1\ne: <>".replace("<>", left + name + right)
    assert data(text) == {"a": [name, name], "b": name, "c": {name: name}, "d": [name], name: "1", "e": name}


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("“Yes,” she said", None),
        ("“Red” and “Blue”", None),
        ("‘Red’ and ‘Blue’", None),
        ("’Tis Ash’s day", None),
        ("Vex “the Bold”", None),
        ("“Vex “the Bold”, Queen”", "Vex “the Bold”, Queen"),
        ("'“Vex”'", "“Vex”"),
        ("“Yes”\n  she said", "“Yes” she said"),
        ("“One: two,\n  three”", "One: two, three"),
        ("|\n  “Yes”\n  • one\n  1. two\n", "“Yes”\n• one\n1. two\n"),
        ("\n  • one\n  • two", "• one • two"),
        ("one\n  – two; three", "one – two; three"),
    ],
)
def test_prose_keeps_its_quotes_and_bullets(typed, text):
    assert loaded(f"about: {typed}\nparty: Ash").file.about == (text or typed).strip()


def test_a_formula_may_take_several_lines_and_start_with_a_minus():
    move = "moves:\n  leap:\n    roll: wit\n    7+: []\n    bonus:{}"
    assert loaded(move.format("\n      -me.wit\n      - 1")).written() == loaded(move.format(" -me.wit - 1")).written()


@given(st.lists(st.text("ab 1.)-–•*;,:#“”‘’«»'\"", min_size=1, max_size=12), max_size=30))
def test_what_is_written_reads_back(texts):
    written = {"list": texts, "keys": [{text: [text], "more": {"name": text}} for text in texts]}
    assert data(to_yaml(written)) == written


def test_names_that_were_wrapped_to_fit_read_back():
    written = {"foes": [f"The Countess of {'Far ' * length}Away" for length in range(40)]}
    assert data(to_yaml(written)) == written


@pytest.mark.parametrize("word", ["none", "None", "NONE", "nobody", "no one", "no", "n/a", "(none)", "-", "–", "0"])
def test_a_word_for_nobody_is_no_character(word):
    scenario = loaded(
        f"party: [{{name: Ash, smitten_with: {word} }}]\nfoes: {word}\n"
        f"campaign:\n  scenes:\n    - {{foes: {word}, max_turns: 4}}\n    - foes: {word}  # a rest\n      max_turns: 2"
    )
    assert (scenario.foes, scenario.party[0].smitten_with) == ((), ())
    assert [scene.foes for scene in scenario.file.campaign.scenes] == [(), ()]
    assert loaded(f"party: {word}").party == ()


@pytest.mark.parametrize("foes", ["[None]", "\n  - None", "{name: None}"])
def test_a_character_may_be_called_none(foes):
    scenario = loaded(f"party: [{{name: Ash, smitten_with: None}}]\nfoes: {foes}")
    assert ([foe.name for foe in scenario.foes], scenario.party[0].smitten_with) == (["None"], ("None",))


@pytest.mark.parametrize(
    "typed",
    [
        "foes:\n\u202f\u202f- name: Vex\n\u2003\u2003\u2003\u2003threshold:\u30003",
        "foes:\t# all\n  -\tname:\tVex\t\n\t\n    threshold: 3\t# hard",
        "foes: [{name: Vex,\tthreshold: 3\t}]",
        "foes:\n  - {<<: {name: Ash, Threshold: 2}, name: Vex, threshold: 3}",
        "foes:\n  - <<: [{name: Vex}, {Name: Ash, threshold: 3}]",
    ],
)
def test_odd_spaces_tabs_and_merges(typed):
    assert [(foe.name, foe.threshold) for foe in loaded(typed).foes] == [("Vex", 3)]


def test_an_emoji_that_json_escaped_is_one_character():
    assert loaded(r'{"party": ["Ash \ud83d\udde1"]}').party[0].name == "Ash \U0001f5e1"


MOVE = """\
moves:
  leap:
    roll: heart
    # what she may pick
    options:
      up: [forward]
    10+: [{gain_string: 2}]
    7-9: [forward]
party:
  - name: Ash
    playbook: beast
"""


@pytest.mark.parametrize("line", [1, 2, 3, 5, 6, 7, 8, 9, 10, 11])
def test_a_missing_colon_is_placed_on_its_own_line(line):
    lines = MOVE.splitlines()
    lines[line - 1] = lines[line - 1].replace(":", "", 1)
    with pytest.raises(InputError, match="colon") as error:
        loaded("\n".join(lines))
    assert error.value.problems[0].line == line


def test_a_name_of_null_is_explained():
    with pytest.raises(InputError, match='"name" has no value; if the word null'):
        loaded("party: [{name: null}]")
