"""P11: the consequences of the undefeated cards. Pure functions."""

from collections.abc import Callable, Sequence

from ledger.cards.playing import JACK, RED, suit_of, value_of
from ledger.journal.encoding import Json
from ledger.journal.steps import Step, step

STORIES = {
    "JH": "hired impostors blacken the party's name",
    "QH": "hired brigands ambush the party for its goods",
    "KH": "the party's followers and hirelings are got at: each rolls morale, which goes up by 1 on a failure",
    "AH": "they side with one of the party's enemies, or become one",
    "JC": "the party's lodgings are wrecked",
    "QC": "another faction is stirred up against the party",
    "KC": "they try to abduct someone dear to the party",
    "AC": "they throw all that they have at bringing the party down",
}


def repeated_by_ace(undefeated: Sequence[str]) -> str | None:
    """P10: the ace of spades repeats the highest undefeated red card."""
    reds = [card for card in undefeated if suit_of(card) in RED]
    return max(reds, key=value_of) if reds and "AS" in undefeated else None


def heart_terms(card: str) -> Json:
    """The consequence of one heart on its own, which is what a refused debt becomes."""
    if value_of(card) >= JACK:
        return {"kind": "story", "card": card, "text": STORIES[card]}
    return {"kind": "grudge", "days": value_of(card), "cards": [card]}


def consequences_of(
    undefeated: Sequence[str],
    day_rate: Callable[[], int],
    roll_d10s: Callable[[int], list[int]] | None,
) -> tuple[list[Json], list[Step]]:
    """The terms of each consequence. `roll_d10s` is None for someone with no Combatant rank."""
    cards, steps = list(undefeated), []
    if repeated := repeated_by_ace(cards):
        cards.append(repeated)
        steps.append(step("persuasion.repeated", "P10", card=repeated))
    hearts, clubs = (
        [card for card in cards if suit_of(card) == suit and value_of(card) < JACK] for suit in "HC"
    )
    found: list[Json] = []
    for at, card in enumerate(cards):
        if suit_of(card) == "D":
            amount = day_rate() * 2 ** value_of(card)
            steps.append(step("persuasion.debt", "P11", card=card, rate=day_rate(), doublings=value_of(card)))
            found.append(
                {"kind": "debt", "amount": amount, "card": card, "if_refused": heart_terms(card[:-1] + "H")}
            )
        elif card in STORIES:
            found.append({"kind": "story", "card": card, "text": STORIES[card]})
        elif hearts and at == cards.index(hearts[0]):
            found.append({"kind": "grudge", "days": sum(map(value_of, hearts)), "cards": hearts})
        elif clubs and card == clubs[0]:
            if roll_d10s is None:
                found.append({"kind": "gang", "people": sum(map(value_of, clubs)), "cards": clubs})
                continue
            rolls = list(zip(clubs, roll_d10s(len(clubs)), strict=True))
            hits = [club for club, face in rolls if face < value_of(club)]
            steps += [
                step("persuasion.temper", "P11", card=club, roll=face, hit=club in hits)
                for club, face in rolls
            ]
            if hits:
                found.append({"kind": "attack", "extra_fighters": len(hits) - 1, "cards": hits})
    return found, steps
