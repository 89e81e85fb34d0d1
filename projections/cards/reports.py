"""Where the cards went, and the life of one of them."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ledger.cards.pile import Pile
from ledger.cards.playing import read_playing
from ledger.cards.tarot import read_tarot
from ledger.errors import choose
from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.spans import Card
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.documents.text import counted, join, spans_of
from projections.model.read_model import DETAILS
from projections.model.retelling import DIGEST
from projections.reports.scope import AMONG, Scope, when


class CardMove(NamedTuple):
    """A row of the SQL table `cards`, in its order."""

    entry: int
    line: int
    pile: str
    move: str
    # None while it is secret.
    card: str | None
    face_down: bool
    origin: str | None
    target: str | None
    source: str | None


def card_moves(scope: Scope, condition: str = "1", *parameters: object) -> Iterator[CardMove]:
    """Every draw, turning up and move so far. A face-down card is named only once it was turned up, or to the GM."""
    sql = f"SELECT * FROM moves WHERE {scope.so_far} AND {condition} ORDER BY entry, line"
    rows = scope.model.include(DETAILS).query(sql, *parameters)
    opened = {row["slot"]: row["card"] for row in rows if row["card"]}
    if scope.gm:
        scope.view.find_secrets(row["slot"] for row in rows if DIGEST.fullmatch(row["slot"]))
    for row in rows:
        name = row["slot"]
        if hidden := bool(DIGEST.fullmatch(name)):
            name = opened.get(name) or (scope.view.secret(name).value if scope.gm else None)
        stored = {key: row[key] for key in ("entry", "line", "pile", "move", "origin", "target", "source")}
        yield CardMove(**stored, card=name, face_down=hidden and row["move"] != "opened")


def _card_named(scope: Scope, typed: str) -> str:
    if name := read_playing(typed) or read_tarot(typed):
        return name
    custom = (name for pile in scope.view.all(Pile) for name in pile.cards)
    return choose(typed, dict.fromkeys(name for name in custom if not read_playing(name)), "card")


def _entries_that_may_have(scope: Scope, name: str) -> tuple[list[int], list[int]]:
    """The chosen entries that have the card, face up or down, and the entries that turned it up."""
    model = scope.model.include(DETAILS)
    sql = f"SELECT entry, moves.slot FROM slots JOIN moves USING (entry) WHERE slots.slot = ?1 AND card = ?1 AND {scope.so_far}"
    openings = model.query(sql, name)
    slots = [name, *(slot for _, slot in openings)]
    if scope.gm:
        slots += scope.view.timeline.store.digests_with(name)
    sql = f"""SELECT DISTINCT entry FROM slots JOIN entries USING (entry)
        WHERE {scope.live} AND {scope.chosen} AND slot IN (SELECT value FROM json_each(?))"""
    chosen = model.query(sql, *scope.parameters, json.dumps(slots))
    return [entry for (entry,) in chosen], [entry for entry, _ in openings]


def life_of_card(scope: Scope, typed: str) -> Answer:
    name = _card_named(scope, typed)
    said, moved = defaultdict(list), defaultdict(list)
    chosen, openings = _entries_that_may_have(scope, name)
    for step in scope.steps_where(AMONG, str(chosen)):
        if Card(name) in spans_of(step.text):
            said[step.entry].append(step.text)
    for move in card_moves(scope, AMONG, str(chosen + openings)):
        if move.card == name:
            moved[move.entry].append(move)
    rows: list[Json] = []
    entries = scope.entries(AMONG, str([*said, *moved]))
    headlines = scope.headlines([row for row in entries if row["entry"] not in said])
    for row in entries:
        draws = [move for move in moved[row["entry"]] if move.move == "drawn"]
        unsaid = "It is drawn face down." if any(move.face_down for move in draws) else "It is drawn."
        text = join(" ", said[row["entry"]]) or headlines[row["entry"]] + (f" {unsaid}" if draws else "")
        rows.append(
            when(row) | {"draws": len(draws), "drawn_by": draws[0].source if draws else None, "text": text}
        )
    total = sum(row["draws"] for row in rows)
    columns = (*WHEN, Column("draws", Kind.NUMBER, quiet=True), Column("drawn_by"), Column("text"))
    return scope.report(
        f"The life of {name}",
        [Table("entries", columns, rows)],
        {"card": name, "draws": total},
        [f"Drawn {counted(total, 'time')}."] if rows else [],
        "It has not been seen.",
    )
