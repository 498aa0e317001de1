"""Characters on the official Roll20 sheet, as VTT Enhancement Suite exports them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tsl_sim.files.exports import dig, items_at, text_at
from tsl_sim.files.text import fold
from tsl_sim.files.typed import quoted
from tsl_sim.language.book import being_read
from tsl_sim.language.values import read_whole
from tsl_sim.scenario.rosters.notes import Notes
from tsl_sim.scenario.rosters.sheets import Sheet

Row = defaultdict[str, str]

# A row's generated id may hold underscores, but the names of its fields do not.
_REPEATING = re.compile(r"repeating_([a-z]+)_(.+)_([^_]+)")


def is_character(record: Any) -> bool:
    return isinstance(dig(_character(record), "attribs"), list)


def sheets(path: Path, records: list[Any], notes: Notes) -> Iterator[Sheet]:
    for character in map(_character, records):
        values: Row = defaultdict(str)
        values |= {text_at(each, "name"): text_at(each, "current") for each in items_at(character, "attribs")}
        rows = _sections(values)
        sheet = _sheet(path, character, values, rows)
        if not (sheet.playbook or values["playbook-name"] or rows["stats"] or any(sheet.stats.values())):
            raise sheet.error("there is no playbook and no stat of this game; is it from another game's sheet?")
        if sheet.is_unfilled:
            notes.add("left_out", sheet.name or path.name, "an unfilled sheet", public="an unfilled sheet")
        else:
            _add_modifiers(sheet, rows["modifiers"], notes)
            _note_penalties(sheet, values, rows["conditions"], notes)
            yield sheet


def _sheet(path: Path, character: Any, values: Row, rows: dict[str, list[Row]]) -> Sheet:
    """Repeating rows come first: the attributes that mirror them can be stale."""
    stats = _mirrored(values, "stat_") | {row["key"].lower(): row["rating"] for row in rows["stats"] if row["rating"]}
    stats = {being_read().own(fold(stat)): rating for stat, rating in stats.items()}
    conditions = {row["name"]: row["marked"] for row in rows["conditions"] if row["name"]}
    tracks = {row["name"]: row["value"] for row in rows["tracks"] if row["name"]}
    # Until a playbook is chosen, its name is a prompt to choose one, in the user's language.
    printed = "" if values["playbook-name"].endswith(("!", "\uff01")) else values["playbook-name"]
    return Sheet(
        path,
        "Roll20 character",
        name=text_at(character, "name") or values["character_name"],
        pronouns=values["pronouns"],
        playbook=values["playbook-key"] or printed,
        stats={stat: stats.get(stat, "") for stat in being_read().stats},
        numbers={"xp": values["experience"]},
        tracks=_mirrored(values, "track-") | {name: value for name, value in tracks.items() if value},
        conditions=[name for name, mark in (conditions or _mirrored(values, "condition-")).items() if mark == "yes"],
        strings=[(row["target"], str(sum(row[f"check{n}"] == "1" for n in "1234"))) for row in rows["strings"]],
        moves=_moves(rows["moves"], _mirrored(values, "move-")),
    )


def _character(record: Any) -> Any:
    return dig(record, "character") or record


def _sections(values: Row) -> defaultdict[str, list[Row]]:
    rows: dict[tuple[str, str], Row] = defaultdict(lambda: defaultdict(str))
    for name, value in values.items():
        if found := _REPEATING.fullmatch(name[:200]):
            # Roll20 itself ignores the case of a row's id.
            rows[found[1], found[2].lower()][found[3]] = value
    sections = defaultdict(list)
    for (section, _), row in rows.items():
        sections[section].append(row)
    return sections


def _mirrored(values: Row, prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in values.items() if name.startswith(prefix)}


def _moves(rows: list[Row], mirrors: dict[str, str]) -> list[str] | None:
    if not rows:
        return [name.partition("-")[2] for name, taken in mirrors.items() if taken == "yes"] if mirrors else None
    taken = [row for row in rows if row["name"] and row["taken"] == "yes"]
    blanks = (", ".join(filter(None, (row[f"blank{n}"] for n in range(10)))) for row in taken)
    return [
        f"{row['name']} ({re.sub('[()]', ' ', filled)})" if filled else row["name"]
        for row, filled in zip(taken, blanks, strict=True)
    ]


def _add_modifiers(sheet: Sheet, rows: list[Row], notes: Notes) -> None:
    for row in rows:
        if row["condition-id"] or row["modifier"] in ("", "0"):  # a Condition's row only repeats its penalty
            continue
        state = row["state"] or "forward"  # an export omits what was left at its default
        target = row["target"]
        if row["rollmod"] != "yes":
            reason = "is not ticked on the sheet"
        elif state not in ("forward", "ongoing") or target.lower() not in ("", "all", "any"):
            reason = "is not for every roll"
        else:
            try:
                sheet.numbers[state] = str(int(sheet.numbers.get(state, 0)) + read_whole(row["modifier"]))
            except ValueError as error:
                raise sheet.error(f"{error} (under {state})") from None
            continue
        described = quoted(" ".join(filter(None, (row["modifier"], state, target and f"to {target}"))))
        notes.add("left_out", sheet, f"the modifier {described}, which {reason}", public=f"a modifier that {reason}")


def _note_penalties(sheet: Sheet, values: Row, conditions: list[Row], notes: Notes) -> None:
    for penalty in (values["conditions-penalty"], *(row["penalty"] for row in conditions)):
        if penalty not in ("", f"-{being_read().penalty}"):
            remark = f"the sheet's Condition penalty of {quoted(penalty)}; her moves decide it here"
            notes.add("left_out", sheet, remark, public="the sheet's own Condition penalty")
