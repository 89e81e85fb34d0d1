"""Telling a GM who pays again, to put an amount right, that the first payment still stands."""

from commands.service.context import Context
from ledger.journal.entry import Entry
from ledger.money.purse import payments_in
from projections.documents.answer import Answer
from projections.documents.templates import say


def warning_if_paid_twice(context: Context, entry: Entry) -> Answer:
    """For an entry that corrects one whose amount could be amended, and moves money the same way as that one."""
    number = context.corrects
    if number is None or context.view.undone_by(number):
        return Answer()
    # It brings debts with it, which an ordinary payment need not wait for.
    from ledger.amending.actions import AMOUNT, likeliest, quantities

    corrected = context.view.entry(number)
    earlier = {payment[:2] for payment in payments_in(corrected)}
    is_amendable = len(likeliest(quantities(corrected.steps, AMOUNT))) == 1
    if not is_amendable or not any(payment[:2] in earlier for payment in payments_in(entry)):
        return Answer()
    warning = say(
        "This is paid on top of entry {:entry}, which still stands. "
        "To replace that amount instead, `undo {}` and then `amend {} --amount AMOUNT`.",
        number,
        entry.number,
        number,
    )
    return Answer({"warnings": [warning]}, say("Warning: {}", warning))
