"""Which files came in before, though they may have been moved, renamed or rewritten since."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from commands.formats.doubts import Choice
from commands.formats.notes.folder import Folder, Page
from commands.formats.plan import Plan, mark
from ledger.folding import fold
from projections.documents.controls import visible
from projections.documents.templates import say

# A shorter one, such as a template's heading, says nothing of which note it is in.
SHORTEST_SENTENCE = 20


class Known(NamedTuple):
    """A file as it last came in. This is kept as a secret."""

    entry: int
    folder: str
    path: str
    # Marks of its text alone, and of everything that is recorded.
    text: str
    whole: str
    # What it said of publishing, and whether it was then meant to be public.
    said: bool | None
    wanted: bool
    # The ids of those whom it named.
    names: list[str]
    # Marks of the names that its links hid behind other words while the players did not know them.
    veiled: list[str] = []  # noqa: RUF012
    # A mark of the words that it gave its note. If the note has others, it was amended in the ledger.
    words: str = ""
    # Marks of what speaks of secrets in it but may be public, and whether it was kept back for any other.
    cleared: list[str] = []  # noqa: RUF012
    held: bool = False

    def as_now(self, folder: str, page: Page, wanted: bool) -> "Known":
        return self._replace(
            folder=folder,
            path=page.path,
            text=_text_mark(page),
            whole=_whole_mark(page),
            said=page.is_public,
            wanted=wanted,
        )

    def is_as(self, page: Page) -> bool:
        return self.whole == _whole_mark(page)


NEW = Known(0, "", "", "", "", None, False, [])


def _whole_mark(page: Page) -> str:
    return mark(page.title, page.text, page.properties.written)


def _text_mark(page: Page) -> str:
    return mark(page.text or page.properties.written)


def _sentences(text: str) -> set[str]:
    found = (" ".join(re.findall(r"[^\W_]+", each)) for each in re.split(r"[.!?\n]", text.casefold()))
    return {each for each in found if len(each) >= SHORTEST_SENTENCE}


class Pairing:
    """`earlier` has, by its path, what each page came in as. `gone` are the notes of this folder that have no file now."""

    def __init__(
        self,
        plan: Plan,
        folder: Folder,
        pages: list[Page],
        known: Iterable[Known],
        words_of: Callable[[int], str],
    ) -> None:
        self._plan, self._folder, self._words_of = plan, folder.name, words_of
        self._new = {page.path: page for page in pages}
        self._left = {
            each.entry: each
            for each in known
            if not (each.folder == folder.name and each.path in folder.unread)
        }
        self.earlier: dict[str, Known] = {}
        self._take(self._alike(lambda page: (folder.name, page.path), lambda old: (old.folder, old.path)))
        self._take(
            self._alike(lambda page: (page.name, _whole_mark(page)), lambda old: (_name(old), old.whole))
        )
        # Files that were made from one template have the same text, so only one that has gone was renamed.
        self._take(self._alike(_text_mark, lambda old: self._is_from_here(old) and old.text))
        self._ask_about(
            self._alike(lambda page: fold(page.name), lambda old: fold(_name(old))), are_namesakes=True
        )
        self._ask_about(self._sharing_words(), are_namesakes=False)
        self.gone = [each for each in self._left.values() if each.folder == folder.name]

    def _is_from_here(self, old: Known) -> bool:
        return old.folder == self._folder

    def _alike(
        self, of_page: Callable[[Page], object], of_old: Callable[[Known], object]
    ) -> list[tuple[Page, Known]]:
        waiting = defaultdict(list)
        for old in reversed(self._left.values()):
            waiting[of_old(old)].append(old)
        return [(page, same.pop()) for page in self._new.values() if (same := waiting.get(of_page(page)))]

    def _take(self, pairs: Iterable[tuple[Page, Known]]) -> None:
        for page, old in pairs:
            self.earlier[self._new.pop(page.path).path] = self._left.pop(old.entry)

    def _sharing_words(self) -> Iterator[tuple[Page, Known]]:
        """Each new page that has most of the sentences of a note whose file has gone."""
        gone = [each for each in self._left.values() if self._new and self._is_from_here(each)]
        had = {each.entry: _sentences(self._words_of(each.entry)) for each in gone}
        owners = {sentence: entry for entry, sentences in had.items() for sentence in sentences}
        for page in list(self._new.values()) if owners else ():
            shared = Counter(owners[each] for each in _sentences(page.text) if each in owners)
            for entry, count in shared.most_common(1):
                if entry in self._left and 2 * count >= len(had[entry]):
                    yield page, self._left[entry]

    def _ask_about(self, pairs: Iterable[tuple[Page, Known]], *, are_namesakes: bool) -> None:
        for page, old in pairs:
            before = _sentences(self._words_of(old.entry))
            is_like = bool(before) and 2 * len(before & _sentences(page.text)) >= len(before)
            if (are_namesakes and is_like and self._is_from_here(old)) or self._is_same(page, old, is_like):
                self._take([(page, old)])

    def _is_same(self, page: Page, old: Known, is_like: bool) -> bool:
        choices = [
            Choice("same", "It is the same note, which is amended."),
            Choice("new", "It is another, and is added."),
        ]
        if self._plan.gm:
            cause = say(
                "{} may be entry {:entry}, which was {}.", visible(page.path), old.entry, visible(old.path)
            )
        else:
            cause = say(
                "A new file may be entry {:entry}, moved and changed. --gm names the files.", old.entry
            )
        choices = choices if is_like or self._is_from_here(old) else choices[::-1]
        return self._plan.ask("moved", cause, choices, which=old.entry) == "same"


def _name(old: Known) -> str:
    return PurePosixPath(old.path).stem
