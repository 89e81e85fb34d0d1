"""What was recorded and what might have been, side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.engine.view import View
from ledger.errors import Refused
from ledger.history.replay import replay
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.unit_of_work import Performed
from ledger.values import Inline, as_json
from ledger.world.wording import Wordings
from projections.documents.answer import Answer
from projections.documents.blocks import Section, apart, sentences, titled
from projections.documents.text import Words
from projections.engine.formatting import Formatter


class Refusal(NamedTuple):
    rule: str | None
    message: str


class Course(NamedTuple):
    """How things went, or might have gone."""

    outcome: Inline[Json]
    steps: Sequence[Words]
    refused: Refusal | None = None


class Comparison(NamedTuple):
    entry: int
    same: bool
    recorded: Course
    alternative: Course


def _in_words(view: View, entries: Sequence[Entry], gm: bool) -> list[Words]:
    formatter = Formatter.of(view, gm=gm)
    return [formatter.cite(step) for entry in entries for step in entry.steps]


def recorded(view: View, entries: Sequence[Entry], *, gm: bool) -> Course:
    """An outcome is not stored, so it comes from a replay. If that differs, only the steps can be given."""
    again = replay(view.timeline.store, entries[-1].number)
    outcome = again.again.outcome if again.again and again.difference is None else {}
    return Course(
        Wordings.of(view, gm=gm).scrubbed(as_json(outcome)),
        _in_words(view.as_of(entries[-1].number), entries, gm),
    )


def alternative(past: View, done: Sequence[Performed], refusal: Refused | None, *, gm: bool) -> Course:
    steps = _in_words(past, [each.entry for each in done], gm)
    if refusal is None:
        return Course(Wordings.of(past, gm=gm).scrubbed(as_json(done[-1].outcome)), steps)
    refused = Refusal(refusal.rule, refusal.message)
    return Course({}, [*steps, f"Refused: {refusal.message} ({refusal.rule})"], refused)


def side_by_side(number: int, was: Course, instead: Course) -> Answer:
    sides = [
        titled("recorded", "Recorded", sentences(was.steps)),
        titled("alternative", "What if", sentences(instead.steps)),
    ]
    same = as_json(was) == as_json(instead)
    ending = "It makes no difference. Nothing was recorded." if same else "Nothing was recorded."
    return Answer(
        Comparison(number, same, was, instead), Section("comparison", "", sides, abreast=True), apart(ending)
    )
