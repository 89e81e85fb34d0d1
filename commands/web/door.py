"""How the live table puts a document: a suggestion is a button to its form, and an option is its field's label."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from commands.service.actors import NotAllowed
from commands.service.admission import admitted
from commands.service.catalogue import command_named, member_at
from commands.service.context import Context
from commands.service.declaring import Command
from commands.service.filling import as_texts, request_from
from commands.service.parameters import REQUIRED
from commands.service.suggestions import arguments_of
from commands.web.forms import has_form
from commands.web.html import address
from commands.web.name_links import Links
from ledger.errors import BadInput
from projections.documents.door import Offer
from projections.documents.spans import EntryNumber, Name, RuleId, Suggestion

# Where a command's name would say little on a button.
BUTTONS = {
    f"{game} {verb}": label
    for game in ("contest", "persuade")
    for verb, label in (
        ("play", "Play them"),
        ("change", "Change the suit"),
        ("raise", "Raise it"),
        ("resolve", "Resolve"),
    )
}


class TableDoor(Links):
    """`refused` is a command that has just been refused. `scratch` is a folder that means nothing to the reader.

    With a seat's `context`, it offers only what that player may do.
    """

    def __init__(
        self, *, gm: bool, refused: str = "", scratch: Path | None = None, context: Context | None = None
    ) -> None:
        self.gm = gm
        self.refused = refused
        self.scratch = scratch
        self.context = context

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
        if not self.gm and not self._is_the_players(suggestion, values):
            return None
        verb = name.split()[-1]
        label = suggestion.button or BUTTONS.get(name) or self.command(verb if suggestion.is_aside else name)
        return Offer(label, address(name, values))

    def _is_the_players(self, suggestion: Suggestion, values: Mapping[str, Sequence[object]]) -> bool:
        if self.context is None:
            return not suggestion.button
        # Any number will do for a blank, to find out whose move it is.
        numbers = [
            each.name
            for each in command_named(suggestion.command).parameters
            if each.typed_as is int and each.default is REQUIRED
        ]
        typed = {key: ["1"] for key in numbers} | {key: as_texts(each) for key, each in values.items()}
        try:
            admitted(
                self.context,
                request_from(suggestion.command, typed),
            )
        except NotAllowed:
            return False
        except BadInput:
            # It has a blank, which its form will ask for.
            pass
        return True


class PreviewDoor(TableDoor):
    """The entries that a preview tells of are not there to be looked up."""

    def address(self, span: Name | EntryNumber | RuleId) -> str | None:
        return None
