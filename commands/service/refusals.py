"""An error as an answer: what is wrong, the rule, the entry in the way, and each remedy."""

from typing import cast

from commands.service.suggestions import remedy_text
from ledger.errors import LedgerError, Remedy, Worded
from ledger.store.location import without_passwords
from projections.documents.answer import Answer
from projections.documents.blocks import under
from projections.documents.spans import EntryNumber
from projections.documents.templates import say
from projections.documents.text import Text, Words, as_text, join, without_stop


def text_of(words: str | Worded | Remedy) -> Text:
    """An error's message, or a line of its advice, with no password in it."""
    text = remedy_text(words) if isinstance(words, Remedy) else as_text(cast(Words, words))
    return text.with_words(without_passwords)


def worded(error: LedgerError) -> LedgerError:
    """The error, with all its advice in its `hint`, and with no password in that or in its `message`."""
    error.words, error.hint = text_of(error.words), list(map(text_of, error.advice))
    return error


def refusal(error: LedgerError) -> Answer:
    message, advice = text_of(error.words), list(map(text_of, error.advice))
    hint = join("\n", advice) or None
    data = {
        "error": {"rule": error.rule, "message": message, "hint": hint, "entry": error.entry},
        **error.facts,
    }
    numbers = {
        span.number for line in (message, *advice) for span in line.spans if isinstance(span, EntryNumber)
    }
    if error.entry and not error.cited and error.entry not in numbers:
        advice.insert(0, say("See entry {:entry}.", error.entry))
    if error.rule:
        message = say("{} (rule {:rule}).", without_stop(message), error.rule)
    return Answer(data, under(*advice, lead=message, key="refusal"), ok=False)


def with_remedies(error: LedgerError) -> Text:
    """A refusal as one line, to be told ahead of the command that would meet it."""
    return join(
        " ", map(text_of, [error.words, *(each for each in error.advice if isinstance(each, Remedy))])
    )
