"""The screen that a GM opens after three weeks away."""

from collections.abc import Iterable
from datetime import datetime

from ledger.engine.decision import FIRST_PARTY
from ledger.engine.view import View
from ledger.money.purse import balance_of
from ledger.world.calendar import date_of, today
from ledger.world.founding import CAMPAIGN
from ledger.world.hearts import as_playing_card
from ledger.world.names import everyone, name_of
from ledger.world.sheet import Sheet
from projections import consequences
from projections.formatting import Formatter
from projections.purses import purse_lines
from projections.report import Report
from projections.text import card, columns, heading, section
from projections.world import party_data, party_line


def _heart_cards(view: View) -> Report:
    """The cards that the table must watch for (T5)."""
    playing = (pc for pc in everyone(view, "pc") if not pc.retired)
    hearts = {pc.name: heart for pc in playing if (heart := view.load(Sheet, pc.key).detail("heart"))}
    rows = (
        (name, card(heart), f"or {card(twin)}" if (twin := as_playing_card(heart)) else "")
        for name, heart in hearts.items()
    )
    return Report({"heart_cards": hearts}, section("Heart cards (T5)", columns(rows)))


def status(view: View, party: str | None, games: Iterable[Report], *, gm: bool) -> Report:
    """`games` are the shares of the games that have been played."""
    name, day, head = name_of(view, CAMPAIGN), today(view), view.head
    parties = [party_data(view, each.key) for each in everyone(view, "party") if party in (None, each.key)]
    own = party_data(view, party or FIRST_PARTY)
    last = view.entry(head.number)
    date = datetime.fromisoformat(last.header.time).astimezone().date()
    dated = date_of(view, day)
    report = Report(
        {
            "name": name,
            "entries": head.number,
            "seal": head.seal,
            "day": day,
            **dated,
            "place": own["place"],
            "session": own["session"],
            "parties": parties,
            "in_progress": [],
            "disputes": [],
        },
        [
            heading(f"{name}, day {day}" + (f" ({dated['date_text']})" if dated["date"] else "")),
            *(f"  {party_line(view, each)}" for each in parties),
            f"  Last entry, {head.number} on {date}: {Formatter.of(view, gm=gm).headline(last.steps)}",
        ],
    )
    for share in games:
        report.add(share)
    report.add(_heart_cards(view))
    if view.has_played("dispute"):
        from projections.disputes import open_disputes

        report.add(open_disputes(view))
    pending = consequences.listing(view, consequences.involving(view, None, party))
    report.add(Report(pending.data, section("Pending consequences", pending.lines)))
    report.add(consequences.barred(view, party=party))
    holders = everyone(view, "pc") + everyone(view, "account", "faction")
    purses = {
        each.name: balance_of(view, each.key)
        for each in holders
        if not each.retired or balance_of(view, each.key)
    }
    report.add(Report({"balances": purses}, section("Purses", purse_lines(view, purses))))
    return (
        report
        if holders
        else report.say("", "Next: add a character with `campaign pc add NAME --purse 10gp`.")
    )
