"""G15: an amendment states what is right, and one entry moves the difference. The old entry stays, marked."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ledger.amending.amendment import Amendment
from ledger.amending.amounts import AMENDABLE, FALLEN_DUE
from ledger.amending.counts import COUNTABLE, recount
from ledger.amending.settling import in_turn, netted, set_off, settle
from ledger.amending.words import PURPOSE, TEXT, TITLE, has_words, reword
from ledger.engine.action import Action, Hidden, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy, within
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.journal.steps import Step
from ledger.money.coins import LARGEST
from ledger.money.purse import balance_of, money
from ledger.world.names import name_of, require
from ledger.world.notes import NoteWords

AMOUNT, COUNT = "amount", "count"


def quantities(steps: Sequence[Step], name: str) -> list[tuple[int, Step]]:
    """The steps with an amount of money, or with a count, that can be amended. Each comes with its place."""
    # What a trigger then did follows from the entry's own steps, and an amendment sets it off again.
    own = takewhile(lambda step: step.key != "rules.triggered", steps)
    return [
        (at, step) for at, step in enumerate(own) if step.key in (AMENDABLE if name == AMOUNT else COUNTABLE)
    ]


def likeliest(found: list[tuple[int, Step]]) -> list[tuple[int, Step]]:
    """What merely fell due meanwhile is meant only if there is nothing else."""
    return [each for each in found if each[1].key not in FALLEN_DUE] or found


class Amended(NamedTuple):
    amended: int
    # The purses that had a difference to pay or get, and the numbers of the debts that it left.
    balances: dict[str, int]
    debts: list[int]


class _Restatement:
    """One amendment of an entry, as it is worked out."""

    def __init__(self, decision: Decision, entry: Entry, which: int | None) -> None:
        self.which = which
        self.decision = decision
        self.number = entry.number
        self.amendment = decision.rely_on(Amendment, str(entry.number))
        self.steps = self.amendment.applied_to(entry.steps)
        self.values: dict[str, Json] = defaultdict(dict)
        # The same for other entries, by number.
        self.others: dict[int, dict[str, Json]] = defaultdict(dict)
        self.holders: list[str] = []
        self.debts: list[int] = []

    def _change(self, place: int, values: Json) -> None:
        self.values[str(place)] |= values
        self.steps[place] = self.steps[place]._replace(values=self.steps[place].values | values)

    def words(self, name: str, words: str) -> None:
        places = [place for place, step in enumerate(self.steps) if has_words(step, name)]
        if not places:
            raise BadInput(f"Entry {self.number} has no {name} that can be amended.", self.what_can_be())
        if "words" in self.steps[places[0]].values:
            raise BadInput(f"The words of entry {self.number} are kept beside it, and are amended so too.")
        was = self.steps[places[0]].values[name]
        if name == TEXT and not words:
            raise BadInput("The text is empty.")
        if words == was:
            raise BadInput(f"That is the {name} of entry {self.number} already.")
        # The old words may be the very mistake, such as a secret typed in the open. They are not said again.
        old = {"was": was} if self.decision.rules < 2 else {}
        self.decision.announce("amend.words", "G15", entry=self.number, of=name, **old, now=words)
        for place in places:
            reword(self.decision, self.number, self.steps[place], name, words)
            self._change(place, {name: words})

    def note(self, words: Hidden, about: tuple[str, ...]) -> None:
        decision = self.decision
        places = [place for place, step in enumerate(self.steps) if step.key == "note.written"]
        if len(places) != 1:
            raise BadInput(f"Entry {self.number} has no text that can be amended.", self.what_can_be())
        for ref in about:
            require(decision, ref)
        digest = decision.digest_of(words)
        decision.rely_on(NoteWords, str(self.steps[places[0]].values.get("note", self.number))).word(digest)
        decision.announce("note.amended", "G15", entry=self.number, words=digest)
        self._change(places[0], {"words": digest, "about": list(about)})

    def amount(self, amount: int, *, may_owe: bool) -> None:
        decision, (place, step) = self.decision, self._step_with(AMOUNT)
        name, restate = AMENDABLE[step.key]
        if amount <= 0:
            raise BadInput("The amount must be more than nothing.", Remedy("amend.undo", entry=self.number))
        if amount > LARGEST:
            raise BadInput(f"The amount can be at most {money(decision, LARGEST)}.")
        if amount == step.values[name]:
            raise BadInput(f"The amount of entry {self.number} is {money(decision, amount)} already.")
        decision.announce("amend.amount", "G15", entry=self.number, was=step.values[name], now=amount)
        values, differences, others = restate(decision, step.values, amount)
        self._change(place, values)
        for (number, at), theirs in others.items():
            if number == self.number:
                self._change(at, theirs)
            else:
                self.others[number][str(at)] = theirs
        if [each.key for each in self.steps[place + 1 : place + 2]] == ["money.remainder"]:
            self._change(place + 1, {"amount": amount % len(step.values["among"])})
        remedy = Remedy("amend.owe", entry=self.number, amount=money(decision, amount), which=self.which)
        for payment in in_turn(decision, netted(decision, self.number, differences)):
            self.holders += payment[:2]
            if debt := settle(
                decision, set_off(decision, payment, self.amendment.debts), remedy, may_owe=may_owe
            ):
                self.debts.append(debt)

    def count(self, count: int) -> None:
        place, step = self._step_with(COUNT)
        self._change(place, recount(self.decision, self.number, place, step, count))

    def _step_with(self, name: str) -> tuple[int, Step]:
        found = quantities(self.steps, name)
        if self.decision.rules < 2:
            found = [each for each in found if each[1].key != "schedule.added"]
        if not found:
            raise BadInput(f"Entry {self.number} has no {name} that can be amended.", self.what_can_be())
        if self.which is not None:
            return found[
                within(self.which, 1, len(found), f"The number of the {name} in entry {self.number}") - 1
            ]
        if len(likeliest(found)) > 1:
            raise BadInput(f"Entry {self.number} has several {name}s.", Remedy("amend.say_which"))
        return likeliest(found)[0]

    def what_can_be(self) -> Remedy:
        return Remedy("amend.what_can_be", entry=self.number, names=_names_in(self.steps))


def _names_in(steps: list[Step]) -> list[str]:
    names = [name for name in (PURPOSE, TEXT, TITLE) if any(has_words(step, name) for step in steps)]
    return [*(name for name in (AMOUNT, COUNT) if quantities(steps, name)), *names]


def amendable(view: View, entry: Entry) -> list[str]:
    """Which of its amount, count, purpose, text and title can be amended now."""
    is_out = entry.header.action == Amend.NAME or view.undone_by(entry.number)
    return [] if is_out else _names_in(list(entry.steps))


@action("amend.entry")
class Amend(Action):
    """What is None stays as it is. With `owe`, what a purse cannot cover stands as a debt."""

    entry: int
    amount: int | None = None
    owe: bool = False
    purpose: str | None = None
    text: str | None = None
    title: str | None = None
    why: str = ""
    count: int | None = None
    # Which of several amounts or counts, from 1.
    which: int | None = None
    # A note's new `Wording` as it is stored, and all that it is then said to be about.
    words: Hidden | None = None
    about: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> Amended:
        entry = self._amendable(decision)
        # The link that marks the old entry, and keeps it from being undone beneath this one.
        decision.call = decision.call._replace(corrects=entry.number)
        decision.side_with(entry.header.party)
        restated = _Restatement(decision, entry, self.which)
        for name, words in ((PURPOSE, self.purpose), (TEXT, self.text), (TITLE, self.title)):
            if words is not None:
                restated.words(name, words.strip())
        if self.words is not None:
            restated.note(self.words, self.about)
        if self.amount is not None:
            restated.amount(self.amount, may_owe=self.owe)
        if self.count is not None:
            restated.count(self.count)
        if not restated.values:
            raise BadInput("Nothing was given to amend.", restated.what_can_be())
        if self.why:
            decision.announce("amend.reason", why=self.why)
        restated.amendment.restate(dict(restated.values), decision.number, restated.debts)
        for number, values in restated.others.items():
            decision.rely_on(Amendment, str(number)).restate(values, decision.number, [])
        balances = {name_of(decision, ref): balance_of(decision, ref) for ref in restated.holders}
        return Amended(entry.number, balances, restated.debts)

    def _amendable(self, decision: Decision) -> Entry:
        entry = decision.entry(self.entry)
        if decision.call.corrects not in (None, self.entry):
            raise BadInput(
                f"An amendment of entry {self.entry} cannot correct entry {decision.call.corrects} too."
            )
        if undo := decision.undone_by(self.entry):
            raise Refused("G6", f"Entry {self.entry} has been undone, so it cannot be amended.", entry=undo)
        if entry.header.action == self.NAME:
            raise BadInput(
                f"Entry {self.entry} is itself an amendment.",
                Remedy("amend.original", entry=entry.header.corrects, names=self._given),
            )
        return entry

    @property
    def _given(self) -> list[str]:
        return [
            name for name in (AMOUNT, COUNT, "purpose", "text", "title") if getattr(self, name) is not None
        ]
