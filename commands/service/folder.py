"""Finding the campaign: its file, or its address on a server."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ledger.errors import BadInput, Remedies, Remedy, Unusable
from ledger.store.files import SUFFIX as SUFFIX
from ledger.store.location import Location, locate
from ledger.store.watch import copies_with_more, original_among
from projections.documents.answer import Answer
from projections.documents.blocks import Paragraph
from projections.documents.spans import Blank, Suggestion
from projections.documents.templates import say

if TYPE_CHECKING:
    from ledger.store.address import Address


# The key of advice on telling the command line which campaign is meant.
WHICH_CAMPAIGN = "which_campaign"
CHOOSING = Suggestion("", campaign=Blank("FILE"))


class Kept(NamedTuple):
    file: str


class Folder(NamedTuple):
    """Where a front door looks for the campaign: the one `chosen`, else the `usual` one, else the only one here."""

    path: Path
    chosen: Location | None = None
    # As it was typed: it is read only if it is needed.
    usual: str | None = None

    @property
    def named(self) -> Location | None:
        return self.chosen or (locate(self.usual) if self.usual else None)

    def campaigns(self) -> list[Path]:
        # macOS leaves "._name" files beside real ones on shared drives.
        return sorted(path for path in self.path.glob(f"*{SUFFIX}") if not path.name.startswith("."))

    def existing(self) -> Location:
        if named := self.named:
            return whole_location(named)
        found = self.campaigns()
        if not found:
            raise BadInput("There is no campaign in this folder.", Remedy("campaign.start_or_name"))
        if only := original_among(found):
            return only
        hint = say("Choose one with {}, or set CAMPAIGN_FILE.", CHOOSING)
        told = [f"This folder has several campaigns: {', '.join(map(str, found))}."]
        for file in found:
            told += (
                f"{copy} is a copy of {file}, with entries that it lacks." for copy in copies_with_more(file)
            )
        raise BadInput(" ".join(told), hint)

    def new(self, name: str) -> Location:
        """Where a new campaign of that name goes."""
        if named := self.named:
            return named if isinstance(named, Path) or named.name else named.named_after(name)
        stem = re.sub(r"""[\s\x00-\x2f\x3a-\x40\x5b-\x5e`{|}~\x7f-\x9f]+""", "-", name.lower())[:50].strip(
            "-"
        )
        return self.path / ((stem or "my") + SUFFIX)

    def finds(self, location: Location) -> bool:
        """Whether a later command would find that campaign without being told."""
        found = locate(self.usual) if self.usual else original_among(self.campaigns())
        return str(found) == str(location)

    def where_it_is(self, location: Location) -> Answer:
        """Tell of a new campaign."""
        return Answer(
            Kept(str(location)),
            say("The campaign is kept in {:file}.", location),
            self.how_to_reach(location),
        )

    def how_to_reach(self, location: Location) -> Paragraph | None:
        """For a campaign that will not be found by itself."""
        if self.finds(location):
            return None
        chosen = Suggestion("", (Blank("..."),), campaign=str(location))
        return Paragraph(say("Reach it with {}, or set CAMPAIGN_FILE.", chosen), WHICH_CAMPAIGN)


def whole_location(named: Location) -> Location:
    """An address that names only a database means its one campaign."""
    return named if isinstance(named, Path) or named.name else _only_campaign(named)


def _only_campaign(database: "Address") -> "Address":
    names = database.server().campaigns()
    if not names:
        raise BadInput(f"There is no campaign in {database}.", Remedy("campaign.start_or_copy"))
    if len(names) > 1:
        hint = f"Put one's name after the database's: {database.named(names[0])}"
        raise BadInput(f"This database has several campaigns: {', '.join(names)}.", hint)
    return database.named(names[0])


def file_trouble(error: OSError) -> Unusable:
    return Unusable(f"{error.filename or 'A file'} could not be used: {error.strerror or error}.")


REMEDIES: Remedies = {
    "campaign.start_or_name": "Start one with `init NAME`, try `demo`, or name one with `=-c FILE`.",
    "campaign.start_or_copy": "Start one with `init NAME`, or bring one with `copy`.",
    "file.utf8_database": "Make one with `=createdb --encoding UTF8 --template template0 NAME`.",
    "file.start": "Start a campaign with `init NAME`. If it was lost, `restore` lists its backups.",
    "file.salvage": "`salvage NEW` saves the entries that are still good, and `restore` lists the backups.",
    "file.salvage_if_campaign": (
        "If it was a campaign, keep it: `salvage NEW` saves the entries that are still good,"
        " and `restore` lists its backups."
    ),
    "file.list_backups": "`restore` lists the backups.",
    "file.choose_other": "To play on from the other side: `restore {file}`",
    "file.choose_this": "To play on from the campaign as it is: `restore --keep`",
    "file.check_log": "It is there whole, or not at all. Look at `log` before you try again.",
}
