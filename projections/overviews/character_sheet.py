"""One character's sheet."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import balance_of, money
from projections.cards.decks import hands_held, hands_report
from projections.consequences import consequences
from projections.documents.report import Report
from projections.documents.text import columns, heading, section
from projections.engine.audience import Audience
from projections.engine.shares import loose_ends_of
from projections.play.characters import character_of, skills_text


class LooseEnds(NamedTuple):
    loose_ends: list[str]


def character(view: View, ref: str, audience: Audience, in_play: Iterable[Report] = ()) -> Report:
    """`in_play` are the shares of the games in progress that prompt for a move. The rest is in their dossier."""
    who = character_of(view, ref)
    facts = [
        ("party", who.party),
        *who.details.items(),
        *who.fields.items(),
        ("skills", skills_text(who.skills)),
        ("purse", money(view, who.balance)),
    ]
    title = heading(f"{who.name} ({'retired ' if who.retired else ''}{who.kind.upper()})")
    rows = ((name.capitalize(), value) for name, value in facts if value not in (None, ""))
    report = Report(who, [title, *columns(rows, indent="  ")])
    report.add(hands_report(hands_held(view, ref, audience)))
    for share in in_play:
        report.add(share)
    pending = consequences.listing(view, consequences.involving(view, ref))
    report.add(Report(pending.data, section("Pending consequences", pending.lines)))
    return report.add(consequences.barred(view, person=ref))


def loose_ends(view: View, ref: str) -> Report:
    """G10: what a retired character leaves behind."""
    balance = balance_of(view, ref)
    ends = [f"A purse of {money(view, balance)}: hand it on with `campaign pay`."] if balance > 0 else []
    pending = consequences.listing(view, consequences.involving(view, ref))
    ends += [f"Consequence {line.strip()}" for line in pending.lines]
    ends += [f"Cards of the deck {deck}." for deck in hands_held(view, ref, Audience())]
    ends += loose_ends_of(view, ref)
    return Report(LooseEnds(ends), section("Loose ends (G10)", ends))
