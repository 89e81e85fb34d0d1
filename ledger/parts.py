"""The parts of the core, and where each lives. Every stored name starts with a part's, as "debt.pay" does."""

from collections.abc import Sequence
from typing import NamedTuple


class Part(NamedTuple):
    """The modules that define its aggregates and its actions, within its game's package or else within `ledger`."""

    aggregates: Sequence[str] = ()
    actions: Sequence[str] = ()
    # A campaign may never use it, so the shared views ask first. That holds for every part of a game.
    optional: bool = False


# Each subject has a folder of its name in `projections`. Their reports come in this order.
SUBJECTS = {
    "consequences": {
        "consequence": Part(
            aggregates=["consequences.consequence"], actions=["consequences.actions"], optional=True
        ),
        "wait": Part(aggregates=["consequences.wait"]),
    },
    "history": {
        "dispute": Part(aggregates=["history.disputes"], actions=["history.disputes"]),
        "journal": Part(actions=["history.undo"]),
        "script": Part(aggregates=["history.scripts"], actions=["history.scripts"]),
    },
    "items": {
        "item": Part(aggregates=["items.item"], actions=["items.actions", "play.identifying"], optional=True),
    },
    "counters": {
        "clock": Part(actions=["counters.clocks"]),
        "counter": Part(
            aggregates=["counters.counter"], actions=["counters.actions", "play.resting"], optional=True
        ),
    },
    "play": {
        "calendar": Part(aggregates=["world.calendar"], actions=["play.dates", "play.days"]),
        "campaign": Part(
            aggregates=["play.founding"], actions=["history.forking", "play.founding", "play.recovery"]
        ),
        "character": Part(aggregates=["world.heirs"], actions=["play.characters", "play.passing_on"]),
        "heart": Part(),
        "session": Part(
            aggregates=["play.attendance", "world.session"], actions=["play.attendance", "play.sessions"]
        ),
        "setting": Part(aggregates=["world.settings"], actions=["play.house"]),
    },
    "dues": {
        "debt": Part(aggregates=["dues.debts"], actions=["dues.debts"], optional=True),
        "due": Part(aggregates=["dues.due"], optional=True),
        "schedule": Part(aggregates=["dues.schedules"], actions=["dues.schedules"], optional=True),
        "thread": Part(aggregates=["dues.threads"], actions=["dues.threads"], optional=True),
    },
    "amending": {
        "amend": Part(aggregates=["amending.amendment"], actions=["amending.actions"], optional=True),
    },
    "cards": {
        "deck": Part(aggregates=["cards.texts"], actions=["cards.deck_building", "cards.decks"]),
        "pile": Part(aggregates=["cards.pile"]),
    },
    "chance": {
        "chance": Part(aggregates=["chance.seeds"], actions=["chance.cut", "play.free_roll"]),
    },
    "effects": {
        "effect": Part(aggregates=["effects.waiting"], actions=["effects.actions"], optional=True),
    },
    "money": {
        "account": Part(actions=["money.actions"]),
        "import": Part(aggregates=["money.importing"], actions=["money.importing"]),
        "money": Part(actions=["money.actions", "money.importing"]),
        "purse": Part(aggregates=["money.purse"]),
    },
    "requests": {
        "request": Part(aggregates=["requests.requests"], actions=["requests.requests"], optional=True),
    },
    "rules": {
        "rules": Part(aggregates=["rules.book"], actions=["rules.actions", "rules.moving"], optional=True),
    },
    "secrets": {
        "prep": Part(aggregates=["secrets.prep"], actions=["secrets.prep"], optional=True),
        "whisper": Part(aggregates=["secrets.whispers"], actions=["secrets.whispers"], optional=True),
    },
    "tables": {
        "table": Part(aggregates=["tables.table"], actions=["tables.actions"]),
    },
    "world": {
        "name": Part(aggregates=["world.names"], actions=["play.putting_away", "world.renaming"]),
        "named": Part(aggregates=["world.names"]),
        "note": Part(aggregates=["world.notes"], actions=["world.notes"]),
        "party": Part(aggregates=["world.parties", "world.travel"], actions=["world.parties"]),
        "place": Part(aggregates=["world.travel"], actions=["world.travel"]),
        "redaction": Part(aggregates=["world.redaction"], actions=["world.redaction"]),
        "sheet": Part(aggregates=["world.sheet"]),
        "tally": Part(aggregates=["world.tally"]),
    },
}
