"""A job's steps in words, and its share of `pc show`."""

from ledger.engine.view import View
from ledger.games.exploration import rules
from ledger.games.exploration.restaurant import Forager
from ledger.journal.encoding import Json
from projections.documents.answer import Answer
from projections.documents.blocks import section
from projections.documents.templates import say
from projections.documents.text import Words, counted, listed
from projections.engine.formatting import Formatter, Phrase
from projections.games.exploration.board import meaning, sourced
from projections.games.exploration.pantry import spelled

DEGREES = {
    rules.CRITICAL_FAILURE.name: "a natural 1, which fails and brings a complication",
    rules.NO_AND.name: "it fails, and something goes wrong",
    rules.NO_BUT.name: "it fails, but some small good comes of it",
    rules.YES_BUT.name: "it works, but at a small cost",
    rules.YES_AND.name: "it works, and better than hoped",
    rules.CRITICAL_SUCCESS.name: "a natural 20, which works and brings a reward",
}


def _row(values: Json) -> str:
    return sourced(values["text"], values["house_default"])


def _began(formatter: Formatter, values: Json) -> Words:
    template = '{party:name} takes a {stars}-star job[, "{title}",] for a tier {tier} restaurant.[ It needs {needs}.]'
    return formatter.fill(template, values | {"needs": spelled(values["needs"])})


def _laid(formatter: Formatter, values: Json) -> Words:
    grid, deck = (" (house default)" if values[key] else "" for key in ("house_grid", "house_deck"))
    return formatter.fill(
        "The grid is {columns} by {rows}{own_grid}, from a deck of {deck}{own_deck}.",
        values,
        own_grid=grid,
        own_deck=deck,
    )


def _rolled(formatter: Formatter, values: Json) -> Words:
    reasons = {"hearts": "for a heart", "penalty": "for the tier", "bonus": "for the situation"}
    terms = [f"{values['skill']:+} {values['stat']}"]
    terms += [f"{values[key]:+} {reason}" for key, reason in reasons.items() if values[key]]
    house = " Rolling for a face card is a house default." if values["house_default"] else ""
    rolls = formatter.fill("{pc:name} rolls {roll}", values)
    return say(
        "{}, {}, for {}: {}.{}", rolls, ", ".join(terms), values["total"], DEGREES[values["degree"]], house
    )


def _resolved(formatter: Formatter, values: Json) -> Words:
    who = "{pc:name}" if values["pc"] else "{party:name}"
    what = "the {kind}, {card:card}," if rules.is_face(values["card"]) else "{card:card}"
    template = (
        who + " resolves " + what + ' at {cell}: "{outcome}"[, gaining {portions} {category}].[ Note: {note}]'
    )
    return formatter.fill(template, values)


def _bought(formatter: Formatter, values: Json) -> Words:
    wares = listed(filter(None, (values["goods"], spelled(values["gained"]))))
    return (
        formatter.fill("{payer:name} pays the merchant at {cell} {amount:money} for ", values) + f"{wares}."
    )


def _ended(formatter: Formatter, values: Json) -> Words:
    verb = {"completed": "is completed", "failed": "fails", "abandoned": "is abandoned"}[values["status"]]
    words = {key: spelled(values[key]) for key in ("gathered", "missing")}
    return formatter.fill(
        'The {stars}-star job[ "{title}"] {verb} after {flipped:#card}[, short of {missing}][: {why}].'
        "[ It brought in {gathered}.][ Left unresolved: {unresolved}.]",
        values | words | {"verb": verb, "unresolved": ", ".join(values["unresolved"])},
    )


PHRASES: dict[str, Phrase] = {
    "explore.began": _began,
    "explore.bought": _bought,
    "explore.complication": lambda t, v: f"Complication {v['total']}: {_row(v)}",
    "explore.ended": _ended,
    "explore.flipped": lambda t, v: t.fill("{cell} is {card:card}: ", v) + f"{meaning(v['card'])}.",
    "explore.laid": _laid,
    "explore.led": "The next card to flip is {cell}.",
    "explore.ordered": lambda t, v: f"Order {v['total']}: {_row(v)}",
    "explore.prompt": lambda t, v: _row(v),
    "explore.rated": "The restaurant is at tier {tier}, and its yield die is a {die}.",
    "explore.resolved": _resolved,
    "explore.reward": lambda t, v: f"Reward {v['total']}: {_row(v)}",
    "explore.rolled": _rolled,
    "explore.yielded": "The yield is {roll} on a {die}[, plus {extra}]: {portions:#portion}.",
}


def sheet(view: View, ref: str, gm: bool) -> Answer:
    record = view.load(Forager, ref)
    if not record.cards:
        return Answer()
    line = (
        f"{counted(record.cards, 'card')} faced, {counted(record.successes, 'success', 'successes')}, "
        f"{counted(record.portions, 'portion')} brought in."
    )
    return Answer({"exploration": record.state()}, section("exploration", "Exploration", line))
