"""A party's job: its grid, what each flipped card came to, and what is still to be found."""

import re
from collections.abc import Callable
from string import ascii_uppercase

from eventsourcing.domain import event

from ledger.engine.aggregate import Aggregate
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused
from ledger.games.exploration.pantry import put_away
from ledger.world.names import name_of
from ledger.world.parties import for_party
from ledger.world.sheet import members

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

    @event("Began", topic="explore.began")
    def begin(
        self, entry: int, stars: int, columns: int, rows: int, needs: dict[str, int], title: str = ""
    ) -> None:
        self.status, self.entry, self.title, self.stars = OPEN, entry, title, stars
        self.columns, self.rows, self.needs = columns, rows, needs
        self.gathered, self.cards, self.flipped_at, self.outcomes = {}, {}, {}, {}

    @event("Flipped", topic="explore.flipped")
    def flip(self, cell: str, card: str, entry: int) -> None:
        self.cards[cell], self.flipped_at[cell] = card, entry

    @event("Settled", topic="explore.settled")
    def settle(self, cell: str, outcome: str) -> None:
        self.outcomes[cell] = outcome

    @event("Gathered", topic="explore.gathered")
    def gather(self, category: str, portions: int) -> None:
        self.gathered[category] = self.gathered.get(category, 0) + portions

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

    def cell(self, typed: str) -> str:
        cell = re.sub(r"^([0-9]+)([A-Z])$", r"\2\1", re.sub(r"[\s,-]", "", typed.upper()))
        if not any(cell in row for row in self.grid):
            raise BadInput(
                f'The grid has no cell "{typed}".',
                f"Its cells run from A1 to {self.grid[-1][-1]}. A card from the table goes after --cards.",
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
            for_party(view, party, "Take one with `campaign explore start --stars 1`."),
        )
    return job


def call_for_a_pc(view: View, party: str) -> str | None:
    """What to tell a party that has nobody to roll for its cards."""
    if members(view, party):
        return None
    add = for_party(view, party, "add one with `campaign pc add NAME`")
    return f"{name_of(view, party)} has no PC to take on the cards: {add}."


def resume(decision: Decision) -> Job:
    job = open_job(decision, decision.party)
    decision.within = job.entry
    return job


def bring_home(decision: Decision, job: Job, portions: dict[str, int]) -> None:
    """E3: what a job finds counts towards it, and goes into the pantry."""
    for category, count in portions.items():
        job.gather(category, count)
    put_away(decision, portions)
