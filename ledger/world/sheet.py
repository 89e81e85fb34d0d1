"""What the rules need to know of a PC or an NPC."""

from typing import Any

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import Remedy
from ledger.journal.encoding import Json
from ledger.world.names import PEOPLE, everyone, kind_of, require


class Sheet(Aggregate):
    KIND = "sheet"

    def __init__(self) -> None:
        self.party: str | None = None
        self.skills: dict[str, int] = {}
        self.details: Json = {}
        # The table's own, such as a class or a home town. No rule reads them.
        self.fields: dict[str, str] = {}

    @event("Joined", topic="sheet.joined")
    def join(self, party: str) -> None:
        self.party = party

    @event("Trained", topic="sheet.trained")
    def train(self, skills: dict[str, int]) -> None:
        self.skills = {name: tier for name, tier in (self.skills | skills).items() if tier}

    @event("Described", topic="sheet.described")
    def describe(self, details: Json) -> None:
        self.details = {name: value for name, value in (self.details | details).items() if value != ""}

    @event("FilledIn", topic="sheet.filled_in")
    def fill_in(self, fields: dict[str, str]) -> None:
        self.fields = {name: text for name, text in (self.fields | fields).items() if text}

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    def detail(self, name: str, default: Any = None) -> Any:
        return self.details.get(name, default)


def in_play(decision: Decision, ref: str, *kinds: str) -> Sheet:
    """The sheet of someone who takes part in an action. G10: the retired do not."""
    named = require(decision, ref, *(kinds or PEOPLE))
    if named.retired:
        decision.refuse(
            "G10", f"{named.name} has been retired.", Remedy("character.bring_back", kind=kind_of(ref))
        )
    return decision.rely_on(Sheet, ref)


def acting_pc(decision: Decision, ref: str) -> Sheet:
    sheet = in_play(decision, ref, "pc")
    decision.side_with(sheet.party)
    return sheet


def members(view: View, party: str) -> list[str]:
    """The PCs of a party who are in play."""
    pcs = everyone(view, "pc")
    return [pc.key for pc in pcs if not pc.retired and view.load(Sheet, pc.key).party == party]
