"""`restore`."""

from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, NamedTuple

from commands.service.core._copies import COPYING, entries_from, still_redacted
from commands.service.declaring import Topic, tool
from commands.service.folder import SUFFIX, WHICH_CAMPAIGN, Folder
from commands.service.parameters import Argument, Option
from commands.service.partings import parted_report
from commands.service.purging import purge_cache
from commands.service.workspace import Workspace
from ledger.errors import BadInput, Remedy, Unusable
from ledger.preliminaries import AUTHOR
from ledger.safekeeping import restoring
from ledger.safekeeping.rotation import Backup, backups_of
from ledger.safekeeping.surviving_entries import SurvivingEntries, surviving_entries
from ledger.store.files import open_store
from ledger.store.location import Location
from ledger.store.watch import Watch
from ledger.values import Inline
from projections.documents.answer import Answer
from projections.documents.blocks import Block, Paragraph, under
from projections.documents.spans import Suggestion
from projections.documents.tables import headed
from projections.documents.templates import say

TOPIC = Topic.FILES


class Offered(NamedTuple):
    """The last four are None for a backup that cannot be read, and `lost` for one of another campaign too."""

    number: int
    file: str
    session: int
    entries: int | None
    seal: str | None
    time: str | None
    lost: int | None


class Offer(NamedTuple):
    backups: list[Offered]
    # Whether the campaign could be read to its end. If not, more may be lost than `lost` says.
    lost_is_exact: bool


class GivenUp(NamedTuple):
    """A side of the campaign's history, from where it parted to its last seal."""

    first: int
    last: int
    seal: str


class Foreseen(NamedTuple):
    backup: str | None
    lost: int
    lost_is_exact: bool
    given_up: list[GivenUp]
    # The entries whose redactions are given up, and so are made again.
    redacted: list[int]


class Restored(NamedTuple):
    file: str
    # The one that records the restore. Only redactions follow it.
    entry: int
    entries: int
    seal: str
    set_aside: str | None
    cost: Inline[Foreseen]
    # The restore has changed them.
    needs_new_seeds: bool = False


@tool("author")
def restore(
    workspace: Workspace,
    backup: Annotated[
        str | None, Argument("BACKUP", help="A backup's number in the list, or a campaign file.")
    ] = None,
    keep: Annotated[
        bool, Option(help="Play on from the campaign as it is, and give up any copy that has parted from it.")
    ] = False,
    dry_run: Annotated[bool, Option(help="Only say what would be lost.")] = False,
) -> Answer:
    """List the automatic backups, or put one in the campaign's place, with new seeds. What was there is set aside."""
    if keep and backup is not None:
        raise BadInput(say("--keep keeps the campaign as it is, so it takes no backup."))
    campaign = _campaign_in(workspace.folder)
    if backup is None and not keep:
        return _any_parting(campaign).add(_offer(campaign))
    file = None if backup is None else _chosen(campaign, backup)
    if dry_run:
        cost = restoring.foresee(campaign, file)
        would = (
            say("{:file} would take the place of {}.", file, campaign)
            if file
            else f"{campaign} would be kept."
        )
        lines: list[Block] = [say("{} Nothing has been changed.", would), *_what_is_lost(cost)]
        return Answer(_foreseen(file, cost), *lines)
    author = workspace.actor.author or AUTHOR
    if file:
        entry, head, aside, cost = restoring.restore(campaign, file, author, workspace.host.progress(COPYING))
        lines = [
            say(
                "Restored {} from {:file}, and verified its {:#entry/entries}.",
                campaign,
                file,
                entry - 1,
            )
        ]
    else:
        entry, head, aside, cost = restoring.keep(campaign, author)
        lines = [f"Kept {campaign} as it is."]
    if cost.redacted:
        purge_cache(campaign)
    lines += _what_is_lost(cost)
    if aside:
        lines.append(f"What was there is kept as {aside}.")
    if aside and cost.loss.known and cost.loss.last > cost.loss.shared:
        lines.append(
            under(
                Paragraph(
                    say("{} shows what is lost.", Suggestion("log", campaign=str(aside))), WHICH_CAMPAIGN
                )
            )
        )
    lines += [
        f"Entry {entry} records this, and changes the seeds.",
        f"Seal, for the players to keep: {head.seal}",
    ]
    kept_as = str(aside) if aside else None
    return Answer(
        Restored(str(campaign), entry, head.number, head.seal, kept_as, _foreseen(file, cost)),
        *lines,
    )


def _foreseen(file: Path | None, cost: restoring.Cost) -> Foreseen:
    loss, sides, redacted = cost
    given_up = [GivenUp(after + 1, heads[-1].number, heads[-1].seal) for after, heads, _ in sides]
    return Foreseen(str(file) if file else None, loss.last - loss.shared, loss.known, given_up, redacted)


def _any_parting(campaign: Location) -> Answer:
    with suppress(Unusable), closing(open_store(campaign)) as store:
        watch = Watch(campaign, store)
        if sides := watch.partings():
            return parted_report(watch, sides)
    return Answer()


def _campaign_in(folder: Folder) -> Location:
    """A campaign whose file is gone is known by the backups that it left."""
    left = list(folder.path.glob(f"*{SUFFIX}.backups"))
    if len(left) == 1 and not (folder.named or folder.campaigns()):
        return left[0].with_suffix("")
    return folder.existing()


def _chosen(campaign: Location, typed: str) -> Path:
    if typed.isascii() and typed.isdigit():
        for backup in reversed(backups_of(campaign)):
            if str(backup.number) == typed.lstrip("0"):
                return backup.path
    if not Path(typed).exists():
        raise BadInput(f"There is no backup {typed}.", Remedy("file.list_backups"))
    return Path(typed)


def _what_is_lost(cost: restoring.Cost) -> list[str]:
    loss, sides, redacted = cost
    lines = [f"Lost: {entries_from(loss.shared + 1, loss.last)}."] if loss.last > loss.shared else []
    others = (each for each in sides if not each.is_replaced)
    lines += [
        f"Given up: {entries_from(each.after + 1, each.heads[-1].number)} of another copy." for each in others
    ]
    if not loss.known:
        lines.append(
            "Later entries may be lost that left no trace. Compare the seal with the players' latest."
        )
    return (lines or ["No entry is lost."]) + still_redacted(redacted)


def _offer(campaign: Location) -> Answer:
    surviving = surviving_entries(campaign)
    offered = [_offered(backup, surviving) for backup in backups_of(campaign)]
    if offered:
        titles = ["Number", "Session", "Last entry made", "Entries", "Would lose", "File"]
        table = headed(titles, (_row(each, surviving) for each in offered), right=[0, 1, 3, 4])
        lines: list[Block] = [table, say("Go back to one with `restore NUMBER`.")]
    else:
        lines = [say("{} has no automatic backups. Go back to another with `restore FILE`.", campaign)]
    if campaign.exists() and not surviving.complete:
        lines.append(
            say("The campaign cannot be read to its end. `salvage NEW` may save more than a backup holds.")
        )
    return Answer(Offer(offered, surviving.complete), *lines)


def _offered(backup: Backup, surviving: SurvivingEntries) -> Offered:
    known = (backup.number, str(backup.path), backup.session)
    if backup.head is None:
        return Offered(*known, None, None, None, None)
    with closing(open_store(backup.path)) as store:
        loss = surviving.loss_for(store)
    lost = None if loss is None else loss.last - loss.shared
    return Offered(*known, backup.head.number, backup.head.seal, backup.time, lost)


def _row(backup: Offered, surviving: SurvivingEntries) -> list[str]:
    if backup.time is None:
        return [str(backup.number), str(backup.session), "cannot be read", "", "", backup.file]
    if backup.lost is None:
        return [str(backup.number), str(backup.session), "of another campaign", "", "", backup.file]
    made = datetime.fromisoformat(backup.time).astimezone().strftime("%Y-%m-%d %H:%M")
    lost = f"{backup.lost:,}" if surviving.complete else f"{backup.lost:,} or more"
    return [str(backup.number), str(backup.session), made, f"{backup.entries:,}", lost, backup.file]
