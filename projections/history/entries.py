"""An entry step by step: just made, or looked up."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from ledger.engine.action import Outcome
from ledger.engine.view import View
from ledger.history.undo import corrections_of
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.values import Inline
from ledger.world.names import everyone, name_of
from ledger.world.settings import COINS, HouseRule, setting
from projections.documents.report import Report
from projections.documents.text import columns, heading, plain
from projections.engine.formatting import Formatter


class JustMade(NamedTuple):
    entry: int
    outcome: Inline[Outcome]
    overruled: list[str] | None = None


class StepInWords(NamedTuple):
    rule: str | None
    text: str


class CorrectedBy(NamedTuple):
    entry: int
    text: str


class EntryAccount(NamedTuple):
    entry: int
    action: str
    author: str
    time: str
    day: int
    session: int | None
    rules: str
    within: int | None
    happened: str | None
    corrects: int | None
    overrule: Json | None
    declared: bool
    undoes: int | None
    party: str
    text: str
    steps: list[StepInWords]
    settings: dict[str, str]
    undone: bool
    undone_by: int | None
    corrections: list[CorrectedBy]
    hash: str
    seat: bool


def remarks(entry: Entry) -> list[str]:
    """What sets an entry apart from ordinary play."""
    header = entry.header
    notes = []
    if header.overrule:
        notes.append(
            f"The GM overrules {' and '.join(header.overrule['rules'])}: {header.overrule['reason']}"
        )
    if header.declared:
        notes.append("This is declared by the GM, not played out. (G8)")
    if header.corrects:
        notes.append(f"This corrects entry {header.corrects}.")
    if header.happened:
        notes.append(f"This belongs to {header.happened.replace(':', ' ')}.")
    return notes


def just_made(view: View, entry: Entry, outcome: Outcome, *, gm: bool) -> Report:
    formatter, header = Formatter.of(view, gm=gm), entry.header
    # A lone step is the news itself; among several, each cites its rule.
    told = [formatter.tell(step) if step.main else formatter.cite(step) for step in entry.steps]
    first, *rest = [*told, *remarks(entry)]
    made = JustMade(entry.number, outcome, header.overrule["rules"] if header.overrule else None)
    return Report(made, [f"{heading(f'Entry {entry.number}.')} {first}", *(f"  {line}" for line in rest)])


def settings_read(view: View, entry: Entry) -> dict[str, str]:
    """`view` is as of the entry."""
    names = (key.partition(":")[2] for key in entry.header.reads if key.startswith(f"{HouseRule.KIND}:"))
    return {name: setting(view, name) for name in names if name != COINS.name}


def account_of(view: View, entry: Entry, *, gm: bool, opened: Mapping[str, str] | None = None) -> Report:
    """The entry with the names of its day, and what has become of it by `view`."""
    then, header = view.as_of(entry.number), entry.header
    formatter = Formatter.of(then, gm=gm)
    formatter.opened = opened or {}
    undone_by, corrections = view.undone_by(entry.number), _corrections(view, entry.number, gm)
    settings = settings_read(then, entry)
    account = EntryAccount(
        entry=entry.number,
        action=header.action,
        author=header.author,
        time=header.time,
        day=header.day,
        session=header.session,
        rules=header.rules,
        within=header.within,
        happened=header.happened,
        corrects=header.corrects,
        overrule=header.overrule,
        declared=header.declared,
        undoes=header.undoes,
        party=name_of(then, header.party),
        text=plain(formatter.headline(entry.steps)),
        steps=[StepInWords(step.rule, plain(formatter.tell(step))) for step in entry.steps],
        settings=settings,
        undone=undone_by is not None,
        undone_by=undone_by,
        corrections=corrections,
        hash=entry.hash,
        seat=header.seat,
    )
    when = [f"day {header.day}", *([f"game session {header.session}"] if header.session else [])]
    when += [account.party] if len(everyone(then, "party")) > 1 else []
    clock = datetime.fromisoformat(header.time).astimezone().strftime("%Y-%m-%d %H:%M")
    notes = [
        *(f"Setting in force: {name} is {value}." for name, value in settings.items()),
        *remarks(entry),
        *([f"Undone by entry {undone_by}."] if undone_by else []),
        *(f"Corrected by entry {each.entry}: {each.text}" for each in corrections),
    ]
    rows = [
        *((step.rule or "", formatter.tell(step)) for step in entry.steps),
        *(("", note) for note in notes),
    ]
    author = f"{header.author}, from their seat" if header.seat else header.author
    title = f"{heading(f'Entry {entry.number}')}, {', '.join(when)} ({author}, {clock})"
    return Report(account, [title, *columns(rows, indent="  ")])


def _corrections(view: View, number: int, gm: bool) -> list[CorrectedBy]:
    return [
        CorrectedBy(later, plain(Formatter.of(view.as_of(later), gm=gm).headline(view.entry(later).steps)))
        for later in corrections_of(view, number)
    ]
