"""Things, who has them, and where they have been."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from ledger.amending.amendment import Amendment
from ledger.engine.view import View
from ledger.items.item import (
    ITEM,
    Holders,
    Holding,
    Item,
    Singled,
    around,
    entries_of,
    held_by,
    holdings_of,
    newest_held,
    owner_of,
    transfers_in,
    with_contents,
)
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.world.names import Named, creation_order, everyone, kind_of, name_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import Items, Section, either, labelled, lined_up, section, titled
from projections.documents.portions import clipped
from projections.documents.templates import say, suggestion
from projections.documents.text import Text, Words, entry_number, join, plain
from projections.engine.formatting import Formatter, named, priced
from projections.engine.shares import Correction, sheet_shares
from projections.items.phrases import some

MOST_IN_STATUS, MOST_INSIDE = 10, 6
# It comes before a thing once for each container that it is in.
INSIDE = "› "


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


def _counters(view: View, item: str) -> list[Text]:
    # Few items have any.
    from projections.counters.counters import counters_of, to_tap

    return [
        say("{} {}", named(view, ref), to_tap(view, ref, item, has))
        for ref, has in counters_of(view, item).items()
    ]


def _counted(view: View, item: str) -> Words:
    """Such as "charges 5 of 7"."""
    # Few items have any.
    from projections.counters.counters import counters_of, out_of

    return join(
        ", ", (say("{} {}", named(view, ref), out_of(has)) for ref, has in counters_of(view, item).items())
    )


def _nested(
    view: View,
    holdings: Sequence[Holding],
    *,
    whose: bool = False,
    brief: bool = False,
    at_table: bool = False,
) -> tuple[list[Held], Items]:
    """These and their contents, and a line for each. With `brief`, only the first of a container's contents.

    A sheet `at_table` has each thing's counters at hand, and cuts long notes.
    """
    groups: list[list[tuple[Holding, int]]] = []
    for holding, depth in with_contents(view, holdings):
        groups += [] if depth else [[]]
        groups[-1].append((holding, depth))
    most = 1 + MOST_INSIDE if brief else None
    shown = [holding for group in groups for holding, _ in group[:most]]
    found, rows = described(view, shown), list[Sequence[Words]]()
    counted = {each.partition(":")[2] for each in view.timeline.ids(f"{Singled.KIND}:")}
    things = iter(found)
    for group in groups:
        owner = named(view, group[0][0].holder) if whose else ""
        for (holding, depth), each in zip(group[:most], things, strict=False):
            note = plain(clipped(each.note, 120)) if at_table else each.note
            has = _counted(view, holding.item) if holding.item in counted and not at_table else None
            rows.append(
                (
                    owner,
                    INSIDE * depth + some(each.name, each.count) + (say(" ({})", has) if has else ""),
                    _worth(view, each.value, each.count),
                    note,
                )
            )
            if at_table and holding.item in counted:
                rows += (("", INSIDE * (depth + 1) + line, "", "") for line in _counters(view, holding.item))
        if left := len(group) - len(group[:most]):
            rows.append((owner, INSIDE + say("{:,} more in {}", left, named(view, group[0][0].item)), "", ""))
    return found, lined_up(rows)


def all_holdings(view: View, party: str | None = None) -> list[Holding]:
    """By item, and then by holder. With a party, only what it and its PCs carry."""
    found = [holding for holding in view.all(Holding) if holding.count]
    if party:
        owners = ((each, owner_of(view, each.holder)) for each in found)
        found = [each for each, owner in owners if party in (owner, view.load(Sheet, owner).party)]
    return sorted(found, key=lambda each: (creation_order(each.item), creation_order(each.holder)))


def items(view: View, holder: str | None, party: str | None) -> Answer:
    if holder:
        found, lines = _nested(view, held_by(view, holder))
    else:
        holdings = all_holdings(view, party)
        outermost = (each for each in holdings if kind_of(each.holder) != ITEM)
        _, lines = _nested(view, sorted(outermost, key=lambda each: creation_order(each.holder)), whose=True)
        found = described(view, holdings)
    worth = sum((each.value or 0) * each.count for each in found)
    report = Answer(
        {"items": found, "worth": worth}, either(lines, say("Nothing. Add something with `item add NAME`."))
    )
    return report.say(say("Worth {} in all.", priced(view, worth))) if worth else report


def _ever_around(view: View, ref: str) -> set[str]:
    """The containers that it has been in, and those that they have been in."""
    found, waiting = set[str](), [ref]
    while waiting:
        bags = {each for each in view.load(Holders, waiting.pop()).ever if kind_of(each) == ITEM} - found
        found |= bags
        waiting += bags
    return found


def _history(view: View, ref: str) -> list[Happening]:
    """With the moves of each container while it was inside."""
    formatter, found, bags = Formatter.of(view), [], _ever_around(view, ref)
    entries = {entry.number: entry for each in (ref, *bags) for entry in entries_of(view, each)}
    amendments = dict(zip(entries, view.load_each(Amendment, map(str, entries)), strict=True))
    for number, entry in sorted(entries.items()):
        standing = amendments[number].applied_to(entry.steps)
        steps = [step for step in standing if ref in map(step.values.get, (ITEM, "into", "ref"))]
        if not steps and (moved := bags.intersection(each.item for each in transfers_in(entry))):
            then = view.as_of(entry.number)
            moved &= {bag for each in holdings_of(then, ref) for bag in around(then, each.holder)}
            steps = [step for step in standing if step.values.get(ITEM) in moved]
        header, undo = entry.header, view.undone_by(entry.number) if steps else None
        for day, that_day in groupby(steps, lambda step: step.day):
            told = join(" ", map(formatter.tell, that_day))
            found.append(Happening(entry.number, day or header.day, header.session, told, undo))
    return found


def _holders(view: View, ref: str) -> dict[Text, int]:
    holdings = holdings_of(view, ref)
    view.load_each(Named, (each.holder for each in holdings))
    return {named(view, each.holder): each.count for each in holdings}


def item_now(view: View, ref: str) -> Section:
    terms, held = view.load(Item, ref), _holders(view, ref)
    packed = (each.holder for each in holdings_of(view, ref) if kind_of(each.holder) == ITEM)
    owners = {named(view, bag): named(view, owner_of(view, bag)) for bag in packed}
    places = (say("{} ({:,})[ with {}]", who, count, owners.get(who)) for who, count in held.items())
    facts = (
        ("Value", _worth(view, terms.value, 1)),
        ("Note", terms.note),
        ("Held by", join(", ", places) or "nobody"),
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
    account = ItemAccount(named(view, ref), terms.value, terms.note, _holders(view, ref), history)
    report = Answer(account, item_now(view, ref))
    for share in sheet_shares(view, ref, gm=False):
        report.add(share)
    return report.say(section("history", "History", lined_up(rows, right=[0])))


def status(view: View, party: str | None) -> Answer:
    """The newest of the things that each party holds in common."""
    report = Answer()
    for each in everyone(view, "party"):
        if (party or each.key) == each.key and (
            newest := list(islice(newest_held(view, each.key), MOST_IN_STATUS + 1))
        ):
            found, lines = _nested(view, newest[:MOST_IN_STATUS][::-1], brief=True)
            more = say("There are more: `item list {}`.", each.name) if len(newest) > MOST_IN_STATUS else None
            held = section("items", f"Held by {each.name}", lines, more)
            report.add(Answer({"items": found}, held))
    return report


def newest_things(view: View, holder: str, most: int, skip: int = 0) -> tuple[Items, bool]:
    """Some of what a holder has, the newest first, and whether there is more."""
    holdings = list(islice(newest_held(view, holder), skip, skip + most + 1))
    return _nested(view, holdings[:most], brief=True, at_table=True)[1], len(holdings) > most


def sheet(view: View, ref: str, gm: bool) -> Answer:
    found, lines = _nested(view, held_by(view, ref))
    return Answer({"items": found}, section("items", "Holds" if kind_of(ref) == ITEM else "Things", lines))


def loose_ends(view: View, ref: str) -> list[Words]:
    things = join(", ", (some(each.name, each.count) for each in described(view, held_by(view, ref))))
    return [say("{}: hand each on with `item give`.", things)] if things else []


def _typed(view: View, holder: str) -> str:
    """A party, a place or a container may share its name with a character."""
    name = name_of(view, holder)
    return f"{kind_of(holder)}:{name}" if kind_of(holder) in ("party", "place", ITEM) else name


def _unidentifying(view: View, told: Json) -> Correction:
    was, now, count = named(view, told["item"]), named(view, told["into"]), told["count"]
    back = suggestion(
        "item identify {} {} --count {} --from {}", now, was, count, _typed(view, told["origin"])
    )
    return Correction(ITEM, say("{} became {}.", some(was, count), now), back)


def corrections(view: View, entry: Entry) -> list[Correction]:
    if entry.header.action == "item.identify":
        return [_unidentifying(view, step.values) for step in entry.steps if step.key == "item.identified"]
    found = []
    for ref, count, origin, to in transfers_in(entry):
        name = named(view, ref)
        what = say("{} went from {} to {}.", some(name, count), named(view, origin), named(view, to))
        back = suggestion(
            "item give {} --count {} --from {} --to {}", name, count, _typed(view, to), _typed(view, origin)
        )
        found.append(Correction(ITEM, what, back))
    return found
