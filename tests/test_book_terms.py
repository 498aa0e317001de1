"""The terms on which each official move is made: its stat, its limit, its tracks, and who may take it."""

import pytest

from tests.scripted import play
from tests.test_book_outcomes import LAW, MOVES, NOTHING_COMES_UP
from tsl_sim import campaign
from tsl_sim.language.book import BOOK
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.campaigns import END_OF_SESSION

ROLLED_WITH = {
    "daring": "fight defy_disaster transform whos_the_monster heat_of_the_moment better_to_seek_forgiveness hear_me "
    "play_the_part",
    "grace": "fight defy_disaster the_main_attraction astral_dance deft_fingers",
    "heart": "defy_disaster entice emotional_support dont_you_know_who_i_am i_ship_it people_are_people",
    "wit": "defy_disaster figure_out_a_person gossip know_your_place the_mask devious_scheme",
    "spirit": "defy_disaster emotional_support call_on_a_toxic_power awaken_the_wild natures_touch it_wasnt_all_bad "
    "commune_with_the_unseen divination",
}
# The book's own limits, its rule that a trigger gives XP once a scene, and the readings in each playbook's file.
LIMITED_TO = {
    "scene": "big_dyke_energy tenacious_purpose whats_best_for_them toxic_devotion toxic_devotion "
    "talons_of_the_past the_main_attraction one_in_every_port proper_courtship",
    "session": "i_ship_it i_ship_it",
    "person_a_scene": "help_me rrrip center_of_the_web",
    "person": "wicked_past",
}
ENDS_WITH = {
    "scene": "kissed main_threat aspects_this_scene sacrificed rescued dishevelled told_a_lie",
    "session": "shipped",
}
START_AND_TOP = {
    "feral": (1, 4),
    "aspects_this_scene": (0, 2),
    "heroic_aspects": (0, 2),
    "tragic_aspects": (0, 2),
    "attendants": (3, 3),
    "trials_done": (0, 20),
    "tradition": (1, 4),
    "convictions": (0, 6),
    "favours_owed": (0, 3),
    "feelings": (1, 4),
}
KEPT_TO_ITS_PLAYBOOK = (
    "transform tenacious_purpose the_fated_day_approaches for_the_cause power_of_conviction lay_on_hands "
    "toxic_devotion lust_at_first_sight proper_courtship stiff_upper_lip ew_feelings"
)
TRACKS = {name: track for move in MOVES.values() for name, track in move.tracks.items()}


@pytest.mark.parametrize("stat", BOOK.stats)
def test_the_moves_rolled_with_a_stat(stat):
    assert {name for name, move in MOVES.items() if stat in map(str, move.roll)} == set(ROLLED_WITH[stat].split())


@pytest.mark.parametrize("limit", LIMITED_TO)
def test_the_moves_with_a_limit(limit):
    parts = [(name, part) for name, move in MOVES.items() for part in (move, *move.modifies, *move.reacts)]
    assert sorted(name for name, part in parts if part.once == limit) == sorted(LIMITED_TO[limit].split())


@pytest.mark.parametrize("reset", ENDS_WITH)
def test_the_marks_that_wear_off(reset):
    assert {name for name, track in TRACKS.items() if track.reset == reset} == set(ENDS_WITH[reset].split())


def test_where_each_track_starts_and_stops():
    """Any other is a mark that nobody starts with."""
    found = {name: (track.start, track.max) for name, track in TRACKS.items()}
    assert found == dict.fromkeys(TRACKS, (0, 1)) | START_AND_TOP


def test_the_moves_that_no_other_playbook_may_take():
    features = {name for playbook in rulebook.PLAYBOOK_FILES for name in rulebook.playbook(playbook).feature}
    assert {name for name, move in MOVES.items() if move.exclusive} == features | set(KEPT_TO_ITS_PLAYBOOK.split())


def test_stats_run_from_minus_one_to_three_and_thresholds_to_five():
    assert (list(BOOK.legal_stats), BOOK.highest_threshold) == ([-1, 0, 1, 2, 3], 5)


@pytest.mark.parametrize("stance", ["big_dyke_energy", "rrrip"])
def test_a_stance_for_the_scene_is_struck_once(stance):
    party = [{"name": "Ash", "moves": [stance], "actions": []}]
    assert play(party=party, fiction={stance: 1}, turns=3).made() == [stance]


def test_kisses_do_not_stack():
    """Ash and then Cass kiss Bree, who is kissed already when her own turn comes."""
    kiss = {"actions": [{"move": "finally_kiss", "target": "Bree"}, "defy_disaster"]}
    party = [{"name": "Ash"} | kiss, {"name": "Cass"} | kiss, {"name": "Bree", "actions": ["defy_disaster"]}]
    assert play(7, 7, 7, party=party).amounts("total") == [8, 8, 8]


@pytest.mark.parametrize(("friends", "penalty"), [([], 2), ([1, 0], 2), ([1, 1], 1)])
def test_a_home_takes_a_string_from_every_other_pc(friends, penalty):
    party = [{"name": "Ash", "moves": ["what_makes_a_home"], "conditions": ["frightened"]}]
    party += [{"name": f"Friend {n}", "strings_on": {"Ash": held}} for n, held in enumerate(friends)]
    assert play(9, party=party).amounts("total") == [9 - penalty]


@pytest.mark.parametrize(
    ("tradition", "convictions", "renounces", "xp", "marked"),
    [(3, 0, 1, 2, 0), (4, 5, 1, 1, 1), (4, 6, 1, 0, 0), (4, 0, 0, 0, 0)],
)
def test_a_seeker_can_renounce_six_commandments(tradition, convictions, renounces, xp, marked):
    tracks = {"tradition": tradition, "convictions": convictions}
    written = {
        "party": [{"name": "Ash", "moves": [LAW], "tracks": tracks, "actions": []}],
        "foes": ["Countess"],
        "gm": "standard",
        "max_turns": 1,
        "fiction": NOTHING_COMES_UP | {"renounces_a_commandment": renounces},
        "campaign": {"sessions": 2, "act_out": 0, "end_of_session": dict.fromkeys(END_OF_SESSION, 0)},
    }
    metrics = campaign(written, trials=10, seed=1).metrics
    assert (metrics["xp_from_move"].mean, metrics["conditions"].mean) == (xp, marked)
