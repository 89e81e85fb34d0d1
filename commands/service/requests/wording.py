"""A request as words. They are what is kept, since a command's flags stay the same from release to release."""

import re
from collections.abc import Iterable, Iterator, Sequence

from commands.service.catalogue import command_named
from commands.service.command_file import split
from commands.service.host import Host, Request
from commands.service.parameters import Parameter
from commands.service.requests.limits import NotAskable, check_length
from ledger.requests.terms import Word
from projections.documents.spans import Flag, Suggestion
from projections.documents.templates import say

# Without a word before them, the sides of a payment could be taken for each other.
SIDES = {"FROM": "from", "TO": "to", "DEBTOR": "owed by", "CREDITOR": "to", "ENTRY": "entry"}


def words_of(request: Request) -> Iterator[tuple[Parameter, Word]]:
    """All that it gives, but for who gives it and how the answer is printed."""
    command = command_named(request.command)
    shared = [each for each in command.shared if each.name not in ("as_json", "as_player")]
    for parameters, given in ((command.parameters, request.arguments), (shared, request.options._asdict())):
        for parameter in parameters:
            value, flag = given.get(parameter.name), next(iter(parameter.flags), None)
            # An argument is known by its place, so even at its default it stays.
            if value is None or (flag and value == parameter.default):
                continue
            label = "" if flag else SIDES.get(parameter.declared.metavar or "", "")
            for each in value if isinstance(value, list | tuple) else [value]:
                yield parameter, Word(flag, None if each is True else str(each), label=label)


def typed(command: str, words: Iterable[Word]) -> tuple[str, ...]:
    given = list(words)
    placed = tuple(each.value or "" for each in given if not each.flag)
    return Suggestion(command, placed, tuple(Flag(it.flag, it.value) for it in given if it.flag)).words


def line_of(request: Request) -> str:
    """As `request add` takes it."""

    def quoted(word: str) -> str:
        return word if re.fullmatch(r"[\w.,:=+-]+", word) else '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'

    return " ".join(map(quoted, typed(request.command, (word for _, word in words_of(request)))))


def parsed(host: Host, given: Sequence[str]) -> Request:
    """From a whole line, or from its words."""
    check_length(" ".join(given), "A request")
    words = split(given[0]) if len(given) == 1 else list(given)
    return from_words(host, words[1:] if words[:1] == ["campaign"] else words)


def from_words(host: Host, words: Sequence[str]) -> Request:
    if not words or words[0].startswith("-") or words[0].lower() == "help" or {"--help", "-h"} & set(words):
        example = say('For example: `request add "item buy Rope --by Vane --price 1gp"`.')
        raise NotAskable("A request is one command, as the GM would give it.", example)
    return host.parse(words)
