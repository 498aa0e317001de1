"""What the page can offer before Python has started: things to start from, and the choices in its forms."""

from pathlib import Path

from tsl_sim import limits
from tsl_sim.apps.web.homebrew import as_english
from tsl_sim.apps.web.messages import Text
from tsl_sim.apps.web.settling import OUTLINES
from tsl_sim.apps.web.shown import without_commands
from tsl_sim.apps.web.uploads import work_in
from tsl_sim.files.documents import read_document, to_yaml
from tsl_sim.language.ids import titled
from tsl_sim.present.page import Record
from tsl_sim.scenario import rulebook
from tsl_sim.scenario.loading import EXAMPLES, load
from tsl_sim.scenario.rewriting import self_contained
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.validation import validate
from tsl_sim.studies.calibrate.feels import SHIPPED, FeelsFile
from tsl_sim.studies.moves.catalogue import official
from tsl_sim.version import __version__

_STARTERS = Path(__file__).with_name("starters.yaml")


def catalogue() -> Record:
    feels, styles = validate(FeelsFile, read_document(SHIPPED)), rulebook.styles()
    starters = read_document(_STARTERS).data
    return {
        "version": __version__,
        "limits": {"file": limits.FILE_BYTES, "upload": limits.LOG_BYTES},
        "feels": {name: feel.about for name, feel in feels.feels.items()},
        "usual_feel": feels.default,
        "styles": {
            side: {name: each.about for name, each in getattr(styles, side).items()} for side in ("players", "gm")
        },
        "playbooks": {name: rulebook.playbook(name).name for name in rulebook.PLAYBOOK_FILES},
        "starters": {
            kind: _outlined({"kind": kind, "is_english": kind == "move"} | each) for kind, each in starters.items()
        },
        "examples": [_example(load(path)) for path in EXAMPLES.values()],
        "official": _official(),
    }


def work_of(scenario: Scenario) -> Record:
    """A file that she named herself, so its includes and rosters have been read, and are written into it."""
    text, path = scenario.text, scenario.source
    if text is None or path is None or (scenario.is_english and scenario.paths[1:]):
        text = to_yaml(scenario.written())
    elif scenario.paths[1:]:
        text = self_contained(text, path)
    return _outlined(work_in(scenario.name, text, scenario.is_english))


def _outlined(work: Record) -> Record:
    file = Text(name=work["name"], text=work["text"], is_english=work["is_english"])
    return work | {"outline": OUTLINES[work["kind"]](file) if work["kind"] in OUTLINES else None}


def _example(scenario: Scenario) -> Record:
    work = work_of(scenario)
    if work["kind"] == "move":
        work = _outlined(
            work | {"text": as_english(scenario.file.playbooks, scenario.file.moves, scenario), "is_english": True}
        )
    return work | {"about": without_commands(scenario.file.about)}


def _official() -> list[Record]:
    """In groups, each as the English that reads back as it."""
    scenario = official().scenario

    def move(name: str) -> Record:
        return {"name": scenario.title_of(name), "text": as_english({}, [name], scenario)}

    groups = [
        {"name": "Basic moves", "works": [move(name) for name, each in rulebook.basic_moves().items() if each.roll]}
    ]
    for name in rulebook.PLAYBOOK_FILES:
        playbook = rulebook.playbook(name)
        title = playbook.name or titled(name)
        whole = {"name": f"{title}: the whole playbook", "text": as_english({name: playbook}, playbook.moves, scenario)}
        groups.append({"name": title, "works": [whole, *map(move, playbook.moves)]})
    return groups
