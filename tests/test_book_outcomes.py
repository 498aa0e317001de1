"""All that can come of each official move, and nothing else, against the book.

Each row gives the dice, and everything that then happens. Every option of the move is made as likely as any other,
and every offer is taken. "Ash on Bree" is a String gained, "Ash +1" a forward that is still to be used, and an
option's id a pick that is only story.
"""

# ruff: noqa: E501 (the rows read best one to a line)

from collections import Counter
from itertools import combinations

import pytest

from tests.every_way import every_way
from tests.scripted import quiet_scene
from tsl_sim.language import state
from tsl_sim.scenario import rulebook

MOVES = rulebook.basic_moves() | rulebook.playbook_moves()
NOTHING_COMES_UP = {fact: 0 for move in MOVES.values() for fact in move.fiction}
SUPPORT, DEFY, FIGURE_OUT, TOXIC = "emotional_support", "defy_disaster", "figure_out_a_person", "call_on_a_toxic_power"
PENALISED = {"angry": FIGURE_OUT, "guilty": SUPPORT, "hopeless": DEFY, "insecure": "entice"}
FOUR = list(PENALISED)
TOLD = {
    "mark": "{who} marks",
    "clear": "{who} clears",
    "defeated": "{who} falls",
    "helpless": "{who} leaves",
    "gain_string": "{who} on {other}",
    "spend_string": "{who} spends on {other}",
    "lose_string": "{who} loses one on {other}",
    "smitten": "{who} loves {other}",
    "end_smitten": "{who} gets over {other}",
    "xp": "{who} XP",
    "ask": "{who} asks",
    "borrow": "{who} borrows {detail}",
}


def all_of(*parts):
    """The chance of each set of happenings when all these parts happen. A part is words, or such chances."""
    chances = {(): 1.0}
    for part in parts:
        ways = {tuple(filter(None, part.split(", "))): 1.0} if isinstance(part, str) else part
        so_far, chances = chances, Counter()
        for before, chance in so_far.items():
            for more, share in ways.items():
                chances[tuple(sorted(before + more))] += chance * share
    return chances


def pick(count, *options):
    sets, chances = list(combinations(options, count)), Counter()
    for picked in sets:
        chances.update({happenings: chance / len(sets) for happenings, chance in all_of(*picked).items()})
    return chances


def one_of(*options):
    return pick(1, *options)


def happenings(scene, move):
    found, tracks, dice = [], {}, {}
    for event, amount in scene.script.events:
        who, other = event.who or "someone", event.other or "someone"
        if event.kind in TOLD:
            found += [TOLD[event.kind].format(who=who, other=other, detail=event.detail)] * amount
        elif event.kind == "move" and event.move == "stagger":
            found.append(f"{who} Staggers")
        elif event.kind == "pick" and event.move == move and not MOVES[move].options[event.detail].do:
            found.append(event.detail)
        elif event.kind == "dice":
            dice[who] = amount
        elif event.kind == "total" and amount != dice[who]:
            found.append(f"{who} rolls {amount - dice[who]:+}")
        elif event.kind == "track" and scene.table.cast.scenario.tracks[event.detail].max > 1:
            tracks[event.detail if who == "Ash" else f"{who}'s {event.detail}"] = amount
    for slot, size in scene.bonuses().items():
        scope = [" ongoing"] * (slot.field is state.ONGOING) + [f" for {name}" for name in slot.detail]
        found.append(f"{slot.who} {size:+}{''.join(scope)}" + (f" against {slot.other}" if slot.other else ""))
    return tuple(sorted(found + [f"{track} {value}" for track, value in tracks.items()]))


def row(move, dice, *expected, does=None, story=(), bree=None, foes=None, choices=None, gm=None, turns=1, **ash):
    """Ash holds the move, and its trigger is met. She and Bree have two Conditions, which cost these rolls nothing."""
    actions = [move] if does is None and MOVES[move].is_action and not MOVES[move].free else does or []
    hurt = [name for name, penalised in PENALISED.items() if penalised not in str([actions, bree])][:2]
    ash = {"name": "Ash", "actions": actions, "conditions": hurt} | ash
    ash["moves"] = [move] * (move not in rulebook.basic_moves()) + ash.get("moves", [])
    evenly = {move: dict.fromkeys(MOVES[move].options, 1)} if MOVES[move].options else {}
    taken = {move: evenly.get(move, {}) | {"use": 1}} if move not in rulebook.basic_moves() else evenly
    true = [*story, *[move] * bool(MOVES[move].chance or MOVES[move].scene_chance)]
    written = quiet_scene(
        party=[ash, {"name": "Bree", "actions": [], "conditions": hurt} | (bree or {})],
        foes=foes,
        players={"choices": taken | (choices or {})},
        gm={"choices": evenly | (gm or {})},
        fiction=NOTHING_COMES_UP | dict.fromkeys(true, 1),
    )
    return pytest.param(move, written, dice, turns, all_of(*expected), id=move)


def at_bree(move):
    return [{"move": move, "target": "Bree"}]


def at_ash(move):
    return {"actions": [{"move": move, "target": "Ash"}]}


def holding(strings):
    return [{"name": "Countess", "threshold": 5, "strings_on": {"Ash": strings}}]


MISS, HIT = "Ash XP", "Countess marks"  # with the quiet habits, of any roll and of Fight
FIGHT = ("Ash on Countess", "Countess marks", "create_opportunity", "seize")
FIGHT_BACK = one_of("Countess on Ash", "Ash marks", "create_opportunity", "seize")
COMFORTS = ("Bree clears", "Bree XP", "Bree +1", "insight")
KISS = "Ash +1 ongoing for defy_disaster, Bree +1 ongoing for defy_disaster"
SUPPORTS = {"actions": [SUPPORT]}
INSIGHT = {SUPPORT: ["insight"]}
STAGGERS = {"down_beat": ["stagger"]}
GUARDED = [{"name": "Countess", "threshold": 5}, {"name": "Guard"}]

BASIC = [
    row("fight", [10], pick(3, *FIGHT), FIGHT_BACK),
    row("fight", [9], pick(2, *FIGHT), FIGHT_BACK),
    row(DEFY, [10], one_of("with_style", "new_opening", "Ash on Countess")),
    row(DEFY, [9], one_of("hard_choice", "Countess on Ash", "Ash marks")),
    row(DEFY, [7], one_of("hard_choice", "someone on Ash", "Ash marks"), foes=[]),
    row("stagger", [], "Ash Staggers", one_of("Ash spends on Bree", "hesitate", "Ash marks, Ash marks"), conditions=FOUR[:3], strings_on={"Bree": 2}),
    row("stagger", [], "Ash Staggers", one_of("Ash leaves", "humiliated", pick(2, "Ash spends on Bree", "hesitate", "Ash marks, Ash falls")), conditions=FOUR, strings_on={"Bree": 2}, foes=[]),
    row("entice", [10], "Ash on Countess", one_of("flustered", "promise", "give_in")),
    row("entice", [9], one_of("flustered", "promise", "give_in", "Ash on Countess")),
    row(FIGURE_OUT, [10], "Ash asks, Ash asks"),
    row(FIGURE_OUT, [9], "Ash asks, Ash asks, Countess asks"),
    row("influence_with_a_string", [], "Ash spends on Countess, Ash asks", strings_on={"Countess": 2}),
    row("influence_with_a_string", [], one_of("Bree XP, Ash spends on Bree", "refuse"), does=at_bree("influence_with_a_string"), strings_on={"Bree": 2}),
    row("smitten", [], "Ash loves Countess, Countess on Ash", turns=3),
    row("finally_kiss", [], KISS, bree={"actions": ["finally_kiss"]}, turns=3),
    row(SUPPORT, [10], one_of(*COMFORTS), one_of("Ash clears", "Ash XP", "Ash +1", "insight", "Ash on Bree")),
    row(SUPPORT, [9], one_of(*COMFORTS)),
    row(SUPPORT, [7], pick(2, *COMFORTS), bree={"smitten_with": "Ash"}),
    row("open_up", [7], one_of("open_up", "Ash marks"), does=[SUPPORT], smitten_with="Bree", choices=INSIGHT),
    row("open_up", [10], one_of("open_up", "Ash marks"), does=[SUPPORT], smitten_with="Bree", choices=INSIGHT),
    row(TOXIC, [10], "Ash asks, Ash +1"),
    row(TOXIC, [9], "Ash asks", one_of("take_something", "Ash marks", "Countess on Ash")),
    row("down_beat", [6], MISS, one_of("Ash marks", "Countess on Ash", "Ash Staggers", "narrative"), does=["fight"]),
    row("truths_of_heart_and_blade", [6], MISS, "Ash asks", does=[FIGURE_OUT]),
    row("truths_of_heart_and_blade", [7], HIT, does=["fight"]),
]  # fmt: skip
SHAPES = ("Ash clears", "monstrous_opening", "", "inhuman_movement")
BEAST = [
    row("feral", [], "feral 2", story=["shows_her_wildness"]),
    row("feral", [], "feral 2", story=["reins_herself_in"], tracks={"feral": 3}),
    row("feral", [6], MISS, "feral 4", story=["shows_her_wildness"], tracks={"feral": 3}),
    row("transform", [10], "feral 4", pick(2, *SHAPES), turns=3),
    row("transform", [9], "feral 4", one_of(*SHAPES)),
    row("transform", [6], MISS, "Ash Staggers", does=["fight"], gm=STAGGERS, tracks={"transformed": 1}),
    row("transform", [], "Ash marks", does=[], moves=["feral"], story=["reins_herself_in"], tracks={"feral": 4, "transformed": 1}),
    row("transform", [], "feral 2", does=[], moves=["feral"], story=["reins_herself_in"], tracks={"feral": 3}),
    row("transform", [6], MISS, "feral 3, Ash Staggers", does=["fight"], moves=["feral"], story=["reins_herself_in"], gm=STAGGERS, tracks={"feral": 4, "transformed": 1, "thick_hide": 1}, choices={"transform": ["skip"]}),
    row("big_dyke_energy", [10, 10], "Ash on Countess, Ash on Countess, Ash on Guard, impress_someone, impress_someone", does=["entice"], foes=GUARDED, turns=3),
    row("big_dyke_energy", [9], does=["entice"]),
    row("big_dyke_energy", [10], "Ash on Countess", does=["entice"], choices={"big_dyke_energy": ["skip"]}),
    row("ferocious", [6], MISS, HIT, "Ash marks", does=["fight"]),
    row("ferocious", [6], MISS, does=["entice"]),
    row("shameless", [], "Countess on Ash, Ash asks"),
    row("shameless", [], does=at_bree("shameless")),
    row("tenacious_purpose", [], one_of("Ash +1", "feral 2, Ash marks"), tracks={"feral": 3}, turns=3),
    row("tracker", [9], "Ash asks, Ash asks, Countess on Ash", does=[FIGURE_OUT]),
    row("tracker", [7], HIT, does=["fight"]),
]  # fmt: skip
HEROIC, TRAGIC = "Ash +1, aspects_this_scene 1", "Ash +1, Ash XP, aspects_this_scene 1"
RETORTS = one_of("yield", "look_a_fool", "attack")
CHOSEN = [
    row("destiny", [], one_of(f"{HEROIC}, heroic_aspects 1", f"{TRAGIC}, tragic_aspects 1")),
    row("destiny", [], "Ash +2, Ash XP, tragic_aspects 2, aspects_this_scene 2", choices={"destiny": ["tragic_aspect"]}, turns=5),
    row("destiny", [], one_of(f"{HEROIC}, heroic_aspects 2", f"{TRAGIC}, tragic_aspects 2"), tracks={"heroic_aspects": 1, "tragic_aspects": 1}),
    row("destiny", [], HEROIC, "heroic_aspects 0, tragic_aspects 0", tracks={"heroic_aspects": 1, "tragic_aspects": 2}),
    row("destiny", [], TRAGIC, "heroic_aspects 0, tragic_aspects 0", tracks={"heroic_aspects": 2, "tragic_aspects": 1}),
    row("the_fated_day_approaches", [], one_of("menacing_demand", "Bree Staggers")),
    row("entourage", [5], MISS, "Ash rolls +1, attendants 2, someone on Ash", does=["fight"], gm=STAGGERS),
    row("entourage", [5], MISS, "Ash Staggers", does=["fight"], gm=STAGGERS, tracks={"attendants": 0}),
    row("entourage", [7], does=["entice"]),
    row("gossip", [10], "Ash on Countess, Ash asks"),
    row("gossip", [9], "Ash asks, someone asks", story=["dangerous_informant"]),
    row("guidance_from_above", [], one_of("Ash XP", "Ash clears", "someone on Ash")),
    row("help_me", [7, 7], "Bree XP", bree={"actions": [DEFY]}, story=["shielded_by_a_friend"], turns=4),
    row("help_me", [7], bree={"actions": [DEFY]}, turns=2),
    row("help_me", [7], bree={"actions": ["entice"]}, story=["shielded_by_a_friend"], turns=2),
    row("help_me", [], "Ash on Countess, Ash on Countess, Ash XP", story=["taken_captive"], turns=3),
    row("know_your_place", [10], RETORTS, "Ash +1"),
    row("know_your_place", [9], RETORTS),
]  # fmt: skip
DEVOTED = [
    row("devotion", [], "Ash marks"),
    row("last_stand", [7], HIT, "Ash rolls +2", does=["fight"]),
    row("last_stand", [7], does=["entice"], story=["stands_for_another"]),
    row("whats_best_for_them", [], "Ash XP", smitten_with="Bree", turns=3),
    row("fanatical_self_sacrifice", [7, 7], HIT, HIT, "Ash marks, Ash marks, Ash XP", bree={"actions": ["fight"]}, gm={"fight": ["inflict_condition"]}, turns=4),
    row("for_the_cause", [7], HIT, HIT, "Ash marks", does=["fight"]),
    row("for_the_cause", [7], does=["entice"]),
    row("gallant_rescue", [7, 7], one_of("Ash on Bree, Ash asks", all_of("Ash asks", one_of("Ash on Bree", "Ash asks"))), does=[DEFY], turns=3),
    row("gallant_rescue", [7], does=["entice"]),
    row("power_of_conviction", [7], "someone on Ash, Ash rolls +1", does=["entice"], stats={"spirit": 1}),
    row("power_of_conviction", [7], HIT, does=["fight"], stats={"spirit": 1}),
    row("lay_on_hands", [6, 6], MISS, MISS, one_of("Bree XP", "Bree XP, Ash on Bree", "Ash on Bree, Bree XP", "Ash on Bree, Ash on Bree"), does=[SUPPORT], turns=3),
    row("lay_on_hands", [7], does=["entice"]),
    row("loyal_steed", [7], does=["entice"], stats={"spirit": 1}),
    row("toxic_devotion", [], one_of("Ash +1", "Ash XP"), turns=3),
    row("toxic_devotion", [], one_of("Ash +1", "Ash XP"), "Ash marks, Bree on Ash", story=["fails_to_defend_it"], turns=3),
]  # fmt: skip
EXPOSED = one_of(one_of("Bree XP", "attack", "Bree marks"), "Bree marks", "Ash on someone")
INFAMOUS = [
    row("what_cannot_be_undone", [], "Ash Staggers"),
    row("wicked_past", [], "Countess on Ash, Ash asks, Ash +1 against Countess", turns=3),
    row("make_it_right", [], one_of("Bree on Ash", "Ash Staggers", "Bree XP", "Ash +1 against Bree", "Ash clears, Bree clears"), does=at_bree("make_it_right")),
    row("make_it_right", [], "Ash clears, Bree clears", does=at_bree("make_it_right"), choices={"make_it_right": ["forgive"]}, turns=3),
    row("always_suspect", [], "Ash on Countess"),
    row("talons_of_the_past", [10, 10], "Ash on Countess, Ash on Countess, Ash XP", does=["entice"], turns=3),
    row("they_can_change_too", [], "Ash asks"),
    row("used_to_disappointment", [], "Bree on Ash", story=["they_do_better"]),
    row("used_to_disappointment", [], one_of("Ash on Bree", "Bree loses one on Ash"), story=["or_else_as_she_expected"], bree={"strings_on": {"Ash": 2}}),
    row("used_to_disappointment", [], one_of("Bree marks", "Ash marks")),
    row("what_makes_a_home", [9], HIT, "Ash rolls -1", does=["fight"], conditions=["frightened"], bree={"strings_on": {"Ash": 1}}),
    row("what_makes_a_home", [9], HIT, "Ash rolls -2", does=["fight"], conditions=["frightened"], strings_on={"Bree": 1}),
    row("whos_the_monster", [10], "Ash on Bree", EXPOSED, does=at_bree("whos_the_monster")),
    row("whos_the_monster", [9], EXPOSED, does=at_bree("whos_the_monster")),
]  # fmt: skip
MATCH = one_of("Bree on Countess", "Countess on Bree", "leave_it")
TOUCH = ("Bree clears, Ash on Bree", "speak_with_wildlife", one_of("Ash asks", "Bree marks"))
SHIPS, LEAVES_IT = [{"move": "i_ship_it", "if": "scene.turns == 1"}], {"i_ship_it": ["leave_it"]}
IN_LOVE = {
    "strings_on": {"Bree": 2},
    "bree": {"moves": ["witchfire", "dreamwalk"], "strings_on": {"Ash": 2}},
    "moves": ["familiar"],
}
NATURE_WITCH = [
    row("curiosity", [], "trials_done 1", one_of("Ash XP", "Ash clears", "Ash on Countess")),
    row("curiosity", [], tracks={"trials_done": 20}),
    row("i_ship_it", [10], MATCH),
    row("i_ship_it", [9], MATCH, one_of("Bree on Ash", "Countess on Ash", "leave_it")),
    row("i_ship_it", [10], "leave_it, Ash loves Countess, Countess on Ash, Ash XP", does=[*SHIPS, "smitten"], choices=LEAVES_IT, turns=3),
    row("i_ship_it", [10], "leave_it, Ash loves Bree, Bree on Ash, Ash XP, Ash loves Countess, Countess on Ash", does=[*SHIPS, *at_bree("smitten"), "smitten"], choices=LEAVES_IT, turns=5),
    row("i_ship_it", [10], "leave_it, Ash loves Guard, Guard on Ash", does=[*SHIPS, {"move": "smitten", "target": "Guard"}], foes=GUARDED, choices=LEAVES_IT, turns=3),
    row("i_ship_it", [10], "leave_it, Bree loves Ash, Ash on Bree, Bree XP, Bree loves Countess, Countess on Bree", does=SHIPS, bree={"actions": [*at_ash("smitten")["actions"], "smitten"]}, choices=LEAVES_IT, turns=4),
    row("i_ship_it", [10, 7], "leave_it", bree={"actions": ["entice"]}, choices=LEAVES_IT, turns=2),
    row("i_ship_it", [], "Bree loves Ash, Ash on Bree", does=[], bree=at_ash("smitten"), tracks={"shipped": 1}, turns=2),
    row("the_magic_of_love", [], "Ash spends on Bree, Ash borrows witchfire, Bree spends on Ash, Bree borrows familiar", smitten_with="Bree", **IN_LOVE),
    row("the_magic_of_love", [], **IN_LOVE),
    row("natures_touch", [10], pick(2, *TOUCH)),
    row("natures_touch", [9], one_of(*TOUCH)),
]  # fmt: skip
HEAT, NOT_FOR_LOVE = "heat_of_the_moment", {"smitten_with": ["Countess", "Bree"]}
NEW = all_of(one_of("Ash XP", "Ash clears"), one_of("Bree XP", "Bree clears"))
ENTRANCE = ("hold_the_room", "hold_one_gaze", "Ash on Countess", "Ash +1")
TRADE = "Ash on Bree, Bree on Ash"
SCOUNDREL = [
    row(HEAT, [10]),
    row(HEAT, [9], one_of("leave_an_opening", "Ash on Countess"), **NOT_FOR_LOVE),
    row(HEAT, [9], "Ash loves Countess, Countess on Ash, Ash rolls +1"),
    row(HEAT, [7], "Ash loves Countess, Countess on Ash, Ash rolls +3"),
    row(HEAT, [6], MISS),
    row(HEAT, [10], one_of("Bree XP", "Bree marks"), does=at_bree(HEAT)),
    row(HEAT, [7], one_of("Bree XP", "refuse", "do_it", "Bree marks"), does=at_bree(HEAT), **NOT_FOR_LOVE),
    row("lust_at_first_sight", [], "Ash loves Countess, Countess on Ash, Countess on Ash, Ash gets over Bree, Ash +1 against Countess", does=["smitten"], smitten_with="Bree"),
    row("shiny_and_new", [6, 6], MISS, MISS, NEW, does=[SUPPORT], turns=3),
    row("shiny_and_new", [6, 6], "Bree XP, Bree XP", NEW, bree=SUPPORTS, turns=4),
    row("shiny_and_new", [7, 7], does=["entice"], bree=at_ash("entice"), turns=2),
    row("better_to_seek_forgiveness", [10], TRADE),
    row("better_to_seek_forgiveness", [10], TRADE, "Ash clears, Bree clears", story=["is_forgiven"]),
    row("better_to_seek_forgiveness", [9]),
    row("better_to_seek_forgiveness", [9], one_of(TRADE, "Bree clears"), story=["meets_their_terms"]),
    row("fools_rush_in", [], "Countess on Ash, Countess on Ash, Ash XP, Ash +2 for defy_disaster", turns=3),
    row("impressive_swordplay", [7], HIT, "Ash on Countess", does=["fight"]),
    row("impressive_swordplay", [7], does=["entice"]),
    row("the_main_attraction", [10], pick(2, *ENTRANCE), turns=3),
    row("the_main_attraction", [9], one_of(*ENTRANCE)),
    row("one_in_every_port", []),
    row("one_in_every_port", [], "Ash XP", story=["it_ended_badly"], turns=3),
    row("rrrip", [10], HIT, "spark_a_crush", does=["fight"]),
    row("rrrip", [10], "Ash on Bree", does=at_bree("entice")),
    row("rrrip", [10], HIT, "Bree loves Ash, Ash on Bree", does=["fight"], bree=at_ash("smitten"), choices={"rrrip": ["skip"]}, turns=2),
    row("rrrip", [], "Bree loves Ash, Ash on Bree, Bree XP", bree=at_ash("smitten"), turns=2),
]  # fmt: skip
LAW = "commandments_tradition_convictions"
HOME = ("Ash +1", "Ash clears", "Ash on Countess")
SEEKER = [
    row(LAW, [], "tradition 2", story=["keeps_a_commandment"]),
    row(LAW, [], story=["keeps_a_commandment", "stands_by_a_conviction"], tracks={"tradition": 4}),
    row(LAW, [], "Ash marks", story=["breaks_a_commandment"], tracks={"tradition": 4}),
    row(LAW, [], tracks={"tradition": 4, "convictions": 1}),
    row(LAW, [], "tradition 2, Ash marks", story=["stands_by_a_conviction"], tracks={"tradition": 3, "convictions": 1}),
    row(LAW, [], "tradition 2, Ash on Countess", story=["stands_by_a_conviction", "witness_approves"], tracks={"tradition": 3, "convictions": 1}),
    row(LAW, [7], "tradition 2, Ash rolls +1", does=["entice"], story=["roll_follows_a_commandment"], tracks={"tradition": 3}),
    row(LAW, [7], does=["entice"]),
    row(LAW, [7], "tradition 2, Ash rolls +1, Ash asks", does=[TOXIC], tracks={"tradition": 3}),
    row("people_are_people", [10], pick(2, *HOME)),
    row("people_are_people", [9], one_of(*HOME)),
    row("hear_me", [10], "Ash asks, Ash asks"),
    row("hear_me", [9], "Ash asks"),
    row("it_wasnt_all_bad", [10], "Ash on Countess", one_of("Ash +1 against Countess", "Bree +1 against Countess")),
    row("it_wasnt_all_bad", [9], "Ash on Countess"),
    row("listen_and_learn", [], "Ash +2, Ash clears, Ash clears", turns=3),
    row("listen_and_learn", [], "Ash +1, Ash clears, Ash XP", story=["advice_goes_badly"]),
    row("proper_courtship", [], f"Ash +1 for {DEFY}, Bree +1 for {DEFY}, Bree +1 for {TOXIC}", smitten_with="Bree", story=["answers_properly"], turns=3),
    row("proper_courtship", [], "someone on Ash", smitten_with="Bree"),
    row("silly_tourist", [6], MISS, "Ash asks", does=[FIGURE_OUT]),
    row("silly_tourist", [7], does=["entice"]),
    row("stiff_upper_lip", [7, 7], HIT, HIT, "tradition 2, Ash marks", does=["fight"], conditions=["frightened"], tracks={"tradition": 3}, turns=3),
    row("stiff_upper_lip", [9], HIT, "Ash rolls -2", does=["fight"], conditions=["frightened"], tracks={"tradition": 0}),
]  # fmt: skip
FAVOURS = all_of("someone on Ash", pick(2, "Ash asks", "story_favour", "second_story_favour"))
FRIENDS = "friends_in_weird_places"
SPOOKY_WITCH = [
    row("commune_with_the_unseen", [10], FAVOURS),
    row("commune_with_the_unseen", [9], FAVOURS, one_of("story_mishap", "Ash marks")),
    row("i_like_snails", [6], MISS, "Ash asks, Countess asks", does=[FIGURE_OUT], smitten_with="Countess"),
    row("i_like_snails", [6], MISS, does=[FIGURE_OUT]),
    row("i_like_snails", [7], does=["entice"], smitten_with="Countess"),
    row("divination", [10], one_of("Bree clears", "Ash on Bree")),
    row("divination", [9], "Bree clears"),
    row("dreamwalk", [7], HIT, does=["fight"], stats={"spirit": 1}),
    row("eerie_companion", [7], HIT, "Ash rolls +1", does=["fight"]),
    row(FRIENDS, [], "someone on Ash, favours_owed 1", story=["time_skip"]),
    row(FRIENDS, [], one_of("favours_owed 1", "Ash marks"), story=["time_skip"], tracks={"favours_owed": 2}, turns=0),
    row(FRIENDS, [], tracks={"favours_owed": 2}, turns=0),
    row("talk_nerdy_to_me", [7], HIT, does=["fight"], stats={"wit": 1}),
    row("witchfire", [7], does=["entice"], stats={"spirit": 1}),
]  # fmt: skip
FEELINGS, REFUSES = "too_many_feelings", {"open_up": ["refuse"], SUPPORT: dict.fromkeys(MOVES[SUPPORT].options, 1)}
ALL_THE_SAME = all_of("feelings 2", one_of("Ash clears", "Ash XP", "Ash +1", ""))
TRICKSTER = [
    row(FEELINGS, [10], "Ash on Countess, feelings 2", does=["entice"]),
    row(FEELINGS, [10], "Ash on Countess, Ash on Countess, Countess on Ash, feelings 0, Ash clears", does=["entice"], tracks={"feelings": 3}),
    row(FEELINGS, [], "feelings 2", story=["does_a_secret_kindness"], tracks={"feelings": 3}),
    row(FEELINGS, [7], "feelings 1", bree=SUPPORTS, story=["values_their_opinion"], tracks={"feelings": 3}, choices=INSIGHT, turns=2),
    row(FEELINGS, [7], bree=SUPPORTS, choices=INSIGHT, turns=2),
    row(FEELINGS, [7], bree=SUPPORTS, story=["values_their_opinion"], choices=REFUSES, turns=2),
    row("ew_feelings", [9], ALL_THE_SAME, bree=SUPPORTS, choices=REFUSES, turns=2),
    row("ew_feelings", [10], ALL_THE_SAME, one_of("Bree clears", "Bree XP", "Bree +1", "", "Bree on Ash"), bree=SUPPORTS, choices=REFUSES, turns=2),
    row("ew_feelings", [7], bree=SUPPORTS, choices=INSIGHT | {"open_up": ["open_up"]}, turns=2),
    row("the_mask", [], does=at_bree("the_mask")),
    row("the_mask", [10], "Bree asks, Bree asks, feelings 2", does=[], bree=at_ash(FIGURE_OUT), story=["lies_to_a_friend"], turns=2),
    row("the_mask", [10], "Bree asks, Bree asks", does=[], bree=at_ash(FIGURE_OUT), turns=2),
    row("the_mask", [7], does=[], bree=at_ash("entice"), story=["lies_to_a_friend"], turns=2),
    row("center_of_the_web", [], one_of("Ash on Countess", "Countess loses one on Ash", "Ash asks", "Ash +1 ongoing against Countess"), foes=holding(2), turns=3),
    row("knives_behind_the_mask", [], one_of("Countess marks", "Ash on Countess")),
    row("play_the_part", [10]),
    row("play_the_part", [9], "Countess on Ash"),
]  # fmt: skip
ROWS = [*BASIC, *BEAST, *CHOSEN, *DEVOTED, *INFAMOUS, *NATURE_WITCH, *SCOUNDREL, *SEEKER, *SPOOKY_WITCH, *TRICKSTER]


@pytest.mark.parametrize(("move", "written", "dice", "turns", "expected"), ROWS)
def test_all_that_can_come_of_a_move(move, written, dice, turns, expected):
    chances = Counter()
    for scene, chance in every_way(written, dice, turns):
        chances[happenings(scene, move)] += chance
    assert dict(chances) == pytest.approx(dict(expected))
