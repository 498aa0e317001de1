"""What happens between scenes and sessions: acting out, Advances, End of Session, and what carries over."""

from tsl_sim.model.advances import Advance
from tsl_sim.model.schedule import Schedule
from tsl_sim.model.terms import CONDITIONS, XP_SOURCES
from tsl_sim.play.cast import GENERIC_STRINGS, Key, Person, State
from tsl_sim.play.choices import habit_for, happens, pick
from tsl_sim.play.columns import NO, YES, Column, any_of, column, total
from tsl_sim.play.conditions import unmark
from tsl_sim.play.resources import mark_xp
from tsl_sim.play.table import Moment, Table
from tsl_sim.play.turns import announce

# Columns of these kinds outlast a scene. Their keys name the people whom they concern.
_CARRIED = {
    *("marked", "locked", "strings", "smitten", "forward", "track", "used", "stat", "knows", GENERIC_STRINGS[0]),
    *("xp", "advances", "next_advance", "lifetime"),
}


def end_scene(table: Table, schedule: Schedule) -> None:
    """Follows `close_scene`. A Defeated PC simply stands again, with all five Conditions."""
    for pc in table.cast.party:
        _act_out(schedule.campaign.act_out, _alone(table, pc))
    _take_advances(table, schedule)
    _carry_over(table, schedule, "scene")


def end_session(table: Table, schedule: Schedule) -> None:
    party = table.cast.party
    announce(table, "session_ends")
    yeses = total(happens(chance, _alone(table, party[0])) for chance in schedule.campaign.end_of_session.values())
    for pc in party:
        mark_xp(_alone(table, pc), yeses, "end_of_session")
    _take_advances(table, schedule)
    _carry_over(table, schedule, "scene")
    _carry_over(table, schedule, "session")
    table.state.pop(GENERIC_STRINGS, None)


def xp_of(table: Table, pc: Person) -> Column:
    """All that she has earned in the campaign."""
    return total(table["xp", pc.name, source] for source in XP_SOURCES)


def _alone(table: Table, pc: Person) -> Moment:
    return Moment(table, YES, pc, table.cast.bystander)


def _act_out(chance: float, at: Moment) -> None:
    """A destructive action clears one Condition: a locked one if she has any, since nothing else can."""
    table, name = at.table, at.me.name
    at = at.over(happens(chance, at.where(table.conditions(at.me) > 0)))
    has_locked = any_of(table["locked", name, condition] for condition in CONDITIONS)
    closed = {c: ~has_locked.choose(table["locked", name, c], table["marked", name, c]) for c in CONDITIONS}
    for condition, rows in pick(habit_for("clear", at), closed, at).items():
        unmark(condition, at.over(rows))
    table["lifetime", "acted_out"] += at.rows


def _take_advances(table: Table, schedule: Schedule) -> None:
    cost = schedule.campaign.advance_cost
    for pc, sheet in zip(table.cast.party, table.cast.scenario.party, strict=True):
        earned, plan = xp_of(table, pc) + sheet.xp, schedule.advances[pc.name]
        while (due := earned >= (table["advances", pc.name] + 1) * cost).any():
            table["advances", pc.name] += due
            upcoming = table["next_advance", pc.name]
            table["next_advance", pc.name] += due
            for position, advance in enumerate(plan):
                if (rows := due & upcoming.equals(position)).any():
                    _advance(advance, _alone(table, pc).over(rows))


def _advance(advance: Advance, at: Moment) -> None:
    table, name = at.table, at.me.name
    changes: dict[Key, int] = {("stat", name, stat): value for stat, value in advance.stats.items()}
    changes |= {("knows", name, move): move in advance.moves for move in at.me.moves}
    if advance.kind in ("switch", "retire"):
        changes |= {("track", name, track): each.start for track, each in table.cast.scenario.tracks.items()}
    if advance.kind == "retire":  # her player brings someone new, with the same first sheet and no history
        history = ("marked", "locked", "conditions", "strings", "smitten", "forward", "used", "next_advance")
        changes |= {
            key: 0 for key in (*table.cast.start, *table.state) if key[0] in history and name in _people_in(key)
        }
    for key, value in changes.items():
        table[key] = at.rows.choose(int(value), table[key])


def _people_in(key: Key) -> tuple[str | None, ...]:
    if key[0] in ("strings", "smitten"):
        return key[1:]
    if key[0] in ("forward", "used"):
        return key[1], key[-1]
    return () if key[0] == "lifetime" else key[1:2]


def _carry_over(table: Table, schedule: Schedule, ended: str) -> None:
    """Forget whatever lasts only as long as the scene, or the session, that has ended."""
    cast = table.cast
    strangers = {foe.name for foe in schedule.foes} - schedule.recurring
    kept = {key: value for key, value in table.state.items() if _outlasts(key, ended, strangers)}
    for pc in cast.party:
        kept["conditions", pc.name] = kept["conditions_at_start", pc.name] = table.conditions(pc)
        kept["ongoing", pc.name, (), None] = NO
    table.state.clear()
    table.state.update(kept | _reset_tracks(table, ended))


def _outlasts(key: Key, ended: str, strangers: set[str]) -> bool:
    if key[0] not in _CARRIED or (key[0] == "used" and key[2] == ended):
        return False
    return not strangers.intersection(_people_in(key))


def _reset_tracks(table: Table, ended: str) -> State:
    cast = table.cast
    tracks = {name: track for name, track in cast.scenario.tracks.items() if track.reset == ended}
    people = cast.by_name.values()
    return {cast.track_key(person, name): column(track.start) for name, track in tracks.items() for person in people}
