"""Full-text search. What is typed is only ever words: no operator of the index's own has any effect."""

import re
import sqlite3
from collections.abc import Mapping
from contextlib import closing

from ledger.errors import BadInput
from ledger.world.names import fold
from projections.model.read_model import SEARCH, SEARCH_TABLE
from projections.model.retelling import retold
from projections.reports.document import WHEN, Column, Document, ReportTable
from projections.reports.scope import AMONG, Scope, when
from projections.text import counted, plain, visible, width

MOST_TERMS = 50


class Query:
    """Each term must be there: a word by its start, and several words in quotation marks as a phrase."""

    def __init__(self, typed: str) -> None:
        text = fold(visible(" ".join(typed.split()))).replace("“", '"').replace("”", '"')
        found = re.findall(r'"([^"]*)"|([^\s"]+)', text)
        self.terms = [term for phrase, word in found if (term := phrase.strip() or word)]
        if not 1 <= len(self.terms) <= MOST_TERMS:
            raise BadInput(f"Give from 1 to {MOST_TERMS} words to search for.")
        # The index holds no punctuation, and cannot cut up a script that is written without spaces.
        self.literal = [
            term for term in self.terms if width(term) > len(term) or not any(map(str.isalnum, term))
        ]
        self.indexed = [f'"{term}"*' for term in self.terms if term not in self.literal]

    def among(self, texts: Mapping[int, str], *, any_term: bool = False) -> set[int]:
        """The keys of the texts that match, through an index that is never stored."""
        folded = {key: fold(plain(text)) for key, text in texts.items()}
        found = [{key for key, text in folded.items() if term in text} for term in self.literal]
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute(f"CREATE {SEARCH_TABLE}")
            db.executemany("INSERT INTO words (rowid, search) VALUES (?, ?)", folded.items())
            found += [
                {row[0] for row in db.execute("SELECT rowid FROM words(?)", [term])} for term in self.indexed
            ]
        return set.union(*found) if any_term else set.intersection(*found)


def search(scope: Scope, typed: str, limit: int | None) -> Document:
    query = Query(typed)
    scope.model.include(SEARCH)
    conditions = ["instr(search, ?)"] * len(query.literal)
    conditions += ["entry IN (SELECT rowid FROM words(?))"] * len(query.indexed)
    public = " AND ".join(conditions)
    rows = scope.entries(
        f"({public} OR {AMONG}{' OR secrets' if scope.gm else ''})",
        *query.literal,
        *query.indexed,
        str(list(scope.amended)),
        undone=True,
    )
    if anew := retold(scope.view, scope.model, rows, scope.amended, gm=scope.gm):
        reasons_given = {row["entry"]: row["reason"] or "" for row in rows}
        found = query.among({entry: f"{told.in_full} {reasons_given[entry]}" for entry, told in anew.items()})
        rows = [row for row in rows if row["entry"] not in anew or row["entry"] in found]
    shown = rows[-limit:] if limit else rows
    headlines = scope.headlines(shown)
    reasons = _matching_steps(scope, query, headlines)
    told = [
        when(row) | {"text": " ".join([headlines[row["entry"]], *reasons[row["entry"]]]) + scope.marks(row)}
        for row in shown
    ]
    more = f"The latest {limit} of {counted(len(rows), 'match', 'matches')}. Add --all for the rest."
    return Document(
        f"Search for {visible(typed)}",
        [ReportTable("entries", (*WHEN, Column("text")), told)],
        {"matches": len(rows)},
        [more] if len(shown) < len(rows) else [],
        "No entry matches.",
    )


def _matching_steps(scope: Scope, query: Query, headlines: Mapping[int, str]) -> dict[int, list[str]]:
    """The steps that show why an entry was found, where its headline does not."""
    reasons: dict[int, list[str]] = {entry: [] for entry in headlines}
    if unexplained := list(headlines.keys() - query.among(headlines)):
        steps = scope.steps_where(f"NOT main AND {AMONG}", str(unexplained))
        for at in sorted(query.among({at: step.text for at, step in enumerate(steps)}, any_term=True)):
            reasons[steps[at].entry].append(steps[at].text)
    return reasons
