"""What a card means, and what a d20 makes of it."""

from typing import NamedTuple

from ledger.cards.playing import ACE, JACK, KING, QUEEN, STANDARD, suit_of, value_of

INGREDIENTS, SOCIAL, EVENT = "ingredients", "social", "event"
BOSS, QUEST, MERCHANT = "boss", "side quest", "merchant"
FACE_KINDS = {KING: BOSS, QUEEN: QUEST, JACK: MERCHANT}
SUIT_KINDS = {"H": INGREDIENTS, "D": INGREDIENTS, "S": SOCIAL, "C": EVENT}
SUIT_TIERS = {"H": 1, "D": 2, "C": 3, "S": 4}
# E4: how each face card can end. A success comes first, then a failure.
ENDINGS = {
    BOSS: ("won", "lost", "fled"),
    QUEST: ("done", "failed", "declined"),
    MERCHANT: ("traded", "passed"),
}
# The endings that a PC can choose. The others say how they fared, which takes a roll or the GM's word.
WALKING_AWAY = {BOSS: "fled", QUEST: "declined", MERCHANT: "passed"}
YIELDING = (INGREDIENTS, BOSS, QUEST)

STATS = ("combat", "foraging", "social")
MOST_STARS = 5
# E6: what a bonus or a bar calls every roll of this game, and the end of a job.
EXPLORATION, JOB_ENDS = "exploration", "the job ends"
# The cards that a complication can say to flip next.
FARTHEST, NEXT = "farthest", "next"
YIELD_DICE = {1: "d6", 2: "d8", 3: "d10", 4: "d12"}


class Degree(NamedTuple):
    name: str
    success: bool
    extra_portions: int = 0
    # The table that it sends the player to.
    table: str | None = None


CRITICAL_FAILURE = Degree("critical failure", False, table="complications")
NO_AND = Degree("no, and", False)
NO_BUT = Degree("no, but", False)
YES_BUT = Degree("yes, but", True)
YES_AND = Degree("yes, and", True, 2)
CRITICAL_SUCCESS = Degree("critical success", True, 4, "rewards")


def degree_of(natural: int, total: int) -> Degree:
    """E2: a natural 1 or 20 decides alone."""
    if natural == 1:
        return CRITICAL_FAILURE
    if natural == 20:
        return CRITICAL_SUCCESS
    if total <= 5:
        return NO_AND
    if total <= 10:
        return NO_BUT
    return YES_BUT if total <= 15 else YES_AND


def is_face(card: str) -> bool:
    return value_of(card) in FACE_KINDS


def kind_of_card(card: str) -> str:
    return FACE_KINDS.get(value_of(card)) or SUIT_KINDS[suit_of(card) or ""]


def tier_of(card: str) -> int | None:
    """E4: only a face card has one."""
    return SUIT_TIERS[suit_of(card) or ""] if is_face(card) else None


def number_of(card: str) -> int:
    """The row of its table: a face card's tier, or else its pips, with the ace as 1."""
    return tier_of(card) or (1 if value_of(card) == ACE else value_of(card))


def faces_for(stars: int) -> list[str]:
    """E1: each star lets in one more suit. The fifth, by house default, doubles the two hardest."""
    suits = [suit for suit, tier in SUIT_TIERS.items() if tier <= stars]
    if stars == MOST_STARS:
        suits += ["C", "S"]
    return [card for suit in suits for card in STANDARD if is_face(card) and suit_of(card) == suit]


def deck_with(faces: list[str]) -> list[str]:
    """E1: ace to 10 of every suit, and these."""
    return sorted([card for card in STANDARD if not is_face(card)] + faces, key=STANDARD.index)
