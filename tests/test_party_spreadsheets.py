import csv
import io
import os
import subprocess
import sys
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook
from openpyxl.styles import PatternFill

from tsl_sim import InputError, limits, party

ROWS = [
    ["Name", "Playbook", "Daring", "Grace", "Heart", "Wit", "Spirit", "Conditions", "Strings"],
    ["Стража", "beast", "2", "1", "1", "-1", "0", "angry, guilty", "007: 2"],
    ["007", "nature_witch", "0", "0", "2", "-1", "2", "", "Стража"],
]
EXPECTED = [
    {
        "name": "Стража",
        "playbook": "beast",
        "stats": {"daring": 2, "grace": 1, "heart": 1, "wit": -1, "spirit": 0},
        "conditions": ["angry", "guilty"],
        "strings_on": {"007": 2},
    },
    {
        "name": "007",
        "playbook": "nature_witch",
        "stats": {"daring": 0, "grace": 0, "heart": 2, "wit": -1, "spirit": 2},
        "conditions": [],
        "strings_on": {"Стража": 1},
    },
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(**tabs):
    book, content = Workbook(), io.BytesIO()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        tab.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            tab.append(row)
    book.save(content)
    return content.getvalue()


def repacked(content, change, part="xl/worksheets/sheet2.xml"):
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return copy.getvalue()


def turned(rows):
    return [list(line) for line in zip(*rows, strict=True)]


def retyped(**cells):
    return [[cells.get(cell, cell) for cell in row] for row in ROWS]


def checkboxes(yes, no):
    boxes = [["Angry (-2 to Figure Out)", "Guilty", "Hopeless"], [yes, yes, no], [no, no, no]]
    return [row[:7] + each + row[8:] for row, each in zip(ROWS, boxes, strict=True)]


@pytest.fixture
def read(tmp_path):
    def read(content, name="roster.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return party(tmp_path / name)

    return read


TYPINGS = {
    "clean": ROWS,
    "signs": retyped(**{"2": "+2", "-1": "−1", "1": "1,0", "0": "0.0"}),
    "kept as text": retyped(**{"2": "'+2", "-1": "'-1"}),
    "as printed": retyped(beast="The Beast", nature_witch="THE NATURE WITCH", Name="Character name:"),
    "spaces": [[f" {cell}\xa0" for cell in row] for row in ROWS],
    "upper case": [[cell.upper() for cell in ROWS[0]], *ROWS[1:]],
    "reordered": [row[::-1] for row in ROWS],
    "and": retyped(**{"angry, guilty": "Guilty and Angry", "": "none", "007: 2": "2 on 007"}),
    "lines": retyped(**{"angry, guilty": "Angry\nGuilty", "": "—", "007: 2": "007 (2)"}),
    "semicolons": retyped(**{"angry, guilty": "Angry; Guilty;", "007: 2": "007 ×2"}),
    "TRUE": checkboxes("TRUE", "FALSE"),
    "x": checkboxes("x", ""),
    "ticks": checkboxes("✔️", "☐"),
    "agreeing twins": [[*row, row[2]] for row in ROWS],
    "two lists": [
        [*row[:7], *row[8:], *two]
        for row, two in zip(ROWS, (["Condition 1", "Condition 2"], ["angry", "guilty"], ["", ""]), strict=True)
    ],
    "strings by column": [
        [*row[:8], *two]
        for row, two in zip(ROWS, (["Strings on 007", "Strings on Стража"], ["2", "-"], ["", "1"]), strict=True)
    ],
    "headings again": [*ROWS[:2], ROWS[0], ROWS[2]],
    "unused slot": [*checkboxes("TRUE", "FALSE"), [""] * 7 + ["FALSE"] * 3 + [""]],
}


@pytest.mark.parametrize("turn", [list, turned])
@pytest.mark.parametrize("typing", TYPINGS)
def test_however_it_is_typed(read, typing, turn):
    result = read(as_csv(turn(TYPINGS[typing])))
    assert (result.party, result.left_out, result.warnings) == (EXPECTED, [], [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_names_keep_their_accents_in_each_encoding(read, encoding):
    assert read("Name,Wit\nZoë,1".encode(encoding)).party[0]["name"] == "Zoë"


@pytest.mark.parametrize("turn", [list, turned])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_however_it_is_saved(read, turn, delimiter, end):
    rows = [["Our table; Tuesdays, mostly"], [], *(["", *row] for line in turn(ROWS) for row in (line, ["", ""]))]
    assert read("\ufeff" + as_csv(rows, delimiter=delimiter, lineterminator=end)).party == EXPECTED


def test_a_workbook_reads_every_roster_tab_and_names_the_others(read):
    first = [ROWS[0], ["Стража", "beast", 2, 1.0, 1, -1, 0, *ROWS[1][7:]]]
    boxes = checkboxes(True, False)
    npcs = [["Name", "Conditions"], ["Vex", "angry"]]
    result = read(as_xlsx(NPCs=npcs, one=first, two=turned([boxes[0], boxes[2]]), hidden=ROWS), "keeper.XLSX")
    assert result.party == EXPECTED
    assert result.read_from["007"] == 'keeper.XLSX, column B of tab "two"'
    assert [note.split('"')[1] for note in result.left_out] == ["NPCs", "hidden"]


def test_the_headings_may_stand_on_the_right(read):
    assert read(as_csv(turned(ROWS[::-1]))).party == EXPECTED[::-1]


def test_a_list_runs_on_below_its_heading(read):
    (ash,) = read("Name,Ash\nPlaybook,Beast\nMoves,Ferocious\n,Tracker\nWit,1").party
    assert ash["moves"] == ["ferocious", "tracker"]


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("Name,Daring,Graec\nAsh,1,2", "left_out", 'column C: unknown heading "Graec"; did you mean "grace"?'),
        ("Name,Daring\nAsh,1\nLast edited in May", "left_out", 'row 3, "Last edited in May"'),
        ("Name,Ash,Notes\nDaring,1,raised in May", "left_out", 'column C, "Notes"'),
        ("Name,Daring\nAsh,1\nTotal,1", "left_out", 'row 3, "Total"'),
        ("Name,Daring,Conditions\nAsh,1,Angy", "left_out", 'did you mean "angry"?'),
        ("Name,Daring,Playbook\nAsh,1,Naga", "left_out", 'Ash: unknown playbook "Naga"'),
        ("Name,Daring,Feral\nAsh,1,2", "left_out", 'the track "feral"'),
        ("Name,Daring,Strings\nAsh,1,3", "left_out", 'on "3"'),
        ("Name,Playbook,Daring,Grace,Heart,Wit,Spirit\nAsh,Beast,1,1,1", "assumptions", "0 for Wit and Spirit"),
        ("Name,Daring\nAsh,0", "warnings", "unfilled template"),
        ("Name,Daring\nAsh,12", "warnings", "Daring +12"),
        ("Name,Playbook,Daring,Moves\nAsh,Beast,1,", "warnings", "optional moves"),
    ],
)
def test_nothing_is_dropped_or_guessed_in_silence(read, text, kind, words):
    result = read(text)
    assert [pc["name"] for pc in result.party] == ["Ash"]
    assert words in " ".join(getattr(result, kind))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "cannot find the headings"),
        ("Ash,Beast,2,1", "cannot find the headings"),
        ("Name,Daring", "no PC"),
        ("Name,Daring\nWit,1", "both row 1 and column A"),
        (
            "Name,Daring,daring\nAsh,1,2",
            'row 2 (Ash): two headings mean the same but disagree, with "1" under "Daring"',
        ),
        ("Name,Character,Wit\nSam,Ash,1", "row 2 (Sam): two headings"),
        ("Name,Wit,Conditions\n\nAsh,1,Angry,Guilty", "row 3: there are 4 cells under 3 headings"),
        ("Name,Wit,Grace\nAsh,1,1\n,1,2", "row 3: this PC has no name"),
        ("Name,Ash,ash\nWit,1,2", "column C (ash): another character has this name (roster.csv, column B)"),
        ("Name,Wit\nAsh,1.5", 'row 2 (Ash): expected a whole number, found "1.5" (under wit)'),
        ("Name,Wit\nAsh,#REF!", 'row 2 (Ash): the cell under "Wit" shows the error #REF!'),
        ("Name,Wit,Angry\nAsh,1,maybe", "row 2 (Ash): expected TRUE, FALSE"),
        ("Name,Wit,Conditions\nAsh,1,2", "row 2 (Ash): name the Conditions"),
        ("Name,Wit,Strings\nAsh,1,Bree: -1\nBree,1,", "row 2 (Ash): expected at least 0 Strings"),
        ('Name,Wit\nAsh,1\n"Bree,1\nCass,1', "row 3 opens a quote"),
        ('Name,Wit,Notes\nAsh,1,"Fear me\nBree,1,ok\nCam,0,says "hi"\nDee,1,', "row 2 opens a quote"),
        ("Name,Ash,Bree,Cass\nWit,2,1,0\nConditions,Angry, Guilty,,", "row 3: there are 5 cells, but the row of names"),
        ("Name,Ash,Bree\nWit,2,1,0", "row 2: there are 4 cells"),
        ("Name,Wit,Conditions,Locked\nAsh,1,Angry,Guilty,\nBree,1,,", "row 2: there are 5 cells"),
        ("Name,Wit,Conditions\nAsh,1,#N/A", "shows the error #N/A"),
        ("Name,Wit,Strings (given)\nAsh,1,Bree\nBree,1,", "cannot tell who holds"),
        ("Name,Wit,Strings,Strings on me\nAsh,1,,Bree 2\nBree,1,Ash,", "given as both 2 and 1"),
        ("Name,Wit\n" + "".join(f"PC {n},1\n" for n in range(limits.PARTY + 1)), "limit of 100 PCs"),
        ("Name,Wit\n" + "A" * 999 + ",1", "limit of 200 characters"),
        ("Name,Wit,Moves\nAsh,1," + "a;" * 999, "limit of 200 entries"),
        ("Name,Wit\nAsh,1\n" + "".join(f"note {n}\n" for n in range(999)), "limit of 500 things"),
        ("," * (limits.FILE_BYTES + 1), "over the limit"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_an_unclear_file_is_refused_with_the_cause(read, content, words):
    with pytest.raises(InputError) as caught:
        read(content)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda xml: xml + b" " * limits.WORKBOOK_BYTES, "over the limit"),
        (lambda xml: xml.replace(b"</row>", b"<c/>" * limits.WORKBOOK_CELLS + b"</row>", 1), "over the limit"),
        (lambda xml: xml.replace(b'<row r="3"', b'<row r="999999999"'), "over the limit"),
        (lambda xml: xml.replace(b"</row>", b"</row>" + b'<row><c r="XFD9"><v>1</v></c></row>' * 20), "over the limit"),
        (lambda xml: b'<!DOCTYPE a [<!ENTITY a "aaaa">]>' + xml, "cannot read this as an Excel workbook"),
        (lambda xml: xml[:-300], "cannot read this as an Excel workbook"),
    ],
)
def test_a_swollen_or_damaged_workbook_is_refused(read, change, words):
    with pytest.raises(InputError, match=words):
        read(repacked(as_xlsx(pcs=ROWS), change), "keeper.xlsx")


def test_too_many_tabs_are_refused(read):
    with pytest.raises(InputError, match="100 tabs"):
        read(as_xlsx(**{f"tab{n}": [] for n in range(limits.WORKBOOK_TABS)}), "keeper.xlsx")


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_the_size_that_a_workbook_declares_is_ignored(read, size):
    content = as_xlsx(pcs=ROWS)
    wrong = repacked(content, lambda xml: xml.replace(b"A1:I3", size))
    assert size in zipfile.ZipFile(io.BytesIO(wrong)).read("xl/worksheets/sheet2.xml")
    assert read(wrong, "keeper.xlsx").party == EXPECTED


@pytest.mark.parametrize(
    "words", ["WAHR;FALSCH", "VRAI;FAUX", "VERDADERO;FALSO", "ИСТИНА;ЛОЖЬ", "DOĞRU;YANLIŞ", "ja;nein"]
)
def test_checkboxes_in_other_languages(words, tmp_path):
    (path := tmp_path / "roster.csv").write_text(f"Name;Playbook;Angry;Guilty\nAsh;Beast;{words}", "utf-8")
    assert party(path).party[0]["conditions"] == ["angry"]


@pytest.mark.parametrize("cell", [datetime(2025, 2, 5), "5-Feb", "05. Feb", "2/5/2025"])
def test_a_count_that_became_a_date_is_explained(cell, tmp_path):
    (path := tmp_path / "roster.xlsx").write_bytes(as_xlsx(party=[["Name", "Playbook", "XP"], ["Ash", "Beast", cell]]))
    with pytest.raises(InputError, match=r"holds the date .* looks like 2/5"):
        party(path)


def test_a_cell_with_windows_line_ends(tmp_path):
    rows = [["Name", "Playbook", "Conditions"], ["Ash", "Beast", "Angry_x000D_\nGuilty"]]
    (path := tmp_path / "roster.xlsx").write_bytes(as_xlsx(party=rows))
    assert party(path).party[0]["conditions"] == ["angry", "guilty"]


def test_coloured_empty_cells_do_not_count(tmp_path, monkeypatch):
    book = Workbook()
    for row in ROWS:
        book.active.append(row)
    for row in book.create_sheet("blank")["A1:Z100"]:
        for cell in row:
            cell.fill = PatternFill("solid", fgColor="FFC0CB")
    book.save(path := tmp_path / "roster.xlsx")
    monkeypatch.setattr(limits, "WORKBOOK_CELLS", 2000)
    assert party(path).party == EXPECTED


def test_a_roster_redirected_on_windows_reads_back(tmp_path):
    (path := tmp_path / "roster.csv").write_text(as_csv(ROWS), "utf-8")
    command = [sys.executable, "-m", "tsl_sim", "party", path, "--format", "csv"]
    path.write_bytes(subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}))
    assert [pc["name"] for pc in party(path).party] == ["Стража", "007"]
