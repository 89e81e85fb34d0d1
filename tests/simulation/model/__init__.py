"""A second, plain account of purses, items, counters and debts, kept from the typed commands alone.

It follows the manual, and imports nothing from the product. To teach it a command, write a function under `@command`.
What the function keeps in `books.facts` is then undone, and read as of any day, with no more code.
"""

from tests.simulation.model import amending, counters, days, debts, hindsight, items, money, people, undoing
from tests.simulation.model.books import WORLD, Books, No
from tests.simulation.model.typed import after

__all__ = [
    "WORLD", "Books", "No", "after", "amending", "counters", "days", "debts", "hindsight", "items", "money", "people", "undoing",
]  # fmt: skip
