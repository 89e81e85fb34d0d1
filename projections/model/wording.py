"""What an entry's rows take from that entry alone, and from the names of its day. It reads no secret."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.journal.steps import Step, own_day
from ledger.money.purse import DEBITED, Payment, payments_in
from ledger.world.names import WORLD
from ledger.world.wording import HASHED
from projections.documents.stored import stored
from projections.documents.text import join
from projections.model.labels import Labels
from projections.model.noted import ANY_NOTE, keys_of
from projections.model.words import searched

DIGEST_LENGTH = 64
LONGEST_REF = 40
AROSE = "consequence.arose"
# Each of these steps tells of one payment, and such payments come first in their entry.
PAYMENTS_APART = ("journal.paid_back", "journal.carried")
TURNED = "calendar.turned"
NOTES = ("note.written", "note.secret", "note.amended")
WITH_WORDS = ("note.amended", *HASHED)


class Worded(NamedTuple):
    number: int
    action: str
    author: str
    time: str
    party: str
    day: int
    session: int | None
    happened: str | None
    within: int | None
    corrects: int | None
    undoes: int | None
    overruled: str | None
    reason: str | None
    declared: int
    # Whether its steps would tell the GM more.
    secrets: int
    mentioned: list[str]
    # As it is stored.
    headline: str
    search: str
    payments: Sequence[Payment]
    # The numbers of the consequences that it brought about.
    arisen: Sequence[int]
    # The keys in `noted` of a note that it writes or amends.
    noted: Sequence[str]
    # The days on which anything fell due in it.
    fallen: Sequence[int]
    # For each of its first payments, `fell` and `carried` as `postings` has them.
    apart: Sequence[tuple[int | None, bool]]


def gather_strings(value: Any, found: set[str]) -> None:
    """Add every key and string in a JSON object or list, at any depth."""
    if type(value) is dict:
        found.update(value)
        value = value.values()
    for item in value:
        if type(item) is str:
            found.add(item)
        elif type(item) in (dict, list):
            gather_strings(item, found)


def days_of_payments(entry: Entry) -> Iterator[int | None]:
    """For each of its payments, the day on which it fell due or a trigger made it, if any."""
    due = deque(step.values for step in entry.steps if step.key == "due.paid")
    triggered, day = {step.day for step in entry.steps}, None
    for row, fields in entry.facts(TURNED, DEBITED):
        if row.topic == TURNED:
            day = fields["day"]
        elif due and _is_that(due[0], row.originator_id, fields, day or entry.header.day):
            yield due.popleft()["day"]
        else:
            yield day if day in triggered else None


def _is_that(due: Json, purse: str, debit: Json, day: int) -> bool:
    has_its_sides = (purse, debit["payee"]) == (f"purse:{due['payer']}", due["payee"])
    return bool(has_its_sides and debit["amount"] == due["amount"] and due["day"] <= day)


def worded(entry: Entry, labels: Labels) -> Worded:
    labels.follow(entry.number, entry.events)
    header, tell, words = entry.header, labels.formatter.tell, set[str]()
    told, main, noted, fallen = [], [], [], []
    apart: list[tuple[int | None, bool]] = []
    is_withheld = False
    for step in map(Step.from_stored, header.steps):
        gather_strings(step.values, words)
        told.append(tell(step))
        if step.main:
            main.append(told[-1])
        if step.key in NOTES:
            noted += [ANY_NOTE, *(step.values.get("about") or header.args.get("about", []))]
        if step.key in WITH_WORDS:
            field = HASHED.get(step.key, ("text",))[0]
            if wording := labels.wordings.read(step.values, field):
                words.discard(step.values.get("words", ""))
                words.update(filter(None, wording.links.values()))
                noted += keys_of(wording) if step.key in NOTES else ()
            is_withheld = is_withheld or wording is None
        if day := own_day(step):
            fallen.append(day)
        if step.key in PAYMENTS_APART:
            apart.append((None, step.key == "journal.carried"))
    overruled = reason = None
    if header.overrule:
        overruled, reason = " ".join(header.overrule["rules"]), header.overrule["reason"]
        told.append(reason)
    payments = payments_in(entry)
    if fallen:
        apart = [(day, False) for day in days_of_payments(entry)]
    holders = {side for payment in payments for side in payment[:2]}
    mentioned = [
        word
        for word in words - holders
        if (":" in word or word == WORLD) and len(word) < LONGEST_REF and labels.is_named(word)
    ]
    arisen = [int(key.partition(":")[2]) for key, _, topic, _ in entry.events if topic == AROSE]
    return Worded(
        entry.number, header.action, header.author, header.time, header.party, header.day, header.session,
        header.happened, header.within, header.corrects, header.undoes, overruled, reason, int(header.declared),
        int(is_withheld or DIGEST_LENGTH in map(len, words)), [*holders, *mentioned], stored(join(" ", main)),
        searched(join(" ", told)), payments, arisen, noted, fallen, apart,
    )  # fmt: skip
