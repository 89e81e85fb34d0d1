"""Notes in a vault. A short one stands where it is told of, and any other has a page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from ledger.folding import fold
from ledger.world.links import LINK, key_of, last_part, targets_in
from ledger.world.wording import Wording, Wordings
from projections.documents.spans import Link, Prose
from projections.documents.templates import say
from projections.documents.text import Text, Words, name_text
from projections.engine.audience import Audience
from projections.reports.scope import Scope
from projections.world.notes import NoteRow, notes

# One line, which opens no heading, quotation, list or block of code.
_SHORT = re.compile(r"(?![\s#>`~]|[-*+] |[0-9]+[.)] )[^\r\n]{1,300}\s*")
# So many words of a redacted note, in a row, show that a page still has it.
TELLING_RUN = 5


def _key(prose: Prose) -> tuple[str, str]:
    """A sentence that tells of a note may have taken its full stop."""
    return prose.title, prose.source.removesuffix(".")


class Notes:
    """All that one reader may see, the earliest first. Not even the GM's vault has a redacted one."""

    def __init__(self, scope: Scope, audience: Audience) -> None:
        found = [each for each in notes(scope.view, scope.model, audience) if not each.redacted][::-1]
        counts = Counter[int]()
        self.rows: dict[str, NoteRow] = {}
        # Of those that have a page.
        self.names: dict[str, str] = {}
        for row in found:
            counts[row.entry] += 1
            self.rows[ref := f"note:{row.entry}.{counts[row.entry]}"] = row
            if row.prose.title or not _SHORT.fullmatch(row.prose.source):
                name = row.prose.title or f"Note {row.passages_of or row.entry}"
                self.names[ref] = f"{name} (secret part)" if row.passages_of else name
        # By note: its marked passages, which are on its page if it has one.
        self.passages = defaultdict[str, list[str]](list)
        pages = {
            row.number: ref for ref, row in self.rows.items() if ref in self.names and not row.passages_of
        }
        self._page_of = {
            ref: pages[row.passages_of] for ref, row in self.rows.items() if row.passages_of in pages
        }
        for ref, page in self._page_of.items():
            self.passages[page].append(ref)
            self.names.pop(ref, None)
        self._titled = {key_of(name): ref for ref, name in reversed(self.names.items())}
        self._refs = {_key(row.prose): ref for ref, row in self.rows.items()}

    def prose(self, ref: str) -> Prose:
        """A link that leads to nothing in the campaign may lead to another note, by its title."""
        prose = self.rows[ref].prose
        unknown = set(targets_in(prose.source)).difference(each.key for each in prose.links)
        titled = ((key, self._titled.get(key) or self._titled.get(last_part(key))) for key in sorted(unknown))
        more = (Link(key, self.names[other], other) for key, other in titled if other)
        return prose._replace(links=(*prose.links, *more))

    def is_told_with(self, ref: str, subject: str) -> bool:
        """Whether these are the marked passages of a note that is listed on that subject's page."""
        note = self.rows.get(self._page_of.get(ref, ""))
        return bool(note and subject in (*note.about, f"session:{note.session}"))

    def words(self, ref: str) -> Text:
        ref = self._page_of.get(ref, ref)
        return name_text(self.names[ref], ref) if ref in self.names else Text(self.prose(ref))

    def line(self, ref: str) -> Words:
        row = self.rows[ref]
        return say("Day {}{}: {}", row.day, " (secret)" if row.secret else "", self.words(ref))

    def retold(self, prose: Prose) -> Text:
        """For a note that a recap or a dossier quotes. It may have been redacted, or amended since."""
        ref = self._refs.get(_key(prose))
        return self.words(ref) if ref else Text("(a note)")


def _words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def _runs(words: list[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(length)), strict=False)


def _redacted(scope: Scope) -> Iterable[str]:
    """The text of each version. Only a note from an earlier release has no secret part to look up."""
    if not (withheld := Wordings.of(scope.view).withheld):
        return ()
    kept = (Wording.from_stored(it.value) for it in map(scope.view.timeline.words, withheld) if it)
    hashed = (it.prose.source for it in notes(scope.view, scope.model, Audience(gm=True)) if it.redacted)
    return {*(each.text for each in kept), *hashed}


def holding_redacted(scope: Scope, pages: Mapping[str, str]) -> list[str]:
    """Those of these pages that have words of a redacted note. Links are left out, since a page rewrites them."""
    telling: set[tuple[str, ...]] = set()
    for text in _redacted(scope) if pages else ():
        pieces = [_words_in(each) for each in LINK.sub("\0", text).split("\0")]
        length = min(max(map(len, pieces)), TELLING_RUN)
        telling.update(run for words in pieces for run in _runs(words, length))
    lengths = set(map(len, telling))
    return [
        path
        for path, text in pages.items()
        if any(not telling.isdisjoint(_runs(_words_in(text), length)) for length in lengths)
    ]
