"""Payments from a spreadsheet. Each row is an entry of its own, so that it can be found and undone."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from eventsourcing.domain import event

from ledger.engine.action import Action, Hidden, action
from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput
from ledger.journal.encoding import Json
from ledger.journal.entry import Entry
from ledger.money.actions import Pay
from ledger.money.purse import Purse, balance_of
from ledger.world.names import WORLD, Named, creation_order, fold, name_of

# Payer, payee and amount.
Leg = tuple[str, str, int]
# A purse's version after its first payment.
_OPENED = 1
# The purpose of a payment that takes back an opening purse. It is no spending.
OPENING_REPLACED = "the opening purse, replaced by its history"


def holders_of(payments: Iterable[Leg]) -> tuple[str, ...]:
    """Those who pay or are paid, besides the world."""
    sides = {WORLD}
    for payer, payee, _ in payments:
        sides.update((payer, payee))
    sides.remove(WORLD)
    return tuple(sorted(sides))


class RowImported(NamedTuple):
    balances: dict[str, int]


class ImportFinished(NamedTuple):
    first: int
    last: int


@action("money.import")
class ImportRow(Action):
    """A row can hold both income and spending. Its date is only a label. Row 0 is what opens a purse."""

    payments: tuple[Leg, ...]
    file: str
    row: int
    purpose: str = ""
    date: str = ""

    def perform(self, decision: Decision) -> RowImported:
        if not self.payments:
            raise BadInput("The row has no payment.")
        balances: dict[str, int] = {}
        for payer, payee, amount in self.payments:
            balances |= Pay(payer, payee, amount, self.purpose).perform(decision).balances
        decision.announce("money.imported", file=self.file, row=self.row, date=self.date)
        return RowImported(balances)


class Intake(Aggregate):
    """Where one import's rows are in the journal, so that the next need not search it. Keyed by its first entry."""

    KIND = "import"

    def __init__(self) -> None:
        self.file = ""
        self.last = 0
        self.holders: list[str] = []

    @event("Finished", topic="import.finished")
    def finish(self, file: str, last: int, holders: list[str]) -> None:
        self.file, self.last, self.holders = file, last, holders


@action("import.finish", permanent=True)
class FinishImport(Action):
    """`holders` are those who paid or were paid, besides the world."""

    file: str
    first: int
    holders: tuple[str, ...]

    def perform(self, decision: Decision) -> ImportFinished:
        decision.rely_on(Intake, str(self.first)).finish(self.file, decision.number - 1, list(self.holders))
        decision.announce("import.finished", file=self.file, rows=decision.number - self.first)
        return ImportFinished(self.first, decision.number - 1)


class Recipe(Aggregate):
    """How a file was read. It is secret, since it may speak of private rows. Keyed by its entry."""

    KIND = "import.recipe"

    def __init__(self) -> None:
        self.command = ""
        self.secrets: list[str] = []

    @event("Remembered", topic="import.remembered")
    def remember(self, command: str, secrets: list[str]) -> None:
        self.command, self.secrets = command, secrets


class Remembered(NamedTuple):
    remembered: bool


@action("import.remember", permanent=True)
class RememberImport(Action):
    """`command` says what was imported, such as "money". The `pieces` make one text."""

    command: str
    file: str
    pieces: tuple[Hidden, ...]

    def perform(self, decision: Decision) -> Remembered:
        digests = list(map(decision.digest_of, self.pieces))
        decision.rely_on(Recipe, str(decision.number)).remember(self.command, digests)
        decision.announce("import.remembered", file=self.file)
        return Remembered(True)


def recipes(view: View, command: str) -> Iterator[str]:
    """Oldest first. A players' copy has none."""
    for recipe in sorted(view.all(Recipe), key=lambda each: int(each.key)):
        if recipe.command == command and set(found := view.find_secrets(recipe.secrets)) == set(
            recipe.secrets
        ):
            yield "".join(found[digest].value for digest in recipe.secrets)


def imported_before(view: View, holders: Collection[str]) -> Iterator[tuple[int, ImportRow]]:
    """Each row, with its entry, of every earlier import that concerned any of these holders."""
    for intake in _intakes(view):
        if any(holder in holders for holder in intake.holders):
            for entry in _entries(view, int(intake.key), intake.last):
                fields: Json = {
                    **entry.header.args,
                    "payments": tuple(map(tuple, entry.header.args["payments"])),
                }
                yield entry.number, ImportRow(**fields)


def _intakes(view: View) -> list[Intake]:
    return sorted(view.all(Intake), key=lambda each: each.last)


def purse_before(view: View, file: str, holder: str) -> int:
    """What a holder had just before this file first moved their purse. If it never has, that is what they have."""
    first = next((each for each in _intakes(view) if each.file == file and holder in each.holders), None)
    return balance_of(view.as_of(int(first.key) - 1) if first else view, holder)


def opening_purse(view: View, holder: str) -> int:
    """What they were added with."""
    steps = view.entry(creation_order(holder)[0]).steps
    return sum(step.values["amount"] for step in steps if step.key == "character.purse")


def is_as_imported(view: View, holder: str) -> bool:
    """Whether a sheet of characters opened their purse, and nothing has moved it since."""
    is_imported = view.entry(creation_order(holder)[0]).header.args.get("imported")
    return bool(is_imported) and view.load(Purse, holder).version == _OPENED


def names_when_imported(view: View, file: str) -> dict[str, tuple[str, bool]]:
    """By a name that a holder had at an import, folded: the holder, and whether it was of this file."""
    found: dict[str, tuple[str, bool]] = {}
    for intake in sorted(_intakes(view), key=lambda each: each.file == file):
        # A holder that was never renamed has had one event.
        renamed = [
            ref for ref in intake.holders if (named := view.load(Named, ref)).name and named.version > 1
        ]
        for ref in renamed:
            found[fold(name_of(view.as_of(intake.last), ref))] = ref, intake.file == file
    return found


def _entries(view: View, first: int, last: int) -> Iterator[Entry]:
    stored = min(last, view.timeline.stored)
    saved = view.timeline.store.entries(first, stored) if first <= stored else ()
    return chain(saved, map(view.entry, range(max(first, stored + 1), last + 1)))
