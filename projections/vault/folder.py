"""The folder that a vault is exported to. Only a page that is still as it was written is replaced or removed."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ledger.errors import BadInput
from ledger.store.files import PRIVATE, SHARED, move
from projections.documents.templates import say
from projections.vault.stamps import Stamp, is_intact, stamp_of

# Each page is written here first. The name is fixed, so that the next export clears what an interrupted one left.
DRAFT = ".ledger-draft"
# Obsidian keeps its settings in this, at the top of a vault.
SETTINGS = ".obsidian"


class Found(NamedTuple):
    """An exported page that is in the folder now."""

    path: str
    stamp: Stamp
    text: str

    @property
    def is_in_place(self) -> bool:
        """Otherwise someone has moved or copied it, or it belongs to an export in a folder within."""
        return self.path == self.stamp.path

    @property
    def is_untouched(self) -> bool:
        return self.is_in_place and is_intact(self.text)


class Changes(NamedTuple):
    written: list[str]
    removed: list[str]
    # The pages that are out of date, and stay so because someone has edited them.
    kept: list[str]


def _markdown_in(folder: Path) -> Iterator[Path]:
    """Obsidian does not look in a dot folder. A link to a folder is not followed."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith(".")]
        yield from (Path(parent, each) for each in (*files, *folders) if each.lower().endswith(".md"))


def _read(file: Path) -> str | None:
    """With plain line ends, since Git may have changed those. None unless it is an ordinary file."""
    try:
        return None if file.is_symlink() or not file.is_file() else file.read_text("utf-8-sig", "replace")
    except OSError:
        return None


def exports_around(path: Path) -> Iterator[tuple[Path, Stamp]]:
    """The exported folders that it is inside, each known by its index."""
    for parent in path.resolve().parents:
        if stamp := stamp_of(_read(parent / "Index.md") or ""):
            yield parent, stamp


class VaultFolder:
    def __init__(self, root: Path) -> None:
        if root.exists() and not root.is_dir():
            raise BadInput(say("{:file} is not a folder.", root), "Name a folder, which need not exist yet.")
        if not root.parent.is_dir():
            raise BadInput(say("There is no folder {:file}.", root.parent))
        self.root = root
        self.found: dict[str, Found] = {}
        # The pages of the whole vault that are not this export's. A link finds its page by name alone.
        self.others: list[str] = []
        inside = root.resolve()
        vault = next((each for each in (inside, *inside.parents) if (each / SETTINGS).is_dir()), inside)
        for file in sorted({*_markdown_in(vault), *_markdown_in(inside)}):
            path = Path(os.path.relpath(file, inside)).as_posix()
            text = _read(file) if file.is_relative_to(inside) else None
            if text and (stamp := stamp_of(text)):
                self.found[path] = Found(path, stamp, text)
            if path not in self.found or not self.found[path].is_in_place:
                self.others.append(path)

    @property
    def edited(self) -> dict[str, str]:
        """The path of each edited page, by ref."""
        return {it.stamp.ref: it.path for it in self.found.values() if it.is_in_place and not it.is_untouched}

    def update(self, pages: Mapping[str, str], *, secret: bool) -> Changes:
        """What should be gone goes first. However it is interrupted, each page is whole, and the next export carries on."""
        for folder in {(self.root / path).parent for path in pages} - {self.root}:
            if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
                raise BadInput(
                    say("{:file} is not an ordinary folder, so nothing was written.", folder),
                    "Move it away, or export to another folder.",
                )
        self.root.mkdir(exist_ok=True)
        (self.root / DRAFT).unlink(missing_ok=True)
        changes = Changes([], [], [])
        for path in (it.path for it in self.found.values() if it.is_in_place and it.path not in pages):
            if self._may_change(path):
                (self.root / path).unlink(missing_ok=True)
                changes.removed.append(path)
            else:
                changes.kept.append(path)
        for path, text in pages.items():
            if path in self.found and self.found[path].text == text:
                continue
            if self._may_change(path):
                self._write(path, text, PRIVATE if secret else SHARED)
                changes.written.append(path)
            else:
                changes.kept.append(path)
        return changes

    def _may_change(self, path: str) -> bool:
        """It is looked at again, since someone may have been typing in it while the pages were made."""
        file, found = self.root / path, self.found.get(path)
        return not os.path.lexists(file) or bool(found and found.is_untouched and _read(file) == found.text)

    def _write(self, path: str, text: str, mode: int) -> None:
        file, draft = self.root / path, self.root / DRAFT
        file.parent.mkdir(exist_ok=True)
        draft.touch(mode, exist_ok=False)
        try:
            draft.write_bytes(text.encode())
            move(draft, file)
        finally:
            draft.unlink(missing_ok=True)
