"""The warnings about a file, then the file as it was understood."""

from tsl_sim.errors import Problem
from tsl_sim.present.english import describe_scene
from tsl_sim.present.english.games import differences
from tsl_sim.present.english.homebrew import in_english
from tsl_sim.present.page import Bullets, Page, Section
from tsl_sim.present.sheets import sheets
from tsl_sim.present.wording import counted
from tsl_sim.scenario.schedule import schedule_of
from tsl_sim.studies.check.result import Caution, Check


def page(result: Check) -> Page:
    scenario, warnings = result.request.file.scenario, result.warnings
    answer = [f"No mistakes, but {counted(len(warnings), 'warning')}." if warnings else "No mistakes and no warnings."]
    if not result.has_a_scene:
        answer.append('It is not a scene by itself: that takes a "party", and "foes" or "endings".')
    titles = {
        "reading": "Warnings from reading the file",
        "trial_run": f"Warnings from playing {result.trials:,} scenes, which can miss what is rare",
    }
    sections: list[Section] = [
        Bullets(title, found)
        for evidence, title in titles.items()
        if (found := [_warning(warning) for warning in warnings if warning.evidence == evidence])
    ]
    if changes := differences(scenario):
        sections.append(Bullets("How its game differs from the book", changes))
    sections += in_english(scenario.file.playbooks, scenario.file.moves, scenario)
    scenes = schedule_of(scenario).scenes if scenario.file.has_scenes else (scenario,)
    for scene in scenes:
        if rules := describe_scene(scene):
            sections.append(Bullets("The scene's own rules" if scene is scenario else f'In "{scene.name}"', rules))
    if scenario.party:
        sections.append(sheets(scenario))
    if scenario.notes:
        sections.append(Bullets("Notes on the roster", scenario.notes))
    return Page(result.name, answer, sections)


def _warning(warning: Caution) -> str:
    return str(Problem(warning.message, warning.file, warning.line))
