"""Answers as text, for a terminal or a chat."""

from commands.service.suggestions import remedy_text
from ledger.errors import LedgerError, Remedy
from ledger.store.location import without_passwords
from projections.documents.text import visible


def harmless(line: str) -> str:
    """Nobody's text can act on a terminal, or pass for a line of the ledger's own by a line break."""
    return "\n      ".join(map(visible, line.split("\n")))


def worded(error: LedgerError) -> LedgerError:
    """The error, with all its advice in its `hint`, and with no password in either."""
    advice = [remedy_text(each) if isinstance(each, Remedy) else each for each in error.advice]
    error.message = without_passwords(error.message)
    error.advice = [without_passwords(each) for each in advice]
    return error
