"""Conditions, and the bonuses and bars that wait for later rolls.

A game calls `check_bars` and `use_bonuses` before it rolls.
"""

import re
from collections.abc import Collection, Iterable

from eventsourcing.domain import event

from ledger.engine.aggregate import FOREVER, Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import Remedy
from ledger.folding import fold
from ledger.world.calendar import today
from ledger.world.names import WORLD, kind_of, name_of
from ledger.world.sheet import Sheet, members

# The kind of a bonus that names none, as in "+2 on next roll".
ANY_ROLL = ""


class Waiting(Aggregate):
    """Keyed by its number. With no `amount` or `condition` it is a bar. A character, a party or the world has it."""

    KIND = "effect"

    def __init__(self) -> None:
        self.holder = ""
        self.entry = 0
        self.cause = ""
        self.amount: int | None = None
        self.kind = ""
        self.subject = ""
        self.uses: int | None = None
        # The first day on which it is over.
        self.ends_on: int | None = None
        self.until = ""
        self.condition = ""
        self.ended = False

    @event("Began", topic="effect.began")
    def begin(
        self,
        holder: str,
        entry: int,
        cause: str,
        amount: int | None,
        kind: str,
        subject: str,
        uses: int | None,
        ends_on: int | None,
        until: str,
        condition: str = "",
    ) -> None:
        self.condition = condition
        self.holder, self.entry, self.cause, self.amount = holder, entry, cause, amount
        self.kind, self.subject, self.uses, self.ends_on, self.until = kind, subject, uses, ends_on, until

    @event("Used", topic="effect.used")
    def use(self) -> None:
        if self.uses:
            self.uses -= 1

    @event("Ended", topic="effect.ended")
    def end(self) -> None:
        self.ended = True

    @property
    def number(self) -> int:
        return int(self.key)

    @property
    def is_bar(self) -> bool:
        return self.amount is None and not self.condition

    def open_until(self) -> int | None:
        if not self.holder or self.ended or self.uses == 0:
            return None
        return FOREVER if self.ends_on is None else self.ends_on - 1


def waiting(view: View) -> list[Waiting]:
    """Every condition, bonus and bar that holds today, oldest first."""
    if not view.has_played(Waiting.KIND):
        return []
    return sorted(view.open(Waiting, today(view)), key=lambda each: each.number)


def waiting_for(view: View, who: str) -> list[Waiting]:
    """A character's own, their party's and the world's."""
    holders = (who, view.load(Sheet, who).party, WORLD)
    return [each for each in waiting(view) if each.holder in holders]


def conditions_of(view: View, who: str) -> list[str]:
    """Each once, however many times they have been given it."""
    return list(
        {fold(each.condition): each.condition for each in waiting_for(view, who) if each.condition}.values()
    )


def _bearing_on(view: View, who: str, kinds: Iterable[str], subject: str) -> list[Waiting]:
    meant = set(map(fold, kinds))
    found = (each for each in waiting_for(view, who) if fold(each.kind) in meant and not each.condition)
    return [each for each in found if fold(each.subject) in ("", fold(subject))]


def bonuses(view: View, who: str, kinds: Iterable[str], subject: str = "") -> list[Waiting]:
    """Those that a roll would use. A bonus that names no kind counts only if `kinds` has ANY_ROLL."""
    return [each for each in _bearing_on(view, who, kinds, subject) if not each.is_bar]


def bars(view: View, who: str, kinds: Iterable[str], subject: str = "") -> list[Waiting]:
    """Those that forbid a roll. A bar that names no kind forbids every kind."""
    return [each for each in _bearing_on(view, who, (ANY_ROLL, *kinds), subject) if each.is_bar]


def use_bonuses(decision: Decision, who: str, kinds: Iterable[str], subject: str = "") -> int:
    """What waits for this roll, added up. Each is told of, and used up unless it lasts."""
    total = 0
    for each in bonuses(decision, who, kinds, subject):
        bonus = decision.rely_on(Waiting, each.key)
        if bonus.uses:
            bonus.use()
        total += bonus.amount or 0
        decision.explain(
            "effect.used", "G17", id=bonus.number, amount=bonus.amount, cause=bonus.cause, left=bonus.uses
        )
    return total


def check_bars(decision: Decision, rule: str, who: str, kinds: Iterable[str], subject: str = "") -> None:
    """Refuse under this rule if a bar forbids the roll. The GM may overrule."""
    for bar in bars(decision, who, kinds, subject):
        decision.rely_on(Waiting, bar.key)
        what = bar.subject or bar.kind or "a roll"
        ending = f"day {bar.ends_on}" if bar.ends_on else bar.until
        message = f"{name_of(decision, who)} cannot try {what} " + (f"until {ending}" if ending else "again")
        message += f" ({bar.cause})." if bar.cause else "."
        decision.refuse(rule, message, Remedy("effect.lift", id=bar.number), entry=bar.entry)


def until_word(view: View, word: str) -> list[Waiting]:
    """G13: those that last until a word of `counter reset`, as in "until rest" or "until their next rest"."""
    ending = re.compile(rf"(?:(?:an?|the|their|they|next|after) )*{re.escape(fold(word))}")
    return [each for each in waiting(view) if each.until and ending.fullmatch(fold(each.until))]


def end_on_word(decision: Decision, word: str, holders: Collection[str]) -> None:
    """With no holders, everyone's. A party's ends only if all its PCs are among them."""
    for each in until_word(decision, word):
        whose = (kind_of(each.holder) == "party" and members(decision, each.holder)) or [each.holder]
        if not holders or set(whose) <= set(holders):
            decision.rely_on(Waiting, each.key).end()
            decision.announce(
                "effect.ended", "G17", id=each.number, cause=each.condition or each.cause, why=word
            )


def end_those_until(decision: Decision, until: str, holders: Collection[str]) -> None:
    """Something has happened, such as "the job ends". End what these holders had until then."""
    for each in waiting(decision):
        if each.holder in holders and fold(each.until) == fold(until):
            decision.rely_on(Waiting, each.key).end()
            decision.explain("effect.ended", "G17", id=each.number, cause=each.cause, why=until)
