"""Giving a command that handles files. Each runs in a scratch folder, so no form ever names a path."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from commands.formats.doubts import InDoubt
from commands.service.filling import request_from
from commands.service.folder import Folder
from commands.service.host import Request
from commands.service.house_rules.files import shipped
from commands.web.downloads import Download
from commands.web.files import (
    ANSWER,
    CONFIRMED,
    ENDING,
    ENDINGS,
    FOLDER,
    UPLOAD,
    WITH_SECRETS,
    has_preview,
    plain_name,
    takes_path,
    uploaded_parameter,
)
from commands.web.forms import Field, Filled, Form, one
from commands.web.html import COMMAND
from commands.web.live_table import LiveTable
from commands.web.uploads import Upload
from ledger.errors import BadInput
from ledger.store.location import locate
from projections.documents.answer import Answer
from projections.documents.templates import say
from projections.documents.text import counted

SALVAGED = ENDINGS["salvage"][0]
# These two forms read nothing of the campaign, which may be damaged.
RESCUES = ("restore", "salvage")
# Among the choices of the form for `restore`.
KEEP = "keep"


class Done(NamedTuple):
    answer: Answer
    is_preview: bool
    # The name of the file that it wrote.
    download: str | None
    # Where its files were.
    scratch: Path


class FileCommands:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        # Only the latest file that was written is kept, until the table closes.
        self._kept: Download | None = None

    def run(self, filled: Filled, upload: Upload | None) -> Done:
        """Any preview, until the form says to go ahead. An upload is sent each time, so none is kept."""
        name = one(filled, COMMAND)
        is_preview = has_preview(name) and not one(filled, CONFIRMED)
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            chosen = self._files_for(name, filled, upload, folder) | {"dry_run": is_preview}
            answers = [each for field in filled if field.startswith(ANSWER) for each in filled[field] if each]
            request = request_from(name, filled, chosen | ({"answer": answers} if answers else {}))
            try:
                report = self._give(request, folder, filled, upload)
            except InDoubt as doubt:
                return Done(doubt.shown, True, None, folder)
            if name not in ENDINGS:
                return Done(report, is_preview, None, folder)
            self._kept = kept = Download(Path(report.data["file"]))
        return Done(report, is_preview, kept.name, folder)

    def _files_for(self, name: str, filled: Filled, upload: Upload | None, folder: Path) -> dict[str, object]:
        if endings := ENDINGS.get(name):
            ending = one(filled, ENDING) or endings[0]
            if ending not in endings:
                raise BadInput(say('{:command} writes no "{}" file.', name, ending))
            return {"file": folder / (self.table.stem + ending)}
        parameter = uploaded_parameter(name)
        if parameter is None:
            return {}
        if upload is None:
            return self._chosen(name, parameter, one(filled, parameter), folder)
        file = upload.as_folder(folder) if parameter == FOLDER else upload.as_file(folder)
        return {parameter: file if takes_path(name, parameter) else str(file)}

    def _chosen(self, name: str, parameter: str, choice: str, folder: Path) -> dict[str, object]:
        """In place of an upload, a form may choose only among what it was offered."""
        offered = self._backups() if name == "restore" else shipped() if name.startswith("rules ") else ()
        if choice not in offered:
            raise BadInput("Choose a file first.")
        if name == "restore" and choice == KEEP:
            return {parameter: None, "keep": True}
        if self._kept and choice == self._kept.name:
            with (folder / choice).open("wb") as copy:
                copy.writelines(self._kept.chunks())
            return {parameter: str(folder / choice)}
        return {parameter: choice}

    def _give(self, request: Request, scratch: Path, filled: Filled, upload: Upload | None) -> Answer:
        table, name = self.table, request.command
        if name == "restore":
            return self._restore(request, upload)
        # A new campaign goes into the scratch folder only if none is chosen.
        folder = Folder(scratch, None if name == "import journal" else table.location)
        return table.give_locally(request, folder, secrets=bool(one(filled, WITH_SECRETS)))

    def _restore(self, request: Request, upload: Upload | None) -> Answer:
        """In an empty folder, an uploaded backup becomes its campaign."""
        table, folder = self.table, self.table.folder
        if upload and not table.has_campaign:
            folder = folder._replace(chosen=folder.new(Path(plain_name(upload.name)).stem))
        if request.arguments["dry_run"]:
            return table.give_locally(request, folder)
        with table.lock:
            # Windows cannot replace an open file.
            table.close()
            report = table.give_locally(request, folder)
            table.open(table.location or locate(report.data["file"]))
        return report

    def _backups(self) -> dict[str, str]:
        """In words, the latest first."""
        found = {}
        if self._kept and self._kept.name.endswith(SALVAGED):
            found[self._kept.name] = "What was just salvaged"
        # There may be no campaign to have any.
        with suppress(BadInput):
            offer = self.table.give_locally(Request("restore", {})).data
            for each in offer.get("parted", ()):
                found[KEEP] = "The campaign as it is"
                if each["file"]:
                    found[each["file"]] = f"The other side, in {Path(each['file']).name}"
            for each in reversed(offer["backups"]):
                if each["lost"] is not None:
                    size = counted(each["entries"], "entry", "entries")
                    found[str(each["number"])] = f"After game session {each['session']}, with {size}"
        return found

    def rescue_form(self, name: str, filled: Filled) -> Form:
        if name == "salvage":
            help = "Save what is still good in a damaged campaign. The damaged one is left as it is."
            return Form(name, "Salvage", help, True, [], [], "Salvage it")
        backups = self._backups()
        listed = Field(
            "backup",
            "Play on from" if KEEP in backups else "An automatic backup",
            "text",
            values=[
                each
                for each in ([KEEP] if filled.get("keep") else filled.get("backup", ()))
                if each in backups
            ],
            choices=list(backups),
            typed=False,
            captions=backups,
        )
        own = Field(UPLOAD, "Or one that you saved" if backups else "A backup that you saved", "file")
        help = "Put a backup in the campaign's place. What is there now is set aside, and never deleted."
        return Form(name, "Restore", help, True, [listed, own] if backups else [own], [], "Preview")

    def written(self, name: str) -> Download:
        if self._kept is None or self._kept.name != name:
            raise BadInput("That file is no longer kept.", "Make it again.")
        return self._kept

    def close(self) -> None:
        self._kept = None
