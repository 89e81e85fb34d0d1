"""The words for the steps of requests."""

from collections.abc import Callable

from ledger.journal.encoding import Json
from ledger.requests.terms import Terms, Word
from projections.documents.templates import say
from projections.documents.text import Text, Words, join, name_text, said
from projections.engine.formatting import Formatter, Phrase


def asked_for(terms: Terms, name_of: Callable[[str], str]) -> Text:
    """The command and what it is given, with each thing under the name that it has now."""

    def told(word: Word) -> Words:
        value: Words = said(word.value or "")
        # What has been undone has only its id for a name.
        if word.ref and (name := name_of(word.ref)) != word.ref:
            value = name_text(name, word.ref)
        return say("{:option}[ {}]", word.flag, value) if word.flag else value

    return say("{:command}[ {}]", terms.command, join(", ", map(told, terms.words)))


def _made(formatter: Formatter, values: Json) -> Words:
    reveal = formatter.reveal
    words = reveal and asked_for(Terms.from_stored(reveal(values["terms"])), formatter.name_of)
    return formatter.fill("{player} makes request {id} of the GM.[ It is for {words}]", values, words=words)


def _declined(formatter: Formatter, values: Json) -> Words:
    why = formatter.reveal and formatter.reveal(values["reason"])
    return formatter.fill("The GM declines {player}'s request {id}.[ {why:said}]", values, why=why)


PHRASES: dict[str, Phrase] = {
    "request.declined": _declined,
    "request.granted": "The GM grants this at {player}'s request {id}.",
    "request.made": _made,
    "request.withdrawn": "{player} withdraws request {id}.",
}
