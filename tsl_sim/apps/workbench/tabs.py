"""The whole workbench as one widget."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import ipywidgets as w

from tsl_sim.apps.workbench.contents import Contents
from tsl_sim.apps.workbench.designer_tab import DesignerTab
from tsl_sim.apps.workbench.drafts import Draft
from tsl_sim.apps.workbench.fights import Fight
from tsl_sim.apps.workbench.gm_tab import GmTab
from tsl_sim.files.documents import to_yaml
from tsl_sim.files.writing import write_file

_STYLE = Path(__file__).with_name("workbench.css")


class Workbench(w.VBox):  # type: ignore[misc]
    def __init__(self, contents: Contents, keep: Callable[[Contents], None] = lambda _: None) -> None:
        self._keep = keep
        draft = Draft.usual() if contents.draft is None else Draft(contents.draft, contents.draft_is_edited)
        self.gm = GmTab(_fight_in(contents), self._changed)
        self.designer = DesignerTab(draft, self._changed)
        self.tabs = w.Tab([self.gm, self.designer], titles=["GM: a fight", "Designer: a move"])
        self.tabs.selected_index = contents.tab
        self.tabs.observe(lambda _: self._turned(), "selected_index")
        super().__init__([w.HTML(f"<style>{_STYLE.read_text(encoding='utf-8')}</style>"), self.tabs])
        self.add_class("tsl-lab")
        self._turned()

    def _turned(self) -> None:
        """A tab starts work when it is first seen, so that neither waits for the other."""
        tab = self.tabs.children[self.tabs.selected_index]
        if tab.results.worker.job is None:
            tab.wake()
        self._changed()

    def _changed(self) -> None:
        fight, draft = self.gm.fight, self.designer.draft
        self._keep(
            Contents(
                scene=to_yaml(fight.base.written()),
                feel=fight.feel,
                foe=fight.foe,
                players=fight.players,
                gm=fight.gm,
                draft=draft.text,
                draft_is_edited=draft.is_edited,
                notes=fight.base.notes,
                tab=self.tabs.selected_index,
            )
        )


def resumed(path: str) -> Workbench:
    """The workbench that the server shows. Reloading the page starts a new process, so its contents live in a file."""
    file = Path(path)
    return Workbench(Contents.kept_in(file), lambda contents: write_file(file, contents.model_dump_json()))


def _fight_in(contents: Contents) -> Fight:
    fight = Fight.usual()
    if contents.scene is not None:
        fight = fight.loaded(contents.scene, "scene.yaml").noting(contents.notes)
    return replace(fight, **contents.model_dump(include={"feel", "foe", "players", "gm"}, exclude_none=True))
