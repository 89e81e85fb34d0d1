"""Reading the journal's rows straight from the pages of a file that SQLite refuses.

SQLite finds rows through a tree, so one lost page can hide them all. Here each page is read by itself, as
https://www.sqlite.org/fileformat.html describes. Nothing found is trusted: the hashes decide what is good.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

# Position, aggregate, version, topic and bytes.
Row = tuple[int, str, int, str, bytes]

# The journal is the only table with a rowid, so besides the schema's, pages of this kind are its alone.
TABLE_LEAF = 0x0D
USUAL_PAGE = 4096
PAGE_SIZES = [2**power for power in range(9, 17)]
_INTEGER_WIDTHS = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}


class Extent(NamedTuple):
    """A file's length in pages, as its header has it and as it is."""

    stated: int
    actual: int


def extent_of(path: Path) -> Extent:
    size, stated = _page_size_and_count(path)
    actual = -(-path.stat().st_size // size)
    return Extent(stated or actual, actual)


def rows_in_pages(path: Path, after: int = 1) -> Iterator[Row]:
    """The rows on each page after that one, in no order."""
    size, _ = _page_size_and_count(path)
    with path.open("rb") as file:
        pages = _Pages(file, size, extent_of(path).actual)
        for number in range(after + 1, pages.count + 1):
            yield from pages.rows_on(number)


def _page_size_and_count(path: Path) -> tuple[int, int | None]:
    with path.open("rb") as file:
        header = file.read(100)
    size = 65536 if header[16:18] == b"\0\1" else int.from_bytes(header[16:18])
    if size not in PAGE_SIZES:
        return USUAL_PAGE, None
    # SQLite itself believes the count only if these two copies of its change counter agree.
    return size, int.from_bytes(header[28:32]) if header[24:28] == header[92:96] else None


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The value, and where the next one starts. None that is wanted here has the longest form."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError


def _columns(record: bytes) -> Iterator[Any]:
    body, at = _varint(record, 0)
    header_end = body
    while at < header_end:
        kind, at = _varint(record, at)
        width = (kind - 12) // 2 if kind >= 12 else _INTEGER_WIDTHS.get(kind, 0)
        data, body = record[body : body + width], body + width
        if kind >= 12:
            yield data.decode() if kind % 2 else data
        elif kind in _INTEGER_WIDTHS:
            yield int.from_bytes(data, signed=True)
        else:
            yield {8: 0, 9: 1}.get(kind)


class _Pages:
    def __init__(self, file: BinaryIO, size: int, count: int) -> None:
        self.file = file
        self.size = size
        self.count = count

    def read(self, number: int) -> bytes:
        if not 1 <= number <= self.count:
            raise IndexError
        self.file.seek((number - 1) * self.size)
        # A sector that the disk cannot read is one more damaged page.
        with suppress(OSError):
            return self.file.read(self.size)
        return b""

    def rows_on(self, number: int) -> Iterator[Row]:
        page = self.read(number)
        if len(page) < 8 or page[0] != TABLE_LEAF:
            return
        for pointer in range(8, min(8 + 2 * int.from_bytes(page[3:5]), len(page)), 2):
            with suppress(IndexError, ValueError):
                length, at = _varint(page, int.from_bytes(page[pointer : pointer + 2]))
                position, at = _varint(page, at)
                aggregate, version, topic, state = _columns(self._record(page, at, length))
                if position and [*map(type, (aggregate, version, topic, state))] == [str, int, str, bytes]:
                    yield position, aggregate, version, topic, state

    def _record(self, page: bytes, at: int, length: int) -> bytes:
        """A long record goes on in a chain of other pages."""
        most, least = self.size - 35, (self.size - 12) * 32 // 255 - 23
        here = length if length <= most else least + (length - least) % (self.size - 4)
        here = here if here <= most else least
        record, link = bytearray(page[at : at + here]), page[at + here : at + here + 4]
        visited = set()
        while len(record) < length:
            if len(link) < 4 or link in visited:
                raise ValueError
            visited.add(link)
            page = self.read(int.from_bytes(link))
            record += page[4:]
            link = page[:4]
        return bytes(record[:length])
