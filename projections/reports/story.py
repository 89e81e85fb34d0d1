"""What happened: a game session's recap, a character's history, and the contests."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger.consequences.consequence import Consequence
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.registry import part_of
from ledger.world.names import creation_order, kind_of
from ledger.world.sessions import Session
from projections.log import number_range
from projections.reports.document import WHEN, Column, Document, Kind, ReportTable
from projections.reports.gist import gists
from projections.reports.money import IMPORTED_ROW, OURS, postings
from projections.reports.people import CONSEQUENCES, consequence_rows
from projections.reports.scope import AMONG, Scope, when

STORY = (*WHEN, Column("action", quiet=True), Column("text"))
CONTEST_COLUMNS = (
    *WHEN,
    Column("kind", quiet=True),
    Column("entries", Kind.NUMBER, quiet=True),
    Column("began"),
    Column("latest"),
)
# These keep the books, and are no part of the story.
BOOKKEEPING = ("session.", "chance.cut", "script.", "setting.", "table.import", "deck.shuffle", IMPORTED_ROW)


class Recapped(NamedTuple):
    """What a recap is of. The first three are None unless that is one game session."""

    session: int | None
    title: str | None
    seal: str | None
    first_day: int | None
    last_day: int | None


def _told(scope: Scope, row: Any, text: str) -> Json:
    return when(row) | {"action": row["action"], "text": text + scope.marks(row)}


def history(scope: Scope, ref: str, *, undone: bool = False) -> Document:
    """Every entry that someone took part in."""
    rows = scope.narrowed(about=(ref, *scope.wanted.about)).entries(undone=undone)
    headlines = scope.headlines(rows)
    table = ReportTable("entries", STORY, [_told(scope, row, headlines[row["entry"]]) for row in rows])
    return Document(f"History of {scope.name(ref)}", [table], {"name": scope.name(ref)})


def contests(scope: Scope) -> Document:
    """A row for each contest that the filters reach into: how it began, and where it got to."""
    everything = Scope(scope.view, scope.model, gm=scope.gm)
    told, groups = gists(everything, *scope.in_chosen_contest), defaultdict(list)
    for row in everything.entries(*scope.in_chosen_contest):
        groups[row["within"]].append(row)
    rows = []
    for group in groups.values():
        first, *rest = sorted(group, key=lambda row: row["entry"])
        if scope.admits(row["entry"] for row in group):
            latest = next(filter(None, (told[row["entry"]] for row in reversed(rest))), None)
            kind = {"kind": part_of(first["action"]), "entries": len(group)}
            rows.append(when(first) | kind | {"began": told[first["entry"]], "latest": latest})
    notes = ["`campaign replay ENTRY` tells one step by step."] if rows else []
    return Document(
        "Contests, combats, turns and journeys", [ReportTable("contests", CONTEST_COLUMNS, rows)], notes=notes
    )


def recap(scope: Scope) -> Document:
    """Of the game sessions or days that the filters name, or else of the latest game session."""
    scope = Scope(scope.view, scope.model, scope.wanted, gm=scope.gm, as_played=True)
    if scope.wanted.session is None and scope.wanted.day is None:
        scope = scope.narrowed(session=str(_latest_session(scope)))
    rows = scope.entries()
    title, facts = _heading(scope, rows)
    arisen = _arisen(scope)
    purses = (Column("name"), Column("change", Kind.MONEY), Column("balance", Kind.MONEY))
    tables = [
        ReportTable(
            "entries", STORY, list(_highlights(scope, rows)), "What happened", lambda row: row["text"]
        ),
        ReportTable("purses", purses, list(_purses(scope)), "Purses", lambda row: _purse_line(scope, row)),
        ReportTable(
            "consequences", CONSEQUENCES, consequence_rows(scope, arisen), "Consequences", _consequence_line
        ),
    ]
    notes = [f"Seal: {facts.seal}"] if facts.seal else []
    return Document(title, tables, facts, notes, "Nothing was recorded.")


def _arisen(scope: Scope) -> list[Consequence]:
    """The consequences that the chosen entries brought about."""
    sql = f"SELECT consequence FROM entries CROSS JOIN arisen USING (entry) WHERE {scope.live} AND {scope.chosen}"
    numbers = sorted({number for (number,) in scope.model.query(sql, *scope.parameters)})
    found = scope.view.load_each(Consequence, map(str, numbers))
    return [each for each in found if each.exists and scope.admits([each.entry])]


def _latest_session(scope: Scope) -> int:
    sql = f"SELECT max(in_session) FROM entries WHERE {scope.live} AND {scope.chosen}"
    if number := scope.model.query(sql, *scope.parameters)[0][0]:
        return int(number)
    hint = "Start one with `campaign session start`, or recap some days with `--day 1-5`."
    raise BadInput("There is no game session to recap.", hint)


def _heading(scope: Scope, rows: list[Any]) -> tuple[str, Recapped]:
    days = [row["on_day"] for row in rows]
    facts = Recapped(None, None, None, min(days, default=None), max(days, default=None))
    span = scope.span(days) if days else ""
    if scope.wanted.session is None:
        return f"Recap of {span}" if rows else "Recap", facts
    first, last = number_range(scope.wanted.session, "--session")
    title = f"Game sessions {first} to {last}"
    if first == last:
        session = scope.view.load(Session, str(first))
        if not session.exists and not rows:
            raise BadInput(f"There is no game session {first}.", "`campaign session list` shows them.")
        seal = scope.view.as_of(session.last_entry).head.seal if session.last_entry else None
        facts = facts._replace(session=first, title=session.title, seal=seal)
        title = f"Game session {first}: {session.title}" if session.title else f"Game session {first}"
    return f"{title} ({span})" if rows else title, facts


def _highlights(scope: Scope, rows: list[Any]) -> Iterator[Json]:
    told = gists(scope) if any(row["within"] for row in rows) else {}
    headlines = scope.headlines(rows)
    undone = scope.model.query(
        f"SELECT * FROM entries WHERE {AMONG}", str([row["undoes"] for row in rows if row["undoes"]])
    )
    taken_back = scope.headlines(undone)
    for row in rows:
        unread = row["action"] == "note.write" and row["secrets"] and not scope.gm
        text = told[row["entry"]] if row["within"] else headlines[row["entry"]]
        if row["undoes"]:
            # What it undid is in an earlier recap, which the reader may not have at hand.
            text = f"{text} It was: {taken_back[row['undoes']]}"
        if text and not unread and not row["action"].startswith(BOOKKEEPING):
            yield _told(scope, row, text)


def _purses(scope: Scope) -> Iterator[Json]:
    sql = f"SELECT DISTINCT refs FROM entries WHERE {scope.live} AND {scope.chosen}"
    mentioned = {ref for (refs,) in scope.model.query(sql, *scope.parameters) for ref in refs.split()}
    holders = [ref for ref in mentioned if kind_of(ref) in OURS]
    for ref in sorted(holders, key=lambda ref: (OURS.index(kind_of(ref)), creation_order(ref))):
        if moved := [(row["amount"], balance) for row, balance in postings(scope, ref) if row["chosen"]]:
            change = sum(amount for amount, _ in moved)
            yield {"name": scope.name(ref), "change": change, "balance": moved[-1][1]}


def _purse_line(scope: Scope, row: Json) -> str:
    change = f"{'up' if row['change'] > 0 else 'down'} {scope.coins.format(abs(row['change']))}"
    return f"{row['name']}: {scope.coins.format(row['balance'])} ({change if row['change'] else 'no change'})"


def _consequence_line(row: Json) -> str:
    sides = " and ".join(filter(None, (row["who"], row["other"])))
    return f"{sides}: {row['terms']} ({row['status']})"
