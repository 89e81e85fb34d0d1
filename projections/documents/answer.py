"""What a command has to say: JSON for programs, and a document for people."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

from ledger.journal.encoding import Json
from ledger.money.coins import Coinage
from ledger.values import Value, as_json
from projections.documents.blocks import Block, Section, apart, filled, section, sentences, under
from projections.documents.tables import Table
from projections.documents.text import Words


class Answer:
    """A receipt, a refusal, a sheet, a report or help. `ok` is false if a check failed.

    A Text in the data is given to programs as its words. So are the rows of `tables`, each under its key.
    """

    def __init__(
        self,
        data: Value | Json | None = None,
        *blocks: Block | None,
        ok: bool = True,
        tables: Sequence[Table] = (),
    ) -> None:
        self._facts = as_json(data or {})
        self.blocks = filled(blocks)
        self.ok = ok
        self.tables = tables

    @cached_property
    def data(self) -> Json:
        """A report may have 100,000 rows, so they are made into JSON only for whoever asks."""
        return self._facts | {table.key: table.data for table in self.tables}

    def add(self, other: "Answer") -> "Answer":
        """Take in another answer. Lists under the same key are joined."""
        for key, value in other.data.items():
            known = self.data.get(key)
            self.data[key] = (
                [*known, *value] if isinstance(known, list) and isinstance(value, list) else value
            )
        self.blocks += other.blocks
        self.ok = self.ok and other.ok
        return self

    def say(self, *blocks: Block | None) -> "Answer":
        self.blocks += filled(blocks)
        return self

    def note(self, *blocks: Block | None) -> "Answer":
        """Add particulars to what it has said last."""
        return self.say(under(*blocks))

    def shown_as(self, *blocks: Block | None) -> "Answer":
        """The same data, with another document."""
        other = copy(self)
        other.blocks = filled(blocks)
        return other

    def as_section(self, key: str, title: Words) -> "Answer":
        """The same, as a part of a page."""
        return self.shown_as(section(key, title, *self.blocks))


def report_of(
    title: Words,
    tables: Sequence[Table],
    facts: Value | Json | None = None,
    notes: Sequence[Words] = (),
    if_empty: Words = "Nothing matches.",
    opening: Sequence[Words] = (),
    *,
    coins: Coinage | None = None,
) -> Answer:
    """Tables under a title. The first is the main one, and the only one in CSV.

    `facts` go into the JSON, and `notes` say them. `opening` comes straight after the title.
    """
    tables = [table._replace(coins=coins) for table in tables]
    shown = [_for_people(table) for table in tables if table.rows and not table.quiet]
    whole = Section("report", title, filled([*opening, *(shown or [if_empty]), apart(*notes)]), flush=True)
    return Answer(facts, whole, tables=tables)


def _for_people(table: Table) -> Block:
    block = sentences(map(table.sentence, table.rows), bulleted=True) if table.sentence else table
    return Section(table.key, table.title, [block], apart=True, flush=True) if table.title else block


def warning(text: Words) -> Answer:
    """Something to bear in mind about a change that was made all the same. It is no part of the record."""
    return Answer({"warnings": [text]}, "Warning: " + text)
