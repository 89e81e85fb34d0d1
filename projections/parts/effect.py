"""Bonuses and bars that are waiting."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ledger.effects.waiting import Waiting, waiting, waiting_for
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.world.names import WORLD, Named, kind_of, name_of
from ledger.world.sheet import Sheet
from projections.formatting import Formatter, Phrase
from projections.games import Correction
from projections.report import Report
from projections.text import columns, section


class WaitingEffect(NamedTuple):
    id: int
    who: str
    text: str
    # None for a bar.
    amount: int | None
    kind: str
    subject: str
    uses: int | None
    ends_on: int | None
    until: str
    cause: str
    entry: int


def _described(terms: Mapping[str, Any]) -> str:
    """Such as "+1 on the next 2 social rolls"."""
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
    if terms["ends_on"]:
        words.append(f"until day {terms['ends_on']}")
    elif terms["until"]:
        words.append(f"until {terms['until']}")
    elif uses is None:
        words.append("for good")
    return " ".join(filter(None, words))


def _began(formatter: Formatter, values: Json) -> str:
    who = "everyone" if values["holder"] == WORLD else formatter.name(values["holder"])
    return f"Effect {values['id']}, for {who}: {_described(values)}."


def _used(formatter: Formatter, values: Json) -> str:
    told = formatter.fill("Effect {id}[, from {cause},]", values) + f" gives {values['amount']:+}"
    return told + (" and is used up." if values["left"] == 0 else ".")


PHRASES: dict[str, Phrase] = {
    "effect.applied": "For {who:name}[, from {cause}]: {text}",
    "effect.began": _began,
    "effect.ended": "Effect {id}[ ({cause})] is over[: {why}].",
    "effect.idle": '"{effect}" changes nothing.',
    "effect.rolled": "{notation} comes to {total} (dice {faces:numbers}).",
    "effect.totalled": lambda _, values: f"With {values['bonus']:+} from effects, that is {values['total']}.",
    "effect.used": _used,
}


def _listed(view: View, effects: Iterable[Waiting]) -> Report:
    found = [
        WaitingEffect(
            each.number,
            "everyone" if each.holder == WORLD else name_of(view, each.holder),
            _described(each.state()),
            each.amount,
            each.kind,
            each.subject,
            each.uses,
            each.ends_on,
            each.until,
            each.cause,
            each.entry,
        )
        for each in effects
    ]
    rows = ((str(each.id), each.who, each.text, each.cause) for each in found)
    return Report({"waiting_effects": found}, columns(rows, right=[0]))


def listing(view: View, party: str | None) -> Report:
    """What waits for a party and its members, or for anyone in play."""

    def concerns_the_party(holder: str) -> bool:
        if view.load(Named, holder).retired:
            return False
        return party is None or holder in (WORLD, party) or view.load(Sheet, holder).party == party

    return _listed(view, (each for each in waiting(view) if concerns_the_party(each.holder)))


def _share(found: Report) -> Report:
    return Report(found.data, section("Waiting effects", found.lines)) if found.lines else Report()


def status(view: View, party: str | None) -> Report:
    return _share(listing(view, party))


def sheet(view: View, ref: str, gm: bool) -> Report:
    """A PC's shows what waits for their party and for everyone too."""
    bearing = (each for each in waiting_for(view, ref) if kind_of(ref) == "pc" or each.holder == ref)
    return _share(_listed(view, bearing))


def corrections(view: View, entry: Entry) -> Iterator[Correction]:
    for each in waiting(view):
        if each.entry == entry.number:
            what = f"Effect {each.number} is still waiting: {_described(each.state())}."
            yield Correction("effect", what, f"effect end {each.number}")
