"""Things, who has them, and where they have been."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.engine.view import View
from ledger.items.item import ITEM, Holding, Item, entries_of, held_by, holdings_of, newest_held, transfers_in
from ledger.journal.entry import Entry
from ledger.world.names import Named, creation_order, everyone, kind_of, name_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import Items, Section, either, labelled, lined_up, section, titled
from projections.documents.portions import clipped
from projections.documents.templates import say, suggestion
from projections.documents.text import Text, Words, entry_number, join, plain
from projections.engine.formatting import Formatter, named, priced
from projections.engine.shares import Correction
from projections.items.phrases import some

MOST_IN_STATUS = 10


class Held(NamedTuple):
    name: Words
    holder: Words
    count: int  # type: ignore[assignment]
    # Of one.
    value: int | None
    note: str


class Happening(NamedTuple):
    entry: int
    day: int
    session: int | None
    text: Words
    undone_by: int | None


class ItemAccount(NamedTuple):
    name: Words
    value: int | None
    note: str
    held: dict[Text, int]
    history: list[Happening]


def described(view: View, holdings: Sequence[Holding]) -> list[Held]:
    """Each with its names, value and note, which take one trip to the store for them all."""
    refs = [holding.item for holding in holdings]
    view.load_each(Named, {*refs, *(holding.holder for holding in holdings)})
    return [
        Held(named(view, each.item), named(view, each.holder), each.count, terms.value, terms.note)
        for each, terms in zip(holdings, view.load_each(Item, refs), strict=True)
    ]


def _worth(view: View, value: int | None, count: int) -> Words:
    if value is None:
        return ""
    return priced(view, value) if count == 1 else say("{} each", priced(view, value))


def _lines(view: View, found: Iterable[Held], *, whose: bool = False) -> Items:
    return lined_up(
        (
            each.holder if whose else "",
            some(each.name, each.count),
            _worth(view, each.value, each.count),
            each.note,
        )
        for each in found
    )


def all_holdings(view: View, party: str | None = None) -> list[Holding]:
    """By item, and then by holder. With a party, only its own and its PCs'."""
    found = [holding for holding in view.all(Holding) if holding.count]
    if party:
        found = [each for each in found if party in (each.holder, view.load(Sheet, each.holder).party)]
    return sorted(found, key=lambda each: (creation_order(each.item), creation_order(each.holder)))


def items(view: View, holder: str | None, party: str | None) -> Answer:
    holdings = held_by(view, holder) if holder else all_holdings(view, party)
    found = described(view, holdings)
    worth = sum((each.value or 0) * each.count for each in found)
    by_holder = sorted(zip(holdings, found, strict=True), key=lambda pair: creation_order(pair[0].holder))
    lines = _lines(view, (each for _, each in by_holder), whose=holder is None)
    report = Answer(
        {"items": found, "worth": worth}, either(lines, say("Nothing. Add something with `item add NAME`."))
    )
    return report.say(say("Worth {} in all.", priced(view, worth))) if worth else report


def _history(view: View, ref: str) -> list[Happening]:
    formatter, found = Formatter.of(view), []
    for entry in entries_of(view, ref):
        steps = [step for step in entry.steps if ref in (step.values.get(ITEM), step.values.get("ref"))]
        if steps:
            header, told = entry.header, join(" ", map(formatter.tell, steps))
            found.append(
                Happening(entry.number, header.day, header.session, told, view.undone_by(entry.number))
            )
    return found


def _holders(view: View, ref: str) -> dict[Text, int]:
    holdings = holdings_of(view, ref)
    view.load_each(Named, (each.holder for each in holdings))
    return {named(view, each.holder): each.count for each in holdings}


def item_now(view: View, ref: str) -> Section:
    terms, held = view.load(Item, ref), _holders(view, ref)
    facts = (
        ("Value", _worth(view, terms.value, 1)),
        ("Note", terms.note),
        ("Held by", join(", ", (say("{} ({:,})", who, count) for who, count in held.items())) or "nobody"),
    )
    return titled("item", named(view, ref), labelled(facts))


def item(view: View, ref: str) -> Answer:
    terms, history = view.load(Item, ref), _history(view, ref)
    rows = (
        (
            entry_number(each.entry),
            f"day {each.day}",
            each.text + (f" [undone by {each.undone_by}]" if each.undone_by else ""),
        )
        for each in history
    )
    return Answer(
        ItemAccount(named(view, ref), terms.value, terms.note, _holders(view, ref), history),
        item_now(view, ref),
        section("history", "History", lined_up(rows, right=[0])),
    )


def status(view: View, party: str | None) -> Answer:
    """The newest of the things that each party holds in common."""
    report = Answer()
    for each in everyone(view, "party"):
        if (party or each.key) == each.key and (
            newest := list(islice(newest_held(view, each.key), MOST_IN_STATUS + 1))
        ):
            found = described(view, newest[:MOST_IN_STATUS][::-1])
            more = say("There are more: `item list {}`.", each.name) if len(newest) > len(found) else None
            held = section("items", f"Held by {each.name}", _lines(view, found), more)
            report.add(Answer({"items": found}, held))
    return report


def newest_things(view: View, holder: str, most: int, skip: int = 0) -> tuple[Items, bool]:
    """Some of what a holder has, the newest first, and whether there is more."""
    holdings = list(islice(newest_held(view, holder), skip, skip + most + 1))
    shown = (each._replace(note=plain(clipped(each.note, 120))) for each in described(view, holdings[:most]))
    return _lines(view, shown), len(holdings) > most


def sheet(view: View, ref: str, gm: bool) -> Answer:
    found = described(view, held_by(view, ref))
    return Answer({"items": found}, section("items", "Things", _lines(view, found)))


def loose_ends(view: View, ref: str) -> list[Words]:
    things = join(", ", (some(each.name, each.count) for each in described(view, held_by(view, ref))))
    return [say("{}: hand each on with `item give`.", things)] if things else []


def _typed(view: View, holder: str) -> str:
    """A party or a place may share its name with a character."""
    name = name_of(view, holder)
    return f"{kind_of(holder)}:{name}" if kind_of(holder) in ("party", "place") else name


def corrections(view: View, entry: Entry) -> list[Correction]:
    found = []
    for ref, count, origin, to in transfers_in(entry):
        name = named(view, ref)
        what = say("{} went from {} to {}.", some(name, count), named(view, origin), named(view, to))
        back = suggestion(
            "item give {} --count {} --from {} --to {}", name, count, _typed(view, to), _typed(view, origin)
        )
        found.append(Correction(ITEM, what, back))
    return found
