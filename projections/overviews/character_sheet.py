"""One character's sheet."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import balance_of
from projections.cards.decks import hands_held, hands_report
from projections.consequences import consequences
from projections.documents.answer import Answer
from projections.documents.blocks import Cell, labelled, section, titled
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.audience import Audience
from projections.engine.formatting import named, priced
from projections.engine.shares import loose_ends_of
from projections.play.characters import character_of, skills_text


class LooseEnds(NamedTuple):
    loose_ends: Sequence[Words]


def character(view: View, ref: str, audience: Audience | None, in_play: Iterable[Answer] = ()) -> Answer:
    """`in_play` are the shares of the games in progress that prompt for a move. The rest is in their dossier.

    With no `audience` it leaves out their cards.
    """
    who = character_of(view, ref)
    facts: list[tuple[str, Cell]] = [
        ("party", who.party),
        *who.details.items(),
        *who.fields.items(),
        ("skills", skills_text(who.skills)),
        ("purse", priced(view, who.balance)),
    ]
    title = named(view, ref) + f" ({'retired ' if who.retired else ''}{who.kind.upper()})"
    rows = ((key.capitalize(), value, key) for key, value in facts)
    report = Answer(who, titled("character", title, labelled(rows)))
    if audience is not None:
        report.add(hands_report(hands_held(view, ref, audience)))
    for share in in_play:
        report.add(share)
    report.add(consequences.pending_section(view, ref))
    return report.add(consequences.barred(view, person=ref))


def loose_ends(view: View, ref: str) -> Answer:
    """G10: what a retired character leaves behind."""
    balance = balance_of(view, ref)
    ends: list[Words] = []
    if balance > 0:
        ends.append(say("A purse of {}: hand it on with `pay`.", priced(view, balance)))
    rows = (consequences.row_of(view, each) for each in consequences.involving(view, ref))
    ends += [say("Consequence {}, {}: {}", *row) for row in rows]
    ends += [f"Cards of the deck {deck}." for deck in hands_held(view, ref, Audience())]
    ends += loose_ends_of(view, ref)
    return Answer(LooseEnds(ends), section("loose_ends", "Loose ends (G10)", *ends))
