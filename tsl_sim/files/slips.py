"""Slips in typing YAML, and what to tell whoever made them."""

import re

from ruamel.yaml.error import MarkedYAMLError

from tsl_sim.errors import Problem
from tsl_sim.files.scanning import BULLET
from tsl_sim.files.typed import quoted

NO_SPACE = re.compile(r"([^\W\d][\w ]*|\d[-–\d]*\+?):([^\s:].*)")  # daring:2
_NO_COLON = re.compile(r" *(?:- +(?=\w+ +\S))?[\w<>][^:#]*(?:#.*)?")  # roll heart
_NOT_A_COMMA = re.compile("[;\uff1b\uff0c、]")
_OPEN_QUOTE = re.compile(r"[^“”„«»]*[“„«][^“”„«»\"]*|(?:.* )?[‘‚][^‘’']*")


class RunOn(str):
    """Short lines that YAML joined into one text. That suits prose and formulas, but not a name or a list."""

    lines: tuple[str, ...]

    @property
    def has_a_dash(self) -> bool:
        return any(map(BULLET.match, self.lines[1:]))

    @property
    def complaint(self) -> str:
        first, *others = self.lines
        if self.has_a_dash:
            dashed = next(filter(BULLET.match, others))
            return f'"{dashed}" is read as more of "{first}"; line its dash up with the other dashes of its list'
        advice = 'start each entry of a list with "- ", or between brackets put a comma after it'
        return f'"{others[0]}" is read as more of "{first}" on the line above; {advice}'


def syntax_problem(error: MarkedYAMLError, text: str, name: str) -> Problem:
    unclosed = "flow" in (error.context or "") or "quoted" in (error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    lines, last = text.split("\n"), error.problem_mark.line
    nearby = {number: lines[number].strip("\r -") for number in (last - 1, last) if 0 <= number < len(lines)}
    if cramped := [number for number, line in nearby.items() if NO_SPACE.fullmatch(line)]:
        return Problem(f'put a space after the colon in "{nearby[cramped[0]]}"', name, cramped[0] + 1)
    if (number := _line_without_its_colon(error, lines)) is not None:
        line = lines[number].partition(" #")[0].strip().removeprefix("- ")
        key, _, value = line.partition(" ")
        example = f"{key.rstrip('=;')}: {value.lstrip('= ')}".strip()
        return Problem(f"{quoted(line)} needs a colon after its key, as in {quoted(example)}", name, number + 1)
    if "\t" in nearby.get(last, ""):
        advice = "use spaces, not tabs"
    elif nearby.get(last, "").startswith("```"):
        advice = "take out the ``` lines, which came along from a chat or a web page"
    elif unclosed and _NOT_A_COMMA.search(nearby.get(last, "")):
        advice = "put commas between the entries, not semicolons"
    elif unclosed:
        advice = "check that every bracket and quote from this line on is closed"
    elif "single document" in (error.context or ""):
        advice = "take out this --- line, or keep each scene in a file of its own"
    elif any(_is_oddly_dashed(lines[number]) for number in nearby):
        advice = 'start each entry of a list with a plain dash and a space, "- ", and line its keys up'
    elif len(nearby) == 2 and _is_a_dash_out_of_line(lines[last - 1], lines[last]):
        advice = "line this dash up with the other dashes of its list, and check the indentation above it"
    else:
        advice = "check the indentation, and put quotes round text that holds a colon or starts with a symbol"
    return Problem(f"cannot read this YAML ({error.problem}); {advice}", name, mark.line + 1)


def _line_without_its_colon(error: MarkedYAMLError, lines: list[str]) -> int | None:
    """YAML reads on past such a line, and complains only at the next key."""
    if "expected ':'" in (error.problem or ""):
        number: int = error.context_mark.line
        return number if _NO_COLON.fullmatch(lines[number]) else None
    if not re.search("mapping values|found '<block mapping start>'", error.problem or ""):
        return None
    above = [n for n, line in enumerate(lines[: error.problem_mark.line]) if line.partition("#")[0].strip()]
    if not above or not _NO_COLON.fullmatch(lines[above[-1]]):
        return None
    *earlier, number = above
    opener = next((lines[n] for n in earlier[::-1] if _indent(lines[n]) < _indent(lines[number])), ":")
    is_more_of_a_text = not opener.partition(" #")[0].rstrip().endswith(":") and not opener.lstrip().startswith("- ")
    return None if is_more_of_a_text else number


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_oddly_dashed(line: str) -> bool:
    entry = line.lstrip()
    return entry[1:2] != " " and (entry.startswith("*") or BULLET.match(entry) is not None)


def _is_a_dash_out_of_line(above: str, line: str) -> bool:
    """Whether it stands to the right of a line that opens no list."""
    indent_above, indent = _indent(above), _indent(line)
    return BULLET.match(line, indent) is not None and indent > indent_above and not above.rstrip().endswith(":")


def mistake_in_brackets(item: str) -> str | None:
    if separator := _NOT_A_COMMA.search(item):
        return f'put commas, not "{separator[0]}", between the entries of [{item}], or quotes round it if it is one'
    if _OPEN_QUOTE.fullmatch(item):
        return f'the quote in "{item}" is still open where the entry ends; put quotes round the whole entry'
    return None
