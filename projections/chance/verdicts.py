"""Whose luck is unusual, with one allowance of false alarms for the whole table."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ledger.chance.notation import faces_of
from projections.chance.luck import Record
from projections.chance.odds import card_odds, dice_odds, face_odds

# Fair play has anything at the table called unusual less often than this.
FALSE_ALARMS = 0.001
# So few are never called unusual, and so few are never called ordinary.
A_HANDFUL, SMALLEST_SAMPLE = 10, 30
TOO_FEW, ORDINARY, UNUSUAL = "too few", "ordinary", "unusual"


class Faces(NamedTuple):
    die: str
    count_: int
    # Of each face that came up.
    counts: dict[int, int]
    expected: float
    chance: float
    # The one that stands out, if the verdict is unusual and one does.
    face: int | None
    verdict: str


class Fortune(NamedTuple):
    """`chance` is that of the sum. For dice, `verdict` covers the faces too."""

    player: str
    of: str
    count_: int
    got: int
    expected: float
    chance: float
    exact: bool
    verdict: str
    sum_verdict: str
    faces: Sequence[Faces] = ()


def judged(records: Sequence[Record], false_alarms: float = FALSE_ALARMS) -> list[Fortune]:
    """Dice and cards each have half of the allowance, so that dice are judged the same with or without the cards.

    Each half is shared equally among its tests: one for each sum, and one for each roller's each kind of die.
    """
    sizes = [[each.total() for each in record.dice.values()] for record in records]
    of_dice = sum(size >= A_HANDFUL for own in sizes for size in (*own, sum(own)))
    of_cards = sum(len(record.chances) >= A_HANDFUL for record in records)
    found = []
    for record in records:
        if record.dice:
            found.append(_dice(record, false_alarms / 2 / max(of_dice, 1)))
        if record.chances:
            found.append(_cards(record, false_alarms / 2 / max(of_cards, 1)))
    return found


def _verdict(count: int, chance: float, share: float) -> str:
    if count >= A_HANDFUL and chance < share:
        return UNUSUAL
    return TOO_FEW if count < SMALLEST_SAMPLE else ORDINARY


def _dice(record: Record, share: float) -> Fortune:
    dice = Counter({die: counts.total() for die, counts in record.dice.items()})
    total = sum(face * count for counts in record.dice.values() for face, count in counts.items())
    par, chance, exact = dice_odds(dice, total)
    of_the_sum = _verdict(dice.total(), chance, share)
    faces = [
        _faces(die, record.dice[die], share) for die in sorted(dice, key=lambda it: (len(faces_of(it)), it))
    ]
    verdict = UNUSUAL if any(each.verdict == UNUSUAL for each in faces) else of_the_sum
    return Fortune(
        record.player, "dice", dice.total(), total, round(par, 2), chance, exact, verdict, of_the_sum, faces
    )


def _faces(die: str, counts: Counter[int], share: float) -> Faces:
    (chance, face), rolls = face_odds(die, counts), counts.total()
    verdict = _verdict(rolls, chance, share)
    par = rolls / len(faces_of(die))
    return Faces(
        die, rolls, dict(sorted(counts.items())), par, chance, face if verdict == UNUSUAL else None, verdict
    )


def _cards(record: Record, share: float) -> Fortune:
    (par, chance), count = card_odds(record.chances, record.high), len(record.chances)
    verdict = _verdict(count, chance, share)
    return Fortune(record.player, "cards", count, record.high, round(par, 2), chance, False, verdict, verdict)
