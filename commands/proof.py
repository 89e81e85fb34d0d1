"""Checking the record."""

from contextlib import closing
from typing import Annotated

from typer import Option

from commands.framework.desk import Desk
from commands.framework.files import existing_file
from commands.framework.output import with_progress
from commands.framework.verbs import Noun, Request
from ledger.campaign import Campaign
from ledger.history.verify import verify as verify_store
from projections.model.read_model import ReadModel, cache_path
from projections.report import Report
from projections.verdicts import verdict_report

commands = Noun()


@commands.tool("verify")
def verify(
    request: Request, deep: Annotated[bool, Option("--deep", help="Perform every entry again too.")] = False
) -> Report:
    """Check every hash, payment, card and ledger draw, and name the first bad entry."""
    path = existing_file(request.file)
    with closing(Campaign.open(path)) as campaign:
        store = campaign.store
        verdict = verify_store(
            store, deep=deep, progress=lambda entries, count: with_progress(entries, count, "Checking")
        )
        if verdict.ok and cache_path(path).exists() and not store.connection.read_only:
            with campaign.reading(), closing(ReadModel(store, cache_path(path), with_progress)) as model:
                verdict.rebuilt += [] if model.check() else ["projection"]
    return verdict_report(verdict, deep=deep)


@commands.read("seal")
def seal(desk: Desk) -> Report:
    """The latest entry's number and hash, for the players to keep."""
    return desk.sealed(Report({"entries": desk.view.head.number}))
