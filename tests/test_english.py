"""What a move says in English, against sentences written from the rules of the language."""

import pytest

from tsl_sim.language.book import BOOK
from tsl_sim.language.effects import PEOPLE
from tsl_sim.language.events import EVENTS
from tsl_sim.language.facts import facts_about
from tsl_sim.language.moves import TARGETS
from tsl_sim.language.references import sheet_facts
from tsl_sim.language.steps import LIMITS
from tsl_sim.language.words import WORDS
from tsl_sim.present.english import assumed, describe, describe_scene
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import load


def scene_with(move):
    extras = {"tracks": {"heat": {}, "alight": {"max": 1}}, "options": {"run": []}, "fiction": {"raining": 0.5}}
    return load({"moves": {"it": move, "other": extras}, "foes": ["Vex"], "tracks": {"clock": {}}})


def says(**move):
    return describe("it", scene_with(move))


def effect_says(effect):
    """Said in a place that allows it, without the lead-in."""
    word = effect if isinstance(effect, str) else next(iter(effect))
    if word in ("add_to_total", "upgrade", "reroll"):
        return says(roll="wit", after_dice=[effect], **{"7+": []})[2].partition(": ")[2]
    return says(reacts={"to": "would_stagger", "do": [effect]}, options={"a": [], "b": []})[0].partition(": ")[2]


EFFECTS = [
    ("inflict_condition", "they mark a Condition."),
    ({"mark_condition": "angry"}, "you mark Angry."),
    ({"clear_condition": 2, "who": "allies"}, "each of your allies clears 2 Conditions."),
    ("gain_string", "you gain a String on them."),
    ({"gain_string": 1, "who": "ally"}, "your most hurt ally gains a String on you."),
    ({"gain_string": 1, "who": "ally", "on": "them"}, "your most hurt ally gains a String on them."),
    ({"give_string": 2}, "they gain 2 Strings on you."),
    ("spend_string", "you spend a String on them."),
    ("remove_string", "they lose a String on you."),
    ({"mark_xp": "me.conditions"}, "you mark X XP, where X is the number of Conditions you have."),
    ({"forward": -1, "who": "them", "against": "me"}, "they take -1 forward against you."),
    ({"ongoing": 1, "for": "fight, entice"}, "you take +1 ongoing to Fight or Entice for the scene."),
    ("stagger", "you Stagger."),
    ({"stagger": 1, "chance": 0.5}, "if the story allows, you Stagger."),
    ("inflict_stagger", "they Stagger."),
    ("leave_scene", "you are out of the scene, though not Defeated."),
    ({"become_smitten": 1, "who": "them"}, "they become Smitten with you."),
    ("end_smitten", "you are no longer Smitten with them."),
    ("take_partner", "you take them as your partner."),
    ({"raise": "daring"}, "your Daring rises by 1."),
    ({"forward": 1, "for": "fight, wit"}, "you take +1 forward to Fight or rolls with Wit."),
    ({"spend_string": 1, "on": "anyone_else"}, "you spend a String on anyone but them."),
    ({"choose": 1, "chooser": "partner"}, "you pick 1 option, chosen by your partner."),
    ({"mark_condition": 1, "chooser": "bystander"}, "you mark a Condition, chosen by the GM."),
    ({"borrow_move": "ferocious"}, "you gain the move Ferocious for the scene."),
    ({"reroll": "all", "who": "them"}, "their dice are rolled again."),
    ({"make": "entice", "stat": "wit"}, "you make Entice at once, aimed at them, rolling +Wit."),
    ({"ask": 2}, "you ask 2 questions."),
    ("gm_move", "the GM makes a move."),
    ("win_over", "they are won over (foes only)."),
    ("escape", "you get away (foes only)."),
    ({"reinforce": 1, "name": "Vex"}, "Vex joins the scene."),
    ({"choose": 2}, "you pick 2 options."),
    ({"they_choose": 1, "list": "fight"}, "they pick 1 from the options of Fight."),
    ({"gm_chooses": 1, "from": ["a", "b"]}, 'the GM picks 1 of "a" and "b".'),
    ("extra_pick", "you pick 1 more from that move's options."),
    ({"raise": "heat", "by": 2, "who": "them"}, "their Heat rises by 2."),
    ({"raise": "alight"}, 'you gain the "alight" mark.'),
    ({"lower": "clock"}, "Clock falls by 1."),
    ({"set": "heat", "to": 0}, "your Heat becomes 0."),
    ({"set": "alight", "to": 0}, 'you lose the "alight" mark.'),
    (
        {"if": "me.angry", "then": "stagger", "else": "mark_xp"},
        "if you are Angry, you Stagger; otherwise you mark 1 XP.",
    ),
    (
        {"may": "inflict_condition", "pay": "spend_string", "who": "them"},
        "if they choose, they spend a String on you, and in return you mark a Condition.",
    ),
    ({"each": "foes", "do": "give_string"}, "for each of your foes, that foe gains a String on you."),
    ({"make": "fight", "on": "foe"}, "you make Fight at once, aimed at your current foe."),
    ("borrow_move", "you gain 1 of their playbook moves for the scene."),
    ({"add_to_total": 2}, "the total gets +2."),
    ({"mark_xp": 1, "once": "scene"}, "you mark 1 XP (only the first time in a scene)."),
    ("upgrade", "the total rises to the next tier."),
    ({"reroll": "lowest"}, "the lowest die is rolled again."),
    ("cancel", "it does not happen."),
]


@pytest.mark.parametrize(("effect", "words"), EFFECTS, ids=str)
def test_effects(effect, words):
    assert effect_says(effect) == words


RIDERS = [
    ({"must_roll": "heart"}, "you must roll +Heart instead."),
    ({"cannot_roll": ["daring", "best"]}, "you may not roll +Daring or your best stat."),
    ({"string_bonus": 2}, "a String spent before the roll gives +2."),
    ({"string_worth": 2, "spent_by": "partner"}, "a String that your partner spends on the total gives +2."),
    ({"picks": 1, "their_picks": -1}, "you pick 1 more and they pick 1 fewer."),
    ({"must_pick": "seize"}, 'your picks must go first to "seize".'),
    ({"cannot_pick": "seize"}, 'you may not pick "seize".'),
    ({"twice": "seize"}, 'you may pick "seize" twice.'),
    ({"chooser": "ally"}, "one of your picks is chosen by your most hurt ally."),
    ({"miss_xp": 0}, "mark no XP for a down beat."),
    ({"pay": "give_string", "bonus": 3}, "as the price, they gain a String on you. Take +3."),
]


@pytest.mark.parametrize(("keys", "words"), RIDERS)
def test_riders(keys, words):
    assert says(modifies={"move": "fight"} | keys)[0].partition(": ")[2] == words


def test_a_rider_and_a_reaction_say_whose_they_are():
    rider = {"whose": "allies", "against": "me", "move": "entice", "bonus": -2}
    reaction = {"whose": "partner", "to": "i_mark_condition", "only": "fight", "do": {"mark_condition": "same"}}
    assert says(modifies=rider, reacts=reaction) == [
        "When a fellow PC makes Entice, aimed at you: they take -2.",
        "When your partner marks a Condition (Fight only): you mark the same Condition.",
    ]


def test_every_word_has_a_sentence_above():
    assert {effect if isinstance(effect, str) else next(iter(effect)) for effect, _ in EFFECTS} == set(WORDS)


def test_every_person_event_limit_target_and_fact_reads_differently():
    for variants in (
        [effect_says({"mark_xp": 1, "who": person}) for person in PEOPLE],
        [says(reacts={"to": event, "do": "mark_xp"})[0] for event in EVENTS],
        [says(do="mark_xp", once=limit)[0] for limit in LIMITS],
        [says(do="mark_xp", target=target)[0] for target in TARGETS],
        [effect_says({"mark_xp": f"{who}.{fact}"}) for who in ("me", "them", "party") for fact in sheet_facts(BOOK)],
        [effect_says({"mark_xp": f"roll.{fact}"}) for fact in facts_about("roll")],
    ):
        assert len(set(variants)) == len(variants)
        assert not any("_" in words for words in variants)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("me.conditions > 2", "you have at least 3 Conditions"),
        ("not me.conditions > 2", "you have at most 2 Conditions"),
        ("2 < them.strings", "they hold at least 3 Strings on you"),
        ("not me.strings", "you hold no Strings on them"),
        ("not (me.angry or them.smitten)", "you are not Angry and they are not Smitten with you"),
        ("me.angry and (roll.miss or heat)", "you are Angry and (the roll misses or your Heat is at least 1)"),
        ("not them.alight", 'they do not have the "alight" mark'),
        ("not any(foes, them.out)", "no foe is out of the scene"),
        ("all(allies, me.smitten)", "for every ally, you are Smitten with that ally"),
        ("count(party, them.angry) >= 2", "for at least 2 of the PCs, that PC is Angry"),
        ("vex.conditions == 1", "Vex has exactly 1 Condition"),
        ("wit - (heart - 1) >= scene.clock", "(your Wit minus (your Heart minus 1)) is at least Clock"),
        ("picked.run or not fiction.raining", '"run" was picked or "raining" is not true in the story'),
    ],
)
def test_formulas(formula, words):
    assert effect_says({"mark_xp": 1, "if": formula}) == f"if {words}, you mark 1 XP."


@pytest.mark.parametrize(
    ("picks", "words"),
    [
        (["choose"], "they mark a Condition."),
        (["they_choose"], "you mark a Condition."),
        (["gm_chooses"], "they mark a Condition."),
        (["choose", "they_choose"], "the other marks a Condition."),
    ],
)
def test_an_option_lands_on_the_other_side_from_whoever_picks(picks, words):
    assert says(do=picks, options={"hurt": "inflict_condition"})[-1] == f'Option "hurt": {words}'


def test_habits_and_frequencies_are_kept_apart_from_the_rules():
    scenario = scene_with({"do": "mark_xp", "chance": 0.3, "use_if": "me.angry"})
    assert describe("it", scenario) == ["Aim it at a foe. It uses up your turn.", "You mark 1 XP."]
    assert assumed("it", scenario) == [
        "Habit: it is made only when you are Angry.",
        "Assumed: the story allows it 30% of the time.",
    ]


def test_a_foe_reacts_against_whoever_hurt_it():
    scenario = load({"foes": [{"name": "Vex", "on_condition": ["gain_string", "inflict_condition"]}]})
    assert describe_scene(scenario) == [
        "When someone inflicts a Condition on Vex: Vex gains a String on them. They mark a Condition."
    ]


def test_every_official_move_reads_as_sentences():
    scenario = load({"party": [{"name": "Ash", "moves": list(rulebook.playbook_moves())}]})
    for name in scenario.moves:
        lines = describe(name, scenario)
        assert lines, name
        for line in lines + assumed(name, scenario):
            assert line[0].isupper(), line
            assert line[-1] in '.!?"', line
            assert not set(line) & set("_{}[]"), line
