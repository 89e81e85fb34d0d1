"""The other numbers in a sentence such as "Bought 3 flasks at 5gp each", which may multiply or divide its amount."""

import re
from fractions import Fraction
from typing import NamedTuple

from commands.formats.doubts import Choice
from commands.formats.grid import Line
from commands.formats.money.columns import Known
from commands.formats.plan import Plan
from ledger.world.names import kind_of

_SPELT = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_WORDS = {word: at for at, word in enumerate(_SPELT, 2)} | {
    "twice": 2, "both": 2, "pair": 2, "dozen": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "fifty": 50, "hundred": 100,
}  # fmt: skip
_COUNT = re.compile(
    rf"(?i)(?<![a-wyz\d])(\d{{1,3}}(?:,\d{{3}}){{1,2}}|\d{{1,9}}(?:\.\d{{1,4}})?)|\b({'|'.join(_WORDS)})\b"
)
# Dates, labels, bonuses and measures count nothing.
_LABEL = re.compile(
    r"(?i)^[\w ./-]*\d(?::| [-–—]) |\b(?:session|day|week|room|level|lvl|floor|chapter|page|no\.) ?\d+\b(?! [a-z]+s\b)"
    r"|#\d+|\+\d\b|\b\d+(?:st|nd|rd|th)\b|\d+[-/.]\d+[-/.]\d+|\d+ ?xp\b"
)
# Stands for the amount in its sentence.
_IT = "\ufffc"
_EACH = r"(?:each|ea|apiece|a piece)\b"
_RATE = re.compile(
    rf"(?i)\b(?:{_EACH}|(?:per|every|daily|nightly|weekly|monthly|times|twice)\b)"
    rf"|{_IT} ?(?:/|an? (?:head|night|day|week|month|person)\b)"
    r"|[×@]|\d ?[x*](?![a-z])|(?<![a-z])[x*] ?\d"
)
_SURELY_TIMES = re.compile(
    rf"(?i)(?:\d|\b(?:{'|'.join(_SPELT)})) [^,;{_IT}]*(?:\b(?:for|at)|[@(]) ?{_IT} ?{_EACH}\W*$"
    rf"|\d ?[x×*] ?{_IT}\W*$|{_IT} ?[x×*] ?\d+\W*$"
)
_FOR_ALL = re.compile(rf"(?i)\bfor {_IT}|{_IT} (?:for|on|from|in all|total)\b|\btotal:? {_IT}")
_SHARED = re.compile(r"(?i)\b(?:split|shared?|divided|between|among|ways)\b")
_PART = re.compile(r"(?i)(\d{1,3}(?:\.\d{1,4})?) ?%|\b(half)\b(?!-)|\b(\d)/([1-9])\b")
_JOINED = re.compile(r"(?i)\b(?:and|plus|with)\b|[&+]")


def counts_in(text: str) -> list[Fraction]:
    found = _COUNT.findall(_LABEL.sub("", text))
    return [Fraction(digits.replace(",", "") or _WORDS[word.lower()]) for digits, word in found]


def is_rate(text: str, amount: str) -> bool:
    """Whether the amount is said to be for one of several."""
    return bool(_RATE.search(text.replace(amount, _IT, 1)))


class Multiple(NamedTuple):
    """What a sentence's amount may be multiplied by, the likeliest first. With one factor there is no doubt."""

    text: str
    factors: dict[str, Fraction]

    def of(self, plan: Plan, known: Known, line: Line, amount: int) -> int:
        worked = {name: amount * factor for name, factor in self.factors.items()}
        amounts = {name: int(each) for name, each in worked.items() if each.denominator == 1}
        if len(self.factors) == 1 and "once" not in self.factors and amounts:
            return amounts.popitem()[1]
        amounts.setdefault("once", amount)
        choices = [
            Choice(name, f"It comes to {plan.veiled(known.coinage.format(abs(each)), line.number)}.")
            for name, each in amounts.items()
        ]
        choices.append(Choice("skip", "It is left out. To give another amount, mend the file."))
        cause = f'Row {line.number} ("{plan.veiled(self.text, line.number)}") may come to more or less than the amount in it.'
        answer = plan.ask("times", cause, choices, [line.number], which=line.number, about=self.text)
        return amounts.get(answer, 0)


def multiple_in(known: Known, text: str, amount: str, *, is_of_several: bool = False) -> Multiple | None:
    """None if the amount is all that changed hands. Where it `is_of_several` holders, "each" is asked with their names."""
    rest = _LABEL.sub("", text.replace(amount, _IT, 1))
    part, counts = _PART.search(rest), [each for each in counts_in(_PART.sub("", rest)) if each]
    has_rate, is_shared = bool(_RATE.search(rest)), bool(_SHARED.search(rest))
    if _RATE.search(amount):
        # It has several amounts, and one of them may be the product already.
        return Multiple(text, {"once": Fraction(1)} | {f"times {each}": each for each in counts[:3]})
    is_whole = amount[0] in "+-−–" or _FOR_ALL.search(rest) or counts == [1]
    if not (has_rate or part or (counts and (is_shared or not is_whole))) or (
        is_of_several and not (counts or part)
    ):
        return None
    times = {f"times {each}": each for each in counts[:3]}
    if (
        len(counts) == 1
        and _SURELY_TIMES.search(rest)
        and not (part or is_shared or is_of_several or _JOINED.search(rest))
    ):
        return Multiple(text, times)
    if len(counts) == 2:
        times = {f"times {counts[0] * counts[1]}": counts[0] * counts[1]} | times
    if has_rate and (pcs := sum(kind_of(each) == "pc" for each in known.holders.values())) > 1:
        times["for each pc"] = pcs * (counts[0] if counts else Fraction(1))
    once = {"once": Fraction(1)}
    factors = times | once if counts and (has_rate or re.search(rf"\bat {_IT}", rest)) else once | times
    if is_shared and not has_rate:
        factors = once | {f"divided by {each}": 1 / each for each in counts[:3]}
    if part:
        share = Fraction(part[1]) / 100 if part[1] else Fraction(int(part[3] or 1), int(part[4] or 2))
        base = counts[0] if counts and has_rate else 1
        factors |= {
            "that part": base * share,
            "less that part": base * (1 - share),
            "plus that part": base * (1 + share),
        }
    return Multiple(text, factors)
