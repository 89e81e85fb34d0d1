"""The words for the steps of rule files and their moves."""

from ledger.journal.encoding import Json
from ledger.rules.book import MONEY, NAMED
from projections.documents.templates import say
from projections.documents.text import Words, join
from projections.engine.formatting import Formatter, Phrase

KINDS = {"guard": "guard on", "trigger": "trigger on", "limit": "limit for each"}
CHANGES = {
    "added": "It adds the {what}.",
    "changed": "It changes the {what}.",
    "removed": "It no longer has the {what}.",
    "kept": "It uses the campaign's own {what}, as that is.",
}


def _move(formatter: Formatter, values: Json) -> Words:
    """Such as "surge (Vane)"."""
    given = [
        formatter.name(value) if kind in NAMED else formatter.money(value) if kind == MONEY else str(value)
        for kind, each in values["given"]
        for value in each
    ]
    return say("{} ({})", values["move"], join(", ", given)) if given else str(values["move"])


def _failed(formatter: Formatter, values: Json) -> Words:
    where = f"at step {values['at']}" if values["at"] else "at its end"
    reason = f" {values['reason']}" if values["reason"] else ""
    return say("The move {} fails {}, and changes nothing.{}", _move(formatter, values), where, reason)


def _changed(formatter: Formatter, values: Json) -> str:
    kind = KINDS.get(values["kind"], values["kind"])
    return CHANGES[values["how"]].format(what=f"{kind} {values['name']}")


PHRASES: dict[str, Phrase] = {
    "rules.added": "The table now plays by the rule file {file}.",
    "rules.replaced": "The rule file {file} is replaced from now on.",
    "rules.removed": "The table no longer plays by the rule file {file}.",
    "rules.changed": _changed,
    "rules.locked": "Only the GM and the file can change {things:names}.",
    "rules.day": "Day {day}:",
    "rules.triggered": "That sets off a house rule.",
    "rules.more": "More follows.",
    "rules.moved": lambda formatter, values: say("Move: {}.", _move(formatter, values)),
    "rules.met": "The rule allows it.",
    "rules.said": "{text}",
    "rules.laid": lambda formatter, values: say(
        "Laid out: {}.",
        join(
            ", ",
            (say("{:card} for {}", *each) for each in zip(values["cards"], values["names"], strict=True)),
        ),
    ),
    "rules.failed": _failed,
}
