"""The entries of a scene's log as sentences."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from tsl_sim.language import log
from tsl_sim.language.game import GM_MOVES, STAGGER, TEMPT, Game
from tsl_sim.language.ids import titled
from tsl_sim.language.log import Blanks, Entry, Line
from tsl_sim.language.moves import Move
from tsl_sim.present.labels import option_name
from tsl_sim.present.wording import capitalized, counted, ordinal, possessive
from tsl_sim.scenario.characters import Foe
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.replay.result import Step

_BEATS = ("a down beat", "a mixed beat", "an up beat")
_NO_ATTACK = ("entice", "figure_out_a_person")
_INITIATIVES = (log.LASHES_OUT, log.LEFT_ALONE)
_OUTSIDER = "someone outside the scene"


def lines_of(steps: list[Step], scenario: Scenario, wounds: Counter[str]) -> Iterator[str]:
    """A line for each move and pick, with what it does. `wounds` counts NPCs' Conditions."""
    text, modifier, previous = "", 0, None
    dice_to_come = False
    foes = {npc.name: npc for npc in scenario.npcs}
    for (_, entry, amount), following in zip_longest(steps, steps[1:]):
        line = entry.line
        if text and _opens_a_line(entry, previous, dice_to_come):
            yield text
            text = ""
        if line == log.MOVE and not entry.detail and scenario.moves[entry.move].roll:
            dice_to_come = True
        elif line == log.DICE:
            dice_to_come = False
        if line == log.MODIFIER:
            modifier = amount
        if line == log.DICE:
            words = f"The dice show {amount}" + (f", and {modifier:+} makes {amount + modifier}." if modifier else ".")
        elif line == log.TOTAL:
            words = "" if previous == log.DICE else f"The total is {amount}."
        elif line in (log.MARK, log.CLEAR) and entry.who in foes:
            foe = foes[entry.who]
            wounds[foe.name] += 1 if line == log.MARK else -1
            words = f"{foe.name} {line.kind}s a Condition ({wounds[foe.name]} of {foe.threshold})."
            reacts = line == log.MARK and isinstance(foe, Foe) and foe.on_condition
            if reacts and following and _is_a_foes_own(following.entry):
                words += f" {foe.name} reacts."
        elif line == log.PICK and entry.who in foes and wounds[entry.who] >= foes[entry.who].threshold:
            words = f"Going down, {_sentence(entry, amount, scenario)}"
        else:
            words = _sentence(entry, amount, scenario)
        if words.startswith(_OUTSIDER):
            words = capitalized(words)
        if words.endswith(("?.", "!.")):  # as some moves' names do
            words = words[:-1]
        text, previous = f"{text} {words}".strip(), line
    if text:
        yield text


def _opens_a_line(entry: Entry, previous: Line | None, dice_to_come: bool) -> bool:
    """What adds to a roll stays with the roll, and a foe's initiative with the GM's move that it brings."""
    if entry.line == log.MOVE:
        return not (entry.detail and dice_to_come)
    if entry.line == log.PICK:
        return previous not in _INITIATIVES
    return entry.line in (*_INITIATIVES, log.SUPPORTS, log.ACTS_OUT, log.ADVANCE)


def _is_a_foes_own(entry: Entry) -> bool:
    """A foe's own effects belong to no move, unless they call for the GM's."""
    return entry.move in ("", GM_MOVES) and entry.line != log.DEFEATED


def _is_a_pc(name: str, scenario: Scenario) -> bool:
    return any(pc.name == name for pc in scenario.party)


def _move(entry: Entry, scenario: Scenario) -> str:
    who, other = entry.who or _OUTSIDER, entry.other
    move, title = scenario.moves[entry.move], scenario.title_of(entry.move)
    if entry.detail:
        return f"{title} applies for {who}."
    if entry.move == TEMPT and _is_a_pc(other, scenario):
        return f"{who} tempts {other} with XP."
    if entry.move == STAGGER:
        return f"{who} Staggers."
    aimed = other and move.target in ("foe", "ally", "partner")
    if move.roll:
        how = "for" if move.target != "foe" else "on" if entry.move in _NO_ATTACK else "against"
        return f"{who} rolls {title}" + (f" {how} {other}." if aimed else ".")
    return f"{who} makes the move {title}" + (f", on {other}." if aimed else ".")


def _sentence(entry: Entry, amount: int, scenario: Scenario) -> str:
    line, detail = entry.line, entry.detail
    if line == log.MOVE:
        return _move(entry, scenario)
    if line == log.TRACK and scenario.tracks[detail].max == 1:
        return ""  # a move's own bookkeeping
    if line == log.TRACK and amount and amount in scenario.tracks[detail].at:
        return f"{titled(detail)} reaches {amount}."
    if line == log.TIER:
        return _tier(detail, scenario.moves[entry.move], scenario.game)
    if line == log.PICK and (entry.move, detail) == (GM_MOVES, "narrative"):
        return "The GM makes a move that changes only the story."
    if line == log.PICK and entry.move == GM_MOVES:
        return f"The GM makes a move: {option_name(detail)}."
    if line == log.PICK:
        return f"{entry.who or 'The GM'} picks {option_name(detail)}."
    if line == log.DEFEATED and _is_a_pc(entry.who, scenario):
        one_too_many = ordinal(len(scenario.game.conditions) + 1)
        article = "an" if one_too_many.startswith(("e", "8", "11", "18")) else "a"
        return f"{entry.who} must mark {article} {one_too_many} Condition, and is Defeated."
    assert line.told is not None, line
    return line.told.format_map(_blanks(entry, amount, scenario)._asdict())


def _tier(label: str, move: Move, game: Game) -> str:
    beats = {tier.label: beat for tier, beat in zip(game.tiers, _BEATS, strict=True)}
    if sixes := next((tier for tier in move.tiers if tier.sixes and tier.label == label), None):
        return f"That is {sixes.words} ({label})."
    if (move.dice or game.dice).usual.against:
        beaten = "none" if label.endswith("-") else label.removesuffix("+")
        return f"That beats {beaten} of the dice against it" + (f": {beats[label]}." if label in beats else ".")
    return f"That is {beats[label]} ({label})." if label in beats else f"That falls in the tier {label}."


def _blanks(entry: Entry, amount: int, scenario: Scenario) -> Blanks:
    who, detail = entry.who or _OUTSIDER, entry.detail
    pronouns = next((pc.pronouns for pc in scenario.party if pc.name == who), "")
    return Blanks(
        who=who,
        other=entry.other or _OUTSIDER,
        their=possessive(pronouns, who),
        amount=amount,
        move=scenario.title_of(entry.move) if entry.move in scenario.moves else "",
        detail=detail,
        Detail=titled(detail),
        condition=detail.capitalize() or "a Condition",
        purpose=f" for {detail}" if detail else "",
        questions=counted(amount, "question"),
        advance_string=ordinal(scenario.game.string_advance_at),
    )
