"""What `backup`, `restore`, `salvage` and `copy` have to say."""

from pathlib import Path
from typing import NamedTuple

from commands.service.folder import Folder
from ledger.journal.entry import Head
from ledger.store.location import Location
from projections.documents.report import Report
from projections.documents.text import counted

COPYING = "Copying and checking"
NEW_SEEDS_COME = "Its first change will give it new seeds, since the players may know the old ones."


class Copied(NamedTuple):
    file: str
    entries: int
    seal: str


def saved(verb: str, head: Head, target: Location) -> Report:
    told = f"{verb} {counted(head.number, 'entry', 'entries')} to {target}, and verified it."
    return Report(Copied(str(target), head.number, head.seal), [told, f"  Seal: {head.seal}"])


def entries_from(first: int, last: int) -> str:
    return f"entry {last}" if first == last else f"entries {first} to {last}"


def if_ambiguous(folder: Folder, target: Path) -> list[str]:
    """A warning, if the new file makes it unclear which campaign the folder's is."""
    here = [path.resolve() for path in folder.campaigns()]
    if len(here) > 1 and target.resolve() in here:
        return ["This folder now has several campaigns. Move one out, or choose with `campaign -c FILE`."]
    return []
