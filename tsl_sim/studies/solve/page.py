"""Best play in words: what it reaches, the rules that get there, and the habits to paste."""

from collections.abc import Iterator

from tsl_sim.figures.estimates import Estimate
from tsl_sim.language.ids import in_words
from tsl_sim.present.cut_offs import cut_off_notes
from tsl_sim.present.labels import label_of
from tsl_sim.present.page import Bullets, Listing, Page, Section, Table
from tsl_sim.present.panel import simpler_styles
from tsl_sim.present.wording import counted, figure, how_often, with_error
from tsl_sim.scenario.loading import only_one_scene
from tsl_sim.studies.solve.result import ROUNDING, Solution


def page(result: Solution) -> Page:
    sections: list[Section] = [_figures(result)]
    if result.rules:
        title = "To play this way, paste these over the same keys in your file"
        sections += [_rules(result), Listing(title, result.habits)]
    answer = [headline(result), *_other_way(result), *_advice(result), *_warnings(result), _method(result)]
    return Page(result.scene.name, answer, [*sections, Bullets("Assumptions", result.assumptions)])


def is_chance(result: Solution) -> bool:
    return result.request.record.kind != "amount"


def _shown(estimate: Estimate, result: Solution) -> str:
    shown = with_error(estimate, is_chance(result))
    return shown.partition(" ")[0] if shown[0] in "<>" and min(estimate.high, 1 - estimate.low) < 0.001 else shown


def _measure(result: Solution) -> str:
    return result.request.record.in_words


def _player(result: Solution, opposite: bool = False) -> str:
    """Who reaches `value`, or `opposite`."""
    found = "" if result.optimal else " found"
    if result.opposite is None:
        return "Best play" if result.optimal else "The best play found"
    if result.is_kindest is not None:
        return f"The {'kindest' if result.is_kindest != opposite else 'cruellest'} GM{found}"
    return f"The GM{found} who aims {'highest' if result.request.aims_high != opposite else 'lowest'}"


def headline(result: Solution) -> str:
    measure, before, after = _measure(result), _shown(result.baseline, result), _shown(result.value, result)
    verb = "raise" if result.request.aims_high else "lower"
    if result.cut_off and not result.baseline.at_least:
        measure += " before the cut-off"
    if result.baseline.at_least and not result.rules and result.captured is None:
        return f"The cut-off hides whether any way of playing can {verb} {measure}, which is {before}."
    if result.optimal and result.gain < -result.baseline.error - ROUNDING:
        return f"{_player(result)} puts {measure} at {after}, and the file's habits at {before}."
    if result.optimal and result.captured is None:
        by = " by more than the margin of error" if result.baseline.error else ""
        return f"No way of playing can {verb} {measure}{by}: the file's habits already give {before}."
    if not result.optimal and not result.rules:
        return f"The search found no habits that clearly {verb} {measure} from the {before} that the file's give."
    return f"{_player(result)} {verb}s {measure} to {after}, from {before} under the file's habits."


def _other_way(result: Solution) -> Iterator[str]:
    if result.opposite:
        reach = (
            "Against these players every GM falls between the two, whatever her habits."
            if result.optimal
            else "A GM who weighs each moment could go further either way."
        )
        yield f"{_player(result, opposite=True)} puts it at {_shown(result.opposite, result)}. {reach}"


def _advice(result: Solution) -> Iterator[str]:
    rules, captured = result.rules, result.captured
    if not rules:
        if result.request.metric in ("won", "success") and result.request.aims_high and result.baseline.low > 0.99:
            yield "Winning is hardly in doubt. To cut its cost, minimize any_pc_out, conditions_taken or rolls."
        if captured is not None:
            yield "No simple change of habit was found that gets a clear part of that gain."
        return
    one = len(rules) == 1
    count = f"{in_words(len(rules)).capitalize()} {'rule reaches' if one else 'rules reach'}"
    if captured is None:
        reach = f"{count} that."
    elif captured > 1 - ROUNDING and not result.habits_value.error:
        reach = f"{count} all of that gain."
    else:
        share = "nearly all" if captured > 0.99 else f"about {captured:.0%}"
        reach = f"{count} {_shown(result.habits_value, result)}, {share} of that gain."
    yield f"{reach} {'The rule' if one else 'The one worth most'}: {rules[0].text}."


def _warnings(result: Solution) -> Iterator[str]:
    turns = result.scene.file.max_turns
    yield from only_one_scene(result.scene)
    yield from cut_off_notes(result.cut_off, most=bool(result.rules))
    if result.stalls:
        often = how_often(result.unresolved)
        yield (
            f"This wins by stalling: under these rules the scene runs to its cut-off, {counted(turns, 'roll')}, "
            f"{often}. Ask about an ending such as won for play that finishes the scene."
        )
    if (shorter := result.with_half_the_turns) is not None:
        yield (
            f"Best play here may be stalling, since it depends on the cut-off of {counted(turns, 'roll')}: "
            f"with {turns // 2} it gives {_shown(Estimate.exactly(shorter), result)}."
        )


def _method(result: Solution) -> str:
    trials, seed = result.trials, result.seed
    if result.states is not None:
        how = f"Best play is exact, worked out over {counted(result.states, 'position')}."
    else:
        how = "The scene is too large to solve exactly, so this is the best found by a search, not the best possible."
        if result.ran_out:
            how += " The search stopped at its limit of work."
        if result.scene.typical_sides:
            how += f" {simpler_styles(result.scene)}"
    if trials:
        how += f" Figures with ± (a 95% interval) come from fresh trials ({trials:,} for the main one), seed {seed}."
    return how


def compared(result: Solution) -> dict[str, Estimate]:
    """The ways of playing, by name."""
    ways = {"The file's habits": result.baseline}
    if result.optimal and result.rules:
        ways["With the rules of thumb"] = result.habits_value
    ways[_player(result)] = result.value
    return ways | ({_player(result, opposite=True): result.opposite} if result.opposite else {})


def _figures(result: Solution) -> Table:
    rows = [(name, *figure(estimate, is_chance(result))) for name, estimate in compared(result).items()]
    columns = ("", "chance" if is_chance(result) else "mean", "95% interval" if result.trials else "method")
    return Table(label_of(result.request.metric, result.scene), columns, rows)


def worth(estimate: Estimate, result: Solution) -> str:
    """A change in a chance is in percentage points."""
    scale = 100 if is_chance(result) else 1
    scaled = Estimate(estimate.mean * scale, estimate.low * scale, estimate.high * scale, estimate.cut_off)
    if abs(scaled.mean) >= 0.005:
        return with_error(scaled, signed=True)
    return f"{scaled.mean:+.4f}" + (f" ±{max(scaled.error, 0.0001):.4f}" if scaled.error else "")


def _rules(result: Solution) -> Table:
    note = (
        "A rule's worth is what is lost when it alone is undone. Rules can lean on each other, so the worths need "
        "not add up. All else stays as in the file"
    )
    note += ", and a PC's own rule outranks the party's." if any(rule.who for rule in result.rules) else "."
    rows = [(rule.text, worth(rule.worth, result)) for rule in result.rules]
    if len(rows) > 1:
        rows.append(("All of them together", worth(result.habits_value - result.baseline, result)))
    return Table("Rules of thumb", ("", "worth, in points" if is_chance(result) else "worth"), rows, note)
