"""Foundry actors and Roll20 characters."""

import json

import pytest

from tsl_sim import InputError, limits, party
from tsl_sim.scenario.loading import load

STATS = {"daring": 2, "grace": 1, "heart": 1, "wit": -1, "spirit": 0}
ASH = {
    "name": "Ash",
    "pronouns": "they/them",
    "playbook": "beast",
    "stats": STATS,
    "conditions": ["frightened"],
    "strings_on": {},
    "moves": ["transform", "big_dyke_energy"],
    "tracks": {"feral": 3},
    "xp": 2,
    "forward": 1,
}


def actor(layout="B", name="Ash", stats=STATS, feral=3, strings=None, **more):
    labels = ("Angry -2 to Figure Out A Person", "Frightened -2 to Fight")
    attributes = {
        "conditions": {"options": {str(n): {"label": label, "value": n == 1} for n, label in enumerate(labels)}},
        "feralClock": {"type": "Clock", "value": feral, "max": 5},
        "pronouns": {"value": "they/them"},
        "xp": {"value": 2},
    }
    root = {
        "stats": {stat: {"value": value} for stat, value in stats.items()},
        "resources": {"forward": {"value": 1}, "ongoing": {"value": 0}},
        "attributesTop": {},
    }
    if layout == "C":
        stale = {"xp": {"value": 5}, "pronouns": attributes.pop("pronouns")}
        root |= {"attributes": attributes, "attrTop": stale, "playbook": {"name": "The Beast"}}
    else:
        root |= {"attrTop": attributes, "details": {"playbook": "The Beast"}}
    moves = ("Figure Out A Person", "Stagger (Reactive Move)", "End Of Session", "Transform", "BIG DYKE ENERGY:")
    items = [{"name": move, "type": "move"} for move in moves] + [{"name": "Sword", "type": "equipment"}]
    flags = {} if strings is None else {"tsl-strings-tracker": {"strings": strings}}
    return {
        "name": name,
        "type": "other",
        "data" if layout == "A" else "system": root,
        "items": items,
        "flags": flags,
    } | more


def character(version=2, **changes):
    sections = {
        "stats": [{"key": stat, "rating": str(value)} for stat, value in STATS.items()],
        "conditions": [{"name": "Angry", "marked": "0"}, {"name": "Frightened", "marked": "yes"}],
        "tracks": [{"name": "Feral", "value": 3}],
        "strings": [{"target": "", "check1": "0"}],
        "moves": [
            {"name": "", "taken": "yes"},
            {"name": "Transform", "taken": "yes"},
            {"name": "Ferocious", "taken": "no"},
            {"name": "Big Dyke Energy", "taken": "yes"},
        ],
        "modifiers": [
            {"modifier": "+1", "rollmod": "yes"},
            {"modifier": "-2", "state": "ongoing", "condition-id": "x"},
        ],
    } | changes
    values = {"pronouns": "they/them", "playbook-key": "beast", "playbook-name": "La Bête", "experience": "2"}
    values |= {"stat_daring": 0, "condition-Angry": "yes", "track-Feral": 1, "move-beast-Tracker": "yes"}
    for section, rows in sections.items():
        values |= {f"repeating_{section}_-M_x{n}_{key}": v for n, row in enumerate(rows) for key, v in row.items()}
    record = {"name": "Ash", "attribs": [{"name": name, "current": value} for name, value in values.items()]}
    return {"schema_version": version} | ({"type": "character", "character": record} if version == 3 else record)


def lines(*records):
    return "\r\n".join(map(json.dumps, records))


@pytest.fixture
def read(tmp_path):
    def read(*contents):
        paths = [tmp_path / f"{n}.json" for n in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2), "utf-8-sig")
        return party(*paths)

    return read


@pytest.mark.parametrize("record", [*map(actor, "ABC"), *map(character, (1, 2, 3))])
def test_every_layout_gives_the_same_pc(read, record):
    result = read(record)
    assert (result.party, result.left_out, result.warnings) == ([ASH], [], [])
    assert "ferocious" not in load({"party": result.party}).party[0].moves


@pytest.mark.parametrize("pack", [list, lambda records: [records], lambda records: [lines(*records)]])
def test_strings_follow_ids_however_the_actors_are_packed(read, pack):
    ash = actor(_id="a", strings={"b": 2, "v": 1, "gone": 1})
    bree = actor("C", "Bree", strings={"a": 0}, _stats={"exportSource": {"uuid": "Actor.b"}})
    result = read(*pack([ash, bree, {"_id": "v", "name": "Vex", "type": "npc"}]))
    assert [(pc["name"], pc["strings_on"]) for pc in result.party] == [("Ash", {"Bree": 2}), ("Bree", {})]
    for note, words in zip(result.left_out, ("Vex: an NPC", 'String on "Vex"', 'String on "gone"'), strict=True):
        assert words in note


def test_a_worlds_last_line_on_an_actor_is_the_true_one(read):
    gone = {"$$deleted": True, "_id": "b"}
    result = read(lines(actor(_id="a", feral=1), actor(name="Bree", _id="b"), gone, actor(_id="a")))
    assert (result.party, result.left_out) == ([ASH], [])


def test_truths_and_features_are_known_by_their_names_on_the_sheet(read):
    result = read(actor(items=[{"name": name, "type": "move"} for name in ("Smitten Kitten", "Repartee", "Feelings")]))
    assert (result.party[0]["moves"], result.left_out) == (["truths_of_heart_and_blade", "too_many_feelings"], [])


def test_a_template_and_an_overfull_clock_are_warned_of(read):
    result = read(actor(stats=dict.fromkeys(STATS, 0), feral=5))
    (pc,) = load({"party": result.party}).party
    assert (set(pc.stats.values()), pc.tracks) == ({0}, {"feral": 4})
    assert "unfilled template" in result.warnings[0]
    assert "5 is read as 4" in result.warnings[1]
    assert "no Strings" in result.assumptions[0]


def test_roll20_falls_back_on_its_mirrors(read):
    (pc,) = read(character(conditions=[], tracks=[], moves=[])).party
    assert (pc["conditions"], pc["tracks"], pc["moves"]) == (["angry"], {"feral": 1}, ["tracker"])


def test_roll20s_free_text(read):
    strings = [
        {"target": "bree", "check1": "1", "check2": "0", "check4": 1},
        {"target": "Cass"} | {f"check{n}": "1" for n in "1234"},
    ]
    moves = [
        {"name": "They Can Change, Too", "taken": "yes"},
        {"name": "Entourage", "taken": "yes", "blank0": "Ann, Bo (tall)", "blank1": "Figure Out"},
        {"name": "Féroce", "taken": "yes"},
    ]
    conditions = [{"name": "Furieuse", "marked": "yes"}]
    modifiers = [{"modifier": "1", "state": "ongoing", "target": "Fight", "rollmod": "yes"}]
    ash = character(strings=strings, moves=moves, conditions=conditions, modifiers=modifiers)
    result = read(ash, actor(name="Bree Thorn"), actor(name="Cass"))
    pc = result.party[0]
    assert pc["strings_on"] == {"Bree Thorn": 2, "Cass": 3}
    assert (pc["moves"], pc["conditions"]) == (["they_can_change_too", "entourage"], [])
    assert pc["chosen_moves"] == {"entourage": ["figure_out_a_person"]}
    assert [note.split('"')[1] for note in result.left_out] == ["1 ongoing to Fight", "Féroce", "Furieuse"]
    assert 'Ash: "bree" means Bree Thorn' in result.assumptions
    assert any("String Advance" in warning for warning in result.warnings)


@pytest.mark.parametrize("tick", [{}, {"rollmod": "0"}])
def test_roll20_adds_only_ticked_modifiers(read, tick):
    result = read(character(modifiers=[{"modifier": "1", "state": "ongoing"} | tick]))
    assert "ongoing" not in result.party[0]
    assert result.left_out == ['Ash: the modifier "1 ongoing", which is not ticked on the sheet']


def test_sheets_that_were_only_opened_are_no_pcs(read):
    values = {"playbook-key": "", "playbook-name": "Choose a playbook!", "stat_daring": 0}
    roll20 = {"name": "Spare", "attribs": [{"name": name, "current": value} for name, value in values.items()]}
    foundry = {"name": "New Actor", "system": {"stats": {"daring": {"value": 0}}}}
    result = read(roll20, foundry, actor())
    assert (result.party, result.left_out) == ([ASH], ["Spare and New Actor: an unfilled sheet"])


def fight(**fields):
    return [{"name": "Fight", "type": "move", "system": fields}]


def ticked(label):
    return {"condition": True, "options": {"0": {"label": label, "value": True}}}


@pytest.mark.parametrize(
    ("system", "more", "words"),
    [
        ({"resources": {"rollFormula": "3d6kh2"}}, {}, 'roll formula: "3d6kh2"'),
        ({"resources": {"rollFormula": {"value": "2d8"}}}, {}, 'roll formula: "2d8"'),
        ({"stats": {"wit": {"value": 1, "toggle": True}}}, {}, "toggle"),
        ({"attributes": {"conditions": ticked("Angry (-1)")}}, {}, "Condition penalty"),
        ({"attributes": {"wounds": ticked("Limping -1")}}, {}, "Limping"),
        ({}, {"flags": {"pbta": {"rollMode": "adv"}}}, "advantage"),
        ({}, {"effects": [{"name": "Blessed", "changes": [{"key": "system.stats.wit.value"}]}]}, "Blessed"),
        ({}, {"items": fight(rollMod=1)}, '"1" on "Fight"'),
        ({}, {"items": fight(rollType="formula", rollFormula="1d12")}, '"1d12" on "Fight"'),
        ({}, {"items": fight(rollType="wit")}, "rolling Fight with Wit"),
    ],
)
def test_whatever_else_changes_a_roll_in_foundry_is_told(read, system, more, words):
    record = actor("C", **more)
    record["system"] |= system
    (note,) = read(record).left_out
    assert words in note


def test_foundrys_own_labels_and_boxes(read):
    record = actor("C", items=fight(rollType="grace", rollMod=0), flags={"pbta": {"rollMode": "null"}})
    record["system"]["attributes"]["conditions"]["options"] = {
        "0": {"label": "[Text]", "userLabel": "Angry (-2)", "value": True},
        "1": {"label": "Frightened", "values": {"0": {"value": False}, "1": {"value": True}}},
        "2": {"label": "Guilty", "values": {"0": {"value": False}}},
    }
    result = read(record)
    assert (result.party[0]["conditions"], result.left_out) == (["angry", "frightened"], [])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "holds no Foundry actor"),
        ('{"name": "Fight", "type": "move"}', "holds no Foundry actor"),
        ('{"name": "Vex", "type": "npc"}', "Left out for Vex: an NPC"),
        ('{"name": "Al", "system": {"stats": {"cool": {"value": 1}}}}', "another game"),
        ('{"name": "Al", "attribs": [{"name": "strength", "current": 9}]}', "another game"),
        (lines(actor(), actor()), "another character has this name"),
        (lines(actor(name="")), "no name"),
        (lines(actor(stats={"wit": "lots"})), 'expected a number, found "lots" (under wit)'),
        (lines(actor(), actor())[:-9], ":2: cannot read this JSON"),
        ("[" * 50 + "]" * 50, "nested over the limit"),
        ("[" * 100_000, "nested over the limit"),
        ("1 " * (limits.EXPORT_RECORDS + 1), "limit of 5,000 records"),
        ("[" + "[]," * limits.EXPORT_VALUES, "limit of 500,000 values"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_export_is_refused_with_the_cause(read, content, words):
    with pytest.raises(InputError) as caught:
        read(content)
    assert words in str(caught.value)


@pytest.mark.parametrize("npc", [{"baseType": "npc"}, {"system": {"baseType": "npc", "stats": {}}}, {}])
def test_an_npc_of_a_tables_own_type_is_left_out(read, npc):
    villain = {"name": "Countess", "type": "other", "system": {"customType": "villain", "stats": {}}} | npc
    result = read([actor(), villain])
    assert [pc["name"] for pc in result.party] == ["Ash"]
    assert "Countess" in " ".join(result.left_out)
