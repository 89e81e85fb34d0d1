"""The words for the steps of payments and accounts."""

from projections.engine.formatting import Phrase

PHRASES: dict[str, Phrase] = {
    "account.added": "The account {account:name} is opened.",
    "import.finished": "{rows:#row} came in from {file}.",
    "import.remembered": "How {file} was read is kept for next time.",
    "money.imported": "([{date}; ]{file}[, row {row}])",
    "money.paid": "{payer:name} pays {payee:name} {amount:money}[ for {purpose:said}].",
    "money.remainder": "{amount:money} is left over, and stays with {payer:name}.",
    "money.split": "{payer:name} splits {amount:money}[ for {purpose:said}] among {among:names}: {share:money} each.",
}
