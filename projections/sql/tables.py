"""The documented tables, and where their rows come from. Without the GM's view, no source holds a secret."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sqlite_utils import Database

from ledger.journal.encoding import decode, encode
from ledger.money.purse import Purse, balance_of
from ledger.play.founding import CAMPAIGN
from ledger.world.calendar import today
from ledger.world.names import HOLDERS, Named, creation_order, kind_of
from ledger.world.sheet import Sheet
from ledger.world.wording import Wordings
from projections.cards.reports import card_moves
from projections.documents.tables import Kind, as_plain
from projections.documents.text import plain
from projections.money.postings import payments
from projections.play.sessions import sessions
from projections.reports.catalogue import listings
from projections.reports.listing import Listing
from projections.reports.scope import Scope

Rows = Iterable[Sequence[Any]]


class Published(NamedTuple):
    columns: Mapping[str, type]
    rows: Callable[[Scope], Rows]
    key: str | None = None


def _typed(names: str) -> dict[str, type]:
    """A name that ends in # is a whole number, and any other is text."""
    return {name.removesuffix("#"): int if name.endswith("#") else str for name in names.split()}


def _campaign(scope: Scope) -> Rows:
    head = scope.view.head
    return [
        (scope.name_of(CAMPAIGN), head.number, head.seal, today(scope.view), scope.coins.describe(), scope.gm)
    ]


def _entries(scope: Scope) -> Rows:
    rows = scope.entries(undone=True)
    headlines = scope.headlines(rows)
    for order, row in enumerate(rows, 1):
        undone_by = scope.undone_by(row)
        yield (
            *(
                row["entry"],
                row["action"],
                plain(headlines[row["entry"]]),
                row["on_day"],
                row["in_session"],
                order,
            ),
            *(
                scope.name_of(row["party"]),
                row["author"],
                row["time"],
                row["day"],
                row["session"],
                row["happened"],
            ),
            *(row["within"], row["corrects"], row["undoes"], undone_by, not (undone_by or row["undoes"])),
            *(row["declared"], row["overruled"], row["reason"]),
        )


def _steps(scope: Scope) -> Rows:
    entry = line = 0
    for step in scope.steps_where(scope.known_lines):
        entry, line = step.entry, line + 1 if step.entry == entry else 1
        yield entry, line, step.key, step.rule, step.main, plain(step.text), _json(step.values)


def _events(scope: Scope) -> Rows:
    wordings = Wordings.of(scope.view, gm=scope.gm)
    for entry in scope.view.timeline.store.entries(1, scope.view.head.number):
        for line, event in enumerate(entry.events, 1):
            yield (
                entry.number,
                line,
                event.originator_id,
                event.originator_version,
                event.topic,
                (
                    encode(wordings.scrubbed(decode(event.state))) if wordings.withheld else event.state
                ).decode(),
            )


def _names(scope: Scope) -> Rows:
    view = scope.view
    for kind in (Named, Sheet, Purse):
        view.load_each(kind, scope.names)
    for ref in sorted(scope.names, key=creation_order):
        if (named := view.load(Named, ref)).name:
            sheet, balance = (
                view.load(Sheet, ref),
                balance_of(view, ref) if kind_of(ref) in HOLDERS else None,
            )
            party = sheet.party and scope.name_of(sheet.party)
            yield (
                ref,
                kind_of(ref),
                named.name,
                named.retired,
                party,
                balance,
                _json(sheet.skills),
                _json(sheet.details),
            )


def _mentions(scope: Scope) -> Rows:
    rows = scope.model.query(f"SELECT entry, ref FROM mentions WHERE {scope.known} ORDER BY entry, ref")
    return ((entry, ref, scope.name_of(ref)) for entry, ref in rows)


def _payments(scope: Scope) -> Rows:
    for each in payments(scope):
        yield *each[:4], *map(scope.name_of, (each.payer, each.payee)), each.amount, each.purpose, each.live


def _postings(scope: Scope) -> Rows:
    balances = Counter[str]()
    for each in payments(scope):
        for holder, other, amount in (
            (each.payer, each.payee, -each.amount),
            (each.payee, each.payer, each.amount),
        ):
            balances[holder] += amount
            sides = scope.name_of(holder), scope.name_of(other)
            yield *each[:4], *sides, amount, balances[holder], each.purpose, each.live


def _sessions(scope: Scope) -> Rows:
    return (
        [each[key] for key in CORE["sessions"].columns]
        for each in sessions(scope.view, None).data["sessions"]
    )


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _of_report(listing: Listing) -> Published:
    def rows(scope: Scope) -> Rows:
        for row in listing.build(scope).tables[0].rows:
            values = (as_plain(row[key]) for key in columns)
            yield [_json(value) if isinstance(value, list) else value for value in values]

    texts = (Kind.TEXT, Kind.LIST, Kind.CARDS)
    columns: dict[str, type] = {each.key: str if each.kind in texts else int for each in listing.columns}
    return Published(columns, rows)


CORE = {
    "campaign": Published(_typed("name entries# seal day# coins gm#"), _campaign),
    "entries": Published(
        _typed(
            "entry# action text day# session# story_order# party author time recorded_day# recorded_session# happened"
            " within# corrects# undoes# undone_by# live# declared# overruled overrule_reason"
        ),
        _entries,
        "entry",
    ),
    "steps": Published(_typed("entry# line# step rule main# text data"), _steps),
    "events": Published(_typed("entry# line# aggregate version# topic data"), _events),
    "sessions": Published(_typed("session# title party first_entry# last_entry#"), _sessions, "session"),
    "names": Published(_typed("id kind name retired# party balance# skills details"), _names, "id"),
    "mentions": Published(_typed("entry# id name"), _mentions),
    "payments": Published(_typed("entry# line# day# session# payer payee amount# purpose live#"), _payments),
    "postings": Published(
        _typed("entry# line# day# session# holder other amount# balance# purpose live#"), _postings
    ),
    "cards": Published(_typed("entry# line# pile move card face_down# origin target source"), card_moves),
}


def published() -> dict[str, Published]:
    """Every documented table: the core's own, then one for each report that needs no argument."""
    return CORE | {name: _of_report(listing) for name, listing in listings().items()}


def create_tables(database: Database) -> None:
    """Every documented table, empty. `entries` comes before the tables that refer to it."""
    for name, table in published().items():
        links = [("entry", "entries", "entry")] if "entry" in table.columns and name != "entries" else []
        database.table(name).create(dict(table.columns), pk=table.key, foreign_keys=links)


def fill(database: Database, scope: Scope, names: Sequence[str]) -> None:
    """Give these tables their rows and their indexes."""
    tables = published()
    for name in names:
        header = [list(tables[name].columns)]
        with database.atomic():
            database.table(name).insert_all(chain(header, tables[name].rows(scope)))
        if "entry" in tables[name].columns and name != "entries":
            database.table(name).create_index(["entry"])
