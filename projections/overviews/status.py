"""The screen that a GM opens after three weeks away."""

from collections.abc import Iterable
from datetime import datetime
from itertools import takewhile
from typing import NamedTuple

from ledger.engine.view import View
from ledger.journal.steps import own_day
from ledger.money.purse import balance_of
from ledger.play.founding import CAMPAIGN
from ledger.play.hearts import as_playing_card
from ledger.values import Inline
from ledger.world.calendar import DatedDay, dated_day, today
from ledger.world.names import everyone, in_use
from ledger.world.parties import usual_party
from ledger.world.sheet import Sheet
from projections.consequences import consequences
from projections.documents.answer import Answer
from projections.documents.blocks import apart, lined_up, next_up, section, under
from projections.documents.brief import briefly
from projections.documents.templates import say
from projections.documents.text import Words, as_text, card, name_text
from projections.engine.formatting import Formatter, named
from projections.engine.shares import status_shares
from projections.history.disputes import open_disputes
from projections.money.purses import purse_lines
from projections.world.parties import PartySummary, party_line, party_summary

# In characters.
LONGEST_WAIT_TOLD = 160


class Overview(NamedTuple):
    name: Words
    entries: int
    seal: str
    today: Inline[DatedDay]
    # Those of the party that was asked about, or else of the usual one (G7).
    place: Words | None
    session: int | None
    parties: list[PartySummary]


def _overview(view: View, party: str | None, *, gm: bool) -> Answer:
    day, head, own = today(view), view.head, party_summary(view, party or usual_party(view))
    dated = dated_day(view, day)
    parties = [party_summary(view, each.key) for each in in_use(view, "party") if party in (None, each.key)]
    overview = Overview(named(view, CAMPAIGN), head.number, head.seal, dated, own.place, own.session, parties)
    last = view.entry(head.number)
    recorded = datetime.fromisoformat(last.header.time).astimezone().date()
    title = say("{}, day {}[ ({})]", overview.name, day, dated.date and dated.date_text)
    formatter = Formatter.of(view, gm=gm)
    told = as_text(briefly(formatter.headline(last.steps), head.number, gm=gm))
    if len(told.plain) > LONGEST_WAIT_TOLD and any(map(own_day, last.steps)):
        opening = takewhile(lambda step: not own_day(step), last.steps)
        told = say("{} `show {}` tells of each day.", formatter.headline(opening), head.number)
    whereabouts = under(*(party_line(view, each) for each in parties), key="whereabouts")._replace(flush=True)
    latest = say("Last entry, {:entry} on {}: {}", head.number, recorded, told)
    return Answer(overview, section("overview", title, whereabouts, latest))


def _heart_cards(view: View) -> Answer:
    """The cards that the table must watch for (T5)."""
    playing = (pc for pc in everyone(view, "pc") if not pc.retired)
    hearts = {
        name_text(pc.name, pc.key): heart
        for pc in playing
        if (heart := view.load(Sheet, pc.key).detail("heart"))
    }
    rows = (
        (name, card(heart), say("or {:card}", twin) if (twin := as_playing_card(heart)) else "")
        for name, heart in hearts.items()
    )
    return Answer({"heart_cards": hearts}, section("hearts", "Heart cards (T5)", lined_up(rows)))


def _purses(view: View) -> Answer:
    holders = everyone(view, "pc") + everyone(view, "account", "faction")
    purses = {
        name_text(each.name, each.key): balance_of(view, each.key)
        for each in holders
        if not each.retired or balance_of(view, each.key)
    }
    report = Answer({"balances": purses}, section("purses", "Purses", purse_lines(view, purses)))
    return (
        report
        if holders
        else report.say(apart(next_up(say("Next: add a character with `pc add NAME --purse 10gp`."))))
    )


def status(view: View, party: str | None, games: Iterable[Answer], *, gm: bool) -> Answer:
    """`games` are the shares of the games that have been played."""
    report = _overview(view, party, gm=gm).add(Answer({"in_progress": []}))
    for share in (*games, *status_shares(view, party)):
        report.add(share)
    report.add(_heart_cards(view)).add(open_disputes(view))
    report.add(consequences.pending_section(view, None, party))
    return report.add(consequences.barred(view, party=party)).add(_purses(view))
