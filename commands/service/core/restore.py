"""`restore`."""

from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated, NamedTuple

from commands.service.core._copies import COPYING, entries_from
from commands.service.declaring import Topic, tool
from commands.service.folder import SUFFIX, Folder
from commands.service.parameters import Argument, Option
from commands.service.workspace import Workspace
from ledger.errors import BadInput, Remedy
from ledger.safekeeping import restoring
from ledger.safekeeping.remains import Loss, Remains, remains_of
from ledger.safekeeping.rotation import Backup, backups_of
from ledger.store.files import open_store
from ledger.store.location import Location
from projections.quoting import quote
from projections.report import Report
from projections.text import columns, counted, heading

TOPIC = Topic.FILES
NEW_SEEDS = [
    "The seeds must change before the ledger deals again: the players may know what they give next.",
    "  `campaign session end` does that. If no game session is under way, start one first.",
]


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


class Foreseen(NamedTuple):
    backup: str
    lost: int
    lost_is_exact: bool


class Restored(NamedTuple):
    file: str
    backup: str
    entries: int
    seal: str
    set_aside: str | None
    lost: int
    lost_is_exact: bool
    needs_new_seeds: bool


@tool()
def restore(
    workspace: Workspace,
    backup: Annotated[
        str | None, Argument("BACKUP", help="A backup's number in the list, or a campaign file.")
    ] = None,
    dry_run: Annotated[bool, Option(help="Only say what would be lost.")] = False,
) -> Report:
    """List the automatic backups, or put one in the campaign's place. What was there is set aside."""
    campaign = _campaign_in(workspace.folder)
    if backup is None:
        return _offer(campaign)
    file = _chosen(campaign, backup)
    if dry_run:
        loss = restoring.loss_from(campaign, file)
        lines = [
            f"{file} would take the place of {campaign}. Nothing has been changed.",
            *_what_is_lost(loss),
        ]
        return Report(Foreseen(str(file), loss.last - loss.shared, loss.known), lines)
    head, aside, loss = restoring.restore(campaign, file, workspace.host.progress(COPYING))
    lines = [
        f"Restored {campaign} from {file}, and verified its {counted(head.number, 'entry', 'entries')}.",
        f"  Seal: {head.seal}",
        *_what_is_lost(loss),
    ]
    if aside:
        lines.append(f"What was there is kept as {aside}.")
    if aside and loss.known and loss.last > loss.shared:
        lines.append(f"  `campaign -c {quote(str(aside))} log` shows what is lost.")
    lines += NEW_SEEDS if loss.needs_new_seeds else ["The seeds need not change."]
    restored = Restored(
        file=str(campaign),
        backup=str(file),
        entries=head.number,
        seal=head.seal,
        set_aside=str(aside) if aside else None,
        lost=loss.last - loss.shared,
        lost_is_exact=loss.known,
        needs_new_seeds=loss.needs_new_seeds,
    )
    return Report(restored, lines)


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


def _what_is_lost(loss: Loss) -> list[str]:
    lines = [f"Lost: {entries_from(loss.shared + 1, loss.last)}."] if loss.last > loss.shared else []
    if not loss.known:
        lines.append(
            "Later entries may be lost that left no trace. Compare the seal with the players' latest."
        )
    return lines or ["No entry is lost."]


def _offer(campaign: Location) -> Report:
    remains = remains_of(campaign)
    offered = [_offered(backup, remains) for backup in backups_of(campaign)]
    if offered:
        titles = ["Number", "Session", "Last entry made", "Entries", "Would lose", "File"]
        table = columns([titles, *(_row(each, remains) for each in offered)], right=[0, 1, 3, 4])
        lines = [heading(table[0]), *table[1:], "Go back to one with `campaign restore NUMBER`."]
    else:
        lines = [f"{campaign} has no automatic backups. Go back to another with `campaign restore FILE`."]
    if campaign.exists() and not remains.complete:
        lines.append(
            "The campaign cannot be read to its end. `campaign salvage NEW` may save more than a backup holds."
        )
    return Report(Offer(offered, remains.complete), lines)


def _offered(backup: Backup, remains: Remains) -> Offered:
    known = (backup.number, str(backup.path), backup.session)
    if backup.head is None:
        return Offered(*known, None, None, None, None)
    with closing(open_store(backup.path)) as store:
        loss = remains.loss_for(store)
    lost = None if loss is None else loss.last - loss.shared
    return Offered(*known, backup.head.number, backup.head.seal, backup.time, lost)


def _row(backup: Offered, remains: Remains) -> list[object]:
    if backup.time is None:
        return [backup.number, backup.session, "cannot be read", "", "", backup.file]
    if backup.lost is None:
        return [backup.number, backup.session, "of another campaign", "", "", backup.file]
    made = datetime.fromisoformat(backup.time).astimezone().strftime("%Y-%m-%d %H:%M")
    lost = f"{backup.lost:,}" if remains.complete else f"{backup.lost:,} or more"
    return [backup.number, backup.session, made, f"{backup.entries:,}", lost, backup.file]
