"""G18: which entries stand in a view, for a sheet that lists some and has no report's `Scope`."""

from ledger.engine.view import View


def counted_later(view: View) -> set[int]:
    """The late entries, amendments and undos that count although they were recorded after its moment."""
    if not view.timeline.restatement:
        return set()
    # Only a read of a day or a game session needs it.
    from projections.past.hindsight import hindsight_of

    return hindsight.counted if (hindsight := hindsight_of(view)) else set()


def standing_in(view: View) -> str:
    """An SQL condition on a row of `entries`. A later amendment shows in the entry that it amends."""
    head, later = view.head.number, ", ".join(map(str, sorted(counted_later(view))))
    known = (
        f"(+entry <= {head} OR entry IN ({later}) AND action != 'amend.entry')"
        if later
        else f"entry <= {head}"
    )
    return f"{known} AND undoes IS NULL AND (undone_by IS NULL OR undone_by > {head} AND undone_by NOT IN ({later}))"
