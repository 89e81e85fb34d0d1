"""G16: a secret's words, as some players have been told them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ledger.journal.encoding import Json, decode, encode
from ledger.journal.steps import Step, StoredStep


class Whispered(NamedTuple):
    """Its stored form is part of the file format."""

    players: list[str]
    # The secret entry, which for an amended note is that of its first version.
    secret: int
    steps: list[StoredStep]
    # By id, the names in the steps.
    names: dict[str, str]
    # The entry that told it.
    entry: int

    def stored(self) -> str:
        return encode(self._asdict()).decode()

    @classmethod
    def from_stored(cls, value: str) -> "Whispered":
        return cls(**decode(value.encode()))

    @property
    def note(self) -> Json | None:
        """The values of its step, if it is a note."""
        return next((it.values for it in map(Step.from_stored, self.steps) if it.key == "note.written"), None)


# Gives what one player has been told, by the digest of each whisper, oldest first.
Heard = Callable[[], Mapping[str, Whispered]]
