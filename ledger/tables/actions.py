"""Bringing a table in, and rolling on it."""

from ledger.cards.dealing import draw, fresh_pile, shuffle
from ledger.cards.playing import WITH_JOKERS
from ledger.cards.tarot import TAROT
from ledger.chance.notation import parse
from ledger.chance.rolling import roll
from ledger.engine.action import Action, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, within
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.registry import call_hooks
from ledger.tables.rows import Row
from ledger.tables.table import OwnTable, Table, table_named
from ledger.world.names import LONGEST_NAME


@action("table.import")
class ImportTable(Action):
    """It replaces the GM's earlier table of that name. Keys are as `read_key` gives them."""

    name: str
    rows: tuple[Row, ...]
    dice: str | None = None

    def perform(self, decision: Decision) -> Json:
        within(len(fold(self.name)), 1, LONGEST_NAME, "The length of a table's name")
        if not self.rows:
            raise BadInput("The table has no rows.")
        if self.dice is not None:
            parse(self.dice)
        decision.rely_on(OwnTable, fold(self.name)).replace(self.name.strip(), list(self.rows), self.dice)
        call_hooks("on_table", decision, table_named(decision, self.name))
        decision.announce("table.imported", name=self.name, rows=len(self.rows))
        return {"name": self.name, "rows": len(self.rows)}


@action("table.roll")
class RollOnTable(Action):
    """A table of cards is drawn on from a fresh deck of just the cards that it has."""

    name: str

    def perform(self, decision: Decision) -> Json:
        table = table_named(decision, self.name)
        card, total, faces = None, None, None
        if table.dice:
            total, faces, _ = roll(decision, table.dice, f"the table {table.name}")
            found = table.find(total)
        else:
            card = _draw_for(decision, table)
            found = table.find(card)
        result: Json = {
            "name": table.name,
            "card": card,
            "total": total,
            "text": found and found.text,
            "house_default": bool(found and found.house_default),
        }
        decision.announce("table.rolled", **result, faces=faces)
        return result | {"row": found and found.row}


def _draw_for(decision: Decision, table: Table) -> str:
    keys = {row["key"] for row in (*table.own, *table.house)}
    for kind, deck in (("tarot", TAROT), ("jokers", WITH_JOKERS)):
        if cards := [card for card in dict.fromkeys(deck) if card in keys]:
            pile = fresh_pile(decision, f"table:{decision.number}", kind, cards)
            (card,) = draw(decision, pile, 1, "table", f"the table {table.name}")
            shuffle(decision, pile)
            return card
    raise BadInput(f"The table {table.name} has neither dice nor cards to roll on.")
