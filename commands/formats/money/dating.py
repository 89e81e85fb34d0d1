"""A sheet's rows, with each date in one spelling."""

from collections.abc import Iterable, Iterator

from commands.formats.money.dates import Dates
from commands.formats.money.rows import Row
from commands.formats.source import Source, some
from projections.documents.templates import say


def dated(source: Source, rows: Iterable[Row], dates: Dates, unit: str) -> Iterator[Row]:
    """`unit` is the header of the dates, such as "session". A date is only a label, so an odd one is no doubt."""
    slips, either = [], None
    for row in rows:
        if day := dates.day(row.date):
            if day.isoformat() != row.date:
                row = row._replace(date=day.isoformat())
        elif dates.is_mistyped(row.date):
            slips.append(f'row {row.number} ("{row.date}")')
        elif dates.is_ambiguous(row.date):
            either = either or row
        elif unit in ("day", "session") and row.date.isdigit():
            row = row._replace(date=f"{unit} {row.date}")
        yield row
    if slips:
        source.warn(f"A date looks mistyped, and is kept as written: {some(slips)}.")
    if either:
        source.warn(
            say(
                'Dates such as "{}" (row {}) can be read two ways, and are kept as written. '
                "Say which with `--dates dmy` or `--dates mdy`.",
                either.date,
                either.number,
            )
        )
