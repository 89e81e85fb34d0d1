"""`export money`."""

import csv
from typing import Annotated

from typer import Option

from commands.exporting import exporting
from commands.framework.dispatch import reading_desk
from commands.framework.files import existing_file
from commands.framework.new_files import Replace, Target, draft_of
from commands.framework.output import with_progress
from commands.framework.verbs import Request
from ledger.errors import BadInput, choose
from ledger.typed import quote
from projections.money_files import Books
from projections.report import Report
from projections.text import counted

HLEDGER = "hledger"
SUFFIXES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".journal": HLEDGER,
    ".hledger": HLEDGER,
    ".ledger": HLEDGER,
    ".j": HLEDGER,
}


@exporting.tool("money", "at")
def money(
    request: Request,
    file: Target,
    form: Annotated[
        str | None,
        Option("--format", metavar="FORMAT", help="csv, tsv or hledger. Default: by the file's ending."),
    ] = None,
    replace: Replace = False,
) -> Report:
    """Every payment, as CSV or as an hledger journal."""
    form = (
        choose(form, dict.fromkeys(SUFFIXES.values()), "format")
        if form
        else SUFFIXES.get(file.suffix.lower())
    )
    if form is None:
        raise BadInput(
            f"The name {file.name} does not say which format to write.",
            "End it in .csv, .tsv or .journal, or give --format.",
        )
    with (
        reading_desk(existing_file(request.file), request.shared) as context,
        draft_of(file, replace=replace) as draft,
    ):
        last = context.view.head.number
        books = Books(
            context.view, with_progress(context.view.timeline.store.entries(1, last), last, "Reading")
        )
        # Excel takes a file for UTF-8 only if it starts with the byte order mark.
        with draft.open("w", encoding="utf-8" if form == HLEDGER else "utf-8-sig", newline="") as out:
            if form == HLEDGER:
                out.writelines(f"{line}\n" for line in books.journal())
            else:
                # Quoting all text keeps a cell whole in a spreadsheet that also parts cells at semicolons.
                csv.writer(
                    out, delimiter="," if form == "csv" else "\t", quoting=csv.QUOTE_NONNUMERIC
                ).writerows(books.rows())
    lines = [f"Wrote {counted(len(books.posted), 'payment')} to {file}."]
    lines += [f"Read it with `hledger -f {quote(str(file))} balance`."] * (form == HLEDGER)
    return Report({"file": str(file), "format": form, "payments": len(books.posted)}, lines)
