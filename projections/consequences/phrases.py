"""The words for the steps of consequences."""

from projections.engine.formatting import Phrase

PHRASES: dict[str, Phrase] = {
    "consequence.arose": "Consequence {id}: {terms:terms}.",
    "consequence.became": "It becomes {terms:terms}.",
    "consequence.cancelled": "Consequence {id} ({terms:terms}) is cancelled[: {why:said}].",
    "consequence.declared": "Consequence {id} for {who:name}[, from {other:name}]: {terms:terms}.",
    "consequence.done": "Consequence {id} ({terms:terms}) has come to pass[: {note:said}].",
    "consequence.paid": "{payer:name} pays {payee:name} {amount:money}, which settles consequence {id}.",
    "consequence.part_paid": "{payer:name} pays {payee:name} {amount:money} of consequence {id}, leaving {owed:money}.",
    "consequence.refused": "{who:name} refuses to pay consequence {id} ({terms:terms}).",
}
