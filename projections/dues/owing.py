"""What each holder owes and is owed in all, to go beside their balance."""

from collections import Counter
from collections.abc import Collection

from ledger.consequences.consequence import pending
from ledger.dues.debts import Debt
from ledger.dues.due import numbered
from ledger.engine.view import View
from ledger.world.calendar import today
from ledger.world.names import WORLD, creation_order, kind_of
from projections.documents.answer import Answer
from projections.documents.blocks import section, sentences
from projections.documents.templates import say
from projections.documents.text import join
from projections.engine.formatting import named, priced

PLAYERS_SIDE = ("pc", "party", "account", "faction")


def owing(view: View, only: Collection[str]) -> Answer:
    """Of these holders, or else of all on the players' side."""
    debts = [(each.debtor, each.creditor, each.owed) for each in numbered(view, Debt)]
    debts += [(each.who, each.other or WORLD, each.owed) for each in pending(view, today(view)) if each.owed]
    owes, is_owed = Counter[str](), Counter[str]()
    for debtor, creditor, amount in debts:
        owes[debtor] += amount
        is_owed[creditor] += amount
    shown = (ref for ref in {*owes, *is_owed} if (ref in only if only else kind_of(ref) in PLAYERS_SIDE))
    found = [(named(view, ref), owes[ref], is_owed[ref]) for ref in sorted(shown, key=creation_order)]
    lines = (
        say(
            "{} {}.",
            name,
            join(
                " and ",
                (
                    say("{} {}", verb, priced(view, it))
                    for verb, it in (("owes", out), ("is owed", back))
                    if it
                ),
            ),
        )
        for name, out, back in found
    )
    data = {"owing": [{"name": name, "owes": out, "is_owed": back} for name, out, back in found]}
    return Answer(data, section("owing", "Debts", sentences(lines))) if found else Answer()
