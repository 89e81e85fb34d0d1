"""P1 to P4: the deal, and the ways in which it can end a bout at once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ledger.cards.dealing import card_in, cards_in, draw, fresh_pile, move, shuffle, turn_up
from ledger.cards.pile import STOCK, Pile
from ledger.cards.playing import ACE, JACK, JOKER, SUITS, suit_of, value_of
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.games.prodigy.cardplay.bout import HAND, RESISTANCE, Bout
from ledger.journal.encoding import Json
from ledger.typed import quote
from ledger.world.hearts import in_hand, played_against
from ledger.world.names import name_of
from ledger.world.parties import for_party
from ledger.world.sheet import Sheet, in_play
from ledger.world.travel import Place, place_of

PERSUASION = "orator"

# How a skill ends a bout, given its status and the undefeated cards. It returns the outcome.
Ending = Callable[[Decision, Bout, str, list[str]], Json]


class Resistance(NamedTuple):
    """What a PC is up against. `name` is for the prompts that ask for its cards."""

    name: str
    tier: int


def noun_for(bout: Bout) -> str:
    return "persuade" if bout.skill == PERSUASION else "contest"


def day_rate(view: View, party: str) -> int:
    place = place_of(view, party)
    rate = view.rely_on(Place, place).day_rate if place else None
    if rate is not None:
        return rate
    if place is None:
        hint = "Add one: `campaign place add NAME --day-rate 5sp`."
        raise Refused("P7", "Bribes and debts need a day rate, and there is no place yet.", hint)
    name = name_of(view, place)
    hint = f"Give it one: `campaign place set {quote(name)} --day-rate 5sp`."
    raise Refused("P7", f"Bribes and debts need a day rate, and {name} has none.", hint)


def check_free(decision: Decision) -> None:
    bout = decision.rely_on(Bout, decision.party)
    if bout.is_open:
        noun = noun_for(bout)
        raise Refused(
            "G7",
            f"{name_of(decision, bout.pc)} is in the middle of another attempt.",
            for_party(
                decision,
                decision.party,
                f"`campaign {noun} show` says what is next; `campaign {noun} abandon --why REASON` drops it.",
            ),
            entry=bout.entry,
        )


def check_distinct(view: View, people: Sequence[str]) -> None:
    if twice := [person for person in people if people.count(person) > 1]:
        raise BadInput(f"{name_of(view, twice[0])} is named twice.")


def begin(decision: Decision, pc: str, skill: str, companions: Sequence[str], opposing: int) -> Bout:
    check_free(decision)
    # Asked for now, since a refusal that came only with a diamond would tell of a face-down card.
    day_rate(decision, decision.party)
    fighters = [person for person in companions if in_play(decision, person).skill("combatant") > 0]
    bout = decision.rely_on(Bout, decision.party)
    bout.begin(decision.number, skill, pc, list(companions), fighters, opposing)
    decision.within = decision.number
    return bout


def deal(decision: Decision, bout: Bout, against: Resistance, end: Ending) -> Json:
    """Deal both sides, and end the bout if the deal decides it."""
    pile = fresh_pile(decision, bout.pile, "jokers")
    cards = _draw_resistance(decision, pile, against)
    status, stakes = _read_resistance(decision, bout, pile, cards)
    if status == "open":
        status = _draw_hand(decision, bout, pile, len(cards))
        stakes += in_hand(decision, [bout.pc], bout.hand)
    seen = in_sight(decision, bout)
    if status == "open":
        return {"status": status, **seen, "stakes": stakes}
    if status == "lost":
        # Every card now stands against the PC, the ones that were face down too.
        stakes += face(
            decision, bout, cards, already=[stake["card"] for stake in stakes if stake["effect"] != "benefit"]
        )
    ended = end(decision, bout, status, cards if status == "lost" else [])
    return {**seen, "revealed": cards, "face_down": 0, "against": cards, "paid": 0, **ended, "stakes": stakes}


def face(decision: Decision, bout: Bout, cards: Sequence[str], already: Sequence[str] = ()) -> list[Json]:
    """T5: the stakes as these cards come face up. The two Jokers count once between them."""
    return played_against(decision, [bout.pc], [card for card in cards if card not in already], can_lose=True)


def is_fatal(stakes: Sequence[Json]) -> bool:
    return any(stake["effect"] == "loses" for stake in stakes)


def _read_resistance(decision: Decision, bout: Bout, pile: Pile, cards: list[str]) -> tuple[str, list[Json]]:
    first = cards[0]
    if first == JOKER:
        stakes = face(decision, bout, [first])
        if is_fatal(stakes):
            return "lost", stakes
        decision.explain("cardplay.first_joker", "P2", card=first)
        return "won", stakes
    if value_of(first) == ACE:
        decision.explain("cardplay.first_ace", "P2", card=first)
        return "lost", []
    revealed = turn_up(
        decision, pile, pile.zone(RESISTANCE)[: decision.rely_on(Sheet, bout.pc).skill("grokist")]
    )
    if revealed:
        decision.explain("cardplay.grokked", "P3", pc=bout.pc, cards=revealed, trump=suit_of(first))
    else:
        decision.explain("cardplay.blind", "P3", pc=bout.pc)
    stakes = face(decision, bout, revealed)
    return "lost" if is_fatal(stakes) else "open", stakes


def _draw_hand(decision: Decision, bout: Bout, pile: Pile, needed: int) -> str:
    tier = decision.rely_on(Sheet, bout.pc).skill(bout.skill)
    bout.hold(draw(decision, pile, tier, HAND, f"{name_of(decision, bout.pc)}'s hand"))
    decision.explain("cardplay.hand", "P4", pc=bout.pc, skill=bout.skill, tier=tier, cards=list(bout.hand))
    if tier < needed:
        decision.explain("cardplay.outnumbered", "P4", held=tier, needed=needed)
        return "lost"
    return "open"


def _draw_resistance(decision: Decision, pile: Pile, against: Resistance) -> list[str]:
    cards = draw(decision, pile, max(against.tier, 1), RESISTANCE, against.name, face_down=True)
    while against.tier == 0 and value_of(cards[0]) >= JACK:
        move(decision, pile, pile.zone(RESISTANCE)[0], RESISTANCE, STOCK)
        decision.explain("cardplay.put_back", "P1", card=cards[0])
        cards = draw(decision, pile, 1, RESISTANCE, f"{against.name}'s redraw", face_down=True)
    decision.explain("cardplay.resisted", "P1", tier=against.tier, cards=pile.zone(RESISTANCE))
    return cards


def resistance_of(view: View, bout: Bout) -> list[str]:
    """Secret, until the player's cards have been played."""
    return cards_in(view, view.rely_on(Pile, bout.pile), RESISTANCE)


def in_sight(view: View, bout: Bout) -> Json:
    """What the players can see of the table."""
    pile = view.load(Pile, bout.pile)
    revealed = pile.face_up(RESISTANCE)
    trump = suit_of(card_in(view, pile, revealed[0])) if revealed else None
    return {
        "revealed": revealed,
        "face_down": len(pile.face_down),
        "trump": SUITS[trump] if trump else None,
        "hand": [card for place, card in enumerate(bout.hand) if place not in bout.discarded],
    }


def finish(decision: Decision, bout: Bout, status: str) -> None:
    shuffle(decision, decision.rely_on(Pile, bout.pile))
    bout.end(status)
