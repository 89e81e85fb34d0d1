"""Settling an argument: disputes, what-if and forks."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import EntryNumber
from commands.framework.context import Context
from commands.framework.verbs import Kind, Noun, Request
from ledger.errors import BadInput
from ledger.history.disputes import OPEN, Dispute, OpenDispute, RuleOnDispute
from projections import disputes
from projections.report import Report

commands = Noun()
dispute = commands.noun("dispute", "Claims that an entry is wrong, and the GM's rulings.", default="list")


@dispute.change("open")
def open_(
    context: Context,
    entry: EntryNumber,
    claim: Annotated[list[str], Argument(metavar="CLAIM")],
    by: Annotated[str | None, Option(metavar="NAME", help="The player who makes the claim.")] = None,
) -> Report:
    """Put a claim on the record. This cannot be undone."""
    report = context.do(OpenDispute(entry, " ".join(claim), by))
    rule = f"campaign dispute rule {report.data['id']} --uphold REASON"
    return report.say(f"Next: `campaign replay {entry}`, then `{rule}` or the same with --overturn.")


@dispute.change("rule")
def rule(
    context: Context,
    id: Annotated[int, Argument(metavar="ID", help="Its number in `dispute list`.")],
    reason: Annotated[list[str], Argument(metavar="REASON")],
    uphold: Annotated[bool, Option("--uphold", help="The entry stands.")] = False,
    overturn: Annotated[
        bool, Option("--overturn", help="The entry was wrong: list how to put it right.")
    ] = False,
) -> Report:
    """Rule on a dispute. The ruling changes nothing by itself, and cannot be undone."""
    if uphold == overturn:
        raise BadInput("Say which, with either --uphold (the entry stands) or --overturn.")
    report = context.do(RuleOnDispute(id, overturn, " ".join(reason)))
    return report.add(disputes.corrections(context.view, report.data["disputed"])) if overturn else report


@dispute.read("list")
def list_(
    context: Context,
    only_open: Annotated[bool, Option("--open", help="Only those not yet ruled on.")] = False,
) -> Report:
    """Every dispute, and how it ended."""
    found = [each for each in context.view.all(Dispute) if each.status == OPEN or not only_open]
    return disputes.listing(found).say(*["There are none."] * (not found))


@commands.verb("whatif", Kind.READ, ("cards", "dice", "as_json", "gm", "at"))
def whatif(
    context: Context,
    entry: EntryNumber,
    instead: Annotated[
        list[str] | None,
        Argument(
            metavar="COMMAND",
            help="What is done instead, in quotes. Several are done in turn. Default: the same.",
        ),
    ] = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Suppose this setting.")
    ] = None,
) -> Report:
    """Play an entry another way, beside what was recorded. Nothing is written."""
    from commands.supposing import compare

    return compare(context, entry, instead or [], settings or [])


@commands.tool("fork", "at", "author")
def fork(
    request: Request,
    file: Annotated[Path, Argument(metavar="FILE")],
    name: Annotated[str | None, Option("--name", metavar="NAME", help="Default: the file's name.")] = None,
) -> Report:
    """Make a separate campaign from this one's past, with new seeds. It holds the GM's secrets too."""
    from commands.framework.dispatch import reading_desk, where_it_is
    from commands.framework.files import SUFFIX, existing_file
    from commands.framework.output import with_progress
    from ledger.campaign import StoredCampaign
    from ledger.history.forking import Fork, copy_past
    from ledger.store.files import mode_like, new_store

    path = file if file.suffix else file.with_name(file.name + SUFFIX)
    source = existing_file(request.file)
    with reading_desk(source, request.shared) as origin, new_store(path, mode=mode_like(source)) as store:
        copy_past(
            origin.view.timeline.store,
            store,
            origin.view.head.number,
            partial(with_progress, label="Copying"),
        )
        with StoredCampaign(store).changing() as work:
            context = Context(work, request.shared)
            report = context.sealed(context.do(Fork(name or path.stem)))
    return report.add(where_it_is(path))
