"""Checking the record."""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any, cast

from commands.service.core._journals import Seals, journal_in
from commands.service.declaring import Topic, tool
from commands.service.parameters import Argument, Option
from commands.service.workspace import Workspace
from ledger.campaign import StoredCampaign
from ledger.history.copies import restore
from ledger.history.verify import Verification
from ledger.history.verify import verify as verify_store
from ledger.journal.entry import Head, Progress
from ledger.store.files import blank_store
from projections.documents.answer import Answer
from projections.history.verification import verification_report
from projections.model.read_model import ReadModel, cache_path
from projections.money.balances import balances_agree

TOPIC = Topic.HISTORY


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _verify_export(path: Path, deep: bool, seals: list[Head], checking: Progress) -> Verification:
    # A scratch file, since a long journal need not fit in memory.
    with journal_in(path) as reader, tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "scratch")
        scratch.touch()
        with closing(blank_store(scratch, name=str(path))) as store:
            return restore(reader, store, deep=deep, seals=seals, progress=checking)


@tool()
def verify(
    workspace: Workspace,
    file: Annotated[
        Path | None, Argument(metavar="FILE", help="An exported journal. Default: the campaign.")
    ] = None,
    deep: Annotated[
        bool, Option("--deep", help="Also perform every entry again, and check the reports' cache in full.")
    ] = False,
    seal: Seals = None,
) -> Answer:
    """Check every hash, payment, card and ledger draw, and what each step shows, and name the first bad entry."""
    checking = workspace.host.progress("Checking")
    seals = [Head.from_seal(text) for text in seal or ()]
    if file is not None and not _is_database(file):
        return verification_report(_verify_export(file, deep, seals, checking), deep=deep)
    path = file or workspace.folder.existing()
    with closing(StoredCampaign.open(path)) as campaign:
        store = campaign.store
        verification = verify_store(store, deep=deep, seals=seals, progress=checking)
        if verification.ok and cache_path(cast(Any, path)).exists() and not store.connection.read_only:
            with (
                campaign.reading() as view,
                closing(
                    ReadModel(store, cache_path(cast(Any, path)), workspace.host.progress("Catching up"))
                ) as model,
            ):
                if deep or not balances_agree(view, model):
                    verification.rebuilt += [] if model.check() else ["projection"]
    return verification_report(verification, deep=deep)
