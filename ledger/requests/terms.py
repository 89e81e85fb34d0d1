"""What a request asks for, as its secret part keeps it."""

from typing import NamedTuple

from ledger.errors import MALFORMED, Damaged
from ledger.journal.encoding import decode, encode


class Word(NamedTuple):
    """An argument, an option with its value, or a flag alone."""

    flag: str | None
    value: str | None
    # The id of what the value named when it was asked for. The value is then its whole name.
    ref: str | None = None
    # What a sentence puts before an argument, such as "to".
    label: str = ""


class Terms(NamedTuple):
    command: str
    words: list[Word]
    # Whose it was, and which party's, wherever the words do not say.
    pcs: list[str]
    party: str
    # A hash of the action that the words then stood for, and the entry that began any game that it was part of.
    meaning: str = ""
    within: int | None = None

    def stored(self) -> str:
        return encode(self._asdict()).decode()

    @classmethod
    def from_stored(cls, value: str) -> "Terms":
        try:
            terms = cls(**decode(value.encode()))
            return terms._replace(words=[Word(*each) for each in terms.words])
        except MALFORMED:
            raise Damaged("The words of a request make no sense.") from None
