"""How a faction turn's cards lie on the table."""

from projections.chronicle.layouts import Layouts, one_card
from projections.documents.layouts import Layout, row
from projections.reports.scope import StepRow

SIDES = {"faction": "Faction", "gm": "GM"}


def deal(layouts: Layouts, step: StepRow) -> Layout:
    values, name = step.values, layouts.scope.name_of
    whose = (
        (name(values["faction"]), name(values["rival"])) if "rival" in values else ("The faction", "The GM")
    )
    hands = zip(whose, (values["cards"], values["against"]), strict=True)
    return [row(f"{holder}'s hand", map(layouts.face, hand)) for holder, hand in hands]


def move(layouts: Layouts, step: StepRow) -> Layout:
    """A card is drawn with its trick, not when it is played."""
    layouts.remembered[step.within, step.values["trick"], step.key] = step.values
    return []


def trick(layouts: Layouts, step: StepRow) -> Layout:
    cards = []
    for key in ("faction.led", "faction.answered"):
        move = layouts.remembered[step.within, step.values["trick"], key]
        won = move["side"] == step.values["winner"]
        side = layouts.scope.name_of(move["owner"]) if "owner" in move else SIDES[move["side"]]
        cards.append(layouts.face(move["card"], side, won=won))
        if move["asset"]:
            cards.append(
                layouts.face(move["asset_card"], f"with {layouts.scope.name_of(move['asset'])}", won=won)
            )
    return [row(f"Trick {step.values['trick']}", cards)]


LAYOUTS = {
    "faction.answered": move,
    "faction.dealt": deal,
    "faction.led": move,
    "faction.trick": trick,
    "faction.trump": one_card,
}
