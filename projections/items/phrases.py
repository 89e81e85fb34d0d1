"""The words for the steps of items."""

from ledger.journal.encoding import Json
from ledger.world.names import WORLD, kind_of
from projections.documents.templates import say
from projections.documents.text import Words, plain
from projections.engine.formatting import Formatter, Phrase


def some(name: Words, count: int) -> Words:
    """Such as "Silver ring" or "20 x Arrow": a name cannot be made plural. One of "torches" must not read as all."""
    return (
        name if count == 1 and not plain(name).partition(" of ")[0].endswith("s") else f"{count:,} x " + name
    )


def _moving(template: str) -> Phrase:
    """`other` is the far side, unless that is the world, and `purse` is whoever's money stands in for a side's."""

    def phrase(formatter: Formatter, values: Json) -> Words:
        sides = (values.get("origin"), values.get("to"))
        purses = (values.get("payer"), values.get("payee"))
        words = {
            "things": some(formatter.name(values["item"]), values["count"]),
            "seller": sides[0] != WORLD and sides[0],
            "buyer": sides[1] != WORLD and sides[1],
            "purse": next((purse for purse in purses if purse not in (*sides, WORLD)), None),
        }
        return formatter.fill(template, values | words)

    return phrase


def _identified(formatter: Formatter, values: Json) -> Words:
    things = some(formatter.name(values["item"]), values["count"])
    verb = "turns" if values["count"] == 1 else "turn"
    where = "in" if kind_of(values["origin"]) in ("item", "place") else "with"
    template = "{things}, {where} {origin:name}, {verb} out to be {into:name}."
    return formatter.fill(template, values, things=things, where=where, verb=verb)


def _described(formatter: Formatter, values: Json) -> Words:
    worth = (
        "no set value"
        if values["value"] is None
        else say("a value of {} apiece", formatter.money(values["value"]))
    )
    return formatter.fill('{item:name} has {worth}[, and the note "{note:said}"].', values | {"worth": worth})


PHRASES: dict[str, Phrase] = {
    "item.added": _moving("{to:name} gets {things}[ ({purpose:said})]."),
    "item.amended": _moving("{things} goes from {origin:name} to {to:name}."),
    "item.bought": _moving(
        "{to:name} buys {things}[ from {seller:name}] for {price:money}[, paid by {purse:name}][ ({purpose:said})]."
    ),
    "item.described": _described,
    "item.given": _moving("{things} goes from {origin:name} to {to:name}[ ({purpose:said})]."),
    "item.identified": _identified,
    "item.lost": _moving("{things} goes with {origin:name}."),
    "item.repacked": _moving("{things} stays in {to:name}."),
    "item.unpacked": _moving("{to:name} takes {things} out of {origin:name}."),
    "item.inherited": _moving("{to:name} inherits {things} from {origin:name}."),
    "item.sold": _moving(
        "{origin:name} sells {things}[ to {buyer:name}] for {price:money}[, paid to {purse:name}][ ({purpose:said})]."
    ),
    "item.used": _moving("{origin:name} uses up {things}[ ({purpose:said})]."),
}
