"""A party's job: its grid, what each flipped card came to, and what is still to be found."""

import re
from collections.abc import Callable
from math import dist
from string import ascii_uppercase

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.exploration.pantry import put_away
from ledger.games.exploration.portions import ASSORTED
from ledger.world.parties import in_party

OPEN = "open"


class Job(Aggregate):
    """Keyed by party. A cell is named by its column's letter and its row's number, as in B3."""

    KIND = "explore.job"

    def __init__(self) -> None:
        self.status = ""
        self.entry = 0
        self.title = ""
        self.stars = 0
        self.columns = 0
        self.rows = 0
        self.needs: dict[str, int] = {}
        self.gathered: dict[str, int] = {}
        # Each by cell.
        self.cards: dict[str, str] = {}
        self.flipped_at: dict[str, int] = {}
        self.outcomes: dict[str, str] = {}
        self.portions_sold: dict[str, int] = {}
        self.goods_sold: list[str] = []
        # The cell that must be flipped next.
        self.led_to: str | None = None

    @event("Began", topic="explore.began")
    def begin(
        self, entry: int, stars: int, columns: int, rows: int, needs: dict[str, int], title: str = ""
    ) -> None:
        self.status, self.entry, self.title, self.stars = OPEN, entry, title, stars
        self.columns, self.rows, self.needs = columns, rows, needs
        self.gathered, self.cards, self.flipped_at, self.outcomes = {}, {}, {}, {}
        self.portions_sold, self.goods_sold, self.led_to = {}, [], None

    @event("Flipped", topic="explore.flipped")
    def flip(self, cell: str, card: str, entry: int) -> None:
        self.cards[cell], self.flipped_at[cell] = card, entry
        self.led_to = None

    @event("Led", topic="explore.led")
    def lead_to(self, cell: str) -> None:
        self.led_to = cell

    @event("Settled", topic="explore.settled")
    def settle(self, cell: str, outcome: str) -> None:
        self.outcomes[cell] = outcome

    @event("Gathered", topic="explore.gathered")
    def gather(self, category: str, portions: int) -> None:
        self.gathered[category] = self.gathered.get(category, 0) + portions

    @event("Spilled", topic="explore.spilled")
    def spill(self, category: str, portions: int) -> None:
        self.gathered[category] -= portions
        if not self.gathered[category]:
            del self.gathered[category]

    @event("Sold", topic="explore.sold")
    def sell(self, cell: str, portions: int, goods: bool) -> None:
        self.portions_sold[cell] = self.portions_sold.get(cell, 0) + portions
        if goods:
            self.goods_sold.append(cell)

    @event("Ended", topic="explore.ended")
    def end(self, status: str) -> None:
        self.status = status

    @property
    def is_open(self) -> bool:
        return self.status == OPEN

    @property
    def pile(self) -> str:
        return f"explore:{self.key}"

    @property
    def grid(self) -> list[list[str]]:
        letters = ascii_uppercase[: self.columns]
        return [[f"{letter}{row}" for letter in letters] for row in range(1, self.rows + 1)]

    @property
    def face_down(self) -> list[str]:
        return [cell for row in self.grid for cell in row if cell not in self.cards]

    @property
    def flipped(self) -> list[str]:
        return sorted(self.cards, key=self.flipped_at.__getitem__)

    @property
    def waiting(self) -> list[str]:
        return [cell for cell in self.flipped if cell not in self.outcomes]

    @property
    def missing(self) -> dict[str, int]:
        short = {category: count - self.gathered.get(category, 0) for category, count in self.needs.items()}
        return {category: count for category, count in sorted(short.items()) if count > 0}

    @property
    def usual_category(self) -> str:
        """Where a find goes when nobody says what it is."""
        return next(iter(self.missing), ASSORTED)

    def farthest_from(self, cell: str) -> str:
        """Of the face-down cells, as the crow flies. A tie goes to the first."""
        at = {each: (x, y) for y, row in enumerate(self.grid) for x, each in enumerate(row)}
        return max(self.face_down, key=lambda other: dist(at[cell], at[other]))

    def cell(self, typed: str) -> str:
        cell = re.sub(r"^([0-9]+)([A-Z])$", r"\2\1", re.sub(r"[\s,-]", "", typed.upper()))
        if not any(cell in row for row in self.grid):
            raise BadInput(
                f'The grid has no cell "{typed}".',
                Remedy("explore.name_cell", last=self.grid[-1][-1]),
            )
        return cell

    def latest(self, cells: list[str], fits: Callable[[str], bool]) -> str | None:
        """The last of these cells whose card fits."""
        return next((cell for cell in reversed(cells) if fits(self.cards[cell])), None)


def open_job(view: View, party: str) -> Job:
    job = view.rely_on(Job, party)
    if not job.is_open:
        raise Refused(
            "E1",
            "No job is in progress.",
            in_party(view, party, Remedy("explore.start")),
        )
    return job


def for_own_party(decision: Decision, remedy: Remedy) -> Remedy:
    """The remedy, meant for the party whose action this is."""
    return in_party(decision, decision.party, remedy)


def resume(decision: Decision) -> Job:
    """The job in progress, which this action is then a part of."""
    job = open_job(decision, decision.party)
    decision.within = job.entry
    return job


def face_up(decision: Decision, job: Job, typed: str) -> str:
    """The cell that was typed, which must have been flipped."""
    cell = job.cell(typed)
    if cell not in job.cards:
        hint = for_own_party(decision, Remedy("explore.flip_first", cell=cell))
        raise Refused("E1", f"{cell} is still face down.", hint)
    return cell


def bring_home(decision: Decision, job: Job, portions: dict[str, int]) -> None:
    """E3: what a job finds counts towards it, and goes into the pantry."""
    for category, count in portions.items():
        job.gather(category, count)
    put_away(decision, portions)
