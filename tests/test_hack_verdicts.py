"""What `hack` finds, and `balance` under a hack. The sessions are the short ones."""

import pytest

from tsl_sim import InputError, balance, hack


def test_new_words_alone_change_nothing():
    result = hack({"game": {"rename": {"daring": "nerve", "fight": "brawl"}}}, trials=90)
    assert result.page().answer[0] == "It plays much as the book does."
    assert {shift.difference.mean for shift in result.shifts.values()} == {0}
    assert {each.ease.difference.mean for each in (*result.playbook_worths, *result.stat_worths)} == {0}


def test_each_change_is_charged_with_what_it_does():
    moves = {"diary": {"reacts": [{"to": "session_ends", "do": [{"mark_xp": 2}]}]}}
    result = hack({"game": {"xp_per_advance": 10, "everyone": ["diary"], "penalty": 6}, "moves": moves}, trials=600)
    causes = {cause.id: {name: each.mean for name, each in cause.differences.items()} for cause in result.causes_found}
    book = result.shifts["xp"].book.mean
    assert (causes["everyone.diary"]["xp"], causes["everyone.diary"]["rolls"]) == (pytest.approx(2), 0)
    assert causes["xp_per_advance"]["advances"] == pytest.approx(book / 10 - book / 5)
    assert causes["conditions"]["down_beats"] > 0
    for name, shift in result.shifts.items():
        assert sum(each[name] for each in causes.values()) == pytest.approx(shift.difference.mean, abs=1e-9)
    assert "Main cause: 10 XP an Advance." in result.page().answer[4]
    assert len(repr(result.page().brief).splitlines()) < 40


def test_a_stat_that_pays_gains_and_so_do_the_playbooks_that_have_it():
    """One more Wit brings each of three PCs one more XP."""
    moves = {"diary": {"reacts": [{"to": "session_ends", "do": [{"mark_xp": "wit + 1"}]}]}}
    result = hack({"game": {"everyone": "diary"}, "moves": moves}, trials=90)
    gains = {each.id: each.growth.difference.mean for each in (*result.playbook_worths, *result.stat_worths)}
    assert (gains["wit"], gains["grace"]) == pytest.approx((3, 0), abs=0.1)
    assert gains["trickster"] > 0 > gains["beast"]
    assert result.page().answer[-1] == "Stats: Wit (+3.0) gains XP a session."


def test_other_stats_and_dice_can_be_played_change_by_change():
    game = {"rename": {"daring": "body"}, "stats": ["body", "heart", "wit", "spirit", "luck"]}
    game |= {"dice": "d6 vs 2d10", "conditions": {"jinxed": ["luck"], "sore": ["fight"]}, "everyone": ["gamble"]}
    gamble = {"roll": "luck", "if": "not me.jinxed and me.heat < 9", "chance": 0.2, 1: [], 2: ["gain_string"]}
    entice = {"roll": "luck", "10+": ["gain_string"], "7-9": [], "tracks": {"heat": {}}}
    result = hack({"game": game, "moves": {"gamble": gamble, "entice": entice}}, trials=30)
    sides = {each.id: (bool(each.ease.book), bool(each.ease.hack)) for each in result.stat_worths}
    assert (sides["luck"], sides["grace"], sides["body"]) == ((False, True), (True, False), (True, True))
    assert len(result.causes_found) == 6


def test_a_file_that_changes_nothing_is_refused():
    with pytest.raises(InputError, match='no "game" block'):
        hack("duel")


def test_a_move_is_judged_under_the_files_own_basic_moves():
    """XP for a hit with Fight is worth nothing once Fight has no roll."""
    moves = {"edge": {"modifies": [{"move": "fight", "7+": ["mark_xp"]}]}}
    usual = balance({"moves": moves}, quick=True)
    hacked = balance({"moves": moves | {"fight": {"do": ["inflict_condition"]}}}, moves="edge", quick=True)
    assert usual.move_reports[0].growth.low > 0
    assert hacked.verdicts == {"edge": "unmeasured"}
    assert hacked.lines.strong != usual.lines.strong


def test_a_house_rule_is_judged_in_everyones_hands_against_the_games_advance():
    """Three PCs mark 2 XP each, and half an Advance each is 12."""
    moves = {"diary": {"reacts": [{"to": "session_ends", "do": [{"mark_xp": 2}]}]}}
    (report,) = balance({"game": {"everyone": "diary", "xp_per_advance": 8}, "moves": moves}, quick=True).move_reports
    assert (report.growth.mean, report.score.mean) == pytest.approx((6, 0.5))


@pytest.mark.usefixtures("whole_sessions")
def test_fights_that_nobody_can_win_are_not_given_a_length():
    answer = hack({"game": {"without": ["fight"]}}, trials=12).page().answer
    assert "seldom won" in answer[0]
    assert answer[1].startswith("Pace: 0% of fights are won before the cut-off")
