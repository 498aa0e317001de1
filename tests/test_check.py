import json

import pytest

import tsl_sim
from tsl_sim.files.documents import parse_document
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import EXAMPLES, load
from tsl_sim.studies.check.move_warnings import in_moves
from tsl_sim.studies.check.playbook_norms import in_playbooks

DUEL = "party: [{name: Ash, moves: [a]}, Bree]\nfoes: [Vex]\n"
PAIR = "party: [Ash, Bree]\nfoes: [Vex]\n"


def warnings(text):
    return tsl_sim.check(parse_document(text, "file.yaml")).warnings


def kinds(text):
    return [(warning.kind, warning.evidence) for warning in warnings(text)]


def test_every_mistake_is_reported_in_one_pass(cli, tmp_path):
    (path := tmp_path / "bad.yaml").write_text(
        "moves:\n  a:\n    roll: dareing\n    7+: [gain_strng]\nparty:\n  - {name: Ash, conditions: [sad]}\n"
    )
    outcome = cli("check", path)
    assert (outcome.code, outcome.out) == (2, "")
    assert [line.split(":")[1] for line in outcome.err.splitlines()] == ["3", "4", "6"]


def test_warnings_have_a_line_and_do_not_fail_the_command(cli, tmp_path):
    (path := tmp_path / "a.yaml").write_text("moves:\n  a:\n    roll: wit\n    7+: [ask]\n    6-: [mark_condition]\n")
    outcome = cli("check", path)
    assert outcome.code == 0
    assert "1 warning" in outcome.out
    assert "On 7+: you ask a question." in outcome.out
    (warning,) = json.loads(cli("check", path, "--format", "json").out)["warnings"]
    assert (warning["kind"], warning["file"], warning["line"]) == ("drops_gm_move", str(path), 5)


@pytest.mark.parametrize(
    ("kind", "flawed", "sound"),
    [
        ("drops_gm_move", "{roll: wit, 7+: [], 6-: [ask]}", "{roll: wit, 7+: [], 6-: [ask, gm_move]}"),
        ("drops_gm_move", "{modifies: {instead: true, 6-: [ask]}}", "{modifies: {6-: [ask]}}"),
        ("never_fires", "{text: Be bold.}", "{text: Be bold., narrative: true}"),
        ("never_fires", "{do: ask, chance: 0}", "{do: ask, chance: 1%}"),
        ("never_fires", "{do: ask, if: me.strings >= 4}", "{do: ask, if: them.strings >= 40}"),
        ("never_fires", "{do: ask, if: me.conditions > 5}", "{do: ask, if: me.conditions > 4}"),
        ("never_fires", "{do: ask, if: 3 < me.conditions < 4}", "{do: ask, if: 3 < me.conditions < 5}"),
        ("never_fires", "{do: ask, if: them.is_npc and them.angry}", "{do: ask, if: them.is_pc and them.angry}"),
        ("never_fires", "{modifies: {bonus: 1, if: wit > 3}}", "{modifies: {bonus: 1, if: them.threshold > 4}}"),
        ("never_holds", "{do: {ask: 1, if: roll.hit and roll.miss}}", "{do: {ask: 1, if: roll.total > 30}}"),
        ("never_holds", "{do: {may: {ask: 1, if: me.is_npc}}}", "{do: {may: {ask: 1, if: me.is_npc}, who: them}}"),
        (
            "never_holds",
            "{fiction: {b: 0, c: 0.5}, do: {ask: 1, if: fiction.b and not fiction.c}}",
            "{fiction: {b: 0.5, c: 0.5}, do: {ask: 1, if: fiction.b and not fiction.c}}",
        ),
        ("unreachable_tier", "{roll: wit, 7+: [], 16+: []}", "{roll: wit, 7+: [], 15+: []}"),
        ("unreachable_tier", "{roll: 0, dice: 1d6, 4+: [], 7+: []}", "{roll: 0, dice: 1d6, bonus: 1, 4+: [], 7+: []}"),
        ("unoffered_option", "{options: {b: , c: }, do: {choose: 1, from: b}}", "{options: {b: , c: }, do: choose}"),
        ("still_track", "{tracks: {b: {}}, do: ask}", "{tracks: {b: {}}, do: {raise: b}}"),
        (
            "still_track",
            "{tracks: {b: {start: 2, at: {4: ask}}}, do: {lower: b}}",
            "{tracks: {b: {start: 2, at: {0: ask}}}, do: {lower: b}}",
        ),
        ("not_narrative", "{narrative: true, do: mark_xp}", "{narrative: true, do: ask}"),
        (
            "not_narrative",
            "{narrative: true, roll: wit, 7+: gm_move}",
            "{narrative: true, roll: wit, 7+: ask, 6-: gm_move}",
        ),
        (
            "not_narrative",
            "{narrative: true, modifies: {move: fight, 10+: {choose: 1, list: fight}}}",
            "{narrative: true}",
        ),
        ("not_narrative", "{narrative: true, modifies: {move: fight, instead: true, 10+: ask}}", "{narrative: true}"),
        ("not_narrative", "{narrative: true, modifies: {bonus: 1}}", "{modifies: {bonus: 1}}"),
    ],
)
def test_a_flawed_move_is_warned_of_and_its_sound_twin_is_not(kind, flawed, sound):
    assert kinds(f"moves: {{a: {flawed}}}") == [(kind, "reading")]
    assert kinds(f"moves: {{a: {sound}}}") == []


def test_a_move_that_the_party_never_comes_to():
    move = "moves: {a: {do: inflict_condition}}\n"
    assert kinds(move + DUEL) == []
    assert kinds(move + PAIR) == [("not_held", "reading")]
    assert kinds(move + DUEL + "players: {actions: [fight]}") == [("never_fires", "reading")]
    assert kinds(move + DUEL + "players: {actions: [fight, a]}") == [("never_fires", "trial_run")]


def test_house_rules_are_checked_in_their_own_file_and_need_not_all_be_used(tmp_path):
    (tmp_path / "house.yaml").write_text("moves:\n  a: {do: ask}\n  b: {do: ask, chance: 0}\n")
    (tmp_path / "scene.yaml").write_text("include: house.yaml\n" + PAIR)
    (warning,) = tsl_sim.check(tmp_path / "scene.yaml").warnings
    assert (warning.kind, warning.file.endswith("house.yaml"), warning.line) == ("never_fires", True, 3)


@pytest.mark.parametrize(
    ("test", "rest", "evidence"),
    [
        ("count(party, them.strings >= 4)", "", "reading"),
        ("party.conditions > 10", "", "reading"),
        ("scene.turns > 8", "max_turns: 8", "reading"),
        ("scene.clock == 4", "tracks: {clock: {}}", "reading"),
        ("scene.clock == 4", "tracks: {clock: {}}\neach_turn: {raise: clock, if: scene.clock < 3}", "trial_run"),
        ("scene.clock == 4", "tracks: {clock: {}}\neach_turn: {raise: clock}", None),
        ("party.conditions > 2", "", None),
    ],
)
def test_an_ending_that_cannot_be_reached(test, rest, evidence):
    found = kinds(f'{PAIR}endings: {{fled: {{if: "{test}"}}}}\n{rest}')
    assert found == ([("unreachable_ending", evidence)] if evidence else [])


def test_a_threshold_above_the_books():
    assert kinds("foes: [{name: Vex, threshold: 5}]") == []
    assert kinds("foes: [{name: Vex, threshold: 6}]") == [("high_threshold", "reading")]


@pytest.mark.parametrize("scene", ["", DUEL])
def test_a_loop_is_found_by_playing(scene):
    loop = "moves:\n  a:\n    reacts: {to: i_gain_string, do: gain_string%s}\n"
    (warning,) = warnings(loop % "" + scene)
    assert (warning.kind, warning.evidence, warning.line) == ("endless_loop", "trial_run", 2)
    assert kinds(loop % ", once: scene" + scene) == []


@pytest.mark.parametrize(
    ("usual", "unusual", "words"),
    [
        ("heart: 1, wit: -1, spirit: 0}\n", "heart: 2, wit: -1, spirit: 0}\n", "not +2, +1, 0, 0, -1"),
        ("stats: {daring: 2,", "stats: {daring: 3,", "usual stats"),
        ("shameless, tenacious_purpose, tracker]", "tenacious_purpose]", "6 to 8 moves, not 4"),
        ("picks: [ferocious, ", "picks: [", "picks 2"),
        ("feral: {start: 1,", "feral: {start: 2,", "start at 1"),
        ("        roll: heart\n", "        bonus: 2\n", "flat bonuses are +1"),
    ],
)
def test_a_playbook_outside_the_norms(usual, unusual, words):
    beast = rulebook.PLAYBOOK_FILES["beast"].read_text(encoding="utf-8")
    assert usual in beast
    found = warnings(beast.replace(usual, unusual, 1))
    assert {warning.kind for warning in found} == {"outside_norms"}
    assert any(words in warning.message for warning in found)


@pytest.mark.parametrize("playbook", rulebook.PLAYBOOK_FILES)
def test_the_official_playbooks_read_as_sound_and_within_the_norms(playbook):
    scenario = load(rulebook.PLAYBOOK_FILES[playbook])
    assert [*in_moves(scenario), *in_playbooks(scenario)] == []


@pytest.mark.parametrize("example", EXAMPLES)
def test_nothing_in_an_example_is_out_of_reach(example):
    assert {warning.kind for warning in tsl_sim.check(example).warnings} <= {"drops_gm_move"}


def test_each_scene_of_a_campaign_is_checked():
    (warning,) = warnings(
        "party: [Ash]\ncampaign:\n  scenes:\n    - foes: [Vex]\n    - endings: {low: {if: ash.conditions > 5}}\n"
    )
    assert (warning.kind, warning.line) == ("unreachable_ending", 5)


def test_it_shows_each_sheet_as_resolved():
    shown = repr(tsl_sim.check({"party": [{"name": "Ash", "playbook": "beast", "stats": {"wit": 1}}]}))
    for words in ("Daring +2", "Wit +1", "Transform", "Feral 1 of 4"):
        assert words in shown
