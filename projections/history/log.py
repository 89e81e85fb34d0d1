"""The journal, a line for each entry."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from typing import Any, NamedTuple

from ledger.engine.action import all_actions
from ledger.engine.aggregate import all_kinds
from ledger.engine.view import View
from ledger.errors import BadInput, choose
from ledger.journal.encoding import Json, decode
from ledger.registry import part_of
from ledger.world.names import fold
from projections.amending.amendments import Amendments, amendments
from projections.documents.answer import Answer
from projections.documents.blocks import either, lined_up, titled
from projections.documents.brief import briefly
from projections.documents.stored import restored
from projections.documents.templates import say
from projections.documents.text import Words, entry_number
from projections.engine.formatting import named
from projections.engine.views import subjects, views_of
from projections.history.untold import is_untold, run_told, runs_of
from projections.model.noted import keys_for
from projections.model.read_model import DETAILS, ReadModel
from projections.model.retelling import MAYBE_AMENDED, retold, whispered_in

# Where a range ends that is left open.
NO_END = 10**18
# The commands whose actions have another name.
ALIASES = {
    "cut": "chance.cut",
    "day": "calendar",
    "house": "setting",
    "init": "campaign",
    "npc": "character",
    "pay": "money.pay",
    "pc": "character",
    "redact": "redaction",
    "reveal": "prep.reveal",
    "roll": "chance.roll",
    "run": "script",
    "secret": "prep.keep",
    "split": "money.split",
    "undo": "journal.undo",
}

# The notes that came to be about something later: by an amendment, or when it was given the name in their link.
LINKING = """SELECT entry FROM noted WHERE ref IN (SELECT value FROM json_each(?2))
    AND NOT EXISTS (SELECT 1 FROM mentions WHERE mentions.ref = ?1 AND mentions.entry = noted.entry)"""


class Filter(NamedTuple):
    about: tuple[str, ...] = ()
    kind: str | None = None
    day: str | None = None
    session: str | None = None
    date: str | None = None
    text: str | None = None
    party: str | None = None
    author: str | None = None


class LogItem(NamedTuple):
    entry: int
    action: str
    author: str
    time: str
    day: int
    session: int | None
    happened: str | None
    corrects: int | None
    party: Words
    text: Words
    declared: bool
    overruled: list[str]
    undone: bool
    undone_by: int | None
    amended_by: tuple[int, ...] = ()


class Log(NamedTuple):
    entries: list[LogItem]
    # Whether earlier entries match too.
    more: bool


def log(view: View, model: ReadModel, wanted: Filter, limit: int | None, *, gm: bool = False) -> Answer:
    """The latest entries that match, the latest last. The limit is of lines for people, and of entries in JSON."""
    most = limit and min(limit, view.head.number)
    runs = runs_of(
        _matching(view, model, wanted, gm), lambda it: is_untold(it.action, it.text) and not marks(it)
    )
    shown = [run[::-1] for run in islice(runs, most)][::-1]
    has_earlier = next(runs, None) is not None
    every = [item for run in shown for item in run]
    found = every[-most:] if most else every
    sought = [lambda words: fold(wanted.text or "") in fold(words)] if wanted.text else []

    def told(run: list[LogItem]) -> Words:
        first = run[0]
        return (
            run_told(run)
            if run[1:]
            else briefly(first.text, first.entry, gm=gm, sought=sought) + marks(first)
        )

    rows = ((entry_number(run[0].entry), f"day {run[0].day}", told(run)) for run in shown)
    title = say("The latest {}. Add --all for the rest.", len(every)) if has_earlier else ""
    listing = either(lined_up(rows, right=[0]), "No entry matches.")
    return Answer(
        Log(found, has_earlier or len(found) < len(every)), titled("log", title, listing, flush=True)
    )


def entries_matching(view: View, model: ReadModel, wanted: Filter) -> list[int]:
    """The numbers of the entries that the players' log would show, the latest first."""
    return [item.entry for item in _matching(view, model, wanted, gm=False)]


def marks(item: LogItem) -> str:
    """Such as " [undone by 9]", to follow an entry's headline."""
    notes = (
        item.declared and "declared",
        item.overruled and f"overruled {' '.join(item.overruled)}",
        item.corrects and f"corrects {item.corrects}",
        item.happened and f"happened {item.happened}",
        item.amended_by and f"amended by {', '.join(map(str, item.amended_by))}",
        item.undone and f"undone by {item.undone_by}",
    )
    return "".join(f" [{note}]" for note in notes if note)


def _matching(view: View, model: ReadModel, wanted: Filter, gm: bool) -> Iterator[LogItem]:
    conditions = list(conditions_of(view, model, wanted, gm))
    where = " AND ".join(["entry <= ?", *(sql for sql, *_ in conditions)])
    values = [value for _, *more in conditions for value in more]
    until, amended = view.head.number, amendments(view)
    while rows := model.query(
        f"SELECT * FROM entries WHERE {where} ORDER BY entry DESC LIMIT 200", until, *values
    ):
        anew = retold(view, model, rows, amended, gm=gm)
        for row in rows:
            headline, searched = restored(row["headline"]), row["search"]
            if told := anew.get(row["entry"]):
                headline, searched = told.headline, fold(f"{told.in_full.plain} {row['reason'] or ''}")
            if wanted.text is None or fold(wanted.text) in searched:
                yield item_of(view, row, headline, amended)
        until = rows[-1]["entry"] - 1


def item_of(view: View, row: Any, headline: Words, amended: Amendments) -> LogItem:
    """From a row of the model's `entries`."""
    undone = row["undone_by"] is not None and row["undone_by"] <= view.head.number
    stored = ("entry", "action", "author", "time", "day", "session", "happened", "corrects")
    return LogItem(
        **{key: row[key] for key in stored},
        party=named(view, row["party"]),
        text=headline,
        declared=bool(row["declared"]),
        overruled=(row["overruled"] or "").split(),
        undone=undone,
        undone_by=row["undone_by"] if undone else None,
        amended_by=tuple(amended[row["entry"]].entries) if row["entry"] in amended else (),
    )


def conditions_of(view: View, model: ReadModel, wanted: Filter, gm: bool) -> Iterator[tuple[Any, ...]]:
    """Each is SQL about a row of `entries`, followed by its parameters."""
    for ref in wanted.about:
        linking = [row[0] for row in model.query(LINKING, ref, keys_for(model.db, ref))]
        secret = [entry for entry, held in _kept(model, "account") if ref in held["names"]] if gm else []
        secret += (each.entry for each in view.heard().values() if ref in each.names)
        if linking or secret:
            sql = "SELECT entry FROM mentions WHERE ref = ? UNION SELECT value FROM json_each(?)"
            yield f"entry IN ({sql})", ref, str(linking + secret)
        else:
            yield "entry IN (SELECT entry FROM mentions WHERE ref = ?)", ref
    if wanted.kind is not None:
        yield _of_kind(view, model, _kind(model, wanted.kind), gm)
    if wanted.day is not None:
        days = number_range(wanted.day, "--day")
        fallen = "SELECT entry FROM fallen WHERE fell BETWEEN ? AND ?"
        yield f"(on_day BETWEEN ? AND ? OR entry IN ({fallen}))", *days, *days
    if wanted.session is not None:
        yield "in_session BETWEEN ? AND ?", *number_range(wanted.session, "--session")
    if wanted.date is not None:
        yield "time >= ? AND time < ?", *_instants(wanted.date)
    if wanted.text is not None:
        hidden = "secrets" if gm else f"entry IN ({', '.join(map(str, whispered_in(view)))})"
        yield f"(instr(search, ?) OR {MAYBE_AMENDED} OR {hidden})", fold(wanted.text)
    if wanted.party is not None:
        yield "party = ?", wanted.party
    if wanted.author is not None:
        yield "author = ? COLLATE NOCASE", wanted.author


def _kept(model: ReadModel, part: str) -> Iterator[tuple[int, Json]]:
    """G16: the "plan" or the "account" of each secret entry. The model holds no secret, so only these tell of it."""
    numbers = [int(each.partition(":")[2]) for each in model.store.ids("prep:")]
    for entry in model.store.entries_numbered(numbers).values():
        for secret in entry.secrets:
            if secret.digest in entry.header.args[part].values():
                yield entry.number, decode(secret.value.encode())


def _of_kind(view: View, model: ReadModel, kind: str, gm: bool) -> tuple[Any, ...]:
    def is_of_kind(action: str) -> bool:
        return kind in (action, part_of(action))

    if "." not in kind and not any(map(is_of_kind, all_actions())):
        # Nobody makes something fall due, say. It happens as a step of another action.
        model.include(DETAILS)
        return "entry IN (SELECT entry FROM steps WHERE key GLOB ?)", f"{kind}.*"
    if kind == "whisper":
        return "entry IN (SELECT value FROM json_each(?))", str(
            [int(it.partition(":")[2]) for it in model.store.ids("whisper:")]
        )
    secret = [entry for entry, plan in _kept(model, "plan") if is_of_kind(plan["action"])] if gm else []
    if secret := secret + [it.entry for it in view.heard().values() if it.note and is_of_kind("note.write")]:
        sql = "(action = ? OR action GLOB ? OR entry IN (SELECT value FROM json_each(?)))"
        return sql, kind, f"{kind}.*", str(secret)
    return "(action = ? OR action GLOB ?)", kind, f"{kind}.*"


def _kind(model: ReadModel, typed: str) -> str:
    if "." in typed:
        return choose(
            typed, [row[0] for row in model.query("SELECT DISTINCT action FROM entries")], "recorded action"
        )
    if typed in ALIASES:
        return ALIASES[typed]
    parts = sorted({part_of(name) for name in (*all_actions(), *all_kinds())})
    supplied = {word: part for each in subjects() for word, part in views_of(each).aliases.items()}
    aliases = dict(sorted((ALIASES | supplied).items()))
    kind = choose(typed, dict.fromkeys([*aliases, *parts]), "kind of entry")
    return aliases.get(kind, kind)


def number_range(text: str, what: str) -> tuple[int, int]:
    """As `ends_of`. `what` names the option, for a refusal."""
    ends = ends_of(text, NO_END)
    if not ends or ends[1] < ends[0]:
        raise BadInput(
            say('{:option} takes a number or a rising range, such as 12, 12-15 or 12-, not "{}".', what, text)
        )
    return ends


def ends_of(text: str, last: int) -> tuple[int, int] | None:
    """Of "12", "12-15", "12-" or "-15". A range that is left open runs from 1, or to `last`."""
    match = re.fullmatch(r"([0-9]{0,18}) ?(-|\N{EN DASH}|\.\.)? ?([0-9]{0,18})", text.strip())
    if not match or not (match[1] or match[3]) or (match[3] and not match[2]):
        return None
    return int(match[1] or 1), int(match[3] or last if match[2] else match[1])


def _instants(text: str) -> tuple[str, str]:
    """The bounds, in UTC, of a local day, month or year, or of a range of them."""
    first, dots, last = text.strip().partition("..")
    if not dots:
        last = first
    elif first or last:
        first, last = first or "1971", last or "2999"
    try:
        bounds = _period(first)[0], _period(last)[1]
        start, end = (datetime.combine(day, time()).astimezone(UTC).isoformat() for day in bounds)
    except (ValueError, OverflowError):
        hint = "Write 2026-03-14, 2026-03, 2026, or a range such as 2026-03-01..2026-04-15."
        raise BadInput(f'"{text}" is not a real date.', hint) from None
    return start, end


def _period(text: str) -> tuple[date, date]:
    parts = [int(part) for part in text.strip().split("-")]
    if len(parts) > 3 or parts[0] < 1000:
        raise ValueError(text)
    start = date(*(*parts, 1, 1)[:3])
    if len(parts) == 3:
        return start, start + timedelta(days=1)
    return start, (start + timedelta(days=31 if len(parts) == 2 else 366)).replace(day=1)
