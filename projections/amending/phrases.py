"""The words for an amendment's steps."""

from ledger.journal.encoding import Json
from ledger.world.names import WORLD
from projections.documents.text import Words
from projections.engine.formatting import REDACTED, Formatter, Phrase


def _words(formatter: Formatter, values: Json) -> str:
    def quoted(name: str) -> str:
        if name in values and formatter.wordings.scrubbed(values[name]) is None:
            return REDACTED
        return f'"{values[name]}"' if values.get(name) else "nothing"

    was, now = quoted("was"), quoted("now")
    change = f"from {was} to {now}" if "was" in values else f"to {now}"
    return f"The {values['of']} of entry {values['entry']} is amended {change}."


def _debt(formatter: Formatter, values: Json) -> Words:
    if values["owed"]:
        return formatter.fill("{debtor:name} now owes {creditor:name} {owed:money} on debt {id}.", values)
    return formatter.fill("{debtor:name} now owes {creditor:name} nothing on debt {id}.", values)


def _counted(template: str) -> Phrase:
    def phrase(formatter: Formatter, values: Json) -> Words:
        whose = values["holder"] != WORLD and values["holder"]
        return formatter.fill("[{whose:name}'s ]{counter:name} " + template, values, whose=whose)

    return phrase


PHRASES: dict[str, Phrase] = {
    "amend.amount": "Entry {entry:entry} is amended from {was:money} to {now:money}.",
    "amend.count": "Entry {entry:entry} is amended from {was:,} to {now:,}.",
    "amend.counted": _counted("goes from {was:,} to {value:,}."),
    "amend.uncounted": _counted("would be {value:,} all the same."),
    "amend.words": _words,
    "amend.reason": "The reason: {why:said}",
    "amend.heir": "{who:name} is retired, so their part falls to {heir:name}.",
    "amend.paid": "{payer:name} pays {payee:name} {amount:money}.",
    "amend.owed": "{debtor:name} owes {creditor:name} {amount:money}, as debt {id}.",
    "amend.set_off": "{amount:money} comes off debt {id}[, leaving {owed:money}].",
    "amend.debt": _debt,
}
