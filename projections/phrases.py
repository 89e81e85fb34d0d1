"""The words for the core's steps."""

from ledger.journal.encoding import Json
from projections.formatting import Formatter, Phrase


def _holder(formatter: Formatter, zone: str) -> str:
    return f"the {zone}" if zone in ("table", "discards") else formatter.name(zone)


def _sheet(values: Json) -> str:
    skills = (f"{name} {tier}" for name, tier in values["skills"].items())
    described = values["details"] | values.get("fields", {})
    details = (f"{name}: {'none' if value == '' else value}" for name, value in described.items())
    return ", ".join([*skills, *details])


def _added(formatter: Formatter, values: Json) -> str:
    template = (
        "{who:name}[ ({sheet})] joins {party:name}."
        if values["party"]
        else "The NPC {who:name}[ ({sheet})] is added."
    )
    return formatter.fill(template, values | {"sheet": _sheet(values)})


_RECOVERIES = {
    "restore": "is restored",
    "keep": "is kept as it is",
    "salvage": "was salvaged",
    "import": "was imported from its journal",
}
PHRASES: dict[str, Phrase] = {
    "account.added": "The account {account:name} is opened.",
    "calendar.adopted": "The calendar {name} is brought in, with {days:#day} in a common year.",
    "calendar.dated": "It is {date}.",
    "calendar.labelled": "Day {day} is {date}.",
    "calendar.passed": lambda t, v: t.fill(
        "Day {day} begins." if v["days"] == 1 else "{days:#day} pass, and day {day} begins.", v
    ),
    "campaign.founded": "The campaign {campaign:name} begins, on day {day}.",
    "campaign.forked": 'The campaign {campaign:name} forks from "{origin}" after entry {entry}, with new seeds.',
    "campaign.gave_up": lambda t, v: t.fill(
        ("Entry {last}" if v["first"] == v["last"] else "Entries {first} to {last}")
        + " of another copy, given up at the seal {seal}",
        v,
    ),
    "campaign.recovered": lambda t, v: t.fill(
        f"The campaign {_RECOVERIES[v['how']]}, and goes on from entry {{entry}} with new seeds.", v
    ),
    "chance.cut": 'The players cut with "{words}".',
    "chance.published": "Seeds published: {seeds:numbers}.",
    "chance.rolled": "[{who:name} rolls ]{notation}[ for {purpose}]: {total}"
    " (dice {faces:numbers}[, dropping {dropped:numbers}]).",
    "chance.waiting": "Seeds kept back until the cards that they dealt are face up: {seeds:numbers}.",
    "character.added": _added,
    "character.changed": lambda t, v: f"{t.name(v['who'])} now has {_sheet(v)}.",
    "character.inherited": "{heir:name} inherits {amount:money}.",
    "character.joined": "{who:name} moves to {party:name}.",
    "character.purse": "{who:name} starts with {amount:money}.",
    "character.retired": "{who:name} is retired[: {why}].",
    "character.returned": "{who:name} returns.",
    "consequence.arose": "Consequence {id}: {terms:terms}.",
    "consequence.became": "It becomes {terms:terms}.",
    "consequence.cancelled": "Consequence {id} ({terms:terms}) is cancelled[: {why}].",
    "consequence.declared": "Consequence {id} for {who:name}[, from {other:name}]: {terms:terms}.",
    "consequence.done": "Consequence {id} ({terms:terms}) has come to pass[: {note}].",
    "consequence.paid": "{payer:name} pays {payee:name} {amount:money}, which settles consequence {id}.",
    "consequence.part_paid": "{payer:name} pays {payee:name} {amount:money} of consequence {id}, leaving {owed:money}.",
    "consequence.refused": "{who:name} refuses to pay consequence {id} ({terms:terms}).",
    "deck.added": lambda t, v: (
        t.fill("Added to {deck:name}: {cards:cards}", v)
        + ("." if v["to"] == "stock" else f", to {_holder(t, v['to'])}.")
    ),
    "deck.drew": lambda t, v: t.fill("From {deck:name}: {cards:cards}, to ", v) + _holder(t, v["to"]) + ".",
    "deck.made": "The deck {deck:name} is made, of {size:#card}.",
    "deck.passed": lambda t, v: (
        t.fill("Passed in {deck:name}: {cards:cards}, to ", v) + _holder(t, v["to"]) + "."
    ),
    "deck.peeked": "Seen on top of {deck:name}: {cards:cards}.",
    "deck.revealed": "Turned up in {deck:name}: {cards:cards}.",
    "deck.shuffled": "The deck {deck:name} is shuffled with {returned:#card} put back, making {left}.",
    "deck.to_discards": "Discarded from {deck:name}: {cards:cards}.",
    "deck.to_gone": "Gone for good from {deck:name}: {cards:cards}.",
    "deck.to_removed": "Removed from {deck:name}: {cards:cards}.",
    "deck.to_stock": "Returned to {deck:name}: {cards:cards}.",
    "deck.written": lambda t, v: t.fill(
        "In {deck:name}, {card:card} " + ("reads: {text}" if v["text"] else "has no text."), v
    ),
    "dispute.opened": "Dispute {id}, over entry {entry}[, from {by}]: {claim}",
    "dispute.overturned": "Dispute {id} is ruled on, and entry {entry} is overturned: {reason}",
    "dispute.upheld": "Dispute {id} is ruled on, and entry {entry} is upheld: {reason}",
    "heart.benefit": "{card:card} is {pc:name}'s heart card: the stake is personal, and brings a benefit.",
    "heart.loses": "{card:card} is {pc:name}'s heart card, played against them: they lose at once.",
    "heart.penalty": "{card:card} is {pc:name}'s heart card, played against them: a penalty is pending, as consequence {id}.",
    "import.finished": "{rows:#row} came in from {file}.",
    "journal.carried": "{payer:name} pays {payee:name} {amount:money}, to put right what was inherited.",
    "journal.paid_back": "{amount:money} goes back from {payer:name} to {payee:name}.",
    "journal.undone": "Entry {entry} is undone[: {why}].",
    "money.imported": "([{date}; ]{file}, row {row})",
    "money.paid": "{payer:name} pays {payee:name} {amount:money}[ for {purpose}].",
    "money.remainder": "{amount:money} is left over, and stays with {payer:name}.",
    "money.split": "{payer:name} splits {amount:money}[ for {purpose}] among {among:names}: {share:money} each.",
    "name.changed": "{old} is now called {ref:name}.",
    "note.revealed": "The secret note of entry {entry} is revealed: {text}",
    "note.secret": lambda t, v: t.fill(
        "Secret note[ on {about:names}]: {secret:secret}"
        if t.reveal
        else "A secret note[ on {about:names}].",
        v,
    ),
    "note.written": "Note[ on {about:names}]: {text}",
    "party.added": "The party {party:name} is formed.",
    "place.added": "The place {place:name} is added.",
    "place.added_first": "The place {place:name} is added, and play starts there.",
    "place.entered": "{party:name} enters {place:name}.",
    "place.priced": "The day rate in {place:name} is {day_rate:money}.",
    "script.ran": "Entries {first} to {last} were run from {file}.",
    "session.arrived": "Now present: {pcs:names}.",
    "session.left": "Gone before the end: {pcs:names}.",
    "session.missed": "Absent: {pcs:names}.",
    "session.ended": "Game session {session} ends.",
    "session.started": 'Game session {session}[, "{title}",] starts.',
    "session.titled": 'Game session {session} is titled "{title}".',
    "setting.changed": "From now on, {name} is {value}.",
    "table.imported": "The table {name} is brought in, with {rows:#row}.",
    "table.rolled": lambda t, v: (
        t.fill("On the table {name}, ", v)
        + (t.card(v["card"]) if v["card"] else t.fill("{total} (dice {faces:numbers})", v))
        + t.fill(" gives: {text}" if v["text"] else " gives nothing: no row covers it.", v)
        + (" (house default)" if v["house_default"] else "")
        + "".join(f" Secret: {t.secret(digest)}" for digest in v.get("secrets", ()) if t.reveal)
    ),
}
