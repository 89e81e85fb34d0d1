"""The GM's page before a game."""

from collections.abc import Iterator

from ledger.counters.clocks import ClockFace, clock_face
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.secrets.overlay import Overlay
from ledger.world.calendar import today
from ledger.world.names import in_use
from projections.consequences.consequences import involving, until, waits_of
from projections.consequences.reports import CONSEQUENCES, consequence_rows
from projections.documents.answer import Answer
from projections.documents.brief import briefly
from projections.documents.tables import ENTRY, Column, Kind, Table
from projections.documents.templates import say
from projections.documents.text import Words, counted, listed
from projections.dues.debts import debts_of, owing
from projections.dues.due import due_within
from projections.dues.threads import threads_of
from projections.dues.wording import when
from projections.recap.narration import sentence
from projections.recap.open_matters import with_due
from projections.reports.scope import Scope
from projections.secrets.unrevealed import NOTE, unrevealed
from projections.world.parties import party_line, party_summary

ID, DAY, TEXT, SECRET = (
    Column("id", Kind.NUMBER),
    Column("day", Kind.NUMBER),
    Column("text"),
    Column("secret", Kind.FLAG),
)
DUE = (DAY, Column("kind"), ID, TEXT, Column("times", Kind.NUMBER), SECRET)
CLOCKS = (Column("name"), Column("filled", Kind.NUMBER), Column("size", Kind.NUMBER), SECRET)
THREADS = (ID, TEXT, Column("about", Kind.LIST), Column("due", Kind.NUMBER), SECRET)
DEBTS = (ID, TEXT, Column("due", Kind.NUMBER))
UNREVEALED = (ENTRY, DAY, TEXT, Column("problem"))
WAITING = (Column("npc"), Column("party"), Column("until"))
MOST_NOTES = 8


def is_nearly_full(face: ClockFace) -> bool:
    """One segment is left, or no more than a third of them."""
    return not face.full and face.size - face.filled <= max(1, face.size // 3)


def _is_secret(view: View, ref: str) -> bool:
    return isinstance(view.timeline, Overlay) and ref in view.timeline.things


def _marked(row: Json, text: Words) -> Words:
    return say("{} [[secret]]", text) if row["secret"] else text


def _due(view: View, days: int) -> Table:
    """A payment that recurs has one row, for its next day."""
    rows: dict[tuple[str, int], Json] = {}
    for due in due_within(view, days):
        first = due._asdict() | {"times": 0, "secret": _is_secret(view, f"{due.kind}:{due.id}")}
        rows.setdefault((due.kind, due.id), first)["times"] += 1

    def line(row: Json) -> Words:
        noun = "schedule" if row["kind"] == "payment" else row["kind"]
        again = f", and {counted(row['times'] - 1, 'more time')} after" if row["times"] > 1 else ""
        day = "Overdue since " if row["day"] < today(view) else "On "
        return _marked(
            row, say("{}{}{}: {} ({} {})", day, when(view, row["day"]), again, row["text"], noun, row["id"])
        )

    return Table("due", DUE, list(rows.values()), f"Falling due within {counted(days, 'day')}", line)


def _clocks(view: View) -> Table:
    faces = {each.key: clock_face(view, each.key) for each in in_use(view, "clock")}
    rows = [
        face._asdict() | {"secret": _is_secret(view, ref)}
        for ref, face in faces.items()
        if is_nearly_full(face)
    ]

    def line(row: Json) -> Words:
        return _marked(row, f"{row['name']}: {row['filled']} of {row['size']}")

    return Table("clocks", CLOCKS, rows, "Clocks nearly full", line)


def _threads(view: View) -> Table:
    rows = [each._asdict() | {"secret": _is_secret(view, f"thread:{each.id}")} for each in threads_of(view)]

    def line(row: Json) -> Words:
        about = row["about"] and listed(row["about"])
        told = say(
            "{:said} (thread {}[, about {}][, due on day {}])", row["text"], row["id"], about, row["due"]
        )
        return _marked(row, told)

    return Table("threads", THREADS, rows, "Open threads", line)


def _debts(view: View, days: int) -> Table:
    later = (each for each in debts_of(view) if each.due is None or each.due > today(view) + days)
    rows = [{"id": each.id, "text": owing(view, each), "due": each.due} for each in later]
    return Table(
        "debts",
        DEBTS,
        rows,
        "Other debts",
        lambda row: with_due(view, say("{text} (debt {id})", **row), row["due"]),
    )


def _unrevealed(scope: Scope) -> Table:
    """A later change to a secret thing is revealed with it, and so has no row."""
    sql = f"SELECT entry FROM entries WHERE action = 'note.write' AND secrets AND {scope.live}"
    found = unrevealed(scope.view, (row["entry"] for row in scope.model.query(sql))) if scope.gm else []
    rows = [each._asdict() for each in found if each.problem or not each.follows]

    def line(row: Json) -> Words:
        problem = f" [no longer holds: {row['problem']}]" if row["problem"] else ""
        return say(
            "Entry {:entry}: {}{}",
            row["entry"],
            briefly(sentence(row["text"]), row["entry"], gm=True),
            problem,
        )

    return Table("unrevealed", UNREVEALED, rows, "Not yet revealed", line)


def _with_few_notes(view: View, unrevealed: Table) -> Table:
    """A vault has thousands. The latest are kept, and whole notes before marked passages."""
    secret = view.timeline.notes if isinstance(view.timeline, Overlay) else ()
    passages = {each.entries[-1] for each in secret if "of" in each.args}
    notes = [row["entry"] for row in unrevealed.rows if row["action"] == NOTE and not row["problem"]]
    left_out = set(sorted(notes, key=lambda entry: (entry not in passages, entry))[:-MOST_NOTES])
    return unrevealed._replace(rows=[row for row in unrevealed.rows if row["entry"] not in left_out])


def _pending(scope: Scope) -> Iterator[Table]:
    view, party = scope.view, scope.wanted.party
    yield Table(
        "consequences",
        CONSEQUENCES,
        consequence_rows(scope, involving(view, None, party)),
        "Pending consequences",
        lambda row: say("{who}[ and {other}]: {terms} (consequence {id})", **row),
    )
    rows = [wait._asdict() | {"until": until(wait)} for wait in waits_of(view, party=party)]
    yield Table(
        "waiting",
        WAITING,
        rows,
        "Cannot be approached yet",
        lambda row: say("{npc}, by {party}, {until}", **row),
    )


def prep(scope: Scope, days: int) -> Answer:
    """What falls due within so many days, and all else that the next game session may turn on."""
    view, wanted = scope.view, scope.wanted
    if wanted.about or wanted.day or wanted.session:
        raise BadInput(
            "This page is of one moment, so it takes no such filter.", say("Use --party, or --at.")
        )
    tables = [
        _due(view, days),
        _clocks(view),
        _threads(view),
        _debts(view, days),
        *_pending(scope),
    ]
    parties = [
        party_summary(view, each.key) for each in in_use(view, "party") if wanted.party in (None, each.key)
    ]
    secret = _unrevealed(scope)
    few = _with_few_notes(view, secret)
    notes = [] if scope.gm else [say("This leaves out whatever is secret. The GM can add --gm.")]
    if left_out := len(secret.rows) - len(few.rows):
        notes.append(say("This leaves out {:#secret note}. `reveal --gm` lists them all.", left_out))

    def report(last: Table) -> Answer:
        return scope.report(
            f"Before the game ({scope.span([today(view)])})",
            [*tables, last],
            {"day": today(view)},
            notes,
            "Nothing is due, open or waiting.",
            [party_line(view, each) for each in parties],
        )

    return report(secret).shown_as(*report(few).blocks)
