"""A log that is kept as a list, such as "Sold the garnets +50gp", made into a sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence

from commands.formats.amounts import coin_named
from commands.formats.grid import Line
from commands.formats.layout import BULLET
from ledger.money.coins import Coinage

HEADER = Line(0, ["For", "Amount"])
_TERM = re.compile(r"(?<![\w.,/-])([-+−–]?)(\d(?:[\d.,]*\d)?) ?([^\W\d]*)( pieces| coins)?")


def amount_in(coinage: Coinage, text: str) -> tuple[str, str]:
    """Its other words, and its amount. With several amounts, that is all from the first to the last."""
    terms = [*_TERM.finditer(text)]
    priced = [each for each in terms if coin_named(coinage, each[3])]
    if priced:
        start, end = priced[0].start(), priced[-1].end()
    elif bare := [
        each
        for each in terms
        if each[1] or (each.end() == len(text) and re.search(r"[:=–—-] *$", text[: each.start()]))
    ]:
        start, end = bare[-1].start(), bare[-1].end(2)
    else:
        return text, ""
    words = re.sub(r"\( *\)|\b(for|at) *$", "", f"{text[:start]}{text[end:]}".strip(" ."))
    return " ".join(words.split()).strip(" :;,=–—-").removeprefix("for ").removeprefix("on "), text[start:end]


def as_sheet(coinage: Coinage, lines: Iterable[Line], separator: str) -> Iterator[Line]:
    for line in lines:
        text = BULLET.sub("", re.sub(r",(?!\d{3})(?=\S)", ", ", line.joined(separator)))
        yield Line(line.number, list(amount_in(coinage, text)))


def is_list(coinage: Coinage, top: Sequence[Line], *, has_header: bool) -> bool:
    """Whether its amounts are mostly among other words, and not in cells of their own."""
    among = alone = 0
    for cell in (cell for line in top for cell in line.cells):
        words, amount = amount_in(coinage, cell)
        among += bool(words and amount)
        alone += bool(re.fullmatch(r"\W*\d[\d.,]*\W*", cell) or (amount and not words))
    is_narrow = 2 * sum(line.width == 1 for line in top) > len(top)
    return among > alone and (is_narrow or not has_header)
