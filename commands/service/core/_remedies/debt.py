"""Remedies for debts."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "debt.list": "See `debt list`.",
    "debt.lend_apart": "Record the debt without --lend, and hand the money over with `pay`.",
    "debt.name_payer": "Say who pays for it: `debt pay {id} --from NAME`.",
    "debt.name_payee": "Say who is paid for it: `debt pay {id} --to NAME`.",
}
