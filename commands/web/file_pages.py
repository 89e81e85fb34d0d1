"""Uploads, with their previews, and downloads."""

from urllib.parse import quote

from starlette.responses import Response, StreamingResponse

from commands.formats.doubts import Shown
from commands.service.catalogue import command_named
from commands.service.declaring import Kind
from commands.service.filling import capitalised
from commands.service.folder import WHICH_CAMPAIGN
from commands.web.answers import MOST_ROWS_SHOWN, Answers, Reply
from commands.web.door import PreviewDoor, TableDoor
from commands.web.files import ANSWER, handles_files
from commands.web.forms import Filled, one
from commands.web.html import COMMAND, drawn, render
from commands.web.links import GM
from commands.web.uploads import Upload
from commands.web.visits import Listed, Visit, is_gm
from ledger.errors import BadInput
from projections.documents.blocks import NEXT, excerpt, without
from projections.documents.templates import say

# For the roles whose names say too little.
ROLE_CAPTIONS = {
    "ignore": "Left out",
    "in": "Money in",
    "out": "Money out",
    "for": "Purpose",
    "account": "Whose",
    "shares": "Divided by",
    "total": "Row's total",
    "private": "Marks secrets",
    "secret": "GM's notes",
}


class FilePages:
    def __init__(self, answers: Answers) -> None:
        self.answers = answers

    def pages(self) -> list[Listed]:
        return [
            ("POST", "files", is_gm, lambda visit: self.handle_files(visit.filled, visit.upload)),
            ("GET", "download", is_gm, self.download),
        ]

    def handle_files(self, filled: Filled, upload: Upload | None) -> Reply:
        name = one(filled, COMMAND)
        if not handles_files(name):
            raise BadInput(say("{:command} takes no upload, and writes no file.", name))
        records = name == "run" or command_named(name).kind is Kind.CHANGE

        def perform() -> Reply:
            answer, is_preview, download, scratch = self.answers.file_commands.run(filled, upload)
            shown = excerpt(without(answer.blocks, NEXT, WHICH_CAMPAIGN), 0, MOST_ROWS_SHOWN)
            told = drawn(shown, (PreviewDoor if is_preview else TableDoor)(gm=True, scratch=scratch))
            if is_preview:
                verb = "Restore it" if name == "restore" else "Bring it in"
                plan = answer if isinstance(answer, Shown) else Shown()
                html = render(
                    "preview",
                    document=told,
                    verb=verb,
                    doubts=plan.doubts,
                    is_in_doubt=any(each.answer is None for each in plan.doubts),
                    answer_field=ANSWER,
                    columns=plan.columns,
                    roles=plan.roles,
                    captions=ROLE_CAPTIONS,
                )
                return Reply(html, is_preview=True)
            if records:
                return Reply(render("receipt", document=told, entry=None))
            return Reply(render("written", title=capitalised(name), document=told, download=download))

        return self.answers.once(GM, filled, perform) if records else perform()

    def download(self, visit: Visit) -> Response:
        file = self.answers.file_commands.written(one(visit.filled, "name"))
        name = quote(file.name)
        named = f'filename="{name}"' if name == file.name else f"filename*=utf-8''{name}"
        headers = {"Content-Disposition": f"attachment; {named}", "Content-Length": str(file.size)}
        return StreamingResponse(file.chunks(), headers=headers, media_type="application/octet-stream")
