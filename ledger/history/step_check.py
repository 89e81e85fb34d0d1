"""Holding the dice, cards and amounts that an entry's steps show against its events, in any game.

Each method of `StepCheck` from `paid` to `told` is a check that a claim can name. Its docstring is its
specification in docs/format-tables.md: how a claim is written, and when it is true.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import product, takewhile
from typing import Any, TypeVar

from ledger.cards.pile import OPENED
from ledger.chance.notation import parse
from ledger.chance.rolling import evaluate
from ledger.chance.seeds import REVEALED, ROLLED
from ledger.errors import MALFORMED, BadInput, Damaged
from ledger.history.claims import DEEP, Claim, declared_claims
from ledger.history.evidence import Evidence, values_at
from ledger.journal.encoding import Json, decode
from ledger.journal.steps import StoredStep
from ledger.money.purse import DEBITED
from ledger.play.hearts import as_playing_card

T = TypeVar("T")

ANYONE = "*"

_parsed = lru_cache(maxsize=1000)(parse)


class _OtherDice(Exception):
    """The events are not of the dice that a notation asks for."""


class _Bound:
    """A claim of one kind of step, ready to be checked."""

    def __init__(self, key: str, claim: Claim, holds: Callable[[], bool]) -> None:
        self.key, self.claim, self.holds = key, claim, holds

    def unfounded(self) -> Damaged:
        return Damaged(
            f'Its step {self.key} shows something that its events do not bear out ("{self.claim}").'
        )


def _all_among(shown: Iterable[Any], known: Iterable[Any]) -> bool:
    """It reads no more of `known` than it needs."""
    missing = list(shown)
    for value in known if missing else ():
        if not (missing := [each for each in missing if each != value]):
            break
    return not missing


class StepCheck:
    """The checks of one entry's steps. Steps of one kind must be borne out by different events, in order."""

    # What is being checked: an entry's steps, the values of one, and one of its claims.
    steps: Sequence[StoredStep]
    values: Json
    claim: _Bound

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._claims = {
            key: [
                _Bound(key, claim, partial(getattr(self, claim.check), *claim.words))
                for claim in claims
                if claim.check != DEEP
            ]
            for key, claims in declared_claims().items()
        }
        # The payments and rolls that steps show, by their places among the entry's events.
        self.shown: set[int] = set()
        # Each claim that nothing was paid or rolled, with the events that other steps must then show.
        self.left_to_others: list[tuple[_Bound, set[int]]] = []
        self._next: dict[_Bound, int] = {}

    def check(self, steps: Sequence[StoredStep], rules: int) -> None:
        """Raise `Damaged` at the first step that shows what the evidence does not bear out."""
        self.steps, self.shown, self.left_to_others, self._next = steps, set(), [], {}
        self._rules = rules
        for step in steps:
            for claim in self._claims.get(step["step"], ()):
                self.claim, self.values = claim, step["values"]
                try:
                    holds = claim.holds()
                except (*MALFORMED, BadInput):
                    holds = False
                if not holds:
                    raise claim.unfounded()
        for claim, places in self.left_to_others:
            if places - self.shown:
                raise claim.unfounded()

    # Money

    def paid(self, amount: str, payer: str, payee: str) -> bool:
        """`paid VALUE PAYER PAYEE`: It takes a `purse.debited` of that amount between them. `*` is anyone.
        An amount of 0 needs every payment between them in the entry to be taken by another step.
        """
        values = self.values
        return self._payment(values[amount], payer.format_map(values), payee.format_map(values))

    def split(self) -> bool:
        """`split`: It takes a payment of `share` from `payer` to each other holder in `among`. `amount`
        less a share for each is a remainder, smaller than their number. The next step is a
        `money.remainder` of that `payer` and `amount`, exactly if there is one.
        """
        payer, among, share = (self.values[name] for name in ("payer", "among", "share"))
        shares = (self._payment(share, payer, payee) for payee in among if payee != payer)
        remainder = self.values["amount"] - share * len(among)
        following = self.steps[[step["values"] is self.values for step in self.steps].index(True) + 1 :]
        told = [step["values"] for step in following[:1] if step["step"] == "money.remainder"]
        expected = [{"payer": payer, "amount": remainder}] if remainder else []
        return 0 <= remainder < len(among) and told == expected and share > 0 and all(shares)

    def follows(self, key: str) -> bool:
        """`follows STEP`: The step before is of that kind."""
        place = [step["values"] is self.values for step in self.steps].index(True)
        return place > 0 and self.steps[place - 1]["step"] == key

    def balance(self, amount: str, purse: str, paid: str) -> bool:
        """`balance VALUE PURSE PAID`: The purse held that much just before it paid `PAID` in the entry. If
        that is 0, any moment of the entry will do.
        """
        values = self.values
        return (values[amount], values[paid]) in self.evidence.balances(purse.format_map(values))

    def owed(self, amount: str, aggregate: str, principal: str, repayment: str) -> bool:
        """`owed VALUE AGGREGATE PATH TOPIC`: It is the newest `PATH` in the history, less the `amount` of
        each later `TOPIC`, up to one in this entry.
        """
        later, repaid = [], 0
        for topic, fields, is_new in self.evidence.history(aggregate.format_map(self.values)):
            if topic == repayment:
                if is_new:
                    later.append(repaid)
                repaid += fields["amount"]
            elif found := values_at(fields, principal):
                return self.values[amount] - (found[0] - repaid) in later
        return False

    # Dice

    def face(self, shown: str, die: str) -> bool:
        """`face VALUE DIE`: It takes that face from the entry's rolls of that die."""
        die = die.format_map(self.values)
        faces = [
            (place, face) for place, roll in self._rolls() if roll["die"] == die for face in roll["faces"]
        ]
        if not self._take(faces, lambda each: each[1] == self.values[shown]):
            return False
        self.shown.add(faces[self._next[self.claim] - 1][0])
        return True

    def roll(self, notation: str) -> bool:
        """`roll VALUE`: It takes a run of `chance.rolled` that fits the notation in `VALUE`, and gives the
        step's `total`, `faces` and `dropped`, where it has them.
        """
        return self._rolled(self.values[notation])

    def table(self, aggregate: str, house: str | None = None) -> bool:
        """`table AGGREGATE [DICE]`: As `roll`, for the `dice` of the newest `table.imported` in the
        history, or else `DICE`, or else the plain sum of one event. If `total` is null, the step has no
        `faces`.
        """
        if self.values["total"] is None:
            return not self.values.get("faces")
        notations = []
        for key in self.evidence.ids(aggregate, self.values):
            versions = (
                fields for topic, fields, _ in self.evidence.history(key) if topic == "table.imported"
            )
            notations.append(next(versions, {}).get("dice") or house)
        return self._rolled(*notations)

    def total(self, shown: str, key: str) -> bool:
        """`total VALUE STEP`: It is the `total` of a step of that kind. Or it was not rolled: the entry has
        fewer steps of that kind than of this one, and other steps take all its rolls.
        """
        if self.values[shown] is not None and self.told(shown, key, "total"):
            return True
        kinds = [step["step"] for step in self.steps]
        self.left_to_others.append((self.claim, {place for place, _ in self._rolls()}))
        return kinds.count(key) < kinds.count(self.claim.key)

    def sum(self, total: str, *parts: str) -> bool:
        """`sum VALUE VALUE...`: The first is the sum of the others."""
        return bool(self.values[total] == sum(self.values[part] for part in parts))

    # Cards

    def dealt(self, cards: str, zone: str) -> bool:
        """`dealt CARDS ZONE`: It takes each card from those that the entry draws or moves to the zone. One
        that the entry turns up may be shown by its name.
        """
        arrivals = self.evidence.arrivals(zone.format_map(self.values))
        return self._take_each(cards, arrivals)

    def opened(self, cards: str) -> bool:
        """`opened CARDS`: It takes each card from those that the entry turns up."""
        return self._take_each(cards, [(fields["value"],) for fields in self.evidence.of(OPENED)])

    def held(self, cards: str, pile: str, zone: str) -> bool:
        """`held CARDS PILE ZONE`: The zone held them all at one moment, from just before the entry to its
        end. An entry marked `declared` is exempt.
        """
        shown = Counter(values_at(self.values, cards))
        if self.evidence.header.declared or not shown:
            return True
        piles = self.evidence.ids(pile, self.values)
        return any(shown <= held for key in piles for held in self.evidence.held(key, zone))

    def heart(self, card: str, sheet: str) -> bool:
        """`heart VALUE SHEET`: As `latest`, for the `details.heart` of `sheet.described`, or that as a
        playing card. Cups, Pentacles, Swords and Wands are `H`, `D`, `S` and `C`. Page and Knight are `J`,
        and The Fool is `JK`.
        """
        hearts = self.evidence.latest(sheet.format_map(self.values), "sheet.described", "details.heart")
        return any(self.values[card] in (heart, as_playing_card(heart) or heart) for heart in hearts)

    # Anything

    def event(self, topic: str, *names: str) -> bool:
        """`event TOPIC NAME...`: It takes an event of the entry whose fields of those names equal the
        step's.
        """
        shown = [self.values[name] for name in names]
        return self._take(self.evidence.of(topic), lambda fields: list(map(fields.get, names)) == shown)

    def among(self, shown: str, topics: str, paths: str) -> bool:
        """`among VALUE TOPICS PATH`: Each value is at `PATH` in such an event of the entry."""
        return _all_among(values_at(self.values, shown), values_at(self.evidence.of(topics), paths))

    def latest(self, shown: str, topics: str, paths: str, aggregate: str) -> bool:
        """`latest VALUE TOPICS PATH AGGREGATE`: Each is at `PATH` in such an event of the history: one of
        this entry's, or the newest before it that has `PATH`.
        """
        keys = self.evidence.ids(aggregate, self.values)
        known = (value for key in keys for value in self.evidence.latest(key, topics, paths))
        return _all_among(values_at(self.values, shown), known)

    def earlier(self, shown: str, topic: str, paths: str, aggregate: str) -> bool:
        """`earlier VALUE TOPIC PATH AGGREGATE`: Each is at `PATH` in any such event of the history."""
        known = (
            value
            for key in self.evidence.ids(aggregate, self.values)
            for found, fields, _ in self.evidence.history(key)
            if found == topic
            for value in values_at(fields, paths)
        )
        return _all_among(values_at(self.values, shown), known)

    def told(self, shown: str, key: str, paths: str) -> bool:
        """`told VALUE STEP PATH`: Each is at `PATH` in a step of that kind in the entry."""
        others = [step["values"] for step in self.steps if step["step"] == key]
        return _all_among(values_at(self.values, shown), values_at(others, paths))

    def _take(self, items: Sequence[T], fits: Callable[[T], bool]) -> bool:
        """Use up the first item that fits, after the last one that this claim used."""
        for place in range(self._next.get(self.claim, 0), len(items)):
            if fits(items[place]):
                self._next[self.claim] = place + 1
                return True
        return False

    def _take_each(self, cards: str, items: Sequence[tuple[str, ...]]) -> bool:
        return all(self._take(items, lambda names: card in names) for card in values_at(self.values, cards))  # noqa: B023

    def _payment(self, amount: int, payer: str, payee: str) -> bool:
        """Not through `_take`: this runs for most entries of a long campaign."""
        purse, start, others = f"purse:{payer}", self._next.get(self.claim, 0), set()
        for place, (key, topic, fields) in enumerate(self.evidence.events):
            if topic == DEBITED and (key == purse or payer == ANYONE) and payee in (fields["payee"], ANYONE):
                if fields["amount"] == amount and place >= start:
                    self._next[self.claim] = place + 1
                    self.shown.add(place)
                    return True
                others.add(place)
        self.left_to_others.append((self.claim, others))
        return amount == 0

    def _rolls(self) -> list[tuple[int, Json]]:
        events = enumerate(self.evidence.events)
        return [(place, fields) for place, (_, topic, fields) in events if topic == ROLLED]

    def _rules_of_step(self) -> int:
        """The steps of a revealed plan follow the plan's rules."""
        plans = self.evidence.of(REVEALED) if self.evidence.header.opens else None
        if not plans:
            return self._rules
        before = takewhile(lambda step: step["values"] is not self.values, self.steps)
        plan = plans[sum(step["step"] == REVEALED for step in before) - 1]
        return int(decode(plan["value"].encode()).get("rules", 1))

    def _rolled(self, *notations: str | None) -> bool:
        """Take the first rolls that fit any of them. With None, the total is the sum of one event's faces."""
        rolls, rules = self.evidence.of(ROLLED), self._rules_of_step()
        for start, notation in product(range(self._next.get(self.claim, 0), len(rolls) + 1), notations):
            left = rolls[start:]
            try:
                result = _roll_again(notation or f"{len(left[0]['faces'])}{left[0]['die']}", left, rules)
            except _OtherDice:
                continue
            if all(self.values.get(name, value) == value for name, value in result.items()):
                end = self._next[self.claim] = len(rolls) - len(left)
                self.shown.update(place for place, _ in self._rolls()[start:end])
                return True
        return False


def _roll_again(notation: str, rolls: list[Json], rules: int) -> Json:
    """The total, faces and dropped dice, taking each throw off the front of `rolls`."""

    def throw(die: str, count: int) -> list[int]:
        if not rolls or (rolls[0]["die"], len(rolls[0]["faces"])) != (die, count):
            raise _OtherDice
        return list(rolls.pop(0)["faces"])

    rolled = evaluate(_parsed(notation), throw, rules)
    return {"total": rolled.total, "faces": rolled.faces, "dropped": rolled.dropped}
