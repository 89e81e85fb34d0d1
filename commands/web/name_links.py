"""Where a name and an entry lead."""

from urllib.parse import urlencode

from commands.web.labels import Labels
from ledger.world.names import WORLD, kind_of
from projections.documents.spans import EntryNumber, Name, RuleId

# Every kind of name that has a page, and what the page calls it.
KINDS = {
    "pc": "Player character",
    "npc": "NPC",
    "account": "Account",
    "faction": "Faction",
    "party": "Party",
    "place": "Place",
    "item": "Item",
    "counter": "Counter",
    "clock": "Clock",
    "deck": "Deck",
    "asset": "Asset",
    "case": "Case",
    "trap": "Trap",
    WORLD: "Everyone else",
}


def link_to(page: str, /, **values: object) -> str:
    """An empty value is left out."""
    query = urlencode({name: value for name, value in values.items() if value}, safe=":")
    return f"{page}?{query}" if query else page


class Links(Labels):
    """It links names and entries, and offers no button."""

    def address(self, span: Name | EntryNumber | RuleId) -> str | None:
        if isinstance(span, Name):
            return link_to("about", ref=span.ref) if kind_of(span.ref) in KINDS else None
        return link_to("why", entry=span.number) if isinstance(span, EntryNumber) else None
