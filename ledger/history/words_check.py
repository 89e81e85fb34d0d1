"""G16: a copy has the words of every public note, unless it is the players' and an entry redacts them."""

from collections.abc import Callable, Mapping

from ledger.errors import Damaged
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.journal.secret import Secret
from ledger.world.wording import REDACT, REDACTED, REDACTIONS, WORDED


class WordsCheck:
    TOPICS = frozenset((WORDED, REDACTED))

    def __init__(self, secret: Callable[[str], Secret | None], *, whole: bool) -> None:
        self._secret, self._whole = secret, whole
        # Only for a players' copy: by digest, the entry that made those words public.
        self._shown: dict[str, int] = {}
        self._redacted: set[str] = set()

    def see(self, entry: Entry, key: str, topic: str, fields: Json) -> None:
        if topic == REDACTED:
            if entry.header.action != REDACT:
                raise Damaged("It withholds a note's words, and is no redaction.")
            self._redacted.add(key.removeprefix(REDACTIONS))
        elif not self._whole:
            self._shown.setdefault(fields["words"], entry.number)
        elif fields["words"] not in (entry.header.secrets or ()) and self._secret(fields["words"]) is None:
            raise Damaged("The words of its note are missing.")

    def fault(self, unopened: Mapping[str, int]) -> tuple[int, str] | None:
        """After the last entry. `unopened` are the secrets that the copy has and no event opens, with their entries."""
        public = {digest: entry for digest, entry in self._shown.items() if digest not in self._redacted}
        lacking = (
            entry for digest, entry in public.items() if digest not in unopened and not self._secret(digest)
        )
        if entry := min(lacking, default=None):
            return entry, f"The words of the note in entry {entry} are missing, and no entry redacts them."
        if entry := min((entry for digest, entry in unopened.items() if digest not in public), default=None):
            return entry, f"Entry {entry} has a secret that no entry opens, which a player's copy never does."
        return None
