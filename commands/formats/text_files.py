"""Reading text files as people really save them."""

import codecs
from pathlib import Path

from ledger.errors import BadInput

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
NOT_TEXT = {
    b"PK\x03\x04": "an office document",
    b"{\\rtf": "rich text",
    b"SQLite format": "a database",
    b"%PDF": "a PDF",
}
WINDOWS = "cp1252"


def read_bytes(path: Path, megabytes: int) -> bytes:
    if not path.exists():
        raise BadInput(f"There is no file {path}.")
    if path.is_dir():
        raise BadInput(f"{path} is a folder, not a file.")
    with path.open("rb") as file:
        data = file.read(megabytes * 10**6 + 1)
    if len(data) > megabytes * 10**6:
        raise BadInput(f"{path} is larger than {megabytes} MB, the most that is read.")
    return data


def decode_text(data: bytes, name: str) -> tuple[str, bool]:
    """The text, with plain line ends, and whether its encoding had to be guessed."""
    hint = "Save it as plain text, in UTF-8."
    for start, what in NOT_TEXT.items():
        if data.startswith(start):
            raise BadInput(f"{name} is {what}, not plain text.", hint)
    marked = [encoding for mark, encoding in MARKS if data.startswith(mark)][:1]
    for encoding in marked or ("utf-8", WINDOWS):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        # Valid UTF-8 among invalid bytes is a damaged or mixed file, which Windows-1252 would garble.
        mixed = encoding == WINDOWS and not data.decode("utf-8", "ignore").isascii()
        if "\0" not in text and not mixed:
            return text.replace("\r\n", "\n").replace("\r", "\n"), encoding == WINDOWS
    raise BadInput(f"{name} is not text in an encoding that can be recognised.", hint)
