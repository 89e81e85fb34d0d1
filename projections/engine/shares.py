"""Asking each part that the campaign has used for its share of a view. A share of a page fails alone."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.registry import game_of, optional_parts
from ledger.world.names import PEOPLE, kind_of, name_of
from ledger.world.parties import has_several_parties
from projections.documents.answer import Answer
from projections.documents.spans import Suggestion
from projections.documents.text import Text, Words
from projections.engine.failing import share_of
from projections.engine.views import PartViews, part_views


class Correction(NamedTuple):
    """Something that an entry brought about, and the command that would take it back."""

    kind: str
    what: Words
    command: Suggestion | None


def way_to_tie_up(view: View, command: str, party: str) -> Text:
    """The command that deals with a party's loose end, given so that it cannot change another party."""
    way = Suggestion(command)
    return Text(way.given("--party", name_of(view, party)) if has_several_parties(view) else way)


def _played(view: View, *, of_games: bool = True) -> Iterator[tuple[str, PartViews]]:
    for part in optional_parts():
        if (of_games or not game_of(part)) and view.has_played(part):
            yield part, part_views(part)


def status_shares(view: View, party: str | None) -> Iterator[Answer]:
    """The core's. A game's comes with its moves."""
    for part, views in _played(view, of_games=False):
        if views.status:
            yield share_of(part, partial(views.status, view, party))


def sheet_shares(view: View, ref: str, *, gm: bool, but: Collection[str] = ()) -> Iterator[Answer]:
    """`but` are the parts to leave out."""
    for part, views in _played(view, of_games=kind_of(ref) in PEOPLE):
        if views.sheet and part not in but:
            yield share_of(part, partial(views.sheet, view, ref, gm))


def loose_ends_of(view: View, ref: str) -> list[Words]:
    return [end for _, views in _played(view) if views.loose_ends for end in views.loose_ends(view, ref)]


def fellows_of(view: View, ref: str) -> list[str]:
    return [fellow for _, views in _played(view) if views.fellows for fellow in views.fellows(view, ref)]


def corrections_for(view: View, entry: Entry) -> list[Correction]:
    return [
        each for _, views in _played(view) if views.corrections for each in views.corrections(view, entry)
    ]
