"""The widgets that both tabs have. Users' text goes only into HTML widgets, escaped, since labels typeset maths."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as w

from tsl_sim.apps.workbench.answers import Answer
from tsl_sim.apps.workbench.contents import uploaded
from tsl_sim.apps.workbench.working import Job, Worker
from tsl_sim.errors import InputError
from tsl_sim.present.html import filled
from tsl_sim.present.pictures import data_address


def box(kind: str, *children: w.Widget, across: bool = False) -> w.Box:
    return (w.HBox if across else w.VBox)(children).add_class(kind)


def line(*children: w.Widget) -> w.Box:
    return box("line", *children, across=True)


def heading(text: str) -> w.HTML:
    return w.HTML(f"<h3>{escape(text)}</h3>")


def noted(text: str, kind: str = "note") -> str:
    return f'<div class="{kind} tex2jax_ignore mathjax_ignore">{escape(text)}</div>' if text else ""


def button(label: str, action: Callable[[], object], **looks: Any) -> w.Button:
    made = w.Button(description=label, **looks)
    made.on_click(lambda _: action())
    return made


def shown(widget: w.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


def download(label: str, name: str, text: str) -> str:
    """The file travels inside the link, so the server need serve none."""
    address = data_address(text.encode(errors="replace"), "application/octet-stream")
    return f'<a download="{escape(name)}" href="{address}">{escape(label)}</a>'


class Loader(w.FileUpload):  # type: ignore[misc]
    """Hands a file's name and text to `take`, and says in `refusal` why that failed."""

    def __init__(self, take: Callable[[str, str], None]) -> None:
        super().__init__(accept=".yaml,.yml", description="Load YAML", icon="")
        self.refusal = w.HTML()
        self._take = take
        self.observe(self._load, "value")

    def _load(self, change: Any) -> None:
        for file in change.new:
            name, text = file["name"], ""
            try:
                text = uploaded(bytes(file["content"]), name)
                self._take(name, text)
                self.refusal.value = ""
            except InputError as error:
                self.refusal.value = as_html(Answer(mistakes=error.problems), f"{name} was not loaded", text)
            self.value = ()  # so that the same file can be loaded again


def as_html(answer: Answer, complaint: str, text: str = "") -> str:
    return filled("workbench_answer.html", answer=answer, complaint=complaint, lines=text.split("\n"))


class Results(w.VBox):  # type: ignore[misc]
    """The latest answer, under the buttons that act on it. One that is out of date fades, and loses its report."""

    def __init__(self, in_full: Callable[[], Job], name: str, extras: Sequence[w.Widget] = ()) -> None:
        self.answer = Answer()
        self.text = ""  # what the answer's line numbers count in
        self.on_answer: Callable[[Answer], None] = lambda _: None
        self.worker, self._name = Worker(self._show), name
        self.full = button("Full answer and report", lambda: self.ask(in_full()), button_style="primary")
        self.link, self.body = w.HTML(), w.HTML()
        super().__init__([line(self.full, *extras, self.link), self.body])
        self.add_class("results")

    def ask(self, job: Job, pause: float = 0) -> None:
        self.worker.cancel()
        self.answer = Answer(is_final=False)
        self.on_answer(self.answer)
        self.link.value = noted("Working…")
        self.body.add_class("stale")
        self.worker.start(job, pause)

    def _show(self, answer: Answer) -> None:
        self.answer = answer
        self.on_answer(answer)
        self.body.value = as_html(answer, "This cannot be used yet", self.text)
        self.body.remove_class("stale")
        if answer.is_final:
            self.link.value = download("Download the report", self._name, answer.report) if answer.report else ""
