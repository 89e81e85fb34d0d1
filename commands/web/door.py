"""How the live table puts a document: a suggestion is a button to its form, and an option is its field's label."""

from pathlib import Path

from commands.service.catalogue import member_at
from commands.service.declaring import Command
from commands.service.suggestions import arguments_of
from commands.web.forms import has_form
from commands.web.html import address
from commands.web.labels import Labels
from projections.documents.door import Offer
from projections.documents.spans import EntryNumber, Name, RuleId, Suggestion


class TableDoor(Labels):
    """`refused` is a command that has just been refused. `scratch` is a folder that means nothing to the reader."""

    def __init__(self, *, gm: bool, refused: str = "", scratch: Path | None = None) -> None:
        self.gm = gm
        self.refused = refused
        self.scratch = scratch

    def address(self, span: Name | EntryNumber | RuleId) -> str | None:
        return f"why?entry={span.number}" if isinstance(span, EntryNumber) else None

    def file(self, path: str) -> str:
        return Path(path).name if Path(path).parent == self.scratch else path

    def offer(self, suggestion: Suggestion) -> Offer | None:
        name = suggestion.command
        command = member_at(tuple(name.split())) if name and suggestion.campaign is None else None
        if not (isinstance(command, Command) and has_form(name, for_players=not self.gm)):
            return None
        # A player would get only the same form again, emptied.
        if not self.gm and suggestion == Suggestion(self.refused):
            return None
        uploads = {each.name for each in command.parameters if each.typed_as is Path}
        values = {
            field: [self.file(each) if isinstance(each, str) else each for each in given]
            for field, given in arguments_of(suggestion).items()
            if field not in uploads
        }
        label = self.command(name.split()[-1] if suggestion.is_aside else name)
        return Offer(label, address(name, values))


class PreviewDoor(TableDoor):
    """The entries that a preview tells of are not there to be looked up."""

    def address(self, span: Name | EntryNumber | RuleId) -> str | None:
        return None
