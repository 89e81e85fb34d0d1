"""Full-text search. What is typed is only ever words: no operator of the index's own has any effect."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.brief import Sought, briefly
from projections.documents.controls import visible
from projections.documents.tables import WHEN, Column, Table
from projections.documents.templates import say
from projections.documents.text import Text, Words, join
from projections.model.query import Term, renamed, terms_of
from projections.model.read_model import SEARCH
from projections.model.retelling import retold, whispered_in
from projections.model.words import searched
from projections.reports.scope import AMONG, Scope, when

ROWS_AT_ONCE = 100


class _Search:
    """For the rows of `entries` that have every term, or that are about someone who has had it in a name."""

    def __init__(self, scope: Scope, terms: Sequence[Term]) -> None:
        self.scope, self.terms = scope, terms
        scope.model.include(SEARCH)
        others = renamed(scope.model, scope.view.head.number)
        conditions, self.parameters, self._by_name = [], [], []
        for term in terms:
            named = (each for each in others if any(term.is_in(searched(name)) for name in each.names))
            self._by_name.append({entry for each in named for entry in each.entries})
            in_words = "entry IN (SELECT rowid FROM words(?))" if term.phrases else "instr(search, ?)"
            conditions.append(f"({in_words} OR {AMONG})")
            self.parameters += [term.for_index or term.folded, str(list(self._by_name[-1]))]
        # The index has only the players' words, as they were recorded.
        self.condition = f"({' AND '.join(conditions)} OR {AMONG}{' OR secrets' if scope.gm else ''})"
        self.parameters.append(str([*scope.amended, *whispered_in(scope.view)]))

    def among(self, rows: Sequence[Any]) -> list[Any]:
        """Those that match, of rows that meet the condition."""
        scope = self.scope
        anew = retold(scope.view, scope.model, rows, scope.amended, gm=scope.gm)

        def still_matches(entry: int, reason: str | None) -> bool:
            text = searched(join(" ", (anew[entry].in_full, reason or "")))
            return all(
                entry in named or term.is_in(text)
                for term, named in zip(self.terms, self._by_name, strict=True)
            )

        return [row for row in rows if row["entry"] not in anew or still_matches(row["entry"], row["reason"])]


def _matching(scope: Scope, terms: Sequence[Term]) -> list[Any]:
    wanted = _Search(scope, terms)
    return wanted.among(scope.entries(wanted.condition, *wanted.parameters, undone=True))


def latest_matching(scope: Scope, terms: Sequence[Term], last: int) -> Iterator[int]:
    """The numbers of the entries that match, from `last` back."""
    wanted = _Search(scope, terms)
    sql = f"""SELECT entry, secrets, reason FROM entries WHERE entry <= ? AND {scope.chosen} AND {wanted.condition}
        ORDER BY entry DESC LIMIT {ROWS_AT_ONCE}"""
    while rows := scope.model.query(sql, last, *scope.parameters, *wanted.parameters):
        yield from (row["entry"] for row in wanted.among(rows))
        last = rows[-1]["entry"] - 1


def search(scope: Scope, typed: str, limit: int | None) -> Answer:
    terms = terms_of(typed)
    rows = _matching(scope, terms)
    shown = rows[-limit:] if limit else rows
    headlines = scope.headlines(shown)
    reasons = _matching_steps(scope, terms, headlines)
    sought = sought_by(terms)

    def told(row: Any, *, brief: bool) -> Json:
        text: Words = join(" ", [headlines[row["entry"]], *reasons[row["entry"]]])
        text = briefly(text, row["entry"], gm=scope.gm, sought=sought) if brief else text
        return when(row) | {"text": text + scope.marks(row)}

    more = say("The latest {} of {:#match/matches}. Add --all for the rest.", limit, len(rows))

    def report(*, brief: bool) -> Answer:
        return scope.report(
            f"Search for {visible(typed)}",
            [Table("entries", (*WHEN, Column("text")), [told(row, brief=brief) for row in shown])],
            {"matches": len(rows)},
            [more] if len(shown) < len(rows) else [],
            "No entry matches.",
        )

    return report(brief=False).shown_as(*report(brief=True).blocks)


def sought_by(terms: Sequence[Term]) -> list[Sought]:
    return [partial(lambda term, words: term.is_in(searched(words)), each) for each in terms]


def _matching_steps(
    scope: Scope, terms: Sequence[Term], headlines: Mapping[int, Text]
) -> dict[int, list[Words]]:
    """The steps that show why an entry was found, where its headline does not."""
    reasons: dict[int, list[Words]] = {entry: [] for entry in headlines}
    unexplained = [
        entry for entry, text in headlines.items() if not all(term.is_in(searched(text)) for term in terms)
    ]
    if unexplained:
        for step in scope.steps_where(f"NOT main AND {AMONG}", str(unexplained)):
            if any(term.is_in(searched(step.text)) for term in terms):
                reasons[step.entry].append(step.text)
    return reasons
