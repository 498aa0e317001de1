"""The playbooks as a whole: their sheets, every engine on every move, and how reactions chain."""

import random

import pytest

from tests.scripted import PLAIN_STYLES, play
from tests.test_playbooks_moves import CASES, INVENTED, OFFICIAL, Case, scenario_of
from tsl_sim import replay, simulate
from tsl_sim.engines.exact import work_out
from tsl_sim.errors import InputError
from tsl_sim.files.text import fold
from tsl_sim.language.book import BOOK
from tsl_sim.language.game import RULEBOOK
from tsl_sim.language.log import Tally
from tsl_sim.language.walk import effects_in
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load

TRUTHS = "truths_of_heart_and_blade"
# From the book: both columns, the starting moves, and the length of the list of moves.
PRINTED = {
    "beast": ((1, 0, 1, -1, 0), (1, 1, -1, 0, 0), ["Transform"], 6),
    "chosen": ((-1, 1, 1, 0, 0), (0, 1, 0, 1, -1), ["The Fated Day Approaches"], 7),
    "devoted": ((1, 0, 0, -1, 1), (1, 1, -1, 0, 0), ["Fanatical Self-Sacrifice"], 7),
    "infamous": ((1, -1, 0, 0, 1), (1, 0, 0, 1, -1), ["Wicked Past", "Make It Right"], 8),
    "nature_witch": ((0, 0, 1, -1, 1), (-1, 1, 0, 0, 1), ["Wild Friends"], 6),
    "scoundrel": ((1, 1, 0, -1, 0), (1, 0, -1, 1, 0), ["Lust at First Sight", "Shiny and New"], 8),
    "seeker": ((1, 0, -1, 1, 0), (0, 1, 0, -1, 1), ["People Are People"], 7),
    "spooky_witch": ((0, 0, -1, 1, 1), (-1, 1, 0, 0, 1), ["I Like Snails!"], 8),
    "trickster": ((1, 0, -1, 1, 0), (0, 1, -1, 1, 0), ["Ew, Feelings", "The Mask"], 7),
}
PLAYABLE = [name for name, move in (OFFICIAL | INVENTED).items() if move.is_action or move.modifies or move.reacts]
METRICS = ("won", "turns", "conditions", "conditions_taken", "xp", "strings_spent")


def ash(**keys):
    return load({"party": [{"name": "Ash", **keys}]}).party[0]


def duel(playbook):
    party = [{"name": "Ash", "playbook": playbook}]
    return {"party": party, "foes": [{"name": "Countess", "threshold": 2}]} | PLAIN_STYLES


def assert_engines_agree(scenario):
    exact, sampled = simulate(scenario, exact=True).metrics, simulate(scenario, trials=4_000, seed=1).metrics
    for name in METRICS:
        # Five standard errors, and room for an outcome too rare to turn up in the sample.
        assert abs(sampled[name].mean - exact[name].mean) <= 2.5 * sampled[name].error + 0.002, name


@pytest.mark.parametrize("name", rulebook.PLAYBOOK_FILES)
def test_a_playbook_matches_the_book(name):
    playbook, (*columns, starting, size) = rulebook.playbook(name), PRINTED[name]
    assert [tuple(column[stat] for stat in BOOK.stats) for column in playbook.columns] == columns
    assert [OFFICIAL[move].name for move in playbook.starting] == starting
    assert len(playbook.starting + playbook.optional) == size
    assert {*playbook.feature, *playbook.starting, *playbook.optional} == rulebook.moves_of(name).keys()
    assert all(OFFICIAL[move].exclusive for move in playbook.feature)


@pytest.mark.parametrize("name", PRINTED)
def test_a_playbook_alone_makes_a_legal_character(name):
    pc, playbook = ash(playbook=name), rulebook.playbook(name)
    raised = [sorted(pc.stats[stat] - column[stat] for stat in BOOK.stats) for column in playbook.columns]
    assert [0, 0, 0, 1, 1] in raised
    assert set(pc.moves) - set(playbook.optional) == {*playbook.feature, *playbook.starting}
    assert len(set(pc.moves) & set(playbook.optional)) == 2


def test_every_move_is_described_and_found_by_its_printed_name():
    for name, move in OFFICIAL.items():
        assert (fold(move.name), bool(move.trigger), bool(move.text)) == (name, True, True)
    assert ash(moves=[move.name for move in OFFICIAL.values()]).moves == tuple(OFFICIAL)
    assert ash(moves=["Smitten Kitten", "Repartée"]).moves == (TRUTHS,)


def test_a_narrative_move_only_asks_questions():
    assert {effect.word for move in OFFICIAL.values() if move.narrative for effect in effects_in(move)} == {"ask"}


def test_no_two_moves_share_a_track_or_a_fact_by_accident():
    names = [name for move in OFFICIAL.values() for name in (*move.tracks, *move.fiction)]
    assert len(names) == len(set(names))


@pytest.mark.parametrize("path", [*rulebook.PLAYBOOK_FILES.values(), RULEBOOK / "truths.yaml"], ids=str)
def test_a_rulebook_file_passes_the_checks_on_a_users_file(path):
    assert load(path).file.moves.keys() <= OFFICIAL.keys()


def test_what_she_writes_replaces_only_stats_and_optional_picks():
    pc = ash(playbook="The Beast", stats={"wit": 1}, moves=["Tracker", "Witchfire"])
    assert pc.moves == ("feral", TRUTHS, "transform", "tracker", "witchfire")
    assert (pc.stats["wit"], pc.stats["daring"]) == (1, 2)


def test_she_can_start_as_she_stands_at_the_table():
    sheet = {"locked": ["angry"], "conditions": ["guilty"], "forward": 2, "xp": 4, "smitten_with": "Bree"}
    party = [
        {"name": "Ash", "moves": ["too_many_feelings"], "tracks": {"feelings": 2}} | sheet,
        {"name": "Bree", "actions": ["emotional_support"]},
    ]
    quiet = {"swoons": 0, "does_a_secret_kindness": 0, "values_their_opinion": 0}
    scene = play(5, 7, party=party, fiction=quiet, players={"choices": {"clear": ["angry"]}}, turns=2)
    assert scene.amounts("total") == [7, 7]
    assert (scene.marked("Ash"), scene.track("Ash", "feelings"), scene.smitten("Ash", "Bree")) == ({"angry"}, 2, True)
    assert scene.metrics["xp"] == 0  # what she brought is not gained


def test_a_beast_at_feral_0_loses_her_moves():
    def conditions(feral):
        party = [{"name": "Ash", "playbook": "beast", "moves": ["ferocious"], "tracks": {"feral": feral}}]
        return play(2, party=party, fiction={"shows_her_wildness": 0, "reins_herself_in": 0}).conditions("Countess")

    assert (conditions(1), conditions(0)) == (1, 0)


def test_homebrew_can_drive_a_playbooks_track_without_the_playbook():
    moves = {"howl": {"do": [{"set": "feral", "to": 4}]}}
    assert (
        play(7, party=[{"name": "Ash", "moves": ["howl"], "actions": ["howl"]}], moves=moves).made()[1] == "transform"
    )


@pytest.mark.parametrize("name", PLAYABLE)
def test_every_engine_plays_the_move(name):
    case = next((case for case in CASES if case.move == name), Case(name, [], {}, name))
    scenario = scenario_of(case) | {"max_turns": min(case.turns, 4), "players": {"choices": case.picks}}
    assert_engines_agree(scenario)
    tallies = work_out(load(scenario)).sums
    assert any(tallies[Tally("move", "players", name, detail)] > 0 for detail in ("", "applies"))
    told = (replay(scenario, kind="random", seed=seed) for seed in range(200))
    story = next(scene for scene in told if any(record["move"] == name for record in scene.records()))
    assert (OFFICIAL | INVENTED)[name].name in str(story)


@pytest.mark.parametrize("name", PRINTED)
def test_the_engines_agree_on_a_playbooks_duel(name):
    assert_engines_agree(duel(name))


@pytest.mark.parametrize("name", PRINTED)
def test_her_own_moves_do_not_drag_out_a_duel(name):
    # With Fight alone at +1 and no Strings spent, two hits take 2 / (26 / 36) = 2.8 rolls.
    assert simulate(duel(name), trials=4_000, seed=1).metrics["turns"].mean < 3


@pytest.mark.parametrize("seed", range(6))
def test_any_party_plays_out_with_every_trigger_met_half_the_time(seed):
    rng = random.Random(seed)
    names = rng.sample(sorted(PRINTED), 4)
    party = [
        {
            "name": name,
            "playbook": name,
            "moves": [*rulebook.playbook(name).optional, *rng.sample(sorted(OFFICIAL), 3)],
            "smitten_with": other,
            "strings_on": {other: 3},
        }
        for name, other in zip(names, [*names[1:], names[0]], strict=True)
    ]
    scenario = {
        "party": party,
        "foes": [{"name": "Countess", "threshold": 5, "on_condition": ["gm_move"]}, {"name": "Guard"}],
        "players": rng.choice(sorted(rulebook.styles().players)),
        "max_turns": 12,
    }
    scenario["fiction"] = dict.fromkeys(load(scenario).fiction, 0.5)
    assert 0 < simulate(scenario, trials=200, seed=seed).metrics["turns"].mean <= 12


def reacting(event, track):
    return {"tracks": {track: {}}, "reacts": [{"to": event, "do": [{"raise": track}]}]}


def test_reactions_run_at_once_in_sheet_order_and_the_one_concerned_goes_first():
    moves = {
        "tease": {"do": ["gain_string", {"raise": "last"}], "tracks": {"last": {}}},
        "a": reacting("i_gain_string", "second"),
        "b": reacting("i_gain_string", "first"),
        "c": reacting("they_gain_string", "third"),
    }
    party = [
        {"name": "Bree", "moves": ["c"], "actions": []},
        {"name": "Ash", "moves": ["tease", "b", "a"], "actions": [{"move": "tease", "target": "Bree"}]},
    ]
    assert play(party=party, moves=moves, turns=2).details("track") == ["first", "second", "third", "last"]


def test_an_outburst_resolves_inside_the_fight_that_causes_it():
    party = [{"name": "Ash", "moves": ["too_many_feelings"], "tracks": {"feelings": 3}, "conditions": ["guilty"]}]
    scene = play(
        7,
        party=party,
        players={"choices": {"fight": ["gain_string"]}},
        gm={"choices": {"fight": ["inflict_condition"]}},
        fiction={"swoons": 0, "does_a_secret_kindness": 0},
    )
    assert (scene.amounts("track"), scene.marked("Ash")) == ([4, 0, 1], {"angry"})


def test_the_loop_guard_names_a_move_that_sets_itself_off():
    moves = {"echo": {"reacts": [{"to": "i_gain_string", "do": ["gain_string"]}]}}
    with pytest.raises(InputError, match="in Echo keep setting each other off"):
        play(
            7, party=[{"name": "Ash", "moves": ["echo"]}], moves=moves, players={"choices": {"fight": ["gain_string"]}}
        )


def test_a_rider_can_add_an_option_and_a_string_advance_can_set_off_a_reaction():
    rider = {"move": "fight", "options": {"disarm": ["gain_string"]}}
    moves = {"flourish": {"modifies": [rider], "reacts": [{"to": "string_advance", "do": ["inflict_condition"]}]}}
    party = [{"name": "Ash", "moves": ["flourish"], "strings_on": {"Countess": 3}}]
    scene = play(7, party=party, moves=moves, players={"choices": {"fight": ["disarm", "seize"]}})
    assert (scene.strings("Ash", "Countess"), scene.conditions("Countess"), scene.metrics["xp"]) == (1, 1, 2)
