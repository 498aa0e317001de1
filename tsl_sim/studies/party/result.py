"""What `party` read, and what it could not."""

from dataclasses import dataclass

from tsl_sim.files.documents import to_yaml
from tsl_sim.present.page import Page
from tsl_sim.scenario.rosters.cells import for_a_cell
from tsl_sim.scenario.rosters.headings import TRACKS
from tsl_sim.scenario.rosters.names import for_lists
from tsl_sim.studies.party.request import PartyRequest
from tsl_sim.studies.result import Record, Result


@dataclass(frozen=True, repr=False, kw_only=True)
class Party(Result):
    """Has `party`, `read_from`, `warnings`, `left_out`, `assumptions` and `to_yaml`."""

    request: PartyRequest
    read_from: dict[str, str]  # the file and the place in it, by PC
    warnings: list[str]
    left_out: list[str]
    assumptions: list[str]
    notes: list[str]  # those three, as sentences that can stand alone

    @property
    def party(self) -> list[Record]:
        """The PCs, as a scenario's `party` holds them."""
        return [pc.written() for pc in self.request.rosters.scenario.file.party]

    def to_yaml(self) -> str:
        return to_yaml({"party": self.party})

    def records(self) -> list[Record]:
        """A roster, which reads back as the same party."""
        scenario = self.request.rosters.scenario
        in_lists = for_lists([pc.name for pc in scenario.party])
        return [
            {
                "name": for_a_cell(pc.name),
                "pronouns": for_a_cell(own.pronouns) if "pronouns" in own.model_fields_set else None,
                "playbook": pc.playbook or "none",  # a line with no playbook could be taken for a total
                **pc.stats,
                "conditions": ", ".join(own.conditions),
                "locked": ", ".join(pc.locked),
                **({"out": "yes" if pc.out else "no"} if len(scenario.in_play) < len(scenario.party) else {}),
                "strings": ", ".join(f"{in_lists[other]}: {count}" for other, count in pc.strings_on.items()),
                "smitten_with": ", ".join(in_lists[other] for other in pc.smitten_with),
                "moves": ", ".join(
                    f"{move} ({', '.join(pc.chosen_moves[move])})" if move in pc.chosen_moves else move
                    for move in pc.moves
                ),
                "xp": pc.xp,
                "forward": pc.forward,
                "ongoing": pc.ongoing,
                **{name if name in TRACKS else f"{name} track": value for name, value in pc.tracks.items()},
            }
            for pc, own in zip(scenario.party, scenario.file.party, strict=True)
        ]

    def to_dict(self) -> Record:
        """The `party` as a scenario holds it, where each PC was `read_from`, `warnings`, what was `left_out`, and
        `assumptions`.
        """
        return {key: getattr(self, key) for key in ("party", "read_from", "warnings", "left_out", "assumptions")}

    def page(self) -> Page:
        from tsl_sim.studies.party.page import page

        return page(self)
