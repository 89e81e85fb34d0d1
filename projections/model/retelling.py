"""Telling entries again, as amended or with their secrets. The model holds the players' words, as recorded."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from ledger.engine.view import View
from projections.amending.amendments import Amendments
from projections.documents.text import Text, join
from projections.engine.formatting import Formatter, as_one_list
from projections.model.labels import Labels
from projections.model.read_model import ReadModel

DIGEST = re.compile(r"[0-9a-f]{64}")
# A condition on a row of `entries`: it has been amended, perhaps only later than a reader's view.
MAYBE_AMENDED = "entry IN (SELECT corrects FROM entries WHERE action = 'amend.entry')"


class Retold(NamedTuple):
    headline: Text
    # Every step, for searching.
    in_full: Text


def formatter_at(view: View, model: ReadModel, entry: int, *, gm: bool) -> Formatter:
    """With the names and the coins of that entry's day."""
    labels = Labels(model.db, entry)
    return Formatter.of(view, gm=gm).with_names(labels.name, labels.coins)


def whispered_in(view: View) -> list[int]:
    """The entries that this view's player reads more of than the others do."""
    return [each.entry for each in view.heard().values()]


def retold(
    view: View, model: ReadModel, rows: Iterable[Any], amended: Amendments, *, gm: bool
) -> dict[int, Retold]:
    """By number, those of these rows of `entries` whose stored words will not do."""
    others = {*amended, *whispered_in(view)}
    numbers = (row["entry"] for row in rows if (gm and row["secrets"]) or row["entry"] in others)
    by_entry = {entry.number: entry.steps for entry in view.entries(numbers)}
    if gm:
        kept = view.find_secrets(DIGEST.findall(str(by_entry)))
        # A secret note's account has only the digest of its words.
        view.find_secrets(digest for each in kept.values() for digest in DIGEST.findall(each.value))
    found, reader = {}, Formatter.of(view, gm=gm)
    for number, recorded in by_entry.items():
        steps = amended[number].applied_to(recorded) if number in amended else recorded
        labels = Labels(model.db, number)
        formatter = reader.with_names(labels.name, labels.coins)
        headline = formatter.headline(steps)
        # A vault makes thousands of secret notes, each with one step.
        is_all_told = len(steps) == 1 and steps[0].main
        found[number] = Retold(
            headline, headline if is_all_told else join(" ", map(formatter.tell, as_one_list(steps)))
        )
    return found
