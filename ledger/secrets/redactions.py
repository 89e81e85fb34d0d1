"""G16: a redaction is for good, so it outlasts a fork, a restore and a salvage that leave its entry behind."""

from collections.abc import Iterable

from ledger.engine.view import View
from ledger.secrets.whispers import standing_whispers
from ledger.world.notes import Note, NoteWords, tellings
from ledger.world.redaction import Redact, versions
from ledger.world.wording import Wordings


def redactions_owed(view: View, withheld: Iterable[str]) -> list[Redact]:
    """For what the players can read here, and another copy withholds.

    Copies number their entries differently, so `withheld` has the digests and the marks of the words.
    """
    owed = set(withheld).difference(Wordings.of(view).withheld)
    if not owed:
        return []
    found = []
    kept = (each for kind in (NoteWords, Note) for each in view.timeline.store.ids(f"{kind.KIND}:"))
    for number in sorted({int(each.partition(":")[2]) for each in kept}):
        keys = {key for told in tellings(view, number) for key, _ in versions(view, told)}
        if keys & owed:
            owed -= keys
            found.append(Redact(number))
    told = (int(each.key) for each in standing_whispers(view) if each.secret in owed)
    return found + [Redact(number, whispers=(number,)) for number in told]
