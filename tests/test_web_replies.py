"""What Python replies to the web page."""

import json
import re
from itertools import permutations
from pathlib import Path

import pytest

import tsl_sim
from tests.web import DUEL, ENDLESS, GREEDY, HIT, file, send, upload
from tsl_sim.apps.web.catalogue import catalogue, work_of
from tsl_sim.apps.web.replies import OvertakenError, reply_to
from tsl_sim.apps.web.shown import without_commands
from tsl_sim.files.documents import parse_document
from tsl_sim.scenario.english import english
from tsl_sim.scenario.loading import EXAMPLES, load
from tsl_sim.studies.balance.reports import Edit
from tsl_sim.studies.balance.rewording import edited_text

TIED = """\
party:
  - {name: Ash, playbook: beast, strings_on: {Vex: 1}, smitten_with: [Vex], locked: [angry]}
  - {name: Bree, partner: Ash, actions: [{move: fight, target: Vex}]}  # keeps to Vex
foes:
  - {name: Vex, threshold: 3, strings_on: {Ash: 2}, at: {3: [{reinforce: Wyrm}]}}
  - {name: Wyrm, waiting: true, yields_with: Vex}
max_turns: 30
"""


def read(text):
    return load(parse_document(text, "mine.yaml"))


def settle(text, *edits, kind="scene"):
    edits = [dict(zip(("verb", "place", "value"), edit, strict=False)) for edit in edits]
    return send("settle", kind=kind, file=file(text, is_english=kind == "move"), edits=edits)["reply"]


def edited(text, *edits, kind="scene"):
    reply = settle(text, *edits, kind=kind)
    assert reply["refused"] == {}
    return reply["text"]


def ask(study, text, is_english=False, **flags):
    return send("ask", study=study, files=[file(text, is_english)], flags={"seed": 1} | flags)


def test_an_edit_changes_one_value_and_no_other_byte():
    text = DUEL.replace("\n", "\r\n")
    assert edited(text, ("set", ["scenes", 0, "foes", 0, "threshold"], 4)) == text.replace("hold: 1", "hold: 4")


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_takes_edits_and_keeps_its_comments(name):
    work = work_of(load(name))
    comments = [line.partition("# ")[2] for line in work["text"].splitlines() if "# " in line]
    edits = {"scene": [("set", ["party", 0, "stats", "wit"], 3)], "hack": [("set", ["penalty"], 3)]}
    reply = send("settle", kind=work["kind"], file=file(work["text"]), edits=[])["reply"]
    assert (reply["text"], reply["outline"]) == (work["text"], json.loads(json.dumps(work["outline"])))
    if work["kind"] in edits:
        text = edited(work["text"], *edits[work["kind"]], kind=work["kind"])
        assert text != work["text"]
        assert [comment for comment in comments if comment not in text] == []


def test_a_new_name_takes_every_tie_with_it():
    text = edited(TIED, ("set", ["scenes", 0, "foes", 0, "name"], "Nyx"), ("set", ["party", 0, "name"], "Io"))
    assert read(text).written() == read(TIED.replace("Vex", "Nyx").replace("Ash", "Io")).written()
    assert "# keeps to Vex" in text


def test_whoever_is_removed_leaves_no_tie_behind():
    scene = read(edited(TIED, ("remove", ["party", 0])))
    assert ([pc.name for pc in scene.party], scene.foes[0].strings_on, scene.party[0].partner) == (["Bree"], {}, None)


def test_a_phase_at_her_fall_moves_with_her_threshold():
    assert list(read(edited(TIED, ("set", ["scenes", 0, "foes", 0, "threshold"], 5))).foes[0].at) == [5]


def test_a_locked_condition_can_be_cleared():
    assert read(edited(TIED, ("set", ["party", 0, "conditions"], ["guilty"]))).party[0].conditions == ("guilty",)


def test_a_second_scene_makes_a_session_of_which_either_can_be_played_alone():
    text = edited(
        TIED.replace(", target: Vex", ""),
        ("add", ["scenes"], {"name": "Gate", "foes": [{"name": "Guard", "threshold": 1}]}),
    )
    first, second = (read(send("alone", file=file(text), scene=each)["reply"]["text"]) for each in (0, 1))
    assert (first.foes, first.file.max_turns) == (read(TIED).foes, 30)
    assert [foe.name for foe in second.foes] == ["Guard"]


def test_comments_move_with_a_scene_that_becomes_the_first_of_several():
    text = DUEL.replace("  - name: Vex\n    threshold: 1", "  # the boss\n  - name: Vex\n    threshold: 1  # tough")
    text = edited(text, ("add", ["scenes"], {"name": "Gate", "foes": [{"name": "Guard", "threshold": 1}]}))
    assert re.findall("# (.*)", text) == ["Tonight's duel", "the hothead", "the boss", "tough"]


def test_a_full_stop_in_a_name_does_not_end_the_headline():
    reply = ask("calibrate", DUEL.replace("Vex", "Dr. No"), styles=False)["reply"]
    assert reply["headline"] == "Give Dr. No a threshold of 3 Conditions."


def test_a_move_can_be_left_out_before_or_after_the_conditions_are_changed():
    conditions = ("set", ["conditions"], [{"name": "Sore", "penalises": ["fight", "entice"], "penalty": None}])
    for first, second in permutations([conditions, ("set", ["without"], ["fight"])]):
        text = edited(edited("game: {penalty: 1}", first, kind="hack"), second, kind="hack")
        assert read(text).game.penalises == {"sore": ("entice",)}


def test_what_is_taken_as_story_is_said():
    outline = settle("Kiss\nWhen you kiss someone, take a String on them and you are invincible.", kind="move")[
        "outline"
    ]
    assert outline["story"] == ["and you are invincible"]


def test_a_refused_edit_says_why_and_the_others_are_made():
    reply = settle(
        TIED,
        ("set", ["party", 0, "name"], "Bree"),
        ("set", ["scenes", 0, "foes", 1, "threshold"], "many"),
        ("set", ["party", 1, "out"], True),
        ("remove", ["party", 7]),
    )
    assert reply["refused"].keys() == {"0", "1", "3"}
    assert reply["refused"]["0"] == 'Someone else is called "Bree".'
    assert reply["refused"]["1"] == 'Expected a number, found "many".'
    assert reply["outline"]["party"][1]["out"]


def test_a_hack_is_edited_in_place_and_its_house_rule_stays_english():
    rule = {"id": "luck", "name": "Luck", "text": "When you roll doubles, mark XP."}
    text = edited(
        "game:\n  Penalty: 1  # gentler\n",
        ("set", ["penalty"], 3),
        ("set", ["dice"], "1d6"),
        ("set", ["tiers"], "2-, 3-4, 5+"),
        ("set", ["rename", "daring"], "Nerve"),
        ("add", ["rules"], rule),
        kind="hack",
    )
    game = read(text).game
    assert (game.penalty, game.floors, game.stats[0], game.everyone) == (3, (3, 5), "nerve", ("luck",))
    assert "Penalty: 3  # gentler" in text
    assert "modifies" not in text
    assert read(edited(text, ("remove", ["rules", 0]), kind="hack")).file.moves == {}


def test_unread_clauses_are_marked_in_her_own_text():
    text = "**Leap**\r\n\r\nWhen you leap 🗡, roll +Wit. On a 10+, *your Strings*\r\nturn to glass. On a 7-9, mark XP."
    pieces = settle(text, kind="move")["outline"]["pieces"]
    assert "".join(pieces) == text
    assert pieces[1::2] == ["your Strings*\r\nturn to glass"]


def test_an_answer_has_the_figures_of_the_rules_and_offers_its_advice():
    reply = ask("calibrate", DUEL, feel="duel", styles=False)["reply"]
    table = reply["sections"][0]
    assert [float(row[1]) for row in table["rows"]] == pytest.approx([n / HIT for n in range(1, 6)], abs=0.006)
    advice, *levers = reply["offers"]
    assert edited(DUEL, ("patch", [], advice["patch"])) == DUEL.replace("threshold: 1", "threshold: 3")
    assert all(edited(DUEL, ("patch", [], lever["patch"])) != DUEL for lever in levers)


def test_a_mend_keeps_how_often_her_move_comes_up():
    (mend, *_) = ask("balance", GREEDY, is_english=True, quick=True, edits=True, seed=0)["reply"]["offers"]
    move = tsl_sim.read(text=mend["text"]).scenario.moves["diary"]
    assert (move.chance, move.once) in ((1, "scene"), (1, "session"))
    scenario = load(english(GREEDY))
    gated = Edit("", 0, scenario.file.moves["diary"].written() | {"if": "me.conditions > 1"})
    assert tsl_sim.read(text=edited_text("diary", gated, scenario)).scenario.moves["diary"].chance == 1


def test_a_report_reruns(tmp_path):
    page = send("report", study="simulate", files=[file(DUEL)], flags={"seed": 1, "trials": 200})["reply"]["html"]
    (tmp_path / "page.html").write_text(page, encoding="utf-8")
    assert tsl_sim.rerun(tmp_path / "page.html").status == "identical"


def test_a_roster_replaces_the_party_and_a_log_fits_its_habits():
    roster = "Name;Playbook;Daring\nZoë;The Beast;2\nBree;Chosen;1\n".encode("cp1252")
    text = send("party", file=file(DUEL), uploads=[upload("../ours.csv", roster)])["reply"]["text"]
    assert [(pc.name, pc.stats["daring"]) for pc in read(text).party] == [("Zoë", 2), ("Bree", 1)]
    log = "session,who,move,total\n" + "1,Zoë,Entice,9\n1,Bree,Entice,5\n" * 20
    learned = send("logs", file=file(text), uploads=[upload("log.csv", log)])["reply"]
    assert "Read 40 rolls by 2 PCs" in learned["shown"]["headline"]
    favours = read(learned["text"]).players.favours
    assert favours["entice"] > favours["fight"]
    assert learned["text"].startswith("# Tonight's duel")


def test_a_mistake_in_an_upload_names_her_file_and_no_folder():
    (mistake,) = send("party", file=file(DUEL), uploads=[upload("ours.xlsx", "junk")])["mistakes"]
    assert mistake["message"].lower().startswith("ours.xlsx: ")


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.yaml", DUEL.encode("utf-16"), "scene"),
        ("a.yml", b"party: [Ash\nfoes: 3", "scene"),
        ("a.yaml", b"game: {penalty: 1}", "hack"),
        ("a.md", b"When you leap, mark XP.", "move"),
    ],
)
def test_a_file_opens_as_its_kind_even_with_mistakes(name, content, kind):
    work = send("open", upload=upload(name, content))["reply"]
    assert (work["kind"], work["text"]) == (kind, DUEL if content.startswith(b"\xff") else content.decode())


@pytest.mark.parametrize(
    "text", ["include: secret.yaml", "party: secret.csv", "party: [A]\ncampaign: {scenes: [secret.yaml]}"]
)
def test_no_message_reads_a_file(text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("secret.yaml").write_text("party: [Hidden]\nfoes: [Hidden Too]")
    Path("secret.csv").write_text("Name,Daring\nHidden,1")
    replies = [
        send("settle", kind="scene", file=file(text)),
        ask("simulate", text),
        send("party", file=file(DUEL), uploads=[upload("a.yaml", text)]),
        send("ask", study="balance", rolls=["secret.yaml"], flags={"seed": 0}),
        send(
            "settle",
            kind="scene",
            file=file(DUEL),
            edits=[{"verb": "patch", "value": [["set", ["include"], '"secret.yaml"']]}],
        ),
    ]
    assert "Hidden" not in json.dumps(replies)
    assert ["reads none" in json.dumps(reply) for reply in replies[:2]] == [True, True]


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[]",
        '{"do": "sweep"}',
        '{"do": "ask", "study": "rerun"}',
        '{"do": "ask", "study": "odds", "flags": {"x": 1}}',
    ],
)
def test_a_message_that_the_page_would_not_send_is_refused(message):
    (mistake,) = json.loads(reply_to(message, print))["mistakes"]
    assert "fault" not in mistake["message"]


def test_work_is_given_up_between_turns():
    def overtaken(share):
        raise OvertakenError

    with pytest.raises(OvertakenError):
        reply_to(
            json.dumps({"do": "ask", "study": "replay", "files": [file(ENDLESS)], "flags": {"seed": 1}}), overtaken
        )


def test_advice_for_a_terminal_is_left_out():
    said = "It is close; more --trials may settle it. --output FILE saves this. Vex--the foe--falls."
    assert without_commands(said) == "It is close. Vex--the foe--falls."


def test_every_official_start_is_wholly_read():
    for group in catalogue()["official"]:
        for work in group["works"]:
            assert (work["name"], settle(work["text"], kind="move")["outline"]["unread"]) == (work["name"], [])


def test_the_file_that_lab_starts_with_has_its_includes_written_in(tmp_path):
    (tmp_path / "ours.csv").write_text("Name,Daring\nAsh,2")
    (tmp_path / "gm.yaml").write_text("gm: harsh")
    (tmp_path / "scene.yaml").write_text("# mine\ninclude: gm.yaml\nparty: ours.csv\nfoes: [Vex]\n")
    work = work_of(load(tmp_path / "scene.yaml"))
    assert work["text"].startswith("# mine")
    assert (read(work["text"]).gm.style, work["outline"]["party"][0]["stats"]["daring"]) == ("harsh", 2)
