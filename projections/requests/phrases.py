"""The words for the steps of requests."""

import re
from collections.abc import Callable

from ledger.journal.encoding import Json
from ledger.requests.terms import Terms, Word
from projections.documents.templates import say
from projections.documents.text import Text, Words, join, name_text, said
from projections.engine.formatting import Formatter, Phrase


def asked_for(terms: Terms, name_of: Callable[[str], str]) -> Text:
    """The command and what it is given, with each thing under the name that it has now."""

    def told(word: Word) -> Words:
        typed = word.value or ""
        # Otherwise its own words could pass for more of the request.
        value: Words = say('"{:said}"', typed) if "," in typed else said(typed)
        # What has been undone has only its id for a name.
        if word.ref and (name := name_of(word.ref)) != word.ref:
            value = name_text(name, word.ref)
        return join(" ", (word.flag.lstrip("-").replace("-", " ") if word.flag else word.label, value))

    command = re.sub(r"^N?[Pp]c\b", lambda noun: noun[0].upper(), terms.command.capitalize())
    return say("{}[: {}]", command, join(", ", map(told, terms.words)))


def _made(formatter: Formatter, values: Json) -> Words:
    reveal = formatter.reveal
    words = reveal and asked_for(Terms.from_stored(reveal(values["terms"])), formatter.name_of)
    return formatter.fill("{player} makes request {id} of the GM.[ {words}]", values, words=words)


def _declined(formatter: Formatter, values: Json) -> Words:
    why = formatter.reveal and formatter.reveal(values["reason"])
    return formatter.fill('The GM declines {player}\'s request {id}.[ "{why:said}"]', values, why=why)


PHRASES: dict[str, Phrase] = {
    "request.declined": _declined,
    "request.granted": "The GM grants this at {player}'s request {id}.",
    "request.made": _made,
    "request.withdrawn": "{player} withdraws request {id}.",
}
