"""What `party` writes reads back as the same party, whatever the PCs are called."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.test_party_spreadsheets import as_csv
from tsl_sim import party
from tsl_sim.files.text import fold
from tsl_sim.present.formats import render
from tsl_sim.scenario.loading import load

AWKWARD = (
    "Ash~Bree~Ash, Bree~Ash 2~Ash: 2~2 Ash~K:9~Vex, the Bold~a;b|c~none~Na~null~No~0~007~-~Total~Party total~Max~Notes~"
    'Name~Wit~#REF!~=1+1~\'=x~\uff0b1~"Ash"~"Lucky" Lou~"~a.csv~Zoë~小雨~🗡~(~me~<<~[a]~“A”~\uff22ree'
)
letters = st.characters(exclude_categories=["C"])
names = st.sampled_from(AWKWARD.split("~")) | st.text(letters | st.sampled_from(" ,;:\"'(x1"), min_size=1, max_size=8)
tidy_names = names.map(lambda name: unicodedata.normalize("NFC", " ".join(name.split()))).filter(bool)


def in_quotes(name):
    return '"' + name.replace('"', '""') + '"'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("round_trip")


@settings(max_examples=60)
@given(data=st.data(), names=st.lists(tidy_names, min_size=2, max_size=4, unique_by=lambda name: fold(name) or name))
def test_any_names(folder, data, names):
    rows, expected = [["Name", "Playbook", "Daring", "Wit", "Strings", "Smitten"]], []
    for name in names:
        others = st.sampled_from([other for other in names if other != name])
        strings = data.draw(st.dictionaries(others, st.integers(1, 3)))
        smitten = data.draw(st.lists(others, unique=True))
        playbook = data.draw(st.sampled_from(["none", "beast", "chosen", "trickster"]))
        held = ", ".join(f"{in_quotes(other)}: {count}" for other, count in strings.items())
        stats = [data.draw(st.integers(-1, 2)) for _ in range(2)]
        rows.append([in_quotes(name), playbook, *stats, held, ", ".join(map(in_quotes, smitten))])
        expected.append((name, strings, tuple(smitten)))
    (folder / "first.csv").write_text(as_csv(rows), encoding="utf-8")
    result = party(folder / "first.csv")
    first = load({"party": result.party}).party
    assert [(pc.name, pc.strings_on, pc.smitten_with) for pc in first] == expected

    (folder / "again.csv").write_text(render(result, "csv"), encoding="utf-8")
    (folder / "again.yaml").write_text(result.to_yaml(), encoding="utf-8")
    for name in ("again.csv", "again.yaml"):
        assert [dict(pc) for pc in load({}, party=folder / name).party] == [dict(pc) for pc in first]
