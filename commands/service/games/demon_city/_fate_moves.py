"""Choosing from an offer, and using a fate card."""

from collections.abc import Iterator

from commands.service.context import Context
from commands.service.moves import FIRST, USUAL, Ask, Move
from ledger.engine.view import View
from ledger.games.demon_city.fate import Fate, has_room
from ledger.games.demon_city.offers import FateOffer, offers_for
from ledger.games.demon_city.texts import reward_for
from ledger.world.names import everyone, name_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.spans import Blank
from projections.games.demon_city import fate


def moves(context: Context) -> Iterator[Move]:
    view = context.view
    for offer in fate.open_offers(view):
        yield from choices_on(view, offer)
    for pc in everyone(view, "pc"):
        cards = [] if pc.retired else list(dict.fromkeys(view.load(Fate, pc.key).cards))
        for card in cards:
            example = {"pc": pc.name, "card": card} if len(cards) > 1 else {"pc": pc.name}
            party = view.load(Sheet, pc.key).party
            reward = reward_for(view, card) or fate.in_its_spirit(view, card)
            yield Move("fate use", f"{pc.name}: use {card}", example, prompt=None, party=party, about=reward)


def _ways_to_take(view: View, held: Fate) -> Iterator[tuple[str, dict[str, object]]]:
    """H5: the words for each, and its arguments."""
    if has_room(view, held):
        yield "claim", {}
    cards = list(dict.fromkeys(held.cards))
    for card in cards:
        yield f"swap {card} for", {"give_up": card} if len(cards) > 1 else {"swap": True}


def choices_on(view: View, offer: FateOffer) -> Iterator[Move]:
    """H4: a claim and a pass for each PC whose turn it is."""
    foe = name_of(view, offer.foe)
    for pc in filter(offer.is_turn_of, offer.waiting):
        name, party, held = name_of(view, pc), view.load(Sheet, pc).party, view.load(Fate, pc)
        open_to_them = [each for each in offers_for(view, pc, offer.book.key) if each.is_open_to(pc)]
        which = {"offer": offer.number} if len(open_to_them) > 1 else {}
        claim = {"pc": name, "card": offer.left[0], **which}
        for verb, way in _ways_to_take(view, held):
            label, prompt = f"{name}: {verb} a card from {foe}", {"pc": Blank("PC"), "card": Blank("CARD")}
            yield Move(
                "fate claim",
                label,
                claim | way,
                {"card": offer.left},
                prompt,
                party,
                rank=USUAL if way else FIRST,
                asks={"card": Ask()},
            )
        label = f"{name}: take nothing from {foe}"
        yield Move("fate pass", label, {"pcs": [name], **which}, prompt={"pcs": Blank("PC")}, party=party)


def status(context: Context) -> Answer:
    return fate.status(context.view)
