"""One PC's cells in a spreadsheet, entered on her sheet."""

import re
from collections.abc import Iterator

from tsl_sim.errors import listed
from tsl_sim.files.text import fold
from tsl_sim.files.typed import plain, quoted
from tsl_sim.language.book import being_read
from tsl_sim.language.values import as_words
from tsl_sim.scenario.rosters.headings import LISTS, NUMBERS, TIES, TRACKS, field_of, person_in
from tsl_sim.scenario.rosters.names import is_nothing, literal, unquoted
from tsl_sim.scenario.rosters.sheets import Sheet

Cells = list[tuple[str, str]]  # each with its heading first

# A spreadsheet saves a checkbox in its own language, and people answer in theirs.
_YES_OR_NO = """
    true/false yes/no y/n t/f on/off 1/0 1.0/0.0 1,0/0,0 wahr/falsch vrai/faux verdadero/falso verdadeiro/falso
    vero/falso waar/onwaar sant/falskt sand/falsk sann/usann tosi/epätosi prawda/fałsz pravda/nepravda igaz/hamis
    doğru/yanliş истина/ложь ja/nein ja/nee ja/nej oui/non sí/no si/no sì/no sim/não tak/nie да/нет はい/いいえ 是/否
"""
_TICKED = {pair.split("/")[0] for pair in _YES_OR_NO.split()} | {"x", "*", "marked", "[x]", *"✓✔☑☒✅"}
_UNTICKED = {pair.split("/")[1] for pair in _YES_OR_NO.split()} | {"☐", "[ ]", "[]"}
# As a workbook holds one, or as CSV shows one: 2024-02-05, 2/5/2024, 5-Feb, 05. Feb, Feb-05.
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}( [\d:]+)?|\d\d?(-|\. ?)[^\W\d]{3,5}\.?|[^\W\d]{3}-\d\d")
# Spreadsheets translate their errors, but keep this shape.
_ERROR = re.compile(r"#[¡¿]?[^\Wa-z][^a-z]{1,20}[!?]|#(N/[A-Z]|NV|GETTING_DATA)|#{3,}|Err:\d{3}")
_MARKED_AS_TEXT = re.compile("^'(?=[-+=@\\uff1d\\uff0b\\uff0d\\uff20])")


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def is_unticked(cell: str) -> bool:
    return is_nothing(cell) or plain(cell).casefold() in _UNTICKED


def for_a_cell(text: str) -> str:
    """A name or pronouns as a cell must hold them to read back."""
    return literal(text) if is_error(text) or text.startswith(("'", '"')) else text


def filled_in(sheet: Sheet, cells: Cells) -> Sheet:
    single: dict[tuple[str, str], tuple[str, str]] = {}
    for heading, typed in cells:
        word, cell = field_of(heading) or "", _MARKED_AS_TEXT.sub("", typed)
        if is_error(cell):
            raise sheet.error(f"the cell under {quoted(heading)} shows the error {cell}; mend it or clear it")
        if word not in ("name", *TIES) and is_nothing(cell):  # someone may be called Na
            continue
        if word == "unclear":
            advice = 'call it "Strings held" or "Strings on me"'
            raise sheet.error(f"cannot tell who holds the Strings under {quoted(heading)}; {advice}")
        key = word, fold(heading) if word == "track" else person_in(heading).casefold()
        if word not in LISTS and key in single:
            if plain(single[key][1]).casefold() != plain(cell).casefold():
                both = listed(
                    f"{quoted(value)} under {quoted(title)}" for title, value in (single[key], (heading, cell))
                )
                raise sheet.error(f"two headings mean the same but disagree, with {both}; keep one")
            continue
        single[key] = heading, cell
        _enter(sheet, word, heading, cell)
    return sheet


def _enter(sheet: Sheet, word: str, heading: str, cell: str) -> None:
    unticked = is_unticked(cell)
    if word in (*being_read().stats, *NUMBERS, *TRACKS, "track") and _DATE.fullmatch(cell):
        advice = "a spreadsheet makes one of what looks like 2/5, so type the first number alone"
        raise sheet.error(f"the cell under {quoted(heading)} holds the date {cell.removesuffix(' 00:00:00')}; {advice}")
    if word in ("name", "pronouns", "playbook"):
        setattr(sheet, word, unquoted(cell))
    elif word in being_read().stats:
        sheet.stats[word] = cell
    elif word in NUMBERS:
        sheet.numbers[word] = cell
    elif word in (*TRACKS, "track"):
        sheet.tracks[fold(heading.partition("(")[0]).removesuffix("_track")] = cell
    elif word in (*being_read().conditions, "out"):
        if not unticked and plain(cell).casefold().removesuffix("\ufe0f") not in {*_TICKED, word}:
            raise sheet.error(f"expected TRUE, FALSE, x or nothing, found {quoted(cell)} (under {heading})")
        if word == "out":
            sheet.out = not unticked
        elif not unticked:
            sheet.conditions.append(word)
    elif word == "count_held":
        sheet.strings.append((person_in(heading), cell))
    elif word == "count_on_her":
        sheet.strings_on_her.append((person_in(heading), cell))
    elif word == "moves":
        sheet.moves = [*(sheet.moves or ()), cell]
    elif word in ("strings", "strings_on_her"):
        getattr(sheet, word).append((cell, None))
    elif word in TIES:
        getattr(sheet, word).append(cell)
    elif not unticked:
        getattr(sheet, word).extend(_conditions(sheet, heading, cell))


def _entries(cell: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[,;|\n]", cell) if entry.strip()]


def _conditions(sheet: Sheet, heading: str, cell: str) -> Iterator[str]:
    for entry in (word for part in _entries(cell) for word in as_words(plain(part).replace("&", ","))):
        if entry.isdigit():
            raise sheet.error(f'name the Conditions, as in "Angry, Guilty"; found {quoted(cell)} (under {heading})')
        words = [word for word in fold(entry).split("_") if word not in ("", "and")]
        yield from words if set(map(being_read().own, words)) <= set(being_read().conditions) else [entry]
