"""Whatever a roster holds, it gives a party that loads, or an InputError. FUZZ_EXAMPLES makes the run longer."""

import json
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.test_party_exports import actor, character
from tests.test_party_spreadsheets import ROWS, as_csv, as_xlsx, repacked, turned
from tsl_sim import InputError, party
from tsl_sim.files.documents import parse_document
from tsl_sim.scenario.loading import load

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 40)))

WORDS = (
    "Name|Moves|Strings on 007|Strings on|Smitten|Locked|XP|Feral|Angry|Pronouns|x|4|-3|2/5|1e9|007|Стража|Zoë|Zoe|"
    "null|~|a: b|a:b|“A”|<<|a.csv|foe|(|,|Familiar (Fight)|Ew, Feelings|Feral, Tracker|npc|yes|\u200b|\x85"
)
words = st.sampled_from(WORDS.split("|")) | st.text(max_size=6)
values = st.recursive(
    words | st.none() | st.booleans() | st.integers() | st.floats() | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words | st.just("value"), inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")

    def check(name, content):
        (folder / name).write_bytes(content)
        try:
            result = party(folder / name)
        except InputError:
            return
        assert load({"party": result.party}).written()["party"] == result.party
        assert load(parse_document(result.to_yaml(), "pasted")).written()["party"] == result.party
        assert result.to_markdown().encode()

    return check


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def changed(data, original, replacements):
    copy = json.loads(json.dumps(original))
    spots = list(places(copy))
    for _ in range(data.draw(st.integers(1, 4))):
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[key] = data.draw(replacements)
    return copy


@fuzz
@given(data=st.data(), turn=st.sampled_from([list, turned]), extra=st.lists(words, min_size=3, max_size=3))
def test_spreadsheets(check, data, turn, extra):
    rows = turn([[*row, cell] for row, cell in zip(ROWS, extra, strict=True)])
    check("a.csv", as_csv(changed(data, rows, words), escapechar="\\").encode())


@fuzz
@given(start=st.integers(0, 200), length=st.integers(0, 9), junk=st.binary(max_size=4) | words.map(str.encode))
def test_damaged_text(check, start, length, junk):
    for name, text in (("a.csv", as_csv(ROWS)), ("a.json", json.dumps(actor()))):
        check(name, text.encode()[:start] + junk + text.encode()[start + length :])


@fuzz
@given(data=st.data(), part=st.sampled_from(["xl/worksheets/sheet2.xml", "xl/workbook.xml", "xl/styles.xml"]))
def test_workbooks(check, data, part):
    def change(xml):
        return "".join(changed(data, re.split(r'(["<>])', xml.decode()), words)).encode()

    check("a.xlsx", repacked(as_xlsx(pcs=ROWS), change, part))


@fuzz
@given(data=st.data(), layout=st.sampled_from("ABC"))
def test_foundry(check, data, layout):
    actors = [actor(layout, _id="a", strings={"b": 1}), actor(name="Bree", _id="b", items=[])]
    check("a.json", json.dumps(changed(data, actors, values)).encode())


@fuzz
@given(data=st.data(), version=st.sampled_from([2, 3]))
def test_roll20(check, data, version):
    check("a.json", json.dumps(changed(data, character(version), values)).encode())
