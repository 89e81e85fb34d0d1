"""Entries as they stand now, each with what has become of it, and the record a page at a time."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ledger.amending.amendment import Amendment
from ledger.engine.view import View
from ledger.history.disputes import OPEN, Dispute
from ledger.history.undo import corrections_of, is_secret
from ledger.journal.entry import Entry
from ledger.world.notes import tellings
from ledger.world.wording import REDACT
from projections.documents.brief import briefly
from projections.documents.text import Text, as_text
from projections.engine.formatting import Formatter
from projections.history.search import latest_matching, sought_by
from projections.history.untold import is_untold, run_told, runs_of
from projections.model.query import terms_of
from projections.reports.scope import Scope

UNDONE, SECRET = "undone", "secret"


class Line(NamedTuple):
    entry: int
    day: int
    session: int | None
    # As amended, and with the names of its day.
    text: Text
    # Such as "amended" or "overruled".
    marks: list[str]
    # This reader is told only that it is secret.
    untold: bool = False


def lines(view: View, entries: Iterable[Entry], *, gm: bool) -> list[Line]:
    disputes = sorted(view.all(Dispute), key=lambda each: (each.status == OPEN, each.opened_in))
    disputed = {each.entry: "disputed" if each.status == OPEN else each.status for each in disputes}
    return [_line(view, entry, disputed, gm) for entry in entries]


def bears_on_earlier(entry: Entry) -> bool:
    """Whether it can change the line of an earlier entry."""
    header = entry.header
    is_about_one = header.action.startswith("dispute.") or header.action in (
        "prep.reveal",
        "note.reveal",
        REDACT,
    )
    return bool(header.undoes or header.corrects or is_about_one)


def _line(view: View, entry: Entry, disputed: Mapping[int, str], gm: bool) -> Line:
    number, header = entry.number, entry.header
    corrections = set(corrections_of(view, number))
    amendment = view.load(Amendment, str(number)) if corrections else None
    is_undone, is_unrevealed = view.undone_by(number) is not None, is_secret(view, entry)
    was_secret = any(step.key in ("prep.kept", "note.secret", "whisper.told") for step in entry.steps)
    marks = {
        UNDONE: is_undone,
        "amended": amendment and amendment.entries,
        "corrected": amendment and corrections.difference(amendment.entries),
        "overruled": header.overrule,
        "declared": header.declared,
        SECRET: was_secret and (is_unrevealed or is_undone),
        "revealed": was_secret and not (is_unrevealed or is_undone),
        disputed.get(number, ""): number in disputed,
    }
    steps = amendment.applied_to(entry.steps) if amendment else entry.steps
    if marks["revealed"] and (told := tellings(view, number)):
        about = {"about": steps[0].values.get("about", ())}
        steps = [each.step._replace(key="note.written", values=about | each.step.values) for each in told]
    then = view if number == view.head.number else view.as_of(number)
    text = Formatter.of(then, gm=gm).headline(steps)
    held = [mark for mark, holds in marks.items() if holds]
    return Line(
        number,
        header.day,
        header.session,
        text,
        held,
        is_untold(header.action, text) and set(held) <= {SECRET},
    )


def folded(found: Iterable[Line]) -> list[Line]:
    """Of lines that are the latest first. A run of secret ones goes by its earliest, where the next page starts."""
    runs = runs_of(found, lambda line: line.untold)
    return [run[-1]._replace(text=Text(run_told(run))) if run[1:] else run[0] for run in runs]


def in_brief(line: Line, words: str = "") -> Line:
    """Of a long note, its start, or else where it has the words that were searched for."""
    sought = sought_by(terms_of(words)) if words.strip() else []
    return line._replace(text=as_text(briefly(line.text, sought=sought)))


def latest(scope: Scope, words: str, before: int | None, most: int) -> list[int]:
    """The numbers of the entries that the scope chooses and that have the words, the latest first."""
    last = scope.view.head.number if before is None else min(before - 1, scope.view.head.number)
    found = latest_matching(scope, terms_of(words), last) if words.strip() else _chosen(scope, last, most)
    return list(islice(found, most))


def _chosen(scope: Scope, last: int, most: int) -> Iterator[int]:
    sql = f"SELECT entry FROM entries WHERE entry <= ? AND {scope.chosen} ORDER BY entry DESC LIMIT ?"
    return (row[0] for row in scope.model.query(sql, last, *scope.parameters, most))
