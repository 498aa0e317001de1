"""A cell's lots, packed small. They are what the error of a difference or an average of cells is worked out from."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tsl_sim.figures.estimates import Estimate, lots_of, sums_of

_WHOLE_NUMBER = "<i8"


def packed(metrics: Mapping[str, Estimate]) -> str:
    """Each metric's sum over each lot, as text. Exact metrics have none."""
    sums = [sums_of(each.lots, each.mean) for each in metrics.values() if each.lots]
    return b64encode(zlib.compress(np.array(sums, _WHOLE_NUMBER).tobytes())).decode() if sums else ""


def with_lots(metrics: Mapping[str, Estimate], name: str, lots: str, seed: int, trials: int) -> Estimate:
    """One of the metrics that `lots` was packed from, as it was."""
    whole = zlib.decompress(b64decode(lots))
    sums = np.frombuffer(whole, _WHOLE_NUMBER).reshape(len(metrics), -1)[list(metrics).index(name)]
    return replace(metrics[name], lots=lots_of(sums.tolist(), seed, trials, run=hash(whole)))
