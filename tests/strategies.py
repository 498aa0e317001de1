"""Hypothesis strategies for whole files in the move language. Most are valid, and all are small."""

from hypothesis import strategies as st

from tsl_sim.language.book import BOOK
from tsl_sim.language.effects import PEOPLE
from tsl_sim.language.events import EVENTS
from tsl_sim.language.formulas import GROUPS
from tsl_sim.language.moves import TARGETS
from tsl_sim.language.references import sheet_facts
from tsl_sim.language.steps import LIMITS
from tsl_sim.language.words import WORDS

one_of = st.sampled_from
MOVES = ("alpha", "beta", "fight", "entice", "emotional_support")
OPTIONS = ("left", "right")
TRACKS = ("heat", "clock")
small = st.integers(0, 3)
chances = one_of([0, 0.25, 0.5, 1])
flags = st.booleans()


def some(strategy, most=2, least=1):
    return st.lists(strategy, min_size=least, max_size=most)


def few(choices):
    return st.lists(one_of(choices), min_size=1, max_size=2, unique=True)


@st.composite
def mapping(draw, needed, most=2, **optional):
    """The needed keys and a few others. With half of all its keys at once, a move would hardly ever come up."""
    keys = draw(st.lists(one_of(list(optional)), max_size=most, unique=True)) if optional else []
    return {key.rstrip("_"): draw(value) for key, value in (needed | {key: optional[key] for key in keys}).items()}


_SUBJECTS = ["me", "them", "ally", "partner", "party", "foes", "Ash", "Vex"]
facts = st.builds(
    "{}.{}".format, one_of(_SUBJECTS), one_of([*sheet_facts(BOOK), "heat", "knows_beta", "last_made_alpha"])
)
atoms = (
    small.map(str)
    | facts
    | one_of(["roll.total", "roll.hit", "roll.miss", "scene.turns", "scene.clock", "picked.left", "fiction.dusk"])
    | one_of(["roll.string_bonus", "rolled.daring", "rolled.heat"])
    | st.builds("{}({}, {})".format, one_of(["all", "any", "count"]), one_of(GROUPS), facts)
)
formulas = st.recursive(
    atoms,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, one_of(["+", "-", "*", "<", ">=", "==", "!=", "and", "or"]), inner),
        st.builds("{}({}, {})".format, one_of(["min", "max"]), inner, inner),
        inner.map("(not {})".format),
    ),
    max_leaves=3,
)
amounts = small | formulas
people = one_of(list(PEOPLE))
_VALUES = {
    **dict.fromkeys(("count", "by", "to"), amounts),
    **dict.fromkeys(("if", "use_if"), formulas),
    **dict.fromkeys(("who", "on", "against", "chooser"), people),
    **dict.fromkeys(("from", "repeat"), few(OPTIONS)),
    **dict.fromkeys(("then", "else", "do", "pay"), st.deferred(lambda: effects(_FLAT))),
    "chance": chances,
    "condition": one_of(BOOK.conditions),
    "locked": flags,
    "once": st.just("scene"),
    "for": few([*MOVES, "daring", "wit"]),
    "list": st.just("alpha"),
    "track": one_of([*TRACKS * 2, "daring"]),
    "move": one_of(MOVES),
    "stat": one_of(BOOK.stats),
    "name": st.just("Mob"),
    "dice": one_of(["all", "lowest"]),
}
_NEEDED = {"set": ["to"], "if": ["then"], "each": ["do"]}
AFTER_DICE = tuple(name for name, word in WORDS.items() if word.place == "after_dice")
_ANYWHERE = tuple(name for name, word in WORDS.items() if word.place == "anywhere")
_FLAT = tuple(word for word in _ANYWHERE if word not in ("if", "may", "each"))


def _effect(name):
    word = WORDS[name]
    needed = [*_NEEDED.get(name, ()), *["list"] * ("list" in word.keys)]
    optional = {key: _VALUES[key] for key in ("if", "chance", *word.keys) if key not in (*needed, name)}
    return mapping({name: _VALUES[word.main]} | {key: _VALUES[key] for key in needed}, **optional)


_EFFECTS = {name: _effect(name) for name in WORDS}


def effects(words=_ANYWHERE):
    return some(one_of(words).flatmap(_EFFECTS.get))


_gates = {"if_": formulas, "once": one_of(LIMITS), "use_if": formulas}
_options = mapping(
    dict.fromkeys(OPTIONS, effects() | mapping({"do": effects(_FLAT), "if": formulas}, once=one_of(LIMITS)))
)
_dice = {
    "dice": one_of(["2d6", "1d4+4", "3d4kh2", "2d4-1d2"]),
    "advantage": flags,
    "disadvantage": flags,
    "bonus": amounts,
    "miss_xp": small,
    "before": effects(),
    "after_dice": effects([*AFTER_DICE, "may"]),
    "after": effects(),
    "6-": effects(),
    "12+": effects(),
}
_tracks = mapping(
    {"max": st.integers(2, 3)},
    start=st.integers(0, 2),
    reset=one_of(["scene", "session", "never"]),
    at=st.dictionaries(st.integers(0, 2), effects(), max_size=1),
)
_own_tracks = st.builds(lambda track, each: track | {"per_person": each}, _tracks, flags)
_rolls = few([*BOOK.stats, "0", "heat"])
_rules = {
    "whose": one_of(["allies", "partner", "everyone"]),
    "pay": effects(_FLAT),
    "must_roll": _rolls,
    "cannot_roll": few([*BOOK.stats, "best"]),
    **dict.fromkeys(("against", "chooser", "spent_by"), people),
    **dict.fromkeys(("string_bonus", "string_worth", "picks", "their_picks"), amounts),
    **dict.fromkeys(("must_pick", "cannot_pick", "twice"), few([*OPTIONS, "inflict_condition"])),
}
_riders = mapping(
    {}, 5, **_rules, move=few(MOVES), roll=_rolls, penalty=small, instead=flags, options=_options, **_gates, **_dice
)
_reactions = mapping(
    {"to": few(list(EVENTS)), "do": effects()},
    only=few(MOVES + OPTIONS + TRACKS + BOOK.conditions),
    whose=one_of(["allies", "partner"]),
    **_gates,
) | mapping(
    {"to": few([event for event in EVENTS if "would" in event]), "do": effects([*_FLAT, *["cancel"] * 20])}, **_gates
)
_traits = _gates | {
    "target": one_of(TARGETS),
    "counts_as": one_of(MOVES),
    "string_bonus": small,
    "contested": flags,
    "free": flags,
    "chance": chances,
    "scene_chance": chances,
    "prefer": few(OPTIONS),
}


def _moves(**needed):
    needed |= {"options": _options, "modifies": some(_riders, 1, 0), "reacts": some(_reactions, 2, 0)}
    rolled = mapping(needed | {"roll": _rolls, "10+": effects(), "7-9": effects()}, 3, **_traits, **_dice)
    return rolled | mapping(needed | {"do": effects()}, **_traits)


_actions = mapping(
    {"move": one_of([*MOVES[:2] * 3, *MOVES])},
    if_=formulas,
    target=one_of(["foe", "ally", "Ash", "Vex"]),
    weight=small,
    use_string_bonus=flags,
    stat=one_of(BOOK.stats),
)
_sheet = {
    "stats": st.dictionaries(one_of(BOOK.stats), st.integers(-1, 3)),
    "conditions": st.lists(one_of(BOOK.conditions), unique=True),
    "locked": few(BOOK.conditions),
    "strings_on": mapping({"Vex": small}),
    "smitten_with": st.just(["Vex"]),
    "playbook": one_of(["beast", "chosen", "trickster"]),
    "targeting": one_of(["focus", "spread", "minions_first"]),
    "xp": small,
    "partner": st.just("Vex"),
}
_foe = {
    "threshold": small,
    "strings_on": mapping({"Ash": small}),
    "on_condition": effects(),
    "at": mapping({"1": effects()}),
    "daunting": flags,
    "won_over_by": mapping({"entice": chances}),
    "yields_with": one_of(["Ash", "Vex", "Mob"]),
}
_pcs = [mapping({"name": st.just(name), "moves": st.just(["alpha", "beta"])}, 3, **_sheet) for name in ("Ash", "Bree")]
_foes = [mapping({"name": st.just("Vex")}, **_foe), mapping({"name": st.just("Mob"), "waiting": flags}, **_foe)]
scenarios = mapping(
    {
        "party": (st.tuples(_pcs[0]) | st.tuples(*_pcs)).map(list),
        "foes": st.tuples(*_foes).map(list),
        "moves": mapping(
            {
                "alpha": _moves(tracks=mapping({"heat": _own_tracks}), fiction=mapping({"dusk": chances})),
                "beta": _moves(),
            }
        ),
        "tracks": mapping({"clock": _tracks}),
        "players": mapping({"actions": some(_actions, 3)}, spend_strings=one_of(["never", "to_hit", "to_improve"])),
        "max_turns": st.integers(1, 3),
    },
    4,
    gm=mapping({}, tempt_chance=chances, spend_strings=one_of(["to_miss", "to_worsen"]), generic_strings=small),
    endings=mapping({"fled": mapping({"if": formulas}, success=flags)}),
    each_turn=effects(),
    spotlight=st.just("random"),
    campaign=mapping(
        {"sessions": st.integers(1, 2)},
        3,
        xp_per_advance=st.integers(1, 3),
        act_out=chances,
        after_five=one_of(["switch", "retire"]),
        scenes=some(mapping({"foes": st.just(["Vex"])}, every=st.integers(1, 2), each_turn=effects())),
    ),
)
