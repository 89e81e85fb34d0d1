"""The screen that a GM opens after three weeks away."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import balance_of
from ledger.play.founding import CAMPAIGN
from ledger.play.hearts import as_playing_card
from ledger.values import Inline
from ledger.world.calendar import DatedDay, dated_day, today
from ledger.world.names import everyone, name_of
from ledger.world.parties import usual_party
from ledger.world.sheet import Sheet
from projections.consequences import consequences
from projections.documents.report import Report
from projections.documents.text import card, columns, heading, section
from projections.engine.formatting import Formatter
from projections.engine.shares import status_shares
from projections.history.disputes import open_disputes
from projections.money.purses import purse_lines
from projections.world.parties import PartySummary, party_line, party_summary


class Overview(NamedTuple):
    name: str
    entries: int
    seal: str
    today: Inline[DatedDay]
    # Those of the party that was asked about, or else of the usual one (G7).
    place: str | None
    session: int | None
    parties: list[PartySummary]


def _overview(view: View, party: str | None, *, gm: bool) -> Report:
    day, head, own = today(view), view.head, party_summary(view, party or usual_party(view))
    dated = dated_day(view, day)
    parties = [party_summary(view, each.key) for each in everyone(view, "party") if party in (None, each.key)]
    overview = Overview(
        name_of(view, CAMPAIGN), head.number, head.seal, dated, own.place, own.session, parties
    )
    last = view.entry(head.number)
    recorded = datetime.fromisoformat(last.header.time).astimezone().date()
    lines = [
        heading(f"{overview.name}, day {day}" + (f" ({dated.date_text})" if dated.date else "")),
        *(f"  {party_line(view, each)}" for each in parties),
        f"  Last entry, {head.number} on {recorded}: {Formatter.of(view, gm=gm).headline(last.steps)}",
    ]
    return Report(overview, lines)


def _heart_cards(view: View) -> Report:
    """The cards that the table must watch for (T5)."""
    playing = (pc for pc in everyone(view, "pc") if not pc.retired)
    hearts = {pc.name: heart for pc in playing if (heart := view.load(Sheet, pc.key).detail("heart"))}
    rows = (
        (name, card(heart), f"or {card(twin)}" if (twin := as_playing_card(heart)) else "")
        for name, heart in hearts.items()
    )
    return Report({"heart_cards": hearts}, section("Heart cards (T5)", columns(rows)))


def _purses(view: View) -> Report:
    holders = everyone(view, "pc") + everyone(view, "account", "faction")
    purses = {
        each.name: balance_of(view, each.key)
        for each in holders
        if not each.retired or balance_of(view, each.key)
    }
    report = Report({"balances": purses}, section("Purses", purse_lines(view, purses)))
    return (
        report
        if holders
        else report.say("", "Next: add a character with `campaign pc add NAME --purse 10gp`.")
    )


def status(view: View, party: str | None, games: Iterable[Report], *, gm: bool) -> Report:
    """`games` are the shares of the games that have been played."""
    report = _overview(view, party, gm=gm).add(Report({"in_progress": []}))
    for share in (*games, *status_shares(view, party)):
        report.add(share)
    report.add(_heart_cards(view)).add(open_disputes(view))
    pending = consequences.listing(view, consequences.involving(view, None, party))
    report.add(Report(pending.data, section("Pending consequences", pending.lines)))
    return report.add(consequences.barred(view, party=party)).add(_purses(view))
