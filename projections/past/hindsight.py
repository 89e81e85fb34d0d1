"""G18: the end of a day or a game session as we now know it, with later corrections where they belong.

Every view reads its aggregates through a `View`, so one that has been restated changes every answer alike.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from ledger.engine.timeline import Restatement
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.row import EventRow
from ledger.world.calendar import Almanac, Moment, today
from ledger.world.session import Session
from projections.documents.answer import Answer
from projections.documents.blocks import Verbatim, apart
from projections.documents.templates import say
from projections.documents.text import Text, Words, entry_number, listed
from projections.history.moments import view_at
from projections.model.read_model import ReadModel
from projections.past.places import Cut, reaching_back

if TYPE_CHECKING:
    from projections.past.moves import Record

KEY = "hindsight"
MOST_NAMED = 6


class Hindsight(Restatement):
    """What the corrections that were recorded after a moment make of it."""

    def __init__(self, record: "Record", cut: Cut, stood: View) -> None:
        self.states: list[EventRow] = []
        self.entries = record.entries
        self.record, self.cut = record, cut
        # The same moment, as the record then stood.
        self.stood = stood
        self.counted: set[int] = set()
        # By aggregate, the entries that changed it.
        self.causes: dict[str, set[int]] = {}
        # The entries that would leave someone below zero, with the aggregates that they would change.
        self.left_out: dict[int, set[str]] = {}
        # The entries that name what was then secret.
        self.unseen: set[int] = set()

    @property
    def uncounted(self) -> set[int]:
        return {*self.left_out, *self.unseen}

    def count(self, view: View, numbers: Iterable[int]) -> Restatement:
        """Take in those of these entries that can count in that view. Returns what they change."""
        # Most moments have no correction, and this brings in things, counters and debts.
        from projections.past.reckoning import reckon

        found = reckon(view, self.record, self.cut, numbers)
        self.states += found.states
        self.counted |= found.counted
        self.causes |= found.causes
        self.left_out |= found.left_out
        self.unseen = found.unseen
        return Restatement(found.states, self.entries)


def hindsight_of(view: View) -> Hindsight | None:
    """None unless some later entry bears on the view's moment."""
    found = view.timeline.restatement
    return found if isinstance(found, Hindsight) else None


def subjects_of(view: View) -> set[str]:
    """The ids of the aggregates that later entries have changed, or would have."""
    if (hindsight := hindsight_of(view)) is None:
        return set()
    return {row.originator_id for row in hindsight.states}.union(*hindsight.left_out.values())


def as_it_stood(view: View, *, gm: bool) -> View:
    """The same moment with no later correction."""
    hindsight = hindsight_of(view)
    return with_secrets_if(View(hindsight.stood.timeline, view.heard), gm=gm) if hindsight else view


def look_back(view: View, model: Callable[[], ReadModel], text: str, *, gm: bool = False) -> View:
    """What `--at` means: the record as it stood after an entry, or a day or a game session as it is now known."""
    if re.fullmatch(r"[0-9]{1,18}", text.strip()):
        return with_secrets_if(view_at(view, model, text), gm=gm)
    moment = moment_meant(view, text)
    moment.check_past(view)
    sql = "SELECT 1 FROM entries WHERE in_session = ? LIMIT 1"
    if moment.unit == "session" and not model().query(sql, moment.number):
        raise BadInput(f"There is no game session {moment.number} in this ledger.")
    return as_now_known(view, model(), moment, gm=gm)


def moment_meant(view: View, text: str) -> Moment:
    if re.match(r"\s*(day|session)", text, re.IGNORECASE) or not view.load(Almanac).anchor:
        return Moment.read(text)
    # Only a date needs it.
    from ledger.dues.day_parser import read_day

    if not 1 <= (day := read_day(view, text)) <= today(view):
        raise BadInput(f'"{text}" is day {day}, and the campaign runs from day 1 to day {today(view)}.')
    return Moment("day", int(day))


def with_secrets_if(view: View, *, gm: bool) -> View:
    if not (gm and view.has_played("prep")):
        return view
    # Only a campaign with secret preparation needs it.
    from ledger.secrets.overlay import with_secrets

    return with_secrets(view)


def as_now_known(present: View, model: ReadModel, moment: Moment, *, gm: bool = False) -> View:
    has_no_end = moment.unit == "session" and not present.load(Session, str(moment.number)).exists

    def then() -> View:
        if has_no_end:
            return _before_the_next(present, model, moment)
        return view_at(present, lambda: model, str(moment))

    stood = then()
    cut = Cut(moment, stood.head.number, has_no_end)
    if not (numbers := reaching_back(model, cut.entry, cut.entry, present.head.number)):
        return with_secrets_if(stood, gm=gm)
    # Most moments have no correction.
    from projections.past.moves import Record

    hindsight = Hindsight(Record(present, model), cut, stood)
    hindsight.count(stood, numbers)
    # Working it out has read much, and `noted` goes by what an answer reads.
    view = then()
    view.timeline.restate(hindsight)
    view = with_secrets_if(view, gm=gm)
    if gm and hindsight.unseen:
        # What names a secret goes on top of the secrets, as they go on top of what the players know.
        view.timeline.restate(hindsight.count(view, hindsight.unseen))
        view.timeline.restatement = hindsight
    return view


def _before_the_next(present: View, model: ReadModel, moment: Moment) -> View:
    """The end of a game session that came before the ledger, or whose number was skipped."""
    sql = "SELECT min(entry) FROM entries WHERE in_session > ? AND position = entry"
    return present.as_of((model.query(sql, moment.number)[0][0] or present.head.number + 1) - 1)


def noted(answer: Answer, view: View, told: Collection[int] = ()) -> Answer:
    """Say so if later entries have changed what the answer has read, or the entries that it has `told`."""
    hindsight = hindsight_of(view)
    if hindsight is None or KEY in answer.data or any(isinstance(each, Verbatim) for each in answer.blocks):
        return answer
    has_read = view.timeline.has_read
    counted = {number for key, numbers in hindsight.causes.items() if has_read(key) for number in numbers}
    counted.update(
        number for number in hindsight.counted if told and hindsight.record.root_of(number) in told
    )
    left_out = {number for number, keys in hindsight.left_out.items() if any(map(has_read, keys))}
    return answer.add(note_of(sorted(counted), sorted(left_out)))


def note_of(counted: Sequence[int], left_out: Sequence[int]) -> Answer:
    if not (counted or left_out):
        return Answer()
    lines = []
    if counted:
        lines.append(say("This is as we now know it. It counts {}, recorded later.", _entries(counted)))
    if left_out:
        lines.append(
            say("It does not count {}, which would leave someone below zero then.", _entries(left_out))
        )
    return Answer({KEY: {"counted": list(counted), "left_out": list(left_out)}}, apart(*lines))


def _entries(numbers: Sequence[int]) -> Text:
    more = len(numbers) - MOST_NAMED
    named: list[Words] = [*map(entry_number, numbers)]
    if more > 1:
        named[MOST_NAMED:] = [f"{more:,} more"]
    return say("{} {}", "entry" if len(numbers) == 1 else "entries", listed(named))
