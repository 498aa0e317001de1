import pytest

from tsl_sim.files.documents import parse_document
from tsl_sim.language.effects import Effect, Effects
from tsl_sim.language.formulas import Formula
from tsl_sim.language.moves import Move
from tsl_sim.language.steps import Option, Rider
from tsl_sim.language.walk import children, effects_in, effects_of, found_in, walk
from tsl_sim.scenario import rulebook

FEINT = """
roll: wit
after_dice: [reroll]
options:
  slip: {if: me.conditions > 1, do: [clear_condition]}
7-9:
  - may: [gain_string]
    pay: [mark_condition]
10+:
  - if: them.conditions > 2
    then: [choose]
    else: [forward]
tracks:
  heat: {at: {4: [stagger]}}
modifies:
  - {move: fight, after: [mark_xp]}
"""


@pytest.fixture
def feint():
    return Move.model_validate(parse_document(FEINT, "feint").data)


def test_each_effect_has_its_place_in_the_keys_of_the_file(feint):
    assert [(part.value.word, part.place) for part in walk(feint) if isinstance(part.value, Effect)] == [
        ("reroll", ("after_dice", 0)),
        ("clear_condition", ("options", "slip", "do", 0)),
        ("may", ("7-9", 0)),
        ("gain_string", ("7-9", 0, "may", 0)),
        ("mark_condition", ("7-9", 0, "pay", 0)),
        ("if", ("10+", 0)),
        ("choose", ("10+", 0, "then", 0)),
        ("forward", ("10+", 0, "else", 0)),
        ("stagger", ("tracks", "heat", "at", "4", 0)),
        ("mark_xp", ("modifies", 0, "after", 0)),
    ]


def test_a_part_knows_what_it_lies_inside(feint):
    parts = {part.value.word: part for part in walk(feint) if isinstance(part.value, Effect)}
    assert [effect.word for effect in parts["mark_condition"].within(Effect)] == ["may"]
    assert [word for word, part in parts.items() if part.within(Option)] == ["clear_condition"]
    assert [word for word, part in parts.items() if part.within(Rider)] == ["mark_xp"]


def test_defaults_and_skipped_fields_are_left_out(feint):
    assert list(map(str, found_in(Formula, feint))) == ["wit", "me.conditions > 1", "them.conditions > 2"]
    assert [each.word for each in effects_in(feint, skipping=("tiers", "options", "tracks"))] == ["reroll", "mark_xp"]


def test_a_changed_copy_has_its_own_effects():
    move = Move.model_validate({"do": ["forward"]})
    for word in ("mark_xp", "gain_string", "stagger") * 20:  # each copy may be given the address of an earlier one
        assert effects_of(move) == move.do
        move = move.model_copy(update={"do": (Effect.model_validate(word),)})


def test_a_new_key_is_walked():
    class Encore(Move):
        encore: Effects = ()

    last = [part for part in walk(Encore.model_validate({"encore": ["mark_xp"]})) if isinstance(part.value, Effect)]
    assert [part.place for part in last] == [("encore", 0)]


def test_every_place_in_the_rulebook_leads_back_to_its_part():
    moves = rulebook.basic_moves() | rulebook.playbook_moves()
    for part in walk(moves):
        found = moves
        for step in part.place:
            found = children(found)[step]
        assert found is part.value
