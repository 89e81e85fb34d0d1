"""P1 to P4: the deal, and the ways in which it can end an attempt at once."""

from collections.abc import Callable, Sequence

from ledger.cards.dealing import card_in, cards_in, draw, fresh_pile, move, shuffle, turn_up
from ledger.cards.pile import STOCK, Pile
from ledger.cards.playing import ACE, JACK, JOKER, SUITS, suit_of, value_of
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.prodigy.cardplay.attempt import HAND, RESISTANCE, Attempt
from ledger.games.prodigy.cardplay.outcomes import Dealt, Ended, Visible
from ledger.games.prodigy.cardplay.tiers import Trial
from ledger.play.hearts import BENEFIT, Stake, as_playing_card, in_hand, is_fatal, played_against
from ledger.world.names import name_of
from ledger.world.parties import in_party
from ledger.world.settings import setting
from ledger.world.sheet import Sheet, in_play
from ledger.world.travel import Place, place_of

# How a skill ends an attempt, given its status and the undefeated cards. It returns the outcome.
Ending = Callable[[Decision, Attempt, str, list[str]], Ended]


def day_rate(view: View, party: str) -> int:
    """P7: that of the party's place. It is refused if there is none."""
    place = place_of(view, party)
    rate = view.rely_on(Place, place).day_rate if place else None
    if rate is not None:
        return rate
    if place is None:
        hint = Remedy("cardplay.add_place")
        raise Refused("P7", "Bribes and debts need a day rate, and there is no place yet.", hint)
    name = name_of(view, place)
    hint = Remedy("cardplay.set_day_rate", place=name)
    raise Refused("P7", f"Bribes and debts need a day rate, and {name} has none.", hint)


def check_free(decision: Decision) -> None:
    """G7: a party has one attempt at a time."""
    attempt = decision.rely_on(Attempt, decision.party)
    if attempt.is_open:
        raise Refused(
            "G7",
            f"{name_of(decision, attempt.pc)} is in the middle of another attempt.",
            in_party(decision, decision.party, Remedy("cardplay.finish_first", part=attempt.part)),
            entry=attempt.entry,
        )


def check_distinct(view: View, people: Sequence[str]) -> None:
    if twice := [person for person in people if people.count(person) > 1]:
        raise BadInput(f"{name_of(view, twice[0])} is named twice.")


def begin(decision: Decision, pc: str, skill: str, companions: Sequence[str], opposing: int) -> Attempt:
    """Open the party's attempt, before any card is drawn."""
    check_free(decision)
    # Asked for now, since a refusal that came only with a diamond would tell of a face-down card.
    day_rate(decision, decision.party)
    fighters = [person for person in companions if in_play(decision, person).skill("combatant") > 0]
    attempt = decision.rely_on(Attempt, decision.party)
    attempt.begin(decision.number, skill, pc, list(companions), fighters, opposing)
    decision.within = decision.number
    return attempt


def deal(decision: Decision, attempt: Attempt, trial: Trial, end: Ending) -> Dealt:
    """Deal both sides, and end the attempt if the deal decides it."""
    tiers, pile = trial.take(decision), fresh_pile(decision, attempt.pile, "jokers")
    cards = _draw_resistance(decision, pile, trial.against or "the obstacle", tiers.resistance)
    status, stakes = _read_resistance(decision, attempt, pile, cards)
    if status == "open":
        status = _draw_hand(decision, attempt, pile, tiers.hand, len(cards))
        stakes += in_hand(decision, [attempt.pc], attempt.hand)
    seen = visible(decision, attempt)
    if status == "open":
        return Dealt(status, seen, stakes)
    if status == "lost":
        # Every card now stands against the PC, the ones that were face down too.
        stakes += heart_stakes(
            decision,
            attempt,
            cards,
            already=[stake.card for stake in stakes if stake.effect != BENEFIT],
        )
    ended = end(decision, attempt, status, cards if status == "lost" else [])
    return Dealt(status, seen._replace(revealed=cards, face_down=0), stakes, cards, paid=0, ended=ended)


def heart_stakes(
    decision: Decision, attempt: Attempt, cards: Sequence[str], already: Sequence[str] = ()
) -> list[Stake]:
    """T5: the stakes as these cards come face up. The two Jokers count once between them."""
    return played_against(
        decision, [attempt.pc], [card for card in cards if card not in already], can_lose=True
    )


def _read_resistance(
    decision: Decision, attempt: Attempt, pile: Pile, cards: list[str]
) -> tuple[str, list[Stake]]:
    first = cards[0]
    if first == JOKER:
        stakes = heart_stakes(decision, attempt, [first])
        if is_fatal(stakes):
            return "lost", stakes
        decision.explain("cardplay.first_joker", "P2", card=first)
        return "won", stakes
    if value_of(first) == ACE:
        decision.explain("cardplay.first_ace", "P2", card=first)
        return "lost", []
    revealed = turn_up(
        decision, pile, pile.zone(RESISTANCE)[: decision.rely_on(Sheet, attempt.pc).skill("grokist")]
    )
    if revealed:
        decision.explain("cardplay.grokked", "P3", pc=attempt.pc, cards=revealed, trump=suit_of(first))
    else:
        decision.explain("cardplay.blind", "P3", pc=attempt.pc)
    stakes = heart_stakes(decision, attempt, revealed)
    return "lost" if is_fatal(stakes) else "open", stakes


def _draw_hand(decision: Decision, attempt: Attempt, pile: Pile, tier: int, needed: int) -> str:
    attempt.hold(draw(decision, pile, tier, HAND, f"{name_of(decision, attempt.pc)}'s hand"))
    decision.explain(
        "cardplay.hand", "P4", pc=attempt.pc, skill=attempt.skill, tier=tier, cards=list(attempt.hand)
    )
    if tier < needed:
        decision.explain("cardplay.outnumbered", "P4", held=tier, needed=needed)
        return "lost"
    return "open"


def _draw_resistance(decision: Decision, pile: Pile, name: str, tier: int) -> list[str]:
    cards = draw(decision, pile, max(tier, 1), RESISTANCE, name, face_down=True)
    while tier == 0 and value_of(cards[0]) >= JACK:
        move(decision, pile, pile.zone(RESISTANCE)[0], RESISTANCE, STOCK)
        decision.explain("cardplay.put_back", "P1", card=cards[0])
        cards = draw(decision, pile, 1, RESISTANCE, f"{name}'s redraw", face_down=True)
    decision.explain("cardplay.resisted", "P1", tier=tier, cards=pile.zone(RESISTANCE))
    return cards


def resistance_of(view: View, attempt: Attempt) -> list[str]:
    """Secret, until the player's cards have been played."""
    return cards_in(view, view.rely_on(Pile, attempt.pile), RESISTANCE)


def visible(view: View, attempt: Attempt) -> Visible:
    """What the players can see of the table."""
    pile = view.load(Pile, attempt.pile)
    revealed = pile.face_up(RESISTANCE)
    trump = suit_of(card_in(view, pile, revealed[0])) if revealed else None
    hand = [card for place, card in enumerate(attempt.hand) if place not in attempt.discarded]
    return Visible(revealed, len(pile.face_down), SUITS[trump] if trump else None, hand)


def losing_card(view: View, attempt: Attempt) -> str | None:
    """T5: the card that would lose the attempt if it came up against the PC."""
    heart = view.load(Sheet, attempt.pc).detail("heart")
    return as_playing_card(heart) if heart and setting(view, "tarot.heart_card") == "loses" else None


def finish(decision: Decision, attempt: Attempt, status: str) -> None:
    """Put the cards back, and close the attempt."""
    shuffle(decision, decision.rely_on(Pile, attempt.pile))
    attempt.end(status)
