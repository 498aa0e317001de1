"""Fitting habits to a table's logs."""

import os
from collections import Counter
from pathlib import Path

from tsl_sim.errors import InputError
from tsl_sim.files.writing import Output
from tsl_sim.scenario.loading import Source, load
from tsl_sim.scenario.logs.rolls import read_logs
from tsl_sim.scenario.patch import Patch
from tsl_sim.scenario.rosters import Rosters, paths_of
from tsl_sim.studies.calibrate.parties import typical_party
from tsl_sim.studies.learn.mix import fitted_mix
from tsl_sim.studies.learn.request import LearnRequest
from tsl_sim.studies.learn.result import Learning
from tsl_sim.studies.learn.shares import is_uneven, minutes_a_roll, shares_of
from tsl_sim.studies.request import Study, Work

_A_PLAIN_FIGHT = {"foes": [{"name": "A villain", "threshold": 4}]}
_STAND_INS = 4  # where the party is not given


def learn(
    *files: Rosters,
    output: str | os.PathLike[str] | None = None,
    party: Rosters | None = None,
    game: Source | None = None,
    force: bool = False,
) -> Learning:
    """Fit habits to play logs: spreadsheets, Roll20 chat archives or Foundry's messages.

    `output` is a YAML file to write, for scenarios to include. `party` is who played, as a roster or in YAML.
    `game` is the file of the hack that they played.
    """
    paths = paths_of(path for each in files for path in paths_of(each))
    if not paths:
        raise InputError("name a log: a spreadsheet, a Roll20 chat archive, or Foundry's messages")
    request = LearnRequest(log=read_logs(paths, load(_A_PLAIN_FIGHT, party, under=game) if party or game else None))
    file = None if output is None else Output(Path(output), "yaml", "tsl-sim learn", force)
    if file:
        file.check(request.paths)
    result = run(request, Work())
    if file:
        file.write(result.to_yaml(), request.paths)
    return result


def run(request: LearnRequest, work: Work) -> Learning:
    log = request.log
    scene = log.scenario or load(_A_PLAIN_FIGHT)
    if not scene.party:
        scene = Patch.set(("party",), typical_party(_STAND_INS, scene.game)).apply(scene)
    shares = shares_of(log.sessions)
    return Learning(
        request=request,
        mix=fitted_mix(Counter(roll.move for roll in log.rolls), scene),
        shares=shares,
        is_uneven=is_uneven(shares),
        minutes_a_roll=minutes_a_roll(log.sessions),
    )


STUDY = Study(LearnRequest, run, learn)
