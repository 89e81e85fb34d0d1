"""What is written on a deck's cards. It is apart from the pile, so that no draw depends on it."""

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate


class CardTexts(Aggregate):
    """Keyed by deck. Copies of a card share one text, and everyone may read it."""

    KIND = "deck.texts"

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    @event("Written", topic="deck.written")
    def write(self, texts: dict[str, str]) -> None:
        """An empty text rubs the old one out."""
        self.texts = {card: text for card, text in (self.texts | texts).items() if text}
