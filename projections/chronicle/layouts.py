"""How a step's cards lie on the table."""

from collections.abc import Callable, Iterable

from ledger.journal.encoding import Json
from projections.reports.cards import DIGEST
from projections.reports.scope import Told
from projections.telling import Teller


def face(teller: Teller, slot: str, note: str | None = None, *, won: bool = False) -> Json:
    """One card. A face-down one has a name only for the GM."""
    drawn: Json = {"name": slot}
    if DIGEST.fullmatch(slot):
        drawn = {"name": teller.reveal and teller.reveal(slot), "down": True}
    return {key: value for key, value in (drawn | {"note": note, "won": won}).items() if value}


def row(label: str, cards: Iterable[Json]) -> Json:
    return {"label": label, "cards": list(cards)}


def _any_cards(teller: Teller, values: Json) -> list[Json]:
    """Most steps name their cards under these keys."""
    lists = {
        key: values[key] for key in ("against", "cards", "undefeated") if isinstance(values.get(key), list)
    }
    labels = {"against": "Against", "cards": "Played" * ("against" in lists), "undefeated": "Undefeated"}
    return [
        row(labels[key], (face(teller, slot) for slot in slots))
        for key, slots in lists.items()
        if slots and all(isinstance(slot, str) for slot in slots)
    ]


def _beaten(teller: Teller, values: Json) -> list[Json]:
    return [
        row(
            "",
            [
                face(teller, values["argument"]["card"], "beats", won=True),
                face(teller, values["card"], "beaten"),
            ],
        )
    ]


LAYOUTS: dict[str, Callable[[Teller, Json], list[Json]]] = {
    **{f"cardplay.beats_by_{why}": _beaten for why in ("suit", "trump", "joker", "overrule")},
}


def layout_of(step: Told, teller: Teller) -> list[Json]:
    """Rows of cards, each with a label."""
    return LAYOUTS.get(step.key, _any_cards)(teller, step.values)
