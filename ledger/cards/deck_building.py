"""Adding cards to one of the GM's own decks, and writing on them."""

from typing import NamedTuple

from ledger.cards.decks import DISCARDS, MOST_AT_ONCE, TABLE, check_name, deck_pile
from ledger.cards.pile import STOCK
from ledger.cards.texts import CardTexts
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, within
from ledger.world.names import HOLDERS, name_of, require


class CardsAdded(NamedTuple):
    cards: list[str]
    size: int
    left: int


class CardWritten(NamedTuple):
    card: str
    text: str


def _write(decision: Decision, deck: str, card: str, text: str) -> None:
    decision.rely_on(CardTexts, deck).write({card: text})
    decision.announce("deck.written", deck=deck, card=card, text=text)


@action("deck.add")
class AddCard(Action):
    """They come face up, or are shuffled in beneath any that a peek has pinned."""

    deck: str
    card: str
    copies: int = 1
    to: str = STOCK
    text: str = ""

    def perform(self, decision: Decision) -> CardsAdded:
        pile = deck_pile(decision, self.deck)
        check_name(self.card)
        within(self.copies, 1, MOST_AT_ONCE, "The number of copies")
        within(len(pile.cards) + self.copies, 1, MOST_AT_ONCE, "The number of cards in a deck")
        if self.to not in (STOCK, TABLE, DISCARDS):
            require(decision, self.to, *HOLDERS)
        cards = [self.card] * self.copies
        pile.add(cards)
        if self.to != STOCK:
            for card in cards:
                pile.draw(self.to, "chosen", card=card)
        decision.announce("deck.added", deck=self.deck, cards=cards, to=self.to)
        if self.text:
            _write(decision, self.deck, self.card, self.text)
        return CardsAdded(cards, len(pile.cards), pile.left)


@action("deck.write")
class WriteOnCard(Action):
    deck: str
    card: str
    text: str

    def perform(self, decision: Decision) -> CardWritten:
        if self.card not in deck_pile(decision, self.deck).cards:
            raise BadInput(f"{self.card} is not a card of {name_of(decision, self.deck)}.")
        _write(decision, self.deck, self.card, self.text)
        return CardWritten(self.card, self.text)
