"""Whose luck is unusual, with one allowance of false alarms for the whole table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.chance.notation import faces_of
from projections.chance.luck import Record
from projections.chance.odds import card_odds, dice_odds, face_odds, lean_odds

# Fair play has anything at the table called unusual less often than this.
FALSE_ALARMS = 0.001
# So few are never called unusual, and so few are never called ordinary.
A_HANDFUL, SMALLEST_SAMPLE = 10, 30
TOO_FEW, ORDINARY, UNUSUAL = "too few", "ordinary", "unusual"


class Total(NamedTuple):
    got: int
    expected: float
    chance: float
    exact: bool
    verdict: str


class Lean(NamedTuple):
    chance: float
    verdict: str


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
    total: Total


class Fortune(NamedTuple):
    """`chance` is that of the sum. For dice, `verdict` covers each kind's faces and total, and the lean."""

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
    # Of several kinds of die, with each die weighed alike.
    lean: Lean | None = None


def judged(records: Sequence[Record], false_alarms: float = FALSE_ALARMS) -> list[Fortune]:
    """Dice and cards each have half of the allowance, so that dice are judged the same with or without the cards.

    Each half is shared equally among its tests: the faces and the total of each roller's each kind of die,
    and the sum and the lean of a roller who has several kinds.
    """
    sizes = [[each.total() for each in record.dice.values()] for record in records]
    of_dice = 2 * sum(size >= A_HANDFUL for own in sizes for size in (*own, sum(own) * (len(own) > 1)))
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


def _total(dice: Mapping[str, Counter[int]], share: float) -> Total:
    rolls = Counter({die: counts.total() for die, counts in dice.items()})
    got = sum(face * count for counts in dice.values() for face, count in counts.items())
    par, chance, exact = dice_odds(rolls, got)
    return Total(got, round(par, 2), chance, exact, _verdict(rolls.total(), chance, share))


def _dice(record: Record, share: float) -> Fortune:
    kinds = sorted(record.dice, key=lambda it: (len(faces_of(it)), it))
    faces = [_faces(die, record.dice[die], share) for die in kinds]
    count, total, lean = sum(each.count_ for each in faces), faces[0].total, None
    if len(kinds) > 1:
        total, chance = _total(record.dice, share), lean_odds(record.dice)
        lean = Lean(chance, _verdict(count, chance, share))
    others = [lean and lean.verdict, *(it for each in faces for it in (each.verdict, each.total.verdict))]
    verdict = UNUSUAL if UNUSUAL in others else total.verdict
    return Fortune(record.player, "dice", count, *total[:4], verdict, total.verdict, faces, lean)


def _faces(die: str, counts: Counter[int], share: float) -> Faces:
    (chance, face), rolls = face_odds(die, counts), counts.total()
    verdict, par = _verdict(rolls, chance, share), rolls / len(faces_of(die))
    face, total = face if verdict == UNUSUAL else None, _total({die: counts}, share)
    return Faces(die, rolls, dict(sorted(counts.items())), par, chance, face, verdict, total)


def _cards(record: Record, share: float) -> Fortune:
    (par, chance), count = card_odds(record.chances, record.high), len(record.chances)
    verdict = _verdict(count, chance, share)
    return Fortune(record.player, "cards", count, record.high, round(par, 2), chance, False, verdict, verdict)
