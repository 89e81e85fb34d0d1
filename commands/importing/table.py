"""`import table`."""

from typing import Annotated

from typer import Option

from commands.formats.source import Encoding, File, Source
from commands.formats.tables import read_table
from commands.framework.desk import Desk
from commands.importing import importing
from ledger.tables.actions import ImportTable
from projections.report import Report

LARGEST_FILE_MB = 10


@importing.change("table")
def table(
    desk: Desk,
    file: File,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="What to call the table.")] = None,
    encoding: Encoding = None,
) -> Report:
    """Bring in a lookup table, by card, dice range or word."""
    source = Source(file, LARGEST_FILE_MB, encoding)
    written = read_table(source)
    return desk.do(ImportTable(name or file.stem, tuple(written.rows), written.dice)).say(*source.warnings)
