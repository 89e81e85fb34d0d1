"""An entry step by step: just made, or looked up."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from ledger.engine.action import Outcome
from ledger.engine.view import View
from ledger.history.undo import corrections_of
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.journal.steps import Step, own_day
from ledger.values import Inline
from ledger.world.names import everyone
from ledger.world.settings import COINS, HouseRule, setting
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, titled
from projections.documents.templates import say
from projections.documents.text import Words, join, plain, rule_id
from projections.engine.formatting import Formatter, as_one_list, named


class JustMade(NamedTuple):
    entry: int
    outcome: Inline[Outcome]
    overruled: list[str] | None = None


class StepInWords(NamedTuple):
    rule: str | None
    text: str


class CorrectedBy(NamedTuple):
    entry: int
    text: Words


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
    party: Words
    text: str
    steps: list[StepInWords]
    settings: dict[str, str]
    undone: bool
    undone_by: int | None
    corrections: list[CorrectedBy]
    hash: str
    seat: bool
    grants: int | None


# The actions that `--happened` cannot move in time.
_COUNTS_FROM = {
    "amend.entry": "where the amended entry belongs",
    "journal.undo": "where the undone entry belongs",
    "calendar.next": "when it was recorded",
    "prep.reveal": "when it was recorded",
}


def remarks(entry: Entry) -> list[Words]:
    """What sets an entry apart from ordinary play."""
    header = entry.header
    notes: list[Words] = []
    if header.overrule:
        notes.append(
            f"The GM overrules {' and '.join(header.overrule['rules'])}: {header.overrule['reason']}"
        )
    if header.declared:
        notes.append("This is declared by the GM, not played out. (G8)")
    if header.corrects:
        notes.append(say("This corrects entry {:entry}.", header.corrects))
    if header.happened:
        when = header.happened.replace(":", " ")
        counts = _COUNTS_FROM.get(header.action)
        notes.append(
            f"This is listed under {when}, but counts from {counts}."
            if counts
            else f"This belongs to {when}."
        )
    return notes


def _verdict_first(steps: list[Step]) -> list[Step]:
    """If a rule file's move says one thing, such as who has won, that comes before how it came about."""
    said = [step for step in steps if step.key == "rules.said"]
    if len(said) != 1 or steps[0].key != "rules.moved":
        return steps
    return [steps[0], *said, *(step for step in steps[1:] if step.key != "rules.said")]


def just_made(view: View, entry: Entry, outcome: Outcome, *, gm: bool) -> Answer:
    formatter, header = Formatter.of(view, gm=gm), entry.header
    # A lone step is the news itself; among several, each cites its rule.
    # The days of a wait read alike, however many of them are in its line in the log.
    steps = _verdict_first(as_one_list(entry.steps))
    told = [formatter.tell(step) if step.main or own_day(step) else formatter.cite(step) for step in steps]
    first, *rest = told + remarks(entry)
    made = JustMade(entry.number, outcome, header.overrule["rules"] if header.overrule else None)
    return Answer(made, titled("receipt", say("Entry {:entry}.", entry.number), *rest, lead=" " + first))


def settings_read(view: View, entry: Entry) -> dict[str, str]:
    """`view` is as of the entry."""
    names = (key.partition(":")[2] for key in entry.header.reads if key.startswith(f"{HouseRule.KIND}:"))
    return {name: setting(view, name) for name in names if name != COINS.name}


def account_of(view: View, entry: Entry, *, gm: bool, opened: Mapping[str, str] | None = None) -> Answer:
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
        party=named(then, header.party),
        text=plain(formatter.headline(entry.steps)),
        steps=[StepInWords(step.rule, plain(formatter.tell(step))) for step in entry.steps],
        settings=settings,
        undone=undone_by is not None,
        undone_by=undone_by,
        corrections=corrections,
        hash=entry.hash,
        seat=header.seat,
        grants=header.grants,
    )
    when: list[Words] = [f"day {header.day}", *([f"game session {header.session}"] if header.session else [])]
    when += [account.party] if len(everyone(then, "party")) > 1 else []
    clock = datetime.fromisoformat(header.time).astimezone().strftime("%Y-%m-%d %H:%M")
    notes = [
        *(f"Setting in force: {name} is {value}." for name, value in settings.items()),
        *remarks(entry),
        *([say("Undone by entry {:entry}.", undone_by)] if undone_by else []),
        *(say("Corrected by entry {:entry}: {}", each.entry, each.text) for each in corrections),
    ]
    rows = [
        *((step.rule and rule_id(step.rule), formatter.tell(step)) for step in as_one_list(entry.steps)),
        *(("", note) for note in notes),
    ]
    author = f"{header.author}, from their seat" if header.seat else header.author
    title, lead = say("Entry {:entry}", entry.number), say(", {} ({}, {})", join(", ", when), author, clock)
    return Answer(account, titled("entry", title, lined_up(rows), lead=lead))


def _corrections(view: View, number: int, gm: bool) -> list[CorrectedBy]:
    return [
        CorrectedBy(later, Formatter.of(view.as_of(later), gm=gm).headline(view.entry(later).steps))
        for later in corrections_of(view, number)
    ]
