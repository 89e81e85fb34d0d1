"""Every step and every movement of a card. These rows are made only once a report asks for them."""

import sqlite3

from ledger.cards.pile import DRAWN, OPENED, STOCK
from ledger.journal.encoding import encode
from ledger.journal.entry import Entry
from projections.model.batches import Batches
from projections.model.labels import Labels

MOVED = "pile.moved"


class DetailProjector:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.batches = Batches(db)
        self.labels = Labels(db)

    def take(self, entry: Entry) -> None:
        self.labels.follow(entry.number, entry.events)
        tell, rows = self.labels.formatter.tell, self.batches.rows
        for line, step in enumerate(entry.steps, 1):
            told = (step.key, step.rule, int(step.main), tell(step))
            rows["steps"].append((entry.number, line, *told, encode(step.values).decode()))
        for line, (event, fields) in enumerate(entry.facts(DRAWN, OPENED, MOVED), 1):
            # A slot is a card's name, or its digest while it is face down.
            slot = fields.get("secret") or fields.get("card") or fields["slot"]
            origin = STOCK if event.topic == DRAWN else fields.get("origin")
            move = (event.topic.partition(".")[2], slot, fields.get("value"), origin, fields.get("to"))
            pile = event.originator_id.partition(":")[2]
            rows["moves"].append((entry.number, line, pile, *move, fields.get("source")))
        self.batches.flush_if_due(entry.number)
