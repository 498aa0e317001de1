"""Each playbook move and each move of the homebrew example, with scripted dice and results taken from the rules."""

# ruff: noqa: E501 (the cases read best one to a line)

from dataclasses import dataclass, field

import pytest

from tests.scripted import play
from tsl_sim.language.events import SESSION_ENDS
from tsl_sim.language.walk import effects_in
from tsl_sim.rules.turns import announce
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load

OFFICIAL = rulebook.playbook_moves()
INVENTED = load("homebrew").file.moves
SAMPLER = load("homebrew").written()
NOTHING_COMES_UP = {fact: 0 for move in OFFICIAL.values() for fact in move.fiction}
ONE, TWO = ["angry"], ["angry", "guilty"]
FOUR = ["angry", "guilty", "insecure", "hopeless"]
SUPPORT, DEFY, FIGURE_OUT = "emotional_support", "defy_disaster", "figure_out_a_person"
SEEKER = "commandments_tradition_convictions"
HITS_BACK = {"fight": ["inflict_condition"]}
STAGGERS = {"down_beat": ["stagger"]}


@dataclass
class Case:
    """Ash, with every stat at 0, holds `move`; its trigger is met, and of the other facts only those in `story`."""

    move: str
    draws: list
    expected: dict
    does: str | None = None  # her action, if she takes one
    ash: dict = field(default_factory=dict)
    bree: dict | None = None
    foe: dict = field(default_factory=dict)
    story: tuple = ()
    picks: dict = field(default_factory=dict)
    gm: dict = field(default_factory=dict)
    turns: int = 1


def rolled(move, draws, expected, **more):
    return Case(move, draws, expected, move, **more)


def fight(move, draws, expected, **more):
    return Case(move, draws, expected, "fight", **more)


def stats(**values):
    return {"stats": values}


def hurt(conditions, **more):
    return {"conditions": conditions, **more}


def tracks(**values):
    return {"tracks": values}


BEAST = [
    Case("feral", [], {"track feral": 2}, story=["shows_her_wildness"]),
    Case("feral", [], {"track feral": 0}, story=["reins_herself_in"]),
    Case("feral", [7], {"track feral": 4, "tiers": ["7-9"]}, ash=tracks(feral=3), story=["shows_her_wildness"]),
    rolled("transform", [8], {"totals": [10], "track feral": 4, "conditions": 0, "track thick_hide": 1}, ash=hurt(ONE) | stats(daring=2)),
    rolled("transform", [7], {"conditions": 0, "track thick_hide": 0}, ash=hurt(ONE)),
    rolled("transform", [3], {"track feral": 4, "xp": 1, "totals": [3]}),
    fight("transform", [3, 3], {"made stagger": 1}, ash=tracks(feral=4, transformed=1, thick_hide=1), gm=STAGGERS, turns=2),
    Case("transform", [], {"track feral": 4, "conditions": 1, "track transformed": 1}, ash=tracks(feral=4, transformed=1) | {"moves": ["feral"]}, story=["reins_herself_in"]),
    Case("transform", [], {"track feral": 3, "conditions": 2, "track transformed": 0}, ash=tracks(feral=4, transformed=1) | hurt(TWO, moves=["feral"]), story=["reins_herself_in"]),
    fight("big_dyke_energy", [10, 7], {"strings Ash Countess": 2, "amounts gain_string": [1, 1, 1], "picked impress_someone": 1}, picks={"fight": ["gain_string"]}, turns=2),
    fight("ferocious", [4], {"conditions": 1, "conditions Countess": 1, "xp": 1}),
    fight("ferocious", [7], {"conditions": 1, "conditions Countess": 1, "picked inflict_condition": 1, "picked seize": 2}, picks={"ferocious": ["use"]}),
    fight("ferocious", [4], {"conditions": 5, "standing": True, "conditions Countess": 0}, ash=hurt([*FOUR, "frightened"])),
    Case("shameless", [], {"strings Countess Ash": 1, "asked": 1}),
    Case("tenacious_purpose", [], {"amounts forward": [1]}, turns=2),
    Case("tenacious_purpose", [], {"track feral": 0, "conditions": 1}, picks={"tenacious_purpose": ["hold_back"]}),
    Case("tracker", [6], {"totals": [8], "asked": 2, "asked Countess": 0, "strings Countess Ash": 1}, FIGURE_OUT, stats(heart=2)),
    Case("tracker", [10], {"asked": 2, "strings Countess Ash": 0}, FIGURE_OUT),
]  # fmt: skip
CHOSEN = [
    Case("destiny", [0], {"amounts forward": [1], "xp": 0, "track heroic_aspects": 1}),
    Case("destiny", [], {"amounts forward": [1], "xp": 1, "track heroic_aspects": 0, "track tragic_aspects": 0}, ash=tracks(heroic_aspects=2, tragic_aspects=1), picks={"destiny": ["heroic_aspect"]}),
    Case("the_fated_day_approaches", [1], {"conditions Bree": 2}, bree={}, picks={"stagger": ["grin_and_bear"]}),
    fight("entourage", [6], {"totals": [7]}),
    Case("entourage", [6, 6], {"totals": [7, 7]}, "entice", {"chosen_moves": {"entourage": "entice"}}, turns=2),
    fight("entourage", [3, 3], {"totals": [4, 3], "track attendants": 0, "made stagger": 1}, ash=hurt(FOUR) | tracks(attendants=1), gm=STAGGERS, turns=2),
    rolled("gossip", [9], {"strings Ash Countess": 1, "asked": 1}, ash=stats(wit=1)),
    rolled("gossip", [7], {"strings Ash Countess": 0, "amounts ask": [1, 1]}, story=["dangerous_informant"]),
    Case("guidance_from_above", [], {"xp": 1}, picks={"guidance_from_above": ["obey_for_xp"]}, turns=2),
    Case("guidance_from_above", [1], {"conditions": 0}, ash=hurt(ONE)),
    Case("guidance_from_above", [], {"amounts gain_string": [1], "strings Countess Ash": 0}, picks={"guidance_from_above": ["disobey"]}),
    Case("help_me", [7, 7], {"xp Bree": 1, "xp": 0}, bree={"actions": [DEFY]}, story=["shielded_by_a_friend"], turns=4),
    Case("help_me", [], {"xp": 1, "strings Ash Countess": 2}, story=["taken_captive"], turns=2),
    rolled("know_your_place", [9, 0, 5, 2], {"totals": [10, 7], "picked yield": 1, "picked attack": 1}, ash=stats(wit=1), turns=2),
]  # fmt: skip
DEVOTED = [
    Case("devotion", [], {"conditions": 1}),
    fight("last_stand", [5], {"totals": [9]}, ash=hurt([*FOUR, "frightened"], moves=["fanatical_self_sacrifice"])),
    fight("last_stand", [5], {"totals": [7]}, ash=hurt(ONE) | stats(daring=2)),
    Case("last_stand", [5], {"totals": [7]}, DEFY, hurt(TWO), story=["stands_for_another"]),
    Case("last_stand", [5], {"totals": [5]}, DEFY, hurt(TWO)),
    Case("whats_best_for_them", [], {"xp": 1}, ash={"smitten_with": "Countess"}, turns=2),
    Case("whats_best_for_them", [], {"xp": 0}),
    Case("fanatical_self_sacrifice", [7, 7], {"conditions Bree": 3, "locked": set(TWO), "xp": 1}, bree=hurt(FOUR[:3], actions=["fight"]), gm=HITS_BACK, turns=4),
    fight("fanatical_self_sacrifice", [8], {"totals": [7]}, ash=hurt(["frightened"])),
    fight("for_the_cause", [7], {"conditions": 1, "conditions Countess": 2}),
    fight("for_the_cause", [4], {"conditions": 1, "conditions Countess": 1}),
    Case("gallant_rescue", [3, 7], {"strings Ash Bree": 1, "asked": 1}, DEFY, bree={}, turns=3),
    Case("power_of_conviction", [5], {"totals": [7], "amounts gain_string": [1], "strings Countess Ash": 0}, "entice", stats(spirit=2)),
    Case("lay_on_hands", [3, 0], {"xp Bree": 1}, SUPPORT, bree={}),
    Case("lay_on_hands", [3, 1], {"strings Ash Bree": 1}, SUPPORT, bree={}),
    fight("loyal_steed", [5], {"totals": [7]}, ash=stats(spirit=2)),
    Case("toxic_devotion", [], {"amounts forward": [1], "conditions": 1, "strings Bree Ash": 1}, bree={}, story=["fails_to_defend_it"], turns=3),
    Case("toxic_devotion", [], {"xp": 1}, picks={"toxic_devotion": ["mark_xp"]}),
]  # fmt: skip
INFAMOUS = [
    Case("what_cannot_be_undone", [], {"made stagger": 1}),
    fight("wicked_past", [6, 6], {"totals": [7, 6], "strings Countess Ash": 1, "asked": 1}, turns=2),
    Case("make_it_right", [0], {"strings Countess Ash": 1}),
    Case("make_it_right", [1], {"made stagger": 1}),
    Case("make_it_right", [2], {"xp Bree": 1}, bree={}, ash={"actions": [{"move": "make_it_right", "target": "Bree"}]}, picks={"make_it_right": {"gain_string": 1, "strike_back": 1, "set_a_task": 1}}),
    fight("make_it_right", [3, 6], {"totals": [7]}),
    Case("make_it_right", [4], {"conditions": 1, "made make_it_right": 1}, ash=hurt(TWO), turns=2),
    Case("always_suspect", [], {"strings Ash Countess": 1}),
    fight("talons_of_the_past", [7, 7], {"xp": 1}, gm={"fight": ["gain_string"]}, turns=2),
    fight("talons_of_the_past", [7], {"xp": 1}, picks={"fight": ["gain_string"]}),
    Case("used_to_disappointment", [], {"strings Bree Ash": 1}, bree={}, story=["they_do_better"]),
    Case("used_to_disappointment", [], {"strings Bree Ash": 1}, bree={"strings_on": {"Ash": 2}}, story=["or_else_as_she_expected"], picks={"used_to_disappointment": ["remove_string"]}),
    Case("used_to_disappointment", [], {"conditions Bree": 1, "conditions": 0}, bree={}),
    fight("what_makes_a_home", [8], {"totals": [7]}, ash=hurt(["frightened"]), bree={"strings_on": {"Ash": 1}}),
    fight("what_makes_a_home", [8], {"totals": [6]}, ash=hurt(["frightened"]), bree={}),
    rolled("whos_the_monster", [8, 5], {"totals": [10, 7], "conditions Countess": 2, "strings Ash Countess": 1}, ash=hurt(["frightened"]) | stats(daring=2), turns=2),
    rolled("whos_the_monster", [7, 2], {"conditions Countess": 1}, picks={"whos_the_monster": ["demand_change"]}),
]  # fmt: skip
NATURE_WITCH = [
    Case("curiosity", [], {"conditions": 0, "xp": 1, "track trials_done": 20}, ash=hurt(ONE) | tracks(trials_done=18), turns=3),
    Case("familiar", [5], {"totals": [6]}, SUPPORT, bree={}),
    fight("familiar", [5], {"totals": [6]}),
    Case("familiar", [5], {"totals": [5]}, DEFY),
    rolled("i_ship_it", [9], {"strings Bree Countess": 1, "strings Bree Ash": 0}, ash=stats(heart=1), bree={}),
    rolled("i_ship_it", [7], {"strings Countess Bree": 1, "strings Countess Ash": 1}, bree={}, picks={"i_ship_it": ["string_for_the_praised", "pass_a_string_on"]}),
    rolled("i_ship_it", [7], {"strings Bree Ash": 1, "xp Bree": 1}, bree={"actions": ["smitten"]}, turns=2),
    fight("the_magic_of_love", [5], {"totals": [7], "strings Ash Bree": 0}, ash=stats(spirit=2) | {"smitten_with": "Bree", "strings_on": {"Bree": 1}}, bree={"moves": ["wild_friends", "lay_on_hands", "witchfire"]}),
    Case("the_magic_of_love", [5], {"totals": [6], "strings Bree Ash": 0}, ash={"smitten_with": "Bree", "moves": ["familiar"]}, bree={"strings_on": {"Ash": 1}, "actions": ["fight"]}, story=["familiar"], turns=2),
    rolled("natures_touch", [6], {"conditions Bree": 1, "strings Ash Bree": 1}, ash=stats(spirit=1), bree=hurt(TWO)),
    rolled("natures_touch", [10], {"conditions Bree": 1, "strings Ash Bree": 0}, bree={}, picks={"natures_touch": ["draw_out_a_truth", "speak_with_wildlife", "mark_condition"]}),
]  # fmt: skip
AT_BREE = {"actions": [{"move": "heat_of_the_moment", "target": "Bree"}]}
SCOUNDREL = [
    rolled("heat_of_the_moment", [6], {"tiers": ["10+"], "smitten Ash Countess": True, "strings Countess Ash": 1}, ash=stats(daring=1)),
    rolled("heat_of_the_moment", [6], {"tiers": ["6-"], "smitten Ash Countess": False}),
    rolled("heat_of_the_moment", [9, 1], {"tiers": ["7-9"], "strings Ash Countess": 1}, ash={"smitten_with": "Countess"}),
    Case("heat_of_the_moment", [10], {"xp Bree": 1}, ash=AT_BREE, bree={}),
    Case("heat_of_the_moment", [7], {"conditions Bree": 1}, ash=AT_BREE, bree={}, picks={"heat_of_the_moment": ["skip", "threaten_a_condition", "refuse_and_mark"]}),
    Case("lust_at_first_sight", [6], {"strings Countess Ash": 2, "smitten Ash Countess": True, "smitten Ash Bree": False, "totals": [7]}, ash={"smitten_with": "Bree", "actions": ["smitten", "fight"]}, bree={}, turns=3),
    Case("shiny_and_new", [3, 3], {"conditions": 0, "xp Bree": 2}, SUPPORT, hurt(ONE), {"actions": [SUPPORT]}, turns=2),
    Case("shiny_and_new", [3], {"xp": 1, "conditions Bree": 0}, bree=hurt(ONE, actions=[SUPPORT]), turns=2),
    rolled("better_to_seek_forgiveness", [9], {"strings Ash Bree": 1, "strings Bree Ash": 1, "conditions": 0, "conditions Bree": 0}, ash=hurt(ONE) | stats(daring=1), bree=hurt(ONE), story=["is_forgiven"]),
    rolled("better_to_seek_forgiveness", [7], {"strings Ash Bree": 0, "conditions Bree": 0}, bree=hurt(ONE), story=["meets_their_terms"]),
    Case("fools_rush_in", [7, 7], {"totals": [8, 8], "xp": 1, "strings Countess Ash": 2}, DEFY, turns=2),
    fight("fools_rush_in", [7], {"totals": [7]}),
    fight("impressive_swordplay", [6, 7, 10], {"strings Ash Countess": 2, "conditions Countess": 2}, turns=3),
    rolled("the_main_attraction", [9], {"strings Ash Countess": 1, "amounts forward": [1]}, ash=stats(grace=1)),
    rolled("the_main_attraction", [7], {"strings Ash Countess": 1, "amounts forward": []}),
    Case("one_in_every_port", [], {"xp": 1}, story=["it_ended_badly"]),
    fight("rrrip", [10], {"picked spark_a_crush": 1, "xp Bree": 1}, bree={"actions": [{"move": "smitten", "target": "Ash"}]}, turns=2),
]  # fmt: skip
SEEKERS = [
    Case(SEEKER, [], {"track tradition": 2}, story=["keeps_a_commandment"]),
    Case(SEEKER, [], {"conditions": 1}, ash=tracks(tradition=4), story=["breaks_a_commandment"]),
    Case(SEEKER, [], {"conditions": 0}, ash=tracks(tradition=3), story=["breaks_a_commandment"]),
    Case(SEEKER, [], {"xp": 1, "track convictions": 1}, story=["renounces_a_commandment"]),
    Case(SEEKER, [], {"track tradition": 0, "conditions": 1}, ash=tracks(convictions=1), story=["stands_by_a_conviction"]),
    Case(SEEKER, [], {"strings Ash Countess": 1}, ash=tracks(convictions=1), story=["stands_by_a_conviction", "witness_approves"]),
    fight(SEEKER, [6, 6], {"totals": [7, 6], "track tradition": 0}, story=["roll_follows_a_commandment"], turns=2),
    Case(SEEKER, [6], {"totals": [7], "track tradition": 0}, "call_on_a_toxic_power"),
    rolled("people_are_people", [9, 5], {"totals": [10, 7], "conditions": 0, "amounts forward": [1]}, ash=hurt(TWO) | stats(heart=1), turns=2),
    rolled("it_wasnt_all_bad", [9, 5], {"totals": [10, 7], "strings Ash Countess": 2, "amounts forward": [1]}, ash=stats(spirit=1), turns=2),
    Case("listen_and_learn", [], {"amounts forward": [1], "conditions": 0, "xp": 1}, ash=hurt(ONE), story=["advice_goes_badly"]),
    Case("proper_courtship", [6, 6], {"totals": [7, 7]}, DEFY, {"smitten_with": "Bree"}, {"actions": [DEFY]}, story=["answers_properly"], turns=2),
    Case("proper_courtship", [], {"amounts gain_string": [1], "amounts forward": []}, ash={"smitten_with": "Bree"}, bree={}),
    fight("stiff_upper_lip", [7, 7], {"totals": [7, 7], "track tradition": 0, "conditions": 2}, ash=hurt(["frightened"]), turns=2),
    fight("stiff_upper_lip", [7, 7], {"totals": [7, 5], "conditions": 2}, ash=hurt(["frightened"], moves=[SEEKER]), story=["breaks_a_commandment"], turns=2),
]  # fmt: skip
SPOOKY_WITCH = [
    rolled("commune_with_the_unseen", [9], {"amounts gain_string": [1], "asked": 1, "picked story_favour": 1, "conditions": 0}, ash=stats(spirit=1), picks={"commune_with_the_unseen": ["mark_condition"]}),
    rolled("commune_with_the_unseen", [7], {"asked": 1, "conditions": 1}, picks={"commune_with_the_unseen": ["mark_condition"]}),
    rolled("commune_with_the_unseen", [3], {"amounts gain_string": [1], "asked": 0}),
    rolled("divination", [9, 6], {"strings Ash Bree": 1, "conditions Bree": 1}, ash=stats(spirit=1), bree=hurt(TWO), picks={"divination": ["lie"]}, turns=3),
    Case("dreamwalk", [5], {"totals": [7]}, FIGURE_OUT, stats(spirit=2)),
    Case("dreamwalk", [5], {"totals": [5]}, "entice", stats(spirit=2) | hurt(["insecure"])),
    Case("eerie_companion", [5], {"totals": [6]}, DEFY),
    fight("eerie_companion", [5], {"totals": [5]}, ash={"chosen_moves": {"eerie_companion": ["entice", DEFY]}}),
    Case("friends_in_weird_places", [], {"amounts gain_string": [1], "track favours_owed": 1}),
    Case("friends_in_weird_places", [], {"conditions": 1}, ash=tracks(favours_owed=1), story=["time_skip"], picks={"friends_in_weird_places": ["refuse"]}, turns=0),
    Case("friends_in_weird_places", [], {"track favours_owed": 0}, ash=tracks(favours_owed=1), story=["time_skip"], turns=0),
    Case("talk_nerdy_to_me", [5], {"totals": [7]}, "entice", stats(wit=2)),
    fight("witchfire", [5], {"totals": [7]}, ash=stats(spirit=2, grace=1)),
]  # fmt: skip
SUPPORTIVE = {"actions": [SUPPORT]}
TRICKSTER = [
    fight("too_many_feelings", [7], {"track feelings": 3}, picks={"fight": ["gain_string"]}, gm=HITS_BACK),
    fight("too_many_feelings", [7], {"track feelings": 2}, gm={"fight": ["gain_string"]}),
    fight("too_many_feelings", [7], {"track feelings": 0, "conditions": 0, "strings Ash Countess": 1, "strings Countess Ash": 1}, ash=tracks(feelings=3), gm=HITS_BACK),
    Case("too_many_feelings", [], {"track feelings": 2}, story=["swoons"]),
    Case("too_many_feelings", [], {"track feelings": 0}, story=["does_a_secret_kindness"]),
    Case("too_many_feelings", [7], {"track feelings": 1}, ash=tracks(feelings=3), bree=SUPPORTIVE, story=["values_their_opinion"], turns=2),
    Case("ew_feelings", [7], {"track feelings": 2, "conditions": 1, "conditions Bree": 1}, ash=hurt(TWO), bree=hurt(ONE) | SUPPORTIVE, picks={"open_up": ["refuse"]}, turns=2),
    Case("ew_feelings", [10], {"conditions": 1, "conditions Bree": 0}, ash=hurt(TWO), bree=hurt(ONE) | SUPPORTIVE, picks={"open_up": ["refuse"]}, turns=2),
    Case("the_mask", [7, 7], {"track feelings": 2}, bree={"actions": [{"move": FIGURE_OUT, "target": "Ash"}]}, story=["lies_to_a_friend"], turns=4),
    fight("center_of_the_web", [6, 6], {"totals": [7, 7]}, turns=2),
    Case("center_of_the_web", [], {"strings Countess Ash": 1}, foe={"strings_on": {"Ash": 2}}, picks={"center_of_the_web": ["remove_string"]}),
    Case("knives_behind_the_mask", [], {"conditions Countess": 1}),
    Case("knives_behind_the_mask", [], {"strings Ash Countess": 1}, picks={"knives_behind_the_mask": ["keep_it_in_reserve"]}),
    Case("knives_behind_the_mask", [], {"standing Countess": False, "totals": []}, DEFY, foe={"threshold": 1}),
    rolled("play_the_part", [9, 6], {"tiers": ["10+", "7-9"], "strings Countess Ash": 1}, ash=stats(daring=1), turns=2),
]  # fmt: skip
QUESTIONS = [
    Case("truths_of_heart_and_blade", [3, 10], {"asked": 4}, FIGURE_OUT, turns=2),
    Case("they_can_change_too", [], {"asked": 1}),
    rolled("hear_me", [9, 6], {"amounts ask": [2, 1]}, ash=stats(daring=1), turns=2),
    Case("silly_tourist", [3], {"asked": 1}, DEFY),
    Case("i_like_snails", [3], {"asked": 1, "asked Countess": 1}, FIGURE_OUT, {"smitten_with": "Countess"}),
]
HOMEBREW = [
    fight("high_ground", [12], {"chance_of 12": 16 / 216}),
    rolled("storm_step", [7, 5], {"totals": [10, 7], "conditions Countess": 2, "conditions": 1, "track charge": 1}, turns=2),
    rolled("coup_de_theatre", [12], {"conditions Countess": 2}, turns=2),
    rolled("coup_de_theatre", [11], {"conditions Countess": 1}),
    rolled("coup_de_theatre", [6], {"marked": {"insecure"}, "xp": 1}),
    fight("spite", [7, 5, 5], {"tiers": ["7-9", "7-9", "6-"]}, gm=HITS_BACK, turns=3),
    Case("second_wind", [7, 6, 6], {"totals": [7, 7, 6]}, ash={"actions": ["second_wind", "fight"]}, turns=3),
    fight("know_your_enemy", [5], {"totals": [7]}, ash={"strings_on": {"Countess": 3}}),
    fight("lucky_ribbon", [8, 3, 9, 4], {"totals": [8, 9, 4]}, turns=3),
    fight("one_more_twist", [2, 5], {"amounts reroll": [1], "strings Countess Ash": 1, "amounts dice": [2, 2]}),
    Case("shared_ache", [10], {"marked": {"guilty"}, "conditions Bree": 0}, ash=hurt(TWO), bree=hurt(ONE) | SUPPORTIVE, picks={SUPPORT: ["insight"]}, turns=2),
    Case("bold_front", [7, 7], {"totals": [10, 5]}, ash={"actions": [{"move": "fight", "if": "them.conditions == 0"}, DEFY]}, turns=2),
    Case("borrowed_courage", [5], {"totals": [8]}, ash=stats(daring=3), bree={"moves": ["borrowed_courage"], "actions": ["fight"]}, turns=2),
    rolled("toss_a_coin", [4, 3], {"totals": [4, 3], "conditions": 0, "strings Countess Ash": 1}, ash=hurt(ONE) | stats(daring=2), turns=2),
    fight("no_reply", [10, 7], {"conditions": 1, "picked create_opportunity": 2, "picked seize": 0}, gm=HITS_BACK, turns=2),
    rolled("cut_the_fuse", [2, 2, 2, 2, 7], {"shared fuse": 2}, turns=5),
    rolled("cut_the_fuse", [2] * 8, {"shared fuse": 0, "made stagger": 1}, turns=8),
]  # fmt: skip
CASES = [*BEAST, *CHOSEN, *DEVOTED, *INFAMOUS, *NATURE_WITCH, *SCOUNDREL, *SEEKERS, *SPOOKY_WITCH, *TRICKSTER]
CASES += QUESTIONS + HOMEBREW


def scenario_of(case):
    """The keys of a file in which the case can happen."""
    homebrew = {key: SAMPLER[key] for key in ("moves", "tracks", "each_turn") if case.move not in OFFICIAL}
    move = (OFFICIAL | INVENTED)[case.move]
    true = [*case.story, *([case.move] if move.chance or move.scene_chance else [])]
    ash = {"name": "Ash", "actions": [case.does] if case.does else []} | case.ash
    ash["moves"] = [case.move, *ash.get("moves", [])]
    return homebrew | {
        "party": [ash] + ([] if case.bree is None else [{"name": "Bree", "actions": []} | case.bree]),
        "foes": [{"name": "Countess", "threshold": 5} | case.foe],
        "players": {"choices": case.picks},
        "gm": {"choices": case.gm},
        "fiction": NOTHING_COMES_UP | dict.fromkeys(true, 1),
    }


def played(case):
    scene = play(*case.draws, turns=case.turns, **scenario_of(case))
    announce(scene.table, SESSION_ENDS)
    return scene


def observed(scene, question):
    """The answer to "conditions Bree", "track feral" and the like. With no name given, it is about Ash."""
    kind, *words = question.split()
    who = words[0] if words else "Ash"
    answers = {
        "totals": lambda: scene.amounts("total"),
        "tiers": lambda: scene.details("tier"),
        "xp": lambda: sum(scene.amounts("xp", who)),
        "asked": lambda: sum(scene.amounts("ask", who)),
        "track": lambda: scene.track("Ash", *words),
        "shared": lambda: scene.track(None, *words),
        "picked": lambda: scene.details("pick").count(*words),
        "made": lambda: scene.made().count(*words),
        "chance_of": lambda: scene.script.asked[0][int(*words)] / sum(scene.script.asked[0].values()),
    }
    return answers[kind]() if kind in answers else getattr(scene, kind)(*words or ["Ash"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.move)
def test_a_move_does_what_the_rules_say(case):
    scene = played(case)
    assert {question: observed(scene, question) for question in case.expected} == case.expected


def test_every_move_with_an_effect_has_a_case():
    with_effects = {name for name, move in OFFICIAL.items() if not move.narrative or any(effects_in(move))}
    assert with_effects | INVENTED.keys() == {case.move for case in CASES}
