"""Every effect, event, fact and metric is complete. The scenes are built from the records, so a new one is covered."""

import re
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from tests.watching import watch
from tsl_sim import InputError, campaign, check, replay, simulate
from tsl_sim.language import state
from tsl_sim.language.book import BOOK
from tsl_sim.language.events import EVENTS, Event
from tsl_sim.language.facts import FACTS, Fact
from tsl_sim.language.log import Tally
from tsl_sim.language.metrics import MEASURED, METRICS, Metric
from tsl_sim.language.words import WORDS, Word
from tsl_sim.rules.effects import HANDLERS, PRICES
from tsl_sim.rules.facts import READERS
from tsl_sim.rules.metrics import MEASURES
from tsl_sim.scenario.loading import load
from tsl_sim.scenario.schema import json_schema

RECORDS = [*WORDS.values(), *EVENTS.values(), *FACTS.values(), *METRICS.values()]
DEEDS = [word for word in WORDS.values() if word.place == "anywhere"]
TRIALS = 4_000


def example_of(word):
    return word.example or word.name


def scene_of(trial, at="Countess", turns=2, **more):
    """Ash and Bree have something of everything to gain or lose. Ash makes `trial` at `at`, and Bree at Ash."""
    trial = {"roll": 0, "dice": "d{5,8,11}", "7-9": [], "10+": [], "tracks": {"charge": {"start": 1}}} | trial
    # What nothing reads is not kept, so one option reads it.
    options = {"feint": [], "rest": ["clear_condition"], "boast": [{"ask": "picked.feint + picked.narrative + me.xp"}]}
    trial["options"] = options | trial.get("options", {})
    ash = {"name": "Ash", "conditions": ["angry"], "strings_on": {"Countess": 3, "Bree": 3}, "smitten_with": "Bree"}
    bree = {"name": "Bree", "conditions": list(BOOK.conditions), "strings_on": {"Ash": 1}}
    swayed = {"won_over_by": {"string_advance": 0.5}}
    return {
        "party": [
            ash | {"moves": ["trial"], "actions": [{"move": "trial", "target": at}]},
            bree | {"moves": ["trial", "knack"], "actions": [{"move": "trial", "target": "Ash"}]},
        ],
        "foes": [
            {"name": "Countess", "threshold": 2, "strings_on": {"Ash": 1}, "at": {1: ["ask"]}} | swayed,
            {"name": "Guard"},
            {"name": "Page", "waiting": True},
        ],
        "players": {"spend_strings": "never", "choices": {"stagger": ["grin_and_bear"], "mark": ["guilty"]}},
        "gm": {"spend_strings": "never", "choices": {"down_beat": ["narrative"]}},
        "moves": {"trial": trial, "knack": {"scene_chance": 0.5, "do": ["ask"]}, "notice": {"do": ["ask"]}},
        "rulings": {"defeated_foe_picks": False},
        "max_turns": turns,
    } | more


def one_of(words):
    """The keys of a move in which a hit brings one of these effects, each as likely."""
    options = {f"do_{word.name}": [example_of(word)] for word in words}
    return {"options": options, "prefer": dict.fromkeys(options, 1), "7-9": ["choose"], "10+": ["choose"]}


def writing(fields):
    return [word for word in DEEDS if set(word.writes) & set(fields)]


@cache
def schema():
    return Draft202012Validator(json_schema())


def plain(result):
    return " ".join(repr(result).split())


def said(written, move):
    """The move in English, from a file that the schema allows."""
    schema().validate(written)
    words = " ".join(next(each["says"] for each in check(written).to_dict()["moves"] if each["id"] == move))
    assert not re.search(r"_|{[a-z]", words)
    return words


def assert_has_the_words_of(template, text):
    fixed = re.findall(r"[A-Za-z]{4,}", re.sub(r"\w*{.*?}", "", template))
    assert [word for word in fixed if word not in text] == []


def agreed(written):
    """The exact answer, which a sample must match within five standard errors."""
    scenario = load(written)
    exact, sampled = simulate(scenario, exact=True), simulate(scenario, trials=TRIALS, seed=1)
    for truths, estimates in ((exact.metrics, sampled.metrics), (exact.uses, sampled.uses)):
        for name, estimate in estimates.items():
            assert abs(estimate.mean - truths[name].mean) <= 2.5 * estimate.error + 1e-9, name
    assert {name for name, uses in exact.uses.items() if uses.mean > 0.01} <= sampled.uses.keys()
    return exact


def story_with(scenes, wanted):
    """The first scene told that has what is wanted."""
    scenarios = [load(written) for written in scenes]
    stories = (replay(scenario, kind="random", seed=seed) for seed in range(100) for scenario in scenarios)
    return next(filter(wanted, stories))


def has(**fields):
    return lambda story: any(fields.items() <= event.items() for event in story.records())


def scenes_with(word):
    """It is aimed at a foe and at a friend, and where it can be, it is also done by a foe."""
    example = [example_of(word)]
    trials = {
        "anywhere": {"10+": [{"they_choose": 1, "from": ["it"]}], "7-9": example, "options": {"it": example}},
        "after_dice": {"after_dice": example},
        "interrupt": {"7-9": ["stagger"], "reacts": [{"to": "would_stagger", "do": example}]},
    }
    trial = trials[word.place]
    if word.role == "pick" or state.OWN_PICKS in word.reads:  # or it would pick itself
        trial = {"7-9": example, "10+": ["choose", *example]}
    return [scene_of(trial, at) for at in ("Countess", "Bree")]


def hold_effect(word, touched):
    scenes = scenes_with(word)
    english = said(scenes[0], "trial")
    assert_has_the_words_of(word.says, english)
    assert word.says or word.role == "steer"
    for written in scenes:
        agreed(written)
    assert touched.calls
    assert touched.reads <= {*word.reads, *word.writes, state.STANDING}
    assert touched.writes <= set(word.writes)
    assert touched.logs <= set(word.logs)
    assert bool(touched.writes) <= word.changes_the_game
    if word.logs:
        line = word.logs[0]
        assert_has_the_words_of(line.told or "", plain(story_with(scenes, has(event=line.kind))))


@cache
def with_every_event():
    """Both PCs have a move for each event, and a hit brings every effect that leaves them in the scene."""
    effects = [example_of(word) for word in DEEDS if word.writes[:1] != (state.STANDING,)]
    written = scene_of({"7-9": effects, "10+": effects[::-1]}, at="Bree")
    written["moves"]["trial"]["after"] = [{"leave_scene": 1, "if": "scene.turns == 2"}]
    written["gm"]["choices"]["down_beat"] = ["inflict_condition"]  # a blow that is neither PC's own
    for name in EVENTS:
        harmless = {"forward": 0} if name.endswith("_ask") else "ask"  # or one question would lead to another
        written["moves"][f"on_{name}"] = {"reacts": [{"to": name, "do": [harmless]}]}
    for pc in written["party"]:
        pc["conditions"] = ["angry"]
        pc["moves"] += [f"on_{name}" for name in EVENTS]
    return written, agreed(written)


def hold_event(event, touched):
    def reacting(effect):
        return {"moves": {"it": {"reacts": [{"to": event.name, "do": [effect]}]}}}

    assert_has_the_words_of(event.when, said(reacting("mark_xp"), "it"))
    if event.cancellable:
        load(reacting("cancel"))
    else:
        with pytest.raises(InputError, match="cancel"):
            load(reacting("cancel"))
    written, exact = with_every_event()
    move = f"on_{event.name}"
    if Tally("move", "players", move, "applies") in exact.uses:
        assert f"{load(written).title_of(move)} applies" in plain(story_with([written], has(move=move)))
    else:  # only a campaign has what lies between scenes
        idle = {"party": [{"name": "Ash", "moves": ["it"], "actions": []}], "foes": ["Guard"], "max_turns": 1}
        assert simulate(idle | reacting("mark_xp"), exact=True).metrics["xp"].mean == 0
        assert campaign(idle | reacting("mark_xp"), trials=10, seed=1).metrics["xp_from_move"].mean == 1


def hold_fact(fact, touched):
    """It is read on each of three turns, while effects change what it reads and foes fall."""
    subjects = ("party", "foes") if fact.about == "character" else (fact.about,)
    name = f"{fact.name}_trial" if fact.of_a_move else fact.name
    total = " + ".join(f"{subject}.{name}" for subject in subjects)
    reading = [{"mark_xp": f"min({total}, 9)"}, {"make": "notice", "if": total}]
    written = scene_of(one_of([WORDS["win_over"], *writing(fact.reads)[:4]]) | {"after": reading}, turns=3)
    written["moves"]["trial"] |= {"string_bonus": 1} | ({"dice": "2d{2,6}"} if state.FACES in fact.reads else {})
    written["party"][0]["actions"][0]["use_string_bonus"] = True
    alone = {"mark_xp": f"{'me' if fact.about == 'character' else fact.about}.{name}"}
    assert_has_the_words_of(fact.says, said({"moves": {"trial": {"roll": 0, "7+": [alone]}}}, "trial"))
    assert agreed(written).uses[Tally("move", "players", "notice")].mean > 0
    assert touched.reads <= set(fact.reads)
    assert not touched.writes
    assert "makes the move Notice" in plain(story_with([written], has(move="notice")))


@cache
def ending_every_way():
    """Bree, alone or with Ash, is one Condition from Defeat, and so is a foe who hits back."""
    foes = [{"name": "Countess", "on_condition": ["inflict_condition"], "threshold": 1}]
    pair = scene_of(one_of(writing(MEASURED)), foes=foes, rulings={"defeated_foe_reacts": True})
    alone = pair | {"party": [pair["party"][1] | {"strings_on": {"Countess": 1}, "actions": ["trial"]}]}
    return [(written, agreed(written)) for written in (alone, pair)]


def hold_metric(metric, touched):
    written, exact = max(ending_every_way(), key=lambda each: each[1].metrics[metric.name].mean)
    assert exact.metrics[metric.name].mean > 0
    story = story_with([written], lambda story: story.metrics[metric.name])
    assert touched.calls
    assert touched.reads <= set(metric.reads)
    assert not touched.writes
    assert metric.grows_with in (None, *metric.reads)
    assert all(exact.metrics[metric.name].mean <= exact.metrics[other].mean + 1e-12 for other in metric.never_above)
    assert (metric.kind == "ending") == (metric.told is not None)
    if metric.kind == "ending":
        assert metric.label in plain(story)


HOLD = {Word: hold_effect, Event: hold_event, Fact: hold_fact, Metric: hold_metric}


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: f"{type(record).__name__}-{record.name}")
def test_a_record_is_complete(record, monkeypatch):
    HOLD[type(record)](record, watch(record, monkeypatch))


def test_every_handler_has_a_record():
    assert (HANDLERS.keys(), READERS.keys(), MEASURES.keys()) == (WORDS.keys(), FACTS.keys(), METRICS.keys())
    assert PRICES.keys() <= WORDS.keys()
