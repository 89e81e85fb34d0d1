"""`undo`."""

from collections.abc import Mapping
from typing import Annotated, Any

from commands.service.arguments import Why, entry_number, is_last
from commands.service.context import Context
from commands.service.core._seat_undo import check_own_undo, latest_of_seat
from commands.service.declaring import Topic, change
from commands.service.parameters import Argument, ValueType
from ledger.engine.view import View
from ledger.errors import BadInput, Remedies, Remedy
from ledger.history.undo import Undo, is_secret, latest_undoable
from ledger.items.actions import GiveItem
from ledger.items.item import count_held, transfers_in
from ledger.world.heirs import successor
from ledger.world.wording import Wordings
from projections.documents.answer import Answer
from projections.documents.blocks import Section
from projections.documents.brief import briefly
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter

TOPIC = Topic.HISTORY


def _entry_meant(view: View, typed: str) -> int | None:
    return None if is_last(typed) else entry_number(view, typed)


ENTRY_OR_LATEST = ValueType("entry", _entry_meant)


def _own_latest(context: Context, arguments: Mapping[str, Any]) -> None:
    if context.seat:
        check_own_undo(context.view, context.seat, arguments["entry"])


@change(players=_own_latest, tried_on_secrets=False)
def undo(
    context: Context,
    entry: Annotated[
        int | None, Argument("ENTRY", ENTRY_OR_LATEST, "Default: the latest that can be undone.")
    ] = None,
    why: Why = "",
) -> Answer:
    """Take an entry back. It stays in the log, marked."""
    view = context.view
    if entry is None:
        own = latest_of_seat(view, context.speaker.player) if context.speaker else None
        if context.speaker and not own:
            raise BadInput("Give the number of the entry to undo.")
        entry = own.number if own else latest_undoable(view, context.author)
    # A seat can undo only its own entry, and has heard any secret in that.
    if not (context.gm or context.seat) and is_secret(view, view.entry(entry)):
        message = f"Entry {entry} is a secret, so it can be undone only where its words can be seen."
        raise BadInput(message, Remedy("journal.see_secrets"), entry=entry, cited=True)
    # Told first, while the names in it still exist.
    was = briefly(Formatter.of(view, gm=context.gm).headline(view.entry(entry).steps))
    if context.gm and view.has_played("prep"):
        # Only a campaign with secret preparation needs it.
        from commands.service.secrecy import undo_unless_a_secret_rests_on_it

        report = undo_unless_a_secret_rests_on_it(context, Undo(entry, why))
    else:
        report = context.do(Undo(entry, why))
    receipt, *rest = report.blocks
    assert isinstance(receipt, Section)
    report = report.shown_as(receipt._replace(blocks=["It was: " + was, *receipt.blocks]), *rest)
    if number := view.entry(entry).header.grants:
        report.note(_what_of_the_request(view, number))
    report.note(*_words_left(context, entry))
    return _with_things_for_heirs(context, entry, report)


def _words_left(context: Context, entry: int) -> list[Words]:
    """Undoing a public note, or its amendment, does not unsay it."""
    view = context.view
    told = [it.values for it in view.entry(entry).steps if it.key in ("note.written", "note.amended")]
    if all(map(Wordings.of(view).is_redacted, told)):
        return []
    way = "The GM can redact it." if context.seat else say("To withhold them: `redact {}`.", entry)
    return [say("The players can still look up its words. {}", way)]


def _what_of_the_request(view: View, number: int) -> Words:
    # Few entries grant a request.
    from ledger.requests.requests import OPEN, request_numbered

    asked = request_numbered(view, number)
    if asked.status == OPEN:
        return say("Request {id} is open again. To close it, use `request decline {id}`.", id=number)
    return say("Request {} stays granted until entry {:entry} is undone too.", number, asked.closed_in)


def _with_things_for_heirs(context: Context, undone: int, report: Answer) -> Answer:
    """G15: what a retired character gets back goes to their heir. Later undos depend on that, so it is an entry."""
    for item, count, origin, _ in transfers_in(context.view.entry(undone)):
        heir = successor(context.view, origin, undone)
        if heir != origin and (back := min(count, count_held(context.view, origin, item))):
            report.say(*context.do(GiveItem(item, origin, heir, back, "inheritance")).blocks)
    return report


REMEDIES: Remedies = {
    "journal.correct": "Instead, make the change that is needed now, with `--corrects {entry}`.",
    "journal.undo_first": "Undo {first}, or make the change that is needed now, with `--corrects {entry}`.",
    "journal.name_entry": "If you mean it, give its number: `undo {entry}`.",
    "journal.overrule_reason": 'For example: `--overrule "he is in disguise"`.',
    "journal.export": "Make one with `export journal FILE`.",
    "journal.see_secrets": "Add --gm, with the screen turned away.",
    "journal.verify": "`verify` names the first bad entry. Keep this file: `restore` lists its backups.",
}
