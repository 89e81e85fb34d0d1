"""The words for the steps of effects."""

from collections.abc import Mapping
from typing import Any

from ledger.journal.encoding import Json
from ledger.world.names import WORLD
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter, Phrase


def ending_text(terms: Mapping[str, Any]) -> str:
    if terms["ends_on"]:
        return f"until day {terms['ends_on']}"
    return f"until {terms['until']}" if terms["until"] else ""


def effect_text(terms: Mapping[str, Any]) -> str:
    """Such as "+1 on the next 2 social rolls"."""
    if terms.get("condition"):
        return f"{terms['condition']} {ending_text(terms)}".strip()
    amount, uses = terms["amount"], terms["uses"]
    if amount is None:
        words = ["no", terms["kind"], "roll"]
    elif uses is None:
        words = [f"{amount:+} on every", terms["kind"], "roll"]
    elif uses == 1:
        words = [f"{amount:+} on the next", terms["kind"], "roll"]
    else:
        words = [f"{amount:+} on the next {uses:,}", terms["kind"], "rolls"]
    if terms["subject"]:
        words.append(f"against {terms['subject']}")
    words.append(ending_text(terms) or ("for good" if uses is None else ""))
    return " ".join(filter(None, words))


def _began(formatter: Formatter, values: Json) -> Words:
    who = "everyone" if values["holder"] == WORLD else formatter.name(values["holder"])
    return say("Effect {}, for {}: {}.", values["id"], who, effect_text(values))


def _used(formatter: Formatter, values: Json) -> Words:
    told = formatter.fill("Effect {id}[, from {cause},]", values) + f" gives {values['amount']:+}"
    return told + (" and is used up." if values["left"] == 0 else ".")


PHRASES: dict[str, Phrase] = {
    "effect.applied": "For {who:name}[, from {cause}]: {text}",
    "effect.began": _began,
    "effect.condition": _began,
    "effect.cured": "{holder:name} no longer has the condition {condition:said} (effect {id})[: {why:said}].",
    "effect.ended": "Effect {id}[ ({cause})] is over[: {why:said}].",
    "effect.idle": '"{effect}" changes nothing.',
    "effect.rolled": "{notation} comes to {total} (dice {faces:numbers}).",
    "effect.totalled": lambda _, values: f"With {values['bonus']:+} from effects, that is {values['total']}.",
    "effect.used": _used,
}
