"""G11: which entry a player may take back."""

from collections.abc import Iterator

from commands.service.actors import NotAllowed, Seat, seats
from ledger.cards.pile import DRAWN, MOVED
from ledger.chance.seeds import ROLLED
from ledger.engine.action import action_named
from ledger.engine.view import View
from ledger.folding import fold
from ledger.items.item import ITEM, owner_of, transfers_in
from ledger.journal.entry import Entry
from ledger.journal.secret import is_digest
from ledger.money.purse import payments_in
from ledger.registry import part_of
from ledger.world.calendar import Calendar
from ledger.world.names import OWNERS, WORLD, Named, kind_of, name_of
from ledger.world.parties import Sitting

# How many entries back a player's latest is looked for.
SEAT_REACH = 1000


def latest_of_seat(view: View, player: str) -> Entry | None:
    """The latest live entry that a player made from their seat."""
    for number in range(view.head.number, max(view.head.number - SEAT_REACH, 1), -1):
        entry = view.entry(number)
        if _is_by(entry, player) and _is_live(view, entry):
            return entry
    return None


def check_own_undo(view: View, seat: Seat, number: int | None) -> None:
    """Refuse unless the player may undo this entry, or with None their latest."""
    latest = latest_of_seat(view, seat.player)
    if latest is None:
        raise NotAllowed(f"{seat.player} has no recent entry of their own to undo.")
    if number != latest.number and action_named(latest.header.action).PERMANENT:
        raise NotAllowed(
            f"{seat.player}'s latest entry, {latest.number}, is for good. Only the GM can undo an earlier one."
        )
    if number not in (None, latest.number):
        raise NotAllowed(f"{seat.player} can undo only their own latest entry, which is {latest.number}.")
    if reason := next(_reasons_against(view, seat, latest), None):
        raise NotAllowed(f"Entry {latest.number} {reason}, so only the GM can undo it.")


def _reasons_against(view: View, seat: Seat, entry: Entry) -> Iterator[str]:
    if _shows_or_uses_chance(entry):
        yield "used chance or showed a card"
    if entry.header.day != view.load(Calendar).day:
        yield "was on another day"
    then, now = (each.load(Sitting, entry.header.party) for each in (view.as_of(entry.number), view))
    if then.state() != now.state():
        yield "is not of this game session"
    others = (_involved(entry) | _owners_of_containers(view, entry)) - set(seat.pcs)
    for later in view.entries(range(entry.number + 1, view.head.number + 1)):
        if (acted := others & _actors(view, later, seat)) and _is_live(view, later):
            yield f"involves {name_of(view, min(acted))}, who has acted since in entry {later.number}"


def _is_played(entry: Entry) -> bool:
    """Whether a player did something by it. A request only asks."""
    return entry.header.seat and part_of(entry.header.action) != "request"


def _is_by(entry: Entry, player: str) -> bool:
    return _is_played(entry) and fold(entry.header.author) == fold(player)


def _is_live(view: View, entry: Entry) -> bool:
    return entry.header.undoes is None and view.undone_by(entry.number) is None


def _shows_or_uses_chance(entry: Entry) -> bool:
    """Whether anyone learnt something by it, which taking it back would not make them forget."""
    passes_a_secret = any(is_digest(moved["slot"]) for _, moved in entry.facts(MOVED))
    return bool(entry.header.opens or entry.facts(DRAWN, ROLLED) or passes_a_secret)


def _involved(entry: Entry) -> set[str]:
    """Every holder that it rests on."""
    named = (key.partition(":")[2] for key in entry.header.reads if kind_of(key) == Named.KIND)
    return {ref for ref in named if kind_of(ref) in OWNERS and kind_of(ref) != "party"}


def _owners_of_containers(view: View, entry: Entry) -> set[str]:
    return {owner_of(view, each.to) for each in transfers_in(entry) if kind_of(each.to) == ITEM}


def _actors(view: View, entry: Entry, seat: Seat) -> set[str]:
    """Who acts in an entry: whoever pays, gives, spends, rolls or plays. The world counts only towards this seat."""
    handed = [*(each[:2] for each in payments_in(entry)), *(each[2:] for each in transfers_in(entry))]
    found = {owner_of(view, giver) for giver, taker in handed if giver != WORLD or taker in seat.pcs}
    for step in entry.steps:
        if isinstance(who := step.values.get("who"), str):
            found.add(who)
        if step.key == "counter.spent":
            found.update(step.values["holders"])
    if _is_played(entry):
        found.update(pc for each in seats(view) if _is_by(entry, each.player) for pc in each.pcs)
    return found
