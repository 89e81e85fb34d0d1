"""A report that needs no argument."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from projections.documents.document import Column, Document
from projections.reports.scope import Scope


class Listing(NamedTuple):
    # Those of the document's first table.
    columns: Sequence[Column]
    build: Callable[[Scope], Document]
