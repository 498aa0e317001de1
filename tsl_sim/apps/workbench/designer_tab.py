"""The designer's controls, on top of her `Draft`."""

from collections.abc import Callable, Container
from functools import partial
from typing import Any

import ipywidgets as w

from tsl_sim.apps.workbench.answers import DRAFT, Answer, verdict
from tsl_sim.apps.workbench.drafts import Draft, official_moves
from tsl_sim.apps.workbench.parts import Loader, Results, box, button, download, line, noted, shown
from tsl_sim.present.pictures import data_address

_PAUSE = 0.5  # after the last key, so that half a word is not called a mistake
_LINE_HEIGHT = 20  # as in workbench.css
_MOST_NUMBERED = 2_000


class DesignerTab(w.HBox):  # type: ignore[misc]
    def __init__(self, draft: Draft, on_change: Callable[[], None]) -> None:
        self.draft, self._on_change = draft, on_change
        self.editor = w.Textarea(draft.text, rows=28, placeholder="Your move, as YAML").add_class("editor")
        self.editor.add_class(f"editor-{self.editor.model_id}")
        self.editor.observe(lambda to: self.change(self.draft.typed(to.new), _PAUSE), "value")
        self.official = w.Dropdown(options={"Start from an official move…": ""} | official_moves())
        self.official.observe(self._start_from, "value")
        self.loader = Loader(lambda name, text: self.change(self.draft.offered(name, text)))
        self.saver, self.question, self.margin = w.HTML(), w.HTML(), w.HTML()
        self.accept = button("Replace my text", lambda: self.change(self.draft.accepted()), button_style="warning")
        self.decline = button("Keep my text", lambda: self.change(self.draft.declined()))
        self.asking = box("warnings", self.question, line(self.accept, self.decline))
        self.results = Results(lambda: partial(verdict, self.draft.text, in_full=True), "move-report.html")
        self.results.on_answer = self._number_lines
        top = line(self.official, self.loader, self.saver)
        super().__init__(
            [box("controls", top, self.loader.refusal, self.asking, self.editor, self.margin), self.results]
        )
        self.add_class("columns")
        self._set_controls()

    def wake(self, pause: float = 0) -> None:
        self.results.text = self.draft.text
        self.results.ask(partial(verdict, self.draft.text), pause)

    def change(self, draft: Draft, pause: float = 0) -> None:
        before, self.draft = self.draft, draft
        self._set_controls()
        if draft.text != before.text:
            self.wake(pause)
        self._on_change()

    def _start_from(self, to: Any) -> None:
        if to.new:
            self.change(self.draft.started_from(to.new))
            self.official.value = ""

    def _set_controls(self) -> None:
        self.editor.value = self.draft.text
        self.saver.value = download("Save YAML", DRAFT, self.draft.text)
        shown(self.asking, self.draft.offer is not None)
        if offer := self.draft.offer:
            self.question.value = noted(f"Replace your text with {offer.title}? To keep both, use Save YAML first.", "")

    def _number_lines(self, answer: Answer) -> None:
        lines = min(self.draft.text.count("\n") + 1, _MOST_NUMBERED)
        picture = data_address(_margin(lines, [each.line for each in answer.mistakes]).encode(), "image/svg+xml")
        self.margin.value = (
            f"<style>.editor-{self.editor.model_id} textarea {{ background-image: url({picture}) }}</style>"
        )


def _margin(lines: int, wrong: Container[int | None]) -> str:
    """A picture to lie behind the text: a number for each line, and a stripe on those with a mistake."""
    rows = (
        f'<g transform="translate(0 {(number - 1) * _LINE_HEIGHT})"><text x="32" y="14">{number}</text>'
        + f'<rect width="100%" height="{_LINE_HEIGHT}" fill="#d55e00" opacity="0.25"/>' * (number in wrong)
        + "</g>"
        for number in range(1, lines + 1)
    )
    size = f'width="3000" height="{lines * _LINE_HEIGHT}"'
    looks = 'font-family="monospace" font-size="11" text-anchor="end" fill="#777"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {looks}>{"".join(rows)}</svg>'
