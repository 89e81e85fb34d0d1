"""Who came to which game session."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from ledger.journal.encoding import Json
from ledger.play.attendance import Attendance
from ledger.world.names import creation_order, kind_of
from ledger.world.session import Session
from projections.documents.answer import Answer
from projections.documents.tables import Column, Kind, Table
from projections.documents.templates import say
from projections.documents.text import Words, join, listed
from projections.reports.scope import Scope

SESSION = Column("session", Kind.NUMBER)
ATTENDANCE = (
    SESSION,
    Column("title"),
    Column("pc"),
    *(Column(key, Kind.FLAG) for key in ("came", "late", "left_early")),
)
BY_SESSION = (
    SESSION,
    Column("title"),
    *(Column(key, Kind.LIST) for key in ("came", "absent", "late", "left_early")),
)
BY_PC = (Column("pc"), *(Column(key, Kind.NUMBER) for key in ("came", "missed", "last_session")))
ROSTER_STEPS = ("character.added", "character.joined", "character.retired", "character.returned")
OF_A_PC = ("""data LIKE '%"who":"pc:%'""",)


def _rosters(scope: Scope, sessions: Sequence[Session]) -> Iterator[list[str]]:
    """For each game session, the PCs who were in its party at any time during it."""
    changes = scope.steps(*ROSTER_STEPS, only=OF_A_PC)
    for session in sessions:
        first, last = session.first_entry or 0, session.last_entry or scope.view.head.number
        parties: dict[str, str] = {}
        playing: dict[str, bool] = {}
        for step in (step for step in changes if step.entry <= last):
            pc, under_way = step.values["who"], step.entry > first
            parties[pc] = step.values.get("party") or parties[pc]
            belongs = parties[pc] == session.party and step.key != "character.retired"
            playing[pc] = belongs or (under_way and playing.get(pc, False))
        yield sorted(filter(playing.get, playing), key=creation_order)


def attendance_rows(scope: Scope, numbers: Sequence[int]) -> list[Json]:
    """A row for each PC who could have come to each of these game sessions."""
    sessions = [each for each in scope.view.load_each(Session, map(str, numbers)) if each.exists]
    records = scope.view.load_each(Attendance, (each.key for each in sessions))
    return [
        {"session": int(session.key), "title": session.title, "pc": scope.name(pc)}
        | {"came": pc not in record.absent or pc in record.early}
        | {"late": pc in record.late, "left_early": pc in record.early}
        for session, record, pcs in zip(sessions, records, _rosters(scope, sessions), strict=True)
        for pc in pcs
    ]


def _by_session(rows: Sequence[Json]) -> Json:
    named = {key: [row["pc"] for row in rows if row[key]] for key in ("came", "late", "left_early")}
    absent = [row["pc"] for row in rows if not row["came"]]
    return {"session": rows[0]["session"], "title": rows[0]["title"], "absent": absent} | named


def who_came(rows: Sequence[Json]) -> list[Words]:
    """One game session's rows as a line, or no line if it had no PCs."""
    if not rows:
        return []
    named = _by_session(rows)
    told = [say("With {}.", listed(named["came"]))] if named["came"] else []
    for key, what in (("late", "came late"), ("left_early", "left early"), ("absent", "could not come")):
        if named[key]:
            told.append(say("{} {}.", listed(named[key]), what))
    return [join(" ", told)]


def attendance(scope: Scope) -> Answer:
    """--character chooses PCs, and the other filters choose game sessions."""
    pcs = [scope.name(ref) for ref in scope.wanted.about if kind_of(ref) == "pc"]
    times = scope.narrowed(about=tuple(ref for ref in scope.wanted.about if kind_of(ref) != "pc"))
    sql = f"SELECT DISTINCT in_session FROM entries WHERE in_session AND {times.live} AND {times.chosen} ORDER BY 1"
    numbers = [number for (number,) in scope.model.query(sql, *times.parameters)]
    rows = [row for row in attendance_rows(scope, numbers) if not pcs or row["pc"] in pcs]
    sessions = [_by_session(list(group)) for _, group in groupby(rows, lambda row: row["session"])]
    own = defaultdict(list)
    for row in rows:
        own[row["pc"]].append(row)
    totals = []
    for pc, theirs in own.items():
        came = [row["session"] for row in theirs if row["came"]]
        totals.append(
            {
                "pc": pc,
                "came": len(came),
                "missed": len(theirs) - len(came),
                "last_session": max(came, default=None),
            }
        )
    tables = [
        Table("attendance", ATTENDANCE, rows, quiet=True),
        Table("sessions", BY_SESSION, sessions),
        Table("pcs", BY_PC, totals, "In all"),
    ]
    return scope.report("Who came when", tables, if_empty="No PC has had a game session to come to.")
