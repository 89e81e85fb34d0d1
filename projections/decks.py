"""Where the cards of the GM's own decks are."""

from ledger.cards.dealing import card_in, cards_in
from ledger.cards.decks import DISCARDS, REMOVED, TABLE
from ledger.cards.pile import TOP, Pile
from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.world.names import everyone, name_of
from projections.formatting import Formatter
from projections.report import Report
from projections.text import columns, counted, heading, section

ZONES = {TOP: "On top", TABLE: "On the table", DISCARDS: "Discards", REMOVED: "Removed"}


def zone_data(view: View, pile: Pile, zone: str, *, gm: bool) -> Json:
    down = [slot for slot in pile.zone(zone) if slot in pile.face_down]
    data: Json = {"cards": pile.face_up(zone), "face_down": len(down)}
    return data | {"hidden": [card_in(view, pile, slot) for slot in down]} if gm else data


def deck(view: View, ref: str, *, gm: bool) -> Report:
    pile, formatter = view.load(Pile, ref), Formatter.of(view, gm=gm)
    data = {
        "name": name_of(view, ref),
        "kind": pile.kind,
        "size": len(pile.cards),
        "left": pile.left,
        **{zone: zone_data(view, pile, zone, gm=gm) for zone in ZONES},
        "hands": {
            name_of(view, zone): zone_data(view, pile, zone, gm=gm)
            for zone in pile.zones
            if zone not in ZONES
        },
    }
    rows = (
        (ZONES.get(zone) or name_of(view, zone), formatter.cards(slots)) for zone, slots in pile.zones.items()
    )
    title = heading(f"{data['name']}: {pile.left} of {counted(len(pile.cards), 'card')} left to draw")
    return Report(data, [title, *columns(rows, indent="  ")])


def decks(view: View) -> Report:
    piles = [(named.name, view.load(Pile, named.key)) for named in everyone(view, "deck")]
    found = [
        {"name": name, "kind": pile.kind, "size": len(pile.cards), "left": pile.left} for name, pile in piles
    ]
    rows = ((name, pile.kind, f"{pile.left} of {len(pile.cards)} left") for name, pile in piles)
    return Report(
        {"decks": found}, columns(rows) or ["No decks yet. Make one with `campaign deck new NAME`."]
    )


def hands_of(view: View, holder: str, *, gm: bool) -> Report:
    piles = {named.name: view.load(Pile, named.key) for named in everyone(view, "deck")}
    held = {name: pile for name, pile in piles.items() if pile.zone(holder)}
    rows = ((name, Formatter.of(view, gm=gm).cards(pile.zone(holder))) for name, pile in held.items())
    data = {name: zone_data(view, pile, holder, gm=gm) for name, pile in held.items()}
    return Report({"hands": data}, section("Cards", columns(rows)))


def cards_for_gm(view: View, ref: str, zone: str) -> list[str]:
    return cards_in(view, view.load(Pile, ref), zone)
