"""What each part of the move language does in play, as the reference states it. Ash has no stats."""

from itertools import product
from operator import add, mul, sub

import pytest

from tests.scripted import play, quiet_scene
from tests.test_rules import ALL_FIVE, ash, bree, countess, does, homebrew
from tsl_sim import InputError, limits, simulate
from tsl_sim.language.formulas import read_formula

GUARD, PAGE = {"name": "Guard", "threshold": 1}, {"name": "Page", "threshold": 1, "waiting": True}


def exactly(**keys):
    return {name: each.mean for name, each in simulate(quiet_scene(**keys), exact=True).metrics.items()}


def holding(*moves, draws=(7,), sheet=None, **more):
    """Ash holds these moves, in this order, and Fights unless told otherwise."""
    named = {f"move_{number}": move for number, move in enumerate(moves)}
    return play(*draws, party=[ash(moves=list(named), **sheet or {})], moves=named, **more)


def riding(*riders, **more):
    return holding(*({"modifies": [rider]} for rider in riders), **more)


def logged(scene, kind):
    return [(event.who, event.other) for event, _ in scene.script.events if event.kind == kind]


class TestRiders:
    @pytest.mark.parametrize(("sizes", "cost"), [((1, 0), 0), ((0, 1), 0), ((3,), 3), ((3, 1), 1), ((1, 3), 1)])
    def test_of_two_penalties_the_lighter_holds(self, sizes, cost):
        scene = riding(*({"penalty": size} for size in sizes), sheet={"conditions": ["frightened"]})
        assert (scene.amounts("total"), scene.amounts("penalty")) == ([7 - cost], [cost])

    def test_two_conditions_on_one_roll_cost_no_more_than_one(self):
        moves = {"trick": {"roll": 0, "7+": [], "counts_as": "entice"}, "entice": {"roll": 0, "7+": []}}
        moves["entice"]["counts_as"] = "fight"
        party = [ash(moves=["trick"], actions=["trick"], conditions=["frightened", "insecure"])]
        assert play(9, party=party, moves=moves).amounts("total") == [7]

    @pytest.mark.parametrize(
        ("riders", "chance_of_twelve"),
        [
            ([{"advantage": True}], 16 / 216),
            ([{"disadvantage": True}], 1 / 216),
            ([{"advantage": True}, {"disadvantage": True}], 1 / 36),
            ([{"advantage": True}, {"advantage": True}], 16 / 216),
            ([{"dice": "1d20"}, {"dice": "1d12"}], 1 / 12),
            ([{"dice": "1d12"}, {"advantage": True}], 23 / 144),
        ],
    )
    def test_the_dice(self, riders, chance_of_twelve):
        (ways,) = riding(*riders, draws=[12]).script.asked
        assert ways[12] / sum(ways.values()) == pytest.approx(chance_of_twelve)

    @pytest.mark.parametrize(
        ("rider", "sheet", "used"),
        [
            ({"roll": "wit"}, {"stats": {"wit": 1}}, True),
            ({"roll": "wit"}, {}, False),
            ({"bonus": "me.conditions"}, {"conditions": ["angry"]}, True),
            ({"bonus": "0 - me.conditions"}, {"conditions": ["angry"]}, True),
            ({"bonus": "me.conditions"}, {}, False),
            ({"penalty": 1}, {"conditions": ["frightened"]}, True),
            ({"penalty": 1}, {"conditions": ["angry"]}, False),
            ({"dice": "1d12"}, {}, True),
            ({"advantage": True}, {}, True),
            ({"disadvantage": True}, {}, True),
            ({"after": ["ask"]}, {}, True),
            ({"after": [{"if": "me.angry", "then": ["ask"]}]}, {}, False),
        ],
    )
    def test_one_with_a_limit_is_used_up_only_when_it_does_something(self, rider, sheet, used):
        assert riding(rider | {"once": "scene"}, sheet=sheet, draws=[9, 9]).made().count("move_0") == used

    def test_one_that_names_no_move_is_only_for_rolls(self):
        scene = riding({"after": ["mark_xp"]}, sheet={"actions": ["smitten", "fight"]}, turns=2)
        assert scene.metrics["xp"] == 1

    @pytest.mark.parametrize(("instead", "wounds"), [(True, [0, 1, 1]), (False, [1, 1, 1])])
    def test_its_tiers_are_added_or_take_the_place_of_the_moves_own(self, instead, wounds):
        scenes = [riding({"7-8": ["mark_xp"], "instead": instead}, draws=[dice]) for dice in (8, 9, 10)]
        assert [scene.conditions("Countess") for scene in scenes] == wounds
        assert [scene.metrics["xp"] for scene in scenes] == [1, 0, 0]

    @pytest.mark.parametrize("instead", [True, False])
    def test_instead_stops_a_move_with_no_roll(self, instead):
        rider = {"move": "smitten", "instead": instead, "after": ["mark_xp"]}
        scene = riding(rider, draws=[], sheet={"actions": ["smitten"]}, turns=1)
        assert (scene.smitten("Ash", "Countess"), scene.metrics["xp"]) == (not instead, 1)

    def test_its_option_belongs_to_the_move_that_it_changes(self):
        rider = {"move": "fight", "options": {"feint": []}, "before": [{"choose": 5, "list": "entice"}]}
        assert "feint" not in riding(rider).details("pick")


class TestAfterTheDice:
    @pytest.mark.parametrize(
        ("effects", "dice", "total"),
        [
            (["upgrade"], 2, 7),
            (["upgrade"], 7, 10),
            (["upgrade"], 11, 11),
            ([{"upgrade": 2}], 2, 10),
            ([{"add_to_total": -2}], 9, 7),
            ([{"add_to_total": "roll.miss"}], 6, 7),
            ([{"add_to_total": "roll.hit + roll.total"}], 7, 15),
        ],
    )
    def test_changing_the_total(self, effects, dice, total):
        assert riding({"after_dice": effects}, draws=[dice]).amounts("total") == [total]

    def test_a_reroll_keeps_the_modifier(self):
        assert riding({"bonus": 1, "after_dice": ["reroll"]}, draws=[3, 8]).amounts("total") == [9]

    @pytest.mark.parametrize("rerolls", [["lowest"], ["lowest", "lowest"], ["lowest", "all", "lowest"]])
    def test_the_lowest_die_of_a_roll_is_rolled_again_at_most_once(self, rerolls):
        trick = {"roll": 0, "dice": "2d3", "after_dice": [{"reroll": dice} for dice in rerolls], "-99+": []}
        trick["after"] = [{"mark_xp": "roll.total * roll.total"}]
        squares = [(max(one, two) + again) ** 2 for one, two, again in product((1, 2, 3), repeat=3)]
        metrics = exactly(party=[ash(moves=["trick"], actions=["trick"])], moves={"trick": trick}, max_turns=1)
        assert metrics["xp"] == pytest.approx(sum(squares) / 27)

    def test_a_move_with_no_roll_neither_hits_nor_misses(self):
        assert does({"mark_xp": "1 + roll.hit + roll.miss + roll.total"}).metrics["xp"] == 1

    @pytest.mark.parametrize(("dice", "tier"), [(8, "7-12"), (9, "9-10"), (10, "9-10"), (11, "7-12")])
    def test_a_total_above_a_tiers_ceiling_falls_to_one_that_holds_it(self, dice, tier):
        assert homebrew({"roll": 0, "7-12": [], "9-10": [], "13+": []}, dice).details("tier") == [tier]

    @pytest.mark.parametrize(("dice", "xp", "asked"), [(6, 1, 1), (7, 0, 1), (8, 0, 2)])
    def test_tiers_that_share_an_effect_keep_their_own_counts(self, dice, xp, asked):
        scene = homebrew({"roll": 0, "6-": ["ask"], "7-7": ["ask"], "8+": [{"ask": 2}]}, dice)
        assert (scene.metrics["xp"], scene.amounts("ask")) == (xp, [asked])


class TestPrices:
    @pytest.mark.parametrize(("held", "left", "xp"), [(1, 1, 0), (2, 0, 1), (3, 1, 1)])
    def test_two_strings(self, held, left, xp):
        scene = does({"may": ["mark_xp"], "pay": [{"spend_string": 2}]}, sheet={"strings_on": {"Countess": held}})
        assert (scene.strings("Ash", "Countess"), scene.metrics["xp"]) == (left, xp)

    @pytest.mark.parametrize(("held", "left", "xp"), [(1, 1, 0), (2, 0, 1), (3, 1, 1)])
    def test_two_from_a_track(self, held, left, xp):
        offer = {"may": ["mark_xp"], "pay": [{"lower": "heat", "by": 2}]}
        scene = homebrew({"do": [offer], "tracks": {"heat": {"start": held}}})
        assert (scene.track("Ash", "heat"), scene.metrics["xp"]) == (left, xp)

    @pytest.mark.parametrize(
        ("price", "holder", "on"),
        [({}, "Ash", "Countess"), ({"on": "ally"}, "Ash", "Bree"), ({"who": "ally"}, "Bree", "Ash")],
    )
    def test_only_the_string_named_will_do(self, price, holder, on):
        def bought(who, other):
            held = {who: {"strings_on": {other: 1}}}
            offer = {"may": ["mark_xp"], "pay": [{"spend_string": 1} | price]}
            return does(offer, sheet=held.get("Ash"), friend=bree(**held.get("Bree", {}))).metrics["xp"]

        pairs = [("Ash", "Countess"), ("Ash", "Bree"), ("Bree", "Ash"), ("Bree", "Countess")]
        assert [pair for pair in pairs if bought(*pair)] == [(holder, on)]

    def test_she_cannot_pay_a_condition_once_she_is_out(self):
        assert does("leave_scene", {"may": ["mark_xp"], "pay": ["mark_condition"]}).metrics["xp"] == 0

    def test_anything_else_can_always_be_paid_and_comes_first(self):
        assert does({"may": [{"mark_xp": "them.strings"}], "pay": ["give_string"]}).metrics["xp"] == 1


def value_of(formula):
    """Ash is Angry with 2 Strings on the Countess, who has 1 on her. The Guard is out, and the Page is waiting."""
    effects = ({"leave_scene": 1, "who": "another_foe"}, {"forward": 2}, {"ongoing": 5}, {"forward": formula})
    sheet = {"conditions": ["angry"], "strings_on": {"Countess": 2}, "stats": {"wit": -1}, "smitten_with": "Bree"}
    friend = bree(conditions=["angry", "guilty"], strings_on={"Ash": 3}, xp=4)
    scene = does(*effects, sheet=sheet, friend=friend, foes=[countess(strings_on={"Ash": 1}), GUARD, PAGE])
    return scene.amounts("forward")[-1]


FORMULAS = {
    "count(foes, 1)": 2,
    "count(foes, not them.out)": 1,
    "any(foes, them.threshold == 1 and not them.out)": 0,
    "all(foes, them.threshold == 5 or them.out)": 1,
    "all(foes, them.out)": 0,
    "any(party, them.angry)": 1,
    "count(party, them.conditions)": 2,
    "count(allies, 1)": 1,
    "count(everyone, 1)": 3,
    "count(everyone, me.smitten)": 1,
    "page.out": 0,
    "guard.out": 1,
    "party.conditions": 3,
    "foes.threshold": 7,
    "foes.strings": 1,
    "bree.strings": 3,
    "ash.strings": 2,
    "bree.smitten": 0,
    "bree.xp": 4,
    "forward": 2,
    "wit": -1,
    "2 * me.is_pc + me.is_npc": 2,
    "2 * them.is_pc + them.is_npc": 1,
    "scene.turns": 1,
    "min(wit, strings)": -1,
    "max(wit, strings)": 2,
    "strings * 3 - wit": 7,
    "wit and strings": 1,
    "wit or guilty": 1,
    "guilty and strings": 0,
    "not wit": 0,
}


@pytest.mark.parametrize("formula", FORMULAS)
def test_the_value_of_a_formula(formula):
    assert value_of(formula) == FORMULAS[formula]


@pytest.mark.parametrize(
    ("sign", "truths"), [("<", "001"), ("<=", "011"), ("==", "010"), ("!=", "101"), (">=", "110"), (">", "100")]
)
def test_a_comparison(sign, truths):
    assert "".join(str(value_of(f"strings {sign} {number}")) for number in (1, 2, 3)) == truths


@pytest.mark.parametrize(
    ("tests", "draws", "xp"), [(["fiction.rain", "fiction.rain"], [1], 2), (["me.angry and fiction.rain"], [], 0)]
)
def test_a_fact_of_the_fiction_is_drawn_once_a_move_and_only_where_it_matters(tests, draws, xp):
    move = {"fiction": {"rain": 0.3}, "do": [{"mark_xp": 1, "if": test} for test in tests]}
    scene = homebrew(move, *draws, turns=1)
    assert (scene.script.asked, scene.metrics["xp"]) == ([{0: 0.7, 1: 0.3}] * len(draws), xp)


@pytest.mark.parametrize(
    ("word", "for_ash", "for_the_countess"),
    [
        ("me", "Ash", "Countess"),
        ("them", "Countess", "Ash"),
        ("roller", "Ash", "Ash"),
        ("target", "Countess", "Countess"),
        ("ally", "Cass", "Guard"),
        ("foe", "Guard", "Ash"),
        ("another_foe", "Guard", "Bree"),
        ("allies", "Bree Cass", "Guard"),
        ("party", "Ash Bree Cass", "Ash Bree Cass"),
        ("foes", "Guard Countess", "Ash Bree Cass"),
        ("everyone", "Bree Cass Guard Countess", "Guard Ash Bree Cass"),
        ("bystander", "", ""),
    ],
)
def test_whom_a_word_means_to_a_pc_and_to_a_foe(word, for_ash, for_the_countess):
    def askers(effect):
        trick = {"do": [effect], "options": {"it": [{"ask": 1, "who": word}]}}
        party = [ash(moves=["trick"], actions=[{"move": "trick", "target": "Countess"}]), bree()]
        party.append({"name": "Cass", "conditions": ["angry"]})
        scene = play(party=party, foes=[GUARD, countess(), PAGE], moves={"trick": trick}, turns=1)
        return [who for who, _ in logged(scene, "ask")]

    assert (askers("choose"), askers("they_choose")) == (for_ash.split(" "), for_the_countess.split(" "))


@pytest.mark.parametrize(
    ("event", "effect", "faces"),
    [
        ("scene_starts", "ask", "Guard"),
        ("scene_ends", "leave_scene", "Guard"),
        ("my_turn", "ask", "Guard"),
        ("i_mark_condition", "mark_condition", "Countess"),
        ("i_inflict_condition", "inflict_condition", "Countess"),
        ("i_inflict_condition", {"inflict_condition": 1, "who": "ally"}, "Bree"),
        ("i_inflict_condition", "mark_condition", None),
        ("i_clear_condition", {"clear_condition": 2}, "Countess"),
        ("i_clear_condition", {"clear_condition": "guilty"}, None),
        ("i_gain_string", "gain_string", "Countess"),
        ("i_gain_string", "give_string", None),
        ("i_gain_string", {"gain_string": 1, "on": "me"}, None),
        ("they_gain_string", "give_string", "Countess"),
        ("string_advance", {"gain_string": 4}, "Countess"),
        ("string_advance", {"gain_string": 3}, None),
        ("i_become_smitten", ["become_smitten", "become_smitten"], "Countess"),
        ("they_become_smitten", {"become_smitten": 1, "who": "them"}, "Countess"),
        ("i_pick", {"choose": 1, "list": "fight"}, "Countess"),
        ("i_pick", {"gm_chooses": 1, "list": "fight"}, None),
        ("they_make_move", {"make": "smitten", "who": "them"}, "Countess"),
        ("ally_makes_move", {"make": "smitten", "who": "ally"}, "Bree"),
        ("ally_makes_move", {"make": "smitten", "who": "them"}, None),
        ("would_mark_condition", "mark_condition", "Countess"),
        ("ally_would_mark_condition", {"inflict_condition": 1, "who": "ally"}, None),  # the blow is her own
        ("ally_would_mark_condition", {"each": "ally", "do": [{"may": "mark_condition", "who": "them"}]}, None),
        ("would_stagger", "stagger", "Countess"),
        ("would_lower_track", [{"lower": "heat"}, {"lower": "heat"}], "Countess"),
        ("would_lower_track", {"set": "heat", "to": 0}, "Countess"),
        ("would_lower_track", {"raise": "heat"}, None),
        ("they_gain_string", ["leave_scene", "give_string"], None),
    ],
    ids=str,
)
def test_what_sets_an_event_off_and_whom_it_faces(event, effect, faces):
    trick = {"do": effect, "tracks": {"heat": {"start": 1}}}
    moves = {"trick": trick, "heed": {"reacts": [{"to": event, "do": ["mark_xp"]}]}}
    hers = {"moves": list(moves), "actions": [{"move": "trick", "target": "Countess"}], "conditions": ["angry"]}
    scene = play(party=[ash(**hers), bree()], foes=[GUARD, countess()], moves=moves, turns=1)
    reactions = [each.other for each, _ in scene.script.events if each.kind == "xp" and each.move == "heed"]
    assert reactions == ([faces] if faces else [])


class TestReactions:
    def test_once_it_is_cancelled_nobody_else_is_asked(self):
        shield = {"reacts": [{"to": "would_mark_condition", "do": ["cancel", "mark_xp"]}]}
        scene = holding(shield, shield, gm={"choices": {"fight": ["inflict_condition"]}})
        assert (scene.conditions("Ash"), scene.metrics["xp"]) == (0, 1)

    def test_she_marks_nothing_if_the_reaction_takes_her_out(self):
        flee = {"reacts": [{"to": "would_mark_condition", "do": ["leave_scene"]}]}
        assert holding(flee, gm={"choices": {"fight": ["inflict_condition"]}}).conditions("Ash") == 0

    @pytest.mark.parametrize(("only", "xp"), [("create_opportunity", 1), ("fight", 2), ("entice", 0)])
    def test_only_names_an_option_or_its_move(self, only, xp):
        assert holding({"reacts": [{"to": "i_pick", "only": only, "do": ["mark_xp"]}]}).metrics["xp"] == xp

    @pytest.mark.parametrize(("once", "xp"), [("scene", 1), ("person_a_scene", 2), ("person", 2), (None, 4)])
    def test_a_limit_may_be_for_each_person(self, once, xp):
        move = {"do": [{"gain_string": 2, "on": "foes"}]}
        move["reacts"] = [{"to": "i_gain_string", "once": once, "do": ["mark_xp"]}]
        assert homebrew(move, foes=[countess(), GUARD]).metrics["xp"] == xp

    @pytest.mark.parametrize("effect", ["leave_scene", "win_over"])
    def test_she_makes_no_move_once_she_or_every_foe_is_out(self, effect):
        scene = holding(
            {"reacts": [{"to": "my_turn", "do": [effect]}]}, draws=[], sheet={"actions": "defy_disaster"}, turns=1
        )
        assert scene.made() == ["move_0"]

    def test_a_foe_gets_no_roll_and_nobody_makes_a_move_that_is_not_open(self):
        effects = (
            {"make": "fight", "who": "them"},
            {"make": "influence_with_a_string"},
            "leave_scene",
            {"make": "fight"},
        )
        assert does(*effects).made() == ["trick"]

    def test_a_friend_who_is_made_to_roll_takes_her_own_down_beat(self):
        move = {"do": [{"make": "entice", "who": "ally"}]}
        scene = homebrew(move, 2, friend=bree(), gm={"choices": {"down_beat": ["inflict_condition"]}})
        assert (scene.conditions("Ash"), scene.conditions("Bree")) == (0, 1)

    def test_a_gm_move_falls_on_the_pc_whose_turn_it_is_whoever_calls_for_it(self):
        trick = {"target": "ally", "options": {"it": ["gm_move"]}, "do": ["they_choose"]}
        scene = homebrew(trick, friend=bree(), gm={"choices": {"down_beat": ["inflict_condition"]}})
        assert (scene.conditions("Ash"), scene.conditions("Bree")) == (1, 0)


class TestAwayFromTheUsualRoll:
    def test_outside_any_move_there_is_no_roll_and_no_pick(self):
        reading = {"mark_xp": "1 + roll.total + roll.hit + roll.miss + picked.seize"}
        assert play(9, each_turn=[reading]).metrics["xp"] == 1

    def test_with_no_foe_nobody_tempts_her(self):
        scene = play(7, foes=[], players={"actions": ["defy_disaster"]}, gm={"tempt_chance": 1, "generic_strings": 1})
        assert scene.made() == ["defy_disaster"]

    def test_strings_carry_a_total_across_the_nearest_line_first(self):
        """From 6, one String makes 7 and three more make 10, so four in all."""
        friends = [{"name": f"Friend {number}", "strings_on": {"Ash": 1}} for number in range(6)]
        scene = play(6, party=[ash(), *friends], players={"spend_strings": "to_improve"})
        assert (scene.amounts("total"), scene.metrics["strings_spent"]) == ([10], 4)

    def test_duellists_alternate_through_every_list_of_picks(self):
        """Ash has a pick more to start with, so Bree waits for her before the last."""
        fight = {"roll": 0, "contested": True, "options": {"a": [], "b": [], "c": []}}
        fight |= {"10+": [{"choose": 2}, "ask", "choose"], "7-9": ["choose", "ask", "choose"]}
        party = [ash(actions=[{"move": "fight", "target": "Bree"}]), bree()]
        scene = play(10, 7, party=party, moves={"fight": fight}, turns=1)
        assert [who for who, _ in logged(scene, "pick")] == ["Ash", "Bree", "Ash", "Ash", "Bree"]

    def test_each_pcs_own_fate_is_reported(self):
        moves = {"flee": {"do": ["leave_scene"]}, "fall": {"do": ["mark_condition"]}}
        party = [ash(moves=["flee"], actions=["flee"]), bree(moves=["fall"], actions=["fall"], conditions=ALL_FIVE)]
        party.append({"name": "Cass", "conditions": ["angry"]})
        by_pc = simulate(quiet_scene(party, moves=moves, max_turns=2), exact=True).by_pc
        fates = [[each[name].mean for name in ("out", "defeated", "conditions")] for each in by_pc.values()]
        assert fates == [[1, 0, 0], [1, 1, 5], [0, 0, 1]]


class TestLoopGuard:
    @staticmethod
    def counting_to(top):
        """Each level of the track raises it again, inside the last."""
        heat = {"max": top, "at": {level: [{"raise": "heat"}] for level in range(1, top)}}
        return homebrew({"tracks": {"heat": heat}, "do": [{"raise": "heat"}]})

    def test_a_chain_may_go_as_deep_as_the_limit_and_no_deeper(self):
        assert self.counting_to(limits.CHAIN).track("Ash", "heat") == limits.CHAIN
        with pytest.raises(InputError, match="keep setting each other off"):
            self.counting_to(limits.CHAIN + 1)

    def test_the_limit_on_effects_is_for_each_turn(self):
        batches = limits.EFFECTS_A_TURN // limits.COUNT
        strings = [{"give_string": limits.COUNT}] * batches
        assert does(*strings[5:], turns=2).strings("Countess", "Ash") == 2 * (batches - 5) * limits.COUNT
        with pytest.raises(InputError, match="in Trick keep setting each other off"):
            does(*strings)


class TestEffects:
    @pytest.mark.parametrize(
        ("changes", "values", "reached"),
        [
            ([("raise", 9), ("raise", 1)], [4], [2]),
            ([("raise", 1), ("lower", 1), ("raise", 1)], [2, 1, 2], [2, 2]),
            ([("lower", 9), ("lower", 1)], [0], [0]),
            ([("set", 9), ("set", -1), ("set", 1)], [4, 0, 1], [2, 0]),
            ([("raise", 1), ("raise", 1)], [2, 3], [2]),
        ],
    )
    def test_a_track_keeps_within_its_bounds_and_acts_where_it_is_reached(self, changes, values, reached):
        effects = [{word: "heat", "to" if word == "set" else "by": size} for word, size in changes]
        heat = {"start": 1, "at": {level: [{"ongoing": level}] for level in (0, 2)}}
        scene = homebrew({"do": effects, "tracks": {"heat": heat}})
        assert (scene.amounts("track"), scene.amounts("ongoing")) == (values, reached)

    def test_a_tracks_effects_pick_from_the_move_that_declares_it(self):
        kettle = {"tracks": {"heat": {"at": {1: ["choose"]}}}, "options": {"boil": []}}
        scene = holding({"do": [{"raise": "heat"}]}, kettle, draws=[], sheet={"actions": "move_0"}, turns=1)
        assert scene.details("pick") == ["boil"]

    def test_nothing_is_remembered_of_a_bystander(self):
        done = [{"raise": "heat", "who": "them"}, {"gain_string": 4}, "give_string", "become_smitten", "win_over"]
        done += ["inflict_condition", {"leave_scene": 1, "who": "them"}]
        done.append({"mark_xp": "them.heat + me.strings + them.strings + me.smitten + them.conditions + them.out"})
        scene = homebrew({"target": "self", "tracks": {"heat": {}}, "do": done})
        assert (scene.metrics["xp"], logged(scene, "mark"), logged(scene, "helpless")) == (0, [("", "Ash")], [])

    def test_a_named_condition_is_marked_or_else_another_and_cleared_or_else_none(self):
        scene = does(*[{"mark_condition": "hopeless"}] * 2, {"clear_condition": "guilty"})
        assert scene.marked("Ash") == {"hopeless", "angry"}
        assert does({"clear_condition": "guilty"}, sheet={"conditions": ["angry", "guilty"]}).marked("Ash") == {"angry"}

    def test_no_move_clears_a_locked_condition(self):
        scene = does({"mark_condition": 1, "locked": True}, "mark_condition", {"clear_condition": 2})
        assert (scene.marked("Ash"), scene.locked("Ash"), scene.conditions("Ash")) == ({"angry"}, {"angry"}, 1)

    def test_a_count_under_zero_gives_nothing(self):
        scene = does({"mark_xp": "wit"}, {"ask": "wit"}, {"gain_string": "wit"}, sheet={"stats": {"wit": -1}})
        assert (scene.metrics["xp"], sum(scene.amounts("ask")), scene.strings("Ash", "Countess")) == (0, 0, 0)

    def test_a_string_that_is_not_there_is_not_spent_or_lost(self):
        scene = does("spend_string", "remove_string", "end_smitten")
        assert [logged(scene, kind) for kind in ("spend_string", "lose_string", "end_smitten")] == [[], [], []]
        assert (scene.metrics["strings_spent"], scene.generic_strings) == (0, 1)

    def test_a_foe_spends_generic_strings_only_on_a_pc_and_while_they_last(self):
        spends = ({"spend_string": 1, "who": "them", "on": "another_foe"}, {"spend_string": 3, "who": "them"})
        scenes = [does(spend, foes=[countess(), GUARD], gm={"generic_strings": 2}) for spend in spends]
        assert [len(logged(scene, "spend_generic")) for scene in scenes] == [0, 2]

    @pytest.mark.parametrize(
        ("scope", "totals"),
        [
            ({}, [8, 7]),
            ({"for": "entice"}, [7, 8]),
            ({"against": "another_foe"}, [7, 8]),
            ({"against": "them"}, [8, 7]),
        ],
    )
    def test_a_forward_waits_for_the_roll_that_it_is_for(self, scope, totals):
        actions = [{"move": "fight", "if": "scene.turns == 1"}, {"move": "entice", "target": "Guard"}]
        ready = {"reacts": [{"to": "scene_starts", "do": [{"forward": 1} | scope]}]}
        scene = holding(ready, draws=[7, 7], sheet={"actions": actions}, foes=[countess(), GUARD])
        assert scene.amounts("total") == totals

    def test_only_a_standing_foe_is_won_over_or_gets_away(self):
        scene = does("escape", {"win_over": 1, "who": "me"}, "inflict_condition", "win_over", foes=[GUARD])
        assert [scene.metrics[name] for name in ("won", "any_foe_won_over", "any_pc_out")] == [1, 0, 0]

    @pytest.mark.parametrize(
        ("effect", "arrivals"), [({"reinforce": 3}, "Page Squire"), ({"reinforce": 1, "name": "Squire"}, "Squire")]
    )
    def test_each_waiting_foe_arrives_once(self, effect, arrivals):
        scene = does(
            effect, foes=[countess(), PAGE | {"name": "Ghost", "threshold": 0}, PAGE, PAGE | {"name": "Squire"}]
        )
        assert [who for who, _ in logged(scene, "arrives")] == arrivals.split()

    def test_an_extra_pick_passes_over_only_what_she_picked_herself(self):
        options = {"first": [], "second": [], "third": []}
        scene = homebrew({"options": options, "do": ["they_choose", "gm_chooses", "extra_pick", "extra_pick"]})
        assert scene.details("pick") == ["first", "first", "first", "second"]

    def test_an_option_is_closed_only_if_all_it_does_is_clear_a_condition_that_she_lacks(self):
        options = {"rest": ["clear_condition"], "soothe": [{"clear_condition": 1, "who": "them"}]}
        options["muse"] = ["clear_condition", "ask"]
        assert homebrew({"options": options, "do": [{"choose": 3}]}).details("pick") == ["soothe", "muse"]

    def test_she_borrows_what_the_other_has_and_she_lacks_with_story_last(self):
        moves = {"trick": {"target": "ally", "do": [{"borrow_move": 9}]}}
        lent = ["wild_friends", "lay_on_hands", "witchfire", "talk_nerdy_to_me"]
        party = [ash(moves=["trick", "talk_nerdy_to_me"], actions=["trick"]), bree(moves=lent)]
        assert play(party=party, moves=moves, turns=1).details("borrow") == ["witchfire", "wild_friends"]

    @pytest.mark.parametrize("comes_up", [0, 1])
    def test_a_move_for_some_scenes_is_idle_in_the_rest_whether_held_or_borrowed(self, comes_up):
        moves = {"trick": {"target": "ally", "once": "scene", "do": ["borrow_move"]}}
        party = [ash(moves=["trick"], actions=["trick", "fight"]), bree(moves=["familiar"])]
        scene = play(7, 7, party=party, moves=moves, fiction={"familiar": comes_up})
        assert scene.amounts("total") == [7 + comes_up] * 2


class TestEndings:
    @pytest.mark.parametrize(
        ("effects", "ending"),
        [
            (["leave_scene", {"escape": 1, "who": "them"}], "escaped"),
            (["leave_scene", "win_over"], "mutual"),
            (["leave_scene", "win_over", {"raise": "alarm"}], "caught"),
            (["leave_scene", {"raise": "alarm"}], "caught"),
            ([{"escape": 1, "who": "them"}, {"raise": "alarm"}], "caught"),
        ],
    )
    def test_a_scene_has_one_ending_and_the_first_written_outranks_the_rest(self, effects, ending):
        endings = {"caught": {"if": "scene.alarm"}, "seen": {"if": "scene.alarm", "success": True}}
        metrics = does(*effects, tracks={"alarm": {}}, endings=endings).metrics
        names = ("won", "lost", "mutual", "unresolved", "escaped", "success", *endings)
        assert [name for name in names if metrics[name]] == [ending]

    @pytest.mark.parametrize(
        ("test", "holds"),
        [
            ("me.angry", 1),
            ("angry", 1),
            ("them.angry and not me.angry", 1),
            ("me.angry and them.angry", 0),
            ("me.angry and scene.turns == 0", 1),
            ("them.angry and scene.turns == 0", 1),
            ("party.angry == 1", 1),
        ],
    )
    def test_an_ending_is_tried_from_every_side(self, test, holds):
        scene = play(party=[ash(), bree(conditions=["angry"])], endings={"it": {"if": test}}, turns=0)
        assert scene.metrics["it"] == holds

    @pytest.mark.parametrize(("turns", "early"), [(1, 1), (2, 0)])
    def test_a_win_is_early_until_everyone_has_acted(self, turns, early):
        assert play(*[7] * turns, party=[ash(), bree()], foes=[countess(threshold=turns)]).metrics["won_early"] == early

    def test_with_a_random_spotlight_a_win_is_early_if_one_pc_took_both_turns(self):
        party = [ash(stats={"daring": 5}), bree(stats={"daring": 5})]
        metrics = exactly(party=party, foes=[countess(threshold=2)], spotlight_weights={"Bree": 3})
        assert metrics["won_early"] == pytest.approx((1 / 4) ** 2 + (3 / 4) ** 2)

    def test_a_follower_waits_for_a_leader_who_has_yet_to_arrive(self):
        assert play(foes=[GUARD | {"yields_with": "Page"}, PAGE], turns=0).standing("Guard")

    def test_a_pc_who_is_out_is_not_one_who_fell(self):
        scene = does("mark_condition", "leave_scene", sheet={"conditions": ALL_FIVE}, friend=bree())
        assert [scene.metrics[name] for name in ("any_pc_defeated", "pcs_out", "unresolved")] == [1, 1, 1]


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(
    "reader",
    [
        {"endings": {"done": {"if": "scene.turns == 2 and them.strings == 1"}}},
        {"each_turn": [{"leave_scene": 1, "if": "scene.turns == 2 and guard.strings == 1"}]},
        {"each_turn": [{"leave_scene": 1, "if": "scene.turns == 2 and foes.strings == 1"}]},
        {"each_turn": [{"leave_scene": 1, "if": "scene.turns == 2 and any(foes, them.strings == 1)"}]},
        {"each_turn": [{"leave_scene": 1, "if": "scene.turns == 2 and any(foes, me.strings == 1)"}]},
    ],
    ids=str,
)
def test_strings_on_and_from_a_fallen_foe_can_still_be_read(reader, exact):
    """The Guard falls to the first roll, and they are read after the second."""
    party = [ash(stats={"daring": 5}, strings_on={"Guard": 1})]
    written = quiet_scene(party=party, foes=[GUARD | {"strings_on": {"Ash": 1}}, countess()], **reader)
    assert simulate(written, exact=exact, trials=10, seed=1).metrics["turns"].mean == pytest.approx(2)


@pytest.mark.parametrize(("sign", "expected"), [("+", 3 + 100), ("-", 3 - 100), ("*", 3), ("+2-", 3 + 200 - 100)])
def test_a_long_flat_formula_is_not_nested(sign, expected):
    def value(node):
        return (
            node if isinstance(node, int) else {"+": add, "-": sub, "*": mul}[node.operator](*map(value, node.operands))
        )

    assert value(read_formula("3" + f"{sign}1" * 100).tree) == expected
