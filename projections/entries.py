"""An entry step by step: just made, or looked up."""

from collections.abc import Mapping
from datetime import datetime

from ledger.engine.action import Outcome
from ledger.engine.view import View
from ledger.history.undo import corrections_of
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.values import as_json
from ledger.world.names import everyone, name_of
from ledger.world.settings import COINS, HouseRule, setting
from projections.formatting import Formatter
from projections.report import Report
from projections.text import columns, heading, plain


def remarks(entry: Entry) -> list[str]:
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
    data = {
        "entry": entry.number,
        **as_json(outcome),
        **({"overruled": header.overrule["rules"]} if header.overrule else {}),
    }
    return Report(data, [f"{heading(f'Entry {entry.number}.')} {first}", *(f"  {line}" for line in rest)])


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
    data = {
        "entry": entry.number,
        **{
            key: getattr(header, key)
            for key in ("action", "author", "time", "day", "session", "rules", "within")
        },
        **{key: getattr(header, key) for key in ("happened", "corrects", "overrule", "declared", "undoes")},
        "party": name_of(then, header.party),
        "text": plain(formatter.headline(entry.steps)),
        "steps": [{"rule": step.rule, "text": plain(formatter.tell(step))} for step in entry.steps],
        "settings": settings,
        "undone": undone_by is not None,
        "undone_by": undone_by,
        "corrections": corrections,
        "hash": entry.hash,
    }
    when = [f"day {header.day}", *([f"game session {header.session}"] if header.session else [])]
    when += [data["party"]] if len(everyone(then, "party")) > 1 else []
    clock = datetime.fromisoformat(header.time).astimezone().strftime("%Y-%m-%d %H:%M")
    notes = [
        *(f"Setting in force: {name} is {value}." for name, value in settings.items()),
        *remarks(entry),
        *([f"Undone by entry {undone_by}."] if undone_by else []),
        *(f"Corrected by entry {each['entry']}: {each['text']}" for each in corrections),
    ]
    rows = [
        *((step.rule or "", formatter.tell(step)) for step in entry.steps),
        *(("", note) for note in notes),
    ]
    title = f"{heading(f'Entry {entry.number}')}, {', '.join(when)} ({header.author}, {clock})"
    return Report(data, [title, *columns(rows, indent="  ")])


def _corrections(view: View, number: int, gm: bool) -> list[Json]:
    return [
        {
            "entry": later,
            "text": plain(Formatter.of(view.as_of(later), gm=gm).headline(view.entry(later).steps)),
        }
        for later in corrections_of(view, number)
    ]
