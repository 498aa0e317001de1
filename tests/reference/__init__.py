"""A slow, plain second implementation of the scene model, to check the engines against.

It shares no code with `tsl_sim` and knows no styles. Give it a scenario as a dict in lower case,
with every habit that matters written out.
"""

from .solve import METRICS, best, exact

__all__ = ["METRICS", "best", "exact"]
