"""A file name for each page: safe on every system, fit to stand in a link, and like no other in the vault."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from pathvalidate import sanitize_filename

from projections.documents.controls import UNSAFE

# In bytes. It leaves room for the folders within Windows' limit on a whole path.
LONGEST = 80
# Obsidian reads these as markup in a link. The library takes out what a file system refuses.
_NOT_IN_LINKS = re.compile(r"[#|^:%\[\]`$/\\]|={2,}|~{2,}")


class Subject(NamedTuple):
    """What a page is about."""

    # Such as "pc:2" or "thread:5".
    ref: str
    name: str
    folder: str
    # Such as "PC". It tells namesakes apart.
    kind: str


def likeness(path: str) -> str:
    """The same for any two pages that a link or a file system could take for one."""
    return normalize("NFKC", normalize("NFKC", PurePosixPath(path).stem).casefold())


def _stem(name: str) -> str:
    words = " ".join(_NOT_IN_LINKS.sub(" ", UNSAFE.sub(" ", normalize("NFC", name))).split())
    short = words.encode()[:LONGEST].decode(errors="ignore").strip(". ")
    # Windows takes "con.x" for a device too, so the first word is judged alone.
    first, dot, rest = sanitize_filename(short, platform="universal").strip(". ").partition(".")
    return " ".join((sanitize_filename(first, platform="universal") + dot + rest).split())


def _candidates(subject: Subject) -> Iterator[str]:
    stem = _stem(subject.name) or "Unnamed"
    yield f"{stem}.md"
    yield f"{stem} ({subject.kind}).md"
    yield from (f"{stem} ({subject.kind} {number}).md" for number in count(2))


def paths_for(
    subjects: Iterable[Subject], taken: Collection[str], fixed: Mapping[str, str]
) -> dict[str, str]:
    """By ref. Of namesakes, the first gets the plain name.

    `taken` are the vault's other files. `fixed` has the path of each page that has been edited where it is.
    """
    used, paths = set(map(likeness, (*taken, *fixed.values()))), {}
    # So that a thousand notes of one title do not each try every name before theirs.
    untried: dict[tuple[str, str], Iterator[str]] = {}
    for subject in subjects:
        own = fixed.get(subject.ref)
        names = _candidates(subject)
        if own is None:
            names = untried.setdefault((subject.name, subject.kind), names)
        for name in names:
            if own and likeness(own) == likeness(name):
                paths[subject.ref] = own
                break
            if likeness(name) not in used:
                used.add(likeness(name))
                paths[subject.ref] = str(PurePosixPath(subject.folder, name))
                break
    return paths


def namesakes(subjects: Iterable[Subject], taken: Iterable[str]) -> list[str]:
    """Those of the vault's other files that have the name that a page would have had."""
    wanted = {likeness(next(_candidates(each))) for each in subjects}
    return [path for path in taken if likeness(path) in wanted]
