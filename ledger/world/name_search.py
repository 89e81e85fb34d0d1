"""A few names out of many thousands. An id holds its name or its age, so only those few are loaded."""

from collections.abc import Callable, Collection, Iterable
from heapq import nlargest

from ledger.engine.view import View
from ledger.folding import fold
from ledger.world.names import LOADED_AT_ONCE, LONGEST_NAME, Name, Named, creation_order, kind_of, name_keys


def best_first(known: Iterable[str], typed: str, folded: Callable[[str], str] = fold) -> list[str]:
    """Those that hold every word. Those that start so come first, then those with a word that does, and the shortest."""
    wanted, found = fold(typed), list(known)
    for word in wanted.split():
        found = [each for each in found if word in folded(each)]

    def rank(each: str) -> int:
        name = folded(each)
        return len(name) + LONGEST_NAME * (0 if name.startswith(wanted) else 1 if f" {wanted}" in name else 2)

    return sorted(found, key=rank)


def named_like(view: View, typed: str, kinds: Collection[str], most: int) -> list[Named]:
    ranked = best_first(name_keys(view, kinds), typed, lambda key: key.partition(":")[2])
    refs: list[str] = []
    for start in range(0, len(ranked), LOADED_AT_ONCE):
        names = view.load_each(Name, ranked[start : start + LOADED_AT_ONCE])
        refs += (each.bearer for each in names if each.bearer and kind_of(each.bearer) in kinds)
        if len(refs) >= most:
            break
    return view.load_each(Named, refs[:most])


def newest(
    view: View, kinds: Iterable[str], most: int, *, whole: Collection[str] = ()
) -> tuple[list[Named], bool]:
    """So many of each kind but the `whole` ones, in the order that they were added, and whether that is all."""
    refs: list[str] = []
    is_all = True
    for kind in kinds:
        known = [each.partition(":")[2] for each in view.timeline.ids(f"{Named.KIND}:{kind}:")]
        kept = known if kind in whole else nlargest(most, known, key=creation_order)
        refs += kept
        is_all &= len(kept) == len(known)
    return [each for each in view.load_each(Named, sorted(refs, key=creation_order)) if each.exists], is_all
