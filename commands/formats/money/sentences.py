"""A log that is kept as a list, such as "Sold the garnets +50gp", made into a sheet."""

import re
from collections.abc import Iterable, Sequence

from commands.formats.amounts import coin_named
from commands.formats.grid import Line
from commands.formats.layout import BULLET
from ledger.money.coins import Coinage

HEADER = Line(0, ["For", "Amount"])
# For a list whose lines say who paid or was paid.
WITH_NAMES = Line(0, ["For", "Amount", "Who", "To", "Verb"])
# The first of each pair tells the way whatever follows it, and the second only just before the amount.
_VERBS = {
    "out": ("paid|pays|gave|gives|spent|spends|bought|buys|donated", "lost|loses"),
    "in": ("sold|sells|earned|earns|looted", "got|gets|found|finds|received|receives|won|wins|gained|gains"),
}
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


class Sentences:
    """`header` has columns for names only if some of the `top` lines start with a holder's."""

    def __init__(self, coinage: Coinage, holders: Iterable[str], top: Sequence[Line], separator: str) -> None:
        self._coinage, self._separator = coinage, separator
        names = "|".join(map(re.escape, sorted(holders, key=len, reverse=True))) or "(?!)"
        name = rf"(?:{names})(?![\w'’])"
        self._subject = re.compile(
            rf"(?i)(?P<when>[\w ./-]*\d(?::| [-–—]) )?(?P<who>{name}(?:(?:,| and| &) {name})*)[:,]? *(?:[-–—] )?"
        )
        self._other = re.compile(rf"(?i)(?:^|\b(?:to|from) )({name})")
        self._payee = re.compile(rf"(?i)\b(?:paid|pays|gave|gives) ({name})")
        has_names = any(
            self._subject.match(text) and amount_in(coinage, text)[1] for text in map(self._text, top)
        )
        self.header = WITH_NAMES if has_names else HEADER

    def _text(self, line: Line) -> str:
        return BULLET.sub("", re.sub(r",(?!\d{3})(?=\S)", ", ", line.joined(self._separator)))

    def as_row(self, line: Line) -> Line:
        words, amount = amount_in(self._coinage, text := self._text(line))
        if self.header is HEADER or not amount:
            return Line(line.number, [words, amount])
        if not (subject := self._subject.match(text)):
            payee = self._payee.search(text)
            return Line(
                line.number, [words, amount, *([payee[1], "", "in"] if payee else ["", "", _way(text)])]
            )
        said = text[subject.end() :]
        verb, _, rest = said.partition(" ")
        way, other = _way(said), self._other.search(rest)
        if way and not re.fullmatch("(?i)bought|buys|sold|sells", verb):
            said = rest.replace(other[0], "", 1) if other else rest
        purpose = (subject["when"] or "") + amount_in(self._coinage, said.strip())[0]
        word = "" if amount[0] in "+-−–" else way or (verb if verb.isalpha() else "")
        return Line(line.number, [purpose, amount, subject["who"], other[1] if other else "", word])


def _way(said: str) -> str:
    fits = (way for way, (sure, near) in _VERBS.items() if re.match(rf"(?i)({sure})\b|({near}) \d", said))
    return next(fits, "")


def is_list(coinage: Coinage, top: Sequence[Line], *, has_header: bool) -> bool:
    """Whether its amounts are mostly among other words, and not in cells of their own."""
    among = alone = 0
    for cell in (cell for line in top for cell in line.cells):
        words, amount = amount_in(coinage, cell)
        among += bool(words and amount)
        alone += bool(re.fullmatch(r"\W*\d[\d.,]*\W*", cell) or (amount and not words))
    is_narrow = 2 * sum(line.width == 1 for line in top) > len(top)
    return among > alone and (is_narrow or not has_header)
