"""An edit, as a change to the designer's own text."""

from difflib import unified_diff

from tsl_sim.errors import InputError
from tsl_sim.files.documents import to_yaml
from tsl_sim.present.english import assumed, describe
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.balance.reports import Edit


def as_yaml(name: str, edit: Edit) -> str:
    return to_yaml({"moves": {name: edit.move}})


def edited_text(name: str, edit: Edit, file: Scenario | str | None) -> str:
    """Her whole file. Empty if the move is written elsewhere."""
    if not (isinstance(file, Scenario) and file.text and name in file.file.moves):
        return ""
    patch = Patch.set(("moves", name), edit.move)
    try:
        if file.is_english:
            from tsl_sim.scenario.rephrasing import rephrased

            return rephrased(
                file.text, name, patch.apply(file), lambda each: describe(name, each) + assumed(name, each)
            )
        return patch.apply_to_text(file.text, file.source)
    except InputError:
        return ""


def as_a_diff(text: str, edited: str) -> str:
    """Lines to take out and to put in, among their neighbours."""
    lines = list(unified_diff(text.splitlines(), edited.splitlines(), lineterm="", n=1))[3:]
    return "\n".join("..." if line.startswith("@@") else line for line in lines)
