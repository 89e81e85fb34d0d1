"""Matching the words of a step to its command's parameters, before any blank is filled.

So a value can never become a flag, a second word or another command, whatever it holds.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from commands.service.catalogue import command_named, member_at, words_after
from commands.service.command_file import split
from commands.service.declaring import Group
from commands.service.host import Request
from commands.service.parameters import REQUIRED, Parameter
from ledger.engine.view import View
from ledger.errors import BadInput, did_you_mean, within
from ledger.rules.expressions import filled
from ledger.rules.values import LARGEST_NUMBER, in_words
from projections.documents.templates import say

# A replay gives a move's commands again. So with the same words, each of these must come to the same action and
# result in every later release. The campaigns in tests/released have moves that give them all.
STEP_COMMANDS = (
    *("do", "roll", "table roll", "note", "day next", "pay", "split", "debt add", "thread add"),
    *("counter add", "counter spend", "counter set", "counter reset", "clock new", "clock tick"),
    *("deck new", "deck add", "deck draw", "deck peek", "deck discard", "deck return", "deck remove"),
    *(
        "deck pass",
        "deck reveal",
        "deck shuffle",
        "item add",
        "item give",
        "item use",
        "item buy",
        "item sell",
    ),
    *("consequence add", "npc add", "npc set", "pc set", "place enter"),
    *(
        "debt pay",
        "debt forgive",
        "debt raise",
        "thread close",
        "effect apply",
        "effect end",
        "item identify",
    ),
)
# A file is public, and so are a move's values. So a step takes no flag that starts like this.
SECRET_FLAG = "--secret"

_FLAG = re.compile(r"--?[A-Za-z]")
_LONE_BLANK = re.compile(r"\{([0-9]+)}")


class EmptyList(BadInput):
    """A step is for each of some names, and there are none."""


class Bound(NamedTuple):
    """A command, and the words given for each of its parameters. They may have numbered blanks."""

    command: str
    words: dict[str, list[str]]

    def request(self, view: View, values: Sequence[Any]) -> Request:
        parameters = (each for each in command_named(self.command).parameters if each.name in self.words)
        given = (each for each in parameters if not _is_left_out(view, each, self.words[each.name], values))
        return Request(
            self.command,
            {each.name: _typed(view, each, self.words[each.name], values) for each in given},
        )


def command_in(words: Sequence[str]) -> str:
    """The name of the command that these words start with."""
    path: tuple[str, ...] = ()
    for word in words:
        member = member_at((*path, word))
        if member is None:
            raise BadInput(
                f'There is no command "{" ".join((*path, word))}".', did_you_mean(word, words_after(path))
            )
        path = (*path, word)
        if not isinstance(member, Group):
            return " ".join(path)
    raise BadInput(
        say("{:code} needs one of: {}.", " ".join(path), ", ".join(words_after(path)))
        if path
        else "It is empty."
    )


@lru_cache(maxsize=1000)
def bound(numbered: str) -> Bound:
    words = split(numbered)
    name = command_in(words)
    if name not in STEP_COMMANDS:
        raise BadInput(
            say("{:code} cannot be a step.", name), f"A step can give: {', '.join(sorted(STEP_COMMANDS))}."
        )
    command = command_named(name)
    parameters = [each for each in command.parameters if each not in command.hidden_by]
    placed, given = _by_flag(name, parameters, words[len(name.split()) :])
    for each in parameters:
        if placed and not each.flags:
            count = len(placed) if each.typed_as == list[str] else 1
            given[each.name], placed = placed[:count], placed[count:]
        if each.default is REQUIRED and each.name not in given:
            raise BadInput(say("{:code} needs {}.", name, _label(each)))
    if placed:
        raise BadInput(
            say("{:code} is given too many words.", name), "Put quotes round a name that has a space."
        )
    return Bound(name, given)


def _by_flag(
    name: str, parameters: list[Parameter], words: list[str]
) -> tuple[list[str], dict[str, list[str]]]:
    """The words that no flag takes, and those of each flag."""
    flags = {flag: each for each in parameters for flag in each.flags if not flag.startswith(SECRET_FLAG)}
    placed: list[str] = []
    given: dict[str, list[str]] = {}
    rest = iter(words)
    for word in rest:
        if word == "--":
            placed += rest
        elif not _FLAG.match(word):
            placed.append(word)
        else:
            flag, equals, attached = word.partition("=")
            if flag not in flags:
                raise BadInput(
                    say("In a step, {:code} does not take {}.", name, flag), did_you_mean(flag, flags)
                )
            each = flags[flag]
            value = attached if equals or each.typed_as is bool else next(rest, None)
            if value is None or (equals and each.typed_as is bool):
                raise BadInput(f"{flag} takes {'no' if equals else 'a'} value.")
            if each.name in given and each.typed_as != list[str]:
                raise BadInput(f"{flag} is given twice.")
            given.setdefault(each.name, []).append(value)
    return placed, given


def _label(parameter: Parameter) -> str:
    return parameter.flags[0] if parameter.flags else parameter.declared.metavar or parameter.name


def _is_left_out(view: View, parameter: Parameter, words: list[str], values: Sequence[Any]) -> bool:
    """A flag whose whole value is an optional one that was not given."""
    blank = _LONE_BLANK.fullmatch(words[0])
    can_be = view.rules >= 2 and parameter.flags and parameter.default is not REQUIRED
    return bool(can_be and blank and values[int(blank[1])] is None)


def _typed(view: View, parameter: Parameter, words: list[str], values: Sequence[Any]) -> Any:
    if parameter.typed_as is bool:
        return True
    if parameter.typed_as == list[str]:
        several = [each for word in words for each in _words_of(view, word, values)]
        if not several:
            # Otherwise the command would take it to mean everyone.
            raise EmptyList(f"The list for {_label(parameter)} is empty.")
        return several
    text = filled(view, words[0], values)
    return (
        whole_number(text, _label(parameter), parameter.declared.min) if parameter.typed_as is int else text
    )


def _words_of(view: View, word: str, values: Sequence[Any]) -> list[str]:
    """Where a command takes several words, a list gives one for each item."""
    blank = _LONE_BLANK.fullmatch(word)
    if blank and isinstance(items := values[int(blank[1])], list):
        return [in_words(view, item) for item in items]
    return [filled(view, word, values)]


def whole_number(text: str, what: str, least: int | None = None) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,15}", text):
        raise BadInput(f'{what} must be a whole number, not "{text}".')
    return within(int(text), -LARGEST_NUMBER if least is None else least, LARGEST_NUMBER, what)
