"""Each player's luck, against the odds."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple

from ledger.cards.dealing import stock_of
from ledger.cards.pile import DRAWN, Pile
from ledger.cards.playing import JACK, STANDARD, value_of
from ledger.chance.notation import faces_of
from ledger.chance.seeds import ROLLED
from ledger.engine.view import View
from ledger.journal.encoding import Json, decode
from ledger.journal.entry import Entry
from ledger.world.names import kind_of, name_of
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.text import counted

SMALLEST_SAMPLE = 30
# Rarer than this, shared out among everyone compared, is worth a remark.
REMARKABLE = 0.001
# Beyond this much arithmetic, the sample is so large that the normal curve serves.
MOST_WORK = 5_000_000
HIGH_CARDS = {card for card in STANDARD if value_of(card) >= JACK}


@dataclass
class Record:
    dice: Counter[str] = field(default_factory=Counter)
    total: int = 0
    # For each card drawn, the chance that it would be high.
    chances: list[float] = field(default_factory=list)
    high: int = 0


class Fortune(NamedTuple):
    player: str
    of: str
    count_: int
    got: int
    expected: float
    chance: float
    exact: bool
    verdict: str = ""


def as_far_from_par(weights: Sequence[float], at: int, par: float) -> float:
    """The chance of landing at least as far from par, on either side."""
    return min(
        1.0, sum(weight for value, weight in enumerate(weights) if abs(value - par) >= abs(at - par) - 1e-9)
    )


def _by_normal_curve(distance: float, variance: float) -> float:
    return min(1.0, 2 * NormalDist().cdf((0.5 - abs(distance)) / variance**0.5)) if variance else 1.0


def dice_odds(dice: Counter[str], total: int) -> tuple[float, float, bool]:
    """Par, the chance of a total as far from it, and whether that chance is exact."""
    faces = [faces_of(die) for die in dice.elements()]
    lowest, spread = sum(each[0] for each in faces), sum(len(each) - 1 for each in faces)
    par = lowest + spread / 2
    if len(faces) * spread > MOST_WORK:
        return par, _by_normal_curve(total - par, sum((len(each) ** 2 - 1) / 12 for each in faces)), False
    weights = [1.0]
    for sides in map(len, faces):
        sums = [0.0, *accumulate(weights)]
        weights = [
            (sums[min(value + 1, len(weights))] - sums[max(value + 1 - sides, 0)]) / sides
            for value in range(len(weights) + sides - 1)
        ]
    return par, as_far_from_par(weights, total - lowest, spread / 2), True


def card_odds(chances: Sequence[float], high: int) -> tuple[float, float]:
    """Par is exact. Taking the draws as independent makes a streak look a little likelier than it is."""
    par = sum(chances)
    if len(chances) ** 2 > MOST_WORK:
        return par, _by_normal_curve(high - par, sum(chance * (1 - chance) for chance in chances))
    weights = [1.0]
    for chance in chances:
        weights = [
            miss * (1 - chance) + hit * chance for miss, hit in zip([*weights, 0], [0, *weights], strict=True)
        ]
    return par, as_far_from_par(weights, high, par)


class Luck:
    """It uses only face-up cards, and only piles whose face-down cards are among those `opened`."""

    def __init__(self, view: View, opened: Container[str]) -> None:
        self.view = view
        self.opened = opened
        self.records: dict[str, Record] = {}

    def take(self, entry: Entry) -> None:
        arguments = entry.header.args
        actor = next((ref for key in ("pc", "who") if kind_of(ref := str(arguments.get(key))) == "pc"), None)
        if actor:
            for _, roll in entry.facts(ROLLED):
                self._record(actor).dice[roll["die"]] += len(roll["faces"])
                self._record(actor).total += sum(roll["faces"])
        if any(self._drawer(draw, actor) for _, draw in entry.facts(DRAWN)):
            self._take_draws(entry, actor)

    def _record(self, pc: str) -> Record:
        return self.records.setdefault(
            self.view.load(Sheet, pc).detail("player") or name_of(self.view, pc), Record()
        )

    def _drawer(self, draw: Json, actor: str | None) -> str | None:
        if "card" not in draw:
            return None
        return draw["to"] if kind_of(draw["to"]) == "pc" else actor if draw["to"] == "hand" else None

    def _take_draws(self, entry: Entry, actor: str | None) -> None:
        before = self.view.as_of(entry.number - 1)
        for row in entry.events:
            kind, _, key = row.originator_id.partition(":")
            if kind != Pile.KIND:
                continue
            pile, fields = before.load(Pile, key), decode(row.state)
            pc = self._drawer(fields, actor) if row.topic == DRAWN else None
            if pc and HIGH_CARDS & set(pile.cards) and all(slot in self.opened for slot in pile.face_down):
                stock = stock_of(before, pile)
                self._record(pc).chances.append(sum(card in HIGH_CARDS for card in stock) / len(stock))
                self._record(pc).high += fields["card"] in HIGH_CARDS
            pile.evolve_from(row, fields)

    def report(self) -> Answer:
        found: list[Fortune] = []
        for player, record in self.records.items():
            if record.dice:
                par, chance, exact = dice_odds(record.dice, record.total)
                found.append(
                    Fortune(player, "dice", record.dice.total(), record.total, round(par, 2), chance, exact)
                )
            if record.chances:
                par, chance = card_odds(record.chances, record.high)
                found.append(
                    Fortune(player, "cards", len(record.chances), record.high, round(par, 2), chance, False)
                )
        found = [each._replace(verdict=_verdict(each, len(found))) for each in found]
        return Answer({"luck": found}, *map(_in_words, found))


def _verdict(luck: Fortune, compared: int) -> str:
    if luck.count_ < SMALLEST_SAMPLE:
        return "too few"
    return "unusual" if luck.chance < REMARKABLE / compared else "ordinary"


def _in_words(luck: Fortune) -> str:
    if luck.of == "dice":
        facts = f"{counted(luck.count_, 'die', 'dice')} came to {luck.got:,}"
    else:
        facts = f"{counted(luck.count_, 'card')} held {luck.got:,} of jack or better"
    chance = luck.chance
    one_in = f"one time in {1 / chance:,.0f}" if chance > 1e-6 else "less than one time in a million"
    often = "most of the time" if chance > 0.6 else one_in
    verdict = {
        "too few": "That is too few to say anything.",
        "ordinary": f"Fair play strays that far {often}: nothing unusual.",
        "unusual": f"Fair play strays that far {often}. That is worth a look, and is no proof.",
    }[luck.verdict]
    return f"{luck.player}: {facts}, where {luck.expected:,g} is par. {verdict}"
