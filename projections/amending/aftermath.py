"""G15: what was worked out from a figure before it was amended. That stands, so the GM is told of it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ledger.amending.actions import AMOUNT, quantities
from ledger.amending.amendment import Amendment
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.names import kind_of
from projections.documents.answer import Answer
from projections.documents.blocks import section, under
from projections.documents.spans import Blank, Suggestion
from projections.documents.templates import say
from projections.documents.text import Text, Words
from projections.engine.formatting import Formatter

MOST_LISTED = 12
# The aggregates that keep a figure which a trigger can read.
FIGURES = ("debt", "purse", "item.holding", "counter.count")


class Standing(NamedTuple):
    entry: int
    text: Words
    way: Suggestion | None = None


def _raises(view: View, entry: Entry, debts: set[str]) -> Iterator[Standing]:
    formatter = Formatter.of(view)
    steps = view.load(Amendment, str(entry.number)).applied_to(entry.steps)
    amendable = [place for place, _ in quantities(steps, AMOUNT)]
    for place, step in enumerate(steps):
        if step.key == "debt.raised" and f"debt:{step.values['id']}" in debts:
            way = None
            if place in amendable:
                way = Suggestion("amend", (str(entry.number),)).given("--amount", Blank("AMOUNT"))
                way = way.given("--which", amendable.index(place) + 1 if amendable[1:] else None)
            told = say(
                "Entry {:entry}, day {}: {}", entry.number, step.day or entry.header.day, formatter.tell(step)
            )
            yield Standing(entry.number, told, way)


def _standing(view: View, amended: int, amendment: Entry) -> Iterator[Standing]:
    kinds = FIGURES if view.has_played("rules") else ("debt",)
    changed = {row.originator_id for row in amendment.events if kind_of(row.originator_id) in kinds}
    later = {number for each in changed for number in view.timeline.touching(each, amended)}
    for entry in map(view.entry, sorted(later - {amendment.number})):
        raises = list(_raises(view, entry, changed)) if not view.undone_by(entry.number) else None
        if raises:
            yield from raises
        elif raises is not None and any(step.day or step.key == "rules.triggered" for step in entry.steps):
            yield Standing(
                entry.number, say("Entry {n:entry}: a house rule acted. See `show {n}`.", n=entry.number)
            )


def aftermath(view: View, amended: int, amendment: Entry) -> Answer:
    """The later additions to a debt that it changed, and the later entries whose triggers met the old figure."""
    found = list(islice(_standing(view, amended, amendment), MOST_LISTED + 1))
    if not found:
        return Answer()
    shown = found[:MOST_LISTED]
    data = [{"entry": it.entry, "text": it.text, "command": it.way and it.way.line} for it in shown]
    return Answer(
        {"not_reworked": data},
        section(
            "not_reworked",
            "These may rest on the old figure, and have not been worked out again",
            *(under(each.way and Text(each.way), lead=each.text) for each in shown),
            say("There are more, from entry {:entry} on.", found[-1].entry) if found[MOST_LISTED:] else None,
            None
            if all(each.way for each in shown)
            else say(
                "If a house rule did wrong, make the change that is needed now, with `--corrects {}`.",
                amended,
            ),
        ),
    )
