"""Amounts of money in spreadsheet cells. The file's own numbers show which mark starts a fraction."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from commands.formats.counts import POWER, without_power
from commands.formats.doubts import Choice
from commands.formats.grid import Line, tidy, words_in
from commands.formats.layout import Column
from commands.formats.source import Source, some
from ledger.errors import BadInput, choose
from ledger.money.coins import LARGEST, METALS, Coinage
from projections.documents.spans import Flag
from projections.documents.templates import say

MARKS = {"point": ".", "comma": ","}
NOTHING = ("", "-", "–", "—", "--", "n/a", "na", "none", "nil", "null")
FILLERS = ("piece", "pieces", "coin", "coins")
# How far from a whole coin a spreadsheet's binary arithmetic may leave an amount.
ROUNDING_ERROR = Fraction(1, 10**6)
LONGEST = 200
SAVE_AGAIN = "Open the file in a spreadsheet and save it again."

# Currencies that a file may count in, with what a campaign might call each.
CURRENCIES = (
    ("$", "usd", "dollar", "dollars"),
    ("£", "gbp", "pound", "pounds"),
    ("€", "eur", "euro", "euros"),
    ("¥", "jpy", "yen", "nuyen"),
    ("cr", "credit", "credits", "cred", "creds"),
    ("eb", "eddies"),
)
# In a file, pounds are as likely a weight.
_CODES = [name for each in CURRENCIES for name in each if name.isalpha() and "pound" not in name]
_CURRENCY = re.compile(rf"(?i)[$£€¥]|(?<![^\W\d])(?:{'|'.join(_CODES)})(?![^\W\d])")
_NUMBER = re.compile(r"[.,]?[0-9](?:[0-9.,]|['’ ](?=[0-9]{3}(?![0-9])))*(?<![,])")
_TERM = re.compile(rf"({_NUMBER.pattern}) ?([^\W\d_]*)\.?(?: pieces?| coins?)? ?(?:[,+&]|and\b)? ?")
_QUANTITY = re.compile(rf"(?i)[x×]? ?({_NUMBER.pattern}) ?(?:[x×]|pcs)?")
# Full-width forms, typographic minus signs, and the signs of currencies.
_PLAINER = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–", "--", "$£€¥")
_PLAIN = re.compile(r"(-?[0-9]{1,15})(?:\.([0-9]{1,2}))?")
_SHAPE = str.maketrans("23456789", "11111111")
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_WRITTEN = {
    point: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:(?:[{group}'’ ][0-9]{{2}})*[{group}'’ ][0-9]{{3}})+)(?:[{point}][0-9]*)?"
    )
    for point, group in (".,", ",.")
}


class NoAmount(BadInput):
    """A cell holds words, where money was expected."""


def coin_named(coinage: Coinage, word: str) -> str | None:
    """The coin that a word means, without guessing from its first letters. It may be a usual one that the campaign lacks."""
    coins = {name: name for name in METALS.values()} | {name.casefold(): name for name in coinage.values}
    word = word.casefold()
    forms = (word, word.removesuffix("s"), re.sub("ies$", "y", word), METALS.get(word.removesuffix("s")))
    return next((coins[form] for form in forms if form in coins), None)


def apart_from_currency(coinage: Coinage, text: str) -> tuple[str, str]:
    """The rest of it, and any sign or code in it, such as "$" or "Cr", that is no coin of the campaign's."""
    found = _CURRENCY.search(text)
    if not found or coin_named(coinage, found[0]):
        return text, ""
    return text[: found.start()] + text[found.end() :], found[0]


def currency_of_header(coinage: Coinage, name: str, beside: Iterable[str] = ()) -> tuple[str, str]:
    """Alone, or `beside` a column of debits, "Cr" says which way the money went."""
    rest, currency = apart_from_currency(coinage, name)
    words = {word for each in (name, *beside) for word in words_in(each)}
    is_a_way = currency.lower() == "credit" or (
        currency.lower() in ("cr", "credits") and (not words_in(rest) or words & {"dr", "debits"})
    )
    return (name, "") if is_a_way else (rest, currency)


def apart_from_coin(coinage: Coinage, heading: str) -> tuple[list[str], str | None]:
    """A heading's other words, and the one coin that it names, as "Value (gp)" and "Value in gold pieces" do."""
    words = words_in(re.sub(r"(?i)\bper (item|piece)", "each", heading))
    words = [word for word in words if coin_named(coinage, word) or word not in FILLERS]
    coins = {word: coin for word in words if (coin := coin_named(coinage, word))}
    if len(set(coins.values())) != 1:
        return words, None
    others = [word for word in words if word not in coins]
    is_in_coin = words[-1] in coins and len(others) > 1 and others[-1] == "in"
    return others[:-1] if is_in_coin else others, coins.popitem()[1]


def is_coin(coinage: Coinage, word: str) -> bool:
    """Whether it would be taken for a coin after a number, as the "s" in "5s" is."""
    return bool(coin_named(coinage, word)) or any(name.startswith(word) for name in coinage.values)


def _marks_for(number: str) -> list[str]:
    return [mark for mark, pattern in _WRITTEN.items() if pattern.fullmatch(number)]


class Amounts:
    def __init__(
        self,
        source: Source,
        coinage: Coinage,
        lines: Iterable[Line],
        columns: Sequence[Column],
        decimal: str | None,
        coin: str | None = None,
    ) -> None:
        """`coin` is the one that the user said the file counts in."""
        self._coin = coin
        # Whether a question may quote the cell that is being read.
        self.may_quote: Callable[[], bool] = lambda: True
        self.coinage, self._plan = coinage, source.plan
        self.given = decimal
        if decimal not in (None, *MARKS.values()):
            self.given = MARKS[choose(decimal or "", MARKS, "decimal mark")]
        # A long sheet has many numbers, but few shapes of number.
        shapes = {line.cell(column.at).translate(_SHAPE) for line in lines for column in columns}
        numbers = (number for shape in shapes for number in _NUMBER.findall(tidy(shape)))
        shown = {marks[0] for number in numbers if len(marks := _marks_for(number)) == 1}
        # A workbook's true numbers say nothing of how its owner writes the ones typed as text.
        self.mark = self.given or (shown.pop() if len(shown) == 1 and source.separator else None)
        self.commas_group = (source.separator == "," or source.suffix == ".md") and "," not in shown

    def read(self, cell: str, coin: str | None = None, times: Fraction | None = None) -> int:
        """A signed amount, multiplied by `times`. A bare number is in `coin`, or the main one."""
        if not cell:
            return 0
        coin = coin or self.coinage.shown[0]
        # Nearly every cell is a plain number, and a long sheet is worth the short way.
        plain = times in (None, 1) and self.given != "," and _PLAIN.fullmatch(cell)
        if plain and coin in self.coinage.values:
            hundredths = int(plain[1] + (plain[2] or "").ljust(2, "0")) * self.coinage.values[coin]
            if hundredths % 100 == 0 and abs(hundredths) <= 100 * LARGEST:
                return hundredths // 100
        bare, currency = apart_from_currency(self.coinage, cell)
        if not (currency and re.search(r"\d", bare)) or re.search(r"[^\W\d]", bare):
            bare = cell
        else:
            coin = self.coin_for(currency)
        # Not NFKC, which would make "10²" into "102".
        text = tidy(bare.translate(_PLAINER))
        if text.casefold() in NOTHING:
            return 0
        if text.startswith("="):
            raise BadInput(f'"{cell}" is a formula with no result.', SAVE_AGAIN)
        negative = re.fullmatch(r"\((.+)\)|-(.+)|(.+)-", text)
        text = (negative[negative.lastindex or 0] if negative else text.removeprefix("+")).strip()
        text = without_power(text, self.given or ".")
        if negative and "+" in text:
            raise BadInput(
                f'"{cell}" has both a minus and a plus sign.',
                "Write what it comes to, with one sign in front.",
            )
        terms = list(_TERM.finditer(text[:LONGEST]))
        unnamed = len(terms) > 1 and not all(term[2] for term in terms)
        are_coins = all(is_coin(self.coinage, term[2].casefold()) for term in terms)
        if unnamed or not are_coins or not terms or "".join(term[0] for term in terms) != text:
            if POWER.fullmatch(text):
                raise BadInput(f'"{cell}" has been rounded.', "Format the column to show every digit.")
            raise NoAmount(
                f'"{cell}" is not an amount of money.', "Write a number, with its coin or without."
            )
        counts = ((self._number(term[1]) * (1 if times is None else times), term[2]) for term in terms)
        worth = sum(
            count * self.coinage.parse(f"1 {named or self.known(coin)}") for count, named in counts if count
        )
        if abs(Fraction(worth) - round(worth)) > ROUNDING_ERROR:
            raise BadInput(f'"{cell}" is not a whole number of the smallest coin, {self.coinage.format(1)}.')
        if worth > LARGEST:
            raise BadInput(f'"{cell}" is more than the largest amount, {self.coinage.format(LARGEST)}.')
        return -round(worth) if negative else round(worth)

    def factor(self, cell: str) -> Fraction:
        """A quantity or a share, such as "x5", "25%" or "1/4". An empty cell is 1."""
        cell = cell.translate(_PLAINER)
        if cell.casefold() in NOTHING:
            return Fraction(1)
        if cell.endswith("%"):
            return self.factor(cell[:-1].strip()) / 100
        if parts := re.fullmatch(r"([0-9]{1,6})/([1-9][0-9]{0,5})", cell):
            return Fraction(int(parts[1]), int(parts[2]))
        if len(cell) > LONGEST or not (match := _QUANTITY.fullmatch(without_power(cell, self.given or "."))):
            raise BadInput(f'The quantity "{cell}" is not a plain number.')
        return self._number(match[1])

    def coin_for(self, currency: str) -> str:
        """The coin that a sign or a code stands for."""
        names = next((each for each in CURRENCIES if currency.casefold() in each), ())
        if own := [coin for name in names if (coin := coin_named(self.coinage, name))]:
            return own[0]
        coins = dict.fromkeys((*self.coinage.shown, *self.coinage.values))
        choices = [Choice(each, f"One of it is 1 {each}.") for each in coins]
        cause = say(
            'The campaign has no coin "{}". Which is it? To add it instead, use `house set "coins"`.',
            currency,
        )
        given = self._coin and self.known(self._coin)
        return self._plan.ask("currency", cause, choices, which=currency, given=given)

    def coin_under(self, column: Column, beside: Iterable[str] = ()) -> str | None:
        """The coin that its header names, or stands for."""
        currency = currency_of_header(self.coinage, column.name, beside)[1]
        return column.coin or (self.coin_for(currency) if currency else None)

    def known(self, word: str) -> str:
        if (coin := coin_named(self.coinage, word)) and coin in self.coinage.values:
            return coin
        raise BadInput(
            f'There is no coin "{word}": the coins are {some(list(self.coinage.values))}.',
            say('Add it with `house set "coins"`; 5e and dcc have platinum and electrum.'),
        )

    def _number(self, number: str) -> Fraction:
        marks = _marks_for(number)
        if not marks or (self.given and self.given not in marks):
            with_mark = f' with "{self.given}" before its fraction' if marks else ""
            raise BadInput(f'"{number}" is not a number{with_mark}.')
        mark = marks[0]
        if either := _EITHER.fullmatch(number):
            # In a note, or where commas part the cells, "1,200" is a thousand and more, as it is on the command line.
            if not (self.mark or (either[1] == "," and self.commas_group)):
                self.mark = self._ask_for_mark(number, either[1])
            if self.given:
                self._plan.keep_answer("decimal", "point" if self.given == "." else "comma")
            mark = self.mark or "."
        return Fraction(re.sub(f"[^0-9{mark}]", "", number).replace(",", "."))

    def _ask_for_mark(self, number: str, written: str) -> str:
        number = number if self.may_quote() else f"1{written}234"
        whole, fraction = number.replace(written, ""), number.replace(",", ".").rstrip("0").rstrip(".")
        choices = [
            Choice(name, f"It is {fraction if mark == written else whole}.", [Flag("--decimal", name)])
            for name, mark in sorted(MARKS.items(), key=lambda each: each[1] == written)
        ]
        return MARKS[
            self._plan.ask(
                "decimal",
                f'A figure such as "{number}" could be {whole} or {fraction}.'
                if not self.may_quote()
                else f'"{number}" could be {whole} or {fraction}.',
                choices,
            )
        ]
