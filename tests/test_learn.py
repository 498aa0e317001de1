"""Habits fitted to a table's logs. Every log here is invented, in the layout that its format is known to have."""

import json
import random
import re
from base64 import b64encode

import pytest

import tsl_sim
from tsl_sim import InputError
from tsl_sim.files.documents import to_yaml
from tsl_sim.scenario.logs.rolls import read_logs

ROLLS = [("Zoë", "Fight", 9), ("Bree", "Entice", 5), ("Zoë", "Figure Out a Person", 11)]
READ = [("Zoë", "fight"), ("Bree", "entice"), ("Zoë", "figure_out_a_person")]
SECRET = "my real address"
MIXED = ("fight", "entice", "figure_out_a_person", "defy_disaster", "emotional_support")
PARTY = [{"name": name, "stats": {"daring": 1, "heart": 1, "wit": 1}} for name in ("Ash", "Bree", "Cass")]
FIGHT = {"party": PARTY, "foes": [{"name": "Queen", "threshold": 4}]}
HOUR = 3_600_000


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def as_csv(rolls, between=",", end="\n"):
    rows = [("session", "who", "move", "total"), *((1, *roll) for roll in rolls)]
    return "".join(between.join(map(str, row)) + end for row in rows)


def as_shown(rolls):
    card = (
        '<div class="message general" data-messageid="-{}"><span class="tstamp">March 4, 2025 8:{}0PM</span>'
        '<span class="by">Player:</span><div class="sheet-rolltemplate-2d6-roll"><div class="sheet-topline">'
        '<span>{}</span>: <span>{}</span></div><span class="inlinerollresult">{}</span></div></div>'
    )
    chat = f'<div class="message general"><span class="by">Player:</span>{SECRET}</div>'
    return chat + "".join(card.format(number, number, *roll) for number, roll in enumerate(rolls))


def as_data(rolls):
    messages = {
        f"-{number}": {
            "who": "Player",
            "type": "general",
            ".priority": number * HOUR / 6,
            "rolltemplate": "2d6-roll",
            "content": f"{{{{character={who}}}}} {{{{title={move}}}}} {{{{roll=$[[0]]}}}}",
            "inlinerolls": [{"expression": "2d6+-1+0", "results": {"total": total}}],
        }
        for number, (who, move, total) in enumerate(rolls)
    }
    pages = [messages | {"-chat": {"who": "Player", "type": "general", "content": SECRET}}]
    return f'<script>var msgdata = "{b64encode(json.dumps(pages).encode()).decode()}";</script>'


def as_records(rolls, apart=HOUR // 6):
    records = [
        {
            "_id": f"m{number}",
            "timestamp": number * apart,
            "speaker": {"actor": "a", "alias": who},
            "rolls": [
                json.dumps({"class": "RollPbtA", "formula": "2d6 + 1", "total": total, "options": {"title": move}})
            ],
        }
        for number, (who, move, total) in enumerate(rolls)
    ]
    return [*records[::-1], {"_id": "chat", "speaker": {"alias": "Player"}, "content": SECRET}]


LOGS = {
    "plain.csv": (as_csv(ROLLS), "utf-8"),
    "excel.csv": (as_csv(ROLLS, ";", "\r\n"), "cp1252"),
    "marked.csv": (as_csv(ROLLS, ",", ",,\r\n"), "utf-8-sig"),
    "unicode.txt": (as_csv(ROLLS, "\t", "\r\n"), "utf-16"),
    "shown.html": (as_shown(ROLLS), "utf-8"),
    "data.html": (as_data(ROLLS), "utf-8"),
    "messages.json": (json.dumps(as_records(ROLLS)), "utf-8"),
    "messages.db": ("\n".join(map(json.dumps, as_records(ROLLS))), "utf-8"),
}


def test_a_session_is_one_however_its_name_is_typed(write):
    rows = "".join(f"{session},Ash,Fight,7\n" for session in ("1", "\uff11", "", "#1", "2"))
    log = read_logs([write("log.csv", f"session,who,move,total\n{rows}", "utf-8")], None)
    assert list(map(len, log.sessions)) == [4, 1]


@pytest.mark.parametrize("name", LOGS)
def test_every_format_gives_the_same_rolls_and_no_chat(name, write):
    log = read_logs([write(name, *LOGS[name])], None)
    assert [[roll[:2] for roll in session] for session in log.sessions] == [READ]
    assert SECRET not in repr(log)


def test_sessions_are_cut_at_gaps_and_a_message_counts_once(write):
    text = json.dumps(as_records(ROLLS, apart=24 * HOUR))
    log = read_logs([write("one.json", text), write("again.json", text)], None)
    assert list(map(len, log.sessions)) == [1, 1, 1]


@pytest.mark.parametrize("spelling", ["{}.0", '"{}"', "{:e}"])
def test_a_time_is_the_same_however_its_number_is_written(spelling, write):
    text = json.dumps(as_records(ROLLS, apart=24 * HOUR))
    text = re.sub(r'(?<="timestamp": )\d+', lambda time: spelling.format(int(time[0])), text)
    log = read_logs([write("messages.json", text)], None)
    assert [[roll.time for roll in session] for session in log.sessions] == [[0], [86_400], [172_800]]


def test_skipped_rows_are_named_with_their_reasons_and_no_text(write):
    odd = [("GM", "Fight", 7), ("Bree", "Fight", 99), ("", "Fight", 7), ("Bree", f"and then I told her {SECRET}", 8)]
    result = tsl_sim.learn(write("log.csv", as_csv([*ROLLS, *odd])))
    answer = result.to_dict()
    assert [(each["lines"], each["reason"].split()[1]) for each in answer["skipped"]] == [
        ([5], "the"),
        ([6], "total"),
        ([7], "is"),
    ]
    assert [each["lines"] for each in answer["outside_the_mix"]] == [[8]]
    assert SECRET not in str(result) + json.dumps(answer)
    for each in result.mix:  # three rolls weigh little against typical play
        assert abs(each.fitted - each.typical) < 3 / 43 + 0.01
    assert "spotlight" not in answer["habits"]["learned"]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("log.csv", "a,b\n1,2\n", "headings of a log"),
        ("log.csv", as_csv([]), "no roll by a PC"),
        ("log.html", "<p>Please log in</p>", "no Roll20 chat messages"),
        ("log.json", '{"name": "an actor"}', "none of Foundry's chat messages"),
        ("log.json", "[{", "JSON"),
        ("log.pdf", "%PDF", "a log is a spreadsheet"),
    ],
)
def test_an_unreadable_log_is_refused(name, text, words, write):
    with pytest.raises(InputError, match=words):
        tsl_sim.learn(write(name, text))


def test_the_output_replaces_no_file_of_hers(write):
    mine = write("mine.yaml", "party: [Ash]")
    with pytest.raises(InputError, match="--force"):
        tsl_sim.learn(write("log.csv", as_csv(ROLLS)), output=mine)
    assert mine.read_text() == "party: [Ash]"


def mix_of(result):
    moves = result.moves.query("counts == 'move' and side == 'players'").set_index("move")["mean"][list(MIXED)]
    return moves / moves.sum()


def test_a_long_log_gives_back_the_habits_that_made_it_and_narrows_the_range(write):
    habits = {"players": {"style": "typical", "favours": {"fight": 0.5, "entice": 2.5}}}
    truth = tsl_sim.simulate(FIGHT | habits | {"spotlight_weights": {"Ash": 2}}, trials=2_000, seed=1)
    dice = random.Random(1)
    who = dice.choices(["Ash", "Bree", "Cass"], [2, 1, 1], k=1_500)
    moves = dice.choices(MIXED, mix_of(truth), k=1_500)
    log = write("log.csv", as_csv(zip(who, moves, [7] * 1_500, strict=True)))
    tsl_sim.learn(log, party=write("party.yaml", to_yaml(FIGHT)), output=log.with_name("ours.yaml"))

    fitted = tsl_sim.simulate(write("fight.yaml", to_yaml(FIGHT | {"include": "ours.yaml"})), trials=2_000, seed=2)
    assert (mix_of(fitted) - mix_of(truth)).abs().max() < 0.04
    assert fitted.metrics["turns"].mean == pytest.approx(truth.metrics["turns"].mean, rel=0.1)
    rolls = {name: each["turns"]["mean"] for name, each in fitted.to_dict()["pcs"].items()}
    assert rolls["Ash"] / sum(rolls.values()) == pytest.approx(1 / 2, abs=0.05)

    def width(result):
        low, high = result.across.range_of("turns")
        return (high - low) / result.metrics["turns"].mean

    assert width(fitted) < 0.7 * width(tsl_sim.simulate(FIGHT, trials=500, seed=2))
