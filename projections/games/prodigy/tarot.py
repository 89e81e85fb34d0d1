"""Readings in words, and the spread as a grid."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.prodigy.tarot.pc_reading import Reading
from ledger.games.prodigy.tarot.rules import MEANINGS, ROLES, ROWS, SMALLEST_CIRCLE
from ledger.journal.encoding import Json
from ledger.world.names import creation_order, name_of
from ledger.world.sheet import Sheet
from projections.documents import text
from projections.documents.report import Report
from projections.engine.formatting import Formatter, Phrase
from projections.tables.tables import HOUSE_DEFAULT


class ReadingView(NamedTuple):
    pc: str
    entry: int
    heart: str | None
    cards: list[str]
    sums: list[int]
    attributes: list[int]
    month: int | None
    month_name: str | None
    circle: int
    house_defaults: list[str]
    people: dict[str, str]
    heart_drawn: str


class SpreadCard(NamedTuple):
    position: int
    card: str
    meaning: str


class Spread(NamedTuple):
    positions: list[SpreadCard]


class Readings(NamedTuple):
    readings: list[ReadingView]


class RoleHeld(NamedTuple):
    pc: str
    role: str


class OnSheet(NamedTuple):
    reading: ReadingView | None = None
    in_readings: list[RoleHeld] | None = None


def _house(used: bool) -> str:
    return f" ({HOUSE_DEFAULT})" if used else ""


def _month(values: Json) -> str:
    number = [] if values["month"] is None else [f"month {values['month']}"]
    return ", ".join(filter(None, [*number, values["month_name"]])) or "an unnamed month"


def _row(formatter: Formatter, values: Json) -> str:
    counted = " + ".join(
        f"{text.card(card)} ({count})" for card, count in zip(values["cards"], values["counts"], strict=True)
    )
    return f"Row {values['row']}: {counted} = {values['sum']}, which gives {values['attribute']}{_house(values['house_default'])}."


PHRASES: dict[str, Phrase] = {
    "tarot.born": lambda t, v: f"They were born in {_month(v)}{_house(v['house_default'])}.",
    "tarot.cast": lambda t, v: t.fill(
        "In {pc:name}'s reading, {person:name} is {title} ({cards:cards})[, in place of {replaces:name}].",
        v | {"title": ROLES[v["role"]].title},
    ),
    "tarot.circle": lambda t, v: t.fill(
        "With {pairs:#pair} of neighbours in one suit, their circle has {circle} people"
        + (", the fewest that it can" if v["pairs"] < SMALLEST_CIRCLE else "")
        + ".",
        v,
    ),
    "tarot.read": "The cards are read for {pc:name}, whose heart card is {card:card}.",
    "tarot.replaced": "It replaces their earlier heart card, {card:card}.",
    "tarot.row": _row,
}


def _readings(view: View) -> list[Reading]:
    return sorted(view.all(Reading), key=lambda reading: creation_order(reading.key))


def _heart(view: View, reading: Reading) -> str | None:
    """G8: the GM may have declared another since the reading."""
    heart: str | None = view.load(Sheet, reading.key).detail("heart")
    return heart


def _heart_fact(view: View, reading: Reading) -> str:
    heart = _heart(view, reading)
    if heart == reading.heart:
        return f"{text.card(heart)}: how they strike others at first"
    return f"{text.card(heart) if heart else 'none'}, declared by the GM since the reading (G8)"


def _data(view: View, reading: Reading) -> ReadingView:
    stored = ReadingView(pc=name_of(view, reading.key), heart_drawn=reading.heart, **reading.state())
    people = {role: name_of(view, person) for role, person in reading.people.items()}
    return stored._replace(heart=_heart(view, reading), people=people)


def _facts(view: View, reading: Reading) -> list[tuple[str, str]]:
    return [
        ("Heart card", _heart_fact(view, reading)),
        ("Born in", _month(reading.state()) + _house("month" in reading.house_defaults)),
        (
            "Attributes",
            " ".join(map(str, reading.attributes)) + _house("attributes" in reading.house_defaults),
        ),
        ("Circle", f"{reading.circle} people"),
    ]


def grid(reading: Reading) -> Report:
    """Each card over what its position means."""
    rows: list[list[str]] = []
    for row in range(ROWS):
        places = range(row, len(reading.cards), ROWS)
        total = f"= {reading.sums[row]}: {reading.attributes[row]}"
        rows.append([*(f"{at + 1:>2} {text.card(reading.cards[at])}" for at in places), total])
        rows.append([*(f"   {MEANINGS[at]}" for at in places), ""])
    positions = [
        SpreadCard(at, card, meaning)
        for at, (card, meaning) in enumerate(zip(reading.cards, MEANINGS, strict=True), 1)
    ]
    return Report(Spread(positions), ["", *text.columns(rows), ""])


def reading_report(view: View, reading: Reading) -> Report:
    data = _data(view, reading)
    people = [
        (
            role.capitalize(),
            data.people.get(role, "not named"),
            text.cards(reading.cards[at - 1] for at in each.positions),
        )
        for role, each in ROLES.items()
    ]
    title = text.heading(f"{data.pc}'s reading (entry {reading.entry})")
    report = Report(data, [title, *text.columns(_facts(view, reading), indent="  ")]).add(grid(reading))
    return report.say(*text.columns(people, indent="  "))


def _summary(view: View, reading: Reading) -> tuple[str, ...]:
    attributes = " ".join(map(str, reading.attributes)) + _house("attributes" in reading.house_defaults)
    named = f"{len(reading.people)} of {len(ROLES)} roles named"
    heart = _heart(view, reading)
    return name_of(view, reading.key), text.card(heart) if heart else "no heart card", attributes, named


def listing(view: View) -> Report:
    readings = _readings(view)
    lines = text.columns(_summary(view, reading) for reading in readings)
    return Report(
        Readings([_data(view, reading) for reading in readings]),
        lines or ["No readings yet. Give a PC one with `campaign tarot read PC`."],
    )


def sheet(view: View, ref: str, gm: bool) -> Report:
    report, own = Report(), view.load(Reading, ref)
    if own.cards:
        data = _data(view, own)
        people = [(role.capitalize(), name) for role, name in data.people.items()]
        lines = text.section(f"Reading (entry {own.entry})", text.columns([*_facts(view, own), *people]))
        report.add(Report(OnSheet(reading=data), lines))
    roles = [
        RoleHeld(name_of(view, reading.key), role)
        for reading in _readings(view)
        for role, person in reading.people.items()
        if person == ref
    ]
    if not roles:
        return report
    rows = ((each.pc, ROLES[each.role].title) for each in roles)
    return report.add(
        Report(OnSheet(in_readings=roles), text.section("In the readings of", text.columns(rows)))
    )
