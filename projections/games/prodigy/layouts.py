"""How Prodigy's cards lie on the table."""

from ledger.games.prodigy.tarot.rules import MEANINGS, rows_of
from projections.chronicle.layouts import Layouts, any_cards, nothing, one_card
from projections.documents.layouts import Layout, row
from projections.reports.scope import StepRow


def beaten(layouts: Layouts, step: StepRow) -> Layout:
    winner, loser = step.values["argument"]["card"], step.values["card"]
    return [row("", [layouts.face(winner, "beats", won=True), layouts.face(loser, "beaten")])]


def spread(layouts: Layouts, step: StepRow) -> Layout:
    cards = zip(rows_of(step.values["cards"]), rows_of(MEANINGS), strict=True)
    heart = row("", [layouts.face(step.values["card"], "the heart card", won=True)], grid=True)
    return [heart, *(row("", map(layouts.face, names, meanings), grid=True) for names, meanings in cards)]


def with_undefeated(layouts: Layouts, step: StepRow) -> Layout:
    return [
        *any_cards(layouts, step),
        row("Undefeated", map(layouts.face, step.values.get("undefeated", ()))),
    ]


LAYOUTS = {
    **{f"cardplay.beats_by_{why}": beaten for why in ("suit", "trump", "joker", "overrule")},
    "contest": with_undefeated,
    "crawl.met": one_card,
    "persuasion": with_undefeated,
    "tarot.read": spread,
    # The spread has shown these already.
    "tarot.row": nothing,
}
PORTRAITS = {"tarot.read": "Tarot reading"}
