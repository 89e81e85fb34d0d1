"""Answering an import's questions with the flags that it offers."""

import shlex

from commands.formats.doubts import InDoubt


def answered(table, command, answers):
    """`answers` are such as "direction=out; way 3=in". Exactly those questions must come, in that order."""
    for key, name in (each.strip().split("=") for each in answers.split(";") if each):
        doubt = doubts(table, command)[0]
        assert doubt["key"] == key, doubt
        (flags,) = (each["flags"] for each in doubt["answers"] if each["name"] == name)
        command = f"{command} {shlex.join(flags)}"
    try:
        return table(command)
    except InDoubt as error:
        raise AssertionError(error.facts["doubts"]) from None


def doubts(table, command):
    try:
        result = table(command)
    except InDoubt as error:
        return error.facts["doubts"]
    raise AssertionError(f"`{command}` asked nothing: {result}")
