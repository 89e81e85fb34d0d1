"""Backups, copies and salvage."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from commands.framework.dispatch import where_it_is
from commands.framework.files import existing_file, files_here, new_file
from commands.framework.output import with_progress
from commands.framework.verbs import Noun, Request
from ledger.campaign import StoredCampaign
from ledger.errors import BadInput
from ledger.journal.entry import Head
from ledger.safekeeping import copies
from ledger.store.files import mode_like, open_store
from ledger.store.location import Location, locate
from ledger.typed import quote
from ledger.world.founding import CAMPAIGN
from ledger.world.names import name_of
from projections.report import Report
from projections.text import counted

commands = Noun()

_progress = partial(with_progress, label="Copying and checking")


def _saved(verb: str, head: Head, target: Location) -> Report:
    return Report(
        {"file": str(target), "entries": head.number, "seal": head.seal},
        [
            f"{verb} {counted(head.number, 'entry', 'entries')} to {target}, and verified it.",
            f"  Seal: {head.seal}",
        ],
    )


def _if_ambiguous(target: Location) -> list[str]:
    here = [path.resolve() for path in files_here()]
    if isinstance(target, Path) and len(here) > 1 and target.resolve() in here:
        return ["This folder now has several campaigns. Move one out, or choose with `campaign -c FILE`."]
    return []


@commands.tool("backup")
def backup(
    request: Request,
    file: Annotated[Path, Argument(metavar="FILE")],
    replace: Annotated[
        bool, Option("--replace", help="Write over an earlier backup of this campaign.")
    ] = False,
) -> Report:
    """Write a verified copy of the campaign, with the GM's secrets. It is safe while others are writing."""
    if file.is_dir():
        raise BadInput(
            f"{file} is a folder.", f"Name a file in it, such as {quote(str(file / 'today.backup'))}."
        )
    if file.exists() and not replace:
        raise BadInput(f"{file} already exists.", "Choose another name, or add --replace.")
    head = copies.back_up(existing_file(request.file), file, _progress, replace=replace)
    return _saved("Backed up", head, file).say(*_if_ambiguous(file))


@commands.tool("salvage")
def salvage(
    request: Request,
    file: Annotated[Path, Argument(metavar="NEW", help="The new campaign file to write.")],
    deep: Annotated[bool, Option("--deep", help="Stop where `verify --deep` would.")] = False,
) -> Report:
    """Save what is still good in a damaged campaign into a new file. The damaged one is left as it is."""
    from ledger.safekeeping.salvage import salvage as save

    origin = existing_file(request.file)
    head, seen, problem = save(origin, file, _progress, deep=deep)
    report = _saved("Saved", head, file).add(Report({"lost": seen - head.number, "problem": problem}))
    if problem is None:
        report.say(f"Nothing was wrong with the entries in {origin}.")
    else:
        report.say(problem)
        if seen > head.number:
            lost = (
                f"Entry {seen} was"
                if seen == head.number + 1
                else f"Entries {head.number + 1} to {seen} were"
            )
            report.say(f"{lost} not saved.")
        report.say(
            "To see how much is missing, compare the seal with the players' latest. A backup may hold more."
        )
    return report.say(*_if_ambiguous(file))


@commands.tool("copy")
def copy(
    request: Request,
    source: Annotated[str, Argument(metavar="SOURCE", help="A campaign file, or a postgresql:// address.")],
    dest: Annotated[str, Argument(metavar="DEST", help="A file or an address that does not exist yet.")],
) -> Report:
    """Copy a campaign to a server or from one, with the same entries and the same seal."""
    if request.file is not None:
        raise BadInput(
            "`copy` does not take -c.", "Name both campaigns after it: `campaign copy SOURCE DEST`."
        )
    target, origin = locate(dest), existing_file(locate(source))
    with closing(open_store(origin)) as store:
        if not (isinstance(target, Path) or target.name):
            with StoredCampaign(store).reading() as view:
                target = new_file(target, name_of(view, CAMPAIGN))
        head = copies.copy(store, target, _progress, mode=mode_like(origin))
    report = _saved("Copied", head, target).say(*where_it_is(target).lines[1:])
    return report.say("Play on in only one of the two: they cannot be merged.")
