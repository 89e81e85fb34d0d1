"""How a faction turn's cards lie on the table."""

from projections.chronicle.layouts import Layout, Layouts, one_card, row
from projections.reports.scope import Told

SIDES = {"faction": "Faction", "gm": "GM"}


def deal(layouts: Layouts, step: Told) -> Layout:
    hands = (("The faction's hand", "cards"), ("The GM's hand", "against"))
    return [row(label, map(layouts.face, step.values[key])) for label, key in hands]


def move(layouts: Layouts, step: Told) -> Layout:
    """A card is drawn with its trick, not when it is played."""
    layouts.remembered[step.within, step.values["trick"], step.key] = step.values
    return []


def trick(layouts: Layouts, step: Told) -> Layout:
    cards = []
    for key in ("faction.led", "faction.answered"):
        move = layouts.remembered[step.within, step.values["trick"], key]
        won = move["side"] == step.values["winner"]
        cards.append(layouts.face(move["card"], SIDES[move["side"]], won=won))
        if move["asset"]:
            cards.append(
                layouts.face(move["asset_card"], f"with {layouts.scope.name(move['asset'])}", won=won)
            )
    return [row(f"Trick {step.values['trick']}", cards)]


LAYOUTS = {
    "faction.answered": move,
    "faction.dealt": deal,
    "faction.led": move,
    "faction.trick": trick,
    "faction.trump": one_card,
}
