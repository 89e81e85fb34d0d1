"""The words for the steps of characters, days, game sessions and settings."""

from ledger.journal.encoding import Json
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter, Phrase


def _sheet(values: Json) -> str:
    skills = (f"{name} {tier}" for name, tier in values["skills"].items())
    described = values["details"] | values.get("fields", {})
    details = (f"{name}: {'none' if value == '' else value}" for name, value in described.items())
    return ", ".join([*skills, *details])


def _added(formatter: Formatter, values: Json) -> Words:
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

CHANCE_TOLD = {
    ("chance", "table"): "From now on, the table uses its own cards and dice.",
    ("chance", "ledger"): "From now on, the ledger deals and rolls.",
}

PHRASES: dict[str, Phrase] = {
    "calendar.adopted": "The calendar {name} is brought in, with {days:#day} in a common year.",
    "calendar.dated": "It is {date}.",
    "calendar.labelled": "Day {day} is {date}.",
    "calendar.passed": lambda t, v: t.fill(
        "Day {day} begins." if v["days"] == 1 else "{days:#day} pass, and day {day} begins.", v
    ),
    "campaign.founded": "The campaign {campaign:name} begins, on day {day}.",
    "campaign.forked": 'The campaign {campaign:name} forks from "{origin}" after entry {entry:entry}, with new seeds.',
    "campaign.gave_up": lambda t, v: t.fill(
        ("Entry {last}" if v["first"] == v["last"] else "Entries {first} to {last}")
        + " of another copy, given up at the seal {seal}",
        v,
    ),
    "campaign.recovered": lambda t, v: t.fill(
        "The campaign {how}, and goes on from entry {entry:entry} with new seeds.",
        v,
        how=_RECOVERIES[v["how"]],
    ),
    "character.added": _added,
    "character.changed": lambda t, v: say("{} now has {}.", t.name(v["who"]), _sheet(v)),
    "character.inherited": "{heir:name} inherits {amount:money}.",
    "character.joined": "{who:name} moves to {party:name}.",
    "character.passed_on": "What entry {entry:entry} brought {who:name} goes to their heir, {heir:name}.",
    "character.purse": "{who:name} starts with {amount:money}.",
    "character.retired": "{who:name} is retired[: {why:said}].",
    "character.returned": "{who:name} returns.",
    "heart.benefit": "{card:card} is {pc:name}'s heart card: the stake is personal, and brings a benefit.",
    "heart.loses": "{card:card} is {pc:name}'s heart card, played against them: they lose at once.",
    "heart.penalty": "{card:card} is {pc:name}'s heart card, played against them: a penalty is pending, as consequence {id}.",
    "session.arrived": "Now present: {pcs:names}.",
    "session.left": "Gone before the end: {pcs:names}.",
    "session.missed": "Absent: {pcs:names}.",
    "session.ended": "Game session {session} ends.",
    "session.started": 'Game session {session}[, "{title:said}",] starts.',
    "session.titled": 'Game session {session} is titled "{title:said}".',
    "setting.changed": lambda t, v: (
        CHANCE_TOLD.get((v["name"], str(v["value"]))) or t.fill("From now on, {name} is {value}.", v)
    ),
}
