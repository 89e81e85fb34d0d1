"""G16: only a note can keep a passage from the players. Any other text that marks one is refused, and not published."""

import re
from collections.abc import Iterable

from ledger.engine.action import Action
from ledger.errors import BadInput
from projections.documents.templates import say

_MAY_BE_MARKED = re.compile(r"%%|<!--|\[\s*!|[(\[][^:()]{2,30}[-–—:]")


def check_unmarked(action: Action, overrule: str | None) -> None:
    """A note's words are never a plain value. A rule file's are those of the notes that its moves will write."""
    if action.NAME != "rules.add":
        check_texts_unmarked((*vars(action).values(), overrule))


def check_texts_unmarked(values: Iterable[object]) -> None:
    for value in values:
        if isinstance(value, tuple | list):
            check_texts_unmarked(value)
        elif isinstance(value, str) and _MAY_BE_MARKED.search(value):
            # Nearly every text has none, and need not wait for the readers of marks.
            from commands.formats.passages import plain_mark_in

            if mark := plain_mark_in(value):
                raise BadInput(
                    f'"{mark}" marks a passage as secret, but only a note can keep one from the players.',
                    say("Leave the passage out, and write it with `note TEXT --secret`."),
                )
