"""Swapping a file's habits for named styles."""

from tsl_sim.files.documents import Document
from tsl_sim.language.habits import GmHabits, Habits, PartyHabits, PlayerHabits
from tsl_sim.scenario.glossary import Glossary
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.scenario.validation import validate


def restyling(scenario: Scenario, players: str | None = None, gm: str | None = None) -> Patch:
    """A campaign's scenes take the style too, and keep only their `actions`, which say what each scene is about."""
    patch, file = Patch(), scenario.file
    if players is not None:
        patch += Patch.set(("players",), _style(PartyHabits, players)) + _scenes_keep(scenario, "players", "actions")
        for position, pc in enumerate(file.party):
            for key in sorted(pc.model_fields_set & PlayerHabits.model_fields.keys() - {"about"}):
                patch += Patch.remove(("party", position, key))
    if gm is not None:
        # The pool is the state of the table, not a habit.
        patch += Patch.set(("gm",), _style(GmHabits, gm) | _only(file.gm, "generic_strings"))
        patch += _scenes_keep(scenario, "gm", "generic_strings")
    return patch


def _scenes_keep(scenario: Scenario, side: str, key: str) -> Patch:
    patch, campaign = Patch(), scenario.file.campaign
    for position, scene in enumerate(campaign.scenes if campaign else ()):
        place, kept = ("campaign", "scenes", position, side), _only(getattr(scene, side), key)
        patch += Patch.set(place, kept) if kept else Patch.remove(place)
    return patch


def _only(habits: Habits | None, key: str) -> dict[str, object]:
    written = habits.written() if habits else {}
    return {key: written[key]} if key in written else {}


def _style(kind: type[Habits], name: str) -> dict[str, object]:
    return dict(validate(kind, Document(name), Glossary([])).written())
