"""Each command with its flags, its function, its result and its JSON."""

import inspect
from collections import Counter
from functools import cache
from typing import Any, get_args

import typer

import tsl_sim
from docs.tables import Rows, code, one_line, table, tables
from tsl_sim.apps.cli import app
from tsl_sim.studies.registry import STUDIES

COMMANDS: dict[str, Any] = typer.main.get_command(app).commands
_COMMON_FROM = 4  # commands that have a flag, for it to be described only once
_FUNCTIONS = {"report": ("report", "rerun"), "lab": ()}


def result_of(study: str) -> type:
    returned = inspect.signature(STUDIES[study]().function).return_annotation
    return (get_args(returned) or (returned,))[0]


def _row(parameter: Any) -> tuple[str, str]:
    is_a_flag = parameter.opts[0].startswith("-")
    value = f" {parameter.metavar}" if parameter.metavar else ""
    names = [f"{name}{value}" for name in (*parameter.opts, *parameter.secondary_opts)]
    choices = getattr(parameter.type, "choices", ())
    notes = [parameter.help, choices and f"One of {code(choices)}."]
    if parameter.default not in (None, False, True) and parameter.name != "form":
        notes.append(f"Default: `{parameter.default}`.")
    return code(names if is_a_flag else [parameter.metavar]), " ".join(filter(None, notes)).replace("<", "&lt;")


@cache
def _common() -> list[tuple[str, str]]:
    uses = Counter(_row(each) for command in COMMANDS.values() for each in command.params)
    return [row for row, times in uses.items() if times >= _COMMON_FROM]


def common_flags() -> Rows:
    yield "flag", "does"
    yield from _common()


def _command(name: str) -> str:
    rows = [_row(each) for each in COMMANDS[name].params]
    own, common = [row for row in rows if row not in _common()], [row[0] for row in rows if row in _common()]
    parts = [f"## {name}", COMMANDS[name].help.partition("\n")[0]]
    parts += [table(iter([("takes", "which is"), *own]))] if own else []
    parts += [f"{'Also' if own else 'Takes'} {', '.join(common)}."] if common else []
    return "\n\n".join([*parts, *map(_function, _FUNCTIONS.get(name, [name]))])


def _function(study: str) -> str:
    function, result = getattr(tsl_sim, study), result_of(study)
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    call = signature.replace(parameters=bare, return_annotation=signature.empty)
    lines = [f"- **Python:** `tsl_sim.{study}{call}`. {one_line(function.__doc__)}"]
    if (has := one_line(result.__doc__)).startswith("Has "):
        lines.append(f"- **Its result** has {has.removeprefix('Has ')}")
    if keys := one_line(result.to_dict.__doc__):
        lines.append(f"- **JSON:** {keys}")
    return "\n".join(lines)


def examples() -> Rows:
    yield "example", "is"
    yield from ((f"`{name}`", about) for name, about in tsl_sim.examples().about.items())


SECTIONS = tables({"common flags": common_flags, "examples": examples}) | {
    "commands": lambda: "\n\n".join(map(_command, COMMANDS))
}
