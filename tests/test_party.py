"""The command, and rosters named by a scenario."""

import json

import pytest

import tsl_sim
from tsl_sim import InputError
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load, load_scene

ROSTER = """\
Name,Playbook,Daring,Grace,Heart,Wit,Spirit,Conditions,Strings,Moves,XP,Feral
Ash,The Beast,+2,0,2,-1,0,Angry,"Zoë 2, Countess","Tracker, Parry",3,2
Zoë,Trickster,1,0,-1,2,1,,,"Ew, Feelings, Deft Fingers, Familiar (Entice)",0,
"""


@pytest.fixture(autouse=True)
def roster(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    (tmp_path / "more.csv").write_text("Name,Playbook\nNo,Seeker\n007,Chosen\n", encoding="utf-8")
    return tmp_path / "roster.csv"


def test_the_json_loads_as_the_pcs_on_the_sheet(cli):
    answer = json.loads(cli("party", "roster.csv", "--format", "json").out)
    ash, zoe = load({"party": answer["party"]}).party
    beast = rulebook.playbook("beast")
    assert (ash.name, ash.playbook, ash.conditions, ash.xp) == ("Ash", "beast", ("angry",), 3)
    assert ash.stats == {"daring": 2, "grace": 0, "heart": 2, "wit": -1, "spirit": 0}
    assert set(ash.moves) == {*beast.feature, *beast.starting, "tracker"}
    assert (ash.strings_on, ash.tracks) == ({"Zoë": 2}, {"feral": 2})
    assert {"ew_feelings", "deft_fingers", "familiar"} <= set(zoe.moves)
    assert [note.split('"')[1] for note in answer["left_out"]] == ["Parry", "Countess"]
    assert answer["read_from"] == {"Ash": "roster.csv, row 2", "Zoë": "roster.csv, row 3"}


def test_what_a_sheet_does_not_say_is_the_playbooks_and_is_told():
    result = tsl_sim.party("more.csv")
    assert (
        load({"party": result.party}).party[0].moves
        == load({"party": [{"name": "N", "playbook": "seeker"}]}).party[0].moves
    )
    assert sum(result.party[0]["stats"].values()) == 3
    assert "No and 007: no stats are filled in" in result.warnings[0]
    assert "usual picks" in result.assumptions[0]


def test_the_page_and_the_written_file_hold_the_same_yaml(cli, tmp_path):
    outcome = cli("party", "roster.csv", "more.csv", "-o", "party.yaml")
    assert "Read 4 PCs: Ash, Zoë, No and 007." in outcome.out
    assert 'Ash: unknown move "Parry"' in outcome.out
    assert outcome.out.endswith((tmp_path / "party.yaml").read_text(encoding="utf-8").partition("# Written by")[0])
    assert load("party.yaml").written()["party"] == tsl_sim.party(["roster.csv", "more.csv"]).party
    assert cli("party", "more.csv", "-o", "party.yaml").code == 0
    assert [pc.name for pc in load_scene("duel", party="party.yaml").party] == ["No", "007"]


def test_its_csv_is_a_roster(cli, tmp_path):
    outcome = cli("party", "roster.csv", "more.csv", "--format", "csv")
    (tmp_path / "again.csv").write_text(outcome.out, encoding="utf-8")
    assert "Parry" in outcome.err
    first, again = (load({"party": files}).party for files in (["roster.csv", "more.csv"], "again.csv"))
    assert [dict(pc) for pc in again] == [dict(pc) for pc in first]


@pytest.mark.parametrize("name", ["roster.csv", "more.csv", "scene.yaml"])
def test_output_never_replaces_a_roster_or_a_scene(cli, tmp_path, name):
    (tmp_path / "scene.yaml").write_text("party: [Ash]\nfoes: [Vex]")
    before = (tmp_path / name).read_bytes()
    assert cli("party", "roster.csv", "-o", name).code == 2
    assert (tmp_path / name).read_bytes() == before


def test_a_scenario_names_rosters_among_its_own_pcs(tmp_path, monkeypatch, roster):
    (tmp_path / "scene.yaml").write_text(
        "party: [roster.csv, {name: Eve, strings_on: {ash: 1}}, more.csv]\n"
        "foes: [{name: The Countess, strings_on: {Zoe: 1}}]\nmoves: {parry: {do: [forward]}}"
    )
    monkeypatch.chdir(tmp_path.parent)
    scene = load_scene(tmp_path / "scene.yaml", players_style="careful")
    assert [pc.name for pc in scene.party] == ["Ash", "Zoë", "Eve", "No", "007"]
    assert scene.party[0].strings_on == {"Zoë": 2, "The Countess": 1}
    assert "parry" in scene.party[0].moves
    assert (scene.party[2].strings_on, scene.foes[0].strings_on) == ({"Ash": 1}, {"Zoë": 1})
    assert [path.name for path in scene.paths] == ["roster.csv", "more.csv", "scene.yaml"]
    assert scene.notes[0] == "PCs were read from a roster."
    roster.unlink()
    assert load(scene.written()).party == scene.party


@pytest.mark.parametrize(
    ("party", "words"),
    [
        ("  - roster.csv\n  - name: Eve\n    xp: lots", 'scene.yaml:4: expected a number, found "lots"'),
        ("  - Eve\n  - rooster.csv", 'scene.yaml:3: there is no file "rooster.csv"'),
        ("  - roster.csv\n  - ash", "two characters are called"),
        ("  - scene.yaml", '"include"'),
    ],
)
def test_mistakes_beside_a_roster_keep_their_lines(cli, tmp_path, party, words):
    (tmp_path / "scene.yaml").write_text(f"party:\n{party}\nfoes: [Vex]")
    assert words in cli("simulate", "scene.yaml").err


@pytest.mark.parametrize(
    "command",
    [
        ("simulate", "--trials", 20),
        ("replay",),
        ("campaign", "--trials", 20),
        ("sweep", "--vary", "threshold=1,2", "--trials", 20, "--workers", 1),
    ],
)
def test_a_swapped_party_plays_and_its_notes_reach_the_user(cli, tmp_path, command):
    (tmp_path / "scene.yaml").write_text(
        "party: [Old]\nmax_turns: 4\nspotlight_weights: {Old: 2}\n"
        "foes: [{name: Vex, strings_on: {Old: 1, Ash: 2}, smitten_with: Old}]"
    )
    outcome = cli(
        command[0], "scene.yaml", *command[1:], "--party", "roster.csv", "--party", "more.csv", "--format", "json"
    )
    said = " ".join(json.loads(outcome.out)["assumptions"])
    for words in (
        "Ash: an unknown move",
        "Strings on someone",
        "Vex: Strings on Old",
        "Smitten with Old",
        "spotlight on Old",
    ):
        assert words in said


def test_a_roster_alone_is_enough_to_calibrate(cli):
    quick = ("--trials", 20, "--no-levers", "--no-styles", "--format", "json")
    answer = json.loads(cli("calibrate", "--party", "roster.csv", "--foe", "Countess", *quick).out)
    said = " ".join(answer["assumptions"])
    assert "Ash: an unknown move" in said
    assert "Strings on someone" not in said
    assert "not both" in cli("calibrate", "--party", "roster.csv", "--party-size", 3).err


def test_a_swapped_party_is_solved(cli, tmp_path):
    (tmp_path / "one.csv").write_text("Name,Daring,Moves\nBo,1,Parry")
    (tmp_path / "scene.yaml").write_text("foes: [Vex]\nmax_turns: 1")
    outcome = cli("solve", "scene.yaml", "--party", "one.csv", "--maximize", "xp", "--trials", 20, "--format", "json")
    assert "Bo: an unknown move" in " ".join(json.loads(outcome.out)["assumptions"])


def test_a_party_is_swapped_into_any_source():
    scene = {"foes": [{"name": "Countess", "strings_on": {"Ash": 1}}]}
    for source in (scene, "duel", load("duel")):
        swapped = load_scene(source, party="roster.csv")
        assert [pc.name for pc in swapped.party] == ["Ash", "Zoë"]
        assert (swapped.foes[0].strings_on, swapped.party[0].strings_on["Countess"]) == ({"Ash": 1}, 1)
        assert swapped.paths[0].name == "roster.csv"


@pytest.mark.parametrize(
    ("files", "words"),
    [([], "name a roster"), (["gone.csv"], "cannot read"), (["a.ods"], "saved as .csv or .xlsx")],
)
def test_files_that_are_no_rosters(files, words):
    with pytest.raises(InputError, match=words):
        tsl_sim.party(*files)


@pytest.mark.parametrize("foes", ["foes: [Vex]", "campaign: {scenes: [{foes: [Vex]}]}"])
def test_strings_on_her_go_to_the_foe_who_holds_them(tmp_path, foes):
    (tmp_path / "a.csv").write_text("Name,Wit,Strings on me,Smitten with me\nAsh,1,Vex 5,Vex")
    (tmp_path / "scene.yaml").write_text(foes)
    written = load(load("scene.yaml", "a.csv").written()).file
    (vex,) = written.foes or written.campaign.scenes[0].foes
    assert (vex.strings_on, vex.smitten_with, written.party[0].strings_on) == ({"Ash": 5}, ("Ash",), {})


@pytest.mark.parametrize("own", ["", "moves: {ferocious: {modifies: {move: fight, bonus: 1}}}"])
def test_a_party_in_yaml_brings_its_homebrew(tmp_path, own):
    (tmp_path / "scene.yaml").write_text(f"party: [Old]\nfoes: [Vex]\n{own}")
    (tmp_path / "lib.yaml").write_text("playbooks: {duelist: {stats: {grace: 3}}}\ntracks: {doom: {max: 6}}")
    (tmp_path / "party.yaml").write_text(
        "include: lib.yaml\nparty: [{name: Ash, playbook: duelist, moves: [ferocious]}, more.csv]\nfoes: [Other]\n"
        "moves: {ferocious: {modifies: {move: fight, bonus: 3}}}"
    )
    scene = load_scene("scene.yaml", party="party.yaml")
    assert [each.name for each in (*scene.party, *scene.foes)] == ["Ash", "No", "007", "Vex"]
    assert scene.moves["ferocious"].modifies[0].bonus.text == "3"
    assert (scene.party[0].stats["grace"], scene.tracks["doom"].max) == (3, 6)
    assert any("its own Ferocious" in note for note in scene.notes) == bool(own)


def test_a_scene_still_overrides_homebrew_that_its_party_includes_too(tmp_path):
    (tmp_path / "lib.yaml").write_text("tracks: {doom: {max: 6}}")
    (tmp_path / "party.yaml").write_text("include: lib.yaml\nparty: [Ash]")
    (tmp_path / "scene.yaml").write_text("include: lib.yaml\nfoes: [Vex]\ntracks: {doom: {max: 2}}")
    assert load("scene.yaml", "party.yaml").tracks["doom"].max == 2
