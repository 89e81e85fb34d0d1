"""Coinages, and amounts as people write them. An amount is a whole number of the smallest coin."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ledger.errors import BadInput

# Well inside the integers that any JSON reader holds exactly.
LARGEST = 10**15
DECIMAL = "decimal"
# A coin in brackets is read but never shown. The largest of the others is the main coin.
PRESETS = {
    "standard": "gp=100 sp=10 cp=1",
    "dcc": "(pp=10000) (ep=1000) gp=100 sp=10 cp=1",
    "5e": "(pp=1000) gp=100 (ep=50) sp=10 cp=1",
    DECIMAL: "unit=100 cent=1",
}
METALS = {"platinum": "pp", "electrum": "ep", "gold": "gp", "silver": "sp", "copper": "cp"}

_COIN = re.compile(r"(\()?([^\W\d_]+)=([0-9]{1,9})(?(1)\))")
_TERM = re.compile(r"([0-9.](?:[0-9.,]*[0-9])?)\s*([^\W\d_]*)(?:\s*(?:,|\+|\band\b))?\s*")
_NUMBER = re.compile(r"([0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?")


@lru_cache(maxsize=1000)
def _so_many(count: int, coin: str) -> str:
    return f"{count:,}{' ' * (len(coin) > 2)}{coin}"


class Coinage(NamedTuple):
    spec: str
    values: dict[str, int]
    shown: tuple[str, ...]

    @staticmethod
    @cache
    def read(text: str) -> "Coinage":
        preset = text.strip().lower()
        words = re.sub(r"\s*=\s*", "=", PRESETS.get(preset, text)).replace(",", " ").split()
        coins = [match for word in words if (match := _COIN.fullmatch(word))]
        values = {coin[2]: int(coin[3]) for coin in coins}
        shown = tuple(sorted((coin[2] for coin in coins if not coin[1]), key=lambda name: -values[name]))
        example = f'Use {", ".join(PRESETS)}, or your own: "crown=240 shilling=12 penny=1".'
        if not coins or len(coins) != len(words):
            raise BadInput(f'"{text}" is not a coinage.', example)
        if len({name.casefold() for name in values}) != len(coins) or 0 in values.values():
            raise BadInput("Each coin needs a name of its own, and a value of at least 1.", example)
        if not shown or values[shown[-1]] != 1:
            raise BadInput("The smallest coin must be worth 1, and not be in brackets.", example)
        return Coinage(preset if preset in PRESETS else " ".join(words), values, shown)

    def describe(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.values.items())

    def format(self, amount: int) -> str:
        if amount < 0:
            return "-" + self.format(-amount)
        if self.spec == DECIMAL:
            return f"{amount // 100:,}.{amount % 100:02}"
        counts = []
        for name in self.shown:
            count, amount = divmod(amount, self.values[name])
            if count:
                counts.append(_so_many(count, name))
        return " ".join(counts) or _so_many(0, self.shown[0])

    def parse(self, text: str) -> int:
        rest = text.strip()
        if self.spec == DECIMAL:
            rest = rest.strip("$£€ ")
        if rest.startswith(("-", "−")):
            raise BadInput(
                f'"{text}" is negative.',
                "Give an amount above zero. Money that goes the other way is a payment of its own.",
            )
        terms, at = [], 0
        while len(rest) <= 200 and (match := _TERM.match(rest, at)):
            terms.append(match)
            at = match.end()
        if not terms or at != len(rest) or (len(terms) > 1 and not all(term[2] for term in terms)):
            raise self._unreadable(text)
        total = sum(self._worth(text, term[1], term[2]) for term in terms)
        if total > LARGEST:
            raise BadInput(f'"{text}" is more than the largest amount, {self.format(LARGEST)}.')
        return total

    def _worth(self, text: str, number: str, coin: str) -> int:
        value = self._value_of(coin) if coin else self.values[self.shown[0]]
        if re.fullmatch(r"[0-9]+,[0-9]{1,2}", number):
            raise BadInput(
                f'"{text}" has a comma that does not mark thousands.', f"Write {number.replace(',', '.')}."
            )
        if not _NUMBER.fullmatch(number):
            raise self._unreadable(text)
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", number) and value < 1000:
            thousands, fraction = number.replace(".", ""), number.rstrip("0").rstrip(".")
            raise BadInput(f'"{text}" could be {thousands} or {fraction}.', "Write the one that you mean.")
        whole, _, decimals = number.replace(",", "").partition(".")
        worth, left_over = divmod(int(whole + decimals) * value, 10 ** len(decimals))
        if left_over:
            raise BadInput(f'"{text}" is not a whole number of the smallest coin, {self.format(1)}.')
        return int(worth)

    def _value_of(self, coin: str) -> int:
        values = {name.casefold(): value for name, value in self.values.items()}
        typed = coin.casefold()
        for name in (typed, typed.removesuffix("s"), re.sub("ies$", "y", typed), METALS.get(typed)):
            if name in values:
                return values[name]
        starting = [name for name in values if name.startswith(typed)]
        if len(starting) != 1:
            raise BadInput(f'There is no coin "{coin}".', f"The coins are {', '.join(self.values)}.")
        return values[starting[0]]

    def _unreadable(self, text: str) -> BadInput:
        example = self.format(12 * self.values[self.shown[0]] + 5)
        return BadInput(f'"{text}" is not an amount of money.', f'Write it like "{example}".')
