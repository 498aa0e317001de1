"""Playbooks as a table plays them. Expected values follow from the book and 2d6."""

from functools import cache

import pytest

from tests.scripted import QUIET_GM, play, quiet_scene
from tests.test_playbooks_moves import FOUR, NOTHING_COMES_UP, SUPPORT
from tsl_sim import replay, simulate
from tsl_sim.scenario import rulebook

TYPICAL = {"players": "typical", "gm": "typical"}
FIVE = [*FOUR, "frightened"]
NEED_A_FRIEND = {"lay_on_hands", "natures_touch", "shiny_and_new", "ew_feelings"}
FOES = [{"name": "Countess", "threshold": 5}]


def uses(scene, **flags):
    """How often the players use each move."""
    found = {}
    for tally, each in simulate(scene, **flags).uses.items():
        if (tally.kind, tally.who) == ("move", "players") and each.mean:
            found[tally.move] = found.get(tally.move, 0) + each.mean
    return found


def one_typical_turn(party, **keys):
    return {"party": party, "foes": FOES, "max_turns": 1, "gm": QUIET_GM} | {
        "players": {"style": "typical", "spotlight": "order"},
        **keys,
    }


def usual_moves(name):
    playbook, moves = rulebook.playbook(name), rulebook.moves_of(name)
    held = (*playbook.feature, *playbook.starting, *playbook.picks)
    return {move for move in held if moves[move].is_action or moves[move].modifies or moves[move].reacts}


@cache
def used_in_a_party(names):
    party = [{"name": name.title(), "playbook": name} for name in names]
    return uses({"party": party, "foes": FOES, "max_turns": 12} | TYPICAL, trials=3_000, seed=1)


@pytest.mark.parametrize("name", rulebook.PLAYBOOK_FILES)
def test_every_usual_move_comes_up_in_a_party(name):
    names = tuple(rulebook.PLAYBOOK_FILES)
    start = names.index(name) // 3 * 3
    assert usual_moves(name) - used_in_a_party(names[start : start + 3]).keys() == set()


@pytest.mark.parametrize("name", rulebook.PLAYBOOK_FILES)
def test_every_usual_move_that_needs_no_friend_comes_up_alone(name):
    scene = {"party": [{"name": "Ash", "playbook": name}], "foes": FOES, "max_turns": 8} | TYPICAL
    assert usual_moves(name) - uses(scene, trials=2_000, seed=1).keys() <= NEED_A_FRIEND


@pytest.mark.parametrize("style", ["typical", "balanced"])
def test_a_lone_seeker_keeps_a_stiff_upper_lip(style):
    scene = {"party": [{"name": "Ash", "playbook": "seeker"}], "foes": FOES, "players": style, "gm": "harsh"}
    assert uses(scene | {"max_turns": 6}, trials=200, seed=1)["stiff_upper_lip"] > 0.1


@pytest.mark.parametrize(
    ("ash", "share"),
    [
        ({"playbook": "trickster"}, 1 / 2),
        ({"playbook": "trickster", "choices": {"open_up": ["open_up"]}}, 0),
        ({"playbook": "trickster", "choices": {"ew_feelings": ["use"]}}, 1),
        ({"playbook": "trickster", "style": "balanced"}, 0),
        ({}, 0),
    ],
)
def test_only_a_typical_trickster_brushes_off_support(ash, share):
    scene = one_typical_turn([{"name": "Bree", "actions": [SUPPORT]}, {"name": "Ash"} | ash])
    picks = simulate(scene, exact=True).uses
    refused = sum(each.mean for tally, each in picks.items() if (tally.move, tally.detail) == ("open_up", "refuse"))
    assert refused == pytest.approx(share * 21 / 36)


def test_fight_is_under_three_fifths_of_a_lone_brawlers_rolls():
    ash = {"name": "Ash", "stats": {"daring": 3, "heart": -1, "wit": -1}}
    made = uses(one_typical_turn([ash]), exact=True)
    assert 0.5 < made["fight"] < 0.6


class TestHerOwnBlow:
    devoted = {"name": "Ash", "moves": ["fanatical_self_sacrifice"]}

    def test_she_does_not_take_the_blow_that_she_strikes(self):
        ash = self.devoted | {"actions": [{"move": "fight", "target": "Bree"}]}
        scene = play(7, 2, party=[ash, {"name": "Bree", "conditions": ["angry"]}], turns=1)
        assert (scene.conditions("Ash"), scene.conditions("Bree")) == (0, 2)

    @pytest.mark.parametrize("blow", ["inflict_condition", {"mark_condition": 1, "who": "them"}])
    def test_another_friend_still_may(self, blow):
        party = [
            self.devoted | {"moves": ["fanatical_self_sacrifice", "snap"], "actions": ["snap"]},
            {"name": "Bree", "conditions": ["angry"]},
            self.devoted | {"name": "Cass"},
        ]
        scene = play(party=party, moves={"snap": {"target": "ally", "do": [blow]}}, turns=1)
        assert [scene.conditions(name) for name in ("Ash", "Bree", "Cass")] == [0, 1, 1]


@pytest.mark.parametrize(
    ("move", "story", "picks", "kind", "times"),
    [
        ("listen_and_learn", "advice_goes_badly", [], "forward", 2),
        ("fools_rush_in", None, [], "forward", 2),
        ("destiny", None, ["tragic_aspect"], "forward", 2),
        ("help_me", "taken_captive", [], "gain_string", 2),
        ("curiosity", None, ["mark_xp"], "gain_string", 1),
        ("guidance_from_above", None, ["obey_for_xp"], "gain_string", 1),
    ],
)
def test_a_trigger_met_twice_gives_its_xp_once_and_the_rest_again(move, story, picks, kind, times):
    fiction = NOTHING_COMES_UP | {story or move: 1} | ({} if move == "help_me" else {move: 1})
    party = [{"name": "Ash", "moves": [move], "actions": []}]
    scene = play(party=party, fiction=fiction, players={"choices": {move: picks} if picks else {}}, turns=2)
    assert (scene.metrics["xp"], len(scene.amounts(kind))) == (1, times)


def test_lay_on_hands_works_each_time_and_gives_xp_once():
    party = [{"name": "Ash", "moves": ["lay_on_hands"], "actions": [SUPPORT]}, {"name": "Bree", "actions": []}]
    scene = play(3, 0, 3, 0, 3, 1, party=party, fiction={"lay_on_hands": 1}, turns=5)
    assert (scene.amounts("xp", "Bree"), scene.strings("Ash", "Bree")) == ([1], 1)


def test_two_new_friends_in_a_scene_give_a_scoundrel_one_xp():
    friends = [{"name": name, "actions": [{"move": SUPPORT, "target": "Ash"}]} for name in ("Bree", "Cass")]
    party = [*friends, {"name": "Ash", "moves": ["shiny_and_new"]}]
    assert play(3, 3, party=party, fiction={"shiny_and_new": 1}, turns=2).amounts("xp", "Ash") == [1]


def test_xp_limited_to_a_scene_is_counted_for_each_move_and_each_pc():
    moves = {name: {"free": True, "do": [{"mark_xp": 1, "once": "scene"}]} for name in ("muse", "brood")}
    party = [{"name": name, "moves": list(moves), "actions": []} for name in ("Ash", "Bree")]
    scene = quiet_scene(party, moves=moves, max_turns=6)
    assert [simulate(scene, **how).metrics["xp"].mean for how in ({"exact": True}, {"trials": 9, "seed": 1})] == [4, 4]


COSTS = {
    "a move": {"do": ["mark_condition", "inflict_condition"]},
    "a free move": {"free": True, "do": ["mark_condition", "forward"]},
    "before the dice": {"roll": "daring", "before": ["mark_condition"], "7+": ["inflict_condition"]},
    "in a branch": {"free": True, "do": [{"if": "me.angry", "then": ["mark_condition"], "else": ["forward"]}]},
    "by chance": {"free": True, "do": [{"mark_condition": 1, "chance": 0.5}, "forward"]},
    "an offer": {"free": True, "do": [{"may": "forward", "pay": "mark_condition"}]},
    "an option": {"free": True, "options": {"pay": ["mark_condition"], "pass": []}, "do": ["choose"]},
}


@pytest.mark.parametrize("cost", COSTS)
@pytest.mark.parametrize(("marked", "pays"), [(FOUR, True), (FIVE, False)])
def test_she_pays_a_condition_unless_it_is_her_sixth(cost, marked, pays):
    scene = one_typical_turn([{"name": "Ash", "moves": ["burn"], "conditions": marked}], moves={"burn": COSTS[cost]})
    metrics = simulate(scene, exact=True).metrics
    assert (metrics["conditions_taken"].mean > 0, metrics["any_pc_defeated"].mean) == (pays, 0)


@pytest.mark.parametrize("name", rulebook.PLAYBOOK_FILES)
def test_no_playbook_defeats_her_under_a_gm_who_does_no_harm(name):
    """Every move is held and every trigger met, and the GM's only move is a Stagger."""
    moves = rulebook.moves_of(name)
    facts = [fact for key, move in moves.items() for fact in (*move.fiction, *([key] if move.stated_chance else []))]
    ash = {"name": "Ash", "playbook": name, "moves": list(rulebook.playbook(name).optional), "conditions": FIVE}
    gm = QUIET_GM | {"choices": QUIET_GM["choices"] | {"down_beat": ["stagger"]}}
    scene = one_typical_turn([ash, "Bree"], gm=gm, fiction=dict.fromkeys(facts, 0.5))
    assert simulate(scene, trials=1_000, seed=1).metrics["any_pc_defeated"].mean == 0


@pytest.mark.parametrize(("friends", "may_leave"), [([], False), (["Bree"], True)])
def test_the_last_pc_standing_does_not_give_up_the_scene(friends, may_leave):
    gm = QUIET_GM | {"choices": QUIET_GM["choices"] | {"down_beat": ["stagger"]}}
    scene = one_typical_turn([{"name": "Ash", "conditions": FOUR}, *friends], gm=gm)
    assert (simulate(scene, exact=True).metrics["any_pc_out"].mean > 0) is may_leave


HOMEBREW_HEALING = {
    "salve": {"target": "ally", "roll": "heart", "7+": [{"clear_condition": 1, "who": "them"}]},
    "breathe": {"free": True, "do": ["give_string", "clear_condition"]},
}
HEALING = ("natures_touch", "divination", "better_to_seek_forgiveness", "people_are_people", "transform")


@pytest.mark.parametrize("move", [*HEALING, *HOMEBREW_HEALING, SUPPORT])
@pytest.mark.parametrize(("key", "heals"), [("conditions", True), ("locked", False)])
def test_she_heals_only_what_can_be_cleared(move, key, heals):
    hurt = {key: ["angry", "insecure", "hopeless"]}
    party = [{"name": "Ash", "moves": [] if move == SUPPORT else [move]} | hurt, {"name": "Bree"} | hurt]
    assert (move in uses(one_typical_turn(party, moves=HOMEBREW_HEALING), exact=True)) is heals


@pytest.mark.parametrize(("smitten", "falls"), [([], True), (["Countess"], False)])
def test_she_falls_for_someone_only_once(smitten, falls):
    foes = [{"name": "Countess", "strings_on": {"Ash": 2}}]
    scene = one_typical_turn([{"name": "Ash", "smitten_with": smitten}], foes=foes)
    assert ("smitten" in uses(scene, exact=True)) is falls


@pytest.mark.parametrize(("lent", "spent"), [([], 0), (["wild_friends", "lay_on_hands"], 0), (["witchfire"], 1)])
def test_a_string_is_spent_to_borrow_only_a_move_that_does_something(lent, spent):
    ash = {"name": "Ash", "moves": ["the_magic_of_love"], "smitten_with": "Bree", "strings_on": {"Bree": 1}}
    scene = play(party=[ash, {"name": "Bree", "moves": lent}], fiction={"lay_on_hands": 0}, turns=0)
    assert scene.metrics["strings_spent"] == spent


def test_a_replay_keeps_a_bonus_with_its_roll_and_a_foe_with_her_move():
    party = [{"name": "Ash", "moves": ["witchfire"], "stats": {"spirit": 20}}]
    foes = [{"name": "Countess", "threshold": 1}, "Guard"]
    scene = quiet_scene(party, foes, gm={"acts_when_ignored": 1}, max_turns=1)
    first, *_, parting, last = replay(scene, seed=1).page().sections[0].items
    assert first.startswith("Ash rolls Fight against Countess. Witchfire applies for Ash. The dice show")
    assert parting == 'Going down, Countess picks "seize".'
    assert last == "Left alone, Guard turns on Ash. The GM makes a move that changes only the story."
