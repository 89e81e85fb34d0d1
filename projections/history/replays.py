"""Telling a disputed outcome step by step, and whether it comes out the same again."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ledger.cards.pile import OPENED
from ledger.engine.timeline import Timeline
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.history.replay import Replayed, replay
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.store.excerpt import Excerpt
from ledger.values import Inline
from ledger.world.calendar import Almanac, Calendar, Moment
from ledger.world.names import WORLD, Named
from ledger.world.parties import Sitting
from ledger.world.settings import COINS, HouseRule
from projections.documents.answer import Answer
from projections.documents.blocks import Section, apart, under
from projections.documents.text import counted
from projections.history.entries import account_of
from projections.history.log import Filter, ends_of, entries_matching
from projections.model.read_model import ReadModel

# How many entries are fetched ahead at once.
LONGEST_EXCERPT = 1000
REF = re.compile(r"(?<=')[a-z]+:[0-9.]+(?=')")


class ReplayedEntry(NamedTuple):
    account: Inline[Json]
    matches: bool
    difference: str | None
    # An entry is replayed under its own rules, so this is never so. Programs read the key.
    rules_changed: bool


class Replay(NamedTuple):
    matches: bool
    entries: list[ReplayedEntry]


def entries_meant(view: View, model: Callable[[], ReadModel], text: str) -> list[int]:
    """An entry, a range, a day or a game session, with the rest of each contest, turn or combat in it."""
    if ends := ends_of(text, view.head.number):
        first, last = map(view.check_entry, ends)
        numbers: Iterable[int] = range(first, last + 1)
    elif text.strip().lower().startswith(("day", "session")):
        moment = Moment.read(text)
        moment.check_past(view)
        wanted = (
            Filter(day=str(moment.number)) if moment.unit == "day" else Filter(session=str(moment.number))
        )
        numbers = entries_matching(view, model(), wanted)
    else:
        raise BadInput(f'"{text}" is not something to replay.', "Write 41, 41-45, day:3 or session:12.")
    found = set(numbers)
    if not found:
        raise BadInput(f"There is no entry in {text}.")
    wholes = {entry.header.within for entry in view.entries(found)}
    links = view.timeline.store.index.links_to(filter(None, wholes))
    parts = (number for whole in wholes if whole for number in links[f"within:{whole}"])
    return sorted(found.union(number for number in parts if number <= view.head.number))


def _replayed(view: View, numbers: list[int]) -> Iterator[tuple[View, Replayed]]:
    """Each entry performed again, and the same view as it reads the excerpt that the entry is in."""
    for _, near in groupby(numbers, lambda number: (number - numbers[0]) // LONGEST_EXCERPT):
        run = list(near)
        excerpt = Excerpt(view.timeline.store, run[0], run[-1], view.head.number)
        excerpt.fetch(key for number in run for key in _likely_needed(excerpt.entry(number)))
        reader = View(Timeline(excerpt, view.head.number, head=view.head))
        for number in run:
            yield reader, replay(excerpt, number)


def _likely_needed(entry: Entry) -> Iterator[str]:
    """The aggregates that an entry touched, those that every header is made from, and the names that it may tell."""
    header = entry.header
    yield from (*header.reads, *(event.originator_id for event in entry.events))
    yield f"{Almanac.KIND}:"
    yield from (f"{Calendar.KIND}:", f"{Sitting.KIND}:{header.party}", f"{HouseRule.KIND}:{COINS.name}")
    yield from (f"{Named.KIND}:{ref}" for ref in (WORLD, *REF.findall(str(header))))


def replay_report(view: View, numbers: list[int], *, gm: bool) -> Answer:
    """Tell each entry step by step, and say whether performing it again gives the same."""
    replayed = list(_replayed(view, numbers))
    results = [result for _, result in replayed]
    opened = {
        fields["secret"]: fields["value"] for result in results for _, fields in result.entry.facts(OPENED)
    }
    accounts = []
    entries: list[Section] = []
    for reader, result in replayed:
        told = account_of(reader, result.entry, gm=gm, opened=opened)
        accounts.append(ReplayedEntry(told.data, result.difference is None, result.difference, False))
        entries += [each._replace(apart=bool(entries)) for each in told.blocks if isinstance(each, Section)]
        if result.difference:
            entries.append(under(f"DOES NOT MATCH: {result.difference}."))
    matches = all(account.matches for account in accounts)
    if matches:
        verdict = f"Performed again with the same cards and dice: {counted(len(results), 'entry', 'entries')}, no difference."
    else:
        verdict = "The record does not hold up."
    return Answer(Replay(matches, accounts), *entries, apart(verdict), ok=matches)
