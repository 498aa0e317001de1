"""A patch changes a scenario, or its text and nothing else in it."""

import pickle
import random
from contextlib import suppress
from pathlib import Path

import pytest

from tests.generated import scene
from tsl_sim import InputError, calibrate
from tsl_sim.files.documents import parse_document, to_yaml
from tsl_sim.files.text import read_text
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import EXAMPLES, load
from tsl_sim.scenario.patch import Patch

HERS = """\
# Friday's game
Party:
  - Ash   # no sheet yet
  # Bree is new
  - name: “Bree, the Bold”
    Stats:
      - Daring: +2
      - wit: −1
    conditions: angry and guilty
    moves: Wild Lunge
    chosen_moves: {Wild Lunge: fight}
    xp:
  – {name: 'Cass', stats: {grace:1, heart: 1,0}, playbook: The Beast}

FOES:
- &guard {name: Guard, threshold: 1, on_condition: &spite [GM move]}  # cheap
- <<: *guard
  name: Sentry
- name: Vex
  Threshold:   4    # too many?
  on_condition: *spite
  at:
    +2: [inflict_condition: angry, gain_string]
gm: harsh
players:
  actions: [
    Wild Lunge,  # first
    fight,
  ]
moves:
    Wild Lunge:
        text: |
            Lunge.

        chance: 10%
        roll: daring
        options:
            cut: inflict_condition
            taunt:
                do:
                    gain_string: 1
        tiers:
            10 or more: {choose: 2}
            7–9: choose
            2-6: [mark_condition]  # ouch
# the end"""
LIBRARY = """\
party: [Ash]
foes: [{name: Vex, threshold: 2}]
gm: {tempt_chance: 10%, choices: {down_beat: [narrative], fight: [gain_string]}}
tracks: {clock: {start: 2}, alarm: {max: 3}}
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(text):
    return load(parse_document(text, "scene.yaml"))


def patched(patch, text):
    after = patch.apply_to_text(text)
    assert read(after).written() == patch.apply(read(text)).written()
    return after


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("patch", "old", "new"),
    [
        (Patch.set(("foes", "Vex", "threshold"), 5), "4    # too", "5    # too"),
        (Patch.set(("foes", 2, "threshold"), 4), "", ""),
        (Patch.set(("foes", 2, "daunting"), True), "gain_string]\n", "gain_string]\n  daunting: true\n"),
        (Patch.remove(("foes", 2, "threshold")), "  Threshold:   4    # too many?\n", ""),
        (Patch.set(("foes", 1, "threshold"), 2), "name: Sentry\n", "name: Sentry\n  threshold: 2\n"),
        (Patch.insert(("foes", 2, "on_condition", 1), "forward"), "*spite", "[GM move, forward]"),
        (Patch.insert(("foes", 0), {"name": "Imp"}), "FOES:\n", "FOES:\n- {name: Imp}\n"),
        (Patch.insert(("foes", 3), {"name": "Imp", "threshold": 1}), "gm: h", "- name: Imp\n  threshold: 1\ngm: h"),
        (Patch.set(("party", 0, "stats", "wit"), 1), "- Ash ", "- {name: Ash, stats: {wit: 1}} "),
        (Patch.set(("party", 1, "stats", "daring"), 1), "+2\n      -", "1\n      -"),
        (Patch.set(("party", 1, "stats", "heart"), 1), "−1\n", "−1\n      - heart: 1\n"),
        (Patch.set(("party", 1, "xp"), 3), "xp:", "xp: 3"),
        (Patch.insert(("party", 1, "moves", 1), "ferocious"), "moves: Wild Lunge", "moves: [Wild Lunge, ferocious]"),
        (Patch.set(("party", 2, "name"), "Dru"), "'Cass'", "'Dru'"),
        (Patch.update(("party", 2, "stats"), {"grace": 2, "heart": 0}), "grace:1, heart: 1,0", "grace: 2, heart: 0"),
        (Patch.remove(("party", 2, "playbook")), ", playbook: The Beast", ""),
        (Patch.remove(("party", 0)), "  - Ash   # no sheet yet\n", ""),
        (Patch.set(("gm", "tempt_chance"), 0.5), "gm: harsh", "gm: {style: harsh, tempt_chance: 0.5}"),
        (Patch.remove(("players", "actions", 1)), "    fight,\n", ""),
        (Patch.set(("moves", "Wild Lunge", "10+", 0, "choose"), 3), "choose: 2", "choose: 3"),
        (Patch.insert(("moves", "wild_lunge", "2-6", 0), "gm_move"), "[mark_condition]", "[gm_move, mark_condition]"),
        (Patch.set(("max_turns",), 9), "# ouch\n", "# ouch\nmax_turns: 9\n"),
    ],
)
def test_only_the_edited_bytes_change(patch, old, new, ending):
    assert old in HERS
    assert patched(patch, HERS.replace("\n", ending)) == HERS.replace(old, new).replace("\n", ending)


def test_a_list_of_one_keeps_its_form_until_it_grows():
    text = "party: Ash\nfoes:\n  name: Vex  # boss\n  threshold: 2\n"
    assert patched(Patch.set(("foes", 0, "threshold"), 3), text) == text.replace("2", "3")
    assert patched(Patch.set(("each_turn", 0), "forward"), "each_turn: gm_move") == "each_turn: forward"
    grown = "party: Ash\nfoes:\n  - name: Imp\n  - name: Vex  # boss\n    threshold: 2\n"
    assert patched(Patch.insert(("foes", 0), "Imp"), text) == grown


def test_an_edit_under_an_anchor_does_not_reach_its_aliases():
    text = patched(Patch.set(("foes", "Guard", "threshold"), 3), HERS)
    assert [foe.threshold for foe in read(text).foes] == [3, 1, 4]
    assert "threshold: 3, on_condition: &spite [GM move]}  # cheap" in text


def test_what_an_include_gives_is_overridden_in_her_own_file():
    Path("lib.yaml").write_text(LIBRARY)
    patch = Patch.set(("foes", 0, "threshold"), 4) + Patch.set(("tracks", "clock", "max"), 6)
    patch += Patch.insert(("gm", "choices", "down_beat", 0), "stagger")
    assert parse_document(patched(patch, "include: lib.yaml\n"), "").data == {
        "include": "lib.yaml",
        "foes": [{"name": "Vex", "threshold": "4"}],
        "gm": {"choices": {"down_beat": ["stagger", "narrative"]}},
        "tracks": {"clock": {"start": "2", "max": "6"}},
    }
    with pytest.raises(InputError, match="included file"):
        Patch.remove(("gm", "tempt_chance")).apply_to_text("include: lib.yaml\n")


def test_a_roster_stays_a_roster_until_one_of_its_pcs_changes():
    Path("pcs.csv").write_text("Name,Daring,Wit\nAsh,1,0\nBree,2,0\n")
    text = "party:\n  - pcs.csv\n  - Cass  # guest\n"
    assert patched(Patch.set(("party", "Cass", "xp"), 1), text) == text.replace("Cass", "{name: Cass, xp: 1}")
    assert patched(Patch.set(("party", "Bree", "xp"), 1), text).endswith("  - Cass  # guest\n")


def test_a_default_is_written_out_and_keeps_its_other_parts():
    base = read("party: [{name: Ash, playbook: beast}]\nfoes: Vex")
    patch = Patch.set(("moves", "fight", "bonus"), 1) + Patch.set(("party", 0, "stats", "wit"), 3)
    changed = patch.apply(base)
    assert changed.moves["fight"].written() == rulebook.basic_moves()["fight"].written() | {"bonus": 1}
    assert changed.party[0].stats == base.party[0].stats | {"wit": 3}


def test_a_default_follows_the_edits_before_it():
    patch = Patch.set(("players",), "careful") + Patch.insert(("party", 0, "actions", 0), "entice")
    first, *others = patch.apply(read("party: Ash")).party[0].actions
    assert (first.move, tuple(others)) == ("entice", rulebook.styles().players["careful"].actions)


def test_a_patch_is_a_value_and_keeps_paths_and_notes():
    Path("pcs.csv").write_text("Name,Daring,Wit\nAsh,1,0\n")
    base, effects = load("duel", party="pcs.csv"), ["gm_move"]
    patch = Patch.set(("foes", 0, "on_condition"), effects)
    effects.clear()
    assert {pickle.loads(pickle.dumps(patch))} == {Patch() + Patch.set(("foes", 0, "on_condition"), ["gm_move"])}
    assert base.notes
    assert (patch.apply(base).paths, patch.apply(base).notes) == (base.paths, base.notes)


@pytest.mark.parametrize(
    ("patch", "message"),
    [
        (Patch.set(("foes", 0, "threshold"), -1), "expected at least 0"),
        (Patch.set(("foes", 1, "threshold"), 1), "no position 1"),
        (Patch.set(("foes", "Vexx", "threshold"), 1), 'did you mean "Vex"'),
        (Patch.set(("foes", 0, "name"), "Ash"), "two characters"),
        (Patch.set(("foes", 0, "name", "x"), 1), "nothing here"),
        (Patch.insert(("foes", 0, "name"), 1), "not a list"),
    ],
)
def test_a_bad_edit_is_refused(patch, message):
    with pytest.raises(InputError, match=message):
        patch.apply(read("party: Ash\nfoes: Vex"))


def places(value, place=()):
    for step in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*place, step), value[step]
        yield from places(value[step], (*place, step))


def random_patch(rng, scenario, size):
    """Edits that leave a sound file. Values are borrowed from like places in this file and in another."""
    own = [each for each in places(scenario.written()) if each[0] != ("name",)]
    lent = [*own, *places(scene(rng.randrange(100)))]
    patch = Patch()
    for _ in range(200):
        place, _ = rng.choice(own)
        kin = [(at, value) for at, value in lent if len(at) == len(place) and at[0] == place[0]]
        at, value = rng.choice(kin)
        edits = [Patch.remove(place), Patch.set(place, value), Patch.set((*place[:-1], at[-1]), value)]
        edit = rng.choice([*edits, Patch.insert(place, value), Patch.set(place, rng.randrange(4))])
        with suppress(InputError):
            if (patch + edit).apply(scenario).written() != patch.apply(scenario).written():
                patch += edit
        if len(patch.edits) == size:
            break
    return patch


@pytest.mark.parametrize("seed", range(32))
def test_loading_the_patched_text_equals_applying_the_patch(seed):
    rng = random.Random(seed)
    example = read_text(rng.choice(list(EXAMPLES.values())))
    text = [HERS, "\ufeff" + HERS.replace("\n", "\r\n"), example, to_yaml(scene(seed))][seed % 4]
    patch = random_patch(rng, read(text), rng.randint(1, 4))
    assert patch
    after = patched(patch, text)
    assert after.count("\r\n") == (after.count("\n") if "\r\n" in text else 0)


def advised(file, output, **options):
    result = calibrate(file, targets="turns=8.6", levers=False, styles=False, trials=500, seed=1, **options)
    result.save(output)
    return result, read_text(Path(output))


def test_calibrate_changes_only_the_advised_number_in_her_text():
    text = (
        "# Friday\r\nparty: Ash\r\nfoes:\r\n  - Name: Vex\r\n    Threshold: 1  # a guess\r\ngm: {tempt_chance: 10%}\r\n"
    )
    Path("mine.yaml").write_bytes(text.encode())
    result, saved = advised("mine.yaml", "tuned.yaml")
    assert result.recommended != 1
    assert saved.startswith(text.replace("1  #", f"{result.recommended}  #"))


@pytest.mark.parametrize(
    ("output", "still_names_them"), [("game/b.yaml", True), ("b.yaml", True), ("out/b.yaml", False)]
)
def test_the_saved_scene_opens_from_where_it_is_written(output, still_names_them, monkeypatch):
    for folder in ("game", "out"):
        Path(folder).mkdir()
    Path("game/lib.yaml").write_text(LIBRARY)
    Path("game/pcs.csv").write_text("Name,Daring,Wit\nAsh,1,0\n")
    Path("game/a.yaml").write_text("name: Ball  # Friday\ninclude: lib.yaml\nparty: [pcs.csv]\ngm: gentle  # kind\n")
    result, saved = advised("game/a.yaml", output)
    monkeypatch.chdir(Path(output).parent)
    assert load("b.yaml").written() == result.scenario
    assert ("# Friday" in saved, "# kind" in saved) == (True, True)
    assert ("lib.yaml" in saved, "pcs.csv" in saved) == (still_names_them, still_names_them)
