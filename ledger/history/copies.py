"""Exporting the journal, and reading an export back into a store."""

from collections.abc import Iterator, Sequence

from ledger.errors import MALFORMED, Damaged, Refused, TooNew
from ledger.history.verify import Verification, verify
from ledger.journal.entry import Head, Progress
from ledger.journal.export import GM, JournalReader, journal_lines, line_of
from ledger.store.store import Store
from ledger.world.wording import REDACTIONS, Wordings, shown_words


def opened_secrets(store: Store, first: int, last: int) -> Iterator[str]:
    """The digests of the secrets that these entries make public."""
    for entry in store.entries(first, last):
        if b'"opens"' in entry.header_row.state:
            yield from entry.header.opens or ()


def public_words(store: Store, last: int) -> set[str]:
    """The digests of the notes' words that the players may read as of that entry. A later redaction counts too."""
    return shown_words(store, last).difference(Wordings.in_store(store).withheld)


def _check_no_later_redaction(store: Store, last: int) -> None:
    """A copy that ended before a redaction would need the very words that it withholds."""
    later = {key for key in store.ids(REDACTIONS) if not store.version_after(key, last)}
    if keys := later and [key for each in shown_words(store, last) if (key := REDACTIONS + each) in later]:
        entry = max(next(store.index.touching(key, last, store.head().number)) for key in keys)
        raise Refused(
            "G16",
            f"A players' copy that ends at entry {last} would hold a note that entry {entry} redacts.",
            f"Export it as of entry {entry} or later. That copy verifies against the older seals too.",
            entry=entry,
            cited=True,
        )


def export(store: Store, head: Head, *, gm: bool, progress: Progress) -> Iterator[bytes]:
    """The lines of the journal up to `head`: the players' copy, or with `gm` the whole."""
    opened = None
    if not gm:
        _check_no_later_redaction(store, head.number)
        opened = public_words(store, head.number).union(opened_secrets(store, 1, head.number))
    return journal_lines(progress(store.entries(1, head.number), head.number), head, opened)


def restore(
    reader: JournalReader, store: Store, *, deep: bool = False, seals: Sequence[Head] = (), progress: Progress
) -> Verification:
    """Fill an empty store from an export, and verify it. A failure has the line that is at fault."""
    good = store.head()
    with store.connection.transaction(commit=True):
        try:
            for entry in progress(reader.entries(), reader.cover.head.number):
                try:
                    store.append([entry])
                except (Damaged, *MALFORMED):
                    raise Damaged(f"Entry {entry.number} repeats an event, or makes no sense.") from None
                good = entry.head
        except Damaged as error:
            return Verification(good, good.number + 1, error.message, line=reader.line)
        except TooNew as error:
            error.locate(f"{reader.name}, line {reader.line}: ")
            raise
    verification = verify(store, deep=deep, whole=reader.cover.copy == GM, seals=seals, progress=progress)
    verification.line = verification.bad_entry and line_of(verification.bad_entry)
    # This store's caches were never anyone's, so building them is no news.
    verification.rebuilt = []
    return verification
