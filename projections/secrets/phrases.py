"""The words for the steps of secret preparation."""

from ledger.journal.encoding import Json
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import Formatter, Phrase
from projections.history.untold import UNTOLD
from projections.secrets import whispers
from projections.secrets.unrevealed import as_made


def _kept(formatter: Formatter, values: Json) -> Words:
    if "whisper" in values:
        return whispers.phrase(formatter, values["whisper"], values["by"])
    if formatter.reveal is None:
        return UNTOLD
    return say("Secret: {}", as_made(formatter, formatter.reveal(values["account"]), in_full=False))


def _dice(formatter: Formatter, values: Json) -> str:
    if values["seeded"]:
        return "The dice follow from that entry's own seed, which is now public."
    return "The dice were rolled at the table, and typed in then."


PHRASES: dict[str, Phrase] = {
    "prep.kept": _kept,
    "prep.revealed": "Revealed from entry {entry:entry}, day {day}:",
    "prep.dice": _dice,
    "prep.overruled": lambda t, v: f"The GM overruled {' and '.join(v['rules'])}: {v['reason']}",
}
