"""Conditions, and the bonuses and bars that are waiting."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger.effects.waiting import Waiting, waiting, waiting_for
from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.world.names import WORLD, Named, kind_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, section
from projections.documents.templates import button, suggestion
from projections.documents.text import Words, join, said
from projections.effects.phrases import effect_text, ending_text
from projections.engine.formatting import named
from projections.engine.shares import Correction


class WaitingEffect(NamedTuple):
    id: int
    who: Words
    text: str
    # None for a bar.
    amount: int | None
    kind: str
    subject: str
    uses: int | None
    ends_on: int | None
    until: str
    cause: str
    entry: int


class HeldCondition(NamedTuple):
    id: int
    who: Words
    condition: str
    ends_on: int | None
    until: str
    cause: str
    entry: int


def _who(view: View, effect: Waiting) -> Words:
    return "everyone" if effect.holder == WORLD else named(view, effect.holder)


def conditions(view: View, effects: Iterable[Waiting]) -> list[HeldCondition]:
    return [
        HeldCondition(
            each.number, _who(view, each), each.condition, each.ends_on, each.until, each.cause, each.entry
        )
        for each in effects
        if each.condition
    ]


def _conditions(view: View, effects: Sequence[Waiting], sheet_of: str | None) -> Answer:
    """A sheet need not say that a condition is its own."""
    found, own = conditions(view, effects), sheet_of and named(view, sheet_of)
    rows = (
        (
            each.id,
            "" if each.who == own else each.who,
            join(" ", (said(each.condition), ending_text(each._asdict())))
            + button("End", "effect end {}", each.id),
            each.cause,
        )
        for each in found
    )
    return Answer({"conditions": found}, section("conditions", "Conditions", lined_up(rows, right=[0])))


def _bonuses_and_bars(view: View, effects: Iterable[Waiting]) -> Answer:
    found = [
        WaitingEffect(
            each.number,
            _who(view, each),
            effect_text(each.state()),
            each.amount,
            each.kind,
            each.subject,
            each.uses,
            each.ends_on,
            each.until,
            each.cause,
            each.entry,
        )
        for each in effects
        if not each.condition
    ]
    rows = ((str(each.id), each.who, each.text, each.cause) for each in found)
    return Answer({"waiting_effects": found}, lined_up(rows, right=[0]))


def in_force(view: View, party: str | None) -> list[Waiting]:
    """What waits for a party and its members, or for anyone in play."""

    def concerns_the_party(holder: str) -> bool:
        if view.load(Named, holder).retired:
            return False
        return party is None or holder in (WORLD, party) or view.load(Sheet, holder).party == party

    return [each for each in waiting(view) if concerns_the_party(each.holder)]


def listing(view: View, party: str | None) -> Answer:
    found = in_force(view, party)
    return _bonuses_and_bars(view, found).add(_conditions(view, found, None))


def _share(view: View, effects: Sequence[Waiting], sheet_of: str | None = None) -> Answer:
    held, others = _conditions(view, effects, sheet_of), _bonuses_and_bars(view, effects)
    share = held if held.blocks else Answer()
    return share.add(others.as_section("effects", "Waiting effects")) if others.blocks else share


def status(view: View, party: str | None) -> Answer:
    return _share(view, in_force(view, party))


def sheet(view: View, ref: str, gm: bool) -> Answer:
    """A PC's shows what waits for their party and for everyone too."""
    return _share(
        view, [it for it in waiting_for(view, ref) if kind_of(ref) == "pc" or it.holder == ref], ref
    )


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for each in waiting(view):
        if each.entry == entry.number:
            what = f"Effect {each.number} is still waiting: {effect_text(each.state())}."
            yield Correction("effect", what, suggestion("effect end {}", each.number))
