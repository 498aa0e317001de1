"""The GM's controls. Each asks her `Fight` for a change, and then all of them are set from the result."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w

from tsl_sim.apps.workbench.answers import Answer, full_advice, quick_advice
from tsl_sim.apps.workbench.fights import FEELS, Fight, Side
from tsl_sim.apps.workbench.parts import Loader, Results, box, button, download, heading, line, noted, shown
from tsl_sim.errors import InputError
from tsl_sim.language.book import BOOK
from tsl_sim.language.ids import titled
from tsl_sim.scenario import rulebook
from tsl_sim.studies.assumptions import own_style

_PAUSE = 0.03
_LOWEST_STAT = -1
_AS_WRITTEN = "as in the file"
_UNSTATED = "unstated"  # a dropdown takes None for no choice at all
_ANSWERS = {
    "as the GM's style has it": _UNSTATED,
    "nothing": (),
    "a GM move": ("gm_move",),
    "a Condition": ("inflict_condition",),
    "a String": ("gain_string",),
}
_WIDE = {"layout": {"width": "auto"}, "style": {"description_width": "60px"}}
_SNUG = {"layout": {"width": "auto"}, "style": {"description_width": "initial"}}


class GmTab(w.HBox):  # type: ignore[misc]
    def __init__(self, fight: Fight, on_change: Callable[[], None]) -> None:
        self.fight, self._on_change = fight, on_change
        self._is_setting = False
        self._before: Fight | None = None
        self.cards: list[Card] = []
        self.party, self.refusal, self.saver, self.loader = w.VBox(), w.HTML(), w.HTML(), Loader(self._load)
        self.undo = button("Undo", lambda: self.change(lambda fight: self._before or fight))
        self.follow = button("Use this advice", self._follow)
        self.results = Results(lambda: partial(full_advice, self.fight), "scene-report.html", [self.follow])
        self.results.on_answer = self._offer_advice
        controls = box(
            "controls",
            line(self.loader, self.saver, self.undo),
            *(self.loader.refusal, self.refusal),
            *(heading("The feel"), *self._table_controls()),
            *(heading("The foe"), self._foe_controls()),
            line(heading("The party"), button("Add a PC", lambda: self.change(Fight.with_new_pc))),
            self.party.add_class("party"),
        )
        super().__init__([controls, self.results])
        self.add_class("columns")
        self._set_controls()

    def wake(self) -> None:
        self.results.ask(partial(quick_advice, self.fight), _PAUSE)

    def change(self, edit: Callable[[Fight], Fight]) -> None:
        try:
            self._before, self.fight = self.fight, edit(self.fight)
        except InputError as error:
            self._set_controls(f"That change was not made, since the scene would then have a mistake: {error}")
        else:
            self.wake()
            self._set_controls()
            self._on_change()

    def bound(self, control: w.Widget, edit: Callable[[Fight, Any], Fight]) -> w.Widget:
        def moved(to: Any) -> None:
            if not self._is_setting:
                self.change(lambda fight: edit(fight, to.new))

        control.observe(moved, "value")
        return control

    def _table_controls(self) -> list[w.Widget]:
        feels = [(f"{name}: {feel.about}", name) for name, feel in FEELS.feels.items()]
        self.feel = self.bound(
            w.Dropdown(options=feels, description="Feel", **_WIDE), lambda f, to: replace(f, feel=to)
        )
        self.styles: dict[Side, w.Dropdown] = {
            "players": self.bound(
                w.Dropdown(description="Players", **_WIDE), lambda f, to: replace(f, players=to or None)
            ),
            "gm": self.bound(w.Dropdown(description="GM", **_WIDE), lambda f, to: replace(f, gm=to or None)),
        }
        return [self.feel, *self.styles.values()]

    def _foe_controls(self) -> w.Widget:
        self.foe = self.bound(w.Dropdown(description="Advise on", **_SNUG), lambda f, to: replace(f, foe=to))
        self.foe_name = self.bound(_name_box("Foe's name"), lambda f, to: f.renamed(f.foe, to))
        self.threshold = self.bound(
            w.IntSlider(description="Threshold now", style=_SNUG["style"]), lambda f, to: f.with_threshold(to)
        )
        self.answers = self.bound(
            w.Dropdown(description="Answers a Condition with", **_SNUG),
            lambda f, to: f.with_foe(on_condition=None if to == _UNSTATED else to),
        )
        self.daunting = self.bound(
            w.Checkbox(description="Hard to get close to", indent=False, **_SNUG), lambda f, to: f.with_foe(daunting=to)
        )
        return box("card", self.foe, line(self.foe_name, self.threshold), line(self.answers, self.daunting))

    def _load(self, name: str, text: str) -> None:
        loaded = self.fight.loaded(text, name)
        self.change(lambda _: loaded)

    def _follow(self) -> None:
        if advised := self.results.answer.advised:
            self.change(lambda fight: fight.following(advised))

    def _offer_advice(self, answer: Answer) -> None:
        self.follow.disabled = answer.advised in (None, self.fight.scenario.written())

    def _set_controls(self, refusal: str = "") -> None:
        fight, self._is_setting = self.fight, True
        try:
            self.feel.value = fight.feel
            self._set_styles()
            self._set_foe()
            self.cards += (Card(self, seat) for seat in range(len(self.cards), len(fight.base.party)))
            self.party.children = self.cards[: len(fight.base.party)]
            for card in self.party.children:
                card.set_from(fight)
        finally:
            self._is_setting = False
        self.refusal.value = noted(refusal, "mistakes") + noted(" ".join(fight.base.notes))
        self.saver.value = download("Save YAML", "scene.yaml", fight.yaml)
        self.undo.disabled = self._before is None

    def _set_styles(self) -> None:
        for side, control in self.styles.items():
            own = own_style(self.fight.base, side)
            styles = getattr(rulebook.styles(), side).items()
            options = {f"{name}: {style.about}": "" if name == own else name for name, style in styles}
            _choose(control, options if own else {_AS_WRITTEN: ""} | options, getattr(self.fight, side) or "")

    def _set_foe(self) -> None:
        foes = self.fight.base.foes
        foe = foes[self.fight.foe_position]
        _choose(self.foe, {each.name: each.name for each in foes}, foe.name)
        shown(self.foe, len(foes) > 1)
        self.foe_name.value, self.daunting.value = foe.name, foe.daunting
        _slide(self.threshold, foe.threshold, foe.conditions + 1, BOOK.highest_threshold)
        stated = foe.written().get("on_condition")
        answers = _UNSTATED if stated is None else tuple(stated)
        _choose(self.answers, _ANSWERS if answers in _ANSWERS.values() else {_AS_WRITTEN: answers} | _ANSWERS, answers)


class Card(w.VBox):  # type: ignore[misc]
    """The PC in one seat."""

    def __init__(self, tab: GmTab, seat: int) -> None:
        def stat(name: str) -> w.Widget:
            slider = w.IntSlider(description=name.title(), readout_format="+d")
            return tab.bound(slider, lambda fight, to: fight.with_stat(seat, name, to))

        def condition(name: str) -> w.Widget:
            return tab.bound(w.ToggleButton(description=name.title()), lambda f, to: f.with_condition(seat, name, to))

        self.seat = seat
        self.name = tab.bound(_name_box("PC's name"), lambda fight, to: fight.renamed(fight.base.party[seat].name, to))
        self.playbook = tab.bound(
            w.Dropdown(description="Playbook", **_SNUG), lambda f, to: f.with_playbook(seat, to or None)
        )
        self.remove = button("Remove", lambda: tab.change(lambda fight: fight.without_pc(seat)))
        self.stats = {name: stat(name) for name in BOOK.stats}
        self.conditions = {name: condition(name) for name in BOOK.conditions}
        self.moves = w.HTML()
        rows = (box("fifths", *group.values(), across=True) for group in (self.stats, self.conditions))
        super().__init__([line(self.name, self.playbook, self.remove), *rows, self.moves])
        self.add_class("card")

    def set_from(self, fight: Fight) -> None:
        scenario = fight.base
        pc = scenario.party[self.seat]
        playbooks = {titled(name): name for name in (*rulebook.PLAYBOOK_FILES, *scenario.file.playbooks)}
        _choose(self.playbook, playbooks | {"(none)": ""}, pc.playbook or "")
        self.name.value, self.remove.disabled = pc.name, len(scenario.party) == 1
        for name, slider in self.stats.items():
            _slide(slider, pc.stats[name], _LOWEST_STAT, BOOK.highest_stat)
        for name, toggle in self.conditions.items():
            toggle.value = name in pc.conditions
        self.moves.value = noted(", ".join(map(scenario.title_of, pc.moves)))


def _name_box(label: str) -> w.Text:
    return w.Text(placeholder=label, continuous_update=False, layout={"width": "170px"})


def _choose(dropdown: w.Dropdown, options: Mapping[str, object], value: object) -> None:
    if tuple(dropdown.options) != tuple(options.items()):
        dropdown.options = tuple(options.items())
    dropdown.value = value


def _slide(slider: w.IntSlider, value: int, least: int, most: int) -> None:
    """A file may hold a value beyond the usual range, and then the slider stretches."""
    slider.min, slider.max = min(least, value), max(most, value)
    slider.value = value
