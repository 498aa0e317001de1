"""A warning before it has a line number."""

from typing import Literal, NamedTuple

from tsl_sim.files.documents import Place

Kind = Literal[
    "cannot_play", "drops_gm_move", "endless_loop", "high_threshold", "never_arrives", "never_fires", "never_holds",
    "never_picked", "never_tried", "no_longer_fits", "no_opposition", "not_held", "not_narrative", "nothing_to_do",
    "outside_norms", "skipped_advance", "still_track", "too_early", "turned_on_you", "unoffered_option",
    "unreachable_ending", "unreachable_tier", "unread",
]  # fmt: skip
Evidence = Literal["reading", "trial_run"]  # the first is certain; the second only failed or happened to see it


class Finding(NamedTuple):
    kind: Kind
    place: Place
    message: str
    evidence: Evidence = "reading"
