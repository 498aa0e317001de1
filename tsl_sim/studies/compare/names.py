"""What the versions are called, and what each one assumes."""

from collections.abc import Sequence

from tsl_sim.scenario.glossary import glossary_of
from tsl_sim.scenario.resolving import resolve
from tsl_sim.scenario.scenario import Scenario, ScenarioFile
from tsl_sim.studies.balance.cases import Library


def told_apart(names: Sequence[str], scenarios: Sequence[Scenario]) -> list[str]:
    """Versions often share a name; then their files, or else their places, tell them apart."""
    titles = [each.name for each in scenarios]
    files = [each.source.stem if each.source else each.name * (titles.count(each.name) == 1) for each in scenarios]
    labels = [
        f"{name} ({file})" if names.count(name) > 1 and file else name for name, file in zip(names, files, strict=True)
    ]
    return [f"{name} ({i + 1})" if labels.count(labels[i]) > 1 else labels[i] for i, name in enumerate(names)]


def pooled(names: Sequence[str], each_own: Sequence[Sequence[str]]) -> list[str]:
    """What all versions assume, and then the rest by name."""
    shared = [line for line in each_own[0] if all(line in lines for lines in each_own)]
    own = [
        f"{name}: {line}" for name, lines in zip(names, each_own, strict=True) for line in lines if line not in shared
    ]
    return shared + own


def game_among(versions: Sequence[Scenario | str]) -> Scenario:
    """What is named by itself is official, and is played under the first file's game."""
    first = next((each for each in versions if isinstance(each, Scenario)), None)
    library = Library(first.file if first else ScenarioFile.model_construct())
    for name in (name for name in versions if isinstance(name, str)):
        library = library.before(glossary_of(first).look_up("move", name) or "")
    return resolve(library.house.file, "Official moves")
