"""`export money`."""

import csv
from typing import Annotated, NamedTuple

from commands.service.context import Context
from commands.service.declaring import read
from commands.service.new_files import Replace, Target, draft_of
from commands.service.parameters import Option
from ledger.errors import BadInput, choose
from projections.documents.answer import Answer
from projections.documents.blocks import next_up
from projections.documents.quoting import quote
from projections.documents.templates import say
from projections.money.exports import Books
from projections.reports.scope import Scope

HLEDGER = "hledger"
SUFFIXES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".journal": HLEDGER,
    ".hledger": HLEDGER,
    ".ledger": HLEDGER,
    ".j": HLEDGER,
}


class Exported(NamedTuple):
    file: str
    format: str
    payments: int


@read(shared=["at"])
def money(
    context: Context,
    file: Target,
    form: Annotated[
        str | None,
        Option("--format", metavar="FORMAT", help="csv, tsv or hledger. Default: by the file's ending."),
    ] = None,
    replace: Replace = False,
) -> Answer:
    """Every payment, as CSV or as an hledger journal."""
    form = (
        choose(form, dict.fromkeys(SUFFIXES.values()), "format")
        if form
        else SUFFIXES.get(file.suffix.lower())
    )
    if form is None:
        raise BadInput(
            f"The name {file.name} does not say which format to write.",
            say("End it in .csv, .tsv or .journal, or give --format."),
        )
    with draft_of(file, replace=replace) as draft:
        books = Books(Scope(context.view, context.model))
        # Excel takes a file for UTF-8 only if it starts with the byte order mark.
        with draft.open("w", encoding="utf-8" if form == HLEDGER else "utf-8-sig", newline="") as out:
            if form == HLEDGER:
                out.writelines(f"{line}\n" for line in books.journal())
            else:
                # Quoting all text keeps a cell whole in a spreadsheet that also parts cells at semicolons.
                csv.writer(
                    out, delimiter="," if form == "csv" else "\t", quoting=csv.QUOTE_NONNUMERIC
                ).writerows(books.rows())
    report = Answer(Exported(str(file), form, len(books.posted)))
    report.say(say("Wrote {:#payment} to {:file}.", len(books.posted), file))
    if form == HLEDGER:
        report.say(next_up(say("Read it with {:code}.", f"hledger -f {quote(str(file))} balance")))
    return report
