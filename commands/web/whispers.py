"""Whispers on the screens: a seat's latest, and a notice for the GM that has no words in it."""

from commands.service.read_context import heard_by_seat
from commands.web.links import GM
from commands.web.rulings import ReadMark, moment_of
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.secrets.whispers import standing_whispers
from projections.documents.portions import clipped
from projections.documents.text import as_text
from projections.history.record import Line, lines
from projections.secrets.whispers import latest_of_each

MOST_ON_A_SEAT = 3
# The GM is told of only so many of the latest.
MOST_UNREAD = 30


def unread_whispers(view: View, campaign: str) -> list[Entry]:
    """From the players to the GM, oldest first."""
    entries = view.entries([int(each.key) for each in standing_whispers(view) if each.by][-MOST_UNREAD:])
    read = ReadMark(campaign, GM).moment() if entries else ""
    return [each for each in entries if moment_of(each) > read]


def own_lines(view: View, player: str, shared: list[Line]) -> tuple[list[Line], list[Line]]:
    """A seat's latest whispers, and the log with those that it has heard. Both have the latest first."""
    seeing = View(view.timeline, heard_by_seat(view, player))
    heard = seeing.heard().values()
    latest = [each.entry for each in latest_of_each(heard)][::-1][:MOST_ON_A_SEAT]
    wanted = {*latest, *({each.entry for each in heard} & {each.entry for each in shared})}
    found = lines(seeing, seeing.entries(sorted(wanted)), gm=False)
    told = {each.entry: each._replace(text=as_text(clipped(each.text))) for each in found}
    return [told[each] for each in latest], [told.get(each.entry, each) for each in shared]
