"""Filling the cache for the book's game, for a copy of the program that is too slow to do so itself."""

from tsl_sim.engines.parallel import in_parallel
from tsl_sim.scenario import rulebook
from tsl_sim.studies.balance import cache
from tsl_sim.studies.balance.cases import Library
from tsl_sim.studies.balance.method import playing
from tsl_sim.studies.balance.playbooks import official_playbook
from tsl_sim.studies.balance.request import USUAL_SEED
from tsl_sim.studies.balance.yardsticks import marks_across_tables
from tsl_sim.studies.request import Work


def worked_out_ahead(with_playbooks: bool, work: Work) -> dict[str, bytes]:
    """The cache's files for the yardsticks and the rest, by name."""
    files, names = _files_for(None), ["", *rulebook.PLAYBOOK_FILES] * with_playbooks
    for done, found in enumerate(in_parallel(_files_for, ((name,) for name in names), work.workers), 1):
        files |= found
        work.report(done, len(names))
    return files


def _files_for(playbook: str | None) -> dict[str, bytes]:
    """With None, only the yardsticks. With no name, those at the other tables too."""
    with cache.recording() as files, playing(None, None, USUAL_SEED) as methods:
        method = methods.under(Library(), Work())
        if playbook:
            official_playbook(playbook, method, Work())
        elif playbook is not None:
            marks_across_tables(method.house, False, Work())
    return files
