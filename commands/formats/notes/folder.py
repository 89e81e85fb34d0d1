"""Finding the notes in a folder and reading them. Whatever else is there is counted."""

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from tempfile import gettempdir
from typing import NamedTuple
from unicodedata import normalize

from commands.formats.doubts import Choice
from commands.formats.labels import is_tagged_secret, names_a_secret
from commands.formats.notes.hints import signposts, speaking_of_secrets
from commands.formats.notes.properties import Properties, apart_from_properties
from commands.formats.passages import Parted, parted
from commands.formats.plan import Plan, mark
from commands.formats.source import Source
from ledger.engine.text_limit import LONGEST_TEXT
from ledger.errors import BadInput
from ledger.folding import fold
from projections.documents.controls import visible
from projections.documents.templates import say
from projections.documents.text import Words

MOST_NOTES = 20_000
MOST_FILES = 100_000
MOST_MEGABYTES = 200
# No encoding needs more than this for the longest note.
LARGEST_NOTE_MB = 1
ENDINGS = (".md", ".markdown")
# The property that marks a page of `export vault`.
EXPORTED = "ledger_page"
DRAWING = "excalidraw-plugin"
# Where Obsidian and Templater name the folder of templates.
TEMPLATE_SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}
_TEMPLATES = re.compile(r"(?i)(?:z+_|[\W\d_]*)templates")
_SESSION = re.compile(r"(?i)(?<![a-z])session[ _#.-]*([0-9]{1,4})(?![0-9]|-[0-9]{2}-)")
# What a page's `type`, tag or folder may say that it is about. An import adds no name for the last.
OTHER = "other"
_KINDS = {
    "npc": r"npcs?|non player characters?|characters?|people|persons?|villains?",
    "place": r"places?|locations?|settlements?|towns?|city|cities|regions?|dungeons?",
    OTHER: r"pcs?|players?|player characters?|party|factions?|sessions?|items?|quests?|handouts?|rules|index|moc",
}


class Around(NamedTuple):
    """The names of the chosen folder and of those above it, the outermost first."""

    folders: tuple[str, ...] = ()
    # An Obsidian vault's own. All of a GM's notes may be in "DM notes", so this is only reason to ask.
    vault: str = ""

    @classmethod
    def of(cls, folder: Path) -> "Around":
        """With no vault, it stops short of the computer's own folders, such as /home/gm and /private/tmp."""
        chain = [folder := folder.resolve(), *folder.parents]
        vault = next((each for each in chain if os.path.isdir(each / ".obsidian")), None)  # noqa: PTH112
        ends = [vault] if vault else [Path(each).expanduser().resolve() for each in (".", gettempdir(), "~")]
        within = [
            each
            for each in chain
            if (each == folder and not vault) or not any(end.is_relative_to(each) for end in ends)
        ]
        return cls(
            tuple(_as_text(each.name) for each in reversed(within)), _as_text(vault.name if vault else "")
        )


@dataclass(frozen=True)
class Page:
    # Within the folder, with "/" between its parts.
    path: str
    text: str
    properties: Properties
    around: Around

    @cached_property
    def name(self) -> str:
        return PurePosixPath(self.path).stem

    @cached_property
    def parted(self) -> Parted:
        return parted(self.text)

    @property
    def title(self) -> str:
        return " ".join(next(iter(self.properties.of("title")), self.name).split())

    @cached_property
    def is_public(self) -> bool | None:
        """None if it does not say. A mark in the note counts for more than `publish`, and its place for less."""
        properties = self.properties
        if properties.is_broken or properties.withholds or is_tagged_secret(self.text):
            return False
        if properties.publishes:
            return True
        return False if any(map(names_a_secret, (*self._folders, self.name))) else None

    @property
    def _folders(self) -> tuple[str, ...]:
        return (*self.around.folders, *PurePosixPath(self.path).parent.parts)

    @cached_property
    def hints(self) -> list[str]:
        """What still speaks of secrets once its marked passages are out. `publish` answers for its place."""
        place = (
            () if self.properties.publishes else (self.around.vault, *self._folders, self.name, self.title)
        )
        tags = (f"#{each}" for each in self.properties.tags)
        return speaking_of_secrets((*place, *tags, *signposts(self.parted.public)))

    @cached_property
    def session(self) -> int | None:
        """The game session that it says it is of."""
        said = (f"session {each}" for each in self.properties.of("session"))
        return next(filter(None, map(session_in, (*said, self.name, self.title))), None)

    @cached_property
    def kind(self) -> str | None:
        """What it says it is about: a key of `_KINDS`."""
        if session_in(self.name) or self.properties.of("player"):
            return OTHER
        tags = (part for each in self.properties.tags for part in each.split("/"))
        said = (*self.properties.of("type", "category"), *tags, *reversed(self._folders))
        words = (" ".join(re.findall(r"[^\W\d_]+", fold(each))) for each in said)
        return next((kind for each in words for kind in _KINDS if re.fullmatch(_KINDS[kind], each)), None)


def session_in(name: str) -> int | None:
    return int(found[1]) if (found := _SESSION.search(name)) else None


class Folder:
    def __init__(self, path: Path, plan: Plan, encoding: str | None, left_out: Iterable[str]) -> None:
        """`left_out` has the marks of the unreadable files that were asked about before."""
        if not path.is_dir():
            hint = say("`@note` takes a single file.") if path.exists() else None
            raise BadInput(
                f"{path} is a file, not a folder." if hint else f"There is no folder {path}.", hint
            )
        self._root, self._plan, self._encoding = path, plan, encoding
        self.name = _as_text(path.resolve().name)
        self._around = Around.of(path)
        self.passed_over = Counter[str]()
        self.left_out = set(left_out)
        # The files that are there, but give no note.
        self.unread: set[str] = set()
        self.warnings: list[Words] = []
        self._templates = set(self._named_templates())

    def pages(self, progress: Callable[[Iterable[Path], int], Iterable[Path]]) -> list[Page]:
        """By name, with "Session 2" before "Session 10"."""
        files = sorted(self._files(), key=lambda file: (_naturally(self._within(file)), file))
        return [page for file in progress(files, len(files)) if (page := self._page(file))]

    def _within(self, file: Path) -> str:
        return _as_text(file.relative_to(self._root).as_posix())

    def _named_templates(self) -> Iterator[str]:
        for file, key in TEMPLATE_SETTINGS.items():
            with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
                yield json.loads((self._root / file).read_bytes())[key].strip("/")

    def _is_template(self, file: Path) -> bool:
        folders = PurePosixPath(self._within(file)).parents[:-1]
        return any(str(each) in self._templates or _TEMPLATES.fullmatch(each.name) for each in folders)

    def _files(self) -> list[Path]:
        """No note is read until the folder is known to be within the limits."""
        found, size = [], 0
        for count, entry in enumerate(self._entries(), 1):
            self._limit(count, MOST_FILES, "files")
            file = Path(entry.path)
            if kind := self._other_kind(entry, file):
                self.passed_over[kind] += 1
            elif entry.is_file():
                found.append(file)
                size += min(entry.stat().st_size, LARGEST_NOTE_MB * 10**6)
                self._limit(len(found), MOST_NOTES, "notes")
                self._limit(size // 10**6, MOST_MEGABYTES, "MB of notes")
        return found

    def _other_kind(self, entry: os.DirEntry[str], file: Path) -> str | None:
        if entry.name.startswith("."):
            return "dot folder" if entry.is_dir() else "hidden file"
        if entry.is_symlink():
            return "symbolic link"
        if entry.is_dir():
            return None
        if not entry.is_file() or file.suffix.lower() not in ENDINGS or file.stem.endswith(".excalidraw"):
            return "attachment"
        return "template" if self._is_template(file) else None

    def _entries(self) -> Iterator[os.DirEntry[str]]:
        waiting = [self._root]
        while waiting:
            folder = waiting.pop()
            try:
                with os.scandir(folder) as entries:
                    for entry in entries:
                        yield entry
                        if entry.is_dir(follow_symlinks=False) and not entry.name.startswith("."):
                            waiting.append(Path(entry.path))
            except OSError as error:
                if folder == self._root:
                    raise
                self._leave_out(self._within(folder), f"cannot be opened: {error.strerror}.")

    def _limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            raise BadInput(
                f"{self._root} has more than {most:,} {what}, the most that one import takes.",
                "Bring in its folders one at a time.",
            )

    def _page(self, file: Path) -> Page | None:
        path = self._within(file)
        try:
            text = self._text_of(file)
        except OSError as error:
            self._leave_out(path, f"cannot be opened: {error.strerror}.")
            return None
        if text is None:
            self._leave_out(path, say("is not plain text. Save it as UTF-8, or give --encoding."))
            return None
        properties, rest = apart_from_properties(text)
        if EXPORTED in properties.values:
            self.passed_over["exported page"] += 1
        elif DRAWING in properties.values:
            self.passed_over["attachment"] += 1
        elif len(text) > LONGEST_TEXT:
            self._leave_out(
                path, f"has more than {LONGEST_TEXT:,} characters, the most that a note can have."
            )
        elif not (rest.strip() or properties.written):
            self.passed_over["empty note"] += 1
        else:
            return Page(path, rest.strip("\n").rstrip(), properties, self._around)
        return None

    def _text_of(self, file: Path) -> str | None:
        """Of one that is far too long, only enough to tell what it is."""
        if file.stat().st_size > LARGEST_NOTE_MB * 10**6:
            with file.open(encoding="utf-8-sig", errors="replace") as start:
                return start.read(LONGEST_TEXT + 1)
        source = Source(file, LARGEST_NOTE_MB, self._encoding)
        try:
            text = "".join(source.blocks()).removeprefix("\ufeff") if source.data else ""
        except BadInput:
            return None
        if source.warnings and not self.warnings:
            self.warnings.append(
                say("Some notes were read as Windows-1252. If letters look wrong, give --encoding.")
            )
        return None if "\0" in text else text

    def _leave_out(self, path: str, because: Words) -> None:
        self.passed_over["unreadable file"] += 1
        self.unread.add(path)
        known_by = mark(self.name, path)
        self._plan.ask(
            "unreadable",
            say("{} {}", visible(path), because),
            [Choice("leave", "It is left out, until it can be read.")],
            which=self.passed_over["unreadable file"],
            given="leave" if known_by in self.left_out else None,
        )
        self.left_out.add(known_by)


def _as_text(name: str) -> str:
    """The same on every system: macOS may split accents off, and Linux allows any bytes."""
    return normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _naturally(path: str) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), fold(path))
