"""A report that needs no argument."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from projections.documents.answer import Answer
from projections.documents.tables import Column
from projections.reports.scope import Scope


class Listing(NamedTuple):
    # Those of the document's first table.
    columns: Sequence[Column]
    build: Callable[[Scope], Answer]
