"""Giving a move's commands. This is what the service provides to `ledger.rules.moving`, in play and in replays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn, cast

from commands.service.actors import Actor, seats
from commands.service.admission import admitted, carry_out
from commands.service.context import Context, Recorded
from commands.service.host import Host
from commands.service.house_rules.binding import EmptyList, bound
from commands.service.options import Options
from ledger.engine.decision import Decision
from ledger.errors import Refused
from ledger.folding import fold
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.rules.moving import Play
from projections.documents.answer import Answer

NAMING_CARDS = ("deck discard", "deck return", "deck pass", "deck reveal")


def _no_parser(words: Sequence[str]) -> NoReturn:
    raise RuntimeError("No step's command holds other commands.")


class StepContext(Context):
    """The GM's authority, with no secret shown and no file in reach. It depends on nothing but the entry."""

    def __init__(self, play: Play, command: str) -> None:
        super().__init__(play.decision, Actor(play.decision.call.author), Options(), Host(_no_parser))
        # A step is for the move's party. But to `pc set`, a party is where the PC is to go.
        self.party = None if command == "pc set" else play.decision.party
        self._play = play

    def refuse(self, rule: str, message: str) -> None:
        self._play.decision.refuse(rule, message)

    def perform(self, action: Any, party: str | None = None) -> Recorded[Any]:
        outcome = self._play.perform(action)
        # A step has no entry of its own. The kept campaign's test shows that no step's command reads one.
        return Recorded(cast(Entry, None), outcome, Answer(outcome))


def give(play: Play, numbered: str, values: Sequence[Any]) -> Json | None:
    """Carry out a command whose blanks these values fill, and return its JSON. For an empty list, it does nothing."""
    decision = play.decision
    try:
        request = bound(numbered).request(decision, values)
    except EmptyList:
        if decision.rules < 2:
            raise
        return None
    context = StepContext(play, request.command)
    if decision.call.seat and decision.rules >= 2 and request.command in NAMING_CARDS:
        _check_cards_are_seen(decision, admitted(context, request))
    return carry_out(context, request).data


def _check_cards_are_seen(decision: Decision, arguments: Mapping[str, Any]) -> None:
    """G11: a player's move takes from their own hand only what they can see there.

    Otherwise they could find a blind card by naming each in turn, or be left with an entry for a slip of the finger.
    """
    # Only a move that names cards needs it.
    from ledger.cards.dealing import card_in
    from ledger.cards.decks import deck_pile, seen_in_hand

    own = [
        pc for seat in seats(decision) if fold(seat.player) == fold(decision.call.author) for pc in seat.pcs
    ]
    pile, holder = deck_pile(decision, arguments["name"]), arguments["holder"]
    hands = [hand for hand in own if holder in (hand, None)]
    if not (arguments["cards"] and hands):
        return
    in_hand = [slot for hand in hands for slot in seen_in_hand(pile, hand)]
    # A players' copy cannot tell what they saw.
    if decision.on_trust(slot for slot in in_hand if slot in pile.face_down):
        return
    seen = Counter(card_in(decision, pile, slot) for slot in in_hand)
    if holder is None:
        seen.update(card for zone in pile.zones if zone not in hands for card in pile.face_up(zone))
    for card in Counter(pile.reader.cards(arguments["cards"])) - seen:
        raise Refused("G5", f"{card} is not among the cards that {decision.call.author} can see there.")
