"""Each rule of a scene, with the dice written out. Ash has no stats, so what the dice show is her total."""

import pytest

from tests.scripted import play

ALL_FIVE = ["angry", "frightened", "guilty", "hopeless", "insecure"]
NOT_FRIGHTENED = ["angry", "guilty", "hopeless", "insecure"]
HURTS = {"choices": {"fight": ["inflict_condition"], "down_beat": ["inflict_condition"]}}
STAGGERS = {"choices": {"down_beat": ["stagger"]}}


def ash(**sheet):
    return {"name": "Ash"} | sheet


def bree(**sheet):
    return {"name": "Bree"} | sheet


def countess(**sheet):
    return {"name": "Countess", "threshold": 5} | sheet


def doing(*actions, **choices):
    return {"actions": list(actions), "choices": choices}


def homebrew(move, *draws, sheet=None, friend=None, **more):
    """Ash makes this move on each of her turns."""
    party = [ash(moves=["trick"], actions=["trick"], **sheet or {}), *filter(None, [friend])]
    return play(*draws, party=party, moves={"trick": move}, **{"turns": None if draws else 1} | more)


def does(*effects, **more):
    return homebrew({"do": list(effects)}, **more)


class TestTurns:
    def test_pcs_act_in_order_and_those_who_are_out_are_skipped(self):
        scene = play(2, 2, 2, 2, party=[ash(), bree(conditions=ALL_FIVE)], gm=HURTS)
        assert [event.who for event, _ in scene.script.events if event.kind == "turn"] == ["Ash", "Bree", "Ash", "Ash"]
        assert scene.metrics["turns"] == 4

    def test_she_takes_the_first_action_that_she_has_with_a_target_and_a_true_if(self):
        actions = doing("lunge", "emotional_support", {"move": "fight", "if": "me.angry"}, "entice", "fight")
        assert play(7, players=actions, moves={"lunge": {"do": "mark_xp"}}).made() == ["entice"]

    def test_with_no_action_the_turn_passes_and_counts(self):
        scene = play(players=doing("emotional_support"), turns=3)
        assert (scene.made(), scene.metrics["turns"]) == ([], 3)

    def test_the_target_is_the_first_standing_foe(self):
        scene = play(7, 7, foes=[{"name": "Page", "threshold": 0}, {"name": "Guard", "threshold": 1}, countess()])
        assert [scene.conditions(name) for name in ("Page", "Guard", "Countess")] == [0, 1, 1]

    @pytest.mark.parametrize(("of_cass", "helped"), [(["angry"], "Bree"), (["angry", "guilty"], "Cass")])
    def test_the_ally_is_the_one_with_most_conditions_or_the_first_listed(self, of_cass, helped):
        party = [ash(conditions=["angry", "hopeless", "insecure"]), bree(conditions=["angry"])]
        scene = play(7, party=[*party, {"name": "Cass", "conditions": of_cass}], players=doing("emotional_support"))
        assert len(scene.details("clear", helped)) == 1

    @pytest.mark.parametrize(
        ("test", "holds"),
        [
            ("me.conditions == 1 and me.angry", True),
            ("me.guilty or them.angry", False),
            ("me.strings == 2 and them.strings == 1", True),
            ("not them.conditions > 0", True),
            ("me.angry or me.guilty and me.hopeless", True),
        ],
    )
    def test_if_reads_her_and_her_target(self, test, holds):
        scene = play(
            7,
            party=[ash(conditions=["angry"], strings_on={"Countess": 2})],
            foes=[countess(strings_on={"Ash": 1})],
            players=doing({"move": "entice", "if": test}, "fight"),
        )
        assert scene.made() == ["entice" if holds else "fight"]

    @pytest.mark.parametrize(
        ("dice", "conditions", "threshold", "ending"),
        [(9, [], 1, "won"), (9, ALL_FIVE, 2, "lost"), (9, ALL_FIVE, 1, "mutual"), (9, [], 2, "unresolved")],
    )
    def test_the_four_endings(self, dice, conditions, threshold, ending):
        party, foes = [ash(conditions=conditions)], [countess(threshold=threshold)]
        metrics = play(dice, party=party, foes=foes, gm=HURTS, max_turns=1, turns=5).metrics
        assert [name for name in ("won", "lost", "mutual", "unresolved") if metrics[name]] == [ending]
        assert metrics["turns"] == 1

    def test_a_foe_with_no_threshold_falls_without_a_roll(self):
        metrics = play(foes=[countess(threshold=0)], turns=1).metrics
        assert (metrics["won"], metrics["turns"]) == (1, 0)


class TestRolls:
    def test_the_dice_are_two_d6(self):
        assert play(7).script.asked == [{total: 6 - abs(total - 7) for total in range(2, 13)}]

    @pytest.mark.parametrize(("dice", "tier", "xp"), [(6, "6-", 1), (7, "7-9", 0), (9, "7-9", 0), (10, "10+", 0)])
    def test_the_three_beats_and_xp_on_a_down_beat(self, dice, tier, xp):
        scene = play(dice)
        assert (scene.details("tier"), scene.metrics["xp"]) == ([tier], xp)
        assert ("narrative" in scene.details("pick")) == (tier == "6-")

    @pytest.mark.parametrize(
        ("move", "best"),
        [
            ("fight", 2),
            ("entice", -1),
            ("figure_out_a_person", 3),
            ("emotional_support", 0),
            ("call_on_a_toxic_power", 0),
            ("defy_disaster", 3),
        ],
    )
    def test_she_adds_her_best_stat_among_the_moves_own(self, move, best):
        party = [ash(stats={"daring": 1, "grace": 2, "heart": -1, "wit": 3}), bree()]
        assert play(7, party=party, players=doing(move)).amounts("total") == [7 + best]

    @pytest.mark.parametrize("condition", ALL_FIVE)
    def test_each_condition_penalises_one_move(self, condition):
        moves = ["figure_out_a_person", "fight", "emotional_support", "defy_disaster", "entice"]
        party = [ash(conditions=[condition]), bree()]
        totals = [play(9, party=party, players=doing(move)).amounts("total")[0] for move in moves]
        assert totals == [7 if each == condition else 9 for each in ALL_FIVE]

    @pytest.mark.parametrize(("counts_as", "total"), [("fight", 7), (None, 9)])
    def test_a_move_takes_the_penalty_of_what_it_counts_as(self, counts_as, total):
        move = {"roll": "daring", "counts_as": counts_as, "7+": []}
        assert homebrew(move, 9, sheet={"conditions": ["frightened"]}).amounts("total") == [total]

    def test_forward_stacks_and_is_used_up_while_ongoing_stays(self):
        move = {"roll": "wit", "10+": ["forward", "forward", "ongoing"], "7-9": []}
        assert homebrew(move, 10, 2, 2).amounts("total") == [10, 5, 3]

    @pytest.mark.parametrize(("dice", "tier"), [(11, "10+"), (12, "12+")])
    def test_the_highest_floor_that_holds_the_total_resolves(self, dice, tier):
        assert homebrew({"roll": "wit", "10+": [], "12+": [], "7-9": []}, dice).details("tier") == [tier]

    def test_with_other_dice_a_down_beat_is_under_every_floor(self):
        scene = homebrew({"roll": "wit", "dice": "1d20", "11+": []}, 10, 11)
        assert (scene.details("pick"), scene.metrics["xp"]) == (["narrative"], 1)

    def test_surplus_conditions_are_lost(self):
        scene = does({"inflict_condition": 3}, foes=[{"name": "Guard", "threshold": 1}, countess()])
        assert (scene.conditions("Guard"), scene.conditions("Countess")) == (1, 0)

    def test_a_move_finishes_though_she_is_defeated_part_way(self):
        effects = ("mark_condition", "clear_condition", "stagger", "inflict_condition", "gain_string", "mark_xp")
        scene = does(*effects, sheet={"conditions": ALL_FIVE})
        assert (scene.standing("Ash"), scene.conditions("Ash"), scene.made()) == (False, 5, ["trick"])
        assert (scene.conditions("Countess"), scene.strings("Ash", "Countess"), scene.metrics["xp"]) == (1, 1, 1)


class TestConditions:
    def test_a_sixth_defeats_her_and_she_keeps_five(self):
        assert play(2, party=[ash(conditions=NOT_FRIGHTENED)], gm=HURTS).standing("Ash")
        metrics = play(2, 2, party=[ash(conditions=NOT_FRIGHTENED)], gm=HURTS).metrics
        assert [metrics[name] for name in ("any_pc_defeated", "conditions", "conditions_taken")] == [1, 5, 1]

    @pytest.mark.parametrize("threshold", [1, 3, 7])
    def test_a_foe_is_defeated_on_reaching_its_threshold(self, threshold):
        foes = [countess(threshold=threshold)]
        assert play(*[7] * (threshold - 1), foes=foes).standing("Countess")
        assert not play(*[7] * threshold, foes=foes).standing("Countess")

    def test_she_marks_and_clears_by_her_habits(self):
        habits = {"choices": {"mark": ["guilty", "insecure"], "clear": ["insecure"]}}
        scene = does({"mark_condition": 3}, "clear_condition", players=habits)
        assert scene.details("mark") == ["guilty", "insecure", "angry"]
        assert (scene.marked("Ash"), scene.metrics["conditions_taken"]) == ({"guilty", "angry"}, 3)

    def test_a_foe_reacts_at_once_to_each_condition(self):
        scene = does({"inflict_condition": 2}, foes=[countess(on_condition=["inflict_condition"])])
        marks = [event.who for event, _ in scene.script.events if event.kind == "mark"]
        assert marks == ["Countess", "Ash", "Countess", "Ash"]

    def test_one_that_a_foe_marks_itself_counts_but_triggers_nothing(self):
        scene = play(7, foes=[countess(on_condition=["mark_condition", "gain_string"])])
        assert (scene.conditions("Countess"), scene.strings("Countess", "Ash")) == (2, 1)

    def test_clearing_lowers_a_foes_count(self):
        assert play(7, 7, foes=[countess(on_condition=["clear_condition"])]).conditions("Countess") == 0

    def test_xp_forward_and_stagger_are_nothing_to_a_foe(self):
        scene = play(7, 7, foes=[countess(on_condition=["mark_xp", "forward", "stagger"])])
        assert (scene.metrics["xp"], scene.amounts("total"), scene.made()) == (0, [7, 7], ["fight", "fight"])

    def test_the_gm_moves_through_the_reacting_foe_or_else_the_first_standing(self):
        foes = [{"name": "Guard"}, countess(on_condition=["gm_move"])]
        scene = play(
            7,
            2,
            2,
            foes=foes,
            players=doing({"move": "fight", "target": "Countess"}),
            gm={"choices": {"down_beat": ["gain_string"]}},
        )
        assert (scene.strings("Countess", "Ash"), scene.strings("Guard", "Ash")) == (1, 2)


class TestStrings:
    def test_her_fourth_is_a_string_advance(self):
        scene = does("gain_string", sheet={"strings_on": {"Countess": 3}})
        assert (scene.strings("Ash", "Countess"), scene.metrics["xp"]) == (1, 2)

    def test_a_foe_holds_any_number(self):
        assert does({"give_string": 9}).strings("Countess", "Ash") == 9

    @pytest.mark.parametrize(
        ("habit", "dice", "total"),
        [
            ("never", 6, 6),
            ("to_hit", 6, 7),
            ("to_hit", 5, 7),
            ("to_hit", 4, 4),
            ("to_hit", 9, 9),
            ("to_improve", 8, 10),
        ],
    )
    def test_players_spend_one_each_and_only_to_cross_a_line(self, habit, dice, total):
        party = [ash(strings_on={"Countess": 3}), bree(strings_on={"Ash": 3})]
        scene = play(dice, party=party, players={"spend_strings": habit})
        assert (scene.amounts("total"), scene.metrics["strings_spent"]) == ([total], total - dice)
        assert scene.strings("Ash", "Countess") == (3 if total == dice else 2)  # the roller pays first

    def test_a_friend_who_is_out_does_not_help(self):
        party = [bree(conditions=ALL_FIVE, strings_on={"Ash": 1}), ash()]
        assert play(2, 6, party=party, players={"spend_strings": "to_hit"}, gm=HURTS).amounts("total") == [0, 6]

    @pytest.mark.parametrize(
        ("habit", "dice", "total"),
        [("never", 7, 7), ("to_miss", 7, 6), ("to_miss", 8, 6), ("to_miss", 9, 9), ("to_worsen", 10, 9)],
    )
    def test_the_gm_spends_one_a_foe_and_their_own_before_generic_ones(self, habit, dice, total):
        foes = [{"name": "Guard"}, countess(strings_on={"Ash": 3})]
        scene = play(dice, foes=foes, gm={"spend_strings": habit, "generic_strings": 5})
        assert scene.amounts("total") == [total]
        assert (scene.strings("Countess", "Ash"), scene.generic_strings) == [(3, 5), (2, 5), (2, 4)][dice - total]

    def test_the_gm_starts_with_one_generic_string_for_each_pc(self):
        assert play(7, 7, 7, party=[ash(), bree()], gm={"spend_strings": "to_miss"}).amounts("total") == [6, 6, 7]

    def test_the_sides_answer_each_other_until_neither_spends(self):
        party = [ash(strings_on={"Countess": 1}), bree(strings_on={"Ash": 1})]
        scene = play(6, party=party, players={"spend_strings": "to_hit"}, gm={"spend_strings": "to_miss"})
        spends = [(event.who, event.detail) for event, _ in scene.script.events if event.kind.startswith("spend")]
        assert (spends, scene.amounts("total")) == ([("Ash", "+1"), ("Countess", "-1"), ("Bree", "+1")], [7])

    @pytest.mark.parametrize("move", ["figure_out_a_person", "emotional_support"])
    @pytest.mark.parametrize(("held", "used", "total"), [(1, True, 8), (0, True, 5), (1, False, 5)])
    def test_a_string_spent_before_the_roll_adds_three(self, move, held, used, total):
        party = [ash(strings_on={"Countess": held, "Bree": held}), bree()]
        scene = play(5, party=party, players=doing({"move": move, "use_string_bonus": used}))
        assert (scene.amounts("total"), scene.metrics["strings_spent"]) == ([total], total > 5)

    @pytest.mark.parametrize(("answer", "xp", "left"), [("accept", 1, 0), ("refuse", 0, 1)])
    def test_tempting_a_pc_costs_the_string_only_if_she_takes_the_xp(self, answer, xp, left):
        habits = doing({"move": "influence_with_a_string", "target": "Bree"}, influence_with_a_string=[answer])
        scene = play(party=[ash(strings_on={"Bree": 1}), bree()], players=habits, turns=1)
        assert (sum(scene.amounts("xp", "Bree")), scene.strings("Ash", "Bree")) == (xp, left)

    def test_a_string_on_a_foe_buys_its_price(self):
        scene = play(party=[ash(strings_on={"Countess": 1})], players=doing("influence_with_a_string"), turns=2)
        assert (scene.amounts("ask", "Ash"), scene.metrics["strings_spent"], scene.metrics["xp"]) == ([1], 1, 0)

    def test_the_gm_tempts_by_her_chance_while_she_has_a_string(self):
        scene = play(0, 7, 1, 7, 1, 7, 7, foes=[countess(strings_on={"Ash": 1})], gm={"tempt_chance": 0.25})
        assert scene.script.asked[0] == {0: 0.75, 1: 0.25}
        spends = [event.kind for event, _ in scene.script.events if event.kind.startswith("spend")]
        assert (spends, scene.metrics["xp"], scene.metrics["strings_spent"]) == (
            ["spend_string", "spend_generic"],
            2,
            0,
        )

    def test_a_refused_temptation_costs_the_gm_nothing(self):
        scene = play(7, players={"choices": {"influence_with_a_string": ["refuse"]}}, gm={"tempt_chance": 1})
        assert (scene.details("pick")[0], scene.generic_strings, scene.metrics["xp"]) == ("refuse", 1, 0)


class TestBasicMoves:
    @pytest.mark.parametrize(("dice", "picks"), [(10, 3), (7, 2)])
    def test_fight_gives_her_different_picks_and_the_foe_one(self, dice, picks):
        scene = play(dice, players=doing("fight", fight=["gain_string"]), gm=HURTS)
        assert scene.details("pick", "Ash") == ["gain_string", "inflict_condition", "create_opportunity"][:picks]
        assert (scene.strings("Ash", "Countess"), scene.conditions("Countess"), scene.conditions("Ash")) == (1, 1, 1)

    @pytest.mark.parametrize(
        ("dice", "habit", "picked", "strings"),
        [(10, "give_string", "flustered", 1), (7, "give_string", "give_string", 1), (7, "promise", "promise", 0)],
    )
    def test_entice(self, dice, habit, picked, strings):
        scene = play(dice, players=doing("entice"), gm={"choices": {"entice": [habit]}})
        assert (scene.details("pick", "Countess"), scene.strings("Ash", "Countess")) == ([picked], strings)

    @pytest.mark.parametrize(("dice", "asked_back"), [(10, []), (7, [1])])
    def test_figure_out_a_person(self, dice, asked_back):
        scene = play(dice, players=doing("figure_out_a_person"))
        assert (scene.amounts("ask", "Ash"), scene.amounts("ask", "Countess")) == ([2], asked_back)

    @pytest.mark.parametrize(
        ("dice", "habit", "after"),
        [
            (10, ["mark_condition", "gain_string"], (1, 0, 0)),
            (10, ["with_style"], (0, 0, 0)),
            (7, ["gain_string", "give_string"], (0, 1, 0)),
            (7, ["mark_condition"], (0, 0, 1)),
            (7, ["hard_choice"], (0, 0, 0)),
        ],
    )
    def test_the_gm_settles_defy_disaster(self, dice, habit, after):
        scene = play(dice, players=doing("defy_disaster"), gm={"choices": {"defy_disaster": habit}})
        assert (scene.strings("Ash", "Countess"), scene.strings("Countess", "Ash"), scene.conditions("Ash")) == after

    def test_a_toxic_power_grants_forward_on_an_up_beat(self):
        assert play(10, 7, 7, players=doing("call_on_a_toxic_power")).amounts("total") == [10, 8, 7]

    @pytest.mark.parametrize(
        ("price", "after"), [("take_something", (0, 0)), ("inflict_condition", (1, 0)), ("gain_string", (0, 1))]
    )
    def test_a_toxic_power_takes_its_price_on_a_mixed_beat(self, price, after):
        scene = play(7, players=doing("call_on_a_toxic_power"), gm={"choices": {"call_on_a_toxic_power": [price]}})
        assert (scene.conditions("Ash"), scene.strings("Countess", "Ash")) == after

    def test_smitten_gives_a_string_once(self):
        scene = play(players=doing("smitten"), turns=2)
        assert (scene.smitten("Ash", "Countess"), scene.smitten("Countess", "Ash")) == (True, False)
        assert scene.strings("Countess", "Ash") == 1

    def test_a_kiss_gives_both_one_ongoing_to_defy_disaster(self):
        scene = play(7, 7, 7, 7, party=[ash(), bree()], players=doing("finally_kiss", "defy_disaster"))
        assert (scene.made().count("finally_kiss"), scene.amounts("total")) == (1, [8, 8, 8, 8])
        assert play(7, 7, party=[ash(), bree()], players=doing("finally_kiss", "fight")).amounts("total") == [7, 7]


class TestStagger:
    @staticmethod
    def staggered(conditions, habit, strings_on=None):
        party = [ash(conditions=ALL_FIVE[:conditions], strings_on=strings_on), bree(), {"name": "Cass"}]
        return play(2, party=party, players=doing("fight", stagger=habit), gm=STAGGERS)

    @pytest.mark.parametrize(("conditions", "picked"), [(0, "hesitate"), (3, "hesitate"), (4, "humiliated")])
    def test_the_list_depends_on_her_conditions(self, conditions, picked):
        assert self.staggered(conditions, ["humiliated", "hesitate"]).details("pick", "Ash") == [picked]

    def test_grinning_marks_two(self):
        assert self.staggered(3, ["grin_and_bear"]).conditions("Ash") == 5

    def test_helpless_is_out_but_not_defeated(self):
        metrics = self.staggered(4, ["helpless"]).metrics
        assert (metrics["any_pc_out"], metrics["pcs_out"], metrics["any_pc_defeated"]) == (1, 1, 0)

    def test_choosing_two_takes_different_ones_and_can_defeat_her(self):
        scene = self.staggered(4, ["choose_two", "grin_and_bear"])
        assert scene.details("pick", "Ash") == ["choose_two", "grin_and_bear", "lash_out"]
        assert scene.metrics["any_pc_defeated"]

    @pytest.mark.parametrize(("held", "left"), [((1, 1), (0, 1)), ((0, 1), (0, 0)), ((0, 0), (0, 0))])
    def test_lashing_out_spends_a_string_on_the_first_friend_who_gave_one(self, held, left):
        scene = self.staggered(0, ["lash_out"], {"Countess": 1, "Bree": held[0], "Cass": held[1]})
        assert (scene.strings("Ash", "Bree"), scene.strings("Ash", "Cass")) == left
        assert (scene.metrics["strings_spent"], scene.strings("Ash", "Countess")) == (sum(held) - sum(left), 1)


class TestEmotionalSupport:
    @staticmethod
    def supported(*dice, giver=None, taker=None, **choices):
        party = [ash(**giver or {}), bree(actions=["fight"], **taker or {})]
        return play(*dice, party=party, players=doing("emotional_support", **choices))

    def test_on_a_mixed_beat_only_the_target_picks(self):
        scene = self.supported(7, giver={"conditions": ["angry"]}, taker={"conditions": ["angry"]})
        assert (scene.conditions("Ash"), scene.conditions("Bree")) == (1, 0)

    def test_on_an_up_beat_the_target_picks_first_and_only_the_roller_may_take_a_string(self):
        scene = self.supported(10, emotional_support=["gain_string", "mark_xp"])
        assert scene.details("pick") == ["open_up", "mark_xp", "gain_string"]
        assert (scene.amounts("xp", "Bree"), scene.strings("Ash", "Bree")) == ([1], 1)

    def test_clearing_is_not_open_to_one_with_no_condition(self):
        scene = self.supported(7, 7, emotional_support=["clear_condition", "forward"])
        assert scene.amounts("total") == [7, 8]

    @pytest.mark.parametrize("dice", [7, 10])
    def test_a_target_who_is_smitten_with_her_picks_one_more(self, dice):
        smitten = self.supported(dice, taker={"smitten_with": ["Ash"]}, emotional_support=["mark_xp", "forward"])
        adored = self.supported(dice, giver={"smitten_with": ["Bree"]}, emotional_support=["mark_xp", "forward"])
        assert smitten.details("pick", "Bree") == ["open_up", "mark_xp", "forward"]
        assert adored.details("pick", "Bree") == ["open_up", "mark_xp"]

    @pytest.mark.parametrize(("hers", "theirs", "marked"), [([], [], 0), (["Bree"], [], 1), ([], ["Ash"], 0)])
    def test_a_refusal_gives_nobody_a_pick_and_stings_if_she_is_smitten(self, hers, theirs, marked):
        scene = self.supported(10, giver={"smitten_with": hers}, taker={"smitten_with": theirs}, open_up=["refuse"])
        assert (scene.details("pick"), scene.conditions("Ash"), scene.conditions("Bree")) == (["refuse"], marked, 0)

    def test_it_clears_a_foes_condition_too(self):
        support = {"move": "emotional_support", "target": "Countess", "if": "them.conditions > 0"}
        scene = play(7, 7, players=doing(support, "fight"))
        assert (scene.made(), scene.conditions("Countess")) == (["fight", "emotional_support"], 0)


@pytest.mark.parametrize("setting", [True, False])
class TestRulings:
    def test_defeated_foe_picks(self, setting):
        scene = play(7, foes=[countess(threshold=1)], gm=HURTS, rulings={"defeated_foe_picks": setting})
        assert scene.conditions("Ash") == setting

    def test_defeated_foe_reacts(self, setting):
        foes = [countess(threshold=1, on_condition=["inflict_condition"])]
        assert play(7, foes=foes, rulings={"defeated_foe_reacts": setting}).conditions("Ash") == setting

    def test_own_miss_replaces_gm_move(self, setting):
        move = {"roll": "wit", "7+": [], "6-": ["give_string"]}
        scene = homebrew(move, 6, gm=HURTS, rulings={"own_miss_replaces_gm_move": setting})
        assert (scene.strings("Countess", "Ash"), scene.metrics["xp"], scene.conditions("Ash")) == (1, 1, not setting)

    def test_bonus_string_is_the_one(self, setting):
        habits = doing({"move": "figure_out_a_person", "use_string_bonus": True}) | {"spend_strings": "to_hit"}
        party, rulings = [ash(strings_on={"Countess": 2})], {"bonus_string_is_the_one": setting}
        assert play(3, party=party, players=habits, rulings=rulings).amounts("total") == [6 if setting else 7]


class TestHabits:
    def test_a_mapping_gives_weights_and_none_to_an_option_left_out(self):
        scene = play(7, 1, gm={"choices": {"fight": {"gain_string": 3, "seize": 1}}})
        assert (scene.script.asked[1], scene.details("pick", "Countess")) == ({0: 3, 1: 1}, ["seize"])

    @pytest.mark.parametrize("habit", [["seize"], {"seize": 1}])
    def test_when_her_habit_runs_out_she_goes_by_written_order(self, habit):
        scene = play(10, players=doing("fight", fight=habit))
        assert scene.details("pick", "Ash") == ["seize", "gain_string", "inflict_condition"]

    def test_a_homebrew_move_goes_by_written_order_within_from(self):
        move = {"options": {"a": [], "b": [], "c": []}, "do": [{"choose": {"count": 3, "from": ["b", "c"]}}]}
        assert homebrew(move).details("pick") == ["b", "c"]

    def test_a_basic_moves_id_replaces_it(self):
        scene = play(7, moves={"fight": {"roll": "wit", "7+": [{"inflict_condition": 2}]}})
        assert (scene.conditions("Countess"), scene.details("pick")) == (2, [])

    def test_each_pc_may_have_her_own_actions_choices_and_spending(self):
        party = [
            ash(actions=["entice"], strings_on={"Countess": 1}),
            bree(
                choices={"fight": ["seize", "create_opportunity"]}, spend_strings="to_hit", strings_on={"Countess": 1}
            ),
        ]
        scene = play(6, 6, party=party)
        assert (scene.made(), scene.amounts("total")) == (["entice", "fight"], [6, 7])
        assert scene.details("pick", "Bree") == ["seize", "create_opportunity"]

    @pytest.mark.parametrize(("style", "move"), [("careful", "emotional_support"), ("balanced", "fight")])
    def test_her_own_style_replaces_the_tables_habits(self, style, move):
        party = [ash(style=style), bree(conditions=ALL_FIVE[:3])]
        assert play(7, party=party, players=doing("entice")).made() == [move]

    def test_an_action_with_a_named_target_is_passed_over_once_that_one_is_out(self):
        foes = [countess(), {"name": "Guard", "threshold": 1}]
        scene = play(7, 7, foes=foes, players=doing({"move": "fight", "target": "Guard"}, "entice"))
        assert (scene.made(), scene.standing("Guard"), scene.conditions("Countess")) == (["fight", "entice"], False, 0)

    def test_weighted_actions_are_drawn_among_those_that_are_open(self):
        weights = {"fight": 3, "emotional_support": 5, "entice": 1}
        scene = play(1, 7, 0, 7, players=doing(*({"move": move, "weight": w} for move, w in weights.items())))
        assert (scene.script.asked[0], scene.made()) == ({0: 3, 1: 1}, ["entice", "fight"])

    def test_an_action_may_name_its_stat(self):
        party = [ash(stats={"daring": 2, "wit": -1})]
        assert play(8, party=party, players=doing({"move": "defy_disaster", "stat": "wit"})).amounts("total") == [7]

    @pytest.mark.parametrize("move", ["fight", "entice"])
    def test_each_pc_must_defy_disaster_to_get_close_to_a_daunting_foe(self, move):
        scene = play(6, 7, 7, 7, party=[ash(), bree()], foes=[countess(daunting=True)], players=doing(move), turns=4)
        assert scene.made() == ["defy_disaster", "defy_disaster", "defy_disaster", move]

    def test_a_daunting_foe_can_be_figured_out_from_afar(self):
        scene = play(7, foes=[countess(daunting=True)], players=doing("figure_out_a_person"))
        assert scene.made() == ["figure_out_a_person"]
