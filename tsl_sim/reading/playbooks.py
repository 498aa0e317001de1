"""What makes a page of moves a playbook: its stat lines, and which moves she starts with."""

import re
from dataclasses import dataclass, field, replace

from tsl_sim.files.text import fold
from tsl_sim.language.book import being_read
from tsl_sim.reading.formulas import formula_at
from tsl_sim.reading.game_words import game_word_in
from tsl_sim.reading.own_words import any_of, stat_called, stats
from tsl_sim.reading.passages import Passage
from tsl_sim.reading.pasted import Line
from tsl_sim.reading.people import Voice
from tsl_sim.reading.text import Clause, Sentence, UnreadableError
from tsl_sim.reading.values import Names

Column = dict[str, int]

_VALUE = r"[-+=]? ?\d\b"
_SECTIONS = {
    "stats": r"(starting )?(stats?|stat (lines?|columns?))|character creation",
    "starting": r"(starting|core|signature) moves?",
    "optional": r"((optional|other|playbook|additional|\w+) )?moves",
    "feature": r"(playbook )?features?",
    "aside": r"advance(s|ments?)?|relationships|aesthetics|looks?|names?|playing the .*|example archetypes"
    r"",
}
_LISTED = {"feature": "Feature: ", "starting": "Start with: ", "optional": "Choose from: "}
_NEEDS = "Apart from the feature, these work only while "
_ABOUT_THE_SHEET = re.compile(
    r"\b(start|begin)s? with\b|\b(choose|pick) (one|two|\d)\b.*\b(more|others?|moves?|columns?|lines?|rows?"
    r"|sets?|arrays?)\b"
    r"|add \+?1 (each )?to two|^\(?(choose|pick) (one|two|1|2)\W*$",
    re.IGNORECASE,
)
_OTHER_PICKS = re.compile(r"\b(choose|pick) (one|three|four|[134])( more| others?| (\w+ )?moves?)", re.IGNORECASE)


def without_stat_lines(lines: list[Line]) -> tuple[list[Line], list[Column], list[Clause]]:
    """They come as rows, as columns side by side, or as a table under the stats' names."""
    kept, values, clauses = list[Line](), {stat: list[int]() for stat in being_read().stats}, list[Clause]()
    heading: list[str] = []
    for line in lines:
        words = fold(line.text).split("_")
        named = list(filter(None, map(stat_called, words)))
        is_short = len(words) < len(values) + 3
        if sorted(named) == sorted(values) and not re.search(r"\d", line.text):
            heading = named if is_short else []
        found = _stats_in(line.text, heading)
        for stat, value in found:
            values[stat].append(value)
        if found or (heading and is_short and set(heading) <= set(named)):
            clauses.append(Clause(line.text, "mechanics", line.number))
        else:
            follows_stats = bool(clauses) and clauses[-1].line >= line.number - 1
            kept.append(replace(line, follows_a_gap=line.follows_a_gap or follows_stats))
    if len({len(each) for each in values.values()}) != 1 or not any(values.values()):
        return lines, [], []
    return kept, [dict(zip(values, column, strict=True)) for column in zip(*values.values(), strict=True)], clauses


def _stats_in(text: str, heading: list[str]) -> list[tuple[str, int]]:
    numbers = [_number(each) for each in re.findall(_VALUE, text)]
    if heading and len(numbers) >= len(heading) and len(re.findall(r"[^\W\d]+", text)) <= 1:
        return list(zip(heading, numbers[-len(heading) :], strict=True))
    name_first = re.compile(rf"\b({any_of(stats())})\b:? ?((?:{_VALUE}(?: ?/ ?| or | )?)+)", re.IGNORECASE)
    value_first = re.compile(rf"({_VALUE}) ({any_of(stats())})\b", re.IGNORECASE)
    for pattern in (value_first, name_first) if re.match(_VALUE, text) else (name_first, value_first):
        pairs = [each if pattern is name_first else each[::-1] for each in pattern.findall(text)]
        others = re.findall(r"[^\W\d]+", pattern.sub("", text))
        if pairs and len(others) <= (len(pairs) > len(being_read().stats) - 2) * 6:
            return [
                (stat_called(stat) or "", _number(value)) for stat, each in pairs for value in re.findall(_VALUE, each)
            ]
    return []


def _number(words: str) -> int:
    return int(words.replace(" ", "").removeprefix("="))


@dataclass
class Sheet:
    """A playbook's page, with its own sections set apart from its moves."""

    name: str = ""
    moves: list[tuple[Passage, str]] = field(default_factory=list)  # each with the section that it is in
    lines: list[Line] = field(default_factory=list)  # that are about the playbook itself

    @staticmethod
    def of(passages: list[Passage]) -> "Sheet":
        sheet, section = Sheet(), ""
        for passage in passages:
            title = re.sub(r"\s*\(.*\)", "", passage.title).lower()
            kind = next((kind for kind, words in _SECTIONS.items() if re.fullmatch(words, title)), None)
            if named := re.fullmatch(r"(?i)(?:playbook )?feature ?[:-] (.+)", passage.title):
                sheet.moves.append((replace(passage, title=named[1]), "feature"))
            elif kind or not passage.title or not (sheet.name or sheet.moves or section):
                sheet.name = sheet.name or ("" if kind else passage.title)
                sheet.lines += passage.lines
                section = kind or section
            else:
                own = [line for line in passage.lines if not _is_about_the_moves(line.text)]
                sheet.lines += (line for line in passage.lines if line not in own)
                sheet.moves.append((replace(passage, lines=own), section))
        return sheet

    def written(self, ids: list[str], columns: list[Column], names: Names) -> tuple[dict[str, object], list[Clause]]:
        groups = {"feature": list[str](), "starting": list[str](), "optional": list[str]()}
        keys: dict[str, object] = {"name": self.name} if self.name else {}
        clauses = [self._account_for(line, groups, keys, names) for line in self.lines]
        for identifier, (passage, section) in zip(ids, self.moves, strict=True):
            group = section if section in groups else "optional"
            group = "starting" if passage.marker == "ticked" or "(starting" in passage.title.lower() else group
            if not any(identifier in each for each in groups.values()):
                groups[group].append(identifier)
        return keys | {"columns": columns} | {key: moves for key, moves in groups.items() if moves}, clauses

    def _account_for(self, line: Line, groups: dict[str, list[str]], keys: dict[str, object], names: Names) -> Clause:
        text, read = line.text, Clause(line.text, "mechanics", line.number)
        for group, label in _LISTED.items():
            if text.startswith(label):
                groups[group] += names.titles(text.removeprefix(label).removesuffix("."))
                return read
        if text.startswith("Text: "):
            keys["text"] = text.removeprefix("Text: ")
            return replace(read, kind="story")
        if text.startswith(_NEEDS) and (need := _need(text.removeprefix(_NEEDS).removesuffix("."), names)):
            keys["moves_need"] = need
            return read
        if _ABOUT_THE_SHEET.search(text):
            start = re.search(r"(?i)(?:start|begin)s? with (.*?)(?:\b(?:choose|pick)\b|$)", text)
            titles = [passage.title for passage, _ in self.moves if start and passage.title.lower() in start[1].lower()]
            groups["starting"] += (names.vocabulary.move(title) or fold(title) for title in titles)
            is_unusual = _OTHER_PICKS.search(text)
            return replace(read, kind="unread", note="a new PC is always played with two picks") if is_unusual else read
        is_story = not game_word_in(text)
        return replace(read, kind="story") if is_story else replace(read, kind="unread", note="it is part of no move")


def _is_about_the_moves(text: str) -> bool:
    return bool(
        re.search(
            r"(?i)(start|begin)s? with .*\b(choose|pick)\b|^\W*(choose|pick) \w+ (more|other)\W*(moves?)?\W*$", text
        )
    )


def _need(words: str, names: Names) -> str | None:
    read = formula_at("claim", Sentence(words, names.vocabulary.masked(words), 0), 0, names)
    try:
        return read[0].written(Voice()) if read and read[1] >= len(words) else None
    except UnreadableError:
        return None
