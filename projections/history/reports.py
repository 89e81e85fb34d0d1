"""What happened: a character's history, and the contests."""

from collections import defaultdict
from typing import Any

from ledger.journal.encoding import Json
from ledger.registry import part_of
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.views import Reports
from projections.history.contest_headlines import contest_headlines
from projections.reports.listing import Listing
from projections.reports.scope import Scope, when

STORY = (*WHEN, Column("action", quiet=True), Column("text"))
CONTEST_COLUMNS = (
    *WHEN,
    Column("kind", quiet=True),
    Column("entries", Kind.NUMBER, quiet=True),
    Column("began"),
    Column("latest"),
)


def entry_row(scope: Scope, row: Any, text: Words) -> Json:
    return when(row) | {"action": row["action"], "text": text + scope.marks(row)}


def history(scope: Scope, ref: str, *, undone: bool = False) -> Answer:
    """Every entry that someone took part in."""
    chosen = scope.narrowed(about=(ref, *scope.wanted.about)).entries(undone=undone)
    rows = [row for row in chosen if row["entry"] not in scope.uncounted]
    headlines = scope.headlines(rows)
    table = Table("entries", STORY, [entry_row(scope, row, headlines[row["entry"]]) for row in rows])
    report = scope.report(say("History of {}", scope.name(ref)), [table], {"name": scope.name(ref)})
    return scope.noting_left_out(report, (row["entry"] for row in chosen))


def contests(scope: Scope) -> Answer:
    """A row for each contest that the filters reach into: how it began, and where it got to."""
    everything = Scope(scope.view, scope.model, gm=scope.gm)
    told, groups = contest_headlines(everything, *scope.in_chosen_contest), defaultdict(list)
    for row in everything.entries(*scope.in_chosen_contest):
        groups[row["within"]].append(row)
    rows = []
    for group in groups.values():
        first, *rest = sorted(group, key=lambda row: row["entry"])
        if scope.admits(row["entry"] for row in group):
            latest = next(filter(None, (told[row["entry"]] for row in reversed(rest))), None)
            kind = {"kind": part_of(first["action"]), "entries": len(group)}
            rows.append(when(first) | kind | {"began": told[first["entry"]], "latest": latest})
    notes = [say("`replay ENTRY` tells one step by step.")] if rows else []
    return scope.report(
        "Contests, combats, turns and journeys", [Table("contests", CONTEST_COLUMNS, rows)], notes=notes
    )


REPORTS = Reports(listings={"contests": Listing(CONTEST_COLUMNS, contests)})
