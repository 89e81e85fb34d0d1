"""Commands that are suggested to someone: in a "Next:" line, or as the remedy for an error.

The words of the remedy `part.key` are in REMEDIES, in its game's `_remedies.py`, or beside its subject's commands.
They are a template of `projections/documents/templates.py`, or a function of the remedy's values.
"""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from commands.service.catalogue import command_named
from commands.service.supplied import remedies_like
from ledger.errors import Remedy
from projections.documents.spans import Blank, Flag, Given, Suggestion
from projections.documents.templates import fill
from projections.documents.text import Text, Words, as_text


def one_of(words: Iterable[str]) -> Blank:
    """A blank that lists what may fill it, such as won|lost|fled."""
    return Blank("|".join(words))


def suggest(
    command: str, arguments: Mapping[str, Any] | None = None, *, party: str | None = None
) -> Suggestion:
    """A command with these arguments, which are under the names of its parameters."""
    placed: list[Given] = []
    options: list[Flag] = []
    declared = {each.name: each for each in command_named(command).parameters}
    for name, value in sorted((arguments or {}).items(), key=lambda item: list(declared).index(item[0])):
        for each in value if type(value) in (list, tuple) else [value]:
            if each is None or each is False:
                continue
            given = each if isinstance(each, Blank) else str(each)
            if flags := declared[name].flags:
                options.append(Flag(flags[0], None if each is True else given))
            else:
                placed.append(given)
    return Suggestion(command, tuple(placed), tuple(options)).given("--party", party)


def arguments_of(suggestion: Suggestion) -> dict[str, list[str | bool]]:
    """What it gives each parameter, blanks apart. A shared option is under its flag, and any other under its name."""
    command = command_named(suggestion.command)
    placed = [each for each in command.parameters if not each.flags]
    found: list[tuple[str, Given | bool]] = []
    rest = list(suggestion.arguments)
    for at, parameter in enumerate(placed, 1):
        count = max(len(rest) - (len(placed) - at), 1) if parameter.typed_as == list[str] else 1
        found += [(parameter.name, value) for value in rest[:count]]
        del rest[:count]
    names = {flag: each.name for each in command.parameters for flag in each.flags}
    found += [
        (names.get(flag, flag), True if value is None else value) for flag, value, *_ in suggestion.options
    ]
    arguments: dict[str, list[str | bool]] = {}
    for name, value in found:
        if not isinstance(value, Blank):
            arguments.setdefault(name, []).append(value)
    return arguments


def remedy_text(remedy: Remedy) -> Text:
    """A remedy in words, with each command made for whoever it is meant for."""
    words = remedies_like(remedy.key)[remedy.key]
    text = (
        fill(words, remedy.values) if isinstance(words, str) else as_text(cast(Words, words(**remedy.values)))
    )
    whose = tuple(Flag(f"--{kind}", name) for kind, name in remedy.whose.items())
    return Text(
        *(it._replace(options=it.options + whose) if isinstance(it, Suggestion) else it for it in text.spans)
    )
