"""Checking the record."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from commands.framework.context import Context
from commands.framework.files import existing_file
from commands.framework.output import with_progress
from commands.framework.verbs import Noun, Request
from ledger.campaign import StoredCampaign
from ledger.errors import BadInput
from ledger.history.copies import restore
from ledger.history.verify import Verdict
from ledger.history.verify import verify as verify_store
from ledger.journal.entry import Entry, Head
from ledger.journal.export import JournalReader
from ledger.store.files import blank_store
from projections.balances import balances_agree
from projections.model.read_model import ReadModel, cache_path
from projections.report import Report
from projections.verdicts import verdict_report

commands = Noun()

Seals = Annotated[
    list[str] | None, Option("--seal", metavar="SEAL", help="A seal that a player kept. Repeat for more.")
]


def checking(entries: Iterable[Entry], count: int) -> Iterable[Entry]:
    return with_progress(entries, count, "Checking")


@contextmanager
def journal_in(path: Path) -> Iterator[JournalReader]:
    if not path.is_file():
        raise BadInput(f"There is no file {path}.")
    with path.open("rb") as file:
        yield JournalReader(file, str(path))


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _verify_export(path: Path, deep: bool, seals: list[Head]) -> Verdict:
    # A scratch file, since a long journal need not fit in memory.
    with journal_in(path) as reader, tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "scratch")
        scratch.touch()
        with closing(blank_store(scratch, name=str(path))) as store:
            return restore(reader, store, deep=deep, seals=seals, progress=checking)


@commands.tool("verify")
def verify(
    request: Request,
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="An exported journal. Default: the campaign.")
    ] = None,
    deep: Annotated[
        bool, Option("--deep", help="Also perform every entry again, and check the reports' cache in full.")
    ] = False,
    seal: Seals = None,
) -> Report:
    """Check every hash, payment, card and ledger draw, and name the first bad entry."""
    seals = [Head.from_seal(text) for text in seal or ()]
    if file is not None and not _is_database(file):
        return verdict_report(_verify_export(file, deep, seals), deep=deep)
    path = file or existing_file(request.file)
    with closing(StoredCampaign.open(path)) as campaign:
        store = campaign.store
        verdict = verify_store(store, deep=deep, seals=seals, progress=checking)
        if verdict.ok and cache_path(path).exists() and not store.connection.read_only:
            with (
                campaign.reading() as view,
                closing(ReadModel(store, cache_path(path), with_progress)) as model,
            ):
                if deep or not balances_agree(view, model):
                    verdict.rebuilt += [] if model.check() else ["projection"]
    return verdict_report(verdict, deep=deep)


@commands.read("seal")
def seal(context: Context) -> Report:
    """The latest entry's number and hash, for the players to keep."""
    return context.sealed(Report({"entries": context.view.head.number}))


@commands.read("audit")
def audit(context: Context) -> Report:
    """Undone draws, overrules, declarations and the like, and each player's luck."""
    from projections.audit import audit

    return audit(context.view, checking, gm=context.gm)
