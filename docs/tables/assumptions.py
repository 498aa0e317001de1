"""What is assumed of the table and of the playbooks, from the rulebook."""

from collections.abc import Iterator, Mapping

from docs.tables import Rows, code, tables
from tsl_sim.files.documents import read_document
from tsl_sim.language.book import BOOK
from tsl_sim.language.moves import Move
from tsl_sim.language.walk import effects_in
from tsl_sim.scenario import rulebook
from tsl_sim.studies.calibrate.feels import SHIPPED


def styles() -> Rows:
    yield "side", "style", "who"
    for side in ("players", "gm"):
        yield from ((f"`{side}`", f"`{name}`", each.about) for name, each in getattr(rulebook.styles(), side).items())


def panel() -> Rows:
    yield "table", "has"
    yield from ((f"`{name}`", each.about) for name, each in rulebook.styles().tables.items())


def feels() -> Rows:
    yield "feel", "is", "targets with one PC", "each further PC adds", "in other styles"
    for name, feel in read_document(SHIPPED).data["feels"].items():
        other = feel["other_styles"]
        plainer = f"{_bands(other['targets'])}; each PC adds {_bands(other['each_extra_pc'])}"
        yield f"`{name}`", feel["about"], _bands(feel["targets"]), _bands(feel["each_extra_pc"]), plainer


def _bands(by_metric: Mapping[str, str]) -> str:
    return ", ".join(f"`{metric}` {band}" for metric, band in by_metric.items())


def decisions() -> Rows:
    yield "decision", "options"
    yield "`mark`, `clear`", code(BOOK.conditions)
    yield from ((f"`{name}`", code(move.options)) for name, move in rulebook.basic_moves().items() if move.options)


def campaigns() -> Rows:
    yield "key", "is assumed to be"
    for key, value in rulebook.usual_campaign().written().items():
        if isinstance(value, Mapping):
            yield f"`{key}`", ", ".join(f"`{question}` {chance:.0%}" for question, chance in value.items())
        else:
            yield f"`{key}`", code(value) if isinstance(value, list) else f"{value:.0%}"


def usual_builds() -> Rows:
    yield "playbook", "stats", "picks"
    for name in rulebook.PLAYBOOK_FILES:
        playbook = rulebook.playbook(name)
        yield f"`{name}`", ", ".join(f"{playbook.stats[stat]:+}" for stat in BOOK.stats), code(playbook.picks)


def playbook_moves() -> Rows:
    yield "move", "made", "how often", "habits"
    for name, move in rulebook.playbook_moves().items():
        made = f"{'free, ' * move.free}at `{move.target}`" if move.is_action else ""
        row = made, "; ".join(_chances(move)), "; ".join(_habits(move))
        if any(row):
            yield f"`{name}`", *row


def _chances(move: Move) -> Iterator[str]:
    if move.chance is not None:
        yield f"{move.chance:.0%}"
    if move.scene_chance is not None:
        yield f"{move.scene_chance:.0%} of scenes"
    yield from (f"`{fact}` {chance:.0%}" for fact, chance in move.fiction.items())


def _habits(move: Move) -> Iterator[str]:
    parts = (move, *move.modifies, *move.reacts)
    offers = [effect for effect in effects_in(move) if "use_if" in effect.model_fields_set]
    yield from (f"only if `{part.use_if}`" for part in (*parts, *offers) if part.use_if)
    if isinstance(move.prefer, Mapping):
        yield "weights " + ", ".join(f"`{option}` {weight:g}" for option, weight in move.prefer.items())
    elif move.prefer:
        yield f"prefers {code(move.prefer)}"
    if move.chosen_moves:
        yield f"chosen for {code(move.chosen_moves)}"


SECTIONS = tables(
    {
        "styles": styles,
        "panel": panel,
        "feels": feels,
        "decisions": decisions,
        "campaigns": campaigns,
        "usual builds": usual_builds,
        "playbook moves": playbook_moves,
    }
)
