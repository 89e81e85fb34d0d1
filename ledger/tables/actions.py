"""Bringing a table in, and rolling on it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ledger.cards.dealing import draw, fresh_pile, shuffle
from ledger.cards.playing import WITH_JOKERS
from ledger.cards.tarot import TAROT
from ledger.chance.notation import parse
from ledger.chance.rolling import roll
from ledger.effects.applying import Applied, apply_effects, check_effects, effects_are_applied
from ledger.engine.action import Action, Hidden, action
from ledger.engine.decision import Decision
from ledger.errors import BadInput, within
from ledger.folding import fold
from ledger.registry import games
from ledger.tables.rows import APPLIES, Row, covering
from ledger.tables.table import SECRET, OwnTable, Table, public_part, secret_rows, table_named
from ledger.world.names import LONGEST_NAME
from ledger.world.sheet import in_play

MOST_ROLLS = 200


class TableImported(NamedTuple):
    name: str
    rows: int


class TableRolled(NamedTuple):
    """`text` and `row` are None where no row covers the card or the total."""

    name: str
    card: str | None
    total: int | None
    text: str | None
    house_default: bool
    row: Row | None
    applied: Sequence[Applied] = ()


@action("table.import")
class ImportTable(Action):
    """It replaces the GM's earlier table of that name. Keys are as `read_key` gives them."""

    name: str
    rows: tuple[Row, ...]
    dice: str | None = None
    # What only the GM may read of a row, after that row's position.
    secrets: tuple[tuple[int, Hidden], ...] = ()
    rolls_again: bool = False

    @classmethod
    def of(cls, name: str, rows: Sequence[Row], dice: str | None, *, rolls_again: bool = False) -> Self:
        """From rows whose column SECRET, if they have one, holds the secret text itself."""
        secrets = tuple((at, Hidden(row[SECRET])) for at, row in enumerate(rows) if SECRET in row)
        return cls(name, tuple(map(public_part, rows)), dice, secrets, rolls_again)

    def perform(self, decision: Decision) -> TableImported:
        within(len(fold(self.name)), 1, LONGEST_NAME, "The length of a table's name")
        if not self.rows:
            raise BadInput("The table has no rows.")
        if self.dice is not None:
            parse(self.dice)
        self._check_effects(decision)
        rows = list(self.rows)
        for position, secret in self.secrets:
            rows[position] = rows[position] | {SECRET: decision.digest_of(secret)}
        decision.rely_on(OwnTable, fold(self.name)).replace(
            self.name.strip(), rows, self.dice, self.rolls_again
        )
        table = table_named(decision, self.name)
        for _, game in games():
            if game.on_table:
                game.on_table()(decision, table)
        decision.announce("table.imported", name=self.name, rows=len(self.rows))
        return TableImported(self.name, len(self.rows))

    def _check_effects(self, decision: Decision) -> None:
        """Refuse a row when it comes in, rather than when it comes up."""
        rows = [row for row in self.rows if row.get(APPLIES)]
        if not rows or not effects_are_applied(decision):
            return
        for row in rows:
            try:
                check_effects(decision, row[APPLIES])
            except BadInput as error:
                raise BadInput(f"Row {row['key']} of {self.name}: {error.message}", error.advice) from None


@action("table.roll")
class RollOnTable(Action):
    """A table of cards is drawn on from a fresh deck of just the cards that it has."""

    name: str
    # Whom the row's effects befall.
    who: str | None = None

    def perform(self, decision: Decision) -> TableRolled:
        if self.who:
            decision.side_with(in_play(decision, self.who).party)
        table = table_named(decision, self.name)
        card, total, faces = None, None, None
        key: str | int
        if table.dice:
            for _ in range(MOST_ROLLS if table.rolls_again else 1):
                total, faces, _dropped = roll(decision, table.dice, f"the table {table.name}")
                key = total
                if table.find(key):
                    break
        else:
            key = card = _draw_for(decision, table)
        found = table.find(key)
        text, house_default = (found.text, found.house_default) if found else (None, False)
        secrets = [row["text"] for row in covering(secret_rows(decision, self.name), key)]
        decision.announce(
            "table.rolled",
            name=table.name,
            card=card,
            total=total,
            text=text,
            house_default=house_default,
            faces=faces,
            **({"secrets": secrets} if secrets else {}),
        )
        if found is None:
            return TableRolled(table.name, card, total, text, house_default, None)
        applied = apply_effects(decision, found.applies, self.who, f"the table {table.name}")
        return TableRolled(table.name, card, total, text, house_default, found.row, tuple(applied))


def _draw_for(decision: Decision, table: Table) -> str:
    keys = {row["key"] for row in (*table.own, *table.house)}
    for kind, deck in (("tarot", TAROT), ("jokers", WITH_JOKERS)):
        if cards := [card for card in dict.fromkeys(deck) if card in keys]:
            pile = fresh_pile(decision, f"table:{decision.number}", kind, cards)
            (card,) = draw(decision, pile, 1, "table", f"the table {table.name}")
            shuffle(decision, pile)
            return card
    raise BadInput(f"The table {table.name} has neither dice nor cards to roll on.")
