"""Where the cards went, and the life of one of them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ledger.cards.pile import Pile
from ledger.cards.playing import read_playing
from ledger.cards.tarot import read_tarot
from ledger.errors import choose
from ledger.journal.encoding import Json
from projections.model.read_model import DETAILS
from projections.reports.document import WHEN, Column, Document, Kind, ReportTable
from projections.reports.scope import AMONG, Scope, when
from projections.text import card, counted

DIGEST = re.compile(r"[0-9a-f]{64}")


def card_moves(scope: Scope) -> Iterator[Json]:
    """Every draw, turning up and move so far. A face-down card is named only once it was turned up, or to the GM."""
    rows = scope.model.include(DETAILS).query(
        f"SELECT * FROM moves WHERE {scope.so_far} ORDER BY entry, line"
    )
    opened = {row["slot"]: row["card"] for row in rows if row["card"]}
    for row in rows:
        name = row["slot"]
        if hidden := bool(DIGEST.fullmatch(name)):
            name = opened.get(name) or (scope.view.secret(name).value if scope.gm else None)
        yield {
            **{key: row[key] for key in ("entry", "line", "pile", "move", "origin", "target", "source")},
            "card": name,
            "face_down": hidden and row["move"] != "opened",
        }


def _card_named(scope: Scope, typed: str) -> str:
    if name := read_playing(typed) or read_tarot(typed):
        return name
    custom = (name for pile in scope.view.all(Pile) for name in pile.cards)
    return choose(typed, dict.fromkeys(name for name in custom if not read_playing(name)), "card")


def life_of_card(scope: Scope, typed: str) -> Document:
    name = _card_named(scope, typed)
    said, moved = defaultdict(list), defaultdict(list)
    for step in scope.steps_where(f"{scope.live} AND (instr(text, ?){' OR secrets' * scope.gm})", card(name)):
        if card(name) in step.text:
            said[step.entry].append(step.text)
    for move in card_moves(scope):
        if move["card"] == name:
            moved[move["entry"]].append(move)
    rows: list[Json] = []
    for row in scope.entries(AMONG, str([*said, *moved])):
        draws = [move for move in moved[row["entry"]] if move["move"] == "drawn"]
        unsaid = "It is drawn face down." if any(move["face_down"] for move in draws) else "It is drawn."
        text = " ".join(said[row["entry"]] or [scope.headline(row), *[unsaid] * bool(draws)])
        rows.append(
            when(row) | {"draws": len(draws), "drawn_by": draws[0]["source"] if draws else None, "text": text}
        )
    total = sum(row["draws"] for row in rows)
    columns = (*WHEN, Column("draws", Kind.NUMBER, quiet=True), Column("drawn_by"), Column("text"))
    return Document(
        f"The life of {name}",
        [ReportTable("entries", columns, rows)],
        {"card": name, "draws": total},
        [f"Drawn {counted(total, 'time')}."] * bool(rows),
        "It has not been seen.",
    )
