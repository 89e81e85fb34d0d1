"""The roles that the headers suggest, checked against what the columns hold."""

import re
from collections.abc import Collection, Iterator, Sequence

from commands.formats.grid import Line, has_digit, label
from commands.formats.money.columns import AMOUNT, IN, MONEY, OUT, Column, Layout, way_of
from commands.formats.source import Source, numbered
from ledger.errors import BadInput

_MORE_THAN_NOTHING = re.compile(r"\W*[0.,]*[1-9]")


def settle_direction(layout: Layout, lines: Sequence[Line]) -> set[str]:
    """Returns the words of the column that may say which way the money went."""
    ways = {label(line.cell(each.at)) for each in layout.having("direction") for line in lines}
    said = {way_of(way, ways) for way in ways} - {None}
    if IN in said and not layout.having(AMOUNT, IN):
        # A "Cost" beside "bought" and "sold" goes either way.
        layout.columns = [each._replace(role=AMOUNT) if each.role == OUT else each for each in layout.columns]
    # "Type" may as well be a kind of item.
    if not (said and layout.having(AMOUNT)):
        layout.drop("direction")
    return ways


def drop_idle_columns(source: Source, layout: Layout, lines: Sequence[Line]) -> None:
    def cells(column: Column) -> Iterator[str]:
        return (line.cell(column.at) for line in lines)

    # Beside a column of figures, an empty one is idle, and so is "Loot" if it only lists things.
    figures = [each for each in layout.having(*MONEY) if any(map(has_digit, cells(each)))]
    for column in layout.having(*MONEY) if figures else ():
        broken = any(cell.startswith(("#", "=")) for cell in cells(column))
        if column not in figures and not broken:
            layout.columns.remove(column)
    if any(label(name) in ("qty", "quantity", "count") for name in layout.unused()):
        source.warn("The quantity is not used: each amount is taken as the whole of its row.")


def check_unsigned(source: Source, layout: Layout, told: Collection[str]) -> None:
    """Read as they stand, unsigned amounts beside "Paid to" would all come in."""
    guessed = [each for each in layout.having(AMOUNT) if label(each.name) not in told]
    if guessed and (payee := layout.having("to")) and not layout.having("from", "direction"):
        out = " ".join(f'--column "out={each.name}"' for each in guessed)
        raise BadInput(
            f'{source.name} has a column "{payee[0].name}", but no amount has a minus sign.',
            f'If the rows are spending, add {out}. If they are income, write "in" for "out".',
        )


def warn_of_unread_figures(source: Source, layout: Layout, lines: Sequence[Line], blank: set[int]) -> None:
    """An unused column whose figures are mostly in rows with no money may be the rest of the money."""
    used = {each.at for each in layout.columns}
    for at, name in enumerate(layout.header.cells if blank else ()):
        if name and at not in used:
            filled = [line.number for line in lines if _MORE_THAN_NOTHING.match(line.cell(at))]
            if 2 * len(unread := [number for number in filled if number in blank]) > len(filled):
                source.warn(
                    f'"{name}" is not used, and has the only figure in {numbered(unread)}.'
                    " If it is money, give each column of money its role with --column."
                )
