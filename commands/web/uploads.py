"""What a browser sends: one file, or the files of a folder."""

from collections.abc import Sequence
from pathlib import Path
from shutil import copyfileobj
from typing import BinaryIO, NamedTuple

from starlette.datastructures import FormData, UploadFile

from commands.web.files import UPLOAD, plain_name
from ledger.errors import BadInput

MOST_FILES = 100_000


class Upload(NamedTuple):
    """Each file of a folder has its path for a name, starting with the folder's own."""

    name: str
    content: BinaryIO
    others: Sequence["Upload"] = ()

    def as_file(self, scratch: Path) -> Path:
        file = scratch / plain_name(self.name)
        self._write(file)
        return file

    def as_folder(self, scratch: Path) -> Path:
        top = scratch.resolve() / plain_name(self.name.partition("/")[0])
        for each in (self, *self.others):
            file = (top / each.name.partition("/")[2].replace("\0", "")).resolve()
            if top not in file.parents:
                raise BadInput(f'"{each.name}" is not a file within a folder.', "Choose the folder itself.")
            file.parent.mkdir(parents=True, exist_ok=True)
            each._write(file)
        return top

    def _write(self, file: Path) -> None:
        with file.open("wb") as copy:
            copyfileobj(self.content, copy)


def upload_in(form: FormData) -> Upload | None:
    files = (each for each in form.getlist(UPLOAD) if isinstance(each, UploadFile))
    sent = [Upload(each.filename, each.file) for each in files if each.filename]
    return sent[0]._replace(others=sent[1:]) if sent else None
