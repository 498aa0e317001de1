"""An answer holds a roster's PCs, and nothing else of it."""

import json
from pathlib import Path

import pytest

import tsl_sim
from tests.test_party_exports import actor, character
from tests.test_party_spreadsheets import as_xlsx
from tsl_sim.scenario.rosters.notes import Notes

ROWS = [
    ["Name", "Name (player)", "Secret", "Playbook", "Wit", "Conditions (secret)", "Strings", "Smitten", "Moves"],
    ["Ash", "Secret", "Secret", "Secret", 1, "Secret", "Secret 2", "Secret", "Secret, Secret too"],
    ["Secret topics"],
    [None, None, None, "Secret"],
    ["Total (secret)", None, None, None, 1],
]
RECORDS = [
    actor(name="Bree", strings={"x": 1}, items=[{"name": "Secret", "type": "move", "system": {"rollMod": 1}}]),
    {"_id": "x", "name": "Secret villain", "type": "npc"},
    {"name": "Secret spare", "system": {"stats": {"wit": {"value": 0}}}},
    character(modifiers=[{"modifier": "1", "target": "Secret"}], tracks=[{"name": "Secret", "value": 1}]),
]


@pytest.mark.parametrize("name", ["secret.xlsx", "secret.json"])
@pytest.mark.parametrize(
    "command",
    [
        "simulate duel --report out.html",
        "calibrate --no-levers --no-styles --report out.html",
        "sweep duel --vary threshold=1,2 --workers 1 -o out.jsonl",
    ],
)
def test_nothing_that_was_left_out_is_published(cli, tmp_path, monkeypatch, name, command):
    monkeypatch.chdir(tmp_path)
    Path("secret.xlsx").write_bytes(as_xlsx(secret=ROWS, secret_plans=[["Secret"]], hidden=[["Secret"]]))
    Path("secret.json").write_text(json.dumps(RECORDS))
    outcome = cli(*command.split(), "--party", name, "--trials", 20, "--format", "json")
    assert "`tsl-sim party FILE` shows more" in outcome.out
    assert "secret" not in (outcome.out + Path(command.split()[-1]).read_text(encoding="utf-8")).lower()
    assert "Secret" in " ".join(tsl_sim.party(name).left_out)


def test_a_note_is_private_unless_it_says_otherwise():
    notes = Notes()
    notes.add("left_out", "secret.csv", "a secret")
    assert notes.public_sentences()[0] == "Left out for the roster: something."
