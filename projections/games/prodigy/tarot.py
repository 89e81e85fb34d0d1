"""Readings in words, and the spread as a grid."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.games.prodigy.tarot.pc_reading import Reading
from ledger.games.prodigy.tarot.rules import MEANINGS, ROLES, ROWS, SMALLEST_CIRCLE
from ledger.journal.encoding import Json
from ledger.world.names import creation_order
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import Cards, apart, either, labelled, lined_up, section, titled, under
from projections.documents.layouts import Layout, face, row
from projections.documents.templates import say
from projections.documents.text import Text, Words, card, cards, join
from projections.engine.formatting import Formatter, Phrase, named
from projections.tables.tables import HOUSE_DEFAULT


class ReadingView(NamedTuple):
    pc: Words
    entry: int
    heart: str | None
    cards: list[str]
    sums: list[int]
    attributes: list[int]
    month: int | None
    month_name: str | None
    circle: int
    house_defaults: list[str]
    people: dict[str, Text]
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
    pc: Words
    role: str


class OnSheet(NamedTuple):
    reading: ReadingView | None = None
    in_readings: list[RoleHeld] | None = None


def _house(used: bool) -> str:
    return f" ({HOUSE_DEFAULT})" if used else ""


def _month(values: Json) -> str:
    number = [] if values["month"] is None else [f"month {values['month']}"]
    return ", ".join(filter(None, [*number, values["month_name"]])) or "an unnamed month"


def _row(formatter: Formatter, values: Json) -> Words:
    counted = join(
        " + ", (say("{:card} ({})", *each) for each in zip(values["cards"], values["counts"], strict=True))
    )
    return say(
        "Row {}: {} = {}, which gives {}{}.",
        values["row"],
        counted,
        values["sum"],
        values["attribute"],
        _house(values["house_default"]),
    )


PHRASES: dict[str, Phrase] = {
    "tarot.born": lambda t, v: f"They were born in {_month(v)}{_house(v['house_default'])}.",
    "tarot.cast": lambda t, v: t.fill(
        "In {pc:name}'s reading, {person:name} is {title:said} ({cards:cards})[, in place of {replaces:name}].",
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


def _heart_fact(view: View, reading: Reading) -> Words:
    heart = _heart(view, reading)
    if heart == reading.heart:
        return say("{:card}: how they strike others at first", heart)
    return say("{}, declared by the GM since the reading (G8)", card(heart) if heart else "none")


def _data(view: View, reading: Reading) -> ReadingView:
    stored = ReadingView(pc=named(view, reading.key), heart_drawn=reading.heart, **reading.state())
    people = {role: named(view, person) for role, person in reading.people.items()}
    return stored._replace(heart=_heart(view, reading), people=people)


def facts(view: View, reading: Reading) -> list[tuple[str, Words]]:
    return [
        ("Heart card", _heart_fact(view, reading)),
        ("Born in", _month(reading.state()) + _house("month" in reading.house_defaults)),
        (
            "Attributes",
            " ".join(map(str, reading.attributes)) + _house("attributes" in reading.house_defaults),
        ),
        ("Circle", f"{reading.circle} people"),
    ]


def spread_of(reading: Reading) -> Layout:
    places = [range(at, len(reading.cards), ROWS) for at in range(ROWS)]
    return [
        row(
            f"{total}, which gives {attribute}",
            (face(reading.cards[at], MEANINGS[at]) for at in own),
            grid=True,
        )
        for own, total, attribute in zip(places, reading.sums, reading.attributes, strict=True)
    ]


def role_text(reading: Reading, role: str) -> Words:
    """Such as "Their mentor: ...", with the cards that describe them."""
    title, positions = ROLES[role]
    return say("{}: {:cards}", title.capitalize(), [reading.cards[at - 1] for at in positions])


def grid(reading: Reading) -> Answer:
    """Each card over what its position means."""
    rows: list[list[Words]] = []
    for line in range(ROWS):
        places = range(line, len(reading.cards), ROWS)
        total = f"= {reading.sums[line]}: {reading.attributes[line]}"
        rows.append([*(say("{:>2} {:card}", at + 1, reading.cards[at]) for at in places), total])
        rows.append([*(f"   {MEANINGS[at]}" for at in places), ""])
    positions = [
        SpreadCard(at, card, meaning)
        for at, (card, meaning) in enumerate(zip(reading.cards, MEANINGS, strict=True), 1)
    ]
    spread = Cards(spread_of(reading), lined_up(rows))
    return Answer(Spread(positions), apart(spread))


def reading_report(view: View, reading: Reading) -> Answer:
    data = _data(view, reading)
    people = [
        (
            role.capitalize(),
            data.people.get(role, "not named"),
            cards(reading.cards[at - 1] for at in each.positions),
        )
        for role, each in ROLES.items()
    ]
    title = say("{}'s reading (entry {:entry})", data.pc, reading.entry)
    report = Answer(data, titled("reading", title, labelled(facts(view, reading)))).add(grid(reading))
    return report.say(apart(under(lined_up(people))))


def _summary(view: View, reading: Reading) -> tuple[Words, ...]:
    attributes = " ".join(map(str, reading.attributes)) + _house("attributes" in reading.house_defaults)
    roles = f"{len(reading.people)} of {len(ROLES)} roles named"
    heart = _heart(view, reading)
    return named(view, reading.key), card(heart) if heart else "no heart card", attributes, roles


def listing(view: View) -> Answer:
    readings = _readings(view)
    lines = lined_up(_summary(view, reading) for reading in readings)
    return Answer(
        Readings([_data(view, reading) for reading in readings]),
        either(lines, say("No readings yet. Give a PC one with `tarot read PC`.")),
    )


def sheet(view: View, ref: str, gm: bool) -> Answer:
    report, own = Answer(), view.load(Reading, ref)
    if own.cards:
        data = _data(view, own)
        people = [(role.capitalize(), name) for role, name in data.people.items()]
        lines = section("reading", f"Reading (entry {own.entry})", labelled([*facts(view, own), *people]))
        report.add(Answer(OnSheet(reading=data), lines))
    roles = [
        RoleHeld(named(view, reading.key), role)
        for reading in _readings(view)
        for role, person in reading.people.items()
        if person == ref
    ]
    if not roles:
        return report
    rows = ((each.pc, ROLES[each.role].title) for each in roles)
    return report.add(
        Answer(OnSheet(in_readings=roles), section("in_readings", "In the readings of", lined_up(rows)))
    )
