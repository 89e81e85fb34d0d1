"""`undo`."""

from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.actors import NotAllowed
from commands.service.arguments import Why, entry_number
from commands.service.context import Context
from commands.service.declaring import Topic, change
from commands.service.parameters import Argument, ValueType
from ledger.engine.view import View
from ledger.history.undo import Undo, latest_of_seat, latest_undoable, shows_or_uses_chance
from projections.formatting import Formatter
from projections.report import Report

TOPIC = Topic.HISTORY


def _entry_meant(view: View, typed: str) -> int | None:
    return None if typed.lower() == "last" else entry_number(view, typed)


ENTRY_OR_LATEST = ValueType("entry", _entry_meant)


def _own_latest(context: Context, arguments: Mapping[str, Any]) -> None:
    latest = latest_of_seat(context.view, context.author)
    if latest is None:
        raise NotAllowed(f"{context.author} has no recent entry of their own to undo.")
    if arguments["entry"] not in (None, latest.number):
        raise NotAllowed(f"{context.author} can undo only their own latest entry, which is {latest.number}.")
    if shows_or_uses_chance(latest):
        raise NotAllowed(f"Entry {latest.number} used chance or showed a card, so only the GM can undo it.")


@change(players=_own_latest, tried_on_secrets=False)
def undo(
    context: Context,
    entry: Annotated[
        int | None, Argument("ENTRY", ENTRY_OR_LATEST, "Default: the latest that can be undone.")
    ] = None,
    why: Why = "",
) -> Report:
    """Take an entry back. It stays in the log, marked."""
    view = context.view
    if entry is None:
        own = latest_of_seat(view, context.author) if context.seat else None
        entry = own.number if own else latest_undoable(view, context.author)
    # Told first, while the names in it still exist.
    was = Formatter.of(view, gm=context.gm).headline(view.entry(entry).steps)
    if context.gm and view.has_played("prep"):
        # Only a campaign with secret preparation needs it, and it takes 5 ms to import.
        from commands.service.secrecy import undo_unless_a_secret_rests_on_it

        report = undo_unless_a_secret_rests_on_it(context, Undo(entry, why))
    else:
        report = context.do(Undo(entry, why))
    report.lines.insert(1, f"  It was: {was}")
    return report
