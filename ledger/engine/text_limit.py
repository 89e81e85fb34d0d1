"""One limit for every text that a new entry stores. Old entries are replayed without it."""

from collections.abc import Iterable

from ledger.engine.decision import Hidden, Packed
from ledger.errors import BadInput
from ledger.journal.encoding import utf8

LONGEST_TEXT = 100_000


def check_texts(values: Iterable[object]) -> None:
    """Refuse any text that is past the limit or not valid Unicode, however deep in these values, and secret or not."""
    for value in values:
        if value is None or isinstance(value, int):
            continue
        if isinstance(value, str):
            utf8(value)
            if len(value) > LONGEST_TEXT:
                raise BadInput(
                    f"A text can have at most {LONGEST_TEXT:,} characters; this has {len(value):,}.",
                    "Split it into several, or keep it in a file of its own and note where.",
                )
        elif isinstance(value, (tuple, list)):
            check_texts(value)
        elif isinstance(value, dict):
            check_texts(value.items())
        elif isinstance(value, Hidden) and not isinstance(value, Packed):
            check_texts([value.value])
