"""The words for the steps of disputes, undos and command files."""

from projections.engine.formatting import Phrase

PHRASES: dict[str, Phrase] = {
    "dispute.opened": "Dispute {id}, over entry {entry:entry}[, from {by}]: {claim:said}",
    "dispute.overturned": "Dispute {id} is ruled on, and entry {entry:entry} is overturned: {reason:said}",
    "dispute.upheld": "Dispute {id} is ruled on, and entry {entry:entry} is upheld: {reason:said}",
    "journal.carried": "{payer:name} pays {payee:name} {amount:money}, to put right what was inherited.",
    "journal.paid_back": "{amount:money} goes back from {payer:name} to {payee:name}.",
    "journal.undone": "Entry {entry:entry} is undone[: {why:said}].",
    "script.ran": "Entries {first} to {last} were run from {file}.",
}
