"""Amounts of money in spreadsheet cells. The file's own numbers show which mark starts a fraction."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from commands.formats.source import Source, some
from ledger.errors import BadInput, choose
from ledger.money.coins import LARGEST, METALS, Coinage

MARKS = {"point": ".", "comma": ","}
NOTHING = ("", "-", "–", "—", "--", "n/a", "na", "none", "nil", "null")
# How far from a whole coin a spreadsheet's binary arithmetic may leave an amount.
ROUNDING_ERROR = Fraction(1, 10**6)
LONGEST = 200

_NUMBER = re.compile(r"[.,]?[0-9](?:[0-9.,]|['’ ](?=[0-9]{3}(?![0-9])))*(?<![,])")
_TERM = re.compile(rf"({_NUMBER.pattern}) ?([^\W\d_]*)\.?(?: pieces?| coins?)? ?(?:[,+&]|and\b)? ?")
_POWER = re.compile(r"([0-9])(?:[.,]([0-9]{1,20}))?[eE]([-+]0?[0-9])")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = re.compile(r"(-?[0-9]{1,15})(?:\.([0-9]{1,2}))?")
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_WRITTEN = {
    point: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:(?:[{group}'’ ][0-9]{{2}})*[{group}'’ ][0-9]{{3}})+)(?:[{point}][0-9]*)?"
    )
    for point, group in (".,", ",.")
}


def coin_named(coinage: Coinage, word: str) -> str | None:
    """The coin that a word in a header means, without guessing from its first letters."""
    coins = {name.casefold(): name for name in coinage.values}
    word = word.casefold()
    forms = (word, word.removesuffix("s"), re.sub("ies$", "y", word), METALS.get(word.removesuffix("s")))
    return next((coins[form] for form in forms if form in coins), None)


def known_coin(coinage: Coinage, word: str) -> str:
    if coin := coin_named(coinage, word):
        return coin
    raise BadInput(
        f'There is no coin "{word}": the coins are {some(list(coinage.values))}.',
        "Add it with `campaign house set coins`; 5e and dcc have platinum and electrum.",
    )


def _marks_for(number: str) -> list[str]:
    return [mark for mark, pattern in _WRITTEN.items() if pattern.fullmatch(number)]


class Amounts:
    def __init__(self, source: Source, coinage: Coinage, cells: Iterable[str], decimal: str | None) -> None:
        self.coinage = coinage
        self.given = None if decimal is None else _mark_named(decimal)
        self._known: dict[tuple[str, str], int] = {}
        numbers = {number for cell in set(cells) for number in _NUMBER.findall(" ".join(cell.split()))}
        shown = {marks[0] for number in numbers if len(marks := _marks_for(number)) == 1}
        # A workbook's true numbers say nothing of how its owner writes the ones typed as text.
        self.mark = self.given or (shown.pop() if len(shown) == 1 and source.separator else None)
        self.commas_group = source.separator == "," and "," not in shown

    def read(self, cell: str, coin: str) -> int:
        """A signed amount. A bare number is in `coin`."""
        # Nearly every cell is a plain number, and a long sheet is worth the short way.
        if (plain := _PLAIN.fullmatch(cell)) and self.given != "," and coin in self.coinage.values:
            hundredths = int(plain[1] + (plain[2] or "").ljust(2, "0")) * self.coinage.values[coin]
            if hundredths % 100 == 0 and abs(hundredths) <= 100 * LARGEST:
                return hundredths // 100
        if (cell, coin) not in self._known:
            self._known[cell, coin] = self._signed(cell, coin)
        return self._known[cell, coin]

    def _signed(self, cell: str, coin: str) -> int:
        # Not NFKC, which would make "10²" into "102".
        text = " ".join(
            re.sub("[$£€¥]", "", cell.translate(_FULL_WIDTH)).replace("−", "-").replace("–", "-").split()
        )
        if text.casefold() in NOTHING:
            return 0
        if text.startswith("="):
            raise BadInput(
                f'"{cell}" is a formula with no result.', "Open the file in a spreadsheet and save it again."
            )
        if text.startswith("-") and "+" in text and not _POWER.fullmatch(text[1:]):
            raise BadInput(
                f'"{cell}" has both a minus and a plus sign.',
                "Write what it comes to, with one sign in front.",
            )
        negative = re.fullmatch(r"\((.+)\)|-(.+)|(.+)-", text)
        text = (negative[negative.lastindex or 0] if negative else text.removeprefix("+")).strip()
        # With too few digits, such as 1.23E+09, the spreadsheet has rounded it.
        if (power := _POWER.fullmatch(text)) and len(power[2] or "") >= int(power[3]):
            text = format(Decimal(f"{power[1]}.{power[2] or 0}e{power[3]}"), ".9f").replace(
                ".", self.given or "."
            )
        terms, at = [], 0
        while len(text) <= LONGEST and (match := _TERM.match(text, at)):
            terms.append(match)
            at = match.end()
        if not terms or at != len(text) or (len(terms) > 1 and not all(term[2] for term in terms)):
            rounded = re.fullmatch(r"[0-9.,]+e[-+]?[0-9]+", text.lower())
            raise BadInput(
                f'"{cell}" is not an amount of money.',
                "Format the column to show every digit."
                if rounded
                else "Write a number, with its coin or without.",
            )
        worth = sum((self._worth(term[1], term[2], coin) for term in terms), Fraction())
        if abs(worth - round(worth)) > ROUNDING_ERROR:
            raise BadInput(f'"{cell}" is not a whole number of the smallest coin, {self.coinage.format(1)}.')
        if worth > LARGEST:
            raise BadInput(f'"{cell}" is more than the largest amount, {self.coinage.format(LARGEST)}.')
        return -round(worth) if negative else round(worth)

    def _worth(self, number: str, named: str, default: str) -> Fraction:
        count = self._number(number)
        if not count:
            return count
        coinage = self.coinage
        return count * (
            coinage.parse(f"1 {named}") if named else coinage.values[known_coin(coinage, default)]
        )

    def _number(self, number: str) -> Fraction:
        marks = _marks_for(number)
        if not marks or (self.given and self.given not in marks):
            with_mark = f' with "{self.given}" before its fraction' if marks else ""
            raise BadInput(f'"{number}" is not a number{with_mark}.')
        mark = marks[0]
        if either := _EITHER.fullmatch(number):
            # Where commas part the cells, "1,200" is a thousand and more, as it is on the command line.
            if not (self.mark or (either[1] == "," and self.commas_group)):
                fraction = number.replace(",", ".").rstrip("0").rstrip(".")
                raise BadInput(
                    f'"{number}" could be {number.replace(either[1], "")} or {fraction}.',
                    "Say which mark starts a fraction in this file: --decimal point or --decimal comma.",
                )
            mark = self.mark or "."
        return Fraction(re.sub(f"[^0-9{mark}]", "", number).replace(",", "."))


def _mark_named(typed: str) -> str:
    return typed if typed in MARKS.values() else MARKS[choose(typed, MARKS, "decimal mark")]
