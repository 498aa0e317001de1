"""One scene, told roll by roll."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, zip_longest

from tsl_sim.language.game import TEMPT
from tsl_sim.language.ids import titled
from tsl_sim.language.log import LINES
from tsl_sim.language.metrics import ENDINGS
from tsl_sim.present.labels import label_of, option_name
from tsl_sim.present.page import Bullets, Page
from tsl_sim.present.wording import capitalized, counted, possessive
from tsl_sim.scenario.loading import only_one_scene
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.replay.run import AMONG, Replay
from tsl_sim.studies.result import Record

_HOW_CHOSEN = {
    "typical": f"It is the nearest to the middle of {AMONG:,} scenes in length and cost",
    "lucky": f"Of {AMONG:,} scenes, no more than one in fifty went better",
    "disastrous": f"Of {AMONG:,} scenes, no more than one in a hundred went worse",
    "random": "It was drawn at random",
}
_BEATS = {"10+": "an up beat", "7-9": "a mixed beat", "6-": "a down beat"}
_OUTSIDER = "someone outside the scene"


def headline(result: Replay) -> str:
    scenario, metrics = result._scenario, result.metrics
    ending = next(name for name in (*scenario.file.endings, *ENDINGS) if metrics[name])
    out = counted(metrics["pcs_out"], "PC") if metrics["pcs_out"] else "nobody"
    cost = f"{counted(metrics['conditions_taken'], 'Condition')} taken and {out} out"
    outcome = label_of(ending, scenario).rstrip(".")
    return f"A {result.kind} scene: {counted(metrics['turns'], 'roll')}, with {cost}. {outcome}."


def page(result: Replay) -> Page:
    scenario = result._scenario
    answer = [
        headline(result),
        *only_one_scene(scenario),
        f"{_HOW_CHOSEN[result.kind]} (seed {result.seed}). Every choice follows assumed habits, not rules.",
    ]
    sections, wounds = [], Counter[str]()
    for turn, group in groupby(result.records(), lambda record: record["turn"]):
        events = list(group)
        title = f"Roll {turn}: {events[0]['who']}" if turn else "As the scene opens"
        lines = list(_lines(events, scenario, wounds))
        sections.append(Bullets(title, lines or [f"{events[0]['who']} has no move to make, so the turn passes."]))
    return Page(scenario.name, answer, sections)


def _lines(events: list[Record], scenario: Scenario, wounds: Counter[str]) -> Iterator[str]:
    """A line for each step, with what a pick does on the same line as the pick. `wounds` counts foes' Conditions."""
    line, modifier, previous = "", 0, ""
    foes = {foe.name: foe for foe in scenario.foes}
    for event, following in zip_longest(events, events[1:]):
        kind, amount = event["event"], event["amount"]
        if kind in ("move", "pick") and line:
            yield line
            line = ""
        if kind == "modifier":
            modifier = amount
        if kind == "dice":
            words = f"The dice show {amount}" + (f", and {modifier:+} makes {amount + modifier}." if modifier else ".")
        elif kind == "total":
            words = "" if previous == "dice" else f"The total is {amount}."
        elif kind in ("mark", "clear") and (foe := foes.get(event["who"])):
            wounds[foe.name] += 1 if kind == "mark" else -1
            words = f"{foe.name} {kind}s a Condition ({wounds[foe.name]} of {foe.threshold})."
            # A foe's own effects belong to no move, unless they call for the GM's.
            answered = following and following["move"] in ("", "down_beat") and following["event"] != "defeated"
            if kind == "mark" and foe.on_condition and answered:
                words += f" {foe.name} reacts."
        else:
            words = _sentence(event, scenario)
        if words.startswith(_OUTSIDER):
            words = capitalized(words)
        if words.endswith(("?.", "!.")):  # as some moves' names do
            words = words[:-1]
        line, previous = f"{line} {words}".strip(), kind
    if line:
        yield line


def _move(event: Record, scenario: Scenario) -> str:
    who, other = event["who"] or _OUTSIDER, event["other"]
    move, title = scenario.moves[event["move"]], scenario.title_of(event["move"])
    if event["detail"]:
        return f"{title} applies for {who}."
    if event["move"] == TEMPT and any(pc.name == other for pc in scenario.party):
        return f"{who} tempts {other} with XP."
    aimed = other and move.target in ("foe", "ally")
    if move.roll:
        return f"{who} rolls {title}" + (f" {'for' if move.target == 'ally' else 'against'} {other}." if aimed else ".")
    return f"{who} makes the move {title}" + (f", on {other}." if aimed else ".")


def _sentence(event: Record, scenario: Scenario) -> str:
    kind, detail = event["event"], event["detail"]
    who, other = event["who"] or _OUTSIDER, event["other"] or _OUTSIDER
    if kind == "move":
        return _move(event, scenario)
    if kind == "track" and scenario.tracks[detail].max == 1:
        return ""  # a move's own bookkeeping
    if kind == "tier":
        return f"That is {_BEATS[detail]} ({detail})." if detail in _BEATS else f"That falls in the tier {detail}."
    if kind == "pick" and event["move"] == "down_beat":
        return f"The GM makes a move: {option_name(detail)}."
    if kind == "pick":
        return f"{event['who'] or 'The GM'} picks {option_name(detail)}."
    if kind == "defeated" and any(pc.name == who for pc in scenario.party):
        return f"{who} must mark a sixth Condition, and is Defeated."
    pronouns = next((pc.pronouns for pc in scenario.party if pc.name == who), "")
    return (LINES[kind].told or "").format(
        who=who,
        other=other,
        amount=event["amount"],
        their=possessive(pronouns, who),
        condition=detail.capitalize() or "a Condition",
        purpose=f" for {detail}" if detail else "",
        questions=counted(event["amount"], "question"),
        Detail=titled(detail),
    )
