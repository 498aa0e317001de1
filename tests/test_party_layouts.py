"""Spreadsheets as tables lay them out: totals, hidden and merged cells, formulas, and Strings in both directions."""

import io

import pytest
from openpyxl import Workbook

from tests.test_party_spreadsheets import as_csv, repacked, turned
from tsl_sim import InputError, party

PCS = [["Name", "Playbook", "Daring", "Grace"], ["Ash", "Beast", 2, 0], ["Bree", "Seeker", 1, 1]]


@pytest.fixture
def read(tmp_path):
    def read(rows):
        (tmp_path / "a.csv").write_text(rows if isinstance(rows, str) else as_csv(rows), encoding="utf-8")
        return party(tmp_path / "a.csv")

    return read


@pytest.fixture
def read_tab(tmp_path):
    def read(rows, merged="", hidden=(), change=bytes):
        book, content = Workbook(), io.BytesIO()
        for row in rows:
            book.active.append(row)
        for area in merged.split():
            book.active.merge_cells(area)
        for line in hidden:
            (book.active.row_dimensions if isinstance(line, int) else book.active.column_dimensions).group(
                line, hidden=True
            )
        book.save(content)
        (tmp_path / "a.xlsx").write_bytes(repacked(content.getvalue(), change, "xl/worksheets/sheet1.xml"))
        return party(tmp_path / "a.xlsx")

    return read


def of_each(result, key):
    return {pc["name"]: pc.get(key) for pc in result.party}


@pytest.mark.parametrize("turn", [list, turned])
@pytest.mark.parametrize(
    "line",
    [
        ["Party total", "", 3, 1],
        ["Totals (by hand):", "-", 9, 9],
        ["Group avg.", "2", 1.5, 0.5],
        ["All told", "", 3, 1],
        ["Max", "", 2, 1],
        ["GM notes", "ask later", "", ""],
        *([error] * 4 for error in ("#REF!", "#N/A", "#DIV/0!", "#NAME?", "#SPILL!", "#BEZUG!", "Err:502")),
    ],
)
def test_a_line_that_is_no_pc_is_left_out(read, turn, line):
    result = read(turn([*PCS, line]))
    assert [pc["name"] for pc in result.party] == ["Ash", "Bree"]
    assert len(result.left_out) == 1


@pytest.mark.parametrize(
    "line",
    [["Max", "", 0, 2], ["Max", "Chosen", 2, 1], ["Count Vex", "", 1, 2], ["Total", "none", 3, 1], ["#1", "", 1]],
)
def test_a_pc_is_not_taken_for_a_total(read, line):
    assert read([*PCS, line]).party[2]["name"] == line[0]


@pytest.mark.parametrize("heading", ["Strings (on me)", "Strings on me", "Strings on her", "Strings held by others"])
def test_strings_on_her_go_to_their_holders(read, heading):
    result = read(f"Name,Wit,Strings (I hold),{heading}\nAsh,1,Bree 1,Cass 2\nBree,1,,Ash 1\nCass,1,,Bree")
    assert of_each(result, "strings_on") == {"Ash": {"Bree": 1}, "Bree": {"Cass": 1}, "Cass": {"Ash": 2}}
    assert result.left_out == []


def test_a_column_for_each_holder(read):
    result = read("Name,Wit,Strings held by Bree,Strings (on Bree)\nAsh,1,2,1\nBree,1,,")
    assert of_each(result, "strings_on") == {"Ash": {"Bree": 1}, "Bree": {"Ash": 2}}


def test_names_that_look_like_nothing_or_like_lists(read):
    rows = [["Na", 1, "Vex, the Bold 2, null", "null"], ["null", 1, "Na", "none"], ["Vex, the Bold", 1, "n/a", "Na"]]
    result = read([["Name", "Wit", "Strings", "Smitten"], *rows])
    assert list(of_each(result, "strings_on").values()) == [{"Vex, the Bold": 2, "null": 1}, {"Na": 1}, {}]
    assert list(of_each(result, "smitten_with").values()) == [["null"], None, ["Na"]]


def test_loose_quotes_within_a_line_are_harmless(read):
    assert list(of_each(read('Name,Wit,Notes\n"Ash" ,1,says "hi"\nBree,1,"two\nlines"'), "name")) == ["Ash", "Bree"]


def test_hidden_lines_are_left_out(read_tab):
    result = read_tab(PCS, hidden=[2, "C"])
    assert [(pc["name"], pc["stats"]["daring"], pc["stats"]["grace"]) for pc in result.party] == [("Bree", 0, 1)]
    assert result.left_out == ['a.xlsx: hidden row 2 of tab "Sheet"', 'a.xlsx: hidden column C of tab "Sheet"']
    assert list(of_each(read_tab(turned(PCS), hidden=["B"]), "name")) == ["Bree"]


def test_a_merged_cell_counts_in_every_line(read_tab):
    rows = [["Name", "Wit", "Ongoing"], ["Ash", 1, 1], ["Bree", 1, None]]
    for result in (read_tab(rows, "C2:C3"), read_tab(turned(rows), "B3:C3")):
        assert of_each(result, "ongoing") == {"Ash": 1, "Bree": 1}


def test_lines_under_a_merged_name_are_one_pc(read_tab):
    rows = [["Name", "Wit", "Strings", "Conditions"], ["Ash", 1, "Bree", "Angry"], [None, None, None, "Guilty"]]
    result = read_tab([*rows, ["Guests"], ["Bree", 1]], "A2:A3 B2:B3 C2:C3 A4:D4")
    assert of_each(result, "conditions") == {"Ash": ["angry", "guilty"], "Bree": []}
    assert result.party[0]["strings_on"] == {"Bree": 1}


def test_headings_in_groups(read_tab, read):
    rows = [["Name", "Stats", None, "Strings", None], [None, "Daring", "Wit", "Ash", "Bree"]]
    result = read_tab([*rows, ["Ash", 2, 1, None, 2], ["Bree", 1, 0, 1]], "A1:A2 B1:C1 D1:E1")
    assert of_each(result, "strings_on") == {"Ash": {"Bree": 2}, "Bree": {"Ash": 1}}
    assert (result.party[0]["stats"]["wit"], result.left_out) == (1, [])
    assert read("Name,Playbook,Stats,\n,,Daring,Wit\nAsh,Beast,2,1").party[0]["stats"]["wit"] == 1


def test_a_merged_range_cannot_swell_a_workbook(read_tab):
    with pytest.raises(InputError, match="over the limit"):
        read_tab(PCS, "D3:E3", change=lambda xml: xml.replace(b"D3:E3", b"D3:XFD1048576"))


@pytest.mark.parametrize("rows", [[*PCS, ["Cass", "Chosen", "=1+1"]], [*PCS, ['="Cass"']], [['="Name"', "Wit"]]])
def test_formulas_without_saved_values_are_refused(read_tab, rows):
    with pytest.raises(InputError, match="no saved values"):
        read_tab(rows)


@pytest.mark.parametrize(
    ("saved", "xp"), [(b'<c r="C2"><f>1</f><v>3</v>', 3), (b'<c r="C2" t="str"><f>1</f><v/>', None)]
)
def test_a_formula_counts_as_its_saved_value(read_tab, saved, xp):
    rows = [["Name", "Wit", "XP"], ["Ash", 1, 77]]
    result = read_tab(rows, change=lambda xml: xml.replace(b'<c r="C2" t="n"><v>77</v>', saved))
    assert of_each(result, "xp") == {"Ash": xp}
