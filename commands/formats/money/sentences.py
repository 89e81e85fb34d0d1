"""A log that is kept as a list, such as "Sold the garnets +50gp", made into a sheet."""

import re
from collections.abc import Sequence

from commands.formats.amounts import apart_from_currency, coin_named
from commands.formats.grid import Line
from commands.formats.layout import BULLET
from commands.formats.money.columns import Known
from commands.formats.money.multiples import Multiple, counts_in, is_rate, multiple_in
from ledger.money.coins import Coinage

HEADER = Line(0, ["For", "Amount"])
# For a list whose lines say who paid or was paid.
WITH_NAMES = Line(0, ["For", "Amount", "Who", "To", "Verb"])
# The first of each pair tells the way whatever follows it, and the second only just before the amount.
_VERBS = {
    "out": ("paid|pays|gave|gives|spent|spends|bought|buys|donated", "lost|loses"),
    "in": ("sold|sells|earned|earns|looted", "got|gets|found|finds|received|receives|won|wins|gained|gains"),
}
_TERM = re.compile(r"(?<![\w.,/-])([-+−–]?)[$£€¥]?(\d(?:[\d.,]*\d)?) ?([$£€¥]|[^\W\d]*)( pieces| coins)?")
_THOUSANDS = re.compile(r"(?i)[-+−–]?\d[\d.]*k\b(?: [gsc]p| gold)?")
# What may stand before the verb of a line that names nobody.
_LEAD = re.compile(r"(?i)(?:[\w ./-]*\d(?::| [-–—]) )?(?:(?:we|i|(?:the )?party) )?")


def amount_in(coinage: Coinage, text: str) -> tuple[str, str]:
    """Its other words, and its amount. With several amounts, that is all from the first to the last."""
    terms = [*_TERM.finditer(text)]
    priced = [
        each for each in terms if coin_named(coinage, each[3]) or apart_from_currency(coinage, each[0])[1]
    ]
    if priced:
        start, end = priced[0].start(), priced[-1].end()
        if not (coin_named(coinage, word := priced[-1][3]) or apart_from_currency(coinage, word)[1]):
            end = priced[-1].end(2)
    elif thousands := _THOUSANDS.search(text):
        start, end = thousands.span()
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

    def __init__(self, known: Known, top: Sequence[Line], separator: str) -> None:
        self._known, coinage, holders = known, known.coinage, known.holders
        # By their lines: the ways that verbs give in a list with no names, and the amounts that may be multiplied.
        self.ways: dict[int, str] = {}
        self.multiples: dict[int, Multiple] = {}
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
        subject = self._subject.match(text) if self.header is WITH_NAMES else None
        said = text[found.end() :] if (found := subject or _LEAD.match(text)) else text
        if not amount and way_told(said) and counts_in(said):
            # Its number may be money with no coin, so the whole of it is asked about.
            amount = said
        elif amount:
            is_of_several = bool(subject and not self._known.holder(subject["who"]))
            if multiple := multiple_in(self._known, text, amount, is_of_several=is_of_several):
                self.multiples[line.number] = multiple
            words = text if is_rate(text, amount) else words
        if not amount:
            return Line(line.number, [words, amount])
        way = _way(said, amount)
        if self.header is HEADER:
            if way and amount[0] not in "+-−–":
                self.ways[line.number] = way
            return Line(line.number, [words, amount])
        if not subject:
            payee = self._payee.search(text)
            return Line(line.number, [words, amount, *([payee[1], "", "in"] if payee else ["", "", way])])
        verb, _, rest = said.partition(" ")
        other = self._other.search(rest)
        if way and not re.fullmatch("(?i)bought|buys|sold|sells", verb):
            said = rest.replace(other[0], "", 1) if other else rest
        purpose = said.strip() if is_rate(text, amount) else amount_in(self._coinage, said.strip())[0]
        purpose = (subject["when"] or "") + purpose
        word = "" if amount[0] in "+-−–" else way or (verb if verb.isalpha() and not way_told(verb) else "")
        return Line(line.number, [purpose, amount, subject["who"], other[1] if other else "", word])


def way_told(said: str) -> str:
    """The way that its first word suggests."""
    return next((way for way, verbs in _VERBS.items() if re.match(rf"(?i)({'|'.join(verbs)})\b", said)), "")


def _way(said: str, amount: str) -> str:
    """The way that its verb leaves no doubt of. One who is "paid 5gp by the Baron" gains it."""
    way = way_told(said)
    if not way or re.search(r"(?i)\bworth\b|^(paid|pays)\b.*\bby\b", said):
        return ""
    (sure, near), (other, _) = _VERBS[way], _VERBS["in" if way == "out" else "out"]
    fits = amount == said or re.match(rf"(?i)({sure})\b|({near}) {re.escape(amount)}", said)
    return way if fits and not re.search(rf"(?i)\b({other})\b", said) else ""


def is_list(coinage: Coinage, top: Sequence[Line], *, has_header: bool) -> bool:
    """Whether its amounts are mostly among other words, and not in cells of their own."""
    among = alone = 0
    for cell in (cell for line in top for cell in line.cells):
        words, amount = amount_in(coinage, cell)
        among += bool(words and amount)
        alone += bool(re.fullmatch(r"\W*\d[\d.,]*\W*", cell) or (amount and not words))
    is_narrow = 2 * sum(line.width == 1 for line in top) > len(top)
    return among > alone and (is_narrow or not has_header)
