"""A game session, told for the group's chat."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger.consequences.consequence import Consequence
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.world.calendar import today
from ledger.world.names import creation_order, kind_of
from ledger.world.session import Session
from ledger.world.tally import Tally
from projections.consequences.reports import CONSEQUENCES, consequence_rows
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.documents.templates import say
from projections.documents.text import Words
from projections.history.contest_headlines import contest_headlines
from projections.history.log import NO_END, number_range
from projections.history.reports import STORY, entry_row
from projections.history.untold import is_untold
from projections.model.partway import last_begun
from projections.money.postings import Postings
from projections.money.reports import IMPORTED_ROW, OURS
from projections.past.hindsight import as_it_stood, noted
from projections.play.attendance import ATTENDANCE, attendance_rows, who_came
from projections.recap.gains import GAINS, gains
from projections.recap.narration import fallen_due, narrated, wait_so_far
from projections.recap.open_matters import still_open
from projections.reports.scope import AMONG, Scope

PURSES = (Column("name"), Column("change", Kind.MONEY), Column("balance", Kind.MONEY))
TEXT = Column("text")
# These keep the books, and are no part of the story.
BOOKKEEPING = (
    "session.",
    "chance.cut",
    "redaction.",
    "request.",
    "script.",
    "setting.",
    "table.import",
    "deck.shuffle",
    IMPORTED_ROW,
)


class Recapped(NamedTuple):
    """What a recap is of. The first three are None unless that is one game session."""

    session: int | None
    title: str | None
    seal: str | None
    first_day: int | None
    last_day: int | None


def recap(scope: Scope) -> Answer:
    """Of the game sessions or days that the filters name, or else of the latest game session."""
    stood = as_it_stood(scope.view, gm=scope.gm)
    known, scope = scope, Scope(stood, scope.model, scope.wanted, gm=scope.gm, as_played=True)
    if scope.wanted.session is None and scope.wanted.day is None:
        latest = str(_latest_session(scope))
        known, scope = known.narrowed(session=latest), scope.narrowed(session=latest)
    # G18: its entries are as they stood, and what they came to is as it is now known.
    postings = Postings(known)
    rows = scope.entries()
    title, facts = _heading(scope, rows)
    entries, purses = list(_highlights(scope, rows)), list(_purses(postings, rows))
    came = attendance_rows(scope, [facts.session]) if facts.session else []
    arisen = consequence_rows(scope, _arisen(scope))
    story = narrated(scope, known, rows, entries) + wait_so_far(scope)
    tables = [
        Table("entries", STORY, entries, quiet=True),
        Table("attendance", ATTENDANCE, came, quiet=True),
        Table("purses", PURSES, purses, quiet=True),
        Table("story", (*WHEN, TEXT), story, "What happened", _text),
        Table("gains", GAINS, gains(known, purses), "Gained and lost", _text),
        Table("consequences", CONSEQUENCES, arisen, "Consequences", _consequence_line),
        Table("open", (Column("kind"), TEXT), still_open(known.end_for_hindsight), "Still open", _text),
    ]
    notes = [f"Seal, to keep for checking this record later: {facts.seal}"] if facts.seal else []
    report = scope.report(title, tables, facts, notes, "Nothing was recorded.", who_came(came))
    postings.read(each["id"] for each in purses)
    return noted(report, postings.end, {row["entry"] for row in rows})


def _text(row: Json) -> Words:
    text: Words = row["text"]
    return text


def _arisen(scope: Scope) -> list[Consequence]:
    """The consequences that the chosen entries brought about."""
    sql = f"SELECT consequence FROM entries CROSS JOIN arisen USING (entry) WHERE {scope.live} AND {scope.chosen}"
    numbers = sorted({number for (number,) in scope.model.query(sql, *scope.parameters)})
    found = scope.view.load_each(Consequence, map(str, numbers))
    return [each for each in found if each.exists and scope.admits_on(each.entry, each.day)]


def _latest_session(scope: Scope) -> int:
    sql = f"SELECT max(in_session) FROM entries WHERE {scope.live} AND {scope.chosen}"
    if number := scope.model.query(sql, *scope.parameters)[0][0]:
        return int(number)
    hint = say("Start one with `session start`, or recap some days with `--day 1-5`.")
    raise BadInput("There is no game session to recap.", hint)


def _heading(scope: Scope, rows: list[Any]) -> tuple[str, Recapped]:
    # A wait may have begun before the chosen days, and ended after them.
    days = [min(row["on_day"], scope.days[1]) for row in rows]
    if scope.wanted.day is not None:
        days += [step.day for step in fallen_due(scope, [row["entry"] for row in rows])]
    if rows and scope.view.timeline.partway and scope.admits([last_begun(scope.view)]):
        days.append(min(today(scope.view), scope.days[1]))
    facts = Recapped(None, None, None, min(days, default=None), max(days, default=None))
    span = scope.span(days) if days else ""
    if scope.wanted.session is None:
        return f"Recap of {span}" if rows else "Recap", facts
    first, last = number_range(scope.wanted.session, "--session")
    if last == NO_END:
        last = max(first, scope.view.load(Tally, "session").last)
    title = f"Game sessions {first} to {last}"
    if first == last:
        session = scope.view.load(Session, str(first))
        if not session.exists and not rows:
            raise BadInput(f"There is no game session {first}.", say("`session list` shows them."))
        seal = scope.view.as_of(session.last_entry).head.seal if session.last_entry else None
        facts = facts._replace(session=first, title=session.title, seal=seal)
        title = f"Game session {first}: {session.title}" if session.title else f"Game session {first}"
    return f"{title} ({span})" if rows else title, facts


def _highlights(scope: Scope, rows: list[Any]) -> Iterator[Json]:
    told = contest_headlines(scope) if any(row["within"] for row in rows) else {}
    headlines = scope.headlines(rows)
    undone = scope.model.query(
        f"SELECT * FROM entries WHERE {AMONG}", str([row["undoes"] for row in rows if row["undoes"]])
    )
    # A note may have been taken back because of what it said.
    taken_back = scope.headlines([row for row in undone if row["action"] != "note.write"])
    untold = {
        row["entry"]
        for row in undone
        if _is_unread(scope, row) or is_untold(row["action"], taken_back.get(row["entry"], ""))
    }
    for row in rows:
        unread = _is_unread(scope, row) or row["undoes"] in untold
        text = told[row["entry"]] if row["within"] else headlines[row["entry"]]
        if row["undoes"]:
            # What it undid is in an earlier recap, which the reader may not have at hand.
            text = say("{} It was: {}", text, taken_back.get(row["undoes"], "a note."))
        if text and not unread and not row["action"].startswith(BOOKKEEPING):
            yield entry_row(scope, row, text)


def _is_unread(scope: Scope, row: Any) -> bool:
    return bool(row["action"] == "note.write" and row["secrets"] and not scope.gm)


def _place(row: Any) -> tuple[int, ...]:
    """As STORY_ORDER sorts it."""
    return (
        row["position"],
        row["position"] != row["entry"],
        row["on_day"],
        row["in_session"] or 0,
        row["entry"],
    )


def _purses(postings: Postings, rows: list[Any]) -> Iterator[Json]:
    """Each purse is as the last of the rows left it, with whatever another party's entries did to it meanwhile."""
    scope, end = postings.scope, _place(rows[-1]) if rows else ()
    sql = f"SELECT DISTINCT refs FROM entries WHERE {scope.begun} AND {scope.chosen}"
    mentioned = {ref for (refs,) in scope.model.query(sql, *scope.parameters) for ref in refs.split()}
    holders = [ref for ref in mentioned if kind_of(ref) in OURS]
    for ref in sorted(holders, key=lambda ref: (OURS.index(kind_of(ref)), creation_order(ref))):
        so_far = [
            (row, balance)
            for row, balance in postings.of(ref)
            if row["chosen"] or (_place(row) <= end and row["on_day"] <= scope.days[1])
        ]
        if moved := [row for row, _ in so_far if row["chosen"]]:
            yield {
                "id": ref,
                "name": scope.name(ref),
                "change": sum(row["amount"] for row in moved),
                "unpaid": sum(row["amount"] for row in moved if row["unpaid"]),
                "balance": so_far[-1][1],
            }


def _consequence_line(row: Json) -> Words:
    return say("{who}[ and {other}]: {terms} ({status})", **row)
