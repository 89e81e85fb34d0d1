"""What `backup`, `restore`, `salvage` and `copy` have to say."""

from pathlib import Path
from typing import NamedTuple

from commands.service.folder import CHOOSING, WHICH_CAMPAIGN, Folder
from ledger.journal.entry import Head
from ledger.store.location import Location
from projections.documents.answer import Answer
from projections.documents.blocks import Paragraph, under
from projections.documents.templates import say
from projections.documents.text import listed

COPYING = "Copying and checking"
NEW_SEEDS_COME = "Its first change will give it new seeds, since the players may know the old ones."


class Copied(NamedTuple):
    file: str
    entries: int
    seal: str


def saved(verb: str, head: Head, target: Location) -> Answer:
    told = say("{} {:#entry/entries} to {:file}, and verified it.", verb, head.number, target)
    return Answer(Copied(str(target), head.number, head.seal), under(f"Seal: {head.seal}", lead=told))


def entries_from(first: int, last: int) -> str:
    return f"entry {last}" if first == last else f"entries {first} to {last}"


def still_redacted(entries: list[int]) -> list[str]:
    if not entries:
        return []
    notes = "The notes of entries {} stay" if entries[1:] else "The note of entry {} stays"
    return [f"{notes.format(listed(map(str, entries)))} redacted."]


def if_ambiguous(folder: Folder, target: Path) -> list[Paragraph]:
    """A warning, if the new file makes it unclear which campaign the folder's is."""
    here = [path.resolve() for path in folder.campaigns()]
    if len(here) > 1 and target.resolve() in here:
        return [
            Paragraph(
                say("This folder now has several campaigns. Move one out, or choose with {}.", CHOOSING),
                WHICH_CAMPAIGN,
            )
        ]
    return []
