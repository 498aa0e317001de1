"""Playing a scene or a campaign at every table of the panel, in one pass."""

from collections.abc import Collection, Container, Mapping, Sequence

from tsl_sim.figures.panel import AcrossTables, AtTable, Figures, moved_to
from tsl_sim.scenario import rulebook

# At each table. The range across tables is far wider than the error that these leave.
SCENES, CAMPAIGNS = 2_000, 500


def across(
    names: Collection[str],
    figures: Sequence[Figures],
    trials: int,
    answer: Figures | None = None,
    amounts: Container[str] = (),
) -> AcrossTables:
    """From the figures at the typical table and then at each of these, all on the same dice.

    If there is a closer `answer` for the typical table, the others are moved to agree with it.
    """
    typical, *others = figures
    tables: Mapping[str, Figures] = dict(zip(names, others, strict=True))
    if answer is not None:
        tables = {name: moved_to(answer, typical, there, amounts) for name, there in tables.items()}
    panel = rulebook.styles().tables
    found = [AtTable(name, panel[name].about, panel[name].habit, there) for name, there in tables.items()]
    return AcrossTables(answer or typical, found, trials)
