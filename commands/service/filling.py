"""A command that is filled in, as in a form or a slash command: what its fields are called, and the request they make."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from commands.service.catalogue import command_named
from commands.service.host import Request
from commands.service.options import Options
from commands.service.parameters import REQUIRED, Parameter
from ledger.errors import BadInput

# What a form holds: every value of each field. A shared option's field is named by its flag.
Filled = Mapping[str, Sequence[str]]

# Who is asking is never a form's to say, so the other shared options have no field.
SHARED = ("party", "at", "ask", "cards", "dice", "deal", "overrule", "corrects", "happened", "in_secret")
TERMINAL_ONLY = ("csv", "markdown", "dry_run", "deal", "dice", "replace", "form", "answer", "as_read")
# A field that chooses between flags. Its value is the name of one.
EITHER = "_either"
# By the word that the command line has for it.
LABELS = {
    "ask": "Use the table's own cards and dice",
    "at": "As of",
    "dry-run": "Preview",
    "gm": "Secrets",
    "happened": "Happened on",
}


def capitalised(words: str) -> str:
    return re.sub(r"^(Pc|Npc|Id)\b", lambda match: match[0].upper(), words.capitalize())


def label_for(word: str) -> str:
    return LABELS.get(word) or capitalised(re.sub("[-_]", " ", word))


def label_of(parameter: Parameter) -> str:
    """Its flag, or else its word in the usage line, unless that says only what kind of value it is."""
    word = parameter.flags[0].lstrip("-") if parameter.flags else parameter.declared.metavar
    if word is None or word == "N":
        word = parameter.name
    return label_for(word)


def is_prose(parameter: Parameter) -> bool:
    """Several words on the command line, and one text here."""
    return parameter.declared.joined == " " or (not parameter.flags and parameter.declared.metavar == "TEXT")


def request_from(name: str, filled: Filled, chosen: Mapping[str, object] = {}) -> Request:
    """A field that was left empty is not given. What the server has `chosen` takes the place of any field."""
    command = command_named(name)
    arguments = {}
    filled = {**filled, **{flag: ["on"] for flag in filled.get(EITHER, ())}}
    for parameter in command.parameters:
        value = chosen.get(parameter.name, _value(parameter, filled.get(parameter.name, ())))
        if value is not None:
            arguments[parameter.name] = value
        elif parameter.default is REQUIRED:
            raise BadInput(f'"{label_of(parameter)}" is needed.')
    shared = {
        each.name: _value(each, filled.get(each.flags[0], ()))
        for each in command.shared
        if each.name in SHARED
    }
    return Request(
        name, arguments, Options(**{key: value for key, value in shared.items() if value is not None})
    )


def _value(parameter: Parameter, texts: Sequence[str]) -> Any:
    typed_as, label = parameter.typed_as, label_of(parameter)
    given = [text.replace("\r\n", "\n").strip() for text in texts if text.strip()]
    if any("\0" in text for text in given):
        raise BadInput("A command cannot hold a NUL character.")
    if not given or typed_as is Path:
        return None
    if typed_as is bool:
        return True
    if typed_as == list[str]:
        if is_prose(parameter):
            return given
        return [line.strip() for text in given for line in text.split("\n") if line.strip()]
    if parameter.declared.type and parameter.declared.type.name == "cards":
        return ", ".join(given)
    if len(set(given)) > 1:
        raise BadInput(f'"{label}" takes one answer, and has both "{given[0]}" and "{given[-1]}".')
    if typed_as is not int:
        return given[-1]
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", given[-1]):
        raise BadInput(f'"{label}" takes a whole number, not "{given[-1]}".')
    least = parameter.declared.min
    if least is not None and int(given[-1]) < least:
        raise BadInput(f'"{label}" must be at least {least}.')
    return int(given[-1])


def as_texts(value: Any) -> list[str]:
    """An argument as a form holds it."""
    values = value if isinstance(value, list | tuple) else [value]
    return [str(each) for each in values if each is not None and each is not False]
