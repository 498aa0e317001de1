"""A file's `game` block: its rules in play, its words in every file and answer, and its mistakes."""

import json
import re
from fractions import Fraction
from itertools import product

import pytest

import tsl_sim
from tsl_sim import InputError, campaign, check, simulate
from tsl_sim.files.documents import parse_document, read_document
from tsl_sim.language.book import BOOK
from tsl_sim.language.game import RULEBOOK
from tsl_sim.language.log import Tally
from tsl_sim.present.charts.svg import to_svg
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load

QUIET = {"style": "standard", "spend_strings": "never", "choices": {"down_beat": ["narrative"], "fight": ["seize"]}}
FEW = {"trials": 300, "seed": 1}


def file(text):
    return parse_document(text, "hack.yaml")


def scene(game, move="fight", turns=1, **pc):
    players = {"actions": [move], "spend_strings": "never"}
    party, foes = [{"name": "Ash"} | pc], [{"name": "Vex", "threshold": 99}]
    return {"game": game, "party": party, "foes": foes, "players": players, "gm": QUIET, "max_turns": turns}


def exact(written, metric):
    return simulate(written, exact=True).metrics[metric].mean


def misses(added, sides=6, floor=7):
    return float(Fraction(sum(a + b + added < floor for a, b in product(range(1, sides + 1), repeat=2)), sides**2))


def plain(result):
    return " ".join(repr(result).split())


# Rules


def test_the_books_own_block_is_the_book():
    block = read_document(RULEBOOK / "game.yaml").data
    assert load(block).game == BOOK


@pytest.mark.parametrize(
    ("conditions", "marked", "added"),
    [
        ({"sore": ["fight"], "sad": ["entice"]}, ["sore", "sad"], 1 - 2),
        ({"sore": {"penalises": "fight", "penalty": 1}}, ["sore"], 1 - 1),
        ({"sore": ["fight"], "cold": ["fight"]}, ["sore", "cold"], 1 - 4),
        ({"sore": ["all"], "cold": []}, ["sore", "cold"], 1 - 2),
        ({"sore": ["daring"]}, ["sore"], 0),  # so she rolls Grace
        ({"sore": ["daring", "grace"]}, ["sore"], 1 - 2),
        ({"sore": ["daring", "grace", "fight"]}, ["sore"], 1 - 2),
    ],
)
def test_what_a_condition_costs(conditions, marked, added):
    written = scene({"conditions": conditions}, stats={"daring": 1}, conditions=marked)
    assert exact(written, "xp") == pytest.approx(misses(added))


@pytest.mark.parametrize("count", [1, 4, 7])
def test_one_more_than_the_whole_set_defeats(count):
    written = scene({"conditions": [f"mood {n}" for n in range(count)]}, "hurt", 20, moves=["hurt"])
    written["moves"] = {"hurt": {"do": ["mark_condition"]}}
    assert (exact(written, "turns"), exact(written, "conditions"), exact(written, "lost")) == (count + 1, count, 1)


@pytest.mark.parametrize(("at", "xp", "expected"), [(3, 1, 3), (2, 5, 30), (8, 2, 0)])
def test_the_string_advance(at, xp, expected):
    """Seven Strings, and she goes back to one at each Advance."""
    written = scene({"string_advance": {"at": at, "xp": xp}}, "tug", 7, moves=["tug"])
    assert exact(written | {"moves": {"tug": {"do": ["gain_string"]}}}, "xp") == expected


def test_xp_for_a_miss_and_for_an_advance():
    assert exact(scene({"xp_for_a_miss": 3}), "xp") == pytest.approx(3 * misses(0))
    study = scene({"xp_per_advance": 4}, "study", 9, moves=["study"]) | {"moves": {"study": {"do": ["mark_xp"]}}}
    no_questions = dict.fromkeys(rulebook.usual_campaign().end_of_session, 0)
    for own, advances in (({}, 2), ({"xp_per_advance": 9}, 1)):
        played = campaign(study | {"campaign": {"end_of_session": no_questions} | own}, trials=5, seed=1)
        assert played.metrics["advances"].mean == advances


def test_the_dice_and_tiers_of_every_roll():
    game = {"dice": "2d10", "tiers": ["10-", "11-15", "16+"]}
    written = scene(game, stats={"grace": 2})
    written["moves"] = {
        "old": {"roll": "grace", "10+": [], "7-9": []},
        "new": {"roll": "grace", "16+": [], "11-15": []},
    }
    for move in ("fight", "old", "new"):
        written["party"][0]["moves"], written["players"]["actions"] = ["old", "new"], [move]
        uses = simulate(written, exact=True).uses
        assert uses[Tally("tier", "players", move, "10-")].mean == pytest.approx(misses(2, 10, 11))
        assert uses[Tally("tier", "players", move, "16+")].mean == pytest.approx(1 - misses(2, 10, 16))


def test_dice_that_only_add_a_number_change_nothing_if_the_tiers_follow():
    """So every tier and every test of a total in the playbooks has moved with them."""
    party = [
        {"name": name, "playbook": name, "moves": list(rulebook.playbook(name).optional)}
        for name in rulebook.PLAYBOOK_FILES
    ]
    written = {"party": party, "foes": [{"name": "Vex", "threshold": 9}], "max_turns": 12, "gm": "standard"}
    written["players"] = {"style": "balanced", "spend_strings": "to_improve"}
    lifted = written | {"game": {"dice": "2d6+20", "tiers": "26-, 27-29, 30+"}}
    assert simulate(lifted, **FEW).metrics == simulate(written, **FEW).metrics


def test_everyone_holds_a_house_rule_besides_her_own_picks():
    luck = {"moves": {"luck": {"modifies": [{"bonus": 1}]}}}
    written = scene({"everyone": ["luck"]}) | luck
    assert exact(written, "xp") == pytest.approx(misses(1))
    (pc,) = load(luck | {"game": {"everyone": "luck"}, "party": [{"name": "Ash", "playbook": "beast"}]}).party
    (usual,) = load({"party": [{"name": "Ash", "playbook": "beast"}]}).party
    assert pc.moves == (*usual.moves, "luck")


def test_a_house_rule_outlasts_a_change_of_playbook():
    written = scene({"everyone": ["study"], "xp_per_advance": 1}, "study", playbook="scoundrel")
    written |= {"moves": {"study": {"do": ["mark_xp"]}}, "campaign": {"sessions": 9, "after_five": "switch"}}
    assert campaign(written, trials=3, seed=1).metrics["xp_from_move"].mean >= 9


def test_blocks_add_up_across_includes(tmp_path):
    (tmp_path / "base.yaml").write_text("game: {rename: {wit: lore}, string_advance: {at: 3}, without: [entice]}")
    (tmp_path / "main.yaml").write_text(
        "include: base.yaml\ngame: {rename: {heart: warmth}, string_advance: {xp: 1}, without: [smitten]}\n"
        "party: [{name: Ash, stats: {lore: 1, warmth: 2}}]"
    )
    game = load(tmp_path / "main.yaml").game
    assert (game.stats[2:4], game.string_advance_at, game.string_advance_xp) == (("warmth", "lore"), 3, 1)
    assert game.without == ("entice", "smitten")


def test_a_scenes_own_file_may_bring_the_game(tmp_path):
    (tmp_path / "gate.yaml").write_text("game: {rename: {wit: lore}}\nfoes: [Guard]")
    (tmp_path / "main.yaml").write_text("party: [{name: Ash, stats: {lore: 1}}]\ncampaign: {scenes: [gate.yaml]}")
    assert load(tmp_path / "main.yaml").party[0].stats["lore"] == 1


@pytest.mark.parametrize("gone", ["entice", "stagger", "emotional_support", "defy_disaster", "influence_with_a_string"])
def test_nobody_makes_a_move_that_the_game_does_without(gone):
    party = [
        {"name": "Ash", "playbook": "scoundrel", "strings_on": {"Bree": 2}},
        {"name": "Bree", "playbook": "infamous"},
    ]
    written = {"party": party, "foes": [{"name": "Vex", "daunting": True}], "allies": ["Page"], "max_turns": 15}
    written |= {"gm": {"style": "harsh", "tempt_chance": 0.2}, "players": {"style": "romantic"}}

    def made(game):
        result = simulate(written | {"game": game}, **FEW)
        assert result.metrics["won"].mean > 0.2
        return {tally.move for tally in result.uses if tally.kind in ("move", "pick")}

    assert gone in made({})
    assert gone not in made({"without": [gone]})


def test_habits_keep_their_sense():
    game = {"conditions": {"bold": ["fight"], "cold": ["emotional_support"], "odd": []}}
    (pc,) = load({"game": game, "party": ["Ash"]}).party
    assert pc.actions[0].if_.text == "them.clearable >= 2 and not me.cold"  # one short of full, as four of five is
    assert (pc.choices["mark"], pc.choices["clear"]) == (("odd", "cold", "bold"), ("bold", "cold", "odd"))


def test_a_setting_of_the_game_can_be_set_and_swept():
    written = scene({}, conditions=["frightened"])
    assert simulate(written, exact=True, settings="game.penalty=1").metrics["xp"].mean == pytest.approx(misses(-1))
    cells = tsl_sim.sweep(written, "game.xp_for_a_miss=0,2", workers=1, **FEW).cells
    assert [cell.metrics["xp"].mean for cell in cells] == pytest.approx([0, 2 * misses(-2)])


def test_recovery_is_by_the_games_own_support():
    written = {"party": ["Ash", "Bree"], "foes": [{"name": "Rival", "threshold": 5}], "campaign": {"sessions": 1}}
    written["moves"] = {"emotional_support": {"target": "ally", "do": [{"clear_condition": 5, "who": "them"}]}}
    written |= {"players": "aggressive", "gm": "harsh"}
    said = plain(campaign(written | {"campaign": {"sessions": 2}}, **FEW))
    assert "about 2 more uses of Emotional Support." in said
    assert "Guilty" not in said


# Words

HERS = {"daring": "nerve", "grace": "Poise", "heart": "spirit", "spirit": "Fé", "angry": "seething"}
HERS |= {"frightened": "on edge", "fight": "brawl", "Emotional Support": "Share a Drink", "strings": "oaths"}
HERS |= {"condition": "wound", "stagger": "reel", "beast": "wolf"}
BOOKS_WORDS = re.compile(
    r"\b(Daring|Grace|Heart|Angry|Frightened|Fights?|Emotional Support|Strings?|Conditions?|Beast)\b"
)
BOOKISH = {
    "party": [
        {"name": "Ash", "playbook": "beast", "conditions": ["angry"]},
        {"name": "Bree", "stats": {"daring": 1, "heart": 2}, "moves": ["dare"], "strings_on": {"Ash": 2}},
    ],
    "foes": [{"name": "Vex", "threshold": 2}],
    "players": {"style": "balanced", "choices": {"mark": ["frightened"], "fight": ["inflict_condition"]}},
    "gm": "harsh",
    "moves": {"dare": {"modifies": [{"move": "fight", "roll": "heart", "if": "not me.frightened"}]}},
}
HER_FILE = {
    "game": {"rename": HERS},
    "party": [
        {"name": "Ash", "playbook": "Wolf", "conditions": ["Seething"]},
        {"name": "Bree", "stats": {"nerve": 1, "spirit": 2}, "moves": ["dare"], "strings_on": {"Ash": 2}},
    ],
    "foes": [{"name": "Vex", "threshold": 2}],
    "players": {"style": "balanced", "choices": {"mark": ["on edge"], "brawl": ["inflict_condition"]}},
    "gm": "harsh",
    "moves": {"dare": {"modifies": [{"move": "Brawl", "roll": "spirit", "if": "not me.on_edge"}]}},
}


def test_new_words_change_no_figure_and_the_books_still_work():
    expected = simulate(BOOKISH, **FEW).metrics
    assert simulate(HER_FILE, **FEW).metrics == expected
    assert simulate(BOOKISH | {"game": {"rename": HERS}}, **FEW).metrics == expected
    assert simulate(load(HER_FILE).written(), **FEW).metrics == expected


ANSWERS = {
    "simulate": lambda: simulate(HER_FILE, sheets=True, **FEW),
    "replay": lambda: tsl_sim.replay(HER_FILE, kind="disastrous", seed=1),
    "calibrate": lambda: tsl_sim.calibrate(HER_FILE, styles=False, trials=50, seed=1),
    "campaign": lambda: campaign(HER_FILE | {"campaign": {"sessions": 2}}, trials=30, seed=1),
    "check": lambda: check(HER_FILE),
    "moves": lambda: tsl_sim.moves(file=HER_FILE),
    "prep": lambda: tsl_sim.prep(HER_FILE, trials=30, seed=1),
    "sweep": lambda: tsl_sim.sweep(HER_FILE, "nerve=0,1", workers=1, trials=30, seed=1),
    "compare": lambda: tsl_sim.compare(HER_FILE, HER_FILE | {"max_turns": 3}, trials=30, seed=1),
    "balance": lambda: tsl_sim.balance(HER_FILE, quick=True),
    "hack": lambda: tsl_sim.hack(HER_FILE, trials=30),
}


@pytest.mark.parametrize("study", ANSWERS)
def test_an_answer_is_in_her_words(study):
    result = ANSWERS[study]()
    shown = [result.to_markdown(), json.dumps(result.to_dict(), ensure_ascii=False), str(result.records())]
    if hasattr(result, "plot"):
        shown.append(to_svg(result.chart(), 2_000))
    said = " ".join(" ".join(shown).replace("Truths of Heart", "").split())
    assert BOOKS_WORDS.findall(said) == []
    assert re.search("Wound|Oath|Brawl", said)


def test_a_name_that_holds_a_word_of_the_game_is_left_alone():
    written = scene({"rename": {"fight": "brawl", "grace": "poise", "string": "oath"}}) | {"name": "The Last Fight"}
    written["party"], written["foes"] = ["Grace"], ["String Bean"]
    told = plain(tsl_sim.replay(written, kind="random", seed=1))
    assert "The Last Fight" in told
    assert "Grace rolls Brawl against String Bean." in told


@pytest.mark.parametrize("study", ["simulate", "hack"])
def test_a_report_is_in_her_words_and_reruns(study, tmp_path):
    tsl_sim.report(ANSWERS[study](), output=tmp_path / "page.html")
    assert "Wounds" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert tsl_sim.rerun(tmp_path / "page.html").status == "identical"


def test_an_official_move_is_looked_up_as_her_game_plays_it():
    said = plain(tsl_sim.moves("brawl", {"game": {"rename": HERS, "dice": "2d10", "tiers": "10-,11-15,16+"}}))
    assert "Roll +Nerve or +Poise" in said
    assert "On 16+" in said


def test_typical_players_keep_their_feels_under_a_hack():
    def targets(file):
        return tsl_sim.calibrate(file, party_size=2, levers=False, styles=False, trials=20).to_dict()["targets"]

    assert targets({"game": {"conditions": ["sore", "sad"]}}) == targets(None)


def test_her_name_for_a_move_replaces_it():
    written = scene({"rename": {"fight": "brawl"}}, "brawl") | {"moves": {"brawl": {"do": [{"mark_xp": 4}]}}}
    assert exact(written, "xp") == 4


def test_english_is_read_in_her_words_and_tiers():
    game = {"rename": HERS, "dice": "2d10", "tiers": "10-,11-15,16+"}
    text = """Toast
When you raise a glass, roll +Fé. On a hit, take an Oath on them. On a 16+, also clear Seething.
On a miss, mark a Wound.

Haymaker
When you Brawl, you may roll +Nerve instead.
"""
    read = tsl_sim.read(text=text, game={"game": game})
    assert read.unread == []
    toast, haymaker = (read.scenario.moves[name].written() for name in ("toast", "haymaker"))
    assert (toast["roll"], toast["11-15"], toast["10-"][0]) == (["fe"], ["gain_string"], "mark_condition")
    assert toast["16+"] == ["gain_string", {"clear_condition": 1, "condition": "seething"}]
    assert haymaker["modifies"] == [{"move": ["fight"], "roll": ["nerve"]}]


def test_a_roster_is_read_in_her_words(tmp_path):
    (tmp_path / "crew.csv").write_text(
        "Name,Playbook,Nerve,Grace,Spirit,Wit,Fé,Wounds,Oaths\n"
        "Ash,Wolf,2,0,1,-1,1,On Edge,Bree: 2\nBree,none,0,1,0,2,0,Angry,\n",
        encoding="utf-8",
    )
    ash, bree = tsl_sim.party(tmp_path / "crew.csv", game=HER_FILE).party
    assert ash["stats"] == {"nerve": 2, "poise": 0, "spirit": 1, "wit": -1, "fe": 1}
    assert (ash["playbook"], ash["conditions"], ash["strings_on"]) == ("beast", ["on_edge"], {"Bree": 2})
    assert bree["conditions"] == ["seething"]
    assert load(HER_FILE, tmp_path / "crew.csv").party[0].stats == ash["stats"]


def test_a_log_is_read_in_her_words_and_dice(tmp_path):
    (tmp_path / "log.csv").write_text("session,who,move,total\n1,Ash,Brawl,38\n1,Ash,Share a Drink,4\n")
    game = {"game": {"rename": HERS, "dice": "2d20", "tiers": "19-,20-30,31+"}}
    rolls = tsl_sim.learn(tmp_path / "log.csv", game=game).request.log.rolls
    assert [roll.move for roll in rolls] == ["fight", "emotional_support"]


# Mistakes and warnings


@pytest.mark.parametrize(
    ("text", "lines", "message"),
    [
        ("rename:\n  daring: nerve\n  grace: nerve", (3, 4), "both daring and grace"),
        ("rename: {angry: cross}\nconditions: {sore: [fight]}", (2, 3), "has neither"),
        ("rename: {wit: lore}\nstats: [daring, grace, heart, wit, lore, spirit]", (2, 3), "has both"),
        ("rename: {wit: sore}\nconditions:\n  sore: [fight]", (2, 4), "both a stat and a Condition"),
        ("rename:\n  wit: brawl\n  fight: brawl", (3, 4), "both wit and fight"),
        ("without: [fight]\nconditions:\n  sad: []\n  sore: [Fight]", (2, 5), "sore penalises it"),
        ("without:\n  - entice\n  - Figure Out\neveryone: [figure_out_a_person]", (4, 5), "everyone holds it"),
        ("rename: {fight: brawl}\nwithout: [brawl]", (2, 3), "it is renamed"),
        ("lowest_stat: 2\nhighest_stat: 1", (2, 3), "cannot run from"),
        ("dice: d6\ntiers: [9-, 10-14, 15+]", (2, 3), "never gives 15+"),
        ("dice: 5d6+10", (2,), "never gives 6-"),
        ("rename: {daring: grace}", (2,), "has already"),
        ("rename: {fight: entice}", (2,), "another official move"),
        ("rename: {darign: nerve}", (2,), 'did you mean "daring"'),
        ("conditions: {out: [fight]}", (2,), "already means something"),
        ("conditions: {feral: [fight]}", (2,), "name of a track"),
        ("conditions: {sore: [figth]}", (2,), 'did you mean "fight"'),
        ("stats: [body, mind]", (2,), "which .stats. leaves out"),
        ("tiers: [6-, 7-9, 10-11, 12+]", (2,), "three tiers"),
        ("string_advance: {at: 1}", (2,), "at least 2"),
        ("without: [ferocious]", (2,), "takes basic moves"),
    ],
)
def test_a_mistake_in_a_block_names_its_lines(text, lines, message):
    with pytest.raises(InputError, match=message) as raised:
        load(file("game:\n  " + text.replace("\n", "\n  ")))
    assert {int(line) for line in re.findall(r"hack\.yaml:(\d+)", str(raised.value))} == set(lines)


def test_a_contradiction_across_files_names_both(tmp_path):
    (tmp_path / "base.yaml").write_text("game:\n  without: [entice]")
    (tmp_path / "main.yaml").write_text("include: base.yaml\nmoves:\n  entice: {do: [ask]}")
    with pytest.raises(InputError, match=r"base\.yaml:2: .* replaces it .*main\.yaml:3"):
        load(tmp_path / "main.yaml")


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"conditions": ["angry"]}, 'unknown Condition "angry"'),
        ({"stats": {"nerve": 1, "daring": 2}}, "nerve is given twice"),
        ({"strings_on": {"Vex": 3}}, "at most 2 Strings"),
    ],
)
def test_a_sheet_is_held_to_her_game(written, message):
    game = {"rename": {"daring": "nerve"}, "conditions": {"sore": "fight"}, "string_advance": {"at": 3}}
    with pytest.raises(InputError, match=message):
        load(scene(game, **written))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("game: {without: [entice]}", "With no Entice, these official moves lose some or all of their use"),
        ("game: {without: [entice]}", "Insecure costs nothing"),
        ("game: {without: [fight]}", "No basic move lets a PC inflict a Condition"),
        ("game: {without: [entice]}\nplayers: {actions: [entice]}", "This counts on Entice"),
        ("game: {without: [defy_disaster]}\nfoes: [{name: Vex, daunting: true}]", "This counts on Defy Disaster"),
        ("game: {conditions: [sore, sad, cold]}", 'Stagger waits for "me.conditions >= 4"'),
        ("game: {stats: [daring, heart, wit, spirit]}", "With no Grace, these official moves add nothing"),
        ("game: {stats: [daring, grace, heart, wit, spirit, luck]}", "No basic move or homebrew rolls Luck"),
        ("moves: {fight: {do: [inflict_condition]}}", "Fight has no roll now"),
        ("game: {dice: 3d6, tiers: [9-, 10-13, 14+]}\nmoves: {a: {roll: wit, 10+: [], 7-9: []}}", "are played as"),
        ("game: {dice: 3d6, tiers: [8-, 9-13, 14+]}\nmoves: {a: {roll: wit, 7+: []}}", "is played as written"),
    ],
)
def test_check_names_what_no_longer_makes_sense(text, warning):
    assert warning in " ".join(each.message for each in check(file(text)).warnings)


def test_check_has_nothing_to_say_of_a_sound_hack():
    assert check("hack").warnings == ()


def test_an_action_that_everyone_holds_joins_the_mix_of_basic_moves():
    pray = {"roll": "spirit", "target": "self", "10+": [{"forward": 1}], "7-9": []}
    written = {"game": {"everyone": ["pray"]}, "moves": {"pray": pray}, "party": ["Ash"], "foes": ["Vex"]}
    weights = {action.move: action.weight for action in load(written).party[0].actions}
    assert (weights["fight"], weights["pray"]) == (7, 3)


def english(game, text):
    return load({"game": game, "moves": {"leap": {"text": f"When you leap, roll +Daring. {text}"}}})


def tiers_of(scenario):
    return {tier.label: [each.word for each in effects] for tier, effects in scenario.moves["leap"].tiers.items()}


def test_her_terms_are_read_in_lower_case_too():
    game = {"rename": {"string": "bond", "condition": "stress", "stagger": "taumeln"}}
    text = "On a 10+, take a bond on them. On a 7-9, mark a stress. On a 6-, you Taumeln."
    assert tiers_of(english(game, text)) == {"10+": ["gain_string"], "7-9": ["mark_condition"], "6-": ["stagger"]}


def test_a_condition_that_her_game_lacks_is_not_taken_for_story():
    scenario = english({"conditions": ["hurt"]}, "On a 10+, mark XP. On a 7-9, mark Angry.")
    assert scenario.moves["leap"].unread == ("mark Angry",)


def test_the_highest_face_of_a_pool_stands_for_any_higher_total():
    game = {"dice": "(1+stat)d6kh1", "tiers": {"miss": "3-", "mixed": "4-5", "hit": "6+"}}
    tiers = tiers_of(english(game, "On a 6, mark XP. On a 4-5, take +1 forward."))
    assert tiers == {"6+": ["mark_xp"], "4-5": ["forward"]}


def test_her_terms_do_in_effects_formulas_habits_and_the_names_of_moves():
    def written(string, stagger):
        effects = [stagger, {f"gain_{string}": 1, "if": f"me.{string}s < 2"}]
        return {
            "game": {"rename": {"string": "oath", "stagger": "taumeln"}},
            "moves": {"leap": {"do": effects}},
            "gm": {"choices": {"down_beat": {stagger: 1, f"gain_{string}": 2}}},
            "players": {"choices": {f"influence with {'an' if string == 'oath' else 'a'} {string}": ["accept"]}},
        }

    assert load(written("oath", "taumeln")).written() == load(written("string", "stagger")).written()


def test_a_rule_may_wait_for_doubles_in_english():
    written = scene({"everyone": ["luck"]}, "figure_out_a_person") | {
        "moves": {"luck": {"text": "When you roll doubles, mark XP."}}
    }
    assert exact(written, "xp") == pytest.approx(misses(0) + 6 / 36)


def test_a_rider_on_the_books_up_beat_is_pointed_out_where_that_total_is_another_beat():
    rider = {"modifies": [{"move": "fight", "10+": ["mark_xp"]}]}
    result = check({"game": {"dice": "2d10", "tiers": "9- 10-15 16+"}, "moves": {"flair": rider}})
    assert "10+ is played as written" in str(result.to_dict())


def test_a_set_of_stats_may_be_typed_without_commas():
    assert load({"game": {"stats": "Daring Grace Heart Wit Spirit Luck"}}).game.stats[-2:] == ("spirit", "luck")


def test_a_title_with_an_article_or_initials_reads_well():
    for title, said in (("the keeper", "a Keeper"), ("MC", "an MC")):
        text = simulate({"game": {"rename": {"gm": title}}, "party": ["Ash"], "foes": ["Vex"]}, **FEW).to_markdown()
        assert said in text
        assert "The The" not in text
