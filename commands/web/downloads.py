"""A file that waits for the GM's browser to save it."""

import weakref
from collections.abc import Iterator
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from threading import Lock

_CHUNK = 2**18


class Download:
    """It can hold every secret, so it is in no folder. The system frees it however the table stops."""

    def __init__(self, written: Path) -> None:
        self.name = written.name
        self._lock = Lock()
        self._file = TemporaryFile()  # noqa: SIM115 (it is closed once nobody is still reading it)
        weakref.finalize(self, self._file.close)
        with written.open("rb") as source:
            copyfileobj(source, self._file)
        self.size = self._file.tell()

    def chunks(self) -> Iterator[bytes]:
        """Several readers may go through it at once."""
        for start in range(0, self.size, _CHUNK):
            with self._lock:
                self._file.seek(start)
                chunk = self._file.read(_CHUNK)
            yield chunk
