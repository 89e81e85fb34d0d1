"""Commands that are suggested to someone: in a "Next:" line, or as the remedy for an error.

The words of the remedy `part.key` are in REMEDIES, in its game's `_remedies.py`, or beside its subject's commands.
They are a template, or a function of the remedy's values that returns one. In a template, `{name}` is a value,
and what stands between backticks is a command. There a value fills one word, so a name stays a name.
"""

import re
import shlex
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from commands.service.catalogue import command_named, member_at
from commands.service.declaring import Group
from commands.service.supplied import remedies_like
from ledger.errors import LedgerError, Remedy
from projections.documents.quoting import quote


class OneOf(str):
    """A blank that lists what may fill it, such as won|lost|fled. It is not to be typed as it is, so it has no quotes."""

    @classmethod
    def of(cls, words: Iterable[str]) -> "OneOf":
        return cls("|".join(words))

    def __str__(self) -> str:
        return self


class Suggestion(NamedTuple):
    """A command's name, and all its words. Words in capitals, such as CARD, are blanks to fill in."""

    command: str
    words: tuple[str, ...]

    def __str__(self) -> str:
        """As it is typed in a shell."""
        return " ".join(
            ["campaign", *(word if isinstance(word, OneOf) else quote(word) for word in self.words)]
        )


def suggest(
    command: str, arguments: Mapping[str, Any] | None = None, *, party: str | None = None
) -> Suggestion:
    """The words that give a command these arguments, which are under the names of its parameters."""
    declared = {each.name: each for each in command_named(command).parameters}
    placed: list[str] = []
    flagged: list[str] = []
    for name, value in sorted((arguments or {}).items(), key=lambda item: list(declared).index(item[0])):
        flags = declared[name].flags
        for each in value if isinstance(value, list | tuple) else [value]:
            if each is None or each is False:
                continue
            if not flags:
                placed.append(str(each))
            else:
                flagged += [flags[0]] if each is True else [flags[0], str(each)]
    if party:
        flagged += ["--party", party]
    # After "--", a name that starts with a dash is not taken for an option.
    rest = [*flagged, "--", *placed] if any(word.startswith("-") for word in placed) else [*placed, *flagged]
    return Suggestion(command, (*command.split(), *rest))


def remedy_parts(remedy: Remedy) -> list[str | Suggestion]:
    """A remedy as text and commands in turn, for a front door to word in its own way."""
    words = remedies_like(remedy.key)[remedy.key]
    template = words if isinstance(words, str) else words(**remedy.values)
    return [
        _suggestion(piece, remedy) if position % 2 else piece.format_map(remedy.values)
        for position, piece in enumerate(re.split(r"(?<!\S)`([a-z{][^`]*)`", template))
    ]


def remedy_text(remedy: Remedy) -> str:
    """A remedy as part of a line, with its commands between backticks."""
    return "".join(part if isinstance(part, str) else f"`{part}`" for part in remedy_parts(remedy))


def with_remedies(error: LedgerError) -> str:
    """A refusal as one line, to be told ahead of the command that would meet it."""
    return " ".join(
        [error.message, *(remedy_text(each) for each in error.advice if isinstance(each, Remedy))]
    )


def _suggestion(template: str, remedy: Remedy) -> Suggestion:
    words = [word.format_map(remedy.values) for word in shlex.split(template)]
    length = 1
    while length < len(words) and isinstance(member_at(tuple(words[:length])), Group):
        length += 1
    for whose, name in remedy.whose.items():
        words += [f"--{whose}", name]
    return Suggestion(" ".join(words[:length]), tuple(words))
