"""What was recorded and what might have been, side by side."""

import shutil
import textwrap
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ledger.engine.view import View
from ledger.errors import Refused
from ledger.history.replay import replay
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.unit_of_work import Performed
from ledger.values import Inline, as_json
from projections.documents.report import Report
from projections.documents.text import columns, heading, plain, visible
from projections.engine.formatting import Formatter


class Refusal(NamedTuple):
    rule: str | None
    message: str


class Course(NamedTuple):
    """How things went, or might have gone."""

    outcome: Inline[Json]
    steps: list[str]
    refused: Refusal | None = None


class Comparison(NamedTuple):
    entry: int
    same: bool
    recorded: Course
    alternative: Course


def _in_words(view: View, entries: Sequence[Entry], gm: bool) -> list[str]:
    formatter = Formatter.of(view, gm=gm)
    return [plain(formatter.cite(step)) for entry in entries for step in entry.steps]


def recorded(view: View, entries: Sequence[Entry], *, gm: bool) -> Course:
    """An outcome is not stored, so it comes from a replay. If that differs, only the steps can be given."""
    again = replay(view.timeline.store, entries[-1].number)
    outcome = again.again.outcome if again.again and again.difference is None else {}
    return Course(as_json(outcome), _in_words(view.as_of(entries[-1].number), entries, gm))


def alternative(past: View, done: Sequence[Performed], refusal: Refused | None, *, gm: bool) -> Course:
    steps = _in_words(past, [each.entry for each in done], gm)
    if refusal is None:
        return Course(as_json(done[-1].outcome), steps)
    refused = Refusal(refusal.rule, refusal.message)
    return Course({}, [*steps, f"Refused: {refusal.message} ({refusal.rule})"], refused)


def side_by_side(number: int, was: Course, instead: Course) -> Report:
    room = max(min(shutil.get_terminal_size((110, 24)).columns, 160) // 2 - 2, 24)

    def wrapped(side: Course) -> list[str]:
        return [
            line for step in side.steps for line in textwrap.wrap(visible(step), room, subsequent_indent="  ")
        ]

    rows = [
        (heading("Recorded"), heading("What if")),
        *zip_longest(wrapped(was), wrapped(instead), fillvalue=""),
    ]
    same = was == instead
    ending = "It makes no difference. Nothing was recorded." if same else "Nothing was recorded."
    return Report(
        Comparison(number, same, was, instead),
        [*columns((left, "|", right) for left, right in rows), "", ending],
    )
