"""One row of a money sheet, once it is understood."""

from typing import NamedTuple


class Row(NamedTuple):
    """`gained` goes from `other` to `own`, and `spent` goes back. An empty name is the world."""

    number: int
    own: str
    other: str
    gained: int
    spent: int
    purpose: str
    date: str

    @property
    def net(self) -> int:
        return self.gained - self.spent
