"""What a field offers to tap: all of a short list, and of a long one the likeliest, or what is searched for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from commands.service.context import Context
from commands.service.parameters import ValueType
from ledger.engine.view import View
from ledger.items.item import ITEM, carried_by
from ledger.world.name_search import best_first, named_like, newest
from ledger.world.names import WORLD, Named, creation_order, kind_of

MOST_CHIPS = 24
MOST_FOUND = 12
# Of a long list, the PCs and the latest others are shown. A large party gets more room.
FEW_CHIPS = 6


class Listing(NamedTuple):
    chips: Sequence[str]
    # Only a list that is too long to show has this.
    search: Callable[[str], Sequence[str]] | None = None
    # Whether anything is left out, and so must be typed.
    is_partial: bool = False


def listing_of(known: Sequence[str]) -> Listing:
    """The last are taken for the likeliest."""
    known = list(dict.fromkeys(known))
    if len(known) <= MOST_CHIPS:
        return Listing(known)
    return Listing(known[-FEW_CHIPS:], partial(_matching, known), True)


def _matching(known: Sequence[str], typed: str) -> list[str]:
    return best_first(known, typed)[:MOST_FOUND]


def listing_for(context: Context, kind: ValueType, *, retired: bool | None) -> Listing:
    """With `retired`, only those who are or are not can be tapped. The others can still be typed."""
    if not kind.named:
        return listing_of(kind.choices(context.view) if kind.choices else ())
    world = [WORLD] if WORLD in kind.named else []
    found, is_all = newest(context.view, kind.named, MOST_CHIPS, whole=("pc",))
    wanted = [each for each in found if retired in (None, each.retired)]
    if is_all and len(wanted) + len(world) <= MOST_CHIPS:
        return Listing([*(each.name for each in wanted), *world], None, len(wanted) < len(found))
    own = context.seat.pcs if context.seat else ()

    def likelihood(named: Named) -> tuple[bool, bool, list[int]]:
        return named.key in own, kind_of(named.key) == "pc", creation_order(named.key)

    pcs = sum(kind_of(each.key) == "pc" for each in wanted)
    likeliest = sorted(wanted, key=likelihood)[-min(max(FEW_CHIPS, pcs + 2), MOST_FOUND) :]
    chips = [each.name for each in wanted if each in likeliest]
    return Listing([*chips, *world], partial(_names_like, context.view, kind.named), True)


def _names_like(view: View, kinds: Sequence[str], typed: str) -> list[str]:
    world = best_first([WORLD], typed) if WORLD in kinds else []
    return [*world, *(each.name for each in named_like(view, typed, kinds, MOST_FOUND))]


def completions(context: Context, kind: ValueType, typed: str) -> list[str]:
    """For a box that completes as it is typed in. A player's own PCs, and what they carry, come first."""
    view, listing = context.view, listing_for(context, kind, retired=None)
    own = list(context.seat.pcs) if context.seat else []
    if kind.named == (ITEM,):
        own = [each.item for pc in own for each in carried_by(view, pc)]
    names = [each.name for each in view.load_each(Named, [it for it in own if kind_of(it) in kind.named])]
    if not typed.strip():
        return list(dict.fromkeys([*names, *listing.chips]))
    found = listing.search(typed) if listing.search else best_first(listing.chips, typed)
    return list(dict.fromkeys([*best_first(names, typed), *found]))
