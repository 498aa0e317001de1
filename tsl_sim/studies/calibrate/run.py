"""How many Conditions should my villain have?"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tsl_sim.errors import InputError
from tsl_sim.files.documents import Document, to_yaml
from tsl_sim.files.writing import Output
from tsl_sim.scenario.loading import EXAMPLES, Source, load_scene, open_document
from tsl_sim.scenario.rewriting import moved, rewritten
from tsl_sim.scenario.rosters import Rosters
from tsl_sim.scenario.scenario import Scenario
from tsl_sim.studies.assumptions import assumptions
from tsl_sim.studies.calibrate import parties
from tsl_sim.studies.calibrate.dials import Dial, dial_for
from tsl_sim.studies.calibrate.feels import Feel, feel_called
from tsl_sim.studies.calibrate.levers import Lever
from tsl_sim.studies.calibrate.search import Search, search
from tsl_sim.studies.calibrate.targets import Target, check_agreement, read_targets
from tsl_sim.studies.calibrate.trying import Gauge, Version, across_styles, best_of, turn_the_dial
from tsl_sim.studies.calls import repeatable
from tsl_sim.studies.request import Progress, Request, Study, check_run, checked_seed
from tsl_sim.studies.result import ChartedResult, Record
from tsl_sim.version import versions

TRIALS = 50_000


@dataclass(frozen=True, repr=False)
class Calibration(ChartedResult):
    topic = "calibrate"

    _dial: Dial
    _feel: Feel | None
    _versions: dict[int, Version]
    _search: Search | None
    _styles: dict[tuple[str, str], Version]
    _inputs: tuple[Path, ...]
    _party_is_typical: bool
    seed: int

    @property
    def recommended(self) -> int:
        """The threshold, or the track's start, that best fits the targets with nothing else changed."""
        return best_of(self._versions)

    @property
    def reachable(self) -> bool:
        """Whether `recommended` meets every target."""
        return self._best.meets

    @property
    def holds_across_styles(self) -> bool | None:
        """Whether the final advice meets the targets in every shipped style. None if that was not checked."""
        return all(version.meets for version in self._styles.values()) if self._styles else None

    @property
    def assumptions(self) -> list[str]:
        lines = assumptions(self._best.scenario)
        return [f"{parties.ASSUMED}.", *lines] if self._party_is_typical else lines

    @property
    def scenario(self) -> Record:
        """The scene as finally advised, levers included, in the shape of a file."""
        return self._advised.scenario.written()

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write a copy of the file with the advice in it. `force` replaces any file but those that it was made from."""
        scene_output(path, force).write(self._text_for(Path(path)), self._inputs)

    def _text_for(self, destination: Path) -> str:
        advised = self._advised.scenario
        source = advised.source
        if advised.text is None or source is None or source in EXAMPLES.values():
            return to_yaml(self.scenario)
        try:
            return moved(rewritten(advised.text, source, advised), source, destination)
        except InputError:  # her text cannot say it alone, as when the advice drops a habit that an include gives
            return to_yaml(self.scenario)

    @property
    def _scenario(self) -> Scenario:
        return self._dial.scenario

    @property
    def _best(self) -> Version:
        return self._versions[self.recommended]

    @property
    def _advised(self) -> Version:
        return self._search.winner if self._search else self._best

    @property
    def _targets(self) -> Sequence[Target]:
        return self._best.targets

    @property
    def _shown(self) -> list[str]:
        """The metrics that matter here: the usual ones, then any other that has a target."""
        scenario = self._dial.scenario
        early = ["won_early"] if len(scenario.party) > 1 and not self._dial.is_track else []
        usual = ["turns", "conditions_taken", *(scenario.file.endings if self._dial.is_track else ())]
        return list(dict.fromkeys([*usual, "any_pc_defeated", *early, *(target.metric for target in self._targets)]))

    def records(self) -> list[Record]:
        return [
            {**self._value(value), "metric": name, **estimate.to_dict(), "recommended": value == self.recommended}
            | version.verdict()
            | {"seed": self.seed}
            for value, version in self._versions.items()
            for name, estimate in version.metrics.items()
        ]

    def to_dict(self) -> Record:
        dial = self._dial
        return {
            "name": dial.scenario.name,
            "foe": None if dial.is_track else dial.name,
            "track": dial.name if dial.is_track else None,
            "feel": self._feel and self._feel.name,
            "targets": [target.to_dict() for target in self._targets],
            "recommended": self.recommended,
            "reachable": self.reachable,
            "candidates": [self._value(value) | version.to_dict() for value, version in self._versions.items()],
            "levers": self._search and [self._single(self._search, lever) for lever in self._search.singles],
            "plan": self._search and self._plan(self._search),
            "holds_across_styles": self.holds_across_styles,
            "styles": [{"side": side, "style": name} | each.to_dict() for (side, name), each in self._styles.items()],
            "seed": self.seed,
            "assumptions": self.assumptions,
            "versions": versions(),
        }

    def _value(self, value: int) -> Record:
        return {"threshold": value} | ({"start": value} if self._dial.is_track else {})

    def _single(self, found: Search, lever: Lever) -> Record:
        adds = {metric: found.adds(lever, metric).to_dict() for metric in self._shown}
        return _described(lever) | {"adds": adds} | found.singles[lever].verdict()

    def _plan(self, found: Search) -> Record:
        levers = [_described(lever) for lever in found.plan.levers]
        return {"threshold": found.plan.threshold, "levers": levers} | found.winner.to_dict()


def scene_output(path: str | os.PathLike[str], force: bool) -> Output:
    return Output(Path(path), "yaml", "tsl-sim calibrate", force)


def _described(lever: Lever) -> Record:
    return {"lever": lever.kind, "setting": lever.setting, "text": lever.text}


@repeatable
def calibrate(
    file: Source | None = None,
    *,
    party_size: int | None = None,
    foe: str | None = None,
    tune: str | None = None,
    targets: str | Iterable[str] | Mapping[str, object] = (),
    feel: str | None = None,
    feels: str | os.PathLike[str] | Mapping[str, object] | None = None,
    levers: bool = True,
    styles: bool = True,
    players_style: str | None = None,
    gm_style: str | None = None,
    party: Rosters | None = None,
    trials: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Calibration:
    """Recommend a foe's threshold, or with `tune` the length of a shared track.

    Give a `file`, a roster as `party`, or a `party_size` for a typical new party.
    `targets` are texts such as "turns=6-9", or a mapping such as {"turns": 8}; they override those of a
    `feel`, and `feels` is a file of your own feels. `levers=False` skips the search for other changes, and
    `styles=False` the check across styles.
    """
    check_run(trials)
    scenario = load_scene(_source(file, party_size, party, foe), players_style, gm_style, party)
    dial, seed = dial_for(scenario, None if file is None else foe, tune), checked_seed(seed)
    own_feels = None if feels is None else open_document(feels)
    named, wanted = _wishes(scenario, read_targets(targets, scenario.file.endings), feel, own_feels)
    gauge = Gauge(wanted, trials or TRIALS, seed, progress)
    tried = turn_the_dial(dial, gauge)
    value = best_of(tried)
    best = tried[value]
    found = search(dial, value, best, gauge) if levers and not best.meets and not dial.is_track else None
    restyled = across_styles(found.winner if found else best, gauge) if styles else {}
    inputs = (*scenario.paths, *filter(None, [own_feels.path if own_feels else None]))
    return Calibration(dial, named, tried, found, restyled, inputs, party_size is not None, seed)


def _source(file: Source | None, party_size: int | None, party: Rosters | None, foe: str | None) -> Source:
    if party and party_size is not None:
        raise InputError("give a party or a party size, not both")
    if party and file is None:
        return parties.against_a_villain([], "Your party", foe)
    if file is not None and party_size is None:
        return file
    if file is None and party_size is not None:
        return parties.against_a_villain(parties.typical_party(party_size), f"A new party of {party_size}", foe)
    raise InputError("give either a file or a party size, such as: tsl-sim calibrate --party-size 4")


def _wishes(
    scenario: Scenario, targets: list[Target], name: str | None, own_feels: Document | None
) -> tuple[Feel | None, list[Target]]:
    feel, endings = None, scenario.file.endings
    if name is not None or not targets:
        feel = feel_called(name, own_feels, len(scenario.party), endings)
        overridden = {target.metric for target in targets}
        targets = [*(target for target in feel.targets if target.metric not in overridden), *targets]
    elif own_feels:
        raise InputError(f"say which feel from {own_feels.name or 'your own'} to combine with the targets, with --feel")
    check_agreement(targets, endings)
    return feel, targets


STUDY = Study(Request, lambda request, work: calibrate(), calibrate)  # TO CONVERT
