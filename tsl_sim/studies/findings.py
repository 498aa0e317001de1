"""A warning before it has a line number."""

from typing import Literal, NamedTuple

from tsl_sim.files.documents import Place

Evidence = Literal["reading", "trial_run"]  # the first is certain; the second only failed or happened to see it


class Finding(NamedTuple):
    kind: str
    place: Place
    message: str
    evidence: Evidence = "reading"
