"""The roles that the headers suggest, checked against what the columns hold. A column of figures is never passed over unasked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, pairwise

from commands.formats.amounts import apart_from_coin, apart_from_currency, is_coin
from commands.formats.counts import number_in
from commands.formats.doubts import Choice
from commands.formats.grid import BLANKS, ROWS_TO_JUDGE_BY, Line, label, words_in
from commands.formats.layout import UNUSED, Column
from commands.formats.money.columns import (
    AMOUNT,
    BALANCE,
    IN,
    MONEY,
    OUT,
    PRICE_WORDS,
    SECRET,
    MoneyLayout,
    may_repeat,
)
from commands.formats.money.dates import readings
from commands.formats.money.directions import mark_in
from commands.formats.money.marks import CROSSES, TICKS
from commands.formats.money.rows import Kind, kind_of
from commands.formats.money.sentences import amount_in
from commands.formats.plan import IGNORE, PRIVATE, column_flag
from commands.formats.privacy import is_mark, is_private, row_marks, without_tag
from commands.formats.source import Source
from ledger.errors import BadInput
from ledger.money.coins import Coinage
from projections.documents.templates import say

QUANTITIES = ("qty", "quantity", "units", "pcs", "many", "multiplier", "stack", "copies")
# In the first column, these number the rows.
COUNTS = ("count", "#", "no", "no.", "number", "num", "nr", "x", "×")
_NOT_MONEY = re.compile(
    r"(?i)\b(xp|exp|experience|levels?|lvl|dtd|downtime|renown|hp|weight|wt|lbs?|kg|session|id|ref|page|year"
    r"|date|time|entry|code|undoes|undone)\b"
)
# These may be what a price is for, but are no money themselves.
_MEASURES = re.compile(r"(?i)\b(items?|days?|hours?|weeks?|months?)\b")
OWN = "own"
RESULTS = {
    AMOUNT: "It is the row's money.",
    IN: "It is money that came in.",
    OUT: "It is money that went out.",
    OWN: "It is the money of someone of that name.",
    BALANCE: "It is where the purse stood, and is only checked.",
    "quantity": "Each amount is multiplied by it.",
    "shares": "Each amount is divided by it.",
    "discount": "It is taken off each amount.",
    "tax": "It is added to each amount.",
    "total": "It is what the row came to, and counts in place of the price.",
    IGNORE: "It is left out, and changes no amount.",
}


class Fitting:
    """Settles which columns hold the money, and what works on it."""

    def __init__(self, source: Source, coinage: Coinage, layout: MoneyLayout, lines: Iterable[Line]) -> None:
        self._source, self._coinage, self._layout, self._lines = source, coinage, layout, lines
        self._samples = _samples(layout.columns, lines)
        self._figures = {at: [*filter(self._is_figure, cells)] for at, cells in self._samples.items()}
        self._fit_secrets()
        self._fit_summary()
        doubtful = self._set_aside()
        if not layout.having(*MONEY):
            self._find_money()
        self._fit_quantity()
        self._ask_about_the_rest(doubtful)
        self._ask_about_repeats()
        if layout.is_transfers and IN in layout.at and OUT in layout.at:
            raise BadInput(
                f"{source.name} has both from and to columns, and in and out columns.",
                say("Leave one pair out, with `--skip HEADER` for each."),
            )
        layout.owners = {
            each.at: layout.owners[each.at] for each in layout.having(*MONEY) if each.at in layout.owners
        }
        layout.columns = [
            each for each in layout.columns if self._samples[each.at] or layout.header.cell(each.at)
        ]

    def _is_figure(self, cell: str) -> bool:
        """Or what a spreadsheet shows when it fails to work one out."""
        words = re.findall(r"[^\W\d_]+", apart_from_currency(self._coinage, cell)[0].casefold())
        are_units = all(
            is_coin(self._coinage, word) or word in ("x", "e", "pcs", "and", "pieces") for word in words
        )
        is_date = len(re.findall(r"\d[-/.:]\d", cell)) > 1 or re.search(r"\d[-/]\d+[-/]\d|\d:\d", cell)
        return bool(re.match(r"#[A-Z]|=", cell) or (re.search(r"\d", cell) and are_units and not is_date))

    def _of_figures(self, columns: Iterable[Column]) -> list[Column]:
        return [
            each for each in columns if 0 < 2 * len(self._figures[each.at]) >= len(self._samples[each.at])
        ]

    def _fit_secrets(self) -> None:
        for column in self._layout.guessed(UNUSED, "for", "notes"):
            cells = self._samples[column.at]
            # Under "DM" stands whoever ran the game, unless it is a tick.
            if label(column.name) in ("dm", "gm") and not {*map(label, cells)} <= TICKS | CROSSES:
                continue
            if column.role == UNUSED and cells and row_marks(column.name, ["", *cells]) is not None:
                self._layout.give(column, PRIVATE)
            elif is_private(column.name) or (
                column.at in self._source.hidden_columns and not self._of_figures([column])
            ):
                self._layout.give(column, SECRET)

    def _fit_summary(self) -> None:
        """Past an empty column, a few totals may stand beside the first rows."""
        layout = self._layout
        last = min((each.at for each in self._of_figures(layout.having(*MONEY))), default=len(layout.columns))
        gaps = (
            each.at
            for each in layout.columns[last:]
            if not (self._samples[each.at] or layout.header.cell(each.at))
        )
        beyond = layout.columns[next(gaps, len(layout.columns)) :]
        words = [cell for each in beyond for cell in (each.name, *self._samples[each.at])]
        has_money = any(each.role in MONEY for each in self._of_figures(beyond))
        if not has_money and any(kind_of([word]) is not Kind.PAYMENT for word in words):
            layout.set_apart = {each.at for each in beyond} - layout.settled
            for column in beyond:
                layout.give(column, IGNORE if column.at in layout.set_apart else column.role)

    def _set_aside(self) -> list[Column]:
        """Takes away the roles that the cells belie. Returns the columns that may hold some money all the same."""
        layout = self._layout
        for column in self._of_figures(layout.guessed("account", "from", "to")):
            layout.give(column, BALANCE if column.says("purse") else UNUSED)
        # Beside a column of figures, an empty one is idle, and so is "Loot" if it only lists things.
        money = self._of_figures(layout.having(*MONEY))
        idle = [each for each in layout.guessed(*MONEY) if money and each not in money]
        # A price or a net is only worked into, or out of, any other money beside it.
        worked = [
            each
            for each in layout.guessed(*MONEY)
            if each.says(*PRICE_WORDS) or words_in(each.name) == ["net"]
        ]
        for column in idle:
            layout.give(column, UNUSED)
        for column in worked if set(money) - set(worked) else ():
            if label(next(each.name for each in money if each not in worked)) == "amount" and column in money:
                self._amount_or_count(column)
            elif column in money:
                layout.give(column, UNUSED if self._stands_alone(column, money) else IGNORE)
        # Wages that are "Paid" may as well have come in.
        if all(each.says("paid") and each.role == OUT for each in layout.having(*MONEY)):
            for column in layout.guessed(OUT):
                layout.give(column, AMOUNT)
        return [
            each
            for each in idle
            if self._figures[each.at]
            or any(amount_in(self._coinage, cell)[1] for cell in self._samples[each.at])
        ]

    def _stands_alone(self, column: Column, money: Sequence[Column]) -> bool:
        """Whether it has the only figure in some row."""
        others = [each.at for each in money if each != column]
        return any(
            self._is_figure(line.cell(column.at))
            and not any(map(line.cell, others))
            and kind_of(line.cells) is Kind.PAYMENT
            for line in islice(self._lines, ROWS_TO_JUDGE_BY)
        )

    def _amount_or_count(self, price: Column) -> None:
        amount = next(each for each in self._layout.having(*MONEY) if label(each.name) == "amount")
        cause = f'"{amount.name}" beside "{price.name}" may be money or a quantity.'
        is_money = self._counts() or amount.at in self._layout.settled
        if is_money or self._ask(amount, cause, [AMOUNT, "quantity"]) == AMOUNT:
            self._layout.give(price, IGNORE)

    def _find_money(self) -> None:
        """No header names any, so the cells must show what each column is."""
        layout = self._layout
        for column in layout.having(UNUSED):
            cells = self._samples[column.at]
            if "date" not in layout.at and 2 * sum(bool(readings(cell)) for cell in cells) > len(cells):
                if not all(map(str.isdecimal, cells)):
                    layout.give(column, "date")
            elif "for" not in layout.at and cells and not self._of_figures([column]):
                layout.give(column, "for")
        spare = self._of_figures(layout.guessed(UNUSED, BALANCE))
        if not (spare or BALANCE in layout.at):
            raise BadInput(
                f"{self._source.name} has no column of money.",
                [str(layout), say('Add a header such as "date,from,to,amount,for".')]
                if layout.header.number
                else None,
            )
        for column in [each for each in spare if not self._is_no_money(each)] or spare:
            roles = [AMOUNT, IN, OUT, BALANCE, "quantity", IGNORE]
            self._ask(column, f"No header names money. What is {self._shown(column)}?", roles)

    def _counts(self) -> list[Column]:
        spare = self._layout.having(UNUSED)
        named = (each for each in spare if each.says(*QUANTITIES) or (each.at and label(each.name) in COUNTS))
        return self._layout.having("quantity") or self._of_figures(named)

    def _fit_quantity(self) -> None:
        """A quantity multiplies a price. Whether it multiplies anything else, only a total or the user can say."""
        layout, counts = self._layout, self._counts()
        money = layout.having(*MONEY)
        if not (counts and money):
            return
        count = counts[0]
        for total in [each for each in layout.guessed(BALANCE) if each.says("total", "subtotal")][:1]:
            top = (
                [digits(line.cell(each.at)) for each in (count, money[0], total)]
                for line in islice(self._lines, ROWS_TO_JUDGE_BY)
            )
            products = [digits(str(int(a) * int(b))) == c for a, b, c in top if a and b and c]
            if len(money) == 1 and 2 * sum(products) > len(products):
                layout.give(total, "total")
            elif len(money) == 1 and not total.says("running"):
                self._ask(
                    total,
                    f'"{total.name}" is not "{count.name}" times "{money[0].name}". What is it?',
                    ["total", BALANCE, IGNORE],
                )
        if count.role == "quantity":
            return
        if "total" in layout.at or all(each.says(*PRICE_WORDS) for each in money):
            layout.give(count, "quantity")
        elif any(each.says(*PRICE_WORDS) for each in layout.having(IGNORE)) or {
            *map(number_in, self._samples[count.at])
        } == {1}:
            layout.give(count, IGNORE)
        else:
            is_of_one = all(each.says("value", "cost", "worth") for each in money)
            cause = f'Is "{money[0].name}" for one, or for all that "{count.name}" counts?'
            self._ask(count, cause, ["quantity", IGNORE] if is_of_one else [IGNORE, "quantity"])

    def _is_no_money(self, column: Column) -> bool:
        numbers = [number_in(cell) or 0 for cell in self._samples[column.at]]
        counts_rows = all(abs(after - before) == 1 for before, after in pairwise(numbers))
        is_numbering = (counts_rows and len(numbers) > 2 and column.at < 2) or (
            not column.at and label(column.name) in COUNTS
        )
        is_priced = "quantity" not in self._layout.at and any(
            each.says(*PRICE_WORDS, "cost") for each in self._layout.having(*MONEY)
        )
        has_coin = apart_from_coin(self._coinage, column.name)[1] or column.says(
            "cost", "price", "value", "fee", "fees"
        )
        is_other = _NOT_MONEY.search(column.name) or (_MEASURES.search(column.name) and not is_priced)
        return bool((is_numbering and not (column.at and is_priced)) or (is_other and not has_coin))

    def _ask_about_the_rest(self, doubtful: Sequence[Column]) -> None:
        layout = self._layout
        if self._of_figures(layout.having("total")) or self._balances_follow():
            return
        places = {each.at for each in (*doubtful, *self._of_figures(layout.having(UNUSED)))}
        for column in layout.guessed(UNUSED):
            if column.at in places and not self._is_no_money(column):
                roles = [IGNORE, IN, OUT, AMOUNT, "total", "quantity", "shares", "discount", "tax", BALANCE]
                if any("%" in cell for cell in self._samples[column.at]):
                    roles = [IGNORE, "quantity", "discount", "tax"]
                elif {*map(mark_in, self._samples[column.at])} in ({"1", "-1"}, {"0", "1"}):
                    # Such a column may give directions, or say which rows count.
                    continue
                self._ask(
                    column, f"What is {self._shown(column)}?", [OWN, IGNORE] if layout.owners else roles
                )

    def _balances_follow(self) -> bool:
        """Whether the first balances move by just the money that is known, so that no column can be missing."""
        money, balances = self._layout.having(*MONEY), self._layout.having(BALANCE)
        if not (balances and money):
            return False

        def figure(line: Line, column: Column) -> int:
            return abs(number_in(line.cell(column.at).strip("()")) or 0)

        rows = [
            (
                figure(line, balances[-1]),
                abs(sum(figure(line, each) * (-1 if each.role == OUT else 1) for each in money)),
            )
            for line in islice(self._lines, ROWS_TO_JUDGE_BY)
            if figure(line, balances[-1])
        ]
        return len(rows) > 1 and all(
            abs(one - other) in (first, second) for (one, first), (other, second) in pairwise(rows)
        )

    def _ask_about_repeats(self) -> None:
        """Two columns that may give the same money twice are never both counted on a guess."""
        layout = self._layout
        if any(each.at in layout.owners for each in layout.having(*MONEY)):
            for column in layout.guessed(*MONEY):
                if column.at not in layout.owners:
                    self._ask(
                        column, f'Beside a column for each purse, what is "{column.name}"?', [IGNORE, OWN]
                    )
            return
        while pair := next(filter(self._is_open, combinations(layout.having(*MONEY), 2)), None):
            column, other = sorted(
                pair, key=lambda each: (each.at in layout.settled, each.role != AMOUNT, -each.at)
            )
            cause = (
                f'"{column.name}" and "{other.name}" may hold the same money. What is {self._shown(column)}?'
            )
            # Columns that share no row cannot repeat each other, so leaving one out would lose money.
            share_a_row = any(
                all(digits(line.cell(each.at)) for each in pair) and kind_of(line.cells) is Kind.PAYMENT
                for line in islice(self._lines, ROWS_TO_JUDGE_BY)
            )
            first = IGNORE if share_a_row and other.at not in layout.settled else column.role
            self._ask(column, cause, [*dict.fromkeys([first, IGNORE, IN, OUT, AMOUNT, BALANCE])])

    def _is_open(self, pair: tuple[Column, Column]) -> bool:
        one, other = pair
        # An answer that adds a column leaves the other to be asked about, as does one for its twin.
        are_twins = self._layout.header.cell(one.at) == self._layout.header.cell(other.at)
        return not {one.at, other.at} <= self._layout.settled and (are_twins or may_repeat(one, other))

    def _shown(self, column: Column) -> str:
        wanted = self._figures[column.at] or self._samples[column.at]
        cells = [
            *dict.fromkeys(cell for line in self._surely_open() if (cell := line.cell(column.at)) in wanted)
        ]
        return f'"{column.name}"' + (f" ({', '.join(cells[:3]) or 'empty'})" if cells or not wanted else "")

    def _surely_open(self) -> Iterator[Line]:
        """Those of the first rows that a question can quote, before it is known which are secret."""
        source, top = self._source, list(islice(self._lines, ROWS_TO_JUDGE_BY))
        marks = {
            each.at: row_marks(each.name, {line.cell(each.at) for line in top}, told=True) or ()
            for each in self._layout.having(PRIVATE)
        }
        for line in () if source.is_sheet_hidden or is_mark(source.stem) else top:
            words = (*line.cells, *source.over.get(line.number, ()), source.tab_of(line.number))
            is_marked = any(is_mark(each) or without_tag(each) != each for each in words)
            if is_marked and line.width == 1:
                return
            if not (
                is_marked
                or line.number in source.hidden_rows
                or any(line.cell(at) in marks[at] for at in marks)
            ):
                yield line

    def _ask(self, column: Column, cause: str, roles: Sequence[str]) -> str:
        # Naming a column of money with --column leaves out any other that it may repeat.
        is_alone = not {each.at for each in self._layout.having(*MONEY)} - {column.at}
        choices = [
            Choice(
                role,
                RESULTS[role],
                [column_flag(role, column.name)] * (role != OWN and (is_alone or role not in MONEY)),
            )
            for role in roles
        ]
        role = self._source.plan.ask("column", cause, choices, which=column.name)
        if role == OWN:
            self._layout.owners[column.at] = column.name
        self._layout.settle(
            column, AMOUNT if role == OWN else role, apart_from_coin(self._coinage, column.name)[1]
        )
        return role


def _samples(columns: Sequence[Column], lines: Iterable[Line]) -> dict[int, list[str]]:
    """The first cells of each column that say something."""
    found: dict[int, list[str]] = {each.at: [] for each in columns}
    wanted = list(found)
    for line in lines:
        for at in wanted:
            if (cell := line.cell(at)) not in BLANKS:
                found[at].append(cell)
        if not (wanted := [at for at in wanted if len(found[at]) < ROWS_TO_JUDGE_BY]):
            break
    return found


def digits(cell: str) -> str:
    """A figure's significant digits, which are the same whatever its coin and its decimal mark."""
    return re.sub("[^0-9]", "", cell).strip("0")[:40]
