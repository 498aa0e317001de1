"""One scene, told roll by roll."""

from collections.abc import Iterator
from itertools import groupby

from tsl_sim.model.scenario import Scenario
from tsl_sim.model.terms import ENDINGS, spoken
from tsl_sim.present.page import Bullets, Page
from tsl_sim.present.pages.simulate import label_of
from tsl_sim.present.wording import counted, possessive
from tsl_sim.studies.replay import AMONG, Replay
from tsl_sim.studies.result import Record

_HOW_CHOSEN = {
    "typical": f"It is the nearest to the middle of {AMONG:,} scenes in length and cost",
    "lucky": f"Of {AMONG:,} scenes, about one in fifty went better",
    "disastrous": f"Of {AMONG:,} scenes, about one in a hundred went worse",
    "random": "It was drawn at random",
}
_LINES = {
    "modifier": "",
    "turn": "",
    "mark": "{who} marks {condition}.",
    "clear": "{who} clears {condition}.",
    "defeated": "{who} is Defeated.",
    "helpless": "{who} is out of the scene.",
    "won_over": "{who} is won over.",
    "arrives": "{who} joins the scene.",
    "gain_string": "{who} gains a String on {other}.",
    "lose_string": "{who} loses a String on {other}.",
    "spend_string": "{who} spends a String on {other}{purpose}.",
    "spend_generic": "The GM spends a generic String through {who}{purpose}.",
    "string_advance": "That is {their} fourth: a String Advance.",
    "xp": "{who} marks {amount} XP.",
    "forward": "{who} takes {amount:+} forward.",
    "ongoing": "{who} takes {amount:+} ongoing.",
    "ask": "{who} asks {questions}.",
    "smitten": "{who} is Smitten with {other}.",
    "end_smitten": "{who} is no longer Smitten with {other}.",
    "track": "{Detail} is now {amount}.",
    "cancel": "{who} stops it.",
    "upgrade": "{who} lifts the result a tier.",
    "reroll": "{who} rerolls.",
    "borrow": "{who} borrows {Detail} from {other}.",
}


def page(result: Replay) -> Page:
    scenario, metrics = result._scenario, result.metrics
    ending = next(name for name in (*scenario.file.endings, *ENDINGS) if metrics[name])
    cost = f"{counted(metrics['conditions_taken'], 'Condition')} taken and {counted(metrics['pcs_out'], 'PC')} out"
    answer = [
        f"A {result.kind} scene: {counted(metrics['turns'], 'roll')}, with {cost}. {label_of(ending, scenario)}.",
        f"{_HOW_CHOSEN[result.kind]} (seed {result.seed}). Who picks what follows the assumed habits.",
    ]
    sections = []
    for turn, group in groupby(result.records(), lambda record: record["turn"]):
        events = list(group)
        title = f"Roll {turn}: {events[0]['who']}" if turn else "As the scene opens"
        sections.append(Bullets(title, list(_lines(events, scenario)) or ["No move is open, so the turn passes."]))
    return Page(scenario.name, answer, sections)


def _lines(events: list[Record], scenario: Scenario) -> Iterator[str]:
    """A line for each step, with what a pick does on the same line as the pick."""
    line, modifier, shown = "", 0, None
    for event in events:
        kind, amount = event["event"], event["amount"]
        if kind in ("move", "pick") and line:
            yield line
            line = ""
        if kind == "modifier":
            modifier = amount
        if kind == "dice":
            shown = amount + modifier
            words = f"The dice show {amount}, {modifier:+} makes {shown}."
        elif kind == "total":
            words = "" if amount == shown else f"The total is now {amount}."
        else:
            words = _sentence(event, scenario)
        line = f"{line} {words[:1].upper() * (not event['who']) or words[:1]}{words[1:]}".strip()
    if line:
        yield line


def _sentence(event: Record, scenario: Scenario) -> str:
    kind, detail = event["event"], event["detail"]
    who, other = event["who"] or "someone outside the scene", event["other"] or "someone outside the scene"
    if kind == "move":
        title = scenario.title_of(event["move"])
        if detail:
            return f"{title} applies for {who}."
        aimed = event["other"] and scenario.moves[event["move"]].target in ("foe", "ally")
        return f"{who} makes the move {title}{f' on {other}' if aimed else ''}."
    if kind == "tier":
        return f"That is a {detail}."
    if kind == "pick":
        chooser = who if event["who"] and event["move"] != "down_beat" else "The GM"
        return f'{chooser} picks "{spoken(detail)}".'
    pronouns = next((pc.pronouns for pc in scenario.party if pc.name == who), "")
    return _LINES[kind].format(
        who=who,
        other=other,
        amount=event["amount"],
        their=possessive(pronouns, who),
        condition=detail.capitalize() or "a Condition",
        purpose=f" for {detail}" if detail else "",
        questions=counted(event["amount"], "question"),
        Detail=spoken(detail).title(),
    )
