"""H8: the deck as a random table, and divination. Neither changes anything on the table."""

from ledger.cards.dealing import draw, shuffle
from ledger.cards.tarot import TAROT
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, Remedy, within
from ledger.games.demon_city import MEANINGS
from ledger.games.demon_city.case import Case, Tie, deck_of, make_public, open_case
from ledger.games.demon_city.outcomes import CardRead, DeckRead
from ledger.games.demon_city.rules import value
from ledger.games.demon_city.scene import Scene
from ledger.tables.table import Table, table_named
from ledger.values import as_json
from ledger.world.sheet import in_play

READING = "reading"


def _draw_and_return(decision: Decision, count: int, purpose: str) -> list[str]:
    decision.within = decision.load(Scene, decision.party).combat
    pile = deck_of(decision, decision.party)
    cards = draw(decision, pile, within(count, 1, len(TAROT), "The number of cards"), READING, purpose)
    shuffle(decision, pile, [READING])
    return cards


def _read(decision: Decision, case: Case, card: str, table: Table | None, *, specific: bool) -> CardRead:
    """A table with no row for the card may have one for its value."""
    found = (table.find(card) or table.find(value(card))) if table else None
    known = case.known_of(card) if specific else []
    hidden = [secret for secret in case.secrets_of(card) if specific and secret not in case.revealed]
    text, house_default = (found.text, found.house_default) if found else (None, False)
    reading = CardRead(card, text, bool(house_default), [Tie.read(each) for each in known])
    decision.explain("horror.read", "H8", **as_json(reading), secrets=hidden)
    return reading


@action("horror.lookup")
class LookUp(Action):
    count: int = 1
    table: str = MEANINGS
    purpose: str = ""

    def perform(self, decision: Decision) -> DeckRead:
        case, table = open_case(decision, decision.party), table_named(decision, self.table)
        if not (table.own or table.house):
            raise BadInput(f'There is no table "{self.table}".', Remedy("horror.see_tables"))
        cards = _draw_and_return(decision, self.count, "the look-up")
        decision.announce("horror.looked_up", "H8", cards=cards, table=table.name, purpose=self.purpose)
        return DeckRead(cards, [_read(decision, case, card, table, specific=True) for card in cards])


@action("horror.divine")
class Divine(Action):
    count: int = 1
    general: bool = True
    specific: bool = False
    # A specific reading that is for the GM to whisper, and reveals nothing in the record.
    private: bool = False
    by: str | None = None

    def perform(self, decision: Decision) -> DeckRead:
        if self.by is not None:
            decision.side_with(in_play(decision, self.by).party)
        if not (self.general or self.specific):
            raise BadInput("A reading is general, specific or both.")
        case = open_case(decision, decision.party)
        cards = _draw_and_return(decision, self.count, "the divination")
        decision.announce(
            "horror.divined", "H8", who=self.by, cards=cards, general=self.general, specific=self.specific
        )
        if self.specific and not self.private:
            for secret in (secret for card in cards for secret in case.secrets_of(card)):
                make_public(decision, case, secret)
        table = table_named(decision, MEANINGS) if self.general else None
        readings = [_read(decision, case, card, table, specific=self.specific) for card in cards]
        return DeckRead(cards, readings)
