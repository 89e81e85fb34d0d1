"""What it would take to put an overturned entry right."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.cards.decks import DISCARDS, REMOVED, TABLE
from ledger.cards.pile import DRAWN, STOCK, TOP, Pile
from ledger.consequences.consequence import Consequence
from ledger.engine.view import View
from ledger.history.undo import corrections_of, is_secret, objection_to
from ledger.journal.entry import Entry
from ledger.money.purse import money, payments_in
from ledger.play.attendance import Attendance
from ledger.world.calendar import today
from ledger.world.names import WORLD, kind_of, name_of
from ledger.world.session import Session
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import section, under
from projections.documents.spans import Blank, Given, Suggestion
from projections.documents.templates import say, suggestion
from projections.documents.text import Text, Words, card
from projections.engine.formatting import Formatter, named, priced
from projections.engine.shares import Correction, corrections_for


class Effect(NamedTuple):
    kind: str
    what: Words
    # As it is typed.
    command: str | None


class WaysBack(NamedTuple):
    effects: list[Effect]
    undo: str | None
    corrected_by: list[int]


def corrections(view: View, number: int) -> Answer:
    """What an entry brought about, and the commands that would take each thing back."""
    entry = view.entry(number)
    if undone_by := view.undone_by(number):
        gone = say(
            "Entry {:entry} was undone by entry {:entry}, so nothing is left of it.", number, undone_by
        )
        return Answer(WaysBack([], None, []), gone)
    found = [*_payments(view, entry), *_consequences(view, entry), *_cards(view, entry)]
    found += [*_attendance(view, entry), *_fields(view, entry)]
    found += corrections_for(view, entry)
    found = [
        each._replace(command=each.command and each.command.given("--corrects", number)) for each in found
    ]
    effects = [Effect(kind, what, command and command.line) for kind, what, command in found]
    ways = (under(command and Text(command), lead=what) for _, what, command in found)
    # Whether another secret rests on a secret is itself one.
    undo = None if objection_to(view, entry) or is_secret(view, entry) else suggestion("undo {}", number)
    corrected_by = list(corrections_of(view, number))
    report = Answer(
        WaysBack(effects, undo and undo.line, corrected_by),
        section("corrections", f"What entry {number} brought about, and how to put it right", *ways),
    )
    for later in corrected_by:
        told = Formatter.of(view).headline(view.entry(later).steps)
        report.say(say("Leave out what entry {:entry} has put right already: {}", later, told))
    if not found:
        report.say(f"Entry {number} moved no money or card, and left nothing pending.")
    return report.say(undo and say("Nothing rests on it yet, so {} takes it all back at once.", undo))


def _pay(view: View, payer: str, payee: str, amount: int) -> Suggestion:
    return suggestion("pay {} {} {}", name_of(view, payer), name_of(view, payee), money(view, amount))


def _payments(view: View, entry: Entry) -> Iterator[Correction]:
    for payer, payee, amount, _ in payments_in(entry):
        what = say("{} paid {} {}.", named(view, payer), named(view, payee), priced(view, amount))
        yield Correction("payment", what, _pay(view, payee, payer, amount))


def _attendance(view: View, entry: Entry) -> Iterator[Correction]:
    """Only a game session that is under way can be put right."""
    for row, fields in entry.facts("session.missed", "session.arrived", "session.left"):
        number, arrived = row.originator_id.partition(":")[2], row.topic == "session.arrived"
        under_way = view.load(Session, number).last_entry is None
        for pc in fields.get("pcs") or [fields["pc"]]:
            name, is_absent = named(view, pc), pc in view.load(Attendance, number).absent
            what = say(
                "{} was marked {} game session {}.", name, "present at" if arrived else "absent from", number
            )
            command = suggestion("session leave {}" if arrived else "session arrive {}", name)
            yield Correction("attendance", what, command if under_way and is_absent != arrived else None)


def _fields(view: View, entry: Entry) -> Iterator[Correction]:
    for row, filled in entry.facts("sheet.filled_in"):
        ref = row.originator_id.partition(":")[2]
        name, before = named(view, ref), view.as_of(entry.number - 1).load(Sheet, ref).fields
        for field, text in filled["fields"].items():
            what = (
                say("{}'s {} became {}.", name, field, text)
                if text
                else say("{}'s {} was cleared.", name, field)
            )
            back = Suggestion(f"{kind_of(ref)} set", (name.plain,)).given(
                "--field", f"{field}={before.get(field, '')}"
            )
            yield Correction("field", what, back)


def _consequences(view: View, entry: Entry) -> Iterator[Correction]:
    formatter, before = Formatter.of(view), view.as_of(entry.number - 1)
    for key in dict.fromkeys(row.originator_id for row in entry.events):
        kind, _, number = key.partition(":")
        if kind != Consequence.KIND:
            continue
        was, now = before.load(Consequence, number), view.load(Consequence, number)
        if not was.terms or was.terms != now.terms:
            pending = now.is_pending(today(view))
            what = say(
                "Consequence {}, {}, {}.",
                number,
                formatter.terms(now.terms),
                "is pending" if pending else "is over",
            )
            yield Correction(
                "consequence", what, suggestion("consequence cancel {}", number) if pending else None
            )
        if not was.terms and now.paid:
            what = say("{} has been paid on consequence {}.", priced(view, now.paid), number)
            yield Correction("payment", what, _pay(view, now.other or WORLD, now.who, now.paid))
        if was.terms:
            yield _restoring(view, was, view.as_of(entry.number).load(Consequence, number))


def _restoring(view: View, was: Consequence, became: Consequence) -> Correction:
    """A consequence that the entry settled, in whole or in part, is declared afresh."""
    terms = was.terms
    sides = tuple(name_of(view, ref) for ref in (was.who, was.other) if ref)
    again = Suggestion("consequence add", (terms["kind"], *sides))
    if was.owed:
        again = again.given("--amount", money(view, became.paid - was.paid or was.owed))
    elif was.ends_on:
        again = again.given("--days", max(was.ends_on - today(view), 1))
    elif terms["kind"] in ("gang", "attack"):
        again = again.given("--people", terms.get("people") or terms.get("extra_fighters") or None)
    else:
        again = again._replace(arguments=("story", *sides)).given(
            "--text", terms.get("text") or terms["kind"]
        )
    partly = ", in part" if became.paid > was.paid and not became.closed else ""
    what = say("It settled consequence {}, {}{}.", was.number, Formatter.of(view).terms(terms), partly)
    return Correction("consequence", what, again)


def _cards(view: View, entry: Entry) -> Iterator[Correction]:
    """Those of the GM's own decks. A game's cards go back by themselves when it ends."""
    for row, fields in entry.facts(DRAWN, "pile.moved"):
        deck = row.originator_id.partition(":")[2]
        if kind_of(deck) == "deck":
            slot = fields.get("card") or fields.get("slot")
            shown = slot if slot in view.load(Pile, deck).cards else None
            what = say(
                "{} of {} went to {}.",
                card(shown) if shown else "A face-down card",
                named(view, deck),
                _place(view, fields["to"]),
            )
            which = shown or Blank("CARD")
            yield Correction(
                "card",
                what,
                _move_back(view, named(view, deck), which, fields.get("origin", STOCK), fields["to"]),
            )


def _move_back(view: View, deck: Words, which: Given, origin: str, to: str) -> Suggestion:
    if to == TOP:
        return suggestion("deck shuffle {}", deck)
    if origin in (STOCK, TOP) or to == REMOVED:
        return suggestion("deck return {} {}", deck, which)
    if origin in (DISCARDS, REMOVED):
        return suggestion("deck remove {} {}" if to == STOCK else "deck discard {} {}", deck, which)
    back = "deck draw {} --cards {} --to {}" if to == STOCK else "deck pass {} {} --to {}"
    return suggestion(back, deck, which, name_of(view, origin))


def _place(view: View, zone: str) -> Words:
    places = {
        STOCK: "the pile",
        TOP: "the top of the pile",
        TABLE: "the table",
        DISCARDS: "the discards",
        REMOVED: "the removed cards",
    }
    return places.get(zone) or named(view, zone)
