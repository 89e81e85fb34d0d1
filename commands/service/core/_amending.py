"""Telling a GM who pays again, to put an amount right, that the first payment still stands."""

from commands.service.context import Context
from ledger.journal.entry import Entry
from ledger.money.purse import payments_in
from projections.documents.report import Report


def warning_if_paid_twice(context: Context, entry: Entry) -> Report:
    """For an entry that corrects one whose amount could be amended, and moves money the same way as that one."""
    number = context.options.corrects
    if number is None or context.view.undone_by(number):
        return Report()
    # It brings debts with it, which an ordinary payment need not wait for.
    from ledger.amending.amounts import AMENDABLE

    corrected = context.view.entry(number)
    earlier = {payment[:2] for payment in payments_in(corrected)}
    is_amendable = sum(step.key in AMENDABLE for step in corrected.steps) == 1
    if not is_amendable or not any(payment[:2] in earlier for payment in payments_in(entry)):
        return Report()
    warning = (
        f"This is paid on top of entry {number}, which still stands. To replace that amount instead, "
        f"`campaign undo {entry.number}` and then `campaign amend {number} --amount AMOUNT`."
    )
    return Report({"warnings": [warning]}, [f"Warning: {warning}"])
