"""What it would take to put an overturned entry right."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.cards.decks import DISCARDS, REMOVED, TABLE
from ledger.cards.pile import DRAWN, STOCK, TOP, Pile
from ledger.consequences.consequence import Consequence
from ledger.engine.view import View
from ledger.history.undo import corrections_of, objection_to
from ledger.journal.entry import Entry
from ledger.money.purse import money, payments_in
from ledger.play.attendance import Attendance
from ledger.world.calendar import today
from ledger.world.names import WORLD, kind_of, name_of
from ledger.world.session import Session
from ledger.world.sheet import Sheet
from projections.documents.quoting import quote
from projections.documents.report import Report
from projections.documents.text import card, plain, section
from projections.engine.formatting import Formatter
from projections.engine.shares import Correction, corrections_for


class WaysBack(NamedTuple):
    effects: list[Correction]
    undo: str | None
    corrected_by: list[int]


def corrections(view: View, number: int) -> Report:
    """What an entry brought about, and the commands that would take each thing back."""
    entry = view.entry(number)
    if undone_by := view.undone_by(number):
        return Report(
            WaysBack([], None, []),
            [f"Entry {number} was undone by entry {undone_by}, so nothing is left of it."],
        )
    found = [*_payments(view, entry), *_consequences(view, entry), *_cards(view, entry)]
    found += [*_attendance(view, entry), *_fields(view, entry)]
    found += corrections_for(view, entry)
    effects = [
        Correction(kind, plain(what), command and f"campaign {command} --corrects {number}")
        for kind, what, command in found
    ]
    lines = [
        line
        for correction, effect in zip(found, effects, strict=True)
        for line in (correction.what, *([f"  {effect.command}"] if correction.command else []))
    ]
    undo = None if objection_to(view, entry) else f"campaign undo {number}"
    corrected_by = list(corrections_of(view, number))
    report = Report(
        WaysBack(effects, undo, corrected_by),
        section(f"What entry {number} brought about, and how to put it right", lines),
    )
    for later in corrected_by:
        told = Formatter.of(view).headline(view.entry(later).steps)
        report.say(f"Leave out what entry {later} has put right already: {told}")
    if not found:
        report.say(f"Entry {number} moved no money or card, and left nothing pending.")
    return report.say(f"Nothing rests on it yet, so `{undo}` takes it all back at once.") if undo else report


def _pay(view: View, payer: str, payee: str, amount: int) -> str:
    return "pay " + " ".join(map(quote, (name_of(view, payer), name_of(view, payee), money(view, amount))))


def _payments(view: View, entry: Entry) -> Iterator[Correction]:
    for payer, payee, amount, _ in payments_in(entry):
        what = f"{name_of(view, payer)} paid {name_of(view, payee)} {money(view, amount)}."
        yield Correction("payment", what, _pay(view, payee, payer, amount))


def _attendance(view: View, entry: Entry) -> Iterator[Correction]:
    """Only a game session that is under way can be put right."""
    for row, fields in entry.facts("session.missed", "session.arrived", "session.left"):
        number, arrived = row.originator_id.partition(":")[2], row.topic == "session.arrived"
        under_way = view.load(Session, number).last_entry is None
        for pc in fields.get("pcs") or [fields["pc"]]:
            name, is_absent = name_of(view, pc), pc in view.load(Attendance, number).absent
            what = f"{name} was marked {'present at' if arrived else 'absent from'} game session {number}."
            command = f"session {'leave' if arrived else 'arrive'} {quote(name)}"
            yield Correction("attendance", what, command if under_way and is_absent != arrived else None)


def _fields(view: View, entry: Entry) -> Iterator[Correction]:
    for row, filled in entry.facts("sheet.filled_in"):
        ref = row.originator_id.partition(":")[2]
        name, before = name_of(view, ref), view.as_of(entry.number - 1).load(Sheet, ref).fields
        for field, text in filled["fields"].items():
            what = f"{name}'s {field} became {text}." if text else f"{name}'s {field} was cleared."
            restored = quote(f"{field}={before.get(field, '')}")
            yield Correction("field", what, f"{kind_of(ref)} set {quote(name)} --field {restored}")


def _consequences(view: View, entry: Entry) -> Iterator[Correction]:
    formatter, before = Formatter.of(view), view.as_of(entry.number - 1)
    for key in dict.fromkeys(row.originator_id for row in entry.events):
        kind, _, number = key.partition(":")
        if kind != Consequence.KIND:
            continue
        was, now = before.load(Consequence, number), view.load(Consequence, number)
        if not was.terms or was.terms != now.terms:
            pending = now.is_pending(today(view))
            what = f"Consequence {number}, {formatter.terms(now.terms)}, {'is pending' if pending else 'is over'}."
            yield Correction("consequence", what, f"consequence cancel {number}" if pending else None)
        if not was.terms and now.paid:
            what = f"{money(view, now.paid)} has been paid on consequence {number}."
            yield Correction("payment", what, _pay(view, now.other or WORLD, now.who, now.paid))
        if was.terms:
            yield _restoring(view, was, view.as_of(entry.number).load(Consequence, number))


def _restoring(view: View, was: Consequence, became: Consequence) -> Correction:
    """A consequence that the entry settled, in whole or in part, is declared afresh."""
    terms = was.terms
    words = [terms["kind"], *(name_of(view, ref) for ref in (was.who, was.other) if ref)]
    if was.owed:
        words += ["--amount", money(view, became.paid - was.paid or was.owed)]
    elif was.ends_on:
        words += ["--days", str(max(was.ends_on - today(view), 1))]
    elif terms["kind"] in ("gang", "attack"):
        people = terms.get("people") or terms.get("extra_fighters")
        words += ["--people", str(people)] if people else []
    else:
        words = ["story", *words[1:], "--text", terms.get("text") or terms["kind"]]
    partly = ", in part" if became.paid > was.paid and not became.closed else ""
    what = f"It settled consequence {was.number}, {Formatter.of(view).terms(terms)}{partly}."
    return Correction("consequence", what, "consequence add " + " ".join(map(quote, words)))


def _cards(view: View, entry: Entry) -> Iterator[Correction]:
    """Those of the GM's own decks. A game's cards go back by themselves when it ends."""
    for row, fields in entry.facts(DRAWN, "pile.moved"):
        deck = row.originator_id.partition(":")[2]
        if kind_of(deck) == "deck":
            slot = fields.get("card") or fields.get("slot")
            shown = slot if slot in view.load(Pile, deck).cards else None
            what = f"{card(shown) if shown else 'A face-down card'} of {name_of(view, deck)} went to {_place(view, fields['to'])}."
            which = quote(shown) if shown else "CARD"
            yield Correction(
                "card",
                what,
                _move_back(
                    view, quote(name_of(view, deck)), which, fields.get("origin", STOCK), fields["to"]
                ),
            )


def _move_back(view: View, deck: str, which: str, origin: str, to: str) -> str:
    if to == TOP:
        return f"deck shuffle {deck}"
    if origin in (STOCK, TOP) or to == REMOVED:
        return f"deck return {deck} {which}"
    if origin in (DISCARDS, REMOVED):
        return f"deck {'remove' if to == STOCK else 'discard'} {deck} {which}"
    holder = quote(name_of(view, origin))
    return (
        f"deck draw {deck} --cards {which} --to {holder}"
        if to == STOCK
        else f"deck pass {deck} {which} --to {holder}"
    )


def _place(view: View, zone: str) -> str:
    places = {
        STOCK: "the pile",
        TOP: "the top of the pile",
        TABLE: "the table",
        DISCARDS: "the discards",
        REMOVED: "the removed cards",
    }
    return places.get(zone) or name_of(view, zone)
