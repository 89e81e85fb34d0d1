"""Every step and every movement of a card. These rows are made only once a report asks for them."""

import re
import sqlite3

from ledger.cards.pile import DRAWN, OPENED, STOCK
from ledger.journal.encoding import encode
from ledger.journal.entry import Entry
from ledger.journal.steps import own_day
from ledger.world.wording import HASHED, Wordings
from projections.documents.spans import Card
from projections.documents.stored import stored
from projections.documents.text import spans_of
from projections.model.batches import Batches
from projections.model.labels import Labels
from projections.model.wording import gather_strings

MOVED = "pile.moved"
QUOTED_DIGEST = re.compile(r'"[0-9a-f]{64}"')


class DetailProjector:
    def __init__(self, db: sqlite3.Connection, wordings: Wordings) -> None:
        self.batches = Batches(db)
        self.labels = Labels(db, wordings=wordings)

    def take(self, entry: Entry) -> None:
        self.labels.follow(entry.number, entry.events)
        tell, rows = self.labels.formatter.tell, self.batches.rows
        slots: set[str] = set()
        for line, step in enumerate(entry.steps, 1):
            values, wordings = step.values, self.labels.wordings
            if step.key in HASHED:
                values = wordings.scrubbed(values) | (
                    wordings.spelled_out(values) if "note" in values else {}
                )
            text, data = tell(step), encode(values).decode()
            rows["steps"].append(
                (entry.number, line, step.key, step.rule, int(step.main), stored(text), data, own_day(step))
            )
            slots.update(span.text for span in spans_of(text) if type(span) is Card)
            if QUOTED_DIGEST.search(data):
                # The GM's words for this step may tell of any card in it.
                gather_strings(step.values, slots)
        for line, (event, fields) in enumerate(entry.facts(DRAWN, OPENED, MOVED), 1):
            # A slot is a card's name, or its digest while it is face down.
            slot = fields.get("secret") or fields.get("card") or fields["slot"]
            origin = STOCK if event.topic == DRAWN else fields.get("origin")
            move = (event.topic.partition(".")[2], slot, fields.get("value"), origin, fields.get("to"))
            pile = event.originator_id.partition(":")[2]
            rows["moves"].append((entry.number, line, pile, *move, fields.get("source")))
            slots.update(filter(None, (slot, fields.get("value"))))
        rows["slots"] += [(slot, entry.number) for slot in slots]
        self.batches.flush_if_due(entry.number)
