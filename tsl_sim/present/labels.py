"""What a reader calls a metric or an option."""

import re
from collections.abc import Mapping

from tsl_sim.language.ids import spoken
from tsl_sim.language.metrics import LABELS
from tsl_sim.scenario.scenario import Scenario


def label_among(metric: str, labels: Mapping[str, str], own_text: str | None = None) -> str:
    """One that has no label is an ending of the file's, which may have its `own_text`."""
    return own_text or labels.get(metric) or spoken(metric).capitalize()


def label_of(metric: str, scenario: Scenario) -> str:
    ending = scenario.file.endings.get(metric)
    return label_among(metric, LABELS, ending.text if ending else None)


def option_name(option: str) -> str:
    """An option's id in quotes, with the game's capitals."""
    words = re.sub(r"\b(condition|string)", lambda found: found[0].title(), spoken(option))
    return '"' + re.sub(r"\bxp\b", "XP", words) + '"'
